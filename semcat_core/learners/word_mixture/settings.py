"""The settings of the word mixture."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from semcat_core.learners.base import LearnerSettings, Snapshot


class WordMixtureSettings(LearnerSettings):
    """A Dirichlet-process mixture of words, learned by one Gibbs step for each document."""

    implementation = "semcat_core.learners.word_mixture.learner:WordMixture"
    title = "Word mixture"
    summary = (
        "SemCat's own Bayesian learner. Each word has one category, which is drawn again "
        "whenever the word is heard."
    )
    colour = "#AA4499"
    methods = (
        "SemCat's word mixture, a Dirichlet-process mixture over each word's set of context "
        "words, in which a word's category is drawn again by collapsed Gibbs sampling "
        "(Neal, 2000) whenever the word is heard"
    )
    references: ClassVar[dict[str, str]] = {
        "Neal, 2000": "Neal, R. M. (2000). Markov chain sampling methods for Dirichlet process "
        "mixture models. Journal of Computational and Graphical Statistics, 9(2), 249–265."
    }
    menu_order = 25
    assigns = "words"
    reports_steps = True
    can_be_forced = True
    answerer = "semcat_core.learners.word_mixture.learner:answer"

    model: Literal["word-mixture"] = "word-mixture"
    strength: float = Field(
        default=40.0,
        ge=0.1,
        le=10_000,
        title="Prior strength",
        description="The prior on a category's context words weighs as much as this many "
        "average words. Higher values give fewer and broader categories.",
    )
    concentration: float = Field(
        default=1.0,
        ge=1e-6,
        le=1e6,
        title="Concentration",
        description="The prior weight of a new category. An old one's is its number of words.",
    )
    reach: int = Field(
        default=2,
        ge=1,
        le=100,
        title="Reach",
        description="How many context words on each side of the target it attends to. "
        "In a stimuli file it attends to all.",
    )
    memory: int | None = Field(
        default=None,
        ge=1,
        le=10**9,
        title="Memory (documents)",
        description="A word loses a context word that it has not been heard with for this many "
        "documents.",
        json_schema_extra={"placeholder": "never forgets"},
    )
    reconsider: int = Field(
        default=0,
        ge=0,
        le=100,
        title="Other words reconsidered",
        description="How many other words, picked at random, are drawn again at each document.",
    )

    def expectations(self, snapshot: Snapshot) -> np.ndarray:
        counts = snapshot.features
        base = counts.sum(axis=0) / max(counts.sum(), 1)
        smoothed = counts + snapshot.diagnostics["prior_strength"] * base
        return smoothed / np.maximum(smoothed.sum(axis=1, keepdims=True), 1e-300)
