"""The columns that describe a corpus's texts, such as a child's age, and filters on them."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from semcat_core.corpus.corpus import Corpus
from semcat_core.errors import InputError, excerpt

_NUMBER = r"-?\d+(?:\.\d+)?"
_RANGE = re.compile(rf"({_NUMBER})?\s*\.\.\s*({_NUMBER})?")
_WRITTEN_NUMBER = re.compile(r"-?\d+(?:\.\d+|,\d{1,2})?")  # 1,000 could be either, and is none
_EXAMPLES = 5


def columns(corpus: Corpus) -> dict[str, list[Any]]:
    """Each column's value for every text: the corpus's own, ``title``, and the title's ``folder``.

    Only titles that are paths, such as Brown/Adam/01.cha, have a folder.
    """
    found = {name: cells for name, cells in corpus.metadata.items() if set(cells) != {None}}
    folders = [title.replace("\\", "/").rpartition("/")[0] or None for title in corpus.titles]
    if 2 * folders.count(None) < len(folders):
        found.setdefault("folder", folders)
    return found | {"title": list(corpus.titles)}


def column_name(corpus: Corpus, typed: str) -> str | None:
    """The column that is meant, whatever the letter case, and with spaces or underscores."""
    return next((name for name in columns(corpus) if plain(name) == plain(typed)), None)


def column(corpus: Corpus, typed: str) -> list[Any]:
    """One column's values, or an InputError that lists the columns."""
    if (name := column_name(corpus, typed)) is None:
        known = ", ".join(columns(corpus))
        raise InputError(f"the corpus has no column {excerpt(typed)}, only {known}")
    return columns(corpus)[name]


def plain(name: str) -> str:
    """A column's name in lower case, with underscores for spaces."""
    return "_".join(name.lower().split())


def as_numbers(cells: Iterable[Any]) -> np.ndarray:
    """Cells as floats, with NaN for whatever is empty or no number."""

    def number(cell: Any) -> float:
        if isinstance(cell, str):
            is_number = _WRITTEN_NUMBER.fullmatch(cell.strip())
            return float(cell.replace(",", ".")) if is_number else math.nan
        return float(cell) if cell is not None and abs(cell) < 1e15 else math.nan

    return np.array(list(map(number, cells)), float)


def numeric_columns(corpus: Corpus) -> list[str]:
    """The columns in which most of the values that are given are numbers."""
    return [
        name
        for name, cells in columns(corpus).items()
        if 2 * np.isfinite(as_numbers(cells)).sum() > len(cells) - cells.count(None)
    ]


def cell_text(cell: Any) -> str:
    """A cell as a filter would name it."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).strip()


@dataclass(frozen=True)
class Filter:
    """A condition on one column, as in ``child=Adam,Eve`` or ``age_months=12..36``.

    A text passes if it has any of the values or, after ``!=``, none of them. A value is a text in
    any letter case, in which ``*`` stands for anything, or a range that includes its ends.

    >>> str(Filter.parse('child != "Doe, J", Eve'))
    'child!="Doe, J",Eve'
    """

    column: str
    values: tuple[str, ...]
    excludes: bool = False

    @classmethod
    def parse(cls, text: str) -> "Filter":
        """A filter as it is typed. A value with a comma goes in double quotes."""
        name, _, rest = " ".join(text.splitlines()).partition("=")
        cells = next(csv.reader([rest.strip()], skipinitialspace=True), [])
        values = tuple(filter(None, map(str.strip, cells)))
        column = name.removesuffix("!").strip()
        if not (column and values) or column.endswith(("<", ">")) or rest.startswith("="):
            raise InputError(
                f"{excerpt(text)} is no filter: write one as child=Adam,Eve or age_months=12..36"
            )
        return cls(column, values, name.endswith("!"))

    def __str__(self) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(self.values)
        return f"{self.column}{'!=' if self.excludes else '='}{line.getvalue()}"

    @property
    def range(self) -> tuple[float, float] | None:
        """Its two ends, if it keeps one range."""
        return _ends(self.values[0]) if len(self.values) == 1 and not self.excludes else None

    def passes(self, corpus: Corpus) -> np.ndarray:
        """(texts,) whether each passes. A value that no text has is taken for a slip."""
        cells = column(corpus, self.column)
        texts = np.array([cell_text(cell).casefold() for cell in cells], object)
        found = np.zeros(len(cells), bool)
        for value in self.values:
            matches = _matches(value, texts, cells)
            if not (matches.any() or _ends(value)):
                known = list(dict.fromkeys(filter(None, map(cell_text, cells))))
                more = ", …" if len(known) > _EXAMPLES else ""
                raise InputError(
                    f"no text has the {self.column} {excerpt(value)}: there are "
                    f"{', '.join(map(excerpt, known[:_EXAMPLES]))}{more}. A range is written 12..36"
                )
            found |= matches
        return ~found if self.excludes else found


def filtered(corpus: Corpus, filters: Sequence[str]) -> Corpus:
    """The texts that pass every filter, as a corpus of their own."""
    if not filters:
        return corpus
    kept = np.all([Filter.parse(text).passes(corpus) for text in filters], axis=0)
    if not np.diff(corpus.source_starts)[kept].any():
        raise InputError(f"no text passes {' and '.join(filters)}")
    return corpus if kept.all() else corpus.only(kept)


def groups(corpus: Corpus, typed: str) -> dict[str, tuple[str, ...]]:
    """The filters that pick the texts of each value of a column, by that value.

    Children of one name in several corpora are different children, such as "Sarah (Brown)".
    """
    values = list(map(cell_text, column(corpus, typed)))
    is_child = plain(typed) == "child" and column_name(corpus, "corpus")
    places = map(cell_text, column(corpus, "corpus")) if is_child else [""] * len(values)
    found: dict[str, dict[str, tuple[str, str]]] = {}
    for value, place in zip(values, places, strict=True):
        if value:
            found.setdefault(value.casefold(), {}).setdefault(place.casefold(), (value, place))
    filters: dict[str, tuple[str, ...]] = {}
    for namesakes in found.values():
        for value, place in namesakes.values():
            own = str(Filter(typed, (value,)))
            if len(namesakes) == 1:
                filters[value] = (own,)
            else:
                where = Filter("corpus", (place,)) if place else Filter("corpus", ("*",), True)
                filters[f"{value} ({place or 'no corpus'})"] = own, str(where)
    return dict(sorted(filters.items()))


def _ends(value: str) -> tuple[float, float] | None:
    match = _RANGE.fullmatch(value)
    return (float(match[1] or "-inf"), float(match[2] or "inf")) if match else None


def _matches(value: str, texts: np.ndarray, cells: list[Any]) -> np.ndarray:
    if (same := texts == value.casefold()).any():
        return same
    if re.fullmatch(_NUMBER, value):
        return as_numbers(cells) == float(value)
    if ends := _ends(value):
        numbers = as_numbers(cells)
        return (ends[0] <= numbers) & (numbers <= ends[1])
    pattern = "".join(f"[{sign}]" if sign in "?[" else sign for sign in value.casefold())
    return np.array([bool(text) and fnmatchcase(text, pattern) for text in texts], bool)
