import numpy as np
import pandas as pd
import pytest
from scipy import stats

from semcat_core import DataSpec, InputError, Run, RunSpec
from semcat_core.api.norms import compare_acquisition, compare_typicality
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold
from semcat_core.experiments import human_norms
from semcat_core.figures.compare import human_norms as views
from tests.experiments.test_downloads import downloaded
from tests.streams import planted_files

WORDS = [f"{kind}{number}" for number in range(8) for kind in "ab"]


@pytest.fixture(scope="module")
def run():
    """Words enter the stream in turn. `odd` is listed as an a, and is used as a b."""
    random, stimuli = np.random.default_rng(0), []
    for turn in range(4, len(WORDS) + 4):
        for word in [*WORDS[:turn], "odd"] * 3:
            kind = "b" if word == "odd" else word[0]
            stimuli.append((word, [f"{kind}f{n}" for n in random.integers(3, size=6)]))
    gold = Gold({word: (word[0],) for word in WORDS} | {"odd": ("a",)})
    learners = [{"model": "greedy", "categories": 2}, {"model": "gibbs", "sweeps": 1}]
    return Run(RunSpec(learners=learners), dataset=Dataset(Documents.from_words(stimuli), gold))


def test_words_that_come_early_settle_early_and_none_is_lost(run):
    ages = {word: float(age) for age, word in enumerate(WORDS)} | {
        "odd": 30,
        "zebra": 9,
        "a7": None,
    }
    found = human_norms.acquisition(
        run, "greedy", pd.DataFrame(ages.items(), columns=["word", "human"])
    )
    words = found.words.set_index("word")
    first_met = np.flatnonzero(run.documents.targets == run.documents.target_numbers["b5"])[0] + 1
    assert words.loc["b5", "model"] == first_met
    assert words.loc[["odd", "zebra", "a7"], "status"].tolist() == [
        human_norms.MISPLACED,
        human_norms.NO_TARGET,
        human_norms.NO_VALUE,
    ]
    assert list(views.coverage(found.words).values()) == ["18", "1", "1", "15", "1", "89%"]
    table = views.correlation_table(found.correlations).shown.set_index("Compared")
    assert table.loc[["All words", "Learned words"], "n"].tolist() == [16, 15]
    assert table.loc["All words", "ρ"] == pytest.approx(1)
    assert table.loc["Frequency alone, with no learner", "ρ"] < -0.5
    never = views.acquisition_figure(found, "age", len(run)).data[1]
    assert never.customdata == ("odd",)
    assert never.y[0] > len(run)


def test_settling_anywhere_needs_no_right_category(run):
    ages = pd.DataFrame({"word": ["odd"], "human": [30.0]})
    assert (
        human_norms.acquisition(run, "greedy", ages, rightly=False).words["status"][0]
        == human_norms.LEARNED
    )


def test_a_batch_learner_has_no_ages(run):
    with pytest.raises(InputError, match="batch learner"):
        human_norms.acquisition(run, "gibbs", pd.DataFrame({"word": ["odd"], "human": [30.0]}))


def test_an_atypical_word_is_a_poor_member(run):
    rows = [(f"a{n}", "kind", 7.0) for n in range(8)] + [("odd", "kind", 1.0), ("b0", "own", 5.0)]
    found = human_norms.typicality(
        run, "greedy", pd.DataFrame(rows, columns=["word", "category", "human"])
    )
    assert found.words["model"].tolist()[:9] == [1] * 8 + [0]
    assert found.words["status"].tolist()[-2:] == [human_norms.APART, human_norms.LONE]
    assert found.correlations.loc[0, ["rho", "n"]].tolist() == pytest.approx([1, 9])
    counts = views.coverage(found.words)
    assert (counts["Not in this run"], counts["Alone in their category"]) == ("0", "1")


@pytest.mark.parametrize("most_typical", ["highest", "lowest"])
def test_each_categorys_rho_follows_from_the_downloaded_words(tmp_path, most_typical):
    data = planted_files(tmp_path)
    ratings = pd.read_csv(data.gold)
    ratings["typicality"] = 1 + np.random.default_rng(0).random(len(ratings)) / 1000
    ratings.to_csv(data.gold, index=False)
    learners = [{"model": "particle-filter", "particles": 1, "beta": 5, "gamma": 20}]
    run = Run(RunSpec(data=dict(data) | {"most_typical": most_typical}, learners=learners))
    found = compare_typicality(run)
    words, sign = downloaded(found.plot()), 1 if most_typical == "highest" else -1
    assert sorted(words["rating"]) == pytest.approx(sorted(ratings["typicality"]), abs=1e-12)
    expected = [
        stats.spearmanr(own["membership"], sign * own["rating"]).statistic
        for _, own in words.groupby("category")
    ]
    assert downloaded(found.by_category())["rho"].tolist() == pytest.approx(expected)
    assert f"The {most_typical} rating is the most typical" in found._repr_html_()
    brought = compare_typicality(run, ratings, most_typical=most_typical)
    pd.testing.assert_frame_equal(brought.correlations, found.correlations)


def test_the_age_figures_download_has_documents_and_no_drawing_positions(run):
    ages = pd.DataFrame({"Word": [*WORDS, "odd"], "AoA": [*range(16, 0, -1), 5.5]})
    found = compare_acquisition(run, ages)
    words = downloaded(found.plot()).set_index("word")
    assert words["settled_at"].max() <= len(run) and np.isnan(words.loc["odd", "settled_at"])
    rho = stats.spearmanr(words["settled_at"].fillna(np.inf), words["age"]).statistic
    assert found.correlations.loc[0, "rho"] == pytest.approx(rho)


def test_a_saved_run_controls_for_mentions_and_not_for_its_cap(tmp_path):
    words = ["cat", "dog", "horse", "cow", "sheep"]
    (tmp_path / "a.txt").write_text(
        "".join(f"A {w} eats.\n" * (6 + n) for n, w in enumerate(words))
    )
    data = DataSpec(corpus=tmp_path / "a.txt", windows={"max_per_target": 5})
    Run(RunSpec(data=data, learners=["greedy"])).seek().save(tmp_path / "a.semcat")
    ages = pd.DataFrame({"word": words, "human": [5.0, 4, 3, 2, 1]})
    found = human_norms.acquisition(Run.load(tmp_path / "a.semcat"), "greedy", ages)
    assert found.words["mentions"].tolist() == [6, 7, 8, 9, 10]
    assert found.correlations["rho"].iloc[-1] == pytest.approx(-1)
