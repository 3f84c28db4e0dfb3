"""Tell a text's language."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

import regex

from semcat_core.corpus.language import english
from semcat_core.corpus.language.languages import LANGUAGES, OTHER, dictionary, language_code
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tokens import han_count, tokenise, word_key

_UNSPACED_SCRIPTS = {
    "ja": regex.compile(r"[\p{Hiragana}\p{Katakana}]"),
    "ko": regex.compile(r"\p{Hangul}"),  # Its spaces leave particles attached to the nouns.
    "th": regex.compile(r"\p{Thai}"),
    "lo": regex.compile(r"\p{Lao}"),
    "km": regex.compile(r"\p{Khmer}"),
    "my": regex.compile(r"\p{Myanmar}"),
    "bo": regex.compile(r"\p{Tibetan}"),
}

_LATIN = regex.compile(r"\p{Latin}")
_CLEARLY_ENGLISH = 0.8  # share of words that are English. Names and slips make up the rest.
_LEAST_FUNCTION_WORDS = 0.15  # They make up 40% of running text, or more.
_LEAST_DISTINCT = 3
_SURE = 0.9
_LONGEST_MEAN_WORD = 6  # letters


def guess_language(text: str) -> str:
    """The code of a text's language, which need not be among ``LANGUAGES``.

    The script decides where it can. Otherwise py3langid proposes languages, and the text's words
    must bear one out, since it is also sure of itself on word lists and on invented words.

    >>> guess_language("Der Hund ist nicht in dem Garten."), guess_language("wug dax wug")
    ('de', 'en')
    """
    if unspaced := unspaced_language(text):
        return unspaced
    letters = sum(map(str.isalpha, text))
    if han_count(text) > 0.3 * letters:
        return "zh"
    words = Counter(word_key(token) for token in tokenise(text) if _is_plain_word(token))

    def share(is_known: Callable[[str], bool]) -> float:
        return sum(count for word, count in words.items() if is_known(word)) / (words.total() or 1)

    english_stops = stop_words("en")
    in_english = share(lambda word: word in english_stops or english.is_known(word))
    if in_english >= _CLEARLY_ENGLISH or not words:
        return "en"
    ranked = [(language_code(code) or OTHER, odds) for code, odds in _identifier().rank(text)[:5]]
    best = ranked[0][0]
    is_sure = sum(odds for code, odds in ranked if code == best) > _SURE
    for code in [best] if is_sure else [code for code, _ in ranked]:
        stops = stop_words(code)
        has_enough = len(stops & words.keys()) >= _LEAST_DISTINCT
        if has_enough and share(stops.__contains__) >= _LEAST_FUNCTION_WORDS:
            return code
    is_latin = len(_LATIN.findall(text)) > letters / 2
    if best in LANGUAGES and (is_sure or not is_latin):
        known = dictionary(best)
        if share(lambda word: word in known or word.capitalize() in known) > max(0.5, in_english):
            return best
    if is_latin and (in_english >= 0.5 or (text.isascii() and not is_sure)):
        return "en"
    return best if is_sure and best not in LANGUAGES else OTHER


def unspaced_language(text: str) -> str | None:
    """The language of a text, if its script shows that SemCat cannot cut it into words."""
    letters = sum(map(str.isalpha, text))
    for language, script in _UNSPACED_SCRIPTS.items():
        # Japanese may be mostly Chinese characters, and Chinese has no kana.
        if len(script.findall(text)) > (0.1 if language == "ja" else 0.3) * letters:
            return language
    return None


def is_segmented(text: str) -> bool:
    """Whether spaces come often enough to stand between words, and not just between clauses."""
    return sum(map(str.isalpha, text)) <= _LONGEST_MEAN_WORD * len(text.split())


def _is_plain_word(token: str) -> bool:
    return token[0].isalpha() and not any(map(str.isdigit, token))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
