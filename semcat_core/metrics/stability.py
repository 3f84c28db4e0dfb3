"""How far several clusterings of the same words agree."""

from itertools import combinations
from math import factorial
from typing import NamedTuple

import numpy as np

from semcat_core.metrics.information import adjusted_mutual_information
from semcat_core.metrics.statistics import Estimate, jackknife_interval
from semcat_core.progress import Progress, silent

FEWEST_SEEDS = 3
"""With one seed left out, two must remain to be compared."""

_PERMUTATIONS = 1999


def consensus(labels: np.ndarray) -> np.ndarray:
    """(words, words): the share of the clusterings (runs, words) that put two words together."""
    together = np.zeros((labels.shape[1],) * 2)
    for run in labels:
        together += (run[:, None] == run) & (run >= 0)
    np.fill_diagonal(together, len(labels))
    return together / len(labels)


def stable_groups(together: np.ndarray) -> list[np.ndarray]:
    """Every word in one group, by average linkage for as long as most runs agree with a merger.

    The largest groups come first, and inside one, words that are often together are neighbours.
    """
    from scipy.cluster import hierarchy  # slow to import, and the page opens without it
    from scipy.spatial.distance import squareform

    if len(together) < 2:
        return [np.arange(len(together))]
    tree = hierarchy.linkage(squareform(1 - together, checks=False), "average")
    leaves = hierarchy.leaves_list(tree)
    numbers = hierarchy.fcluster(tree, 0.5 - 1e-9, "distance")[leaves]
    groups = np.split(leaves, np.flatnonzero(np.diff(numbers)) + 1)
    return sorted(groups, key=lambda group: -len(group))


def agreements(labels: np.ndarray, progress: Progress = silent) -> np.ndarray:
    """The AMI of every two clusterings (orders, seeds, words), as (orders, seeds, orders, seeds).

    Two runs with one seed share their random numbers, so those pairs are left out, as NaN.
    """
    runs = list(np.ndindex(labels.shape[:2]))
    pairs = [(first, second) for first, second in combinations(runs, 2) if first[1] != second[1]]
    table = np.full(labels.shape[:2] * 2, np.nan)
    for done, (first, second) in enumerate(pairs):
        progress(done / len(pairs), "Comparing every two runs")
        agreement = adjusted_mutual_information(labels[first], labels[second])
        table[first + second] = table[second + first] = agreement
    return table


class OrderEffect(NamedTuple):
    """Whether runs agree less when their orders differ than when only their seeds do."""

    between_seeds: Estimate
    between_orders: Estimate
    difference: Estimate  # the first less the second
    p: float  # one-sided


def order_effect(table: np.ndarray) -> OrderEffect:
    """The effect in a table of ``agreements``.

    Pairs that share a run are not independent, so intervals leave out one seed at a time. If order
    did not matter, each seed's runs could swap their orders freely: p is the share of such swaps
    that give a difference at least as large.
    """
    orders, seeds = table.shape[:2]
    by_orders, is_same = table.transpose(0, 2, 1, 3), np.eye(orders, dtype=bool)
    within, between = by_orders[is_same].mean(axis=0), by_orders[~is_same].mean(axis=0)
    # The sum over all pairs is fixed, so the mean inside orders decides the difference.
    swaps = np.tile(np.arange(orders)[:, None], (_PERMUTATIONS, 1, seeds))
    swaps, seed = np.random.default_rng(0).permuted(swaps, axis=1), np.arange(seeds)
    swapped = table[swaps[..., None], seed[:, None], swaps[..., None, :], seed]
    as_large = np.nanmean(swapped, axis=(1, 2, 3)) >= np.nanmean(within) - 1e-12
    p = float(as_large.sum() + 1) / (_PERMUTATIONS + 1)
    return OrderEffect(_seed_mean(within), _seed_mean(between), _seed_mean(within - between), p)


def smallest_p(orders: int, seeds: int) -> float:
    """The p of even a perfect effect: the share of swaps that only rename the orders."""
    return float(factorial(orders)) ** (1 - seeds)


def _seed_mean(pairs: np.ndarray) -> Estimate:
    """The mean of (seeds, seeds) values, whose diagonal is NaN."""
    others = ~np.eye(len(pairs), dtype=bool)
    without = np.array([np.nanmean(pairs[np.ix_(kept, kept)]) for kept in others])
    return jackknife_interval(float(np.nanmean(pairs)), without)
