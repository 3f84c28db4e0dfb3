"""A user's own categories as a learner."""

import pandas as pd
import pytest
from sklearn.metrics import adjusted_mutual_info_score

from semcat_core import DataSpec, Run, RunSpec, fixed_learner
from semcat_core.cli.main import main
from semcat_core.corpus.dataset import TOY, load_dataset
from semcat_core.errors import InputError


def exit_code(*words):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, words)))
    return stop.value.code


def run_of(tmp_path, text):
    path = tmp_path / "mine.csv"
    path.write_text(text)
    spec = RunSpec(data=TOY, learners=[fixed_learner(path)])
    path.unlink()
    return Run(spec).seek()


def test_a_file_is_scored_as_a_learner_and_its_missing_targets_share_a_category(tmp_path):
    run = run_of(tmp_path, "Word;Category\nDog;1\ncat;1\n\nAPPLE;1\npear;0\nzebra;7\n")
    assert run.documents.target_words == ("apple", "bus", "car", "cat", "dog", "pear")
    assert run.snapshot("mine").labels.tolist() == [1, 2, 2, 1, 1, 0]
    expected = adjusted_mutual_info_score(list("fvvaaf"), [1, 2, 2, 1, 1, 0])
    assert run.scores()["ami"] == pytest.approx(expected)
    assert run.scores()["unlisted_words"] == 2
    assert "lacks 2 of the 6 targets (such as 'bus')" in run.spec.learners[0].coverage(
        run.documents
    )


def test_a_word_with_two_categories_is_shared_and_the_first_is_its_main_one(tmp_path):
    snapshot = run_of(tmp_path, "word,category\napple,b\napple,a\npear,a\ndog,b\n").snapshot()
    assert snapshot.weights[0].tolist() == [0.5, 0.5, 0]
    assert snapshot.labels[0] == 1


def test_the_settings_hold_the_words_and_no_path_so_a_saved_run_needs_no_file(tmp_path):
    run = run_of(tmp_path, "word,category\ndog,pet\ncat,pet\n")
    assert tmp_path.name not in run.spec.model_dump_json()
    run.save(tmp_path / "run.semcat")
    opened = Run.load(tmp_path / "run.semcat")
    assert opened.spec.learners == run.spec.learners
    assert opened.scores() == run.scores()
    with pytest.raises(InputError, match="categories"):
        RunSpec.parse({"learners": [{"model": "fixed", "categories": str(TOY.gold)}]})


def test_a_file_about_other_words_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"mine: none of its words is a target.*zebra.*apple"):
        run_of(tmp_path, "word,category\nzebra,wild\nlion,wild\n")


def test_its_words_are_spelled_by_the_rules_of_the_corpus(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("word,category\nISPANAK,sebze\n", "utf-8")
    data = DataSpec(
        corpus=["taze ıspanak yemek pişti. yeşil elma sepete düştü."] * 20,
        targets=["ıspanak", "elma"],
        no_gold=True,
        reading={"language": "tr"},
    )
    dataset = load_dataset(data)
    assert fixed_learner(path, dataset).categories_of(dataset.documents) == [[], ["sebze"]]


def test_the_command_scores_a_file_beside_the_models_and_never_overwrites_it(tmp_path, capsys):
    path = tmp_path / "mine.csv"
    path.write_text("word,category\ndog,1\ncat,1\napple,2\npear,2\n")
    words = ["compare", "--stimuli", TOY.stimuli, "--gold", TOY.gold, "--model", "greedy"]
    words += ["--seeds", 2, "--jobs", 1, "--out", tmp_path]
    assert exit_code(*words, "--fixed", path) == 0
    assert "mine lacks 2 of the 6 targets" in capsys.readouterr().out
    scores = pd.read_csv(tmp_path / "results.csv").groupby("condition")["ami"].mean()
    assert scores.index.tolist() == ["greedy", "mine"]
    assert scores["mine"] == pytest.approx(1)
    path = path.replace(tmp_path / "categories.csv")
    assert exit_code(*words, "--fixed", path) != 0
    assert path.read_text().startswith("word,category\ndog,1")
