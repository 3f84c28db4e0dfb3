"""A user's own categories as a learner."""

import pytest
from sklearn.metrics import adjusted_mutual_info_score

from semcat_core import Run, RunSpec
from semcat_core.corpus.dataset import TOY
from semcat_core.engine.presets import fixed_learner
from semcat_core.errors import InputError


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
    assert run.spec.learners[0].unlisted(run.documents) == ["bus", "car"]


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
