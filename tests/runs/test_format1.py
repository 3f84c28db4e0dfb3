"""What SemCat 0.1.0 saved must open in every release. Never make ``format1/`` again.

It holds a visitor's folder with one saved run of every model on the example story, and the
results that the run had.
"""

import shutil
from pathlib import Path

import pandas as pd

from semcat_core import Run
from semcat_core.figures import documents
from semcat_core.figures.view import View
from semcat_core.stage.report import report
from semcat_core.workspace import old_names, run_records

KEPT = Path(__file__).with_name("format1")


def assert_as_saved(run, names):
    pd.testing.assert_frame_equal(
        run.categories(len(run)).iloc[:, :3], pd.read_csv(KEPT / "categories.csv")
    )
    scores = pd.read_csv(KEPT / "scores.csv")
    timeline = run.timeline(len(run))[scores.columns]
    pd.testing.assert_frame_equal(timeline.merge(scores[["model", "documents"]]), scores)
    assert next(iter(View(run, 20, names).categories("whispers").values())).name == "My bêtes"
    assert names["report:note"] == "A note."


def test_the_file_opens():
    (path,) = KEPT.rglob("*.semcat")
    run = Run.load(path)
    assert (run.title, run.position, run.learned_by) == ("Story", 20, "0.1.0")
    assert_as_saved(run, run.names)
    assert str(documents.source(run, 0)).startswith("story: ")
    assert "My bêtes" in report(View(run.shared, 20, run.names), run.title)


def test_the_visitors_folder_opens(store):
    shutil.copytree(KEPT / "visitor", store.folder)
    (entry,) = store.entries()
    assert (entry.problem, entry.record.title, entry.record.position) == ("", "Story", 20)
    run = run_records.run_of(store, entry.record)
    old_names.take_over(store, entry.id, run)
    assert_as_saved(run, store.names(store.entries()[0].record))
