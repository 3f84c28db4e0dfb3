"""A learner in a fork that decides some of its choices for it."""

from typing import Any

import numpy as np

from semcat_core.corpus.documents import ALONE, FREE, Documents
from semcat_core.learners.base import NEW, Steps
from semcat_core.progress import Progress, silent


class Forced:
    """Stops a learner before each forced document, and tells it which category to take.

    A fork names the category by a word, since numbers mean nothing under another seed. Whatever
    else is asked of it goes to the learner itself.
    """

    def __init__(self, learner: Any, documents: Documents) -> None:
        assert documents.forced is not None
        self._learner, self._forced = learner, documents.forced

    def __getattr__(self, name: str) -> Any:
        return getattr(self._learner, name)

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        """As ``Learner.advance``."""
        learner, first, chosen = self._learner, self._learner.position, []
        due = first + np.flatnonzero(self._forced[first:stop] != FREE)
        for end in [*due.tolist(), stop]:
            rows = slice(learner.position - first, end - first)
            own_trace = None if trace is None else trace[rows]
            chosen.append(learner.advance(end, own_trace, progress, steps and steps.rows(rows)))
            if end < stop:
                beside = self._forced[end]
                learner.force(NEW if beside == ALONE else int(learner.snapshot().labels[beside]))
        return np.concatenate(chosen)
