"""The languages that can be read, and their dictionaries."""

from collections.abc import Mapping

from iso639 import Lang, is_language
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

OTHER = "und"
"""Any language with spaces between its words. It gets no lemmas and no stop list."""

LANGUAGES = (*sorted({*SUPPORTED_LANGUAGES, "zh"}), OTHER)
"""The languages that a user can choose: simplemma's, Chinese and ``OTHER``."""

DICTIONARIES = DefaultDictionaryFactory()

_CLOSEST = {  # the code under which a language's dictionary and stop list are kept
    "zh": "cmn yue wuu nan hak lzh",
    "nb": "no",
    "hbs": "hr sr bs sh cnr",
    "tl": "fil",
    "ar": "arb arz ary",
    "fa": "pes",
    "he": "hbo",
    "et": "ekk",
    "sw": "swh",
}
_CODES = {other: code for code, others in _CLOSEST.items() for other in others.split()}


def language_code(code: str) -> str | None:
    """SemCat's code for one of ISO 639, or None if there is no such language.

    >>> language_code("ita"), language_code("hrv"), language_code("jpn")
    ('it', 'hbs', 'ja')
    """
    code = code.lower().partition("-")[0]
    if code in LANGUAGES:
        return code
    if is_language(code, ("pt1", "pt2b", "pt3")):
        code = Lang(code).pt1 or Lang(code).pt3
        return _CODES.get(code, code)
    return _CODES.get(code)


def language_name(code: str) -> str:
    """A language's name in English."""
    if code == OTHER:
        return "Other language"
    name = Lang(code).name if is_language(code) else code
    return name.partition(" (")[0].replace("Modern ", "")


def dictionary(language: str) -> Mapping[str, str]:
    """The lemma of each form that simplemma lists. Empty for a language that it lacks."""
    return DICTIONARIES.get_dictionary(language) if language in SUPPORTED_LANGUAGES else {}
