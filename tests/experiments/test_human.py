import numpy as np
import pandas as pd
import pytest

from semcat_core import DataSpec, InputError, Run, RunSpec
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.gold.standard import Gold
from semcat_core.experiments import human_norms
from semcat_core.figures.compare import human_norms as views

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
    table = views.correlation_table(found.correlations).set_index("Compared")
    assert table.loc[["All words", "Learned words"], "n"].tolist() == [16, 15]
    assert table.loc["All words", "ρ"] == pytest.approx(1)
    assert table.loc["Frequency alone, with no learner", "ρ"] < -0.5
    never = views.acquisition_figure(found.words, "age", len(run)).data[1]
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
