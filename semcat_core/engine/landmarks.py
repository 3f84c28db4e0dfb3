"""Landmarks: the moments at which a learner's categories change for good.

They are found from the words alone, whatever identities the learner gives its categories. A *core*
is a group of words that share a category at ``LASTING`` key frames in a row. The cores that end at
one key frame are compared with those that begin at the next, so a change that is soon undone
makes no landmark.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from semcat_core.engine.central_words import NAME_WORDS
from semcat_core.engine.frames import KeyFrame, apply_moves
from semcat_core.learners.base import UNMET

Kind = Literal["forms", "splits", "merges", "dissolves", "learned"]

LASTING = 5
"""At how many key frames in a row a change must hold. That is about 5% of a run."""

LEARNED_F1 = 2 / 3
"""A gold class is learned when its best category matches it with this F1."""

_MOST_AT_ONCE = 2  # changes between two key frames, besides the gold classes that are learned


@dataclass(frozen=True)
class Landmark:
    """A change, at a document after which its sentence is true and before which it was not."""

    position: int
    kind: Kind
    sentence: str
    words: tuple[int, ...]  # the target numbers of the words that it is about


class _Change(NamedTuple):
    kind: Kind
    sentence: str
    words: np.ndarray
    holds: Callable[[np.ndarray], bool]  # of every word's identity


class LandmarkFinder:
    """Takes one learner's key frames in order, and reports landmarks once they have lasted.

    Args:
        words: The targets.
        classes: The target numbers of each gold class's members, by its name.
        moves_between: Gives the learner's moves after one position and up to another.
    """

    def __init__(
        self,
        words: Sequence[str],
        classes: Mapping[str, np.ndarray],
        moves_between: Callable[[int, int], np.ndarray],
    ) -> None:
        self._words, self._moves_between = words, moves_between
        self._unlearned = {name: members for name, members in classes.items() if len(members) > 1}
        self._in_gold = np.zeros(len(words), bool)
        for members in classes.values():
            self._in_gold[members] = True
        self._smallest = int(np.clip(round(len(words) ** 0.5 / 4), 2, 12))
        self._frames: list[KeyFrame] = []
        self._past: list[np.ndarray] = []  # at each key frame, the number of each word's core

    def add(self, frame: KeyFrame, is_last: bool = False) -> list[Landmark]:
        """Take the next key frame. At the last, a change need only have held at three."""
        self._frames.append(frame)
        first = len(self._frames) - LASTING
        stop = len(self._frames) - 2 if is_last else first + 1
        found = [each for index in range(max(first, 1), stop) for each in self._arriving_at(index)]
        return sorted(found, key=lambda landmark: landmark.position)

    def _arriving_at(self, index: int) -> Iterator[Landmark]:
        before, after = self._frames[max(index - LASTING, 0) : index], self._frames[index:]
        start, stop = before[-1], after[0]
        changes = [
            change
            for change in self._changes(before, after)
            if not change.holds(start.identities)
            and all(change.holds(frame.identities) for frame in after)
        ]
        changes.sort(key=lambda change: -len(change.words))
        moves = self._moves_between(start.position, stop.position)
        for change in changes[:_MOST_AT_ONCE]:
            position, _ = _turning_point(start, stop, moves, change.holds)
            yield Landmark(position, change.kind, change.sentence, tuple(change.words.tolist()))
        yield from self._classes_learned(start, after, moves)

    def _changes(self, before: list[KeyFrame], after: list[KeyFrame]) -> Iterator[_Change]:
        old, new = self._cores(before, before[-1]), self._cores(after, after[0])
        was, now = before[-1].identities, after[0].identities
        for core in new:
            parts = [part for part in self._parts(core, was) if _mostly_within(part, old)]
            if len(parts) > 1:
                one, other = parts[0][:NAME_WORDS], parts[1][:NAME_WORDS]
                sentence = f"{self._quoted(one)} and {self._quoted(other)} merge."
                yield _Change("merges", sentence, core, _together(np.append(one, other)))
            elif not (_mostly_within(core, old, 0.4) or self._existed(core)):
                named = _newly_together(core, was)
                sentence = f"A category forms around {self._listed(named)}."
                yield _Change("forms", sentence, core, _together(named))
        self._past.append(-1 - np.arange(len(now)))
        for number, core in enumerate(new):
            self._past[-1][core] = number
        for core in old:
            parts = [part for part in self._parts(core, now) if _mostly_within(part, new)]
            if len(parts) > 1:
                one, other = parts[0][:NAME_WORDS], parts[1][:NAME_WORDS]
                sentence = f"A category splits into {self._quoted(one)} and {self._quoted(other)}."
                yield _Change("splits", sentence, core, _apart(one, other))
            elif not parts:
                sentence = f"The category of {self._listed(core[:NAME_WORDS])} dissolves."
                yield _Change("dissolves", sentence, core, _scattered(core))

    def _existed(self, core: np.ndarray) -> bool:
        """Whether half of a core's words have been in one core before."""
        if not self._past:
            return False
        numbers, half = np.sort([past[core] for past in self._past]), max((len(core) + 1) // 2, 2)
        return bool((numbers[:, half - 1 :] == numbers[:, : len(core) - half + 1]).any())

    def _cores(self, frames: list[KeyFrame], ranking: KeyFrame) -> list[np.ndarray]:
        """The words of each large enough core, the most central first."""
        met = np.flatnonzero(np.all([frame.identities != UNMET for frame in frames], axis=0))
        met = met[np.argsort(ranking.ranks[met], kind="stable")]
        groups = np.zeros(len(ranking.ranks), np.int64)
        for frame in frames:
            own = np.unique(frame.identities, return_inverse=True)[1]
            groups = np.unique(groups * len(groups) + own, return_inverse=True)[1]
        return self._parts(met, groups)

    def _parts(self, words: np.ndarray, identities: np.ndarray) -> list[np.ndarray]:
        """The large enough groups into which these words fall, the largest first."""
        keys, sizes = np.unique(identities[words], return_counts=True)
        large = [n for n in np.argsort(-sizes, kind="stable") if sizes[n] >= self._smallest]
        return [words[identities[words] == keys[n]] for n in large if keys[n] != UNMET]

    def _classes_learned(
        self, start: KeyFrame, after: list[KeyFrame], moves: np.ndarray
    ) -> Iterator[Landmark]:
        for name, members in list(self._unlearned.items()):

            def is_learned(identities: np.ndarray, members: np.ndarray = members) -> bool:
                return self._best_match(members, identities)[0] >= LEARNED_F1

            if all(is_learned(frame.identities) for frame in after):
                del self._unlearned[name]
                position, identities = _turning_point(start, after[0], moves, is_learned)
                _, shared, size = self._best_match(members, identities)
                sentence = (
                    f"The gold class “{name}” is learned: {shared} of its {len(members)} words "
                    f"are in one category of {size}."
                )
                yield Landmark(position, "learned", sentence, tuple(members.tolist()))

    def _best_match(self, members: np.ndarray, identities: np.ndarray) -> tuple[float, int, int]:
        """For the category with most of a class: its F1, the words shared, and its size."""
        own = identities[members]
        keys, counts = np.unique(own[own != UNMET], return_counts=True)
        shared = int(counts.max(initial=0))
        if shared < 2 or 2 * shared < len(members):  # Then F1 is under two thirds.
            return 0.0, shared, 0
        category = identities == keys[counts.argmax()]
        f1 = 2 * shared / (len(members) + np.count_nonzero(category & self._in_gold))
        return float(f1), shared, int(np.count_nonzero(category))

    def _quoted(self, words: np.ndarray) -> str:
        return f"“{', '.join(self._words[word] for word in words)}”"

    def _listed(self, words: np.ndarray) -> str:
        *first, last = (self._words[word] for word in words)
        return f"{', '.join(first)} and {last}"


def _turning_point(
    start: KeyFrame, stop: KeyFrame, moves: np.ndarray, holds: Callable[[np.ndarray], bool]
) -> tuple[int, np.ndarray]:
    """By bisection, a position at which a condition comes true, and the identities there."""
    low, high, at_low, at_high = start.position, stop.position, start.identities, stop.identities
    while high - low > 1:
        middle = (low + high) // 2
        first, last = np.searchsorted(moves[:, 0], [low, middle], "right")
        identities = apply_moves(at_low, moves[first:last])
        if holds(identities):
            high, at_high = middle, identities
        else:
            low, at_low = middle, identities
    return high, at_high


def _mostly_within(words: np.ndarray, groups: list[np.ndarray], share: float = 0.5) -> bool:
    wanted = set(words.tolist())
    return any(len(wanted.intersection(group.tolist())) >= share * len(words) for group in groups)


def _newly_together(core: np.ndarray, before: np.ndarray) -> np.ndarray:
    """The most central words of a core that did not all share a category before, if any."""
    for words in combinations(core[: 2 * NAME_WORDS], min(NAME_WORDS, len(core))):
        if not _together(np.array(words))(before):
            return np.array(words)
    return core[:NAME_WORDS]


def _together(words: np.ndarray) -> Callable[[np.ndarray], bool]:
    def holds(identities: np.ndarray) -> bool:
        own = identities[words]
        return bool(own[0] != UNMET and (own == own[0]).all())

    return holds


def _apart(one: np.ndarray, other: np.ndarray) -> Callable[[np.ndarray], bool]:
    def holds(identities: np.ndarray) -> bool:
        are_whole = _together(one)(identities) and _together(other)(identities)
        return are_whole and bool(identities[one[0]] != identities[other[0]])

    return holds


def _scattered(words: np.ndarray) -> Callable[[np.ndarray], bool]:
    """No category has more than half of these words."""

    def holds(identities: np.ndarray) -> bool:
        return bool(2 * np.unique(identities[words], return_counts=True)[1].max() <= len(words))

    return holds
