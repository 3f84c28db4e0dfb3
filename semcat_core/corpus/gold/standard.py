"""Gold standards: which categories each word belongs to."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from semcat_core.corpus.documents import MAX_TARGETS
from semcat_core.corpus.gold.layouts import Entry, read_entries
from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError
from semcat_core.io.files import File
from semcat_core.io.tables import as_table, numbers
from semcat_core.storage import SAMPLES


@dataclass(frozen=True)
class Gold:
    """Each word's categories, the most typical (or the first listed) first."""

    categories: Mapping[str, tuple[str, ...]]
    typicality: Mapping[tuple[str, str], float] = field(default_factory=dict)  # (word, category)

    @property
    def words(self) -> tuple[str, ...]:
        """The words, in alphabetical order."""
        return tuple(sorted(self.categories))

    def restricted(self, words: Iterable[str]) -> "Gold":
        """The part of the gold standard that is about these words, in their own spelling."""
        keys = {word: key for word in words if (key := self._key(word)) in self.categories}
        typicality = {
            (word, category): self.typicality[key, category]
            for word, key in keys.items()
            for category in self.categories[key]
            if (key, category) in self.typicality
        }
        return Gold({word: self.categories[key] for word, key in keys.items()}, typicality)

    def _key(self, word: str) -> str:
        return word if word in self.categories else word_key(word)


def read_gold(path: Path | str | None = None) -> Gold:
    """The gold standard in a file, or the bundled sample's. A higher typicality is more typical."""
    file = File.at(path or SAMPLES / "gold.csv")
    entries = [entry for entry in read_entries(file, need_categories=True) if entry.category]
    if not entries:
        raise InputError(f"{file.name}: has no word with a category")
    listed: dict[str, dict[str, float]] = {}
    for entry, rating in zip(entries, _ratings(file.name, entries), strict=True):
        listed.setdefault(word_key(entry.word), {}).setdefault(word_key(entry.category), rating)
    _check_count(file.name, len(listed))
    typicality = {
        (word, category): rating
        for word, ratings in listed.items()
        for category, rating in ratings.items()
        if not math.isnan(rating)
    }
    return Gold({word: _most_typical_first(listed[word]) for word in listed}, typicality)


def read_targets(path: Path | str) -> tuple[str, ...]:
    """The words of a target list, or of a gold standard, in alphabetical order."""
    file = File.at(path)
    words = {word_key(entry.word) for entry in read_entries(file, need_categories=False)} - {""}
    if not words:
        raise InputError(f"{file.name}: has no words")
    _check_count(file.name, len(words))
    return tuple(sorted(words))


def _ratings(name: str, entries: list[Entry]) -> list[float]:
    rows = [(entry.line, [entry.typicality]) for entry in entries]
    return numbers(as_table(name, ["typicality"], rows), "typicality").tolist()


def _most_typical_first(ratings: dict[str, float]) -> tuple[str, ...]:
    rated = sorted(
        (name for name in ratings if not math.isnan(ratings[name])), key=lambda name: -ratings[name]
    )
    return tuple(dict.fromkeys([*rated, *ratings]))


def _check_count(name: str, words: int) -> None:
    if words > MAX_TARGETS:
        raise InputError(
            f"{name}: its {words:,} words are over the limit of {MAX_TARGETS:,} targets"
        )
