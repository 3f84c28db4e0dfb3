"""Tables and figures as files, with users' text kept as text."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures.markup import Rich, shown

Table: TypeAlias = pd.DataFrame | Callable[[], pd.DataFrame]
"""A table, or a function that makes it when someone downloads it."""

_NUMBER = r"[+\-−]?\d*\.?\d+(?:e[+-]?\d+)?%?"
_RANGE = rf"{_NUMBER}(?: to |, | ± ){_NUMBER}"
_NUMERIC = re.compile(rf"{_RANGE}|{_NUMBER}(?: \({_RANGE}\)| \[{_RANGE}\])?")
# Apostrophes count, so that the table reader can take off exactly the one that was added.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def with_table(figure: go.Figure, table: Table, **more: Table) -> go.Figure:
    """Attach the table that a figure was made from, and return the figure.

    The table is what the figure's CSV download holds, so it has plain text and unrounded data,
    and no drawing positions. Each of ``more``, such as a graph's ``edges``, is a further download.
    """
    figure._tables = {"data": table, **more}
    return figure


def table_names(figure: go.Figure) -> list[str]:
    """The names of a figure's tables, of which the main one is ``data``."""
    return list(getattr(figure, "_tables", ()))


def figure_table(figure: go.Figure, name: str = "data") -> pd.DataFrame:
    """The table that one of SemCat's figures was made from."""
    if name not in table_names(figure):
        raise KeyError(f"this figure has no table called {name!r}")
    table = figure._tables[name]
    return table() if callable(table) else table


def to_csv(table: pd.DataFrame, digits: int | None = None) -> str:
    """CSV, rounded if asked. Text that a spreadsheet would run as a formula gets an apostrophe."""

    def cell(value: Any) -> Any:
        if isinstance(value, str | Rich):
            text = re.sub(r"\r\n?", "\n", str(value))  # A bare return would go unquoted.
            return f"'{text}" if _FORMULA.match(text) and not _NUMERIC.fullmatch(text) else text
        return value if digits is None else shown(value, digits)

    cells = table.rename(columns=cell)
    for place, (_, column) in enumerate(table.items()):
        if digits is not None or not pd.api.types.is_numeric_dtype(column):
            cells.isetitem(place, pd.Series(map(cell, column), column.index, object))
    return cells.to_csv(index=False, lineterminator="\n")


def csv_file(table: pd.DataFrame) -> bytes:
    """A table as the bytes of a CSV file, unrounded, in UTF-8.

    Excel needs a byte-order mark to read accents. Plain ASCII gets none, since some programs take
    the mark for a part of the first column's name.
    """
    text = to_csv(table)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
