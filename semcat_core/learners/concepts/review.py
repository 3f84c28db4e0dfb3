"""A review: every word met so far is sorted again, from the counts so far.

One word at a time cannot split or merge categories, and any one sorting is partly luck. So a
review makes several quick drafts, and keeps together the words that the drafts often put together.
"""

import math

import numpy as np

from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.concepts.evidence import Evidence, Layout

DRAFTS, SWEEPS = 12, 4

AGREEMENT = 0.3
"""Two words attract each other if more than this share of the drafts put them together."""

NEIGHBOURS = 3.5
"""A word is linked to this many times √words of its likest words."""

GROUPS, SPARE_GROUPS = 1.1, 4
"""A draft has this many times √words groups, and these few more."""


def overlaps_of(layout: Layout, evidence: Evidence, words: np.ndarray) -> np.ndarray:
    """(words, words) float32: the dot products of their vectors, with 0 on the diagonal."""
    lower = np.zeros((len(words), len(words)), np.float32)
    members, values = np.empty_like(layout.contexts), np.empty_like(evidence.values)
    _overlap_earlier(layout, evidence, words, layout.column_starts.copy(), members, values, lower)
    return lower + lower.T


@kernel
def _overlap_earlier(
    layout: Layout,
    evidence: Evidence,
    words: np.ndarray,
    ends: np.ndarray,
    members: np.ndarray,
    values: np.ndarray,
    lower: np.ndarray,
) -> None:
    """Each word meets the earlier ones in its contexts' columns, and is then added to them."""
    for place in range(len(words)):
        row = lower[place]
        for cell in range(layout.row_starts[words[place]], evidence.row_ends[words[place]]):
            context, value = layout.contexts[cell], evidence.values[cell]
            if value == 0:
                continue
            end = ends[context]
            # Unsigned numbers need no test for negative indices.
            for entry in range(np.uint64(layout.column_starts[context]), np.uint64(end)):
                row[members[entry]] += value * values[entry]
            members[end], values[end], ends[context] = place, value, end + 1


def above_chance(matrix: np.ndarray) -> np.ndarray:
    """Take from a symmetric matrix, in place, what the sums of its rows alone would lead to."""
    sums = matrix.sum(axis=1)
    if sums.any():
        matrix -= np.outer(sums / sums.sum(), sums)
        np.fill_diagonal(matrix, 0)
    return matrix


def links_of(likeness: np.ndarray) -> np.ndarray:
    """Each word shares a weight of 1 among its likest words, by rank. Links go both ways.

    Ranks give rare and frequent words the same say, and no one freak likeness can rule a word.
    """
    count = min(len(likeness), math.ceil(NEIGHBOURS * math.sqrt(len(likeness))))
    weights = np.log((count + 1) / np.arange(1, count + 1))
    best = np.sort(likeness, axis=1)[:, : -count - 1 : -1].copy()
    links = np.zeros_like(likeness)
    _link(likeness, best, weights, links)
    return links + links.T


@kernel
def _link(likeness: np.ndarray, best: np.ndarray, weights: np.ndarray, links: np.ndarray) -> None:
    """``best`` is each row's largest likenesses, falling. Equals share the higher rank."""
    for word in range(len(links)):
        total = 0.0
        for other in range(len(links)):
            value = likeness[word, other]
            if value >= best[word, len(weights) - 1] and value > 0:
                rank = 0
                for place in range(len(weights)):
                    rank += best[word, place] > value
                links[word, other] = weights[rank]
                total += weights[rank]
        if total > 0:
            for other in range(len(links)):
                links[word, other] /= total


def climb(matrix: np.ndarray, start: np.ndarray, discounts: np.ndarray) -> np.ndarray:
    """Move one word at a time to the group where it adds most to the sum of the groups' worth.

    A group of n words is worth ``discounts[n]`` times its sum in the symmetric ``matrix``.
    """
    labels, groups = start.copy(), start.max() + 1
    pulls, sums = np.zeros((groups, len(start)), np.float32), np.zeros(groups)
    _sweep(matrix, discounts, labels, pulls, sums, np.zeros(groups, np.int64))
    return labels


@inner
def _pull(pulls: np.ndarray, row: np.ndarray, sign: np.float32) -> None:
    for other in range(len(row)):
        pulls[other] += sign * row[other]


@kernel
def _sweep(
    matrix: np.ndarray,
    discounts: np.ndarray,
    labels: np.ndarray,
    pulls: np.ndarray,
    sums: np.ndarray,
    sizes: np.ndarray,
) -> None:
    """The first sweep only seats the words. ``pulls`` is (groups, words): sums of their rows."""
    for sweep in range(SWEEPS + 1):
        for word in range(len(labels)):
            old = new = labels[word]
            if sweep:
                sizes[old] -= 1
                sums[old] -= 2 * pulls[old, word]
                most = -np.inf
                for group in range(len(sizes)):
                    gain = (sums[group] + 2 * pulls[group, word]) * discounts[sizes[group] + 1]
                    gain -= sums[group] * discounts[sizes[group]]
                    if gain > most or (gain == most and group == old):
                        most, new = gain, group
            sizes[new] += 1
            sums[new] += 2 * pulls[new, word]
            labels[word] = new
            if sweep and new != old:
                _pull(pulls[old], matrix[word], np.float32(-1))
            if not sweep or new != old:
                _pull(pulls[new], matrix[word], np.float32(1))


def _agreements(
    links: np.ndarray, groups: int, discounts: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """(words, words): how many drafts put two words together. ``links`` is overwritten."""
    size, linked = len(links), links.any(axis=1)
    apart = -1 - np.arange(size)  # A word without links would fall in with others by luck.
    above_chance(links)
    together = np.zeros((size, size), np.uint8)
    for _ in range(DRAFTS):
        draft = climb(links, random.permutation(size) % groups, discounts)
        draft = np.where(linked, draft, apart).astype(np.int16)
        together += draft[:, None] == draft
    return together


def merge(likeness: np.ndarray, labels: np.ndarray, most: int, breadth: float) -> np.ndarray:
    """Join the two groups that gain most by it, while any do or there are more than ``most``."""
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    order, starts = np.argsort(labels, kind="stable"), np.cumsum(sizes) - sizes
    rows = np.add.reduceat(likeness[order], starts)
    sums = np.add.reduceat(rows[:, order], starts, axis=1, dtype=np.float64)
    while len(sizes) > 1:
        within = sums.diagonal()
        worths = within / (sizes + breadth)
        joined = (np.add.outer(within, within) + 2 * sums) / (np.add.outer(sizes, sizes) + breadth)
        gains = joined - np.add.outer(worths, worths)
        np.fill_diagonal(gains, -np.inf)
        kept, gone = sorted(divmod(int(gains.argmax()), len(sizes)))
        if gains[kept, gone] <= 0 and len(sizes) <= most:
            break
        sums[kept] += sums[gone]
        sums[:, kept] += sums[:, gone]
        sizes[kept] += sizes[gone]
        sums, sizes = np.delete(np.delete(sums, gone, 0), gone, 1), np.delete(sizes, gone)
        labels = np.where(labels == gone, kept, labels - (labels > gone))
    return labels


def sort_words(
    likeness: np.ndarray, categories: int, breadth: float, random: np.random.Generator
) -> np.ndarray:
    """(words,): each word's group, of at most ``categories``."""
    size = len(likeness)
    groups = SPARE_GROUPS + int(GROUPS * math.sqrt(size))
    discounts = 1 / (np.arange(size + 1) + breadth)
    together = _agreements(links_of(likeness), groups, discounts, random)
    attraction = together - np.float32(AGREEMENT * DRAFTS)
    np.fill_diagonal(attraction, 0)
    start = random.permutation(size) % max(categories, groups)
    return merge(likeness, climb(attraction, start, np.ones(size + 1)), categories, breadth)
