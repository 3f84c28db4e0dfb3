"""Tokens, lemmas and plurals."""

import unicodedata
from functools import cache

import regex
import simplemma

# English clitics ("'s", "n't") become tokens of their own, so that "dog's" mentions "dog".
_TOKEN = regex.compile(
    r"\d+(?:[.,]\d+)+|\w+(?=n't\b)|n't\b|\w+(?:-\w+)*|'(?:s|re|ve|ll|d|m)\b|\S"
)
_WORD = regex.compile(r"\p{L}")
_IRREGULAR_ENDINGS = (
    ("mouse", "mice"), ("louse", "lice"), ("goose", "geese"), ("foot", "feet"),
    ("tooth", "teeth"), ("man", "men"), ("child", "children"), ("ox", "oxen"),
    ("cactus", "cacti"), ("fungus", "fungi"), ("octopus", "octopi"), ("larva", "larvae"),
    ("fe", "ves"), ("lf", "lves"), ("af", "aves"), ("arf", "arves"), ("oof", "ooves"),
)  # fmt: skip


def normalise(text: str) -> str:
    """Text with composed accents and straight apostrophes."""
    return unicodedata.normalize("NFC", text).replace("’", "'")


def word_key(word: str) -> str:
    """The spelling under which a listed word is compared: lower case, single spaces."""
    return " ".join(normalise(word).lower().split())


def tokenise(text: str, language: str = "en") -> list[str]:
    """Words, numbers and punctuation marks, as written."""
    return _TOKEN.findall(normalise(text))


def is_word(form: str) -> bool:
    """Whether a token has a letter in it."""
    return _WORD.search(form) is not None


@cache
def _lemmatiser() -> simplemma.Lemmatizer:
    return simplemma.Lemmatizer(cache_max_size=0)


def lemmatise(form: str, language: str = "en") -> str:
    """The lower-case lemma of a word, whatever its case as written."""
    return _lemmatiser().lemmatize(form.lower(), language).lower()


def plurals(noun: str) -> set[str]:
    """The spellings that an English noun's plural may have."""
    found = {noun + "es"} if noun.endswith(("s", "x", "z", "ch", "sh", "o")) else set()
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        found.add(noun[:-1] + "ies")
    elif not noun.endswith("s"):
        found.add(noun + "s")
    for singular, plural in _IRREGULAR_ENDINGS:
        if noun.endswith(singular):
            found.add(noun.removesuffix(singular) + plural)
    return found
