"""What holds for every kind of table: sheets, objects in memory, and SemCat's own output."""

import openpyxl
import pandas as pd
import pytest

from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.gold.norms import AGES, read_norms
from semcat_core.corpus.gold.standard import read_gold, read_targets
from semcat_core.corpus.stimuli import looks_like_stimuli, read_stimulus_file
from semcat_core.errors import InputError
from semcat_core.figures.export import csv_file
from semcat_core.io.tables import AmbiguousTable, read_table
from semcat_core.senses.uses import read_uses
from tests.corpus.texts import listed, write

WORDS = ["-ing", "=", "+", "@home", "'tis", "'-er", "crêpe", "żółw", "老虎", "null", "true", "dog"]
TEXTS = ["The dog ate a fig."] * 5
GOLD = {"dog": ("animal",), "fig": ("fruit", "food")}
PAIRS = [(word, category) for word in GOLD for category in GOLD[word]]


def test_a_table_that_semcat_wrote_reads_back_as_the_same_words(tmp_path):
    table = pd.DataFrame({"word": WORDS, "category": "-kind", "context": "-s x", "age": -1.5})
    content = csv_file(table)
    assert content.startswith(b"\xef\xbb\xbf")  # Without it, Excel garbles accents.
    path = write(tmp_path, "categories.csv", content)
    assert read_table(path, ["word"])["word"].tolist() == WORDS
    assert read_gold(path).categories == dict.fromkeys(WORDS, ("-kind",))
    assert read_targets(path) == tuple(sorted(WORDS))
    assert read_stimulus_file(path).items == [(word, ["-s", "x"]) for word in WORDS]
    assert read_norms(path, AGES).values().to_numpy().tolist() == [[w, -1.5] for w in sorted(WORDS)]


@pytest.mark.parametrize("name", ["Objects", "x", "stim_name", "V1"])
def test_the_name_above_a_single_column_is_asked_about(tmp_path, name):
    path = write(tmp_path, "t.csv", f"{name}\ndog\ncat\n")
    with pytest.raises(AmbiguousTable, match=f"'{name}' could be a word.*--word-column"):
        DataSpec(targets=path).read_list("targets")
    assert DataSpec(targets=path, word_column=name).read_list("targets").words() == ("cat", "dog")
    assert len(DataSpec(targets=path, word_column=1).read_list("targets").words()) == 3


def test_a_slip_among_marks_is_named_and_loses_no_category(tmp_path):
    path = write(tmp_path, "g.csv", "word,a,b,c\ndog,1,0,0\ncat,0,1,0\nfig,0,0,1\nfox,0,0,11\n")
    with pytest.raises(InputError, match=r"g.csv, line 5: '11' under 'c' is no mark"):
        read_gold(path)


def test_norms_are_never_a_spread_a_count_or_a_column_at_random(tmp_path):
    path = write(tmp_path, "n.csv", "word,n_raters_aoa,AoA.SD,AoA\ndog,20,1,2.8\n")
    assert read_norms(path, AGES).values()["human"].tolist() == [2.8]
    norms = read_norms(write(tmp_path, "n.csv", "word,length,months\ndog,3,16\n"), AGES)
    with pytest.raises(AmbiguousTable, match="'length' or 'months'"):
        norms.values()
    assert norms.values("months")["human"].tolist() == [16]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("item\tfur\ttail\ndog\t1\t1\nfig\t0\t0\n", "0/1 features"),
        ("dog\t1 0 1\nfig\t0 1 0\n", "0/1 features"),
        ("item\tfur\ttail\ndog\ty\tn\nfig\tn\tn\n", "0/1 features"),
        ("item\tsize\tlegs\ndog\t2.5\t4\nant\t0.1\t6\n", "0/1 features"),
        ("MOT\tlook a dog\nCHI\tdoggy\n", "speakers"),
        ("ann\tit is here\nben\twhere is it\nann\tover there\nben\tI see it\n", "speakers"),
        ("Oma\ter ist hier\nJan\two ist er\nOma\ter ist da\nJan\tich sehe ihn\n", "speakers"),
    ],
)
def test_features_and_transcripts_are_no_stimuli(tmp_path, text, cause):
    path = write(tmp_path, "s.tsv", text)
    with pytest.raises(InputError, match=cause):
        read_stimulus_file(path)
    assert cause != "speakers" or not looks_like_stimuli(path)


def test_a_line_that_is_no_stimulus_is_named(tmp_path):
    path = write(tmp_path, "s.tsv", "```\ndog fur tail\nfig\ttree\nox\thorn\n```\n")
    stimuli = read_stimulus_file(path)
    assert stimuli.items == [("fig", ["tree"]), ("ox", ["horn"])]
    assert stimuli.notes == ["s.tsv: 'dog fur tail' was skipped as a title"]
    with pytest.raises(InputError, match="is empty"):
        read_stimulus_file(write(tmp_path, "s.csv", "target,context\n"))


def test_slips_of_the_keyboard_make_no_new_word_category_or_sense(tmp_path):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in "pet,6.5").replace("，", ",")
    gold = read_gold(write(tmp_path, "g.csv", f"word,category,rating\ndog,{wide}\ncat,pet.,5\n"))
    assert gold.typicality == {("dog", "pet"): 6.5, ("cat", "pet"): 5}
    text = "word,position,text,sense\nbat.,1,a bat flew,animal\nbat,1,the bat slept,animal.\n"
    uses = read_uses(write(tmp_path, "u.csv", text))
    assert {word: [use.sense for use in uses[word].items] for word in uses} == {
        "bat": ["animal", "animal"]
    }


def test_sheets_of_text_may_differ_in_their_other_columns(tmp_path):
    book = openpyxl.Workbook()
    for rows in ([["day", "text"], [1, TEXTS[0]]], [["day", "mood", "Text"], [2, "ok", TEXTS[0]]]):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "diary.xlsx")
    data = DataSpec(corpus=tmp_path / "diary.xlsx", gold=GOLD, windows={"min_mentions": 1})
    assert load_dataset(data).audit.mentions == {"dog": 2, "fig": 2}


@pytest.mark.parametrize(
    ("corpus", "gold"),
    [
        (TEXTS, GOLD),
        (pd.Series(TEXTS), PAIRS),
        (pd.DataFrame({"text": TEXTS}), pd.DataFrame(PAIRS, columns=["Exemplar", "Category"])),
        (dict(zip("abcde", TEXTS, strict=True)), pd.DataFrame(PAIRS)),
        ([text.split() for text in TEXTS], pd.Series(GOLD)),
    ],
)
def test_texts_and_gold_standards_from_python(tmp_path, corpus, gold):
    dataset = load_dataset(DataSpec(corpus=corpus, gold=gold))
    assert dataset.gold.categories == GOLD
    assert listed(dataset.documents) == [("dog", ["eat", "fig"]), ("fig", ["dog", "eat"])] * 5


@pytest.mark.parametrize(
    "stimuli",
    [
        [("dog", ["fur", "tail"]), ("fig", "sweet")],
        {"dog": ["fur", "tail"], "fig": ["sweet"]},
        pd.DataFrame({"id": [1, 2], "target": ["dog", "fig"], "context": ["fur tail", "sweet"]}),
    ],
)
def test_stimuli_from_python(stimuli):
    documents = load_dataset(DataSpec(stimuli=stimuli)).documents
    assert listed(documents) == [("dog", ["fur", "tail"]), ("fig", ["sweet"])]
