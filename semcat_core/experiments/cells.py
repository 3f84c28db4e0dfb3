"""One run of an experiment: what is kept of it, and where."""

import hashlib
import json
from dataclasses import replace

import numpy as np
from pydantic import BaseModel, ConfigDict

from semcat_core.corpus.dataset import Dataset
from semcat_core.engine.acquisition import class_curves, settled_words
from semcat_core.engine.history import evaluation_points
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.experiments.parts import ALL, part_scorers
from semcat_core.io.cache import DiskCache, code_digest
from semcat_core.learners.base import UNMET
from semcat_core.metrics.registry import metric_keys
from semcat_core.progress import Progress, silent
from semcat_core.version import VERSION

_RESULT_CODE = (
    "learners",
    "metrics",
    "engine",
    "corpus/clock.py",
    "experiments/cells.py",
    "experiments/parts.py",
)


class Outcome(BaseModel):
    """What came of one cell."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    scores: dict[str, dict[str, float]]  # by part, at the end
    labels: list[int]  # each target's hard category at the end

    # A batch learner has none of the rest, and an undated corpus no times.
    points: list[int] = []  # the documents read at each evaluation point
    times: list[float | None] = []  # the time at each
    curves: dict[str, dict[str, list[float]]] = {}  # by part and metric, at each
    classes: dict[str, tuple[list[float], list[float]]] = {}  # a class's F1 and chance at each
    settled: list[int | None] = []  # the document at which each target settled rightly
    settled_times: list[float | None] = []

    def renumbered(self, places: list[int | None]) -> "Outcome":
        """The outcome for other targets, given each one's place among its own, or None."""
        changes = {
            name: [absent if place is None else values[place] for place in places]
            for name, absent in (("labels", UNMET), ("settled", None), ("settled_times", None))
            if (values := getattr(self, name))
        }
        return self.model_copy(update=changes)


def run_cell(
    spec: RunSpec, dataset: Dataset, split_seed: int | None, progress: Progress = silent
) -> Outcome:
    """Learn to the end. The learner sees every target, whichever part is scored."""
    # Arrays that came from another process are writable, for which kernels would compile again.
    dataset = replace(dataset, documents=replace(dataset.documents))
    is_batch = spec.learners[0].batch
    run = SharedRun(spec, dataset, follow_words=not is_batch)
    scorers = part_scorers(dataset, split_seed)
    points = [len(run)] if is_batch else evaluation_points(len(run)).tolist()
    rows: dict[str, list[dict[str, float]]] = {part: [] for part in scorers}
    for point in points:
        run.reach(point, progress)
        rows[ALL].append(run.scores(None, point))
        for part in scorers.keys() - {ALL}:
            rows[part].append(scorers[part](run.snapshot(None, point)))
    scores = {part: rows[part][-1] for part in rows}
    labels = run.snapshot(None, len(run)).labels.tolist()
    if is_batch:
        return Outcome(scores=scores, labels=labels)
    kept = [key + suffix for key in metric_keys(curve=True) for suffix in ("", "_chance")]
    curves = {
        part: {name: [row[name] for row in rows[part]] for name in kept if name in rows[part][0]}
        for part in rows
    }
    classes = {
        name: (curve["f1"].tolist(), curve["chance"].tolist())
        for name, curve in class_curves(run, len(run)).groupby("class")
    }
    positions, is_misplaced = settled_words(run, run.labels[0])
    settled = np.where(is_misplaced, 0, positions).tolist()
    return Outcome(
        scores=scores,
        labels=labels,
        points=points,
        times=_times(run, points),
        curves=curves,
        classes=classes,
        settled=[position or None for position in settled],
        settled_times=_times(run, settled),
    )


def _times(run: SharedRun, positions: list[int]) -> list[float | None]:
    times = run.clock.at(positions).tolist() if run.clock else []
    return [None if np.isnan(time) else time for time in times]


def software() -> str:
    """The version, with a digest of the code that decides results: a learner may be edited."""
    return f"{VERSION}+{code_digest(*_RESULT_CODE)}"


def data_digest(dataset: Dataset) -> str:
    """A digest of all that a cell can know of its data."""
    gold = sorted(dataset.gold.categories.items()) if dataset.gold else []
    documents = dataset.documents
    digest = hashlib.sha256(json.dumps([documents.digest, gold, documents.time_column]).encode())
    if documents.times is not None:
        digest.update(documents.times.tobytes())
    return digest.hexdigest()


_OUTCOMES = DiskCache[Outcome](
    "cell",
    _RESULT_CODE,
    save=lambda outcome, file: file.write(outcome.model_dump_json().encode()),
    load=lambda file: Outcome.model_validate_json(file.read()),
)


class CellCache:
    """The outcomes of cells on one data set, in the disk cache. They go by content, not by path."""

    def __init__(self, dataset: Dataset, split_seed: int | None) -> None:
        corpus = dataset.corpus
        self._source = corpus.content_hash if corpus else dataset.documents.digest
        self._shared = f"{data_digest(dataset)} {split_seed}"

    def read(self, spec: RunSpec) -> Outcome | None:
        """A cell's outcome, unless it was never run or its entry is damaged."""
        return _OUTCOMES.read(self._source, self._key(spec))

    def write(self, spec: RunSpec, outcome: Outcome) -> None:
        """Keep a cell's outcome."""
        _OUTCOMES.write(self._source, self._key(spec), outcome)

    def _key(self, spec: RunSpec) -> str:
        return f"{self._shared} {spec.code_digest} {spec.model_dump_json()}"
