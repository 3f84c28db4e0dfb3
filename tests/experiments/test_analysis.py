"""Analyses of made-up outcomes, whose answers can be worked out by hand."""

import numpy as np
import pytest
from scipy import stats

from semcat_core import RunSpec
from semcat_core.experiments import analysis
from semcat_core.experiments.cells import Outcome
from semcat_core.experiments.claims import claims, verdict
from semcat_core.experiments.design import Design
from semcat_core.experiments.results import Results
from semcat_core.figures import export
from semcat_core.figures.compare import charts, summary
from semcat_core.figures.compare import stability as compare_stability
from semcat_core.metrics import stability
from semcat_core.metrics.registry import METRICS, metric_keys
from semcat_core.metrics.statistics import Estimate

CURVES = {key: METRICS[key].title for key in metric_keys(curve=True)}
PARTS = ("all", "development", "test")
FILTER, WHISPERS = ("particle-filter", "corpus"), ("whispers", "corpus")


def made_up(design, curve_of):
    """Results on three documents, in which every score follows ``curve_of(cell, part)``."""

    def outcome(cell):
        if curve_of(cell, "all") is None:
            return "it failed"
        curves = {part: dict.fromkeys(CURVES, curve_of(cell, part)) for part in PARTS}
        scores = {part: dict.fromkeys(CURVES, curve_of(cell, part)[-1]) for part in PARTS}
        scores = {part: scores[part] | {"clusters": 2, "pc_f1_chance": 0.1} for part in PARTS}
        return Outcome(scores=scores, curves=curves, labels=[0, 1], points=[1, 2, 3])

    gold = {part: {"clusters": 2, "size_variance": 0.1, "words": 2} for part in PARTS}
    outcomes = list(map(outcome, design.cells()))
    return Results(
        design=design,
        software="",
        words=("a", "b"),
        mentions=[2, 1],
        metrics=CURVES,
        gold=gold,
        outcomes=outcomes,
    )


@pytest.fixture
def rivals():
    """The filter ends higher and never falls. Whispers' second seed failed."""
    ends = {"particle-filter": [0.5, 0.9, 0.6, 0.7], "whispers": [0.3, None, 0.42, 0.49]}

    def curve(cell, part):
        end = ends[cell.condition.label][cell.spec.seed]
        return end and [0.2, 0.8 if cell.condition.label == "whispers" else 0.3, end]

    return made_up(Design(seeds=4, split=True), curve)


def test_differences_pair_the_seeds_that_both_finished(rivals):
    found = (
        analysis.differences(rivals, WHISPERS).query("part == 'test' and score == 'ami'").iloc[0]
    )
    expected = stats.ttest_rel([0.5, 0.6, 0.7], [0.3, 0.42, 0.49]).confidence_interval()
    assert (found["low"], found["high"], found["seeds"]) == pytest.approx((*expected, 3))
    figure = charts.difference_figure(rivals, "test", "ami", WHISPERS)
    assert figure.data[0].x == pytest.approx([0.2, 0.18, 0.21])


def test_table_one_has_means_intervals_chance_and_the_gold_standard(rivals):
    table = summary.score_table(rivals, "test").shown.set_index("Measure")
    assert table.loc["PC-F1", "BayesCat filter"] == "0.675 ± 0.272 (0.10)"
    assert table.loc["Falls of PC-F1", "Chinese Whispers"].startswith("0.397")
    assert table.loc["Number of clusters", "Gold"] == "2.0"


def test_curves_have_their_bands_and_their_single_runs(rivals):
    figure = charts.curve_figure(rivals, "test", "ami", [FILTER])
    last = export.figure_table(figure).iloc[-1][["mean", "low", "high"]]
    assert last.tolist() == pytest.approx([0.675, 0.4032, 0.9468], abs=1e-4)
    assert export.figure_table(figure, "runs").query("seed == 1")["ami"].tolist() == [0.2, 0.3, 0.9]


def test_a_tie_with_lda_is_at_least_as_good():
    design = Design(base=RunSpec(learners=["particle-filter", "lda"]), seeds=3, split=True)
    tied = made_up(design, lambda cell, part: [0.1 * (cell.spec.seed + 1)] * 3)
    assert set(claims(tied)["verdict"]) == {"holds"}


def test_different_experiments_have_different_titles():
    one = {"model": "particle-filter", "particles": 1}
    bases = [{}, {"seed": 1}, {"order_seed": 1}, {"learners": [one, "whispers"]}]
    bases += [{"data": {"windows": {"window": 2}}}, {"data": {"gold": "mine.csv"}}]
    designs = [Design(base=RunSpec(**base)) for base in bases]
    others = [{"vary": {"alpha": (1, 2)}}, {"vary": {"alpha": (1, 3)}}]
    others += [{"orders": ("shuffled",), "reshuffle": each} for each in (True, False)]
    others += [{"orders": ("corpus", order)} for order in ("blocked", "shuffled")]
    designs += [Design(**other) for other in [*others, {"split": True}]]
    assert len(set(map(summary.describe, designs))) == len(designs)


def test_the_claims_that_can_be_tested_get_their_verdicts(rivals):
    found = claims(rivals).query("part == 'test'").set_index("score")
    assert found.loc["pc_f1", ["filter", "seeds", "verdict"]].tolist() == [0.6, 3, "holds"]
    assert found.loc["variance_gap", "verdict"] == "does not hold"
    assert found.loc["pc_f1_falls", "verdict"] == "holds"
    assert found["claim"].nunique() == 3


@pytest.mark.parametrize(
    ("low", "high", "wanted", "expected"),
    [
        (-0.01, 0.2, "higher", "unclear"),
        (-0.04, -0.02, "close", "holds"),
        (-0.06, -0.02, "close", "unclear"),
        (-0.09, -0.06, "close", "does not hold"),
        (-0.02, 0.02, "no lower", "holds"),
        (-0.2, 0.02, "no lower", "unclear"),
        (-0.03, -0.01, "no lower", "does not hold"),
        (np.nan, np.nan, "higher", "unclear"),
    ],
)
def test_a_verdict_goes_by_the_whole_interval(low, high, wanted, expected):
    assert verdict(Estimate((low + high) / 2, low, high, 10), wanted) == expected


def test_the_test_part_has_no_say_in_tuning():
    scores = {3: {"development": 0.6, "test": 0.2}, 5: {"development": 0.5, "test": 0.9}}
    design = Design(base=RunSpec(learners=["whispers"]), vary={"neighbours": (5, 3)}, split=True)
    results = made_up(
        design, lambda cell, part: [scores[cell.condition.varied["neighbours"]].get(part, 0.5)] * 3
    )
    (row,) = analysis.tuned(results, "pc_f1").itertuples()
    assert (row.condition, row.tried) == ("whispers neighbours=3", 2)
    assert (row.development, row.test) == pytest.approx((0.6, 0.2))


def test_there_is_no_claim_on_variance_if_the_gold_lacks_some_targets(rivals):
    partial = rivals.model_copy(update={"gold": rivals.gold | {"all": {"words": 1}}})
    found = claims(partial)
    assert found.loc[found["score"] == "variance_gap", "part"].tolist() == list(PARTS[1:])
    assert "all" in found["part"].tolist()


@pytest.mark.parametrize(("seeds", "answer"), [(5, "Too few seeds to tell"), (6, "Yes")])
def test_two_orders_need_six_seeds(seeds, answer):
    design = Design(base=RunSpec(learners=["whispers"] * 2), orders=("corpus", "shuffled"))
    labels = np.array([[[0, 0, 1, 1]], [[0, 1, 0, 1]]]).repeat(seeds, axis=1)
    tables = {"whispers-2": stability.agreements(labels)}
    row = compare_stability.order_table(design, tables).shown.iloc[0]
    assert row.tolist()[:2] == ["Chinese Whispers-2", answer]
    assert f", {seeds} seeds" in compare_stability.order_figure(design, tables).to_json()
