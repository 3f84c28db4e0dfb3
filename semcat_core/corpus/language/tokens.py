"""Tokens, and the spelling under which words are compared."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, product

import regex

from semcat_core.corpus.language.languages import dictionary

_PLAIN = str.maketrans(
    {
        "’": "'",
        "ʼ": "'",
        "‐": "-",
        "‑": "-",
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
    }
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)
# Arabic and Hebrew vowel points, Arabic's stretching stroke, and stress on Cyrillic vowels
_OPTIONAL_MARKS = regex.compile(
    r"[\u064b-\u0652\u0670\u0640]|(?=\p{Mn})\p{Hebrew}|(?<=\p{Cyrillic})[\u0300\u0301]"
)
_INTERCHANGEABLE = str.maketrans(
    dict(zip("ёşţ", "еșț", strict=True))
    | {"œ": "oe", "ĳ": "ij", "\u200c": ""}
    | dict.fromkeys("\u0622\u0623\u0625\u0671", "\u0627")  # alef, with and without hamza
    | {"\u06cc": "\u064a", "\u06a9": "\u0643"}  # Persian and Arabic yeh and kaf
)
_ACUTES = dict(zip("aeiou", "áéíóú", strict=True))
_LOST_IN_CAPITALS = {  # what each plain capital may stand for
    "fr": {"a": "àâ", "c": "ç", "e": "éèê", "i": "îï", "o": "ô", "u": "û"},
    "el": dict(zip("αεηιουω", "άέήίόύώ", strict=True)),
    "es": _ACUTES,
    "gl": _ACUTES,
    "pt": _ACUTES | {"a": "áâã", "e": "éê", "o": "óôõ", "c": "ç"},
    "ca": _ACUTES | {"a": "à", "e": "éè", "o": "óò"},
    "it": {"a": "à", "e": "éè", "i": "ì", "o": "ò", "u": "ù"},
}
_MOST_CAPITALS = 10  # in one word, that are tried with an accent
_ELIDED = {  # what stands before the apostrophe in l'histoire
    "fr": r"(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)",
    "ca": r"[dlmnst]",
    "it": r"\p{L}+",
}
_CLITIC = r"(?:n't|'(?:s|re|ve|ll|d|m))"
_SIMPLE_CHUNK = re.compile(r'(["(]*)([A-Za-z]+(?:-[A-Za-z]+)*|[0-9]+)([").,;:!?]*)')
_LETTER = regex.compile(r"\p{L}")
_HAN = regex.compile(r"\p{Han}")
_SPACE_BEFORE_CLOSER = regex.compile(r" (?=[\p{Pe}\p{Pf}])")
_SEGMENT_LENGTH = 5  # Chinese with a space at least this often is segmented already.


def normalise(text: str) -> str:
    """Text with composed accents, straight apostrophes and no invisible characters."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_PLAIN)


def word_key(word: str, language: str = "en") -> str:
    """The spelling under which a word is counted, whether it comes from a list or from text.

    It has single spaces, no vowel or stress marks, and lower case by the language's rules:
    Turkish I is ı, and a capital gets back the accent that it was written without.

    >>> word_key("Ispanak", "tr"), word_key("ECOLE", "fr"), word_key(" Polar  Bear")
    ('ıspanak', 'école', 'polar bear')
    """
    if not word.isascii():
        word = _OPTIONAL_MARKS.sub("", normalise(word))
    elif language == "en":
        return " ".join(word.lower().split())
    return " ".join(_lower(part, language) for part in word.split())


def match_key(key: str) -> str:
    """A ``word_key`` with one letter for those that writers use freely for each other."""
    return key if key.isascii() else key.translate(_INTERCHANGEABLE)


def _lower(word: str, language: str) -> str:
    dotted = word.replace("İ", "i")
    lower = (dotted.replace("I", "ı") if language == "tr" else dotted).lower()
    marks = _LOST_IN_CAPITALS.get(language)
    if not marks or lower == word or len(lower) != len(word) or _is_listed(lower, language):
        return lower
    capitals = [at for at, letter in enumerate(word) if letter.isupper() and lower[at] in marks]
    for count in (1, 2):
        found = [
            spelling
            for places in combinations(capitals[:_MOST_CAPITALS], count)
            for spelling in _marked(lower, places, marks)
            if _is_listed(spelling, language)
        ]
        if found:
            return found[0] if len(found) == 1 else lower
    return lower


def _marked(word: str, places: Sequence[int], marks: Mapping[str, str]) -> Iterator[str]:
    """The spellings of a word with a marked letter in each of these places."""
    choices = [marks[letter] if at in places else letter for at, letter in enumerate(word)]
    return map("".join, product(*choices))


def _is_listed(word: str, language: str) -> bool:
    return word in dictionary(language)


def tokenise(text: str, language: str = "en") -> list[str]:
    """Words, numbers and punctuation marks, as written."""
    chunks = spaced(text, language).split()
    return [token for chunk in chunks for token in split_chunk(chunk, language)]


def spaced(text: str, language: str) -> str:
    """Text with spaces between its words. Only Chinese needs them put in."""
    if language != "zh" or len(text) / _SEGMENT_LENGTH <= len(text.split()) != 1:
        return text
    import rjieba

    return _SPACE_BEFORE_CLOSER.sub("", " ".join(rjieba.cut(text)))


def split_chunk(chunk: str, language: str) -> list[str]:
    """The tokens of text that has no spaces."""
    if simple := _SIMPLE_CHUNK.fullmatch(chunk):  # most are, and this is several times faster
        before, word, after = simple.groups()
        return [*before, word, *after]
    return _token_pattern(language).findall(normalise(chunk))


@cache
def _token_pattern(language: str) -> regex.Pattern[str]:
    """Clitics are tokens of their own, so that "dog's" mentions "dog"."""
    letter = r"[^\W_]"
    elided = _ELIDED.get(language, "(?:[dl]|qu)")
    word = rf"{letter}+(?:[-_'·]{letter}+)*"
    if language == "en":
        clitic = rf"{_CLITIC}(?!{letter})"
        word = rf"(?<={letter}){clitic}|^{clitic}|{letter}(?:(?!{clitic})[-_']?{letter})*"
    return regex.compile(rf"\d+(?:[.,]\d+)+|{elided}'(?=\p{{L}}{{2}}|[aàèy])|{word}|\S", regex.I)


def is_word(form: str) -> bool:
    """Whether a token has a letter in it."""
    return form.isalpha() or _LETTER.search(form) is not None


def han_count(text: str) -> int:
    """The number of Chinese characters in a text."""
    return 0 if text.isascii() else len(_HAN.findall(text))
