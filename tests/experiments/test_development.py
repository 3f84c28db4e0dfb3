"""A study of development, on the model-written transcripts and their planted order."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from semcat_core import DataSpec, Experiment, InputError, Run, RunSpec, child_speech
from semcat_core.cli.main import main
from semcat_core.corpus.audit import warnings
from semcat_core.corpus.dataset import load_dataset
from semcat_core.engine.child_speech import DEMO, DEMO_AGES
from semcat_core.experiments.results import STORED_DEVELOPMENT
from semcat_core.stage.times import time_axis


def semcat(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(map(str, arguments)))
    assert stopped.value.code == 0


@pytest.fixture(scope="module")
def study():
    return Experiment.load(STORED_DEVELOPMENT)


@pytest.fixture
def dated(tmp_path):
    rows = [("Eve", 30), ("Adam", None), ("Adam", 18), ("Eve", 336), ("Adam", 24)]
    texts = [
        {"child": child, "age_months": age, "text": "The dog ate a pear. " * 4}
        for child, age in rows
    ]
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, texts)))
    return DataSpec(corpus=tmp_path / "t.jsonl", gold={"dog": "animal", "pear": "fruit"})


def test_the_planted_order_is_recovered(study):
    ages = pd.read_csv(DEMO_AGES).merge(pd.read_csv(DEMO.gold))
    planted = ages.groupby("category")[ages.columns[1]].mean()
    ranking = study.ranking().query("condition == 'word-mixture' and order == 'chronological'")
    found = ranking.set_index("class")["median"][planted.index]
    assert stats.spearmanr(found, planted).statistic > 0.9


def test_a_contrast_is_a_paired_t_test_with_bonferronis_correction(study):
    table = study.contrasts().query("score == 'ami_mean' and part == 'all'")
    runs = study.results.pivot(index="seed", columns=["model", "order"], values="ami_mean")
    tests = [
        stats.ttest_rel(runs[m, "chronological"], runs[m, "shuffled"])
        for m in runs.columns.unique("model")
    ]
    assert len(table) == 3
    assert sorted(table["p_corrected"]) == pytest.approx(
        sorted(min(3 * each.pvalue, 1) for each in tests)
    )


def test_each_seed_has_its_own_shuffle_unless_told_otherwise():
    spec = RunSpec(order="shuffled", learners=["greedy"])
    for options, seeds in (({}, [0, 1]), ({"reshuffle": False}, [0, 0])):
        cells = Experiment(spec, seeds=2, **options).design.cells()
        assert [cell.spec.order_seed for cell in cells] == seeds


def test_undated_text_never_passes_for_the_oldest(dated):
    run = Run(RunSpec(data=dated, learners=["greedy"], order="chronological")).seek()
    assert time_axis(run.clock)["times"] == [None, 18, 24, 30, 336, None]
    assert run.timeline()["age_months"].isna().iloc[-1]
    assert (run.seek_time(24).position, run.seek_time(999).position) == (16, 32)
    told = " ".join(warnings(dated, run.dataset))
    assert "Undated texts: 1, with 20%" in told and "no child's: 1" in told
    assert set(Run(child_speech(run.spec)).documents.times) == {18, 24, 30}


def test_filters_and_a_run_for_each_child(dated):
    def where(*filters):
        return dated.model_validate(
            dict(dated) | {"reading": {"where": filters}, "windows": {"min_mentions": 1}}
        )

    assert set(load_dataset(where("child=adam", "age_months=20..")).documents.times) == {24}
    with pytest.raises(InputError, match="sex"):
        load_dataset(where("sex=f"))
    results = Experiment(RunSpec(data=dated, learners=["greedy"]), over="child").run(jobs=1)
    assert results.curves().groupby("child")["documents"].max().to_dict() == {"Adam": 24, "Eve": 16}


def test_thinning_keeps_frequencies_and_their_course():
    whole = load_dataset(DEMO).documents
    thin = load_dataset(
        DEMO.model_validate(dict(DEMO) | {"windows": {"thin_to": len(whole) // 4}})
    ).documents
    for age in (24, 99):
        ours, theirs = (
            np.bincount(each.targets[each.times <= age], minlength=len(whole.target_words))
            for each in (thin, whole)
        )
        assert np.abs(ours - theirs / 4).max() <= 3 < theirs.max() / 10


def test_the_commands_write_the_whole_study(tmp_path):
    options = ["--child-speech", "--thin-to", 2000, "--model", "word-mixture"]
    semcat("learn", *options, "--out", tmp_path / "one")
    assert pd.read_csv(tmp_path / "one/timeline.csv")["age_months"].is_monotonic_increasing
    classes, categories = (
        pd.read_csv(tmp_path / "one" / name) for name in ("classes.csv", "categories.csv")
    )
    assert classes.columns[:4].tolist() == ["model", "documents", "class", "f1"]
    last, gold = classes.iloc[-1], pd.read_csv(DEMO.gold)
    members = set(gold["word"][gold["category"] == last["class"]]) & set(categories["word"])
    f1s = [
        2 * len(members & set(w)) / (len(members) + len(w))
        for _, w in categories.groupby("category")["word"]
    ]
    assert last["f1"] == pytest.approx(max(f1s))

    options += ["--vary", "memory=none,300", "--order", "chronological", "--order", "shuffled"]
    options += ["--contrast", "order=chronological,shuffled x memory=none,300", "--ages", DEMO_AGES]
    semcat("compare", *options, "--seeds", 3, "--jobs", 1, "--out", tmp_path / "many")
    written = {path.name for path in (tmp_path / "many").iterdir()}
    assert {"contrasts.csv", "classes.csv", "ranking.csv", "age_correlations.csv"} <= written
    report = (tmp_path / "many/report.html").read_text("utf-8")
    for text in ("Bonferroni", "semcat compare", "age in months was at least 0"):
        assert text in report
    assert "the paper's Figure" not in report


def test_each_word_is_plotted_against_its_own_age(study):
    ages = pd.read_csv(DEMO_AGES, index_col="word").iloc[:, 0]
    points = study.compare_ages(DEMO_AGES).plot_items().data[0]
    assert dict(zip(points.customdata, points.x, strict=True)) == ages.to_dict()
