"""A linkage between average linkage and Ward's, which SciPy does not have."""

import numpy as np


def sized_linkage(distances: np.ndarray) -> np.ndarray:
    """Join first the clusters with the least mean distance × √(n m / (n + m)), for sizes n and m.

    Average linkage keeps a few odd points apart until the end, and Ward's rule, which has the
    whole of that factor, halves large clusters. ``distances`` is square; the result is as SciPy's.
    """
    count = len(distances)
    means = distances.astype(np.float64)  # between clusters; infinite for those that are gone
    np.fill_diagonal(means, np.inf)
    sizes, nodes = np.ones(count), np.arange(count)
    nearest, least = means.argmin(axis=1), means.min(axis=1) * np.sqrt(0.5)
    linkage = np.zeros((count - 1, 4))
    for step in range(count - 1):
        kept = least.argmin()
        gone, size = nearest[kept], sizes[kept] + sizes[nearest[kept]]
        linkage[step] = *sorted(nodes[[kept, gone]]), least[kept], size
        merged = (sizes[kept] * means[kept] + sizes[gone] * means[gone]) / size
        means[kept], means[:, kept], means[:, gone] = merged, merged, np.inf
        sizes[kept], nodes[kept], nearest[gone], least[gone] = size, count + step, -1, np.inf
        # A merge only raises costs, so no other cluster's nearest can have changed.
        stale = np.flatnonzero((nearest == kept) | (nearest == gone))
        costs = means[stale] / np.sqrt(1 / sizes[stale, None] + 1 / sizes)
        nearest[stale], least[stale] = costs.argmin(axis=1), costs.min(axis=1)
    return linkage
