"""Human norms: typicality ratings and ages of acquisition."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from semcat_core.corpus.language.tokens import plurals, word_key
from semcat_core.errors import InputError
from semcat_core.io.tables import numbers, read_table

TYPICALITY, AGES = ("word", "category"), ("word",)
"""The columns that say what a row of each kind is about."""

# A file may have many columns of numbers. The first of these to match one picks the default.
_LIKELY = (r"typical", r"produc|says", r"aoa|acqui|\bage\b", r"rating|mean")


@dataclass(frozen=True, eq=False)
class Norms:
    """A table of norms, and those of its columns that hold numbers, the likeliest first."""

    table: pd.DataFrame
    keys: tuple[str, ...]
    columns: tuple[str, ...]

    def values(self, column: str | None = None) -> pd.DataFrame:
        """The keys, and a column as `human`. Repeats are averaged, and an empty cell is NaN."""
        rows = self.table[list(self.keys)].map(word_key)
        rows["human"] = numbers(self.table, column or self.columns[0])
        return rows.groupby(list(self.keys), as_index=False)["human"].mean()


def read_norms(path: Path | str, keys: tuple[str, ...]) -> Norms:
    """A table with these key columns, and at least one more that holds numbers."""
    table = read_table(path, keys)
    name = table.attrs["file"]
    for key in keys:
        if (blank := table[key] == "").any():
            raise InputError(f"{name}, line {blank.idxmax()}: has no {key}")
    columns = [column for column in table if column not in keys and _has_numbers(table[column])]
    if not columns:
        kind = "typicality" if keys == TYPICALITY else "age"
        raise InputError(f"{name}: has no column of numbers; add one named '{kind}'")
    columns.sort(key=lambda column: [not re.search(pattern, column) for pattern in _LIKELY])
    return Norms(table, keys, tuple(columns))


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


def _has_numbers(cells: pd.Series) -> bool:
    """Whether it is meant to. A slip in one cell is for ``numbers`` to name."""
    has_digit = cells.str.contains(r"\d")
    is_number = cells.str.fullmatch(r"['+\-−]*[\d.,]+([eE][+-]?\d+)?")
    return bool(is_number.any() and 2 * (is_number & has_digit).sum() >= has_digit.sum())
