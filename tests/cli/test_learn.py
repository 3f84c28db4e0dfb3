import io
import json

import pandas as pd
import pytest

from semcat_core import Run, RunSpec
from semcat_core.cli.main import main
from semcat_core.corpus.audit import audit_lines
from semcat_core.corpus.dataset import load_dataset
from semcat_core.storage import SAMPLES
from tests.streams import planted_files


@pytest.fixture
def data(tmp_path):
    return planted_files(tmp_path)


def learn(out, *options):
    with pytest.raises(SystemExit) as stop:
        main(["learn", "--out", str(out), *map(str, options)])
    return stop.value.code


def test_it_writes_what_python_computes(tmp_path, data):
    options = ["--stimuli", data.stimuli, "--gold", data.gold, "--order", "shuffled", "--seed", 3]
    assert learn(tmp_path / "out", *options) == 0
    run = Run(RunSpec(data=data, order="shuffled", seed=3)).seek()
    categories = run.categories()[["model", "word", "category"]]
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "out/categories.csv"), categories)
    timeline = pd.read_csv(tmp_path / "out/timeline.csv")
    assert list(timeline)[:5] == ["model", "documents", "clusters", "size_variance", "pc_f1"]
    pd.testing.assert_frame_equal(timeline, run.timeline(), check_dtype=False)
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert summary["documents"] == 300
    assert summary["models"]["particle-filter"]["log_evidence"] == run.scores()["log_evidence"] < 0
    assert summary["models"]["whispers"]["learn_seconds"] > 0
    assert "log_evidence" not in summary["models"]["whispers"]


def test_stimuli_without_a_gold_standard_have_no_scores(tmp_path, data):
    assert learn(tmp_path, "--stimuli", data.stimuli, "--model", "whispers") == 0
    assert "pc_f1" not in pd.read_csv(tmp_path / "timeline.csv")


def test_options_override_a_spec_file_whose_paths_are_its_own(tmp_path, data):
    learners = [{"model": "particle-filter", "particles": 7, "alpha": 2}, "whispers"]
    settings = {"data": {"stimuli": "stimuli.tsv"}, "learners": learners, "seed": 5}
    (tmp_path / "given.json").write_text(json.dumps(settings))
    options = ["--spec", tmp_path / "given.json", "--model", "particle-filter", "--categories", 3]
    assert learn(tmp_path / "a", *options) == 0
    used = RunSpec.parse((tmp_path / "a/spec.json").read_text())
    (learner,) = used.learners
    assert (used.seed, learner.particles, learner.alpha, learner.categories) == (5, 7, 2, 3)
    assert learn(tmp_path / "b", "--spec", tmp_path / "a/spec.json") == 0
    assert (tmp_path / "a/timeline.csv").read_text() == (tmp_path / "b/timeline.csv").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--corpus", "nowhere.txt"], "nowhere.txt"),
        (["--spec", "nowhere.json"], "nowhere.json"),
        (["--particles", "0"], "particles"),
        (["--particles", "many"], "--particles"),
        (["--model", "oracle"], "the models are particle-filter"),
        (["--order", "backwards"], "'shuffled'"),
        (["--corpus", "a", "--stimuli", "b"], "not both"),
    ],
)
def test_bad_input_exits_with_one_line(tmp_path, options, cause):
    message = learn(tmp_path / "out", *options)
    assert cause in message
    assert "\n" not in message
    assert not (tmp_path / "out").exists()


def test_it_says_how_it_read_the_lists_and_what_did_nothing(tmp_path, capsys):
    gold, targets = tmp_path / "g.csv", tmp_path / "t.txt"
    gold.write_text("animal: dog,cat,horse,cow\nfruit: apple,pear\n")
    targets.write_text("car\nbus\n")
    options = ["--gold", gold, "--targets", targets, "--model", "whispers", "--particles", 9]
    assert learn(tmp_path, "--corpus", SAMPLES / "formats/story.txt", *options) == 0
    said = capsys.readouterr().out
    assert "g.csv has 6 words in 2 categories: animal (" in said
    spec = RunSpec.parse((tmp_path / "spec.json").read_text())
    assert said.startswith("\n".join(audit_lines(spec.data, load_dataset(spec.data))))
    assert "t.txt has 2 words: bus, car" in said
    assert "--particles is no setting of these models" in said
    assert "no target is in the gold standard" in said


def test_a_question_about_a_table_names_the_option_that_answers_it(tmp_path, data):
    gold = pd.read_csv(data.gold).set_axis(["first", "second"], axis=1).assign(third="x")
    gold.to_csv(data.gold, index=False)
    options = ["--stimuli", data.stimuli, "--gold", data.gold, "--model", "greedy"]
    assert "--word-column" in learn(tmp_path / "out", *options)
    options += ["--word-column", "first", "--category-column", "second"]
    assert learn(tmp_path / "out", *options) == 0
    assert json.loads((tmp_path / "out/summary.json").read_text())["gold"]["clusters"] == 4


def test_results_neither_replace_nor_join_the_inputs(tmp_path, data):
    gold = data.gold.rename(tmp_path / "categories.csv")
    before = gold.read_bytes()
    assert "a result would replace it" in learn(tmp_path, "--stimuli", data.stimuli, "--gold", gold)
    assert "keep results outside" in learn(tmp_path, "--corpus", tmp_path)
    assert gold.read_bytes() == before


def test_a_spec_with_a_corpus_and_stimuli_is_refused(tmp_path):
    (tmp_path / "s.json").write_text('{"data": {"corpus": "a", "stimuli": "b"}}')
    assert "not both" in learn(tmp_path, "--spec", tmp_path / "s.json")


def test_a_folder_that_cannot_be_made_is_named(tmp_path, data):
    assert "cannot be written" in learn(data.gold / "out", "--stimuli", data.stimuli)


def test_words_that_the_terminal_cannot_show_do_not_stop_a_run(tmp_path, monkeypatch):
    (tmp_path / "a.tsv").write_text("狗\t毛 尾\n猫\t毛 叫\n", "utf-8")
    (tmp_path / "gold.csv").write_text("word,category\n狗,动物\n猫,动物\n", "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    with pytest.raises(SystemExit) as stopped:
        main(["learn", "--stimuli", "a.tsv", "--gold", "gold.csv", "--out", "out"])
    assert stopped.value.code == 0 and "狗" in (tmp_path / "out/categories.csv").read_text("utf-8")
