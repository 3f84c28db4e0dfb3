"""How well each gold class is matched by one category, and when that match is acquired."""

import numpy as np

from semcat_core.metrics.clustering import Classes

CRITERION = 2 / 3
"""The F1 at which a class counts as acquired, unless another is asked for."""

MARGIN, HELD = 0.1, 0.05
"""It must also be MARGIN above chance, and stay so for the share HELD of the stream."""

SHUFFLES = 20


def best_match(labels: np.ndarray, classes: Classes) -> np.ndarray:
    """(classes,): the F1 of each class and the hard category that matches it best.

    F1 is 2 · shared words / (class's words + category's words). A word counts in each of its
    classes. A word that has not been met (a negative label) is in no category, and one shared
    word is no match for a class of several.

    >>> from scipy import sparse
    >>> classes = Classes(sparse.csr_array(np.eye(2)[[0, 0, 0, 1, 1]]), np.array([0, 0, 0, 1, 1]))
    >>> best_match(np.array([4, 4, 7, -1, -1]), classes).tolist()
    [0.8, 0.0]
    """
    shares = classes.shares
    count = shares.shape[1]
    own = np.repeat(labels, np.diff(shares.indptr)).astype(np.int64)
    cells, shared = np.unique((own * count + shares.indices)[own >= 0], return_counts=True)
    categories, kinds = np.divmod(cells, count)
    class_sizes = np.bincount(shares.indices, minlength=count)[kinds]
    f1 = 2 * shared / (class_sizes + np.bincount(labels[labels >= 0])[categories])
    best = np.zeros(count)
    np.maximum.at(best, kinds, f1 * (shared >= np.minimum(class_sizes, 2)))
    return best


def chance_match(labels: np.ndarray, classes: Classes) -> np.ndarray:
    """(classes,): the mean ``best_match`` when the words met so far swap categories at random."""
    random, met, shuffled = np.random.default_rng(0), np.flatnonzero(labels >= 0), labels.copy()
    total = np.zeros(classes.shares.shape[1])
    for _ in range(SHUFFLES):
        shuffled[met] = labels[random.permutation(met)]
        total += best_match(shuffled, classes)
    return (total / SHUFFLES).round(4)


def acquired_at(
    points: np.ndarray, f1: np.ndarray, chance: np.ndarray, criterion: float = CRITERION
) -> int | None:
    """The index of the first evaluation point from which a class's curve meets the criterion.

    It must meet it at every point up to the first that is ``HELD`` of the stream later. So a peak
    that passes does not count, and nor does one too near the end to be confirmed.

    >>> f1 = np.array([0.9, 0.2, 0.7, 0.8, 0.1])
    >>> acquired_at(np.array([20, 40, 60, 80, 100]), f1, np.zeros(5))
    2
    """
    meets = (f1 >= criterion - 1e-12) & (f1 >= chance + MARGIN)
    ends = np.searchsorted(points, points + HELD * points[-1])
    misses = np.append(0, np.cumsum(~np.append(meets, False)))
    lasting = np.flatnonzero(misses[ends + 1] == misses[: len(points)])
    return int(lasting[0]) if len(lasting) else None
