"""The layouts in which people keep words and their categories, and the words in each."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables.cells import MISSING, Row
from semcat_core.io.tables.roles import LIST_SEPARATOR, holds_numbers
from semcat_core.io.tables.table import column_of

LayoutName = Literal["long", "columns", "rows", "marks", "list"]
LAYOUTS: dict[LayoutName, str] = {
    "long": "a row for each word",
    "columns": "a column for each category",
    "rows": "a row for each category",
    "marks": "a mark under each of a word's categories",
    "list": "nothing but words",
}
YES = ("1", "1.0", "1,0", "x", "y", "yes", "true", "+", "✓", "✔")
NO = ("", "0", "0.0", "0,0", "n", "no", "false", "-")

_NO_CATEGORY = re.compile(r"[-–—?.]*|n/?a|nan|null|none", re.IGNORECASE)


class Entry(NamedTuple):
    """One word, as written. It may have no category."""

    line: int
    word: str
    category: str = ""
    typicality: str = ""


class Layout(NamedTuple):
    """A table's rows, and how to read them. Columns count from 0."""

    name: LayoutName
    header: list[str]  # empty if there is none
    rows: list[Row]
    word: int | None = None
    categories: tuple[int, ...] = ()  # the columns that hold categories, or are headed by one
    typicality: int | None = None

    def entries(self) -> Iterator[Entry]:
        """Each word with each of its categories."""
        read = {"long": _long, "columns": _columns, "rows": _rows, "marks": _marks, "list": _list}
        return read[self.name](self)


def pieces(cell: str) -> list[str]:
    """The items of a cell that holds a list."""
    return [piece for piece in LIST_SEPARATOR.split(cell) if piece not in MISSING]


def unmerged(names: list[str]) -> list[str]:
    """Categories that are each written once, beside their first word, as merged cells are saved."""
    named = [name.lower() for name in names if name]
    is_merged = len(set(named)) == len(named) <= len(names) / 2 and not all(names[: len(named)])
    if not is_merged:
        return names
    return list(accumulate(names, lambda above, name: name or above, initial=""))[1:]


def _words(layout: Layout) -> list[str]:
    """The column of words. A single NA among them is a word, and no gap."""
    at = layout.word or 0
    written = ["".join(cells[at : at + 1]) for _, cells in layout.rows]
    return written if written.count("NA") == 1 else column_of(layout.rows, at)


def _long(layout: Layout) -> Iterator[Entry]:
    """A comma separates categories only if one of them stands alone: "metal, precious" is one."""
    rows, word = layout.rows, layout.word or 0
    columns = [column_of(rows, at) for at in layout.categories]
    if columns and layout.categories[0] < word:
        at = layout.categories[0]  # NA is no merged cell, so it must stay while they are filled.
        columns[0] = unmerged(["".join(cells[at : at + 1]) for _, cells in rows])
    alone = {cell.lower() for column in columns for cell in column}
    ratings = [""] * len(rows) if layout.typicality is None else column_of(rows, layout.typicality)
    is_plural = bool(layout.header) and layout.header[word].lower().endswith("s")
    for (line, _), text, rating, *cells in zip(
        rows, _words(layout), ratings, *columns, strict=True
    ):
        names: list[str] = []
        for cell in cells:
            is_list = "," not in cell or any(piece.lower() in alone for piece in pieces(cell))
            names += pieces(cell) if is_list else [cell]
        names = [name for name in names if not _NO_CATEGORY.fullmatch(name)]
        for each in pieces(text) if is_plural else [text]:
            yield from (Entry(line, each, name, rating) for name in names or [""])


def _marks(layout: Layout) -> Iterator[Entry]:
    for (line, cells), word in zip(layout.rows, _words(layout), strict=True):
        for at in layout.categories:
            if word and cells[at].lower() not in (*YES, *NO) and cells[at] not in MISSING:
                place = f"line {line}: {excerpt(cells[at])} under {excerpt(layout.header[at])}"
                raise InputError(f"{place} is no mark: use 1 or x, and 0 or nothing")
        names = [layout.header[at] for at in layout.categories if cells[at].lower() in YES]
        yield from (Entry(line, word, name) for name in names or [""])


def _columns(layout: Layout) -> Iterator[Entry]:
    """A column of numbers after a category's holds its typicalities."""
    for at in layout.categories:
        words, following = column_of(layout.rows, at), column_of(layout.rows, at + 1)
        ratings = following if holds_numbers(following) else [""] * len(words)
        for (line, _), word, rating in zip(layout.rows, words, ratings, strict=True):
            if word:
                yield Entry(line, word, layout.header[at], rating)


def _rows(layout: Layout) -> Iterator[Entry]:
    """A category and then its words: a cell each, or all in one cell."""
    at = layout.categories[0]
    for (line, cells), name in zip(layout.rows, unmerged(column_of(layout.rows, at)), strict=True):
        yield from (Entry(line, word, name) for word in pieces(",".join(cells[at + 1 :])))


def _list(layout: Layout) -> Iterator[Entry]:
    """Every word, without numbers, bullets, and headings such as "Animals:"."""
    for line, cells in layout.rows:
        for word in pieces(",".join(cells)):
            if any(map(str.isalpha, word)) and not word.endswith(":"):
                yield Entry(line, re.sub(r"^(?:[-*•–]|\d+[.)])\s+", "", word))
