"""One run of an experiment: what is kept of it, and where."""

import hashlib
import json
from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from semcat_core.corpus.dataset import Dataset
from semcat_core.engine.history import evaluation_points
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.experiments.parts import ALL, part_scorers
from semcat_core.io.cache import DiskCache, code_digest
from semcat_core.metrics.registry import metric_keys
from semcat_core.progress import Progress, silent
from semcat_core.version import VERSION

_RESULT_CODE = ("learners", "metrics", "engine", "experiments/cells.py", "experiments/parts.py")


class Outcome(BaseModel):
    """What came of one cell."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    scores: dict[str, dict[str, float]]  # by part, at the end
    curves: dict[str, dict[str, list[float]]]  # by part, at each evaluation point, unless batch
    labels: list[int]  # each target's hard category at the end


def run_cell(
    spec: RunSpec, dataset: Dataset, split_seed: int | None, progress: Progress = silent
) -> Outcome:
    """Learn to the end. The learner sees every target, whichever part is scored."""
    # Arrays that came from another process are writable, for which kernels would compile again.
    dataset = replace(dataset, documents=replace(dataset.documents))
    run = SharedRun(spec, dataset, follow_words=False)
    scorers = part_scorers(dataset, split_seed)
    is_batch = spec.learners[0].batch
    rows: dict[str, list[dict[str, float]]] = {part: [] for part in scorers}
    for point in [len(run)] if is_batch else evaluation_points(len(run)):
        run.reach(point, progress)
        rows[ALL].append(run.scores(None, point))
        for part in scorers.keys() - {ALL}:
            rows[part].append(scorers[part](run.snapshot(None, point)))
    kept = [key + suffix for key in metric_keys(curve=True) for suffix in ("", "_chance")]
    curves = {
        part: {name: [row[name] for row in rows[part]] for name in kept if name in rows[part][0]}
        for part in ([] if is_batch else rows)
    }
    scores = {part: rows[part][-1] for part in rows}
    labels = run.snapshot(None, len(run)).labels
    return Outcome(scores=scores, curves=curves, labels=labels.tolist())


def software() -> str:
    """The version, with a digest of the code that decides results: a learner may be edited."""
    return f"{VERSION}+{code_digest(*_RESULT_CODE)}"


def data_digest(dataset: Dataset) -> str:
    """A digest of all that a cell can know of its data."""
    gold = sorted(dataset.gold.categories.items()) if dataset.gold else []
    return hashlib.sha256(json.dumps([dataset.documents.digest, gold]).encode()).hexdigest()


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
