"""A learner whose results came from a file.

The stored results are the truth. Any other state is learned again from the first document, and is
shown only if that replay made the same choices, moves and states as the file records. So a
release that samples differently is found out by what it does, whatever its version number.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import numpy as np

from semcat_core.archive.results import Results
from semcat_core.engine.history import History
from semcat_core.engine.track import Track
from semcat_core.errors import InputError
from semcat_core.learners.base import Learner, Snapshot
from semcat_core.progress import Progress, silent

T = TypeVar("T")

_LEG = 500  # documents between two reports of progress, and between two comparisons


class NotReproduced(InputError):
    """A state is not in a saved run, and this release cannot learn it again as it was."""


class SavedTrack(Track):
    """Answers from stored results where it can, and from a checked replay elsewhere."""

    def __init__(self, replay: Track, stored: Results, label: str) -> None:
        super().__init__(replay.settings, replay._documents, replay._seed, replay._scorer, True)
        self.history, self.stored = stored.history, stored
        self.follow_words = stored.followed_words
        self.differs = False  # a replay has been seen to depart from the record
        self._twin, self._label, self._checked = replay, label, 0

    def snapshot(self, position: int, progress: Progress = silent) -> Snapshot:
        """The stored state, or else the replay's."""
        if position in self.stored.snapshots:
            return self.stored.snapshots[position]
        if position == len(self._documents) or not self.settings.batch:
            self._verify_replay(position, progress)
        return self._twin.snapshot(position, progress)

    def inspect(
        self, position: int, look: Callable[[Learner], T], progress: Progress = silent
    ) -> T:
        """Look at the replayed learner. A file holds no learner's insides."""
        self._verify_replay(len(self._documents) if self.settings.batch else position, progress)
        return self._twin.inspect(position, look, progress)

    def reach(self, position: int, progress: Progress = silent) -> None:
        """Do the learning that a snapshot at this position will need."""
        if position > self.history.reached:
            self._verify_replay(position, progress)
            self._twin.reach(position, progress)
        elif not (self.follow_words or self.settings.batch):
            self.reproduces(progress)  # The replay supplies the moves that were not recorded.
        elif position not in self.stored.snapshots:
            with suppress(NotReproduced):  # The history still covers it.
                self._verify_replay(position, progress)

    def reproduces(self, progress: Progress = silent) -> bool:
        """Whether this release learns all that is stored, exactly."""
        with suppress(NotReproduced):
            self._verify_replay(self.stored.history.reached, progress)
        return not self.differs

    def recorded(self) -> History:
        """A copy of the history that no other reader will change."""
        return self._twin.recorded() if self.history is self._twin.history else super().recorded()

    def catch_up(self, other: Track) -> None:
        """Spare the replay what the same learner has already learned. It is still checked."""
        with self._lock.take():
            if not self._checked:
                self._twin.catch_up(other._twin if isinstance(other, SavedTrack) else other)

    def _verify_replay(self, position: int, progress: Progress) -> None:
        """Check the replay up to a position, or to the end of the record."""
        end = self.stored.history.reached
        goal = min(position, end)
        with self._lock.take(progress):
            while self._checked < goal and not self.differs:
                stop = goal
                if not self.settings.batch:
                    progress(
                        self._checked / goal, f"Replaying document {self._checked:,} of {goal:,}"
                    )
                    ahead = [at for at in self.stored.snapshots if at > self._checked]
                    stop = min(goal, self._checked + _LEG, *ahead)
                self._twin.reach(stop, progress)
                self.differs = not self._agrees(self._checked, stop)
                self._checked = self._checked if self.differs else stop
            if self.differs and position:
                kept = "; ".join(f"{at:,}" for at in self.stored.snapshots)
                raise NotReproduced(
                    f"This release of SemCat does not learn what the saved run's {self._label} "
                    f"did, so it shows only what was stored, at documents {kept}. "
                    "The Runs page can learn the run afresh."
                )
            if self._checked == end and self.history is not self._twin.history:
                self._carry_on()

    def _carry_on(self) -> None:
        """The whole record has been reproduced, so the replay's history can grow in its place."""
        history = self._twin.history
        history.scores = dict(sorted((history.scores | self.stored.history.scores).items()))
        if history.reached == self.stored.history.reached:
            history.learn_seconds = self.stored.history.learn_seconds
        self.history, self.follow_words = history, True

    def _agrees(self, start: int, stop: int) -> bool:
        stored, replayed = self.stored.history, self._twin.history
        if not np.array_equal(stored.choices[start:stop], replayed.choices[start:stop]):
            return False
        ours, theirs = (history.moves_between(start, stop) for history in (stored, replayed))
        if self.stored.followed_words and not np.array_equal(ours, theirs):
            return False
        for mark in stored.memberships.keys() & replayed.memberships.keys():
            pair = (history.memberships[mark][0] for history in (stored, replayed))
            if start < mark <= stop and not _close(*(weights.toarray() for weights in pair)):
                return False
        kept = self.stored.snapshots.get(stop)
        return kept is None or _same_state(kept, self._twin.snapshot(stop))


def _same_state(first: Snapshot, second: Snapshot) -> bool:
    exact = ("labels", "identities", "assignments")
    shared = first.diagnostics.keys() & second.diagnostics.keys()
    return (
        all(np.array_equal(getattr(first, name), getattr(second, name)) for name in exact)
        and _close(first.weights, second.weights)
        and all(_close(first.diagnostics[name], second.diagnostics[name]) for name in shared)
    )


def _close(first: np.ndarray | float, second: np.ndarray | float) -> bool:
    """Equal but for the rounding in which two machines may differ."""
    return np.shape(first) == np.shape(second) and np.allclose(first, second, 1e-5, equal_nan=True)
