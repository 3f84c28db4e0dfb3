import pandas as pd
import pytest

from semcat_core.cli.main import main
from semcat_core.corpus.reading import read_corpus
from semcat_core.senses.cache import load_features
from semcat_core.senses.settings import FeatureSettings
from tests.senses.planted import write_english


@pytest.fixture
def semcat(tmp_path):
    text, *_ = write_english(tmp_path)

    def run(*options):
        with pytest.raises(SystemExit) as stop:
            main([*map(str, options), "--corpus", str(text), "--out", str(tmp_path / "out")])
        return stop.value.code

    return run


def test_components_are_those_that_python_computes(semcat, tmp_path):
    assert semcat("components", "--count", 3) == 0
    table = pd.read_csv(tmp_path / "out/components.csv")
    assert list(table) == ["component", "rank", "word", "strength"]
    features = load_features(read_corpus(tmp_path / "text.txt"), FeatureSettings(count=3))
    last = table[table.component == 3]
    assert list(last["rank"]) == list(range(1, len(last) + 1))
    assert dict(zip(last.word, last.strength, strict=True)) == pytest.approx(
        dict(features.label(2))
    )
    assert (pd.read_csv(tmp_path / "out/negative_poles.csv").strength < 0).all()


def test_a_word_is_split_at_the_suggested_number(semcat, tmp_path, capsys):
    assert semcat("senses", "--uses", tmp_path / "uses.csv") == 0
    assert semcat("senses", "--word", "bat") == 0
    assert not (tmp_path / "out/scores.csv").exists()
    table = pd.read_csv(tmp_path / "out/senses.csv")
    assert set(table.cluster[table.text.str.contains("cave")]) == {1}
    assert set(table.cluster[table.text.str.contains("umpire")]) == {2}
    assert "Suggested: 2 senses" in capsys.readouterr().out


@pytest.mark.parametrize("method", ["best", "paper"])
def test_a_file_gets_a_row_for_each_of_its_own_in_order(semcat, tmp_path, method):
    given = pd.read_csv(tmp_path / "uses.csv")
    given.loc[4.5] = ["owl", 0, "bird", "owl"]  # one use, among those of another word
    given = given.sort_index(ignore_index=True)
    given.to_csv(tmp_path / "uses.csv", index=False)
    assert semcat("senses", "--uses", tmp_path / "uses.csv", "--method", method) == 0
    table = pd.read_csv(tmp_path / "out/senses.csv")
    pd.testing.assert_frame_equal(table[["word", "text"]], given[["word", "text"]])
    scores = pd.read_csv(tmp_path / "out/scores.csv")
    assert list(scores.word) == ["bat"] and (method == "paper" or scores.ari[0] == 1)
    given.loc[given.word == "bat", "sense"] = given.sense[given.word == "bat"].to_numpy()[::-1]
    given.to_csv(tmp_path / "uses.csv", index=False)
    assert semcat("senses", "--uses", tmp_path / "uses.csv", "--method", method) == 0
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "out/senses.csv"), table)


def test_positions_that_count_from_one_are_refused(semcat, tmp_path):
    (tmp_path / "u.csv").write_text("word,position,text\nbat,2,a bat flew\nbat,1,Bats fly\n")
    message = semcat("senses", "--uses", tmp_path / "u.csv")
    assert "u.csv, line 2: the positions seem to count from 1" in message


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["senses"], "give either --word or --uses"),
        (["senses", "--word", "unicorn"], "'unicorn' does not occur in the corpus"),
        (["senses", "--uses", "missing.csv"], "missing.csv"),
        (["senses", "--word", "bat", "--method", "magic"], "'magic' is not one of"),
        (["components", "--count", 500], "500 components are too many for this corpus"),
        (["components", "--count", 1001], "'--count'"),
    ],
)
def test_bad_input_gets_one_line(semcat, options, cause):
    message = semcat(*options)
    assert cause in message and "\n" not in message
