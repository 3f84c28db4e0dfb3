"""Ready-made choices of learners: the named presets, and a user's file as a learner."""

from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.gold.standard import read_word_list
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError, first_problem
from semcat_core.io.tables import AmbiguousTable
from semcat_core.learners.bayescat.settings import REVISING, FilterSettings, GreedySettings
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.fixed.settings import FixedSettings
from semcat_core.learners.rational.settings import RationalFilterSettings, RationalMapSettings
from semcat_core.learners.registry import AnySettings
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.learners.word_mixture.settings import WordMixtureSettings

FIRST_RUN = RunSpec(order="shuffled")
"""What a new visitor sees."""


class Preset(NamedTuple):
    """Learners that are worth seeing side by side, and why."""

    learners: tuple[AnySettings, ...]
    description: str


RATIONAL = "The rational model"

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
    RATIONAL: Preset(
        (RationalFilterSettings(), RationalMapSettings()),
        "For a table of features: Anderson's model with 100 particles, and with local MAP.",
    ),
}


def fixed_learner(path: Path | str, dataset: Dataset | None = None) -> FixedSettings:
    """A learner whose categories are those of a file, labelled with the file's name.

    The file may have any layout that a gold standard may. It is read once, here. Targets that it
    lacks are put together in one more category.

    Args:
        path: A table of words and their categories.
        dataset: The data that it will be scored on, such as ``run.dataset``. Its words are then
            spelled by the rules of that language, and not those of English.

    >>> from semcat_core.storage import SAMPLES
    >>> learner = fixed_learner(SAMPLES / "toy_gold.csv")
    >>> learner.label, learner.categories[0]
    ('toy_gold', ('cat', 'animal'))
    """
    path = Path(path).expanduser()
    language = dataset.corpus.language if dataset and dataset.corpus else "en"
    targets = dataset.documents.target_words if dataset else ()
    try:
        categories = read_word_list(path).gold(language, targets).categories
        learner = FixedSettings.model_validate({"categories": categories, "label": path.stem})
    except AmbiguousTable as error:
        raise InputError(f"{error.question}: keep two columns, headed word and category") from error
    except ValidationError as error:
        raise InputError(f"{path.name}: {first_problem(error)}") from error
    if dataset:
        learner.check(dataset.documents)
    return learner
