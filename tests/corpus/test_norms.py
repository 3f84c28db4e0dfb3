import numpy as np
import pytest

from semcat_core.corpus.gold.norms import AGES, TYPICALITY, matched, read_norms
from semcat_core.errors import InputError


def norms(tmp_path, text, keys=AGES, encoding="utf-8"):
    (tmp_path / "norms.csv").write_text(text, encoding=encoding)
    return read_norms(tmp_path / "norms.csv", keys)


def test_ages_default_to_saying_a_word_and_keep_empty_cells(tmp_path):
    text = (
        "word,category,id,aoa_understands,aoa_produces\nant,bug,1,,\nfish,a,2,14,18\nFish,b,3,,22\n"
    )
    found = norms(tmp_path, text)
    assert found.columns == ("aoa_produces", "aoa_understands", "id")
    assert found.values().to_dict("list") == {
        "word": ["ant", "fish"],
        "human": pytest.approx([np.nan, 20], nan_ok=True),
    }
    assert found.values("aoa_understands")["human"][1] == 14


def test_ratings_as_a_spreadsheet_saves_them(tmp_path):
    text = "My ratings\n\nWord;Category;N;Typicality\nRobin;Bird;20;6,9\nbat;bird;20;1,5\n"
    values = norms(tmp_path, text, TYPICALITY, "utf-16").values()
    assert values.to_numpy().tolist() == [["bat", "bird", 1.5], ["robin", "bird", 6.9]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,age\ncat,18\ndog,1o\ncow,19\n", "norms.csv, line 3: age '1o' is not a number"),
        ("word,category\ncat,animal\n", "norms.csv: has no column of numbers"),
        ("item,gloss,age\nchat,cat,18\n", "line 1: the word could be in column 'item' or 'gloss'"),
        ("cat,18\ndog,19\n", "norms.csv, line 1: has no column 'word'"),
    ],
)
def test_bad_norms_name_the_place_and_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        norms(tmp_path, text).values()


@pytest.mark.parametrize("header", ["exemplar,age of acquisition", "Tier,Alter", "# Word,AoA"])
def test_norms_are_read_as_a_gold_standard_is(tmp_path, header):
    found = norms(tmp_path, f"{header}\nbat (animal),3\nsofa/couch,4\nMean,3.5\n")
    assert found.values().to_numpy().tolist() == [["bat", 3], ["couch", 4], ["sofa", 4]]
    assert len(found.table.attrs["notes"]) == 1


def test_a_word_stands_for_its_plural_or_singular_unless_that_is_listed_too():
    found = matched(["glove", "keys", "glass", "glasses", "zebra"], {"gloves", "key", "glass"})
    assert found == {"glove": "gloves", "keys": "key", "glass": "glass"}


def test_a_row_of_group_names_above_the_header_changes_nothing(tmp_path):
    read = norms(tmp_path, "Details,Values\nword,aoa\ndog,14.5\ncat,15\n")
    assert read.columns == ("aoa",)
    assert read.values().to_numpy().tolist() == [["cat", 15], ["dog", 14.5]]
