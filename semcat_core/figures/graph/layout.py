"""Where words stand in a file (an island for each class), and in the rings around one word.

A force-directed layout of this graph is a hairball, because a third of its edges join different
classes. Islands never overlap, and every word has the same room, which is about 1 square unit.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semcat_core.learners.base import UNMET
from semcat_core.learners.whispers.graph import WordGraph

STRETCH = np.array([1.45, 1.0])
"""Islands are wider than they are tall, as words are."""

_ASPECT = 2.2 / STRETCH[0]  # of the whole map, before it is stretched
_SHORE, _GAP = 0.25, 0.2  # around an island's outermost words, and around the island
_FILLED = 0.76  # the share of the map that packed circles cover
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_SMOOTHINGS = 12


class Layout(NamedTuple):
    """A place for every target, whether it has been met or not."""

    places: np.ndarray  # (targets, 2)
    islands: np.ndarray  # (targets,) the island of each
    centres: np.ndarray  # (islands, 2)
    radii: np.ndarray  # (islands, 2) across and up


def arrange(graph: WordGraph, labels: np.ndarray) -> Layout:
    """An island for each class of ``labels``, near the islands that it has most edges with.

    Words that are alone share one island.
    """
    islands = _islands(labels)
    edges, size = graph.edges, len(labels)
    links = sparse.csr_array((edges.cosines, edges.words, edges.starts), (size, size))
    membership = sparse.csr_array((np.ones(size), (np.arange(size), islands)))
    radii = np.sqrt(np.bincount(islands) / np.pi) + _SHORE
    centres = _pack(radii + _GAP, (membership.T @ links @ membership).toarray())
    rough, places = _smoothed(links, islands), centres[islands]
    for island in range(len(radii)):
        members = np.flatnonzero(islands == island)
        places[members] += _spread(rough[members])
    return Layout(places * STRETCH, islands, centres * STRETCH, np.outer(radii, STRETCH))


def rings(homes: np.ndarray, centre: int, parents: Mapping[int, int]) -> np.ndarray:
    """(targets, 2): a word, its neighbours around it, and theirs around those.

    ``parents`` gives the word by which each of the others is reached. They stand in the order of
    their ``homes`` on the map, so a word keeps its side while others come and go.
    """
    offsets = homes - homes[centre]
    bearings = np.arctan2(offsets[:, 1], offsets[:, 0])
    ordered = sorted(parents, key=lambda word: bearings[word])
    inner = [word for word in ordered if parents[word] == centre]
    outer = [[word for word in ordered if parents[word] == near] for near in inner]
    shares = np.array([len(words) + 2 for words in outer])
    turns = (np.cumsum(shares) - shares) / shares.sum()
    places = np.zeros_like(homes)
    for near, far, share, turn in zip(inner, outer, shares / shares.sum(), turns, strict=True):
        places[near] = _polar(1.0, np.array(turn + share / 2))
        steps = np.arange(len(far))
        places[far] = _polar(1.8 + steps % 2 * 0.3, turn + share * (steps + 0.5) / len(steps))
    return places * STRETCH


def _polar(radius: np.ndarray | float, turns: np.ndarray) -> np.ndarray:
    angles = 2 * np.pi * (turns - 0.5)
    return np.stack([radius * np.cos(angles), radius * np.sin(angles)], axis=-1)


def _islands(labels: np.ndarray) -> np.ndarray:
    """(targets,): island numbers, from 0 for the largest."""
    labels = np.unique(labels, return_inverse=True)[1]
    alone = np.bincount(labels)[labels] == 1
    _, islands, sizes = np.unique(
        np.where(alone, UNMET, labels), return_inverse=True, return_counts=True
    )
    return np.argsort(np.argsort(-sizes, kind="stable"))[islands]


def _pack(radii: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(circles, 2): each in turn takes the free spot nearest to the circles that it has ties to."""
    height = np.sqrt(np.pi * np.sum(radii**2) / _FILLED / _ASPECT) / 2
    half = np.array([height * _ASPECT, height])
    reach = half * 1.15 + 2 * radii[0]  # far enough that some spot is always free
    x, y = (axis.ravel() for axis in np.meshgrid(*np.linspace(-reach, reach, 161).T))
    overhang = np.abs(x) - half[0], np.abs(y) - half[1]
    room, centres = np.full(len(x), np.inf), np.zeros((len(radii), 2))
    for number, radius in enumerate(radii):
        ties = weights[number, :number] ** 2
        wish = ties @ centres[:number] / (ties.sum() or 1)
        free = np.flatnonzero(room >= min(radius, room.max()))
        outside = sum(np.maximum(beyond[free] + radius, 0) for beyond in overhang)
        best = free[np.argmin(np.hypot(x[free] - wish[0], y[free] - wish[1]) + 30 * outside)]
        centres[number] = x[best], y[best]
        room = np.minimum(room, np.sqrt((x - x[best]) ** 2 + (y - y[best]) ** 2) - radius)
    return centres


def _smoothed(links: sparse.csr_array, islands: np.ndarray) -> np.ndarray:
    """(targets, 2): random points, each averaged with its neighbours' on the same island."""
    cells = links.tocoo()
    inside = cells.data * (islands[cells.row] == islands[cells.col])
    walk = sparse.csr_array((inside, cells.coords), links.shape)
    walk += sparse.diags_array(walk.sum(axis=1) + 1e-9)
    points, totals = np.random.default_rng(0).normal(size=(len(islands), 2)), walk.sum(axis=1)
    for _ in range(_SMOOTHINGS):
        points = walk @ points / totals[:, None]
    return points


def _spread(points: np.ndarray) -> np.ndarray:
    """Move points to evenly spaced spots in a disc, keeping their order across and up."""
    steps = np.arange(len(points))
    spots = _polar(np.sqrt((steps + 0.4) / np.pi), steps * _GOLDEN_ANGLE / (2 * np.pi))
    spread = np.empty_like(spots)
    spread[_by_strips(points)] = spots[_by_strips(spots)] - spots.mean(axis=0)
    return spread


def _by_strips(points: np.ndarray) -> np.ndarray:
    strips = np.argsort(np.argsort(points[:, 0])) // np.ceil(np.sqrt(len(points)))
    return np.lexsort([points[:, 1], strips])
