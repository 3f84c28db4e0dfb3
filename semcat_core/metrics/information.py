"""Adjusted mutual information (Vinh, Epps & Bailey 2010).

It equals scikit-learn's, but a timeline asks for it hundreds of times, so the expectation is
summed once for each distinct pair of sizes and not for each pair of clusters.
"""

import numpy as np
from scipy.special import entr, gammaln


def adjusted_mutual_information(first: np.ndarray, second: np.ndarray) -> float:
    """The agreement of two labellings: 1 if they are the same, and 0 on average by chance."""
    _, rows, row_sizes = np.unique(first, return_inverse=True, return_counts=True)
    _, columns, column_sizes = np.unique(second, return_inverse=True, return_counts=True)
    cells = np.unique(rows * len(column_sizes) + columns, return_counts=True)[1]
    if len(cells) == len(row_sizes) == len(column_sizes):
        return 1.0
    if min(len(row_sizes), len(column_sizes)) == 1:
        return 0.0
    entropies = _entropy(row_sizes) + _entropy(column_sizes)
    expected = _expected_information(row_sizes, column_sizes)
    return (entropies - _entropy(cells) - expected) / (entropies / 2 - expected)


def _entropy(sizes: np.ndarray) -> float:
    return float(entr(sizes / sizes.sum()).sum())


def _expected_information(row_sizes: np.ndarray, column_sizes: np.ndarray) -> float:
    """The mean mutual information over all shuffles. An overlap is then hypergeometric."""
    n = row_sizes.sum()
    log_factorial = gammaln(np.arange(n + 1) + 1)
    sizes, repeats = np.unique(column_sizes, return_counts=True)
    total = 0.0
    for a, times in zip(*np.unique(row_sizes, return_counts=True), strict=True):
        overlaps = np.arange(1, a + 1)[:, None]
        overlap, column = np.nonzero((overlaps <= sizes) & (overlaps >= a + sizes - n))
        overlap, b = overlap + 1, sizes[column]
        log_probability = (
            log_factorial[a]
            + log_factorial[n - a]
            + log_factorial[b]
            + log_factorial[n - b]
            - log_factorial[n]
            - log_factorial[overlap]
            - log_factorial[a - overlap]
            - log_factorial[b - overlap]
            - log_factorial[n - a - b + overlap]
        )
        information = overlap / n * np.log(n * overlap / (a * b))
        total += times * (repeats[column] * information * np.exp(log_probability)).sum()
    return float(total)
