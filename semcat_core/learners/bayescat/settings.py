"""The settings of the learners of BayesCat. The defaults are the paper's."""

import pkgutil
from typing import ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Decision, LearnerSettings, Snapshot

MAX_PAIRS = 2_000_000
"""The most particles × categories."""

MAX_REVISING_PARTICLES = 100
"""The most particles of a filter that revisits, each of which has count tables of its own."""

Scheme = Literal["multinomial", "stratified", "systematic", "residual"]

_PACKAGE = "semcat_core.learners.bayescat"
_REFERENCES = {
    "Anderson, 1991": "Anderson, J. R. (1991). The adaptive nature of human categorization. "
    "Psychological Review, 98(3), 409–429.",
    "Frermann & Lapata, 2014": "Frermann, L., & Lapata, M. (2014). Incremental Bayesian learning "
    "of semantic categories. Proceedings of EACL 2014, 249–258.",
}


class BayesCatSettings(LearnerSettings):
    """The model itself, whichever sampler learns it."""

    references: ClassVar[dict[str, str]] = _REFERENCES
    recounts = True
    answerer = f"{_PACKAGE}.answering:answer"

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

    def expectations(self, snapshot: Snapshot) -> np.ndarray:
        smoothed = snapshot.features + self.gamma
        return smoothed / smoothed.sum(axis=1, keepdims=True)

    def recount(
        self, documents: Documents, assignments: np.ndarray, document: int
    ) -> tuple[Decision, np.ndarray]:
        recount = pkgutil.resolve_name(f"{_PACKAGE}.hindsight:recount")
        return recount(documents, self, assignments, document)


class FilterSettings(BayesCatSettings):
    """The particle filter."""

    implementation = f"{_PACKAGE}.particle_filter:make_filter"
    title = "BayesCat filter"
    summary = "Keeps many hypotheses about the category of every document, as in the paper."
    colour = "#0072B2"
    methods = "BayesCat (Frermann & Lapata, 2014), learned by a particle filter"
    menu_order = 10
    has_particles = True
    reports_steps = True
    can_be_forced = True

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
        "The others leave less to chance, so alternative hypotheses live longer.",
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

    @property
    def revises(self) -> bool:
        return self.revisits > 0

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


class GreedySettings(BayesCatSettings):
    """The learner that always takes the likeliest category: Anderson's local MAP."""

    implementation = f"{_PACKAGE}.greedy:Greedy"
    title = "BayesCat greedy"
    summary = "Keeps one hypothesis, and puts each document in its likeliest category."
    colour = "#D55E00"
    methods = "BayesCat (Frermann & Lapata, 2014), learned by local MAP (Anderson, 1991)"
    menu_order = 40
    reports_steps = True
    can_be_forced = True

    model: Literal["greedy"] = "greedy"


class GibbsSettings(BayesCatSettings):
    """The batch Gibbs sampler."""

    implementation = f"{_PACKAGE}.gibbs:Gibbs"
    title = "BayesCat Gibbs"
    summary = "Sees all the documents at once, and draws the category of each many times."
    colour = "#CC79A7"
    methods = "BayesCat (Frermann & Lapata, 2014), learned in batch by Gibbs sampling"
    menu_order = 50
    batch = True
    explains = False

    model: Literal["gibbs"] = "gibbs"
    sweeps: int = Field(
        default=200,
        ge=1,
        le=100_000,
        title="Sweeps",
        description="How many times the category of every document is drawn again.",
    )


REVISING = FilterSettings(particles=1, revisits=250, categories=40)
"""The preset of the learner that revises."""
