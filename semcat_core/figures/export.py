"""Tables and figures as files, with users' text kept as text."""

import html
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures.markup import Rich, holds_numbers, shown

Table = pd.DataFrame | Callable[[], pd.DataFrame]
"""A table, or a function that makes it when someone downloads it."""

_NUMBER = r"[+\-−]?\d*\.?\d+(?:e[+-]?\d+)?%?"
_RANGE = rf"{_NUMBER}(?: to |, | ± ){_NUMBER}"
_NUMERIC = re.compile(rf"{_RANGE}|{_NUMBER}(?: \({_RANGE}\)| \[{_RANGE}\])?")
# Apostrophes count, so that the table reader can take off exactly the one that was added.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "*": "{*}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "−": "$-$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
        "≈": r"$\approx$",
        "≠": r"$\neq$",
        "∞": r"$\infty$",
        "✔": r"$\surd$",
        "✓": r"$\surd$",
        "↔": r"$\leftrightarrow$",
        "●": r"$\bullet$",
    }
    | {digit: f"$_{number}$" for number, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | dict.fromkeys([*map(chr, range(32)), "\x7f", "\u2003", "\u2009", "\u202f"], " ")
)
_GREEK = {
    "α": "alpha",
    "β": "beta",
    "γ": "gamma",
    "δ": "delta",
    "ε": "varepsilon",
    "η": "eta",
    "θ": "theta",
    "κ": "kappa",
    "λ": "lambda",
    "μ": "mu",
    "π": "pi",
    "ρ": "rho",
    "σ": "sigma",
    "τ": "tau",
    "φ": "phi",
    "χ": "chi",
    "Δ": "Delta",
    "Σ": "Sigma",
}
# A Greek letter with no other beside it is a symbol, and not part of a Greek word.
_SYMBOL = re.compile(rf"(?<![Ͱ-Ͽἀ-῿])[{''.join(_GREEK)}](?![Ͱ-Ͽἀ-῿])")
_LIGATURE = re.compile(r"([-',])(?=\1)")
_CHINESE, _NOT_LATIN = re.compile("[\u2e80-\u9fff]"), re.compile(r"(?![\x00-\u017f])[^\W\d]")
_LONG_CELL, _LONG_TABLE = 40, 40  # characters, and rows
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

    cells = table.astype(object).map(cell).rename(columns=cell)
    return cells.to_csv(index=False, lineterminator="\n")


def csv_file(table: pd.DataFrame) -> bytes:
    """A table as the bytes of a CSV file, unrounded, in UTF-8.

    Excel needs a byte-order mark to read accents. Plain ASCII gets none, since some programs take
    the mark for a part of the first column's name.
    """
    text = to_csv(table)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def to_latex(table: pd.DataFrame, digits: int = 3) -> str:
    """A booktabs table, under a comment on what it needs. Long text wraps; long tables break."""
    rows = [[shown(value, digits) for value in row] for row in table.itertuples(index=False)]
    is_long = [any(len(row[n]) > _LONG_CELL for row in rows) for n in range(table.shape[1])]
    wrapped = rf"p{{{0.6 / max(sum(is_long), 1):.2f}\linewidth}}"
    layout = "".join(
        "r" if holds_numbers(column) else wrapped if long else "l"
        for (_, column), long in zip(table.items(), is_long, strict=True)
    )
    head, *body = (" & ".join(map(_escaped, row)) + r" \\" for row in [table.columns, *rows])
    breaks = len(rows) > _LONG_TABLE
    kind = "longtable" if breaks else "tabular"
    top = [rf"\begin{{{kind}}}{{{layout or 'l'}}}", r"\toprule", head, r"\midrule"]
    text = "\n".join([*top, *[r"\endhead"] * breaks, *body, r"\bottomrule", rf"\end{{{kind}}}", ""])
    return f"% Needs {_needs(text, breaks)}\n{text}"


def _escaped(value: object) -> str:
    text = _LIGATURE.sub(r"\1{}", str(value).translate(_LATEX))
    return _SYMBOL.sub(lambda found: f"$\\{_GREEK[found[0]]}$", text)


def _needs(text: str, breaks: bool) -> str:
    is_chinese = bool(_CHINESE.search(text))
    packages = ",".join(["booktabs", *["longtable"] * breaks, *["ctex"] * is_chinese])
    engine = ", and XeLaTeX or LuaLaTeX with a font for its script" * bool(_NOT_LATIN.search(text))
    return rf"\usepackage{{{packages}}}{engine}"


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
