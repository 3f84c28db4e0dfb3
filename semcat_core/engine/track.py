"""One learner on one stream: the one stepping loop, with its checkpoints and replays."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.engine.history import History, evaluation_points
from semcat_core.engine.scoring import Scorer
from semcat_core.io.memory import CancellableLock
from semcat_core.learners.base import Learner, LearnerSettings, Snapshot, Steps
from semcat_core.learners.registry import BUILT_IN
from semcat_core.progress import Progress, silent

T = TypeVar("T")

CHUNK = 500
"""How many documents are read between two reports of progress."""

_KEPT_SNAPSHOTS, _KEPT_WHOLE = 6, 2
_CHECKPOINT_GAP, _MOST_CHECKPOINTS = 1000, 100
_CHECKPOINT_BYTES = 300 * 10**6  # for one learner; beyond it every second checkpoint is dropped
_TRACE_CELLS = 1_000_000
_STRIDE = 5000


class Track:
    """A learner's states as a memoised function of the position.

    Progress is reported only between whole chunks, so a callback that raises (a click in the
    dashboard does) leaves nothing half done.
    """

    def __init__(
        self,
        settings: LearnerSettings,
        documents: Documents,
        seed: int,
        scorer: Scorer,
        follow_words: bool,
    ) -> None:
        self.settings = settings
        self.history = History()
        self.documents, self.seed, self.scorer = documents, seed, scorer
        self.follow_words = follow_words
        self._points = evaluation_points(len(documents))
        self._gap = max(_CHECKPOINT_GAP, len(documents) // _MOST_CHECKPOINTS)
        self._learner: Learner | None = None
        self._snapshots: dict[int, Snapshot] = {}
        self._lock = CancellableLock()

    def is_blank(self, position: int) -> bool:
        """Whether the learner has nothing to say yet. A batch learner speaks only at the end."""
        return position == 0 or (self.settings.batch and position < len(self.documents))

    def snapshot(self, position: int, progress: Progress = silent) -> Snapshot:
        """What the learner believes at a position."""
        if self.is_blank(position):
            return Snapshot.blank(self.documents)
        with self._lock.take(progress):
            found = self._snapshots.pop(position, None) or self._at(position, progress).snapshot()
            kept = [*self._snapshots.items(), (position, found)][-_KEPT_SNAPSHOTS:]
            # A copy lacks the table of features, which is large and quick to count again.
            older = {at: replace(each) for at, each in kept[:-_KEPT_WHOLE]}
            self._snapshots = dict(kept) | older
            return found

    def final_snapshot(self, progress: Progress = silent) -> Snapshot:
        """What a fresh learner believes at the end. Nothing is recorded, so it is quicker."""
        learner, end = self.settings.build(self.documents, self.seed), len(self.documents)
        for stop in [end] if self.settings.batch else [*range(_STRIDE, end, _STRIDE), end]:
            progress(learner.position / end, f"Document {learner.position:,} of {end:,}")
            learner.advance(stop, None, progress)
        return learner.snapshot()

    def inspect(
        self, position: int, look: Callable[[Learner], T], progress: Progress = silent
    ) -> T:
        """Call ``look`` on the learner at a position. It must neither keep nor move it."""
        with self._lock.take(progress):
            return look(self._at(position, progress))

    def reach(self, position: int, progress: Progress = silent) -> None:
        """Make the history cover a position."""
        with self._lock.take(progress):
            if position > self.history.reached:
                self._at(position, progress)

    def recorded(self) -> History:
        """A copy of the history that no other reader will change."""
        with self._lock.take():
            return self.history.copy()

    def catch_up(self, other: "Track") -> None:
        """Take a copy of what the same learner has learned elsewhere, with its checkpoints."""
        with self._lock.take():
            if other.follow_words and other.history.reached > self.history.reached:
                self.history = other.recorded()
                self._learner = other._learner if self.settings.batch else None  # It never moves.

    def _at(self, position: int, progress: Progress) -> Learner:
        if self.settings.batch:
            return self._fit(progress)
        learner = self._replay(min(position, self.history.reached))
        while learner.position < position:
            self._learner = None  # If the chunk is interrupted, a checkpoint takes over.
            self._read_chunk(learner, position)
            self._learner = learner
        return learner

    def _replay(self, position: int) -> Learner:
        """The learner at a position that the history covers."""
        learner, self._learner = self._learner, None
        # A checkpoint lacks the latest decision, so at least one document must follow it.
        start = max((at for at in self.history.checkpoints if at < position), default=0)
        if learner is None or (start == 0 and learner.position > position):
            learner = self.settings.build(self.documents, self.seed)
        if not start <= learner.position <= position:
            learner.restore(self.history.checkpoints[start])
        if learner.position < position:
            learner.advance(position)
        self._learner = learner
        return learner

    def _read_chunk(self, learner: Learner, goal: int) -> None:
        """Read new documents up to the goal, the next evaluation point or the next checkpoint."""
        start, targets = learner.position, len(self.documents.target_words)
        point = int(self._points[np.searchsorted(self._points, start, "right")])
        stop = min(goal, point, (start // self._gap + 1) * self._gap)
        if self.follow_words:
            stop = min(stop, start + 1 + _TRACE_CELLS // targets)
            trace = np.empty((stop - start, targets), np.int64)
            steps = Steps.blank(stop - start, targets)
            wanted = {"steps": steps} if self.settings.reports_steps else {}
            choices = self._timed(lambda: learner.advance(stop, trace, silent, **wanted))
        else:
            choices = self._timed(lambda: learner.advance(stop))
        if stop == point:
            self._record(learner.snapshot())
        if stop % self._gap == 0:
            self._keep_checkpoint(learner)
        if self.follow_words:
            self.history.extend_traced(choices, self.documents.targets[start:stop], trace, steps)
        else:
            self.history.extend(choices)

    def _keep_checkpoint(self, learner: Learner) -> None:
        kept = self.history.checkpoints | {learner.position: learner.checkpoint()}
        size = sum(array.nbytes for each in kept.values() for array in each.values())
        if size > _CHECKPOINT_BYTES:
            self._gap *= 2
            kept = {at: each for at, each in kept.items() if at % self._gap == 0}
        self.history.checkpoints = kept

    def _fit(self, progress: Progress) -> Learner:
        if self._learner is None:
            end, learner = len(self.documents), self.settings.build(self.documents, self.seed)
            self.history.choice_parts = [self._timed(lambda: learner.advance(end, None, progress))]
            self._record(learner.snapshot())
            self._learner, self.history.reached = learner, end
        return self._learner

    def _timed(self, learn: Callable[[], np.ndarray]) -> np.ndarray:
        compile_kernels(self.settings)
        began = time.perf_counter()
        choices = learn()
        self.history.learn_seconds += time.perf_counter() - began
        return choices

    def _record(self, snapshot: Snapshot) -> None:
        self.history.scores[snapshot.position] = self.scorer(snapshot) | dict(snapshot.diagnostics)
        if self.follow_words:
            self.history.record_memberships(snapshot)


def compile_kernels(settings: LearnerSettings) -> None:
    """Have a built-in learner's kernels ready, so that compiling is never timed as learning."""
    if settings.model in BUILT_IN and not (settings.from_file or settings.needs_features):
        _learn_made_up_documents(settings)


@lru_cache(64)
def _learn_made_up_documents(settings: LearnerSettings) -> None:
    documents = Documents.from_words([("a", "xy"), ("b", "yz"), ("c", "xz")] * 7)
    learner = settings.build(documents, 0)
    learner.advance(len(documents))
    learner.snapshot()
