"""Any usual encoding gives the text that was written."""

import gzip

import pytest

from semcat_core.corpus.reading import ReadingOptions, read_corpus
from semcat_core.errors import InputError
from semcat_core.io import text as text_module
from semcat_core.io.text import File, read_text
from tests.corpus.texts import mentions, write

POLISH = "Mały źrebak śpi na łące, a gęś i pszczoła są już przy płocie, bo świeci słońce.\n"
RUSSIAN = "Собака и кошка живут в большом доме, а корова пасётся на зелёном лугу у реки.\n"
TEXTS = [
    (POLISH, "cp1250"),
    (POLISH, "iso8859-2"),
    ("Příliš žluťoučký kůň běží přes louku a veverka šplhá na strom.\n", "cp1250"),
    (RUSSIAN, "cp1251"),
    (RUSSIAN, "koi8-r"),
    (RUSSIAN, "utf-16"),
    ("Küçük kuş ağaçta şarkı söylüyor ve ışık altında balık yüzüyor.\n", "cp1254"),
    ("Ο σκύλος και η γάτα είναι στο σπίτι με τα παιδιά.\n", "cp1253"),
    ("L’âne et la chèvre mangent près de la forêt, où le bœuf s’est égaré.\n", "cp1252"),
    ("我们喜欢吃苹果和香蕉，小狗在花园里跑来跑去。\n", "gbk"),
    ("我們喜歡吃蘋果和香蕉，小狗在花園裡跑來跑去。\n", "big5"),
    ("word,category\nźrebak,zwierzę\ngęś,zwierzę\nśliwka,owoc\nłoś,zwierzę\n", "cp1250"),
    ("word,category\nchèvre,animal\nâne,animal\npêche,fruit\n", "cp1252"),
]


@pytest.mark.parametrize(("text", "encoding"), TEXTS, ids=[encoding for _, encoding in TEXTS])
def test_the_encoding_is_detected(tmp_path, text, encoding):
    assert read_text(write(tmp_path, "t.txt", text.encode(encoding))) == text


def test_a_corpus_names_its_encoding_and_keeps_its_targets(tmp_path):
    corpus = read_corpus(write(tmp_path, "t.txt", (POLISH * 3).encode("cp1250")))
    assert (corpus.language, corpus.encodings) == ("pl", ("Windows-1250",))
    assert mentions(corpus, ["gęś", "źrebak"]) == {"gęś": 3, "źrebak": 3}


def test_a_stated_encoding_is_believed_and_a_given_one_comes_first(tmp_path):
    xml = '<?xml version="1.0" encoding="ISO-8859-2"?><text><u>crępe</u></text>'
    path = write(tmp_path, "t.xml", xml.encode("iso8859-2"))
    assert read_corpus(path).forms == ("crępe",)
    assert read_corpus(path, ReadingOptions(encoding="cp1252")).forms == ("crêpe",)


def test_bytes_that_do_not_fit_a_stated_encoding_are_never_patched(tmp_path):
    path = write(tmp_path, "t.cha", "@UTF8\n*MOT:\tun café .\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"t\.cha: is not all UTF-8: .*--encoding"):
        read_corpus(path)


@pytest.mark.parametrize("limit", [100, 10_000])
def test_a_compressed_file_is_read_whole_on_either_side_of_the_memory_limit(
    tmp_path, monkeypatch, limit
):
    monkeypatch.setattr(text_module, "MAX_WHOLE", limit)
    path = write(tmp_path, "t.txt.gz", gzip.compress((RUSSIAN * 9).encode("cp1251")))
    assert list(File.at(path).lines()) == [RUSSIAN] * 9
