"""The lemma of a word, in any language."""

from functools import cache

import simplemma
from simplemma.strategies import DefaultStrategy

from semcat_core.corpus.language import english
from semcat_core.corpus.language.languages import DICTIONARIES, dictionary
from semcat_core.corpus.language.tokens import word_key

_CAPITALISED_NOUNS = ("de", "lb")
_COMPOUND_MARKS = "#_=+|"
_LEMMATISER = simplemma.Lemmatizer(
    cache_max_size=0, lemmatization_strategy=DefaultStrategy(dictionary_factory=DICTIONARIES)
)


def lemmatise(form: str, language: str = "en", word_class: str = "") -> str:
    """The lemma of a word, spelled as by ``word_key``. English takes a Universal tag into account.

    Outside English, a form that is a dictionary word in its own right stays as it is. Italian
    "letto" (bed) is also a participle of "leggere", and simplemma alone would always say so.

    >>> lemmatise("Singing"), lemmatise("letto", "it"), lemmatise("letti", "it")
    ('sing', 'letto', 'letto')
    """
    word = word_key(form, language)
    if language == "en":
        return english.lemma(word, word_class)
    if not word or not (headwords := _headwords(language)):
        return word
    cased = word.capitalize() if language in _CAPITALISED_NOUNS and form[0].isupper() else word
    lemma = word_key(_LEMMATISER.lemmatize(cased, language), language)
    # Most Dutch plurals are infinitives too, and "boeken" is books far more often than to book.
    is_dutch_plural = language == "nl" and word in (lemma + "en", lemma + lemma[-1:] + "en")
    return word if cased in headwords and not is_dutch_plural else lemma


def given_lemma(lemma: str, form: str, language: str) -> str:
    """A file's own lemma, spelled as by ``word_key``, without the marks between its parts.

    >>> given_lemma("jää#kaappi", "jääkaapissa", "fi"), given_lemma("ice_cream", "ice_creams", "en")
    ('jääkaappi', 'ice_cream')
    """
    for mark in _COMPOUND_MARKS:
        if mark in lemma[1:-1] and mark not in form:
            lemma = lemma.replace(mark, "-" if "-" in form and "-" not in lemma else "")
    return word_key(lemma, language)


@cache
def _headwords(language: str) -> frozenset[str]:
    return frozenset(dictionary(language).values())
