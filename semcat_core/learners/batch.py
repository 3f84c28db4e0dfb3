"""What the learners share that need every document before they say anything."""

from abc import ABC, abstractmethod

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET, Checkpoint, Snapshot, hard_labels
from semcat_core.progress import Progress, silent


class BatchLearner(ABC):
    """A learner with two states: blank, and fitted to the whole stream."""

    def __init__(self, documents: Documents) -> None:
        self.documents, self.position = documents, 0
        self._snapshot = Snapshot.blank(documents)

    @abstractmethod
    def fit(self, progress: Progress) -> Snapshot:
        """Learn from all the documents."""

    def result(self, weights: np.ndarray, assignments: np.ndarray) -> Snapshot:
        """The fitted snapshot. Category numbers serve as identities."""
        return Snapshot(
            self.documents,
            len(self.documents),
            weights,
            hard_labels(weights),
            np.where(weights.any(axis=0), np.arange(weights.shape[1]), UNMET),
            assignments,
        )

    def advance(
        self, stop: int, trace: np.ndarray | None = None, progress: Progress = silent
    ) -> np.ndarray:
        if stop != len(self.documents):
            raise ValueError("a batch learner reads all the documents at once")
        self._snapshot, self.position = self.fit(progress), stop
        return self._snapshot.assignments.astype(np.int64)

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def checkpoint(self) -> Checkpoint:
        raise TypeError("a batch learner has no checkpoints")

    def restore(self, checkpoint: Checkpoint) -> None:
        raise TypeError("a batch learner has no checkpoints")
