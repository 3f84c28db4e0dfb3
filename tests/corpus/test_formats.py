import gzip
import json
import lzma
import textwrap
import zipfile

import conllu
import pytest

from semcat_core.corpus import reading
from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.reading import ReadingOptions, read_corpus
from semcat_core.corpus.stimuli import looks_like_stimuli, read_stimulus_file
from semcat_core.corpus.windows import WindowOptions
from tests.corpus.texts import FORMATS, analyses, listed, units, write

PROSE = (FORMATS / "story.txt").read_text().split("\n\n")


def read_stimuli(path):
    return read_stimulus_file(path).documents()


def chat(age, *lines):
    head = "@UTF8\n@Begin\n@Participants:\tCHI Target_Child, MOT Mother, FAT Father\n"
    return head + f"@ID:\teng|x|CHI|{age}|||||Target_Child|||\n" + "\n".join(lines) + "\n@End\n"


def paragraphs(path, **options):
    corpus = read_corpus(path, ReadingOptions(**options))
    return units(corpus, corpus.paragraph_starts)


@pytest.mark.parametrize("path", sorted(FORMATS.glob("story*")), ids=lambda path: path.name)
def test_every_format_of_the_story_gives_the_same_documents(path):
    def documents(corpus):
        boundary = "sentence" if path.suffix == ".cha" else "paragraph"
        spec = DataSpec(
            corpus=corpus, gold=FORMATS / "gold.csv", windows=WindowOptions(boundary=boundary)
        )
        return listed(load_dataset(spec).documents)

    found = documents(path)
    assert found == documents(FORMATS / "story.jsonl")
    assert len(found) == 30
    assert (found[0][0], found[0][1][:3]) == ("dog", ["cat", "fur", "tail"])


@pytest.mark.parametrize("suffix", ["cha", "conllu", "xml", "jsonl"])
def test_a_format_is_known_without_its_extension(tmp_path, suffix):
    path = FORMATS / f"story.{suffix}"
    renamed = write(tmp_path, "story.txt", path.read_bytes())
    assert analyses(read_corpus(renamed)) == analyses(read_corpus(path))


@pytest.mark.parametrize(("name", "language"), [("french", "fr"), ("chinese", "zh")])
def test_the_examples_in_other_languages(name, language):
    spec = DataSpec(corpus=FORMATS / f"{name}.txt", gold=FORMATS / f"{name}_gold.csv")
    dataset = load_dataset(spec)
    assert dataset.corpus.language == language
    assert list(dataset.audit.mentions.values()) == [5] * 4


def test_folders_zips_and_compression(tmp_path):
    files = {"ch10.txt.gz": gzip.compress(b"ten"), "ch2.txt.xz": lzma.compress(b"two")}
    files |= {"sub/z.txt": b"last", "README": b"about", "cover.png": b"\0", ".DS_Store": b"\0"}
    with zipfile.ZipFile(tmp_path / "book.zip", "w") as archive:
        for name, content in files.items():
            write(tmp_path / "book", name, content)
            archive.writestr(name, content)
    for path in (tmp_path / "book", tmp_path / "book.zip"):
        assert paragraphs(path) == ["two", "ten", "last"]
        assert read_corpus(path).notes[0].endswith("skipped: README and 1 more")


@pytest.mark.parametrize("width", [40, 72, 100])
@pytest.mark.parametrize("indent", ["", "    "])
def test_hard_wrapped_text_keeps_its_paragraphs(tmp_path, width, indent):
    filled = [textwrap.fill(text, width, initial_indent=indent) for text in PROSE]
    path = write(tmp_path, "wrapped.txt", ("\n" if indent else "\n\n").join(filled))
    assert paragraphs(path) == paragraphs(FORMATS / "story.jsonl")
    assert len(paragraphs(path, wrapped=False)) == sum(text.count("\n") + 1 for text in filled)


def test_hard_wrapped_chinese_is_joined_without_spaces(tmp_path):
    whole = (FORMATS / "chinese.txt").read_text(encoding="utf-8").split()
    path = write(tmp_path, "zh.txt", "\n\n".join(textwrap.fill(text, 19) for text in whole))
    assert paragraphs(path) == paragraphs(FORMATS / "chinese.txt")


@pytest.mark.parametrize("end", ["", "."])
def test_a_sentence_a_line_is_not_taken_for_wrapping(tmp_path, end):
    lines = [line + end for line in " ".join(" ".join(PROSE).split())[:-1].split(". ")]
    assert len(paragraphs(write(tmp_path, "lines.txt", "\n".join(lines)))) == 15


def test_records_keep_their_titles_and_metadata(tmp_path):
    text = 'ID;Speech;age_months\n7;"null; NA\ntrue";18.5\n8;;\n9;nan;\n'
    corpus = read_corpus(write(tmp_path, "t.csv", text), ReadingOptions(text_column="speech"))
    assert units(corpus, corpus.paragraph_starts) == ["null ; NA", "true", "nan"]
    assert (corpus.titles, corpus.metadata) == (("7", "9"), {"age_months": [18.5, None]})
    assert corpus.notes == ("rows without text were skipped: t.csv, line 4",)


def test_a_tsv_that_quotes_nothing(tmp_path):
    path = write(tmp_path, "t.tsv", 'id\ttext\n1\t"Hi," I said\n2\t"Open\n3\tend\n')
    assert paragraphs(path) == ['" Hi , " I said', '" Open', "end"]


def test_a_json_list_tokens_and_half_a_surrogate(tmp_path):
    records = [{"Text": ["a", "dog"]}, "a cat \ud83d"]
    path = write(tmp_path, "t.json", json.dumps(records, indent=1))
    assert paragraphs(path) == ["a dog", "a cat ?"]


def test_chat_speakers_and_ages(tmp_path):
    write(tmp_path, "a.cha", chat("", "*MOT:\tunknown ."))
    write(tmp_path, "b.cha", chat("10;00.", "*FAT:\told .", "*CHI:\tmine ."))
    write(tmp_path, "c.cha", chat("2;06.", "*MOT:   young +..."))
    assert paragraphs(tmp_path) == ["young .", "old .", "unknown ."]
    assert read_corpus(tmp_path).metadata["age_months"] == [30, 120, None]
    assert paragraphs(tmp_path, by_age=False) == ["unknown .", "old .", "young ."]
    assert paragraphs(tmp_path, speakers=["chi", "FAT"]) == ["old . mine ."]


def test_chat_uses_the_mor_tier_and_survives_a_misaligned_one(tmp_path):
    text = chat(
        "2;00.",
        "*MOT:\tit's <a cat> [//] &-uh baby , teddy+bear leaves .",
        "%mor:\tpro|it~cop|be&3S n|babe&dn-Y cm|cm n|+n|teddy+n|bear\n\tv|leave-3S .",
        "*MOT:\tthe dogs ran xxx .",
        "%mor:\tdet|the n|dog-PL .",
    )
    corpus = read_corpus(write(tmp_path, "t.cha", text))
    assert analyses(corpus) == [
        ("it", "it", "pro"),
        ("'s", "be", "cop"),
        ("baby", "baby", "n"),
        ("teddy_bear", "teddy_bear", "n"),
        ("leaves", "leave", "v"),
        ("the", "the", ""),
        ("dogs", "dog", ""),
        ("ran", "run", ""),
    ]
    assert corpus.notes[0].endswith("read without it: t.cha, utterance 2")


def test_chinese_chat_keeps_its_characters(tmp_path):
    path = write(tmp_path, "t.cha", chat("3;", "*MOT:\t猫 .", "%mor:\tn|mao1=cat ."))
    assert analyses(read_corpus(path)) == [("猫", "猫", "n")]


def test_conllu_agrees_with_the_conllu_library(tmp_path):
    rows = ["1-2 du _ _", "1 de de ADP", "2 le le DET", "2.1 est être AUX", "3 Pains xyz NOUN"]
    extra = "".join("\t".join([*row.split(), *"______"]) + "\n" for row in rows)
    text = (FORMATS / "story.conllu").read_text() + extra
    expected = [
        (token["form"], token["lemma"], token["upos"])
        for sentence in conllu.parse(text)
        for token in sentence
        if isinstance(token["id"], int) and token["upos"] != "PUNCT"
    ]
    corpus = read_corpus(write(tmp_path, "t.conllu", text))
    assert analyses(corpus) == expected
    assert corpus.titles[-3:] == ("Pets", "Orchard", "Street")


def test_tagged_text(tmp_path):
    corpus = read_corpus(write(tmp_path, "a", "and/or/cc dog's/nn$ 是/V_11 ran/vbd 1/2/cd"))
    assert analyses(corpus)[:4] == [
        ("and/or", "and/or", "cc"),
        ("dog", "dog", "nn$"),
        ("'s", "'s", "nn$"),
        ("是", "是", "V_11"),
    ]
    assert read_corpus(write(tmp_path, "b", "dogs_NNS bark_VBP")).tags == ("NNS", "VBP")


def test_bnc_speech_with_multiwords_and_gaps(tmp_path):
    text = """<bncDoc><teiHeader><title> Talk </title><p>No text</p></teiHeader><stext>
    <u who="A"><s><mw c5="AV0"><w c5="PRF" hw="of">Of </w><w c5="NN1" hw="course">course</w></mw>
    <gap/><c c5="PUN">!</c></s></u>
    <u><s><w c5="NN2" hw="goose">geese </w></s></u></stext></bncDoc>"""
    corpus = read_corpus(write(tmp_path, "t.xml", text))
    assert units(corpus, corpus.paragraph_starts) == ["Of course !", "geese"]
    assert (corpus.titles, analyses(corpus)[-1]) == (("Talk",), ("geese", "goose", "NN2"))


def test_stimuli_are_taken_as_they_are(tmp_path):
    text = 'Target\tContext\nA1\tthe 0 "Dogs\n\npolar bear\tnull\tNA\nB\t\n'
    path = write(tmp_path, "s.tsv", text)
    assert listed(read_stimuli(path)) == [
        ("A1", ["the", "0", '"Dogs']),
        ("polar bear", ["null"]),
        ("B", []),
    ]
    gold = write(tmp_path, "g.csv", "word,category\na1,x\nb,y\n")
    assert load_dataset(DataSpec(stimuli=path, gold=gold)).gold.words == ("A1", "B")
    assert load_dataset(DataSpec(stimuli=path)).gold is None
    quoted = write(tmp_path, "q.tsv", 'My stimuli\t\n"dog"\t"fur tail"\n')
    assert listed(read_stimuli(quoted)) == [("dog", ["fur", "tail"])]
    assert looks_like_stimuli(FORMATS.parent / "toy_stimuli.tsv")
    assert not any(map(looks_like_stimuli, FORMATS.glob("story*")))


@pytest.mark.parametrize(
    "text",
    [
        "id\ttarget\tcontext\tcategory\n1\tdog\tfur tail\tanimal\n",
        "\tcontext_words\tstimulus\n0\tfur tail\tdog\n",
        "target\tfeature1\tfeature2\ndog\tfur\ttail\ntarget\tfeature1\tfeature2\n",
        "target\tcontext\ndog\tfur\ttail\n",
    ],
)
def test_a_header_picks_the_columns_of_stimuli(tmp_path, text):
    assert listed(read_stimuli(write(tmp_path, "s.tsv", text))) == [("dog", ["fur", "tail"])]


def test_a_table_that_excel_saved_as_text(tmp_path):
    text = 'speaker\ttext\nAnn\t"a ""big""\ndog" \nBob\ta cat\n'.encode("utf-16")
    assert paragraphs(write(tmp_path, "t.txt", text)) == ['a " big "', "dog", "a cat"]


def test_the_cache_goes_by_content_and_survives_damage(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path))
    monkeypatch.setattr(reading, "_CACHED_FROM", 0)
    path = write(tmp_path, "t.txt", "one dog")
    digest = read_corpus(path).content_hash
    with monkeypatch.context() as patch:
        patch.delattr(reading, "_built")
        assert read_corpus(path).content_hash == digest
    (cached,) = tmp_path.glob("cache/results/*/corpus-*")
    cached.write_bytes(cached.read_bytes()[:200])
    assert read_corpus(path).content_hash == digest
    path.write_text("one cat")
    assert paragraphs(path) == ["one cat"]
