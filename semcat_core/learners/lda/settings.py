"""Latent Dirichlet allocation (Blei, Ng & Jordan 2003), the batch baseline, by tomotopy."""

from typing import Literal

from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Learner, LearnerSettings


class LdaSettings(LearnerSettings):
    """LDA, learned by collapsed Gibbs sampling. The priors are tomotopy's defaults."""

    title = "LDA"
    batch = True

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

    def build(self, documents: Documents, seed: int) -> Learner:
        from semcat_core.learners.lda.learner import Lda

        return Lda(documents, self, seed)
