import pandas as pd
import pytest

from semcat_core.cli.main import main
from semcat_core.grammar.reading import SAMPLE_FRAGMENTS
from tests.grammar.articles import write_articles


def run(out, fragments, *options):
    with pytest.raises(SystemExit) as stopped:
        main(["grammar", "--fragments", str(fragments), "--out", str(out), *map(str, options)])
    return stopped.value.code


def test_on_the_samples_best_beats_the_papers_methods(tmp_path):
    f1 = {}
    for method in ("esa", "oneta", "best"):
        assert run(tmp_path, SAMPLE_FRAGMENTS, "--method", method) == 0
        f1[method] = pd.read_csv(tmp_path / "scores.csv")["f1"].item()
    assert 0.6 < f1["esa"] < 0.8 < f1["best"] and 0.6 < f1["oneta"] < 0.8
    matches = pd.read_csv(tmp_path / "matches.csv")
    assert list(matches.columns[:3]) == ["fragment", "rule", "score"]
    assert list(matches["fragment"]) == list(pd.read_csv(SAMPLE_FRAGMENTS)["fragment"])


def test_the_rule_column_changes_no_match(tmp_path):
    background = "--background", write_articles(tmp_path / "articles.jsonl")
    pd.read_csv(SAMPLE_FRAGMENTS)[["fragment"]].to_csv(tmp_path / "bare.csv", index=False)
    assert run(tmp_path, SAMPLE_FRAGMENTS, *background) == 0
    scored = pd.read_csv(tmp_path / "matches.csv")
    assert run(tmp_path, tmp_path / "bare.csv", *background) == 0
    assert pd.read_csv(tmp_path / "matches.csv").equals(scored.drop(columns="true_rule"))
    assert not (tmp_path / "scores.csv").exists()


def test_own_files_a_threshold_and_the_notes(tmp_path, capsys):
    (tmp_path / "pets.csv").write_text("rule,fragment\ncat,it purrs\ndog,it barks\n")
    (tmp_path / "new.csv").write_text("fragment\nloyal dogs\nzyzzyva\nloyal dogs\n")
    options = ["--background", write_articles(tmp_path / "articles.jsonl")]
    options += ["--grammar", tmp_path / "pets.csv", "--method", "oneta", "--threshold", 0.2]
    assert run(tmp_path, tmp_path / "new.csv", *options) == 0
    assert list(pd.read_csv(tmp_path / "matches.csv")["rule"]) == ["dog", "no rule", "dog"]
    assert "add nothing to the topics: 'zyzzyva'" in capsys.readouterr().out


def test_bad_input_gets_one_line_and_writes_nothing(tmp_path):
    new, out = tmp_path / "new.csv", tmp_path / "out"
    new.write_text("fragment\nto <city>\nto <planet>\n")
    message = "semcat: new.csv, line 3: the slot <planet> is not defined in travel.jsgf"
    assert run(out, new) == message
    assert "nowhere.jsgf" in run(out, new, "--grammar", tmp_path / "nowhere.jsgf")
    assert "between 0 and 1" in run(out, SAMPLE_FRAGMENTS, "--threshold", "nan")
    assert not out.exists()


def test_a_column_that_is_open_is_asked_for_and_then_taken(tmp_path, capsys):
    new, out = tmp_path / "new.csv", tmp_path / "out"
    new.write_text("Phrase;Utterance;Intent\nout of <city>;I am out of Rome;origin\n")
    background = "--background", write_articles(tmp_path / "articles.jsonl")
    assert run(out, new, *background).endswith("'Utterance': say which with --fragment-column")
    assert run(out, new, *background, "--fragment-column", "phrase") == 0
    assert "the rule is taken from column 'Intent'" in capsys.readouterr().out
    earlier = {path.name: path.read_bytes() for path in out.iterdir()}
    assert b"out of <city>,origin" in earlier["matches.csv"] and len(earlier) == 3
    assert run(out, new, "--fragment-column", "2", "--background", tmp_path / "nowhere") != 0
    assert {path.name: path.read_bytes() for path in out.iterdir()} == earlier
