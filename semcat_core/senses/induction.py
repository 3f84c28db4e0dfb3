"""Cluster the uses of a word into a tree of senses."""

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.senses.encoding import side_by_side, weighted_sum
from semcat_core.senses.features import Features, unit
from semcat_core.senses.linkage import sized_linkage
from semcat_core.senses.settings import Method
from semcat_core.senses.tree import SenseTree
from semcat_core.senses.uses import Uses, sample

MOST_LEAVES = 3000
"""A tree is built from a seeded sample of this many uses. The others join their nearest."""

_DOUBLINGS = 4  # 16 steps. Shorter walks leave odd uses as senses of their own.
_FLOOR = 1e-7  # keeps the products clear of subnormal numbers, which are slow
_BLOCK = 2000


class NothingToSplit(InputError):
    """A word has fewer than two uses that can be told apart."""


def induce_senses(
    features: Features, uses: Uses, method: Method = "best", progress: Progress = silent
) -> SenseTree:
    """Encode and cluster a word's uses. Their true senses are not looked at."""
    if len(uses) < 2:
        raise NothingToSplit(f"“{uses.word}” is used only once, so there is nothing to split.")
    progress(0, f"Encoding the uses of {uses.word}")
    contexts = weighted_sum(features, uses)
    vectors = side_by_side(features, uses) if method == "paper" else contexts
    distinct = _distinct(vectors)
    if len(distinct) < 2:
        raise NothingToSplit(
            f"The {len(uses):,} uses of “{uses.word}” cannot be told apart: their contexts are "
            "all the same, or have no words with features."
        )
    progress(0.3, f"Clustering the uses of {uses.word}")
    if method == "paper":
        chosen = sample(np.arange(len(uses)), MOST_LEAVES)
        distances = _euclidean(vectors[chosen].astype(np.float64))
        linkage = hierarchy.linkage(squareform(distances, checks=False), "complete")
    else:  # Repeated contexts would form a clique, and empty ones have no neighbours.
        chosen = sample(distinct, MOST_LEAVES)
        linkage = sized_linkage(_walk_distances(vectors[chosen]))
    return SenseTree(features, uses, method, contexts, linkage, _nearest_leaves(vectors, chosen))


def _distinct(vectors: np.ndarray) -> np.ndarray:
    """The first row of each different context that is not empty."""
    firsts: dict[bytes, int] = {}
    for number in np.flatnonzero(vectors.any(axis=1)).tolist():
        firsts.setdefault(vectors[number].tobytes(), number)
    return np.array(list(firsts.values()), np.int64)


def _euclidean(points: np.ndarray) -> np.ndarray:
    """All distances by one matrix product: ``pdist`` is far slower on 8,000 dimensions."""
    products = points @ points.T
    squares = products.diagonal()
    return np.sqrt(np.maximum(squares[:, None] + squares - 2 * products, 0))


def _walk_distances(points: np.ndarray) -> np.ndarray:
    """How differently random walks spread from each two uses, over the graph of nearest uses.

    Uses of one sense may share no topic and yet be joined by a chain of others.
    """
    graph = _neighbour_graph(points)
    scale = sparse.diags_array(graph.sum(axis=1) ** -0.5)
    step = (scale @ graph @ scale + sparse.eye_array(len(points))) / 2  # It may stay put.
    spread = step.toarray().astype(np.float32) + _FLOOR
    for _ in range(_DOUBLINGS):
        spread = spread @ spread.T  # The same as its square, and symmetric to the last bit.
    spread = unit(spread)
    return np.maximum(1 - spread @ spread.T, 0)


def _neighbour_graph(points: np.ndarray) -> sparse.csr_array:
    """Links from each of n uses to its √n nearest (2 ln n, if more) and back, by cosine."""
    size, similarity = len(points), (points @ points.T).astype(np.float64)
    np.fill_diagonal(similarity, -np.inf)
    degree = int(max(np.sqrt(size), 2 * np.log(size)))
    nearest = np.argpartition(-similarity, degree, axis=1)[:, :degree]
    weights = np.maximum(np.take_along_axis(similarity, nearest, axis=1), 1e-3)
    starts = np.arange(size + 1) * degree
    graph = sparse.csr_array((weights.ravel(), nearest.ravel(), starts), (size, size))
    return graph + graph.T


def _nearest_leaves(vectors: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Each use's own leaf, or the nearest. An empty context gets the most central one."""
    leaves, points = np.full(len(vectors), -1), vectors[chosen]
    leaves[chosen] = np.arange(len(chosen))
    rest, halves = np.flatnonzero(leaves < 0), np.square(points).sum(axis=1) / 2
    for start in range(0, len(rest), _BLOCK):
        block = rest[start : start + _BLOCK]
        known = vectors[block].any(axis=1, keepdims=True)
        guesses = np.where(known, vectors[block], points.mean(axis=0))
        leaves[block] = (guesses @ points.T - halves).argmax(axis=1)
    return leaves
