"""Names for categories, made of their most central words.

A word is described by the context words that it has been seen with so far. It is central to its
category if it resembles the other members much more than it resembles the words outside. Only the
documents and a grouping of the words are used, so this serves every learner.
"""

import math
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from semcat_core.corpus.documents import Documents
from semcat_core.io.memory import MemoryCache
from semcat_core.learners.base import UNMET

NAME_WORDS = 3
"""How many words make a name."""

_CONTEXT_SMOOTHING = 0.75  # the exponent on context counts in PPMI
_EXACT_UNTIL = 2000  # documents
_REFRESH_RATIO = 1.2

_KEPT_CELLS = 5_000_000  # in one stream's word vectors, besides those that were last made
_KEPT_VECTORS = 24  # A class stands at many different documents.

# For each stream, word vectors by the number of documents that they were made from.
_VECTORS: WeakKeyDictionary[Documents, MemoryCache] = WeakKeyDictionary()


def central_words(documents: Documents, position: int, groups: np.ndarray) -> dict[int, np.ndarray]:
    """Each category's members as target numbers, the most central first.

    Args:
        documents: The stream. Only the first ``position`` documents are looked at.
        position: How many documents have been read.
        groups: (targets,) each word's category, as a number or an identity, or ``UNMET``.

    Equally central words go by how often they have been met.

    >>> documents = Documents.from_words(
    ...     [("leg", ["walk", "table"])] * 3 + [("knee", ["walk", "bend"]), ("elbow", ["bend"])]
    ...     + [("chair", ["table"])]
    ... )
    >>> documents.target_words
    ('chair', 'elbow', 'knee', 'leg')
    >>> ranked = central_words(documents, 6, np.array([0, 1, 1, 1]))
    >>> [documents.target_words[word] for word in ranked[1]]
    ['knee', 'elbow', 'leg']
    """
    met = np.flatnonzero(groups != UNMET)
    if not len(met):
        return {}
    keys, categories = np.unique(groups[met], return_inverse=True)
    centrality = _centrality(word_vectors(documents, position)[met], categories)
    mentions = np.bincount(documents.targets[:position], minlength=len(groups))[met]
    order = np.lexsort((-mentions, -centrality.round(9), categories))
    members = np.split(met[order], np.cumsum(np.bincount(categories))[:-1])
    return dict(zip(keys.tolist(), members, strict=True))


def name_from(documents: Documents, ranked: np.ndarray) -> str:
    """The name that a ranking of target numbers gives, such as "knee, ankle, thigh"."""
    return ", ".join(documents.target_words[word] for word in ranked[:NAME_WORDS])


def _centrality(vectors: sparse.csr_array, categories: np.ndarray) -> np.ndarray:
    """(words,) mean cosine with the word's fellow members, less mean cosine with all others.

    ``vectors`` is (words, context words) with rows of length 1 or 0, and ``categories`` numbers
    the words' categories from 0. Sums of vectors stand in for the table of all pairs.
    """
    words = len(categories)
    sizes = np.bincount(categories)[categories]
    order = np.argsort(categories, kind="stable")
    grouped = vectors[order]
    rows = np.repeat(order, np.diff(grouped.indptr))
    total = np.zeros(vectors.shape[1])
    bounds = grouped.indptr[np.append(0, np.cumsum(np.bincount(categories)))]
    products = np.empty(grouped.nnz)
    for start, stop in pairwise(bounds):
        columns, values = grouped.indices[start:stop], grouped.data[start:stop]
        np.add.at(total, columns, values)
        products[start:stop] = values * total[columns]
        total[columns] = 0
    with_members = np.bincount(rows, products, words)
    with_itself = np.diff(vectors.indptr) > 0
    with_all = vectors @ vectors.sum(axis=0)
    inside = (with_members - with_itself) / np.maximum(sizes - 1, 1)
    outside = (with_all - with_members) / np.maximum(words - sizes, 1)
    return np.asarray(inside - outside)


def word_vectors(documents: Documents, position: int) -> sparse.csr_array:
    """(targets, context words): PPMI times the log of the count, in rows of length 1.

    Late in a stream they are counted again only when it has grown by a fifth. That keeps names
    steady and a whole run cheap, and the result still depends on the position alone.
    """
    if position > _EXACT_UNTIL:
        steps = math.floor(math.log(position / _EXACT_UNTIL, _REFRESH_RATIO))
        position = min(position, int(_EXACT_UNTIL * _REFRESH_RATIO**steps))
    room = min(_KEPT_VECTORS, 1 + _KEPT_CELLS // max(len(documents.contexts), 1))
    cache = _VECTORS.setdefault(documents, MemoryCache(room))
    return cache.get(position, lambda: count_vectors(documents, position))


def count_vectors(documents: Documents, position: int) -> sparse.csr_array:
    """As ``word_vectors``, but always counted afresh from exactly ``position`` documents."""
    targets = np.repeat(documents.targets[:position], documents.lengths[:position])
    shape = (len(documents.target_words), len(documents.context_words))
    cells = (targets, documents.contexts[: len(targets)])
    vectors = sparse.coo_array((np.ones(len(targets)), cells), shape=shape).tocsr()
    rows = np.repeat(np.arange(shape[0]), np.diff(vectors.indptr))
    smoothed = vectors.sum(axis=0) ** _CONTEXT_SMOOTHING
    lift = vectors.data * smoothed.sum() / (vectors.sum(axis=1)[rows] * smoothed[vectors.indices])
    weights = np.maximum(np.log(lift), 0) * np.log1p(vectors.data)
    lengths = np.sqrt(np.bincount(rows, weights**2, shape[0]))
    vectors.data = weights / np.where(lengths > 0, lengths, 1)[rows]
    vectors.eliminate_zeros()
    return vectors
