"""Several learners on one stream of documents, which any number of readers can ask about."""

import operator
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from semcat_core.corpus.clock import Clock, with_times
from semcat_core.corpus.dataset import Dataset
from semcat_core.engine.orders import arrange
from semcat_core.engine.replay import NotReproduced, Results, SavedTrack
from semcat_core.engine.scoring import Scorer
from semcat_core.engine.spec import RunSpec
from semcat_core.engine.track import CHUNK, Track
from semcat_core.errors import InputError
from semcat_core.learners.base import UNMET, Snapshot
from semcat_core.metrics.registry import metric_keys
from semcat_core.progress import Progress, silent
from semcat_core.version import VERSION

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Stored:
    """The results that a saved run holds."""

    order: np.ndarray  # (documents,) each one's index in the data set, in the order of reading
    results: tuple[Results, ...]  # one for each learner
    learned_by: str  # the release of SemCat
    code_digest: str  # the spec's at that time, which stands for the code of its plug-ins


class SharedRun:
    """The states of some learners after any number of documents, learned when first asked for.

    The state after d documents depends on the spec and d alone. A shared run has no position and
    no names of its own: those belong to a reader, such as a ``Run`` or a page's ``View``. Threads
    may use it at once.

    Args:
        spec: The learners, their seeds and the order of the documents.
        dataset: What the spec's data gave.
        follow_words: False is faster, and keeps no record of when words changed category.
        stored: Results to answer from. Other states come from a replay that is checked on them.
    """

    def __init__(
        self,
        spec: RunSpec,
        dataset: Dataset,
        *,
        follow_words: bool = True,
        stored: Stored | None = None,
    ) -> None:
        self.spec, self.dataset, self.stored = spec, dataset, stored
        self.token = uuid.uuid4().hex  # For caches' keys. A later run may reuse this one's id().
        if stored:
            self.unedited = dataset.documents.take(stored.order)
        else:
            self.unedited = arrange(dataset.documents, spec.order, spec.order_seed, dataset.gold)
        self.documents = spec.fork.apply(self.unedited) if spec.fork else self.unedited
        self.scorer = Scorer(self.documents.target_words, dataset.gold)
        self.tracks: dict[str, Track] = {}
        for place, (label, settings) in enumerate(spec.labelled.items()):
            if settings.needs_features:
                settings.check(self.documents)
            seed = spec.learner_seed(label)
            track = Track(settings, self.documents, seed, self.scorer, follow_words)
            self.tracks[label] = (
                SavedTrack(track, stored.results[place], label) if stored else track
            )

    def __len__(self) -> int:
        return len(self.documents)

    @property
    def labels(self) -> tuple[str, ...]:
        """The learners' labels."""
        return tuple(self.tracks)

    @cached_property
    def clock(self) -> Clock | None:
        """The child's age, or another time, at each position, if the texts are dated."""
        return Clock.of(self.documents)

    @property
    def edits(self) -> list[str]:
        """What a fork has changed, in a sentence for each edit."""
        return self.spec.fork.describe(self.unedited) if self.spec.fork else []

    @property
    def reached(self) -> int:
        """The furthest position to which every learner has been."""
        return min(
            max(track.history.reached, len(self) - 1 if track.settings.batch else 0)
            for track in self.tracks.values()
        )

    def track(self, label: str | None) -> Track:
        """The learner with a label; by default, the first."""
        if label is not None and label not in self.tracks:
            raise InputError(f"the run has no learner {label!r}, only {', '.join(self.tracks)}")
        return self.tracks[label or self.labels[0]]

    def checked(self, position: int) -> int:
        """A position as an int, or an InputError if it is outside the run."""
        position = operator.index(position)
        if not 0 <= position <= len(self):
            raise InputError(f"there is no document {position:,}: the run has {len(self):,}")
        return position

    def reach(self, position: int, progress: Progress = silent) -> None:
        """Do all the learning that the states at a position need."""
        if not self.stored:
            incremental = [track for track in self.tracks.values() if not track.settings.batch]
            start = min((track.history.reached for track in incremental), default=position)
            for done in range(start, position, CHUNK):
                progress((done - start) / (position - start), f"Document {done:,} of {position:,}")
                for track in incremental:
                    track.reach(min(done + CHUNK, position), progress)
        if self.stored or position == len(self):
            for track in self.tracks.values():
                if not track.is_blank(position):
                    track.reach(position, progress)

    def snapshot(self, label: str | None, position: int) -> Snapshot:
        """What a learner believes at a position."""
        return self.track(label).snapshot(self.checked(position))

    def inspect(
        self, label: str, position: int, look: Callable[[Any], T], progress: Progress = silent
    ) -> T:
        """Call ``look`` on a learner at a position. It must neither keep nor move the learner."""
        return self.track(label).inspect(self.checked(position), look, progress)

    def scores(self, label: str | None, position: int, *, chances: bool = True) -> dict[str, float]:
        """A learner's cluster statistics, scores, chance levels if wanted, and diagnostics."""
        if recorded := self.track(label).history.scores.get(self.checked(position)):
            return dict(recorded)
        snapshot = self.snapshot(label, position)
        return self.scorer(snapshot, chances=chances) | dict(snapshot.diagnostics)

    def timeline(self, position: int) -> pd.DataFrame:
        """Each learner's ``scores`` at the evaluation points before a position, and at it."""
        position = self.checked(position)
        self.reach(position)
        rows = []
        for label, track in self.tracks.items():
            points = [point for point in list(track.history.scores) if point < position]
            if position == len(self) or not track.settings.batch:
                for point in [*points, position]:
                    rows.append({"model": label, "documents": point} | self.scores(label, point))
        columns = None if rows else ["model", "documents", *metric_keys(needs_gold=False)]
        return with_times(pd.DataFrame(rows, columns=columns), self.clock)

    def categories(self, position: int) -> pd.DataFrame:
        """One row for each learner and each word that it has met, with its hard category."""
        rows = []
        for label in self.tracks:
            labels = self.snapshot(label, position).labels
            for word in np.flatnonzero(labels != UNMET):
                rows.append((label, self.documents.target_words[word], int(labels[word])))
        return pd.DataFrame(rows, columns=["model", "word", "category"])

    @property
    def order(self) -> np.ndarray:
        """(documents,): the index in the data set of each document, in order, before any edits."""
        if self.stored:
            return self.stored.order
        numbered = replace(self.dataset.documents, origins=np.arange(len(self.unedited)))
        return arrange(numbered, self.spec.order, self.spec.order_seed, self.dataset.gold).origins

    @property
    def learned_by(self) -> str:
        """The release of SemCat whose results these are."""
        return self.stored.learned_by if self.stored else VERSION

    @property
    def replay_problem(self) -> str:
        """Why only the stored states can be shown (a plug-in is missing, say), or ""."""
        return next((track.problem for track in self._saved_tracks if track.problem), "")

    @property
    def stored_positions(self) -> list[int]:
        """The positions at which every learner's state is stored."""
        tracks = self._saved_tracks
        return [
            position
            for position in sorted({at for track in tracks for at in track.stored.snapshots})
            if all(position in each.stored.snapshots or each.is_blank(position) for each in tracks)
        ]

    def reproduces(self, progress: Progress = silent) -> bool:
        """Learn all that is stored again, and say whether it comes out the same."""
        return all(track.reproduces(progress) for track in self._saved_tracks)

    def is_current(self, progress: Progress = silent) -> bool:
        """Whether today's code learns these results. Those of other code are replayed to see."""
        if not self.stored or self.replay_problem:
            return not self.replay_problem
        made_by = self.stored.learned_by, self.stored.code_digest
        return made_by == (VERSION, self.spec.code_digest) or self.reproduces(progress)

    def showable(self, position: int, progress: Progress = silent) -> int:
        """This position, learned; or the nearest stored one, if a saved run cannot be replayed."""
        try:
            self.reach(position, progress)
            for track in self._saved_tracks:
                track.snapshot(position)
        except NotReproduced:
            return min(self.stored_positions, key=lambda at: abs(at - position), default=0)
        return position

    @property
    def _saved_tracks(self) -> list[SavedTrack]:
        return [track for track in self.tracks.values() if isinstance(track, SavedTrack)]
