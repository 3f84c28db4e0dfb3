import os

import pytest

from semcat_core import InputError, Run, RunSpec
from semcat_core.corpus.dataset import Dataset
from semcat_core.experiments import runner
from semcat_core.experiments.design import Design
from semcat_core.experiments.parts import split_gold
from semcat_core.experiments.results import Results
from semcat_core.experiments.runner import Stopped, run_experiment
from semcat_core.learners.bayescat.settings import GibbsSettings
from tests.streams import GOLD, planted

DATA = planted(40)
SMALL = Design(base=RunSpec(learners=[{"model": "gibbs", "sweeps": 3}]), seeds=4)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path))


@pytest.fixture
def ran(monkeypatch):
    """The seeds of the cells that are really run. Those in ``ran.broken`` raise."""

    class Seeds(list):
        broken = ()

    def run_cell(spec, *rest):
        seeds.append(spec.seed)
        return 1 / 0 if spec.seed in seeds.broken else real(spec, *rest)

    seeds, real = Seeds(), runner.run_cell
    monkeypatch.setattr(runner, "run_cell", run_cell)
    return seeds


def test_a_cell_is_the_run_that_a_user_would_get_and_parts_score_their_own_words():
    base = RunSpec(learners=["whispers", "particle-filter"], order="shuffled", seed=3)
    results = run_experiment(Design(base=base, seeds=1, split=True), dataset=DATA, jobs=1)
    scores = results.scores.set_index(["model", "part"])
    for part, gold in (split_gold(GOLD) | {"all": GOLD}).items():
        run = Run(base, dataset=Dataset(DATA.documents, gold)).seek()
        for label in run.labels:
            for name in ("pc_f1", "v_measure", "cluster_f1", "ami", "pc_f1_chance"):
                assert scores.loc[(label, part), name] == run.scores(label)[name]
    curves = results.curves.query("part == 'all'")
    assert curves["pc_f1"].tolist() == pytest.approx(run.timeline()["pc_f1"].tolist())


def test_one_fit_serves_every_part(monkeypatch):
    fits, build = [], GibbsSettings.build

    def counted(settings, documents, seed):
        fits.extend([seed] * (len(documents) == len(DATA.documents)))
        return build(settings, documents, seed)

    monkeypatch.setattr(GibbsSettings, "build", counted)
    results = run_experiment(SMALL.model_copy(update={"split": True}), dataset=DATA, jobs=1)
    assert (len(results.scores), len(fits)) == (12, 4)


def test_finished_cells_survive_a_crash_and_are_not_run_again(ran):
    def crash(fraction, message):
        if fraction == 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_experiment(SMALL, dataset=DATA, jobs=1, progress=crash)
    assert len(run_experiment(SMALL, dataset=DATA, jobs=1).finished) == 4
    assert ran == [0, 1, 2, 3]


def test_other_documents_and_damaged_cells_are_run_afresh(ran, tmp_path):
    first = run_experiment(SMALL, dataset=DATA, jobs=1)
    next(tmp_path.glob("cache/results/*/cell-*")).write_text('{"scores"')
    assert run_experiment(SMALL, dataset=DATA, jobs=1) == first
    assert len(ran) == 5
    run_experiment(SMALL, dataset=planted(40, seed=1), jobs=1)
    assert len(ran) == 9


def test_a_failed_cell_sinks_no_other_and_is_tried_again(ran):
    ran.broken = (1,)
    results = run_experiment(SMALL, dataset=DATA, jobs=1)
    assert results.scores["seed"].tolist() == [0, 2, 3]
    assert results.failures == {
        "gibbs, corpus order, seed 1": "ZeroDivisionError: division by zero"
    }
    ran.broken = ()
    assert not run_experiment(SMALL, dataset=DATA, jobs=1).failures
    assert ran == [0, 1, 2, 3, 1]


def test_a_cell_that_kills_its_process_takes_the_blame_alone(monkeypatch):
    def attempt(place, spec, work):
        return os._exit(1) if spec.seed == 1 else (place, "it ran")

    monkeypatch.setattr(runner, "_attempt", attempt)
    outcomes = run_experiment(SMALL, dataset=DATA, jobs=2).outcomes
    assert outcomes == [
        "it ran",
        "its process died, perhaps for lack of memory",
        "it ran",
        "it ran",
    ]


def test_a_stop_file_ends_a_cell_in_its_middle(tmp_path):
    (tmp_path / "stop").touch()
    with pytest.raises(Stopped):
        run_experiment(SMALL, dataset=DATA, jobs=1, stop_file=tmp_path / "stop")
    assert not list(tmp_path.glob("cache/results/*/cell-*"))


@pytest.mark.parametrize("needs", [{"split": True}, {"orders": ("corpus", "blocked")}])
def test_a_design_that_needs_a_gold_standard_is_refused_before_any_cell(ran, needs):
    with pytest.raises(InputError, match="gold"):
        run_experiment(SMALL.model_copy(update=needs), dataset=Dataset(DATA.documents), jobs=1)
    assert not ran


def test_results_are_saved_whole_and_a_cut_file_is_refused(tmp_path):
    results, path = run_experiment(SMALL, dataset=DATA, jobs=1), tmp_path / "e.json.xz"
    results.save(path)
    assert Results.load(path) == results
    results.model_copy(update={"outcomes": results.outcomes[1:]}).save(path)
    with pytest.raises(InputError, match=r"e\.json\.xz: is not an experiment"):
        Results.load(path)
