"""Chinese Whispers itself: on a fixed graph, each word takes its neighbours' strongest class."""

import math
from typing import NamedTuple, get_args

import numpy as np

from semcat_core.learners.base import UNMET
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.rng import stream, uniform
from semcat_core.learners.whispers.neighbours import Nearest
from semcat_core.learners.whispers.settings import Weighting

WEIGHTINGS: tuple[Weighting, ...] = get_args(Weighting)
PLAIN, LINEAR, LOG = range(3)

MOST_SWEEPS = 100
"""Whispering usually ends within 20 sweeps. This stops the rare one that would go in circles."""


class Edges(NamedTuple):
    """An undirected graph. Every edge is listed under both its words, in order of word number."""

    starts: np.ndarray  # (targets + 1,) offsets into the other two
    words: np.ndarray  # (2 × edges,) the word at the far end
    cosines: np.ndarray  # (2 × edges,)

    @classmethod
    def joining(cls, nearest: Nearest, neighbours: int) -> "Edges":
        """The graph in which every word keeps its strongest edges."""
        size = len(nearest.words)
        near, rank = np.nonzero(nearest.words[:, :neighbours] >= 0)
        far, cosines = nearest.words[near, rank], nearest.cosines[near, rank]
        cells, first = np.unique([near * size + far, far * size + near], return_index=True)
        starts = np.searchsorted(cells, np.arange(size + 1) * size)
        return cls(starts, cells % size, np.tile(cosines, 2)[first])

    @property
    def degrees(self) -> np.ndarray:
        """(targets,): each word's number of edges."""
        return np.diff(self.starts)

    @property
    def owners(self) -> np.ndarray:
        """(2 × edges,): the word at the near end."""
        return np.repeat(np.arange(len(self.starts) - 1), self.degrees)

    def span(self, word: int) -> slice:
        """Where a word's edges stand."""
        return slice(self.starts[word], self.starts[word + 1])

    def votes(self, weighting: Weighting) -> np.ndarray:
        """(2 × edges,): the weight of the far word's vote."""
        degrees, number = self.degrees, WEIGHTINGS.index(weighting)
        divisors = [divisor(degree, number) for degree in range(degrees.max(initial=0) + 1)]
        return self.cosines / np.array(divisors)[degrees[self.words]]


class Sweeps(NamedTuple):
    """The course of one whispering. Sweep 0 is the start, and every later one moved some word."""

    labels: np.ndarray  # (sweeps + 1, targets) the classes after each
    orders: list[np.ndarray]  # for each from the first, the words in the order in which they voted

    def heard(self, sweep: int, word: int) -> np.ndarray:
        """(targets,): the classes as they stood when a word's turn came in a sweep."""
        order, labels = self.orders[sweep - 1], self.labels[sweep - 1].copy()
        earlier = order[: np.argmax(order == word)]
        labels[earlier] = self.labels[sweep, earlier]
        return labels


@kernel
def divisor(degree: int, weighting: int) -> float:
    """What the vote of a neighbour with so many edges is divided by."""
    if weighting == PLAIN:
        return 1.0
    return float(degree) if weighting == LINEAR else math.log2(degree + 1.0)


@kernel
def discount(members: int, met: int, crowding: float) -> float:
    """What a vote counts for, if its class has so many members besides the word that is choosing.

    It is the share of the words met that are outside the class, to the power ``crowding``.
    """
    return (1 - members / met) ** crowding


@inner
def elect(
    voters: np.ndarray, votes: np.ndarray, labels: np.ndarray, own: int, tally: np.ndarray, key: int
) -> int:
    """The class with the most votes. A tie goes to ``own``, and otherwise to chance.

    ``tally`` is (targets,) of zeros, and is left so. With no voters the answer is ``own``.
    """
    for place in range(len(voters)):
        tally[labels[voters[place]]] += votes[place]
    best, most, tied = own, 0.0 if own == UNMET else tally[own], 0
    for place in range(len(voters)):
        label = labels[voters[place]]
        if tally[label] > most:
            best, most, tied = label, tally[label], 1
        elif tally[label] == most and tied:
            tied += 1
            if uniform(key, place) * tied < 1:
                best = label
        tally[label] = 0.0
    return best


@kernel
def _sweep(
    edges: Edges,
    votes: np.ndarray,
    discounts: np.ndarray,
    labels: np.ndarray,
    sizes: np.ndarray,
    order: np.ndarray,
    scratch: np.ndarray,
    key: int,
) -> None:
    """Shuffle the words in ``order``, and let each take a class in turn.

    Args:
        votes: (2 × edges,) as ``Edges.votes`` gives them.
        discounts: (words met,) the ``discount`` for each size of class.
        labels: (targets,) each word's class, changed in place, as are the classes' ``sizes``.
        scratch: (2, targets) of zeros.
    """
    tally, heard = scratch[0], scratch[1]
    for turn in range(len(order)):
        pick = turn + np.int64(uniform(key, turn) * (len(order) - turn))
        word = order[pick]
        order[pick], order[turn] = order[turn], word
        first = edges.starts[word]
        voters = edges.words[first : edges.starts[word + 1]]
        sizes[labels[word]] -= 1
        for place in range(len(voters)):
            heard[place] = votes[first + place] * discounts[sizes[labels[voters[place]]]]
        labels[word] = elect(voters, heard, labels, labels[word], tally, stream(key, turn))
        sizes[labels[word]] += 1


def singletons(labels: np.ndarray) -> np.ndarray:
    """A class of its own for every word that has been met."""
    return np.where(labels == UNMET, UNMET, np.arange(len(labels)))


def whisper(
    edges: Edges, weighting: Weighting, crowding: float, labels: np.ndarray, key: int
) -> Sweeps:
    """Let the words vote, starting from these classes, until none moves."""
    votes, order = edges.votes(weighting), np.flatnonzero(labels != UNMET)
    discounts = np.array([discount(size, len(order), crowding) for size in range(len(order))])
    sizes = np.bincount(labels[order], minlength=len(labels))
    scratch, history, orders = np.zeros((2, len(labels))), [labels], []
    for sweep in range(MOST_SWEEPS):
        labels = labels.copy()
        _sweep(edges, votes, discounts, labels, sizes, order, scratch, stream(key, sweep))
        if np.array_equal(labels, history[-1]):
            break
        history.append(labels)
        orders.append(order.copy())
    return Sweeps(np.array(history), orders)


def match_clusters(old: np.ndarray, new: np.ndarray) -> dict[int, int]:
    """The old class that each new one continues, if any. Largest overlaps are matched first."""
    both = (old != UNMET) & (new != UNMET)
    size = old.max(initial=0) + 1
    cells, overlaps = np.unique(new[both] * size + old[both], return_counts=True)
    matched: dict[int, int] = {}
    taken = set()
    for cell in cells[np.argsort(-overlaps, kind="stable")].tolist():
        heir, ancestor = divmod(cell, int(size))
        if heir not in matched and ancestor not in taken:
            matched[heir] = ancestor
            taken.add(ancestor)
    return matched
