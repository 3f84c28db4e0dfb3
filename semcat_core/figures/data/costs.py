"""How long the learners should take on some data, and in how much memory.

The rates are from ``python -m benchmarks.corpus``, which prints expected beside measured.
"""

from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.spec import RunSpec
from semcat_core.learners.bayescat.settings import FilterSettings, GibbsSettings, GreedySettings
from semcat_core.learners.lda.settings import LdaSettings
from semcat_core.learners.registry import AnySettings

_SCORING = 1.0  # seconds for the points of one learner's curves
_LIBRARIES = 400  # megabytes


def seconds(spec: RunSpec, dataset: Dataset) -> float:
    """Processor time for every learner to reach the last document."""
    documents = dataset.documents
    learning = sum(_microseconds(learner, documents) for learner in spec.learners) / 1e6
    return learning * len(documents) + _SCORING * len(spec.learners) * min(1, len(documents) / 5000)


def _microseconds(learner: AnySettings, documents: Documents) -> float:
    """For one document."""
    words = 1 + len(documents.contexts) / len(documents)
    if isinstance(learner, FilterSettings):
        pairs = learner.particles * learner.categories
        return 15 + words * pairs * (0.00014 + 0.003 * learner.revisits)
    if isinstance(learner, GreedySettings):
        return 0.01 * words * learner.categories
    if isinstance(learner, GibbsSettings | LdaSettings):
        return 0.0017 * words * learner.categories * learner.sweeps
    return 0.05 * len(documents.target_words)  # The others compare a word with all the rest.


def megabytes(spec: RunSpec, dataset: Dataset) -> float:
    """The most memory that the corpus, the documents and the learners take together."""
    documents, corpus = dataset.documents, dataset.corpus
    targets, words = len(documents.target_words), len(documents.context_words)
    total = 12 * len(documents.contexts) + 100 * len(documents)
    total += 4 * len(corpus.tokens) + 600 * len(corpus.forms) if corpus else 0
    for learner in spec.learners:
        total += 100 * len(documents)
        if isinstance(learner, FilterSettings | GreedySettings | GibbsSettings | LdaSettings):
            copies = (
                learner.particles if isinstance(learner, FilterSettings) and learner.revisits else 1
            )
            total += 12 * copies * learner.categories * (targets + words)
        else:
            total += 8 * targets * (targets + words)
    return _LIBRARIES + total / 1e6


def duration(seconds: float) -> str:
    """A time in round words."""
    if seconds < 1:
        return "under 1 s"
    for unit, size in (("h", 3600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {float(f'{seconds:.1g}'):.0f} s"


def size(megabytes: float) -> str:
    """An amount of memory in round words."""
    return f"about {megabytes / 1000:.1f} GB"
