"""Tables and figures as files, with users' text kept as text."""

import html
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures.export_latex import to_latex as to_latex
from semcat_core.figures.markup import Rich, shown

Table = pd.DataFrame | Callable[[], pd.DataFrame]
"""A table, or a function that makes it when someone downloads it."""

_NUMBER = r"[+\-−]?\d*\.?\d+(?:e[+-]?\d+)?%?"
_RANGE = rf"{_NUMBER}(?: to |, | ± ){_NUMBER}"
_NUMERIC = re.compile(rf"{_RANGE}|{_NUMBER}(?: \({_RANGE}\)| \[{_RANGE}\])?")
# Apostrophes count, so that the table reader can take off exactly the one that was added.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_POINT_COLUMNS = {name: name for name in ("x", "y", "text", "hovertext")} | {
    f"{axis} error{side}": f"error_{axis}.array{field}"
    for axis in "xy"
    for side, field in (("", ""), (" below", "minus"))
}
_COLUMNS = {"series", "value", *_POINT_COLUMNS}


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


def figure_data(figure: go.Figure) -> pd.DataFrame:
    """The numbers that a figure draws, one row for each point, cell or flow."""
    parts = [
        pd.DataFrame(_trace_data(trace)).rename(columns=_axis_titles(figure, trace))
        for trace in figure.data
    ]
    table = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()
    return table.map(_plain).rename(columns=_plain)


def _axis_titles(figure: go.Figure, trace: Any) -> dict[str, str]:
    """The titles of a trace's own axes, of which each panel has its own."""
    layout, titles = figure.layout, {}
    for axis in "xy":
        name = f"{axis}axis{(getattr(trace, f'{axis}axis', None) or axis)[1:]}"
        title = layout[name].title.text if name in layout else None
        titles[axis] = title if title and title not in _COLUMNS else axis
    return titles if titles["x"] != titles["y"] else {}


def _trace_data(trace: Any) -> dict[str, Any]:
    if trace.type == "sankey":
        if trace.link.source is None:
            return {}
        labels = np.array(trace.node.label, object)
        ends = {"from": labels[list(trace.link.source)], "to": labels[list(trace.link.target)]}
        return ends | {"value": trace.link.value}
    if trace.type == "heatmap":
        values = np.array(trace.z if trace.z is not None else [], ndmin=2)
        x = range(values.shape[1]) if trace.x is None else trace.x
        y = range(values.shape[0]) if trace.y is None else trace.y
        cells = {"x": np.tile(x, len(y)), "y": np.repeat(y, len(x)), "value": values.ravel()}
        return {"series": trace.name} | cells if trace.name else cells
    columns = {
        name: pd.Series(trace[path])
        for name, path in _POINT_COLUMNS.items()
        if path in trace and np.ndim(trace[path]) == 1
    }
    return {"series": trace.name or ""} | columns if columns else {}


def _plain(value: Any) -> Any:
    """Undo Plotly's markup. Users' text was escaped, so whatever looks like a tag is one."""
    if not isinstance(value, str):
        return value
    return html.unescape(re.sub(r"<[^>]*>", "", value.replace("<br>", "; ")))
