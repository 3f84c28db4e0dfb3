"""The languages that can be read, and their dictionaries."""

from collections.abc import Mapping

from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

LANGUAGES = tuple(sorted({*SUPPORTED_LANGUAGES, "zh"}))
"""simplemma's codes, and Chinese."""

DICTIONARIES = DefaultDictionaryFactory()

_LISTED = """
ar Arabic, ast Asturian, bg Bulgarian, ca Catalan, cs Czech, cy Welsh, da Danish, de German,
el Greek, en English, enm Middle English, eo Esperanto, es Spanish, et Estonian, fa Persian,
fi Finnish, fr French, ga Irish, gd Scottish Gaelic, gl Galician, grc Ancient Greek, gv Manx,
hbs Serbo-Croatian, he Hebrew, hi Hindi, hu Hungarian, hy Armenian, id Indonesian, is Icelandic,
it Italian, ka Georgian, la Latin, lb Luxembourgish, lt Lithuanian, lv Latvian, mk Macedonian,
ml Malayalam, ms Malay, nb Norwegian Bokmål, nl Dutch, nn Norwegian Nynorsk, pl Polish,
pt Portuguese, ro Romanian, ru Russian, se Northern Sami, sk Slovak, sl Slovenian, sq Albanian,
sv Swedish, sw Swahili, tl Tagalog, tr Turkish, uk Ukrainian, zh Chinese
"""
_NAMES = dict(entry.strip().split(" ", 1) for entry in _LISTED.split(","))


def language_name(code: str) -> str:
    """A language's name in English, or its code if it has none here."""
    return _NAMES.get(code, code)


def dictionary(language: str) -> Mapping[str, str]:
    """The lemma of each form that simplemma lists. Empty for a language that it lacks."""
    return DICTIONARIES.get_dictionary(language) if language in SUPPORTED_LANGUAGES else {}
