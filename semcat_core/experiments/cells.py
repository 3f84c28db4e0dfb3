"""One run of an experiment: what is kept of it, and where."""

import hashlib
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from semcat_core.corpus.dataset import Dataset
from semcat_core.engine.history import marks_for
from semcat_core.engine.run import Run
from semcat_core.engine.spec import RunSpec
from semcat_core.experiments.parts import ALL, part_scorers
from semcat_core.progress import Progress, silent
from semcat_core.storage import cache_dir, replacing
from semcat_core.version import VERSION

CURVES = (
    "clusters",
    "size_variance",
    "pc_f1",
    "pc_f1_chance",
    "v_measure",
    "v_measure_chance",
    "cluster_f1",
    "cluster_f1_hard",
    "cluster_f1_chance",
    "ami",
)
_CURVE_DIGITS = 4
_RESULT_CODE = (
    "learners/**/*.py",
    "metrics/*.py",
    "engine/orders.py",
    "engine/scoring.py",
    "engine/history.py",
    "engine/spec.py",
    "experiments/cells.py",
    "experiments/parts.py",
)


class Outcome(BaseModel):
    """What came of one cell."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    scores: dict[str, dict[str, float]]  # by part, at the end
    curves: dict[str, dict[str, list[float]]]  # by part, at each mark; a batch learner has none
    labels: list[int]  # each target's hard category at the end


def run_cell(
    spec: RunSpec, dataset: Dataset, split_seed: int | None, progress: Progress = silent
) -> Outcome:
    """Drive a run to its end. The learner sees every target, whichever part is scored."""
    # Arrays that came from another process are writable, for which kernels would compile again.
    dataset = replace(dataset, documents=replace(dataset.documents))
    run, scorers = Run(spec, dataset=dataset, follow_words=False), part_scorers(dataset, split_seed)
    is_batch = spec.learners[0].batch
    rows: dict[str, list[dict[str, float]]] = {part: [] for part in scorers}
    for mark in [len(run)] if is_batch else marks_for(len(run)):
        run.seek(mark, progress)
        rows[ALL].append(run.scores())
        for part in scorers.keys() - {ALL}:
            rows[part].append(scorers[part](run.snapshot()))
    curves = {
        part: {
            name: [round(row[name], _CURVE_DIGITS) for row in rows[part]]
            for name in CURVES
            if name in rows[part][0]
        }
        for part in ([] if is_batch else rows)
    }
    scores = {part: rows[part][-1] for part in rows}
    return Outcome(scores=scores, curves=curves, labels=run.snapshot().labels.tolist())


@cache
def software() -> str:
    """The version, with a digest of the code that decides results: a learner may be edited."""
    package = Path(__file__).parents[1]
    files = (path for pattern in _RESULT_CODE for path in package.glob(pattern))
    code = "".join(sorted(path.read_text(encoding="utf-8") for path in files))
    return f"{VERSION}+{hashlib.sha256(code.encode()).hexdigest()[:12]}"


def data_digest(dataset: Dataset) -> str:
    """A digest of all that a cell can know of its data."""
    gold = sorted(dataset.gold.categories.items()) if dataset.gold else []
    return hashlib.sha256(json.dumps([dataset.documents.digest, gold]).encode()).hexdigest()


class CellCache:
    """The cached outcomes of cells on one data set. They go by content, never by path."""

    def __init__(self, dataset: Dataset, split_seed: int | None) -> None:
        self._shared = f"{software()} {data_digest(dataset)} {split_seed}"

    def read(self, spec: RunSpec) -> Outcome | None:
        """A cell's outcome, unless it was never run or its file is damaged."""
        try:
            return Outcome.model_validate_json(self._path(spec).read_bytes())
        except (OSError, ValidationError):
            return None

    def write(self, spec: RunSpec, outcome: Outcome) -> None:
        """Keep a cell's outcome."""
        with replacing(self._path(spec)) as temporary:
            temporary.write_text(outcome.model_dump_json(), encoding="utf-8")

    def _path(self, spec: RunSpec) -> Path:
        key = hashlib.sha256(f"{self._shared} {spec.model_dump_json()}".encode()).hexdigest()
        return cache_dir() / "cells" / f"{key[:32]}.json"
