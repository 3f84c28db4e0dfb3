"""The default stop lists, which hold function words only."""

import tomllib
from functools import cache
from pathlib import Path

from semcat_core.corpus.language.tokens import word_key

LISTS = Path(__file__).with_name("function_words.toml")


@cache
def stop_words(language: str = "en") -> frozenset[str]:
    """The default stop list of a language. It is empty where none is known."""
    return frozenset(word_key(word, language) for word in _lists().get(language, "").split())


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(LISTS.read_text("utf-8"))
