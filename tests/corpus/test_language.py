import pytest
from hypothesis import given
from hypothesis import strategies as st

from semcat_core.corpus import builder
from semcat_core.corpus.language.english import plurals
from semcat_core.corpus.language.guess import guess_language
from semcat_core.corpus.language.languages import LANGUAGES, language_name
from semcat_core.corpus.language.lemmas import lemmatise
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tokens import tokenise
from tests.corpus.texts import corpus_of, cut, mentions, units


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("en", "The dog’s bone isn’t here.", "The dog 's bone is n't here ."),
        ("en", "'Dogs' at 3.5 o'clock—well-known", "' Dogs ' at 3.5 o'clock — well-known"),
        ("en", "_fine_ ele\u00adphant ﬁsh cafe\u0301", "_ fine _ elephant fish café"),
        ("fr", "L’histoire qu’il a lue aujourd’hui", "L' histoire qu' il a lue aujourd'hui"),
        ("it", "dell’acqua e un'arancia", "dell' acqua e un' arancia"),
        ("el", "Ο σκύλος γαβγίζει, έτσι;", "Ο σκύλος γαβγίζει , έτσι ;"),
        ("hi", "कुत्ता भौंकता है।", "कुत्ता भौंकता है ।"),
        ("zh", "我们喜欢苹果和香蕉。", "我们 喜欢 苹果 和 香蕉 。"),
        ("zh", "我们喜欢 苹果 和 香蕉 。", "我们喜欢 苹果 和 香蕉 。"),
    ],
)
def test_tokens(language, text, tokens):
    assert tokenise(text, language) == tokens.split()


def test_lemmas():
    words = ["Went", "gone", "shelves", "1960s", "T-shirts", "best-known", "mice"]
    assert " ".join(map(lemmatise, words)) == "go go shelf 1960s t-shirt best-known mouse"
    assert lemmatise("İnekler", "tr") == "inek"
    assert lemmatise("Schloss", "de") != lemmatise("schloss", "de") == "schließen"
    assert "saves" not in plurals("safe")


def test_sentences_end_at_full_stops_but_not_abbreviations():
    corpus = corpus_of('Dr. J. Doe said "Go!" He went, e.g. to a.com. So . no', "Next")
    assert units(corpus, corpus.sentence_starts) == [
        'Dr . J . Doe said " Go ! "',
        "He went , e . g . to a . com .",
        "So .",
        "no",
        "Next",
    ]
    chinese = corpus_of("他说：“我喜欢苹果。”然后他走了！", language="zh")
    assert [s[-3:] for s in units(chinese, chinese.sentence_starts)] == ["。 ”", "了 ！"]


@given(st.lists(st.text("ab Z.'é,\t\u00a0\u200b3-。", max_size=20), max_size=8), st.integers(1, 40))
def test_the_builder_gives_the_tokens_of_each_paragraph_whatever_its_batches(paragraphs, batch):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builder, "_BATCH", batch)
        patch.setattr(builder, "_MOST_CHUNKS", 3)
        corpus = corpus_of(*paragraphs)
    expected = [" ".join(tokens) for tokens in map(tokenise, paragraphs) if tokens]
    assert units(corpus, corpus.paragraph_starts) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The war is over and a man has his hat on, so we are all at home."),
        ("en", "die hat war dog cat die hat war"),
        ("de", "Der Hund und die Katze sind nicht in dem Garten, aber wir haben sie gesehen."),
        ("es", "El perro y el gato están en la casa, pero los niños no quieren jugar con ellos."),
        ("el", "Ο σκύλος και η γάτα είναι στο σπίτι, αλλά δεν θα μείνουν για πολύ με τα παιδιά."),
        ("zh", "我们喜欢 Apple 的苹果和香蕉。"),
    ],
)
def test_the_language_is_told_from_the_text(language, text):
    assert guess_language(text) == language


def test_other_languages_match_by_lemma():
    greek = corpus_of("Ο ΣΚΎΛΟΣ είδε τους σκύλους και το νερό.", language="el")
    assert mentions(greek, ["σκύλος"]) == {"σκύλος": 2}
    french = corpus_of("L’histoire des chevaux et d’un ours polaire.", language="fr")
    assert cut(french, ["cheval", "ours polaire"])[0] == ("cheval", ["histoire", "ours polaire"])


def test_every_language_has_a_name_and_english_stops_no_concrete_noun():
    assert all(language_name(code) != code for code in LANGUAGES)
    assert stop_words("en").isdisjoint(["fire", "bill", "saw", "back", "top", "well"])
