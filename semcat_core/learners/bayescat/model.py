"""BayesCat's data and formula, in the form that all its learners share.

A document is a run of *items*: its target, then its context words. Context words are numbered
after the targets, so that one table of (words, K) holds both kinds of count.
"""

from typing import NamedTuple

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import NEW
from semcat_core.learners.bayescat.settings import BayesCatSettings
from semcat_core.learners.compiling import inner, prefetch

CHUNK = 16
"""The most items multiplied together without logs. No factor is below 1e-16 or above 1e14."""

_CACHE_LINE = 64  # bytes


class Model(NamedTuple):
    """The documents as items, and the priors."""

    words: np.ndarray  # (items,) uint32
    starts: np.ndarray  # (documents + 1,) int64 offsets into words
    repeats: np.ndarray  # (items,) int32 earlier occurrences of the word in its document: r_i
    targets: int  # V_t
    vocabulary: int  # V_t + V_c
    categories: int  # K
    alpha: float
    beta: float
    gamma: float
    target_mass: float  # V_t · β
    context_mass: float  # V_c · γ
    keys: np.ndarray  # (documents,) int64: what seeds each one's random numbers
    forced: np.ndarray  # (documents,) int32: the category that a fork imposes, or -1


def make_model(documents: Documents, settings: BayesCatSettings) -> Model:
    """Lay the documents out as items."""
    targets, contexts = len(documents.target_words), len(documents.context_words)
    words = np.insert(documents.contexts + targets, documents.starts[:-1], documents.targets)
    starts = documents.starts + np.arange(len(documents) + 1)
    return Model(
        words.astype(np.uint32),
        starts,
        _repeats(owners(starts).astype(np.int64) * (targets + contexts) + words),
        targets,
        targets + contexts,
        settings.categories,
        float(settings.alpha),
        float(settings.beta),
        float(settings.gamma),
        # V_t stays the original's in a fork, or a new word would change the past.
        float((targets - documents.added_targets) * settings.beta),
        float(contexts * settings.gamma),
        documents.keys,
        np.full(len(documents), -1, np.int32),
    )


def impose(model: Model, document: int, category: int, is_full: bool) -> None:
    """Have every particle file a document in a category, or with NEW in its first empty one."""
    if category == NEW and is_full:
        raise InputError(
            f"document {document + 1:,} cannot have a new category, since all are in use"
        )
    model.forced[document] = model.categories - 1 if category == NEW else category


def _repeats(keys: np.ndarray) -> np.ndarray:
    order = np.argsort(keys, kind="stable")
    ranks = np.arange(len(keys))
    firsts = np.maximum.accumulate(np.where(np.diff(keys[order], prepend=-1), ranks, 0))
    repeats = np.empty(len(keys), np.int32)
    repeats[order] = ranks - firsts
    return repeats


def owners(starts: np.ndarray) -> np.ndarray:
    """The document of each item."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def count_words(model: Model, assignments: np.ndarray) -> np.ndarray:
    """The (words, K) counts of the first documents, leaving out those assigned to -1."""
    columns = np.repeat(assignments, np.diff(model.starts[: len(assignments) + 1]))
    cells = model.words[: len(columns)].astype(np.int64) * model.categories + columns
    counts = np.bincount(cells[columns >= 0], minlength=model.vocabulary * model.categories)
    return counts.astype(np.int32).reshape(model.vocabulary, model.categories)


def items_of(model: Model, document: int) -> np.ndarray:
    """The words of one document, its target first."""
    return model.words[model.starts[document] : model.starts[document + 1]]


def count_among(
    model: Model, words: np.ndarray, documents: np.ndarray, categories: np.ndarray
) -> np.ndarray:
    """(words, K): the counts of some words in some documents, filed under these categories."""
    starts = model.starts[documents]
    lengths = model.starts[documents + 1] - starts
    items = np.repeat(starts + lengths - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
    distinct, places = np.unique(words, return_inverse=True)
    wanted = np.isin(model.words[items], distinct)
    rows = np.searchsorted(distinct, model.words[items[wanted]])
    counts = np.zeros((len(distinct), model.categories), np.int32)
    np.add.at(counts, (rows, np.repeat(categories, lengths)[wanted]), 1)
    return counts[places]


@inner
def smoothing(model: Model, item: int) -> float:
    """What the formula adds to an item's count: β for a target, γ + r_i for a context word."""
    return model.beta if model.words[item] < model.targets else model.gamma + model.repeats[item]


@inner
def fetch_counts(model: Model, counts: np.ndarray, document: int) -> None:
    """Have the rows of a coming document, if there is one, loaded while this one is scored."""
    if document + 1 < len(model.starts):
        for item in range(model.starts[document], model.starts[document + 1]):
            row = counts.ctypes.data + model.words[item] * np.uintp(counts.strides[0])
            for offset in range(0, counts.strides[0], _CACHE_LINE):
                prefetch(row + np.uintp(offset))  # type: ignore[call-arg]


def log_terms(
    model: Model, document: int, sizes: np.ndarray, tokens: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """(K, 1 + items): the log of each factor of p(k, document), the prior first.

    ``sizes`` (K,) are n_k, ``tokens`` (K,) are m_k, and ``counts`` (items, K) are those of the
    document's own words, all without the document itself.
    """
    repeats = model.repeats[model.starts[document] + 1 : model.starts[document + 1], None]
    places = np.arange(len(repeats))[:, None]
    prior = (sizes + model.alpha) / (sizes.sum() + model.categories * model.alpha)
    target = (counts[0] + model.beta) / (sizes + model.target_mass)
    context = (counts[1:] + model.gamma + repeats) / (tokens + model.context_mass + places)
    return np.log(np.vstack([prior, target, context])).T
