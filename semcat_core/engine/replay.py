"""A learner whose results came from a file.

The stored results are the truth. Any other state is learned again from the first document, and is
shown only if that replay made the same choices, moves and states as the file records. So a
release that samples differently is found out by what it does, whatever its version number.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy import sparse

from semcat_core.engine.history import History
from semcat_core.engine.track import CHUNK, Track
from semcat_core.errors import InputError
from semcat_core.learners.base import UNMET, Learner, Snapshot
from semcat_core.learners.missing import MissingSettings
from semcat_core.progress import Progress, silent

T = TypeVar("T")


class NotReproduced(InputError):
    """A state is not in a saved run, and cannot be learned again as it was."""


@dataclass(frozen=True, eq=False)
class Results:
    """What a file holds of one learner: its history, and its whole state at a few positions."""

    history: History
    snapshots: dict[int, Snapshot]
    followed_words: bool


class SavedTrack(Track):
    """Answers from stored results where it can, and from a checked replay elsewhere.

    A replay may find the same categories under other numbers, if the file is from a release that
    numbered them otherwise. The whole record is then checked at once, and the replay replaces it.
    """

    def __init__(self, replay: Track, stored: Results, label: str) -> None:
        super().__init__(replay.settings, replay.documents, replay.seed, replay.scorer, True)
        self.history, self.stored = stored.history, stored
        self.follow_words = stored.followed_words
        self.problem = ""  # why states that are not stored cannot be shown, once that is known
        if isinstance(replay.settings, MissingSettings):
            self.problem = replay.settings.problem
        self._replayed, self._label = replay, label
        self._checked, self._is_renumbered = 0, False

    def snapshot(self, position: int, progress: Progress = silent) -> Snapshot:
        """The stored state, or else the replay's."""
        if position in self.stored.snapshots and not self._is_replaced:
            return self.stored.snapshots[position]
        if not self.is_blank(position):
            self._verify_replay(position, progress)
        return self._replayed.snapshot(position, progress)

    def inspect(
        self, position: int, look: Callable[[Learner], T], progress: Progress = silent
    ) -> T:
        """Look at the replayed learner. A file holds no learner's internal state."""
        self._verify_replay(len(self.documents) if self.settings.batch else position, progress)
        return self._replayed.inspect(position, look, progress)

    def reach(self, position: int, progress: Progress = silent) -> None:
        """Do the learning that a snapshot at this position will need."""
        if position > self.history.reached:
            self._verify_replay(position, progress)
            self._replayed.reach(position, progress)
        elif not (self.follow_words or self.settings.batch):
            self.reproduces(progress)  # The replay supplies the moves that were not recorded.
        elif position not in self.stored.snapshots:
            with suppress(NotReproduced):  # The history still covers it, and `problem` says why.
                self._verify_replay(position, progress)

    def reproduces(self, progress: Progress = silent) -> bool:
        """Whether this release learns all that is stored."""
        with suppress(NotReproduced):
            self._verify_replay(self.stored.history.reached, progress)
        return not self.problem

    def recorded(self) -> History:
        """A copy of the history that no other reader will change."""
        is_replays = self.history is self._replayed.history
        return self._replayed.recorded() if is_replays else super().recorded()

    def catch_up(self, other: Track) -> None:
        """Spare the replay what the same learner has already learned. It is still checked."""
        with self._lock.take():
            if not self._checked:
                self._replayed.catch_up(other._replayed if isinstance(other, SavedTrack) else other)

    @property
    def _is_replaced(self) -> bool:
        return self._is_renumbered and self.history is self._replayed.history

    def _verify_replay(self, position: int, progress: Progress) -> None:
        """Check the replay up to a position, or to the end of the record."""
        end = self.stored.history.reached
        with self._lock.take(progress):
            while not self.problem:
                goal = end if self._is_renumbered else min(position, end)
                if self._checked >= goal:
                    break
                self._verify_chunk(goal, progress)
            if self.problem and position:
                kept = "; ".join(f"{at:,}" for at in self.stored.snapshots) or "0"
                raise NotReproduced(
                    f"{self.problem} The saved run shows what was stored, at documents {kept}."
                )
            if self._checked == end and self.history is not self._replayed.history:
                self._adopt_replay()

    def _verify_chunk(self, goal: int, progress: Progress) -> None:
        start, stop = self._checked, goal
        if not self.settings.batch:
            progress(start / goal, f"Replaying document {start:,} of {goal:,}")
            stop = min(goal, start + CHUNK, *(at for at in self.stored.snapshots if at > start))
        self._replayed.reach(stop, progress)
        if not self._has_same_categories(start, stop):
            self.problem = (
                f"Learning again does not give what the saved run's {self._label} learned, as its "
                "code has changed. The Runs page can learn the run afresh."
            )
            return
        self._is_renumbered = self._is_renumbered or not self._has_same_numbers(start, stop)
        self._checked = stop

    def _adopt_replay(self) -> None:
        """The whole record has been reproduced, so the replay's history can grow in its place."""
        history, stored = self._replayed.history, self.stored.history
        history.scores = {
            point: history.scores.get(point, {}) | stored.scores.get(point, {})
            for point in sorted({*history.scores, *stored.scores})
        }
        if history.reached == stored.reached:
            history.learn_seconds = stored.learn_seconds
        self.history, self.follow_words = history, True

    def _has_same_categories(self, start: int, stop: int) -> bool:
        """Whether the replay groups words and documents as stored, whatever it calls the groups."""
        stored, replayed = self.stored.history.memberships, self._replayed.history.memberships
        for point in stored.keys() & replayed.keys():
            if start < point <= stop and not _same_columns(stored[point][0], replayed[point][0]):
                return False
        kept = self.stored.snapshots.get(stop)
        return kept is None or _same_state(kept, self._replayed.snapshot(stop))

    def _has_same_numbers(self, start: int, stop: int) -> bool:
        stored, replayed = self.stored.history, self._replayed.history
        old, new = (history.moves_between(start, stop) for history in (stored, replayed))
        return np.array_equal(stored.choices[start:stop], replayed.choices[start:stop]) and (
            not self.stored.followed_words or np.array_equal(old, new)
        )


def _same_state(first: Snapshot, second: Snapshot) -> bool:
    shared = first.diagnostics.keys() & second.diagnostics.keys()
    return (
        _same_partition(first.labels, second.labels)
        and _same_partition(first.assignments, second.assignments)
        and _same_columns(sparse.csr_array(first.weights), sparse.csr_array(second.weights))
        and all(_close(first.diagnostics[name], second.diagnostics[name]) for name in shared)
    )


def _same_partition(first: np.ndarray, second: np.ndarray) -> bool:
    pairs = np.unique(np.column_stack([first, second]), axis=0)
    is_one_to_one = len(pairs) == len(np.unique(first)) == len(np.unique(second))
    return is_one_to_one and np.array_equal(first == UNMET, second == UNMET)


def _same_columns(first: sparse.csr_array, second: sparse.csr_array) -> bool:
    """Whether two tables of (words, categories) have the same non-empty columns, in any order."""
    probe = np.random.default_rng(0).random(first.shape[0])
    ours, theirs = (np.sort(probe @ table) for table in (first, second))
    return _close(ours[ours != 0], theirs[theirs != 0])


def _close(first: np.ndarray | float, second: np.ndarray | float) -> bool:
    """Equal but for the rounding in which two machines may differ."""
    return np.shape(first) == np.shape(second) and np.allclose(first, second, 1e-5, equal_nan=True)
