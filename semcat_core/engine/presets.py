"""Named choices of learners."""

from typing import NamedTuple

from semcat_core.engine.spec import RunSpec
from semcat_core.learners.bayescat.settings import REVISING, FilterSettings, GreedySettings
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.registry import AnySettings
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.learners.word_mixture.settings import WordMixtureSettings

FIRST_RUN = RunSpec(order="shuffled")
"""What a new visitor sees."""


class Preset(NamedTuple):
    """Learners that are worth seeing side by side, and why."""

    learners: tuple[AnySettings, ...]
    description: str


PRESETS = {
    "The paper": Preset(
        FIRST_RUN.learners, "BayesCat with 500 particles against Chinese Whispers."
    ),
    "One particle": Preset(
        (FilterSettings(particles=1, label="one particle"), FilterSettings(), GreedySettings()),
        "A learner with one hypothesis, beside one with 500 and one that never takes a chance.",
    ),
    "A learner that revises": Preset(
        (REVISING.model_copy(update={"label": "revising filter"}), FilterSettings()),
        "A filter that reconsiders earlier documents, beside the paper's, which never does.",
    ),
    "A Bayesian learner of words": Preset(
        (WordMixtureSettings(), FilterSettings()),
        "The word mixture files whole words and draws each again when it is heard. The paper's "
        "filter files single mentions, once.",
    ),
    "A short memory": Preset(
        (WordMixtureSettings(), WordMixtureSettings(memory=5000, label="forgets")),
        "The word mixture, beside one that remembers only the last 5,000 documents.",
    ),
    "Chinese Whispers collapses": Preset(
        (
            WhispersSettings(),
            WhispersSettings(crowding=0, label="no discount"),
            WhispersSettings(crowding=0, restart=False, label="no discount, no restarts"),
        ),
        "Unless votes for large classes are discounted, one class keeps swallowing the words. "
        "Without restarts it never lets them go.",
    ),
    "The best categories": Preset(
        (ConceptSettings(), WhispersSettings(), FilterSettings()),
        "SemCat's own concept learner, beside the paper's two models.",
    ),
    "Coarse and fine categories": Preset(
        (
            ConceptSettings(),
            ConceptSettings(breadth=150, label="coarse"),
            ConceptSettings(breadth=3, label="fine"),
        ),
        "The concept learner at the level that the data suggest, and held to a coarser and a "
        "finer one.",
    ),
}
