"""The settings of the learners of BayesCat. The defaults are the paper's."""

from typing import Literal, Self

from pydantic import Field, model_validator

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Learner, LearnerSettings

MAX_PAIRS = 2_000_000
"""The most particles × categories."""

MAX_REVISING_PARTICLES = 100
"""The most particles of a filter that revisits, each of which has count tables of its own."""

Scheme = Literal["multinomial", "stratified", "systematic", "residual"]


class BayesCatSettings(LearnerSettings):
    """The model itself, whichever sampler learns it."""

    categories: int = Field(
        default=100,
        ge=1,
        le=2000,
        title="Categories (K)",
        description="The most categories that the learner may use. It may use fewer.",
    )
    alpha: float = Field(
        default=0.7,
        ge=1e-6,
        le=1e6,
        title="α",
        description="Smooths category sizes. Higher values open new categories more readily.",
    )
    beta: float = Field(
        default=0.1,
        ge=1e-6,
        le=1e6,
        title="β",
        description="Smooths targets. Lower values keep a word's mentions in one category.",
    )
    gamma: float = Field(
        default=0.1,
        ge=1e-6,
        le=1e6,
        title="γ",
        description="Smooths context words. Lower values make each of them count for more.",
    )


class FilterSettings(BayesCatSettings):
    """The particle filter."""

    title = "BayesCat filter"

    model: Literal["particle-filter"] = "particle-filter"
    particles: int = Field(
        default=500,
        ge=1,
        le=100_000,
        title="Particles",
        description="How many hypotheses about the documents so far the learner keeps.",
    )
    resampling: Scheme = Field(
        default="multinomial",
        title="Resampling",
        description="How surviving particles are drawn. Multinomial is the paper's. "
        "The others leave less to chance, so rival hypotheses live longer.",
    )
    resample_below: float = Field(
        default=1.0,
        ge=0.05,
        le=1.0,
        title="Resample below",
        description="Resample when the effective sample size falls below this share of the "
        "particles. 1 resamples at every document, as in the paper.",
    )
    revisits: int = Field(
        default=0,
        ge=0,
        le=1000,
        title="Revisits",
        description="Earlier documents that each particle reconsiders after every new one. "
        f"The paper has none. Revisiting allows up to {MAX_REVISING_PARTICLES} particles.",
    )
    lag: int = Field(
        default=0,
        ge=0,
        le=10**9,
        title="Lag",
        description="Revisit only this many of the latest documents. 0 means any earlier one.",
    )

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.particles * self.categories > MAX_PAIRS:
            raise ValueError(
                f"particles × categories may be at most {MAX_PAIRS:,}, "
                f"not {self.particles:,} × {self.categories:,}"
            )
        if self.revisits and self.particles > MAX_REVISING_PARTICLES:
            raise ValueError(
                f"a filter that revisits may have at most {MAX_REVISING_PARTICLES} particles, "
                f"not {self.particles:,}"
            )
        return self

    def build(self, documents: Documents, seed: int) -> Learner:
        from semcat_core.learners.bayescat.particle_filter import ParticleFilter
        from semcat_core.learners.bayescat.revising_filter import RevisingFilter

        return (RevisingFilter if self.revisits else ParticleFilter)(documents, self, seed)


class GreedySettings(BayesCatSettings):
    """The learner that always takes the likeliest category: Anderson's local MAP."""

    title = "BayesCat greedy"

    model: Literal["greedy"] = "greedy"

    def build(self, documents: Documents, seed: int) -> Learner:
        from semcat_core.learners.bayescat.greedy import Greedy

        return Greedy(documents, self)


class GibbsSettings(BayesCatSettings):
    """The batch Gibbs sampler."""

    title = "BayesCat Gibbs"
    batch = True

    model: Literal["gibbs"] = "gibbs"
    sweeps: int = Field(
        default=200,
        ge=1,
        le=100_000,
        title="Sweeps",
        description="How many times the category of every document is drawn again.",
    )

    def build(self, documents: Documents, seed: int) -> Learner:
        from semcat_core.learners.bayescat.gibbs import Gibbs

        return Gibbs(documents, self, seed)


REVISING = FilterSettings(particles=1, revisits=250, categories=40)
"""The preset of the learner that revises."""
