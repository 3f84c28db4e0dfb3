"""Ready-made choices of learners: the named presets, and a user's file as a learner."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from semcat_core.corpus.gold.standard import read_word_list
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError, first_problem
from semcat_core.learners.bayescat.settings import REVISING, FilterSettings, GreedySettings
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.fixed.settings import FixedSettings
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


def fixed_learner(
    path: Path | str, language: str = "en", known: Collection[str] = ()
) -> FixedSettings:
    """A learner whose categories are those of a file, labelled with the file's name.

    The file may have any layout that a gold standard may. It is read once, here.

    Args:
        path: A table of words and their categories.
        language: The corpus's, by whose rules capitals are folded.
        known: Words to keep as they are written, with any qualifier: the targets of stimuli.

    >>> from semcat_core.storage import SAMPLES
    >>> learner = fixed_learner(SAMPLES / "toy_gold.csv")
    >>> learner.label, learner.categories[0]
    ('toy_gold', ('cat', 'animal'))
    """
    path = Path(path).expanduser()
    categories = read_word_list(path).gold(language, known).categories
    try:
        return FixedSettings.model_validate({"categories": categories, "label": path.stem})
    except ValidationError as error:
        raise InputError(f"{path.name}: {first_problem(error)}") from error
