"""How large the categories should be, judged from the similarities alone.

Inside a category, a word's neighbours are also each other's. Take more neighbours than a category
has members, and that stops being so. The *scale* is the number of neighbours at which it does.
"""

import math
from typing import NamedTuple

import numpy as np

from semcat_core.learners.compiling import kernel

FEWEST, MOST = 3, 128
"""The numbers of neighbours that are tried. They are never more than half the words."""

PLATEAU = 0.9
"""The scale is the most neighbours at which transitivity is still this share of its peak."""

LEAST_SCALE = 10
"""A few near synonyms are transitive without being a category, so the scale is at least this, or
in a short list an eighth of the words."""

LEVELS = (0.4, 0.8, 1.6)
"""Drafts aim at categories of these multiples of the scale."""

BREADTH = 1.25
"""The breadth is this multiple of the scale."""

LINKS = 3.5
"""A word is linked to this many times as many words as a draft's categories should have."""

MOST_GROUPS = 500
"""A draft's time and memory grow with its groups."""


class Drafts(NamedTuple):
    """Some quick sortings that differ only in their random starts."""

    number: int
    neighbours: int  # how many similar words each word is linked to
    groups: int
    breadth: float


class Plan(NamedTuple):
    """How a review sorts the words."""

    drafts: tuple[Drafts, ...]
    agreement: float  # Two words attract each other if over this share of drafts join them.
    breadth: float  # for merging groups, and for each choice until the next review


def plan_for(similarity: np.ndarray, breadth: float | None) -> Plan:
    """The plan for a given breadth, or without one for the scale of (words, words) similarities."""
    words = len(similarity)
    if breadth is not None:
        size = math.sqrt(words)
        drafts = Drafts(12, math.ceil(LINKS * size), 4 + int(1.1 * size), breadth)
        return Plan((drafts,), agreement=0.3, breadth=breadth)
    scale, levels = max(scale_of(similarity), min(LEAST_SCALE, words / 8)), []
    for level in LEVELS:
        size = min(level * scale, words / 2)
        groups = min(2 + int(1.3 * words / size), MOST_GROUPS)
        levels.append(Drafts(8, math.ceil(LINKS * size), groups, size))
    return Plan(tuple(levels), agreement=0.4, breadth=BREADTH * scale)


def scale_of(similarity: np.ndarray) -> float:
    """The most neighbours that are still nearly as transitive as any number is."""
    curve = transitivity(similarity)
    if not len(curve) or curve.max() <= 0:
        return float(FEWEST)
    return float(FEWEST + np.flatnonzero(curve >= PLATEAU * curve.max())[-1])


def transitivity(similarity: np.ndarray) -> np.ndarray:
    """For k from FEWEST up: how often a neighbour's neighbour is a neighbour, with k for each word.

    Chance is 0, and always is 1. Only a word of positive similarity counts as a neighbour.
    """
    words = len(similarity)
    most = min(MOST, words // 2)
    neighbours = np.full((words, most), -1)
    for word, row in enumerate(similarity):
        least = np.partition(row, -most)[-most]
        near = np.flatnonzero((row >= least) & (row > 0))
        near = near[np.argsort(-row[near], kind="stable")[:most]]
        neighbours[word, : len(near)] = near
    closed = np.zeros(most, np.int64)
    _count_triangles(neighbours, np.full(words, most), closed)
    k = np.arange(FEWEST, most + 1)
    shares, chance = np.cumsum(closed)[k - 1] / (words * k * (k - 1)), k / (words - 1)
    return (shares - chance) / (1 - chance)


@kernel
def _count_triangles(neighbours: np.ndarray, ranks: np.ndarray, closed: np.ndarray) -> None:
    """Count each (word, neighbour, neighbour of both) in ``closed``, at its weakest link's rank.

    ``neighbours`` is (words, most), the most similar first and padded with -1. ``ranks`` is
    (words,) of working space, filled with ``most``.
    """
    most = len(closed)
    for word in range(len(neighbours)):
        own = neighbours[word]
        for rank in range(most):
            if own[rank] >= 0:
                ranks[own[rank]] = rank
        for first in range(most):
            if own[first] < 0:
                break
            for second in range(most):
                third = neighbours[own[first], second]
                if third >= 0 and ranks[third] < most:
                    closed[max(first, second, ranks[third])] += 1
        for rank in range(most):
            if own[rank] >= 0:
                ranks[own[rank]] = most
