"""Tokens, lemmas and plurals."""

import re
import unicodedata
from functools import cache

import regex
import simplemma
from simplemma.strategies import DictionaryLookupStrategy, RulesStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

LANGUAGES = tuple(sorted({*SUPPORTED_LANGUAGES, "zh"}))
"""simplemma's codes, and Chinese."""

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
# Of simplemma's steps, only these apply to an English word that is all letters.
_DICTIONARY, _RULES = DictionaryLookupStrategy(), RulesStrategy()
_TURKISH = str.maketrans("İI", "iı")
_CAPITALISED_NOUNS = ("de", "lb")

# Frequent English words that simplemma's dictionary gets wrong.
_CORRECTIONS = {
    "gone": "go",
    "worse": "bad",
    "shelves": "shelf",
    "leaves": "leaf",
    "lives": "life",
    "halves": "half",
    "calves": "calf",
}
_OWN_LEMMAS = """
bare capita don eighteenth lan lay maria media morals opera pliers propeller seventh slang span
unpaid wilder
"""
_CORRECTIONS |= {word: word for word in _OWN_LEMMAS.split()}
# Without the ending, these are other words.
_PLURAL_ONLY = """
bellows blinds blues boxers braces briefs checkers clothes customs draughts drapes dice flats fries
glasses goods greens jeans mars means news nylons oats overalls pants people scales shears shorts
slacks spectacles sweets tights tongs jacks trainers trunks woods
"""
_IRREGULAR_ENDINGS = (
    ("mouse", "mice"),
    ("louse", "lice"),
    ("goose", "geese"),
    ("foot", "feet"),
    ("tooth", "teeth"),
    ("man", "men"),
    ("child", "children"),
    ("ox", "oxen"),
    ("person", "people"),
    ("cactus", "cacti"),
    ("fungus", "fungi"),
    ("octopus", "octopi"),
    ("potamus", "potami"),
    ("nucleus", "nuclei"),
    ("larva", "larvae"),
    ("alga", "algae"),
    ("antenna", "antennae"),
    ("vertebra", "vertebrae"),
    ("bacterium", "bacteria"),
    ("eau", "eaux"),
    ("quiz", "quizzes"),
    ("sis", "ses"),
    ("knife", "knives"),
    ("wife", "wives"),
    ("life", "lives"),
    ("lf", "lves"),
    ("af", "aves"),
    ("arf", "arves"),
    ("hoof", "hooves"),
    ("thief", "thieves"),
)


def normalise(text: str) -> str:
    """Text with composed accents, straight apostrophes and no invisible characters."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_PLAIN)


def word_key(word: str) -> str:
    """The spelling under which a listed word is compared: lower case, single spaces."""
    return " ".join(normalise(word).lower().split())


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
    word = rf"{letter}+(?:[-_']{letter}+)*"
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


@cache
def _lemmatiser() -> simplemma.Lemmatizer:
    return simplemma.Lemmatizer(cache_max_size=0)


def lemmatise(form: str, language: str = "en") -> str:
    """The lower-case lemma of a word. Its case matters only where nouns have capitals."""
    word = (form.translate(_TURKISH) if language == "tr" else form).lower()
    if language == "zh" or not word:
        return word
    if language != "en":
        cased = word.capitalize() if language in _CAPITALISED_NOUNS and form[0].isupper() else word
        return _lemmatiser().lemmatize(cased, language).lower()
    if word in _CORRECTIONS:
        return _CORRECTIONS[word]
    if word.isalpha():
        found = _DICTIONARY.get_lemma(word, language) or _RULES.get_lemma(word, language)
        return (found or word).lower()
    # The dictionary respells these ("1960s" as "nineteen-sixties"), so only a plural is undone.
    head, hyphen, last = word.rpartition("-")
    if last.isalpha() and last != (lemma := lemmatise(last)) and last in plurals(lemma):
        return head + hyphen + lemma
    return word


def singular(noun: str) -> str:
    """The singular of an English noun that is listed in its plural, or else the noun itself."""
    lemma = lemmatise(noun)
    return lemma if noun in plurals(lemma) and noun not in _PLURAL_ONLY.split() else noun


def plurals(noun: str) -> set[str]:
    """The spellings that an English noun's plural may have."""
    found = {noun + "es"} if noun.endswith(("s", "x", "z", "ch", "sh", "o")) else set()
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        found.add(noun[:-1] + "ies")
    elif not noun.endswith("s"):
        found.add(noun + "s")
    for ending, plural in _IRREGULAR_ENDINGS:
        if noun.endswith(ending):
            found.add(noun.removesuffix(ending) + plural)
    return found
