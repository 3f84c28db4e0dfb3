"""Where things may be named, so that a change stays in one place."""

import grimp
import networkx as nx

from semcat_core import Experiment, RunSpec
from semcat_core.engine.options import run_options
from semcat_core.learners.registry import MODELS
from semcat_core.metrics import registry
from semcat_core.storage import PACKAGE
from tests.streams import planted_files, planted_run


def test_imports_make_no_circle():
    found = grimp.build_graph("semcat_core", cache_dir=None, exclude_type_checking_imports=True)
    graph = nx.DiGraph(
        {each: found.find_modules_directly_imported_by(each) for each in found.modules}
    )
    assert [part for part in nx.strongly_connected_components(graph) if len(part) > 1] == []


def test_a_metric_is_one_entry_of_one_table(monkeypatch, tmp_path):
    impurity = registry.Metric("impurity", "Impurity", "", lambda m: 1 - m.purity, curve=True)
    monkeypatch.setitem(registry.METRICS, "impurity", impurity)
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path / "home"))
    run = planted_run(learners=["greedy"]).seek()
    spec = RunSpec(data=planted_files(tmp_path), learners=["greedy"])
    experiment = Experiment(spec, seeds=1).run(jobs=1)
    assert (
        experiment.results["impurity"][0] == run.scores()["impurity"] == 1 - run.scores()["purity"]
    )
    assert {"impurity", "impurity_chance"} <= set(run.timeline())
    assert "impurity" in experiment.curves()


def test_a_learner_is_found_by_its_folder_and_its_settings_are_options():
    folders = {path.parent.name for path in PACKAGE.glob("learners/*/settings.py")}
    assert {kind.__module__.split(".")[2] for kind in MODELS.values()} <= folders
    assert ("lda", "eta") in run_options()["eta"].fields
