"""Bad input gets one line that names the file, the place and the cause."""

import gzip
import io
import zipfile

import pytest

from semcat_core.corpus import reading
from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.gold import standard
from semcat_core.corpus.reading import read_corpus
from semcat_core.errors import InputError
from semcat_core.io import archives, text
from tests.corpus.texts import FORMATS, units, write


def zipped(members):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stored.getvalue()


def cut_short(name):
    return (FORMATS / name).read_bytes()[:-150]


def problem(**given):
    with pytest.raises(InputError) as caught:
        load_dataset(DataSpec(**{"corpus": FORMATS / "story.txt"} | given))
    assert "\n" not in str(caught.value)
    return str(caught.value)


ENTITY = '<!DOCTYPE d [\n<!ENTITY e {}>]><bncDoc><s><w hw="x">&e;</w></s></bncDoc>'
CASES = [
    *(("corpus", f"a.{suffix}", "", ": is empty") for suffix in ("txt", "csv", "xml", "cha")),
    ("corpus", "a.txt", " \n12 ...\n", ": has no words"),
    ("corpus", "a.txt", bytes(range(256)), ": is binary"),
    ("corpus", "a.csv", 'id,text\n1,"a\n2,b\n3,"c" d\n', ", line 2: a quotation mark"),
    ("corpus", "a.pdf", "%PDF", ": .pdf is not read"),
    ("corpus", "a.csv", "id,said\n1,hi\n", ", line 1: has no column 'text', only 'id', 'said'"),
    ("corpus", "a.csv", 'text\nfine\n"open\n', ", line 3: a quotation mark"),
    ("corpus", "a.csv", "id,text\n1,a, b\n", ", line 2: has more cells than the header"),
    ("corpus", "a.jsonl", '{"text": "a"}\n{"text": \n', ", line 2: is not JSON"),
    ("corpus", "a.jsonl", '{"text": "a"}\n{"said": "b"}', ", line 2: has no column 'text'"),
    ("corpus", "a.jsonl", '{"text": 3}', ", line 1: 'text' holds '3', not text"),
    ("corpus", "a.jsonl", "[" * 100_000, ", line 1: is JSON too deep"),
    ("corpus", "a.conllu", "# hi\n1\tdog\n", ", line 2: is no CoNLL-U token"),
    ("corpus", "a.cha", "Just prose.", ": has no words (transcripts with no utterances"),
    ("corpus", "a.cha", "*CHI:\thi .\n", ": has no words (transcripts without any of the chosen"),
    ("corpus", "a.xml", "<html>hi</html>", ": XML without the BNC's <s> or <u>"),
    ("corpus", "a.xml", cut_short("story.xml"), ", line 24: is not well-formed XML"),
    ("corpus", "a.xml", ENTITY.format('"dog"'), ", line 2: declares an XML entity"),
    ("corpus", "a.xml", ENTITY.format('SYSTEM "other.txt"'), ", line 2: declares an XML entity"),
    ("corpus", "a.xlsx", cut_short("story.xlsx"), ": is damaged"),
    ("corpus", "a.parquet", cut_short("story.parquet"), ": is damaged"),
    ("corpus", "a.txt.gz", gzip.compress(b"a dog " * 99)[:-9], ": cannot be read"),
    ("corpus", "a.zip", zipped({"b.txt": "dog"})[:-9], ": cannot be read"),
    ("corpus", "a.zip", zipped({}), ": is empty"),
    ("corpus", "a.zip", zipped({"b.txt": " " * 21_000_000}), ": unpacks to over the limit"),
    ("corpus", "a.txt", "nothing here", ", with the sample's words: none of the"),
    ("corpus", "a.txt", "a dog", ", with the sample's words: no target has the 5 mentions"),
    ("gold", "g.csv", "\n", ": is empty"),
    ("gold", "g.csv", "word,category\n", ": has no word with a category"),
    ("gold", "g.csv", "word,colour\ndog,brown\n", ", line 1: has no column 'category'"),
    ("gold", "g.csv", "n,category\n1,pet\n", ", line 1: has no column 'word'"),
    ("gold", "g.csv", "dog\ncat\n", ", line 1: has no column 'category'"),
    ("gold", "g.csv", "word,category,typicality\ndog,pet,high", ", line 2: typicality 'high'"),
    ("gold", "g.csv", "pet,,toy\ndog,pear,top\n", ", line 1: could have a column for each"),
    ("gold", "g.csv", "Tier,Hund,Kuh\nObst,Birne,Feige\n", ", line 1: could have a column"),
    ("gold", "g.csv", "dog,animal,pet\ncow,animal\nox,animal\n", ", line 1: has no known"),
    ("gold", "g.json", '{"pet": ["dog", "cat"]}', ": looks like JSON"),
    ("gold", "g.xls", "x", ": is damaged"),
    ("targets", "t.txt", "1\n2\n", ": has no words"),
    ("stimuli", "s.tsv", "", ": is empty"),
    ("stimuli", "s.tsv", "dog\tfur\ncat fur tail\n", ", line 2: has no tab"),
    ("stimuli", "s.tsv", "\tfur\n", ", line 1: has no target"),
]


@pytest.mark.parametrize(
    ("kind", "name", "content", "cause"), CASES, ids=[case[1] + case[3] for case in CASES]
)
def test_one_line(tmp_path, kind, name, content, cause):
    assert problem(**{kind: write(tmp_path, name, content)}).startswith(name + cause)


@pytest.mark.parametrize("kind", ["corpus", "gold", "targets", "stimuli"])
def test_a_missing_file(tmp_path, kind):
    assert problem(**{kind: tmp_path / "gone.csv"}) == "gone.csv: there is no such file or folder"


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (text, "MAX_LINE"),
        (archives, "MAX_UNPACKED"),
        (archives, "MAX_FILES"),
        (text, "MAX_WHOLE"),
        (standard, "MAX_TARGETS"),
        (reading, "MAX_TOKENS"),
    ],
)
def test_limits(tmp_path, monkeypatch, module, limit):
    path = write(tmp_path, "a.zip", zipped({"a.txt": f"a dog {limit}", "b.cha": "*MOT:\ta cat ."}))
    monkeypatch.setattr(module, limit, 1)
    assert "the limit of" in problem(corpus=path)


def test_entities_in_a_workbook_are_not_expanded(tmp_path):
    with zipfile.ZipFile(FORMATS / "gold_columns.xlsx") as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    (name,) = (name for name in parts if ">dog<" in parts[name])
    parts[name] = '<!DOCTYPE d [<!ENTITY e "dog">]>' + parts[name].replace(">dog<", ">&e;<")
    assert problem(gold=write(tmp_path, "g.xlsx", zipped(parts))).startswith("g.xlsx: is damaged")


def test_an_archive_writes_nothing(tmp_path):
    members = {"../out.txt": "up", str(tmp_path / "root.txt"): "absolute"}
    path = write(tmp_path / "in", "a.zip", zipped(members))
    corpus = read_corpus(path)
    assert sorted(units(corpus, corpus.paragraph_starts)) == ["absolute", "up"]
    assert set(tmp_path.rglob("*")) == {path.parent, path}


def test_an_accent_far_into_a_windows_file(tmp_path):
    path = write(tmp_path, "a.txt", ("plain words\n" * 60_000 + "café").encode("cp1252"))
    assert read_corpus(path).forms[-1] == "café"


def test_a_cache_that_cannot_be_written_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCAT_HOME", str(write(tmp_path, "not a folder", "")))
    monkeypatch.setattr(reading, "_CACHED_FROM", 0)
    assert read_corpus(write(tmp_path, "a.txt", "two dogs")).word_count == 2
