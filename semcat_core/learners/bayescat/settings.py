"""The settings of the learners of BayesCat. The defaults are the paper's."""

from typing import Literal

from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.learners.contract import Learner, LearnerSettings


class BayesCatSettings(LearnerSettings):
    """The model itself, whichever sampler learns it."""

    categories: int = Field(
        100, ge=1, le=2000, title="Categories (K)",
        description="The most categories that the learner may use. It may use fewer.",
    )  # fmt: skip
    alpha: float = Field(
        0.7, ge=1e-6, le=1e6, title="α",
        description="Smooths category sizes. Higher values open new categories more readily.",
    )  # fmt: skip
    beta: float = Field(
        0.1, ge=1e-6, le=1e6, title="β",
        description="Smooths targets. Lower values keep a word's mentions in one category.",
    )  # fmt: skip
    gamma: float = Field(
        0.1, ge=1e-6, le=1e6, title="γ",
        description="Smooths context words. Lower values make each of them count for more.",
    )  # fmt: skip


class FilterSettings(BayesCatSettings):
    """The particle filter."""

    title = "BayesCat filter"

    model: Literal["particle-filter"] = "particle-filter"
    particles: int = Field(
        500, ge=1, le=100_000, title="Particles",
        description="How many hypotheses about the documents so far the learner keeps.",
    )  # fmt: skip

    def build(self, documents: Documents, seed: int) -> Learner:
        from semcat_core.learners.bayescat.particle_filter import ParticleFilter

        return ParticleFilter(documents, self, seed)
