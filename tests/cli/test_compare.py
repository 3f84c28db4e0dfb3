import re
import shlex

import pandas as pd
import pytest

from semcat_core import Run, RunSpec
from semcat_core.cli.main import main
from semcat_core.experiments.design import Design
from semcat_core.experiments.results import Results
from tests.streams import planted_files

CONTRACT = "model,seed,order,part,pc_f1,v_measure,cluster_f1,ami,clusters,size_variance"


@pytest.fixture
def data(tmp_path):
    return planted_files(tmp_path, 40)


def compare(out, data, options):
    with pytest.raises(SystemExit) as stop:
        main(["compare", "--out", str(out), "--stimuli", str(data.stimuli), *options.split()])
    return stop.value.code


def test_it_writes_what_single_runs_give(tmp_path, data):
    assert compare(tmp_path, data, f"--gold {data.gold} --seeds 2 --seed 4 --jobs 1") == 0
    assert (tmp_path / "results.csv").read_text().startswith(CONTRACT)
    table = pd.read_csv(tmp_path / "results.csv").set_index(["model", "seed", "order", "part"])
    expected = Run(RunSpec(data=data, seed=5)).seek().scores("particle-filter")["ami"]
    assert len(table) == 4
    assert table.loc[("particle-filter", 5, "corpus", "all"), "ami"] == pytest.approx(expected)


def test_orders_and_tuning_get_their_own_tables_which_a_later_experiment_removes(tmp_path, data):
    base = f"--gold {data.gold} --model gibbs --seeds 3 --jobs 1"
    assert (
        compare(tmp_path, data, f"{base} --split --vary sweeps=1,9 --order corpus --order blocked")
        == 0
    )
    assert len(pd.read_csv(tmp_path / "results.csv")) == 3 * 2 * 2 * 3
    assert pd.read_csv(tmp_path / "tuned.csv")["order"].tolist() == ["corpus", "blocked"]
    assert len(pd.read_csv(tmp_path / "orders.csv")) == 2
    assert compare(tmp_path, data, base) == 0
    assert not (tmp_path / "orders.csv").exists()


def test_printed_means_name_their_part(tmp_path, data, capsys):
    assert (
        compare(tmp_path, data, f"--gold {data.gold} --model gibbs --seeds 2 --split --jobs 1") == 0
    )
    said = re.findall(r"on (?:the )?\d* ?(\w+).* words:\n.*AMI (\S+)", capsys.readouterr().out)
    means = pd.read_csv(tmp_path / "results.csv").groupby("part")["ami"].mean()
    assert dict(said) == means.map("{:.3f}".format).to_dict()


def test_stimuli_without_a_gold_standard_have_empty_scores(tmp_path, data):
    assert compare(tmp_path, data, "--seeds 1 --jobs 1") == 0
    table = pd.read_csv(tmp_path / "results.csv")
    assert table["pc_f1"].isna().all()
    assert (table["clusters"] > 0).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--vary alpha", "write a setting and its values"),
        ("--vary colour=1", "has a setting 'colour'"),
        ("--seeds 0", "seeds"),
        ("--split", "need a gold standard"),
    ],
)
def test_bad_options_get_one_line(tmp_path, data, options, message):
    assert message in compare(tmp_path, data, options)


def test_a_designs_command_runs_that_design(tmp_path, data):
    base = RunSpec(data=data, learners=["gibbs"], order="shuffled", seed=2)
    design = Design(
        base=base,
        seeds=2,
        vary={"sweeps": (1, 2), "alpha": (1e-5,)},
        orders=("blocked", "corpus"),
        reshuffle=True,
        split=True,
        split_seed=3,
    )
    with pytest.raises(SystemExit, match="0"):
        main([*shlex.split(design.as_command())[1:], "--out", str(tmp_path), "--jobs", "1"])
    ran = Results.load(tmp_path / "experiment.json.xz").design
    assert (ran.cells(), ran.split_seed, ran.base.data) == (design.cells(), 3, data)
