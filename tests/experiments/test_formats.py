"""Experiments of every format open whole. The files in format1/ were made by release 0.1.0."""

import json
import lzma
import shutil
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pandas as pd
import pytest

from semcat_core import DataSpec, InputError
from semcat_core.corpus.dataset import load_dataset
from semcat_core.experiments import analysis, jobs
from semcat_core.experiments.cells import run_cell
from semcat_core.experiments.results import Results
from semcat_core.figures.compare import summary
from semcat_core.metrics.registry import METRICS

OLD = Path(__file__).with_name("format1")
FILE = OLD / "experiment.json.xz"


def edited(folder, points=None, **changes):
    stored = json.loads(lzma.decompress(Results.load(FILE).encoded()))
    for outcome in stored["outcomes"]:
        if points and outcome["points"]:
            outcome["points"] = points
    (folder / "e.json").write_text(json.dumps(stored | changes))
    return folder / "e.json"


def test_format_1_has_the_table_that_was_written_with_it(tmp_path):
    results = Results.load(FILE)
    written = pd.read_csv(OLD / "results.csv")
    pd.testing.assert_frame_equal(results.scores[written.columns], written, check_dtype=False)
    assert results.curves["documents"].unique().tolist() == list(range(1, 61))
    results.save(tmp_path / "again.json.xz")
    assert Results.load(tmp_path / "again.json.xz") == results


def test_its_design_still_learns_what_it_learned():
    dataset = load_dataset(DataSpec(stimuli=OLD / "words.tsv", gold=OLD / "kinds.csv"))
    for cell, stored in Results.load(FILE).finished:
        fresh = run_cell(cell.spec, dataset, split_seed=None)
        assert fresh.labels == stored.labels, cell.name
        if stored.curves:
            assert fresh.curves["all"]["ami"] == pytest.approx(
                stored.curves["all"]["ami"], abs=1e-4
            )


def test_a_visitors_experiment_of_format_1_is_listed(tmp_path):
    shutil.copytree(OLD, tmp_path / "0123456789ab")
    (job,) = jobs.jobs_in(tmp_path)
    assert job.design == Results.load(FILE).design


@mock.patch.dict(METRICS, new=replace(METRICS["ami"], key="new"))
def test_a_file_is_read_by_its_own_metrics_and_points(tmp_path):
    path = edited(tmp_path, points=list(range(2, 62)))
    del METRICS["purity"]
    results = Results.load(path)
    assert results.curves["documents"].min() == 2
    assert "new" not in analysis.summary(results)["score"].tolist()
    assert "Purity" in summary.score_table(results, "all").shown["Measure"].tolist()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 99}, "was made by a later SemCat"),
        ({"points": [1, 60]}, "is incomplete"),
        ({"metrics": {"other": "Other"}}, "lacks scores"),
        ({"design": 3}, "it has no design"),
        ({"format": 1, "mentions": None}, "is not an experiment"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, changes, message):
    with pytest.raises(InputError, match=rf"e\.json: .*{message}"):
        Results.load(edited(tmp_path, **changes))
