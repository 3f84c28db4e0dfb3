"""Lemmas, the folding of spellings, stop lists, and languages that cannot be cut into words."""

import pytest

from semcat_core.corpus.language import english
from semcat_core.corpus.language.languages import LANGUAGES, OTHER
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tokens import word_key
from semcat_core.corpus.reading import ReadingOptions, read_corpus
from semcat_core.corpus.windows import WindowOptions, cut_documents, frequent_words
from semcat_core.errors import InputError
from tests.corpus.texts import KEEP_ALL, corpus_of, cut, mentions, write


def conllu(*tokens):
    return "".join(
        f"{n}\t{form}\t{lemma}\tNOUN\t_\t_\t0\tdep\t_\t_\n"
        for n, (form, lemma) in enumerate(tokens, 1)
    )


def test_english_lemmas_are_real_words():
    expected = {
        "play": "playing played",
        "sing": "singing sang",
        "fix": "fixing fixed",
        "mix": "mixing mixed",
        "think": "thinking thought",
        "grow": "growing",
        "hop": "hopping",
        "hope": "hoping",
        "swing": "swinging swing",
        "seed": "seed seeds",
        "woman": "women",
        "big": "bigger",
        "wugging": "wugging",
    }
    for lemma, forms in expected.items():
        assert {english.lemma(form) for form in forms.split()} == {lemma}


def test_the_sample_has_these_lemmas():
    corpus = read_corpus()
    counts = dict(zip(corpus.lemmas, corpus.lemma_counts, strict=True))
    assert counts["sing"] > 20 * counts["singe"]
    assert counts.keys().isdisjoint(["playe", "mixe", "thinke", "growe"])


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("it", "Leggiamo i libri. Le navi sono nei porti.", {"letto": {}, "porta": {}}),
        ("it", "Il letto e due letti, leggendo.", {"letto": {"letto": 1, "letti": 1}}),
        ("nl", "Zij fietst met boeken.", {"boek": {"boeken": 1}, "been": {}}),
        ("es", "Ellos vienen y salen con dos vinos.", {"vino": {"vinos": 1}, "sal": {}}),
        ("fr", "Nous sommes ici, et vous lisez.", {"été": {}, "lit": {}}),
        ("en", "She was born, and flew.", {"bear": {}, "fly": {}}),
    ],
)
def test_no_target_collects_another_words_mentions(language, text, expected):
    corpus = corpus_of(text, "ok", language=language)
    forms = cut_documents(corpus, [*expected, "ok"], WindowOptions(**KEEP_ALL))[1].forms
    assert {target: forms[target] for target in expected} == expected


@pytest.mark.parametrize(
    ("language", "listed", "written"),
    [
        ("tr", "Irmak", "ırmak"),
        ("tr", "İncir", "incir"),
        ("tr", "ışık", "IŞIK"),
        ("fr", "Eléphant", "éléphant"),
        ("el", "ΓΑΤΑ", "γάτα"),
        ("de", "STRASSE", "Straße"),
        ("ru", "ёж", "еж"),
        ("ru", "коро\u0301ва", "корова"),
        ("he", "כֶּלֶב", "כלב"),
    ],
)
def test_lists_and_text_are_folded_alike(language, listed, written):
    target = word_key(listed, language)
    assert mentions(corpus_of(written, language=language), [target]) == {target: 1}


@pytest.mark.parametrize(
    ("language", "form", "lemma", "target"),
    [
        ("fi", "lentokoneessa", "lento#kone", "lentokone"),
        ("et", "raudteel", "raud_tee", "raudtee"),
        ("ar", "البيوت", "بَيت", "بيت"),
    ],
)
def test_marks_in_a_files_own_lemmas(tmp_path, language, form, lemma, target):
    path = write(tmp_path, "t.conllu", conllu((form, lemma)))
    assert mentions(read_corpus(path, ReadingOptions(language=language)), [target]) == {target: 1}


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("de", "mann tag jahr zeit mensch kind gut groß gehen sagen"),
        ("fr", "homme jour temps maison voiture petit dire"),
        ("es", "hombre día casa tiempo trabajo grande decir"),
        ("it", "uomo giorno casa tempo lavoro grande dire"),
        ("pt", "homem dia casa tempo trabalho grande dizer"),
        ("nl", "man dag huis tijd goed zeggen"),
        ("ru", "человек день дом время рука голова сказать"),
    ],
)
def test_stop_lists_hold_no_content_words(language, words):
    assert stop_words(language).isdisjoint(words.split())


def test_every_language_has_a_stop_list():
    assert [code for code in LANGUAGES if not stop_words(code)] == [OTHER]
    corpus = corpus_of("Das Kind sieht jeden Tag eine Kuh.", language="de")
    assert cut(corpus, ["kuh"]) == [("kuh", ["kind", "sehen", "tag"])]


@pytest.mark.parametrize("chosen", [None, "en", "zh", OTHER])
@pytest.mark.parametrize(
    ("name", "text"),
    [("Japanese", "池のそばで馬がにんじんを食べた。"), ("Thai", "ม้ากินแครอทอยู่ข้างบ่อน้ำ")],
)
def test_text_that_cannot_be_cut_into_words_is_refused(tmp_path, name, text, chosen):
    with pytest.raises(InputError, match=f"is in {name}, which SemCat cannot cut into words"):
        read_corpus(write(tmp_path, "t.txt", text), ReadingOptions(language=chosen))


def test_it_is_read_once_it_has_spaces(tmp_path):
    path = write(tmp_path, "t.txt", "馬 が にんじん を 食べた 。")
    corpus = read_corpus(path, ReadingOptions(language=OTHER))
    assert mentions(corpus, ["にんじん"]) == {"にんじん": 1}


def test_a_language_without_a_dictionary_is_not_read_as_english(tmp_path):
    text = "Txakurra eta katua lorategian daude, baina ez dute jan nahi gaur goizean."
    assert read_corpus(write(tmp_path, "t.txt", text)).language == "eu"


def test_frequent_words_are_counted_as_they_would_be_found():
    corpus = corpus_of(*["Hens ran, and foxes ran and ran."] * 5)
    assert frequent_words(corpus, WindowOptions(), 2) == {"hen": 5, "fox": 5}
