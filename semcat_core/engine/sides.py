"""Two learners side by side: of two runs or corpora, a fork and its original, or two moments."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from semcat_core.engine.shared_run import SharedRun
from semcat_core.learners.base import UNMET, Snapshot
from semcat_core.metrics.information import adjusted_mutual_information
from semcat_core.progress import Progress, silent

_STRETCH = 2000  # documents that are searched at a time


class Side(NamedTuple):
    """One learner of one run."""

    run: SharedRun
    label: str


class Match(NamedTuple):
    """A category of each side, by number, and the shared words that are in both."""

    first: int
    second: int
    words: np.ndarray  # the first side's target numbers


@dataclass(frozen=True, eq=False)
class Pair:
    """Two sides on the first one's timeline. The second is ``offset`` documents ahead."""

    first: Side
    second: Side
    offset: int = 0

    @classmethod
    def meeting(cls, first: Side, position: int, second: Side, other: int) -> "Pair":
        """The pair in which the second side is at ``other`` when the first is at ``position``."""
        return cls(first, second, other - int(_in_step(first.run, second.run)[position]))

    @cached_property
    def positions(self) -> np.ndarray:
        """(first's documents + 1,): the second side's position at each of the first's."""
        return (_in_step(self.first.run, self.second.run) + self.offset).clip(
            0, len(self.second.run)
        )

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The first side's targets, and then those that only the second has."""
        both = (side.run.documents.target_words for side in (self.first, self.second))
        return tuple(dict.fromkeys(word for words in both for word in words))

    @cached_property
    def renumbered(self) -> np.ndarray:
        """(second's targets,): each one's number among ``words``."""
        numbers = {word: number for number, word in enumerate(self.words)}
        return np.array([numbers[word] for word in self.second.run.documents.target_words])

    def spread(self, values: np.ndarray, is_second: bool, absent: int = UNMET) -> np.ndarray:
        """(words,): a value for each of one side's targets, with ``absent`` for the other words."""
        found = np.full(len(self.words), absent)
        found[self.renumbered if is_second else slice(len(values))] = values
        return found

    def snapshots(self, position: int) -> tuple[Snapshot, Snapshot]:
        """What each side believes at a position of the timeline."""
        (ours, label), (theirs, other) = self.first, self.second
        return ours.snapshot(label, position), theirs.snapshot(other, self.positions[position])

    def shared_labels(self, position: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The words that both sides have met, and their categories on each side."""
        first, second = self.snapshots(position)
        ours, theirs = self.spread(first.labels, False), self.spread(second.labels, True)
        shared = np.flatnonzero((ours != UNMET) & (theirs != UNMET))
        return shared, ours[shared], theirs[shared]

    def agreement(self, position: int) -> float:
        """The AMI of the two sides on the words that both have met, or NaN if there are none."""
        shared, ours, theirs = self.shared_labels(position)
        return adjusted_mutual_information(ours, theirs) if len(shared) else np.nan

    def matches(self, position: int) -> list[Match]:
        """Categories paired one to one, the largest overlap first."""
        shared, ours, theirs = self.shared_labels(position)
        found: list[Match] = []
        taken: set[tuple[int, int]] = set()
        overlaps = Counter(zip(ours.tolist(), theirs.tolist(), strict=True))
        for (first, second), _ in overlaps.most_common():
            if taken.isdisjoint([(0, first), (1, second)]):
                taken |= {(0, first), (1, second)}
                found.append(Match(first, second, shared[(ours == first) & (theirs == second)]))
        return found

    def first_difference(self, end: int | None = None, progress: Progress = silent) -> int | None:
        """The first position at which the sides group the words that they share otherwise.

        It is None if they do not by ``end``, which is by default the last. Both must learn
        document by document, and follow their words.
        """
        end, agreement = end or len(self.first.run), _Agreement(len(self.words))
        is_shared = np.zeros(len(self.words), bool)
        is_shared[self.renumbered] = True
        is_shared[len(self.first.run.documents.target_words) :] = False
        for start in range(0, end, _STRETCH):
            progress(start / end, "Looking for the first difference")
            stop = min(start + _STRETCH, end)
            sides = [self.moves(is_second, start, stop) for is_second in (False, True)]
            rows = np.vstack(
                [np.column_stack([m, np.full(len(m), n)]) for n, m in enumerate(sides)]
            )
            rows = rows[is_shared[rows[:, 1]]]
            rows = rows[np.argsort(rows[:, 0], kind="stable")]
            is_last = np.append(np.diff(rows[:, 0]) > 0, True).tolist()
            for (position, word, identity, side), is_due in zip(
                rows.tolist(), is_last, strict=False
            ):
                agreement.move(side, word, identity)
                if is_due and not agreement.is_whole:
                    return int(position)
        return None

    def moves(self, is_second: bool, start: int, stop: int) -> np.ndarray:
        """One side's moves between two positions of the timeline, with the numbers of ``words``."""
        run, label = self.second if is_second else self.first
        low, high = (
            (self.positions[start] if start else 0, self.positions[stop])
            if is_second
            else (start, stop)
        )
        run.tracks[label].reach(int(high))
        moves = run.tracks[label].history.moves_between(int(low), int(high))
        if is_second:
            moves[:, 0] = np.maximum(np.searchsorted(self.positions, moves[:, 0]), 1)
            moves[:, 1] = self.renumbered[moves[:, 1]]
        return moves


class _Agreement:
    """Follows two groupings of the same words, and knows whether they are the same."""

    def __init__(self, words: int) -> None:
        self.identities = [[UNMET] * words, [UNMET] * words]
        self.cells: Counter[tuple[int, int]] = Counter()
        self.sizes: tuple[Counter[int], Counter[int]] = Counter(), Counter()

    def move(self, side: int, word: int, identity: int) -> None:
        self._count(word, -1)
        self.identities[side][word] = identity
        self._count(word, 1)

    @property
    def is_whole(self) -> bool:
        """Whether categories pair off exactly, among the words that both sides have met."""
        return len(self.cells) == len(self.sizes[0]) == len(self.sizes[1])

    def _count(self, word: int, change: int) -> None:
        cell = self.identities[0][word], self.identities[1][word]
        if UNMET in cell:
            return
        counters: list[Counter[Any]] = [self.cells, *self.sizes]
        for counter, key in zip(counters, [cell, *cell], strict=True):
            counter[key] += change
            if not counter[key]:
                del counter[key]


def _in_step(first: SharedRun, second: SharedRun) -> np.ndarray:
    """(first's documents + 1,): how far the second has read. Forks keep to the same documents."""
    timeline = np.arange(len(first) + 1)
    is_related = (
        first.spec.fork or second.spec.fork
    ) and first.unedited.digest == second.unedited.digest
    if not is_related:
        return timeline
    keys, others = first.documents.keys, second.documents.keys
    order = np.argsort(keys)
    found = order[np.searchsorted(keys, others, sorter=order).clip(max=len(keys) - 1)]
    is_shared = keys[found] == others
    # A document that only the second has is read with the next one that both have.
    following = np.minimum.accumulate(
        np.where(is_shared, np.arange(len(others)), len(others))[::-1]
    )[::-1]
    places = np.append(found + 1, len(first))[following]
    return np.searchsorted(np.sort(places), timeline, "right")
