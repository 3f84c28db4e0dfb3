"""Human norms: typicality ratings and ages of acquisition."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from semcat_core.corpus.language.english import plurals
from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables import AmbiguousTable, heading, numbers, read_table
from semcat_core.io.tables.roles import holds_numbers, listing
from semcat_core.io.tables.spellings import spellings, without_stray_marks
from semcat_core.io.tables.table import Chosen
from semcat_core.io.text import File

TYPICALITY, AGES = ("word", "category"), ("word",)
"""The columns that say what a row of each kind is about."""

# A file may have many columns of numbers. The first of these to match one picks the default.
_LIKELY = (r"typical", r"produc|says", r"aoa|acqui|\bage\b", r"rating|mean")
_UNLIKELY = r"\b(sd|se|std|var|variance|n|count|raters)\b"


@dataclass(frozen=True, eq=False)
class Norms:
    """A table of norms, and those of its columns that hold numbers, the likeliest first."""

    table: pd.DataFrame
    keys: tuple[str, ...]
    columns: tuple[str, ...]

    def values(self, column: str | None = None, language: str = "en") -> pd.DataFrame:
        """The keys, and a column as `human`. Repeats are averaged, and an empty cell is NaN."""
        if not column and len(self.columns) > 1 and all(_unlikeness(self.columns[0])[1:]):
            choice = listing(self.columns, " or ")
            question = f"{self.table.attrs['file']}: the norms could be in column {choice}"
            raise AmbiguousTable(question, "value", self.columns).answered_by("column=")
        column = heading(column or self.columns[0])
        if column not in self.columns:
            cause = f"has no column of numbers {excerpt(column)}, only {listing(self.columns)}"
            raise InputError(f"{self.table.attrs['file']}: {cause}")
        rows = self.table[list(self.keys)].map(without_stray_marks)
        rows = rows.assign(word=rows["word"].map(spellings), human=numbers(self.table, column))
        rows = rows.explode("word")
        for key in self.keys:
            rows[key] = [word_key(cell, language) for cell in rows[key]]
        return rows.groupby(list(self.keys), as_index=False)["human"].mean()


def read_norms(
    source: File | Path | str, keys: tuple[str, ...], chosen: Chosen | None = None
) -> Norms:
    """A table with a column for each of these roles, and at least one more that holds numbers.

    Rows that lack a key are left out. ``table.attrs`` has the columns taken and notes on the rest.
    """
    table = read_table(source, keys, chosen=chosen)
    name = table.attrs["file"]
    if (blank := (table[list(keys)] == "").any(axis=1)).any():
        lacking = f"rows without a {' or a '.join(keys)} were left out"
        table.attrs["notes"].append(f"{name}: {lacking}, from line {blank.idxmax()} on")
        table = table[~blank]
    columns = [c for c in table.columns if c not in keys and holds_numbers(table[c].tolist())]
    if not columns:
        kind = "typicality" if keys == TYPICALITY else "age"
        raise InputError(f"{name}: has no column of numbers; add one named '{kind}'")
    return Norms(table, keys, tuple(sorted(columns, key=_unlikeness)))


def _unlikeness(column: str) -> list[bool]:
    """Whether a column's name is a spread's or a count's, and which of ``_LIKELY`` it lacks."""
    name = re.sub(r"[_.]", " ", column)
    return [bool(re.search(_UNLIKELY, name)), *(not re.search(each, name) for each in _LIKELY)]


def matched(words: Iterable[str], targets: Collection[str]) -> dict[str, str]:
    """The target that each word stands for: itself, or else its unlisted plural or singular."""
    listed = set(words)
    found = {word: word for word in listed if word in targets}
    free = {target for target in targets if word_key(target) not in listed}
    others = {plural: target for target in sorted(free) for plural in plurals(target)}
    others |= {word_key(target): target for target in targets}  # Stimuli keep their capitals.
    for word in sorted(listed - found.keys()):
        target = others.get(word) or min(plurals(word) & free, default=None)
        if target:
            found[word] = target
    return found
