"""Gold standards and target lists: which words there are, and their categories."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import pandas as pd

from semcat_core.corpus.documents import MAX_TARGETS
from semcat_core.corpus.gold.choice import ROLES, choose_layout
from semcat_core.corpus.gold.layouts import LAYOUTS, Entry, Layout, LayoutName
from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables import SPREADSHEETS, numbers, read_tables
from semcat_core.io.tables.roles import listing
from semcat_core.io.tables.spellings import spellings, without_stray_marks
from semcat_core.io.tables.table import Chosen, skipped_sheets, without_totals
from semcat_core.io.text import File
from semcat_core.storage import SAMPLES

_JSON = re.compile(r"""[{\[]\s*(["'{\[]|$)""")


@dataclass(frozen=True)
class Gold:
    """Each word's categories, the most typical (or the first listed) first.

    Attributes:
        categories: The categories of each word.
        typicality: The rating of each (word, category) that has one. Higher is more typical.
    """

    categories: Mapping[str, tuple[str, ...]]
    typicality: Mapping[tuple[str, str], float] = field(default_factory=dict)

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


@dataclass(frozen=True, eq=False)
class WordList:
    """A gold standard or a target list as it was written, and how it was read.

    Its words are folded only once the corpus's language is known.
    """

    name: str
    encoding: str | None  # None for a workbook
    layout: LayoutName
    columns: Mapping[str, tuple[str, ...]]  # by role: their names, or without a header numbers
    entries: tuple[Entry, ...]
    ratings: tuple[float, ...]  # of each entry, or NaN
    notes: tuple[str, ...]  # what was skipped

    def words(self, language: str = "en", known: Collection[str] = ()) -> tuple[str, ...]:
        """The words in alphabetical order. Those ``known`` keep any qualifier, as stimuli do."""
        return tuple(sorted({word for word, _ in self._folded(language, known)}))

    def gold(
        self, language: str = "en", known: Collection[str] = (), *, lowest_first: bool = False
    ) -> Gold:
        """The gold standard. With ``lowest_first`` the ratings are negated."""
        listed: dict[str, dict[str, float]] = {}
        for word, number in self._folded(language, known):
            category = word_key(without_stray_marks(self.entries[number].category), language)
            rating = -self.ratings[number] if lowest_first else self.ratings[number]
            listed.setdefault(word, {}).setdefault(category, rating)
        typicality = {
            (word, category): rating
            for word, ratings in listed.items()
            for category, rating in ratings.items()
            if not math.isnan(rating)
        }
        return Gold({word: _most_typical_first(listed[word]) for word in listed}, typicality)

    @property
    def reading(self) -> str:
        """The layout, columns and encoding, as "a row for each word (word: 'item'), UTF-8"."""
        roles = "; ".join(
            f"{role}: {listing(names, most=3)}" for role, names in self.columns.items()
        )
        layout = f"{LAYOUTS[self.layout]} ({roles})" if roles else LAYOUTS[self.layout]
        return f"{layout}, {self.encoding}" if self.encoding else layout

    def _folded(self, language: str, known: Collection[str]) -> Iterator[tuple[str, int]]:
        exact = set(map(word_key, known))
        for number, entry in enumerate(self.entries):
            for word in [entry.word] if word_key(entry.word) in exact else spellings(entry.word):
                yield word_key(word, language), number


def read_word_list(
    source: File | Path | str,
    layout: LayoutName | None = None,
    chosen: Chosen | None = None,
    *,
    is_gold: bool = True,
) -> WordList:
    """The words of a file in any layout, with their categories if it ``is_gold``.

    Raises:
        AmbiguousTable: If more than one reading fits, and ``layout`` and ``chosen`` leave it open.
    """
    file, chosen = source if isinstance(source, File) else File.at(source), chosen or {}
    file.check_whole(file.size)
    tables, skipped = read_tables(file, ROLES, chosen)
    notes = skipped_sheets(skipped)
    layouts, entries, ratings = [], list[Entry](), list[float]()
    for table in tables:
        if _JSON.match(table.head[0][1][0]):
            raise InputError(
                f"{file.name}: looks like JSON, so save it as a table of word,category"
            )
        rows = [row for row in chain(table.head[1:], table.rest) if not row[1][0].startswith("# ")]
        whole = replace(table, head=[table.head[0], *without_totals(table.name, rows, notes)])
        if titles := [cells[0] for _, cells in table.titles if not table.has_header and cells[0]]:
            notes.append(f"{table.name}: {listing(titles, most=3)} was skipped as a title")
        layouts.append(choose_layout(whole, layout, chosen, is_gold))
        try:
            found = _complete(table.name, list(layouts[-1].entries()), is_gold, notes)
        except InputError as error:
            raise InputError(f"{table.name}, {error}") from error
        cells = pd.DataFrame(
            {"typicality": [e.typicality for e in found]}, [e.line for e in found], dtype=str
        )
        cells.attrs["file"] = table.name
        entries += found
        ratings += numbers(cells, "typicality").tolist()
    if not entries:
        raise InputError(f"{file.name}: has no {'word with a category' if is_gold else 'words'}")
    if (count := len({word_key(entry.word) for entry in entries})) > MAX_TARGETS:
        limit = f"the limit of {MAX_TARGETS:,} targets"
        raise InputError(f"{file.name}: its {count:,} words are over {limit}")
    encoding = None if file.suffix in SPREADSHEETS else file.encoding
    first = layouts[0]
    return WordList(
        file.name, encoding, first.name, _columns(first), (*entries,), (*ratings,), (*notes,)
    )


def read_gold(path: Path | str | None = None) -> Gold:
    """The gold standard in a file, or the bundled sample's. A higher typicality is more typical."""
    return read_word_list(path or SAMPLES / "gold.csv").gold()


def read_targets(path: Path | str) -> tuple[str, ...]:
    """The words of a target list, or of a gold standard, in alphabetical order."""
    return read_word_list(path, is_gold=False).words()


def _complete(name: str, entries: list[Entry], is_gold: bool, notes: list[str]) -> list[Entry]:
    """The entries that have a word and, in a gold standard, a category. The rest are noted."""
    kept = [entry for entry in entries if entry.word and (entry.category or not is_gold)]
    if without := {e.word: e for e in entries if e.word}.keys() - {entry.word for entry in kept}:
        first = next(entry for entry in entries if entry.word in without)
        more = f" and {len(without) - 1:,} more" if len(without) > 1 else ""
        notes.append(f"{name}: words without a category were left out: {excerpt(first.word)}{more}")
    if lines := [entry.line for entry in entries if entry.category and not entry.word]:
        notes.append(f"{name}: rows without a word were left out, from line {lines[0]} on")
    return kept


def _columns(layout: Layout) -> dict[str, tuple[str, ...]]:
    places = {
        "word": [layout.word],
        "category": layout.categories,
        "typicality": [layout.typicality],
    }
    names = dict(enumerate(layout.header))
    found = {
        role: tuple(names.get(at) or str(at + 1) for at in places[role] if at is not None)
        for role in places
    }
    return {role: found[role] for role in found if found[role] and layout.name != "rows"}


def _most_typical_first(ratings: dict[str, float]) -> tuple[str, ...]:
    rated = [name for name in ratings if not math.isnan(ratings[name])]
    return tuple(dict.fromkeys([*sorted(rated, key=lambda name: -ratings[name]), *ratings]))
