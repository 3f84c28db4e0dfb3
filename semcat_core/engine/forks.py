"""Making a fork of a run, and telling its effect from the noise of seeds."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from semcat_core.engine.edits import Fork, index_of
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.learners.base import UNMET
from semcat_core.metrics import stability
from semcat_core.metrics.information import adjusted_mutual_information
from semcat_core.metrics.statistics import mean_interval
from semcat_core.progress import Progress, portion, silent

SEEDS = 6
"""The fewest with which the test can reach p < .05."""

MAX_SEEDS = 30
LEVEL = 0.05

_DIGEST = 12  # characters


def forked(run: SharedRun, edits: Iterable[Mapping[str, Any]]) -> RunSpec:
    """The run's settings with further edits, which are checked.

    Every ``document`` and ``after`` counts in the run as it is, whatever the edits before it do.
    """
    spec, stream, keys = run.spec, run.documents, run.documents.keys
    made = list(spec.fork.edits) if spec.fork else []

    def now(number: int) -> int:
        (found,) = np.nonzero(stream.keys == keys[index_of(run.documents, number)])
        return int(found[0]) + 1

    for given in edits:
        edit = dict(given)
        if edit["kind"] == "force" and not any(each.can_be_forced for each in spec.learners):
            raise InputError("the choices of none of this run's learners can be forced")
        for name in {"document", "after"} & {name for name in edit if edit[name]}:
            edit[name] = now(edit[name])
        if "documents" in edit:
            indices = [index_of(run.documents, number) for number in edit["documents"]]
            edit["documents"] = (np.flatnonzero(np.isin(stream.keys, keys[indices])) + 1).tolist()
        fork = {"original": run.unedited.digest[:_DIGEST], "edits": [*made, edit]}
        spec = spec.changed(fork=fork)
        assert isinstance(spec.fork, Fork)
        made, stream = list(spec.fork.edits), spec.fork.edits[-1].apply(stream)
    if spec.fork:
        spec.fork.apply(run.unedited)
    return spec


def effect(fork: SharedRun, seeds: int = SEEDS, progress: Progress = silent) -> pd.DataFrame:
    """For each learner, what the edits did to its final categories, beside what a seed does.

    The fork and its original are both learned under each of ``seeds`` seeds, from their own.
    Agreements are AMI over the words that both have met.

    | Column | Holds |
    |---|---|
    | ``same_seed`` | The mean agreement of the fork with its original |
    | ``other_seed`` | That of two originals, or two forks, whose seeds differ |
    | ``fork_and_other_seed`` | That of a fork with an original whose seed differs |
    | ``p`` | Whether the last is lower than ``other_seed``, by swapping forks and originals |
    | ``ami_change`` | The fork's AMI with the gold less the original's, with its interval |
    """
    if fork.spec.fork is None:
        raise InputError("this run is no fork, so it has no edits whose effect could be measured")
    if not 2 <= seeds <= MAX_SEEDS:
        raise InputError(f"the effect of a fork needs 2 to {MAX_SEEDS} seeds")
    labels, scores = _ends(fork, seeds, progress)
    rows = []
    for label, ends in labels.items():
        ends = ends[..., (ends != UNMET).all(axis=(0, 1))]
        table = stability.agreements(ends)
        row: dict[str, object] = {
            "model": label,
            "seeds": seeds,
            "same_seed": np.mean([adjusted_mutual_information(*ends[:, n]) for n in range(seeds)]),
            "other_seed": np.nanmean([table[0, :, 0], table[1, :, 1]]),
            "fork_and_other_seed": np.nanmean(table[0, :, 1]),
            "p": stability.order_effect(table).p if seeds >= SEEDS else np.nan,
        }
        if fork.scorer.has_gold:
            change = mean_interval(scores[label][1] - scores[label][0])
            row |= {"ami_change": change.value, "ami_low": change.low, "ami_high": change.high}
        rows.append(row)
    return pd.DataFrame(rows)


def _ends(
    fork: SharedRun, seeds: int, progress: Progress
) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """By learner, the final labels (original or fork, seeds, words) and AMI (either, seeds)."""
    words = len(fork.unedited.target_words)
    labels = {label: np.empty((2, seeds, words), int) for label in fork.labels}
    scores = {label: np.empty((2, seeds)) for label in fork.labels}
    for done, (step, side) in enumerate(np.ndindex(seeds, 2)):
        spec = (fork.spec if side else fork.spec.unforked()).reseeded(step)
        run = SharedRun(spec, fork.dataset, follow_words=False)
        report = portion(progress, done / (2 * seeds), (done + 1) / (2 * seeds))
        for label, track in run.tracks.items():
            report(0, f"Run {done + 1} of {2 * seeds}")
            snapshot = track.final_snapshot(report)
            labels[label][side, step] = snapshot.labels[:words]
            scores[label][side, step] = run.scorer(snapshot).get("ami", np.nan)
    return labels, scores
