"""The settings of LDA."""

from typing import ClassVar, Literal

from pydantic import Field

from semcat_core.learners.base import LearnerSettings


class LdaSettings(LearnerSettings):
    """LDA, learned by collapsed Gibbs sampling. The priors are tomotopy's defaults."""

    implementation = "semcat_core.learners.lda.learner:Lda"
    title = "LDA"
    summary = "A topic model that sees all the documents at once: the paper's batch baseline."
    colour = "#56B4E9"
    methods = "latent Dirichlet allocation (Blei, Ng & Jordan, 2003), learned in batch"
    references: ClassVar[dict[str, str]] = {
        "Blei, Ng & Jordan, 2003": "Blei, D. M., Ng, A. Y., & Jordan, M. I. (2003). Latent "
        "Dirichlet allocation. Journal of Machine Learning Research, 3, 993–1022."
    }
    menu_order = 60
    batch = True
    assigns = "tokens"
    explains = False

    model: Literal["lda"] = "lda"
    categories: int = Field(
        default=100, ge=1, le=2000, title="Categories (K)", description="The number of topics."
    )
    alpha: float = Field(
        default=0.1,
        ge=1e-6,
        le=1e6,
        title="α",
        description="Smooths a document's topics. Lower values give each document fewer.",
    )
    eta: float = Field(
        default=0.01,
        ge=1e-6,
        le=1e6,
        title="η",
        description="Smooths a topic's words. Lower values keep a word in fewer topics.",
    )
    sweeps: int = Field(
        default=200,
        ge=1,
        le=100_000,
        title="Sweeps",
        description="How many times the topic of every word is drawn again.",
    )
