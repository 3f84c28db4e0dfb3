"""A review: every word met so far is sorted again, from the counts so far.

One word at a time cannot split or merge categories, and any one sorting is partly luck. So a
review makes several quick drafts, and keeps together the words that the drafts often put together.
"""

import numpy as np

from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.concepts.evidence import Evidence, Layout
from semcat_core.learners.concepts.scale import Plan

SWEEPS = 4
"""How often ``climb`` goes through the words."""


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


def links_of(similarity: np.ndarray, count: int) -> np.ndarray:
    """Each word shares a weight of 1 among its ``count`` most similar words, by rank.

    Links go both ways. Ranks give rare and frequent words the same say, and keep one extreme
    similarity from deciding where a word goes.
    """
    weights = np.log((count + 1) / np.arange(1, count + 1))
    best = np.sort(similarity, axis=1)[:, : -count - 1 : -1].copy()
    links = np.zeros_like(similarity)
    _link(similarity, best, weights, links)
    return links + links.T


@kernel
def _link(similarity: np.ndarray, best: np.ndarray, weights: np.ndarray, links: np.ndarray) -> None:
    """``best`` is each row's largest similarities, falling. Equals share the higher rank."""
    for word in range(len(links)):
        total = 0.0
        for other in range(len(links)):
            value = similarity[word, other]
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
    """Move one word at a time to the group where it adds most to the objective.

    A group of n words contributes ``discounts[n]`` times its sum in the symmetric ``matrix``.
    ``start`` is (words,) group numbers, and no group is added to them.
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


def merge(similarity: np.ndarray, labels: np.ndarray, most: int, breadth: float) -> np.ndarray:
    """Join the two groups that gain most by it, while any do or there are more than ``most``."""
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    order, starts = np.argsort(labels, kind="stable"), np.cumsum(sizes) - sizes
    rows = np.add.reduceat(similarity[order], starts)
    sums = np.add.reduceat(rows[:, order], starts, axis=1, dtype=np.float64)
    while len(sizes) > 1:
        within = sums.diagonal()
        cohesions = within / (sizes + breadth)
        joined = (np.add.outer(within, within) + 2 * sums) / (np.add.outer(sizes, sizes) + breadth)
        gains = joined - np.add.outer(cohesions, cohesions)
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


def _agreements(similarity: np.ndarray, plan: Plan, random: np.random.Generator) -> np.ndarray:
    """(words, words): how many drafts put two words together."""
    size = len(similarity)
    together = np.zeros((size, size), np.uint8)
    apart = -1 - np.arange(size)  # A word without links would fall in with others by luck.
    for drafts in plan.drafts:
        links = links_of(similarity, min(size, drafts.neighbours))
        is_linked = links.any(axis=1)
        above_chance(links)
        discounts = 1 / (np.arange(size + 1) + drafts.breadth)
        for _ in range(drafts.number):
            draft = climb(links, random.permutation(size) % drafts.groups, discounts)
            draft = np.where(is_linked, draft, apart).astype(np.int16)
            together += draft[:, None] == draft
    return together


def sort_words(
    similarity: np.ndarray, categories: int, plan: Plan, random: np.random.Generator
) -> np.ndarray:
    """(words,): each word's group, of at most ``categories``."""
    size, count = len(similarity), sum(drafts.number for drafts in plan.drafts)
    attraction = _agreements(similarity, plan, random) - np.float32(plan.agreement * count)
    np.fill_diagonal(attraction, 0)
    start = random.permutation(size) % max(categories, *(each.groups for each in plan.drafts))
    return merge(similarity, climb(attraction, start, np.ones(size + 1)), categories, plan.breadth)
