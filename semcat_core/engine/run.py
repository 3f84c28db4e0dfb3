"""A run: several learners on one stream of documents."""

import operator
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from semcat_core.archive.data import load_data
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.orders import arrange
from semcat_core.engine.scoring import Scorer
from semcat_core.engine.spec import RunSpec
from semcat_core.engine.track import Track
from semcat_core.errors import InputError
from semcat_core.learners.base import UNMET, Snapshot
from semcat_core.progress import Progress, silent

T = TypeVar("T")

_LEG = 500  # documents between two reports of progress


class Run:
    """Learners that read the same documents, and can be sent to any point of their learning.

    The state after d documents depends on the spec and d alone. Methods that take a position
    default to the run's own, which only ``seek`` moves, so one run can serve several readers.

    >>> run = Run(RunSpec(order="shuffled")).seek(1000)
    >>> run.categories().columns.tolist()
    ['model', 'word', 'category']

    ``dataset`` saves loading the spec's data again. ``follow_words=False`` is faster, and keeps
    no record of when words changed category.
    """

    def __init__(
        self,
        spec: RunSpec | None = None,
        *,
        dataset: Dataset | None = None,
        follow_words: bool = True,
        progress: Progress = silent,
    ) -> None:
        self.spec = spec = spec or RunSpec()
        self.dataset = dataset = dataset or load_data(spec.data, progress)
        self.documents = self._arranged()
        self.scorer = Scorer(self.documents.target_words, dataset.gold)
        self.tracks = {
            label: Track(
                settings, self.documents, spec.learner_seed(label), self.scorer, follow_words
            )
            for label, settings in spec.labelled.items()
        }
        self.position = 0
        self.title = ""
        self.names: Mapping[str, str] = {}  # the user's, which ``save`` and ``load`` keep

    @staticmethod
    def load(path: Path | str) -> "Run":
        """A saved run, at the position where it was saved. It needs no corpus."""
        from semcat_core.archive.run import load

        return load(Path(path))

    def save(self, path: Path | str) -> None:
        """Write the documents, results, position, title and names as one ``.semcat`` file."""
        from semcat_core.archive.run import encode, write

        write(Path(path), encode(self, self.position, self.title, self.names))

    def __len__(self) -> int:
        return len(self.documents)

    @property
    def labels(self) -> tuple[str, ...]:
        """The learners' labels."""
        return tuple(self.tracks)

    @property
    def reached(self) -> int:
        """The furthest position to which every learner has been."""
        return min(
            max(track.history.reached, len(self) - 1 if track.settings.batch else 0)
            for track in self.tracks.values()
        )

    def seek(self, position: int | None = None, progress: Progress = silent) -> "Run":
        """Go to the state after this many documents, forwards or back; by default, to the end."""
        position = self._checked(len(self) if position is None else position)
        self.reach(position, progress)
        self.position = position
        return self

    def reach(self, position: int, progress: Progress = silent) -> None:
        """Learn up to a position, without moving the run's own."""
        incremental = [track for track in self.tracks.values() if not track.settings.batch]
        start = min((track.history.reached for track in incremental), default=position)
        for done in range(start, position, _LEG):
            progress((done - start) / (position - start), f"Document {done:,} of {position:,}")
            for track in incremental:
                track.reach(min(done + _LEG, position), progress)
        if position == len(self):
            for track in self.tracks.values():
                track.reach(position, progress)

    def snapshot(self, label: str | None = None, position: int | None = None) -> Snapshot:
        """What a learner (by default the first) believes."""
        return self._track(label).snapshot(self._checked(position))

    def inspect(
        self, label: str, position: int, look: Callable[[Any], T], progress: Progress = silent
    ) -> T:
        """Call ``look`` on a learner at a position. It must neither keep nor move the learner."""
        return self._track(label).inspect(self._checked(position), look, progress)

    def scores(self, label: str | None = None, position: int | None = None) -> dict[str, float]:
        """A learner's cluster statistics, scores with chance levels, and diagnostics."""
        position = self._checked(position)
        if recorded := self._track(label).history.scores.get(position):
            return dict(recorded)
        snapshot = self.snapshot(label, position)
        return self.scorer(snapshot) | dict(snapshot.diagnostics)

    def timeline(self, position: int | None = None) -> pd.DataFrame:
        """Each learner's ``scores`` at fixed marks up to a position, and at that position."""
        position = self._checked(position)
        self.reach(position)
        rows = []
        for label, track in self.tracks.items():
            marks = [mark for mark in list(track.history.scores) if mark < position]
            if position == len(self) or not track.settings.batch:
                for mark in [*marks, position]:
                    rows.append({"model": label, "documents": mark} | self.scores(label, mark))
        columns = None if rows else ["model", "documents", "clusters", "size_variance"]
        return pd.DataFrame(rows, columns=columns)

    def categories(self, position: int | None = None) -> pd.DataFrame:
        """One row for each learner and each word that it has met, with its hard category."""
        rows = []
        for label in self.tracks:
            labels = self.snapshot(label, position).labels
            for word in np.flatnonzero(labels != UNMET):
                rows.append((label, self.documents.target_words[word], int(labels[word])))
        return pd.DataFrame(rows, columns=["model", "word", "category"])

    def _arranged(self) -> Documents:
        spec, dataset = self.spec, self.dataset
        return arrange(dataset.documents, spec.order, spec.order_seed, dataset.gold)

    def _track(self, label: str | None) -> Track:
        if label is not None and label not in self.tracks:
            raise InputError(f"the run has no learner {label!r}, only {', '.join(self.tracks)}")
        return self.tracks[label or self.labels[0]]

    def _checked(self, position: int | None) -> int:
        position = self.position if position is None else operator.index(position)
        if not 0 <= position <= len(self):
            raise InputError(f"there is no document {position:,}: the run has {len(self):,}")
        return position
