"""Each statistic on the Compare page, computed again by SciPy from the CSV that holds its data."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from semcat_core import InputError, RunSpec
from semcat_core.api.experiment import Experiment
from semcat_core.experiments import analysis
from semcat_core.figures import export
from semcat_core.figures.compare import stability, summary
from tests.streams import planted_files


def downloaded(source, name="data"):
    table = source if isinstance(source, pd.DataFrame) else export.figure_table(source, name)
    return pd.read_csv(io.BytesIO(export.csv_file(table)))


def interval(values):
    return pytest.approx((values.mean(), *stats.ttest_1samp(values, 0).confidence_interval()))


@pytest.fixture(scope="module")
def experiment(tmp_path_factory):
    data = planted_files(tmp_path_factory.mktemp("data"), 30)
    spec = RunSpec(data=data, learners=[{"model": "particle-filter", "particles": 1}])
    return Experiment(spec, seeds=3, orders=["corpus", "blocked"]).run(jobs=1)


def test_table_one_and_its_figure_follow_from_the_runs(experiment):
    runs = downloaded(experiment.plot_scores("pc_f1")).query("learner.str.endswith('blocked')")
    assert (
        runs["pc_f1"].tolist() == experiment.results.query("order == 'blocked'")["pc_f1"].tolist()
    )
    assert tuple(runs[["mean", "low", "high"]].iloc[0]) == interval(runs["pc_f1"])
    table = summary.score_table(experiment._finished, "all")
    row = downloaded(table.data).query("order == 'blocked' and score == 'pc_f1'").iloc[0]
    assert tuple(row[["mean", "low", "high"]]) == interval(runs["pc_f1"])
    assert row["chance"] == pytest.approx(runs["chance"].mean())
    assert table.shown.iloc[0, 2].startswith(f"{row['mean']:.3f} ± {row['high'] - row['mean']:.3f}")


def test_a_difference_follows_from_its_pairs(experiment):
    pairs = downloaded(experiment.plot_differences())
    row = downloaded(experiment.differences()).query("score == 'ami'").iloc[0]
    assert tuple(row[["mean", "low", "high"]]) == interval(pairs["ami"] - pairs["ami_reference"])


def test_bands_and_falls_follow_from_the_single_curves(experiment):
    figure = experiment.plot_curves("pc_f1")
    runs = downloaded(figure, "runs").query("learner.str.endswith('corpus')")
    band = downloaded(figure).query("learner.str.endswith('corpus') and documents == 30").iloc[0]
    assert tuple(band[["mean", "low", "high"]]) == interval(runs.query("documents == 30")["pc_f1"])
    last = experiment.results.query("order == 'corpus' and seed == 2").iloc[0]
    curve = runs.query("seed == 2")["pc_f1"]
    assert curve.iloc[-1] == last["pc_f1"]
    assert -curve.diff().clip(upper=0).sum() == pytest.approx(last["pc_f1_falls"])


def test_the_effect_of_order_follows_from_the_pairs_of_runs(experiment):
    pairs = downloaded(experiment.plot_orders(), "pairs")
    means = pairs.groupby(pairs["order"] == pairs["other_order"])["agreement"].mean()
    effect = downloaded(experiment.order_effects()).iloc[0]
    assert (effect["between_orders"], effect["between_seeds"]) == pytest.approx(means.tolist())
    matrix = downloaded(experiment.plot_order_pairs()).set_index("order")
    assert matrix.loc["corpus", "blocked"] == pytest.approx(effect["between_orders"])


def test_stable_groups_follow_from_the_shares_of_seeds(experiment):
    shares = downloaded(experiment.plot_consensus()).set_index("word")
    assert np.isin(shares, [0, 1 / 3, 2 / 3, 1]).all() and (shares == 1 / 3).any(axis=None)
    group = downloaded(experiment.stable_groups()).query("group == 1")
    inside = shares.loc[group["word"], group["word"]].to_numpy()[~np.eye(len(group), dtype=bool)]
    assert inside.mean() == pytest.approx(group["together"].iloc[0])
    found = analysis.consensus(experiment._finished, ("particle-filter", "corpus"))
    assert stability.group_table(found).shown["Together"][0] == f"{inside.mean():.0%}"


def test_an_experiment_is_saved_shown_and_explains_what_it_lacks(experiment, tmp_path):
    experiment.save(tmp_path / "e.json.xz")
    loaded = Experiment.load(tmp_path / "e.json.xz")
    assert loaded.results.equals(experiment.results)
    assert "--particles 1" in loaded.command
    assert "(particles 1) on stimuli.tsv" in repr(loaded) and "6 runs finished" in repr(loaded)
    assert "<td>PC-F1</td>" in loaded._repr_html_()
    for ask, message in [
        (lambda: Experiment().results, "call its run"),
        (lambda: loaded.plot_scores(part="test"), "no part 'test', only all"),
        (lambda: loaded.differences("lda"), "only particle-filter, corpus"),
        (loaded.tuned, "split=True"),
        (Experiment(experiment.design.base, seeds=1).run(jobs=1).stable_groups, "only one"),
    ]:
        with pytest.raises(InputError, match=message):
            ask()
