"""Tables and figures as files, with users' text kept as text."""

import html
import re
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.views.markup import Rich, shown

_FORMULA = re.compile(r"(?![+-][\d.]+(e[+-]?\d+)?%?$)\s*[=+\-@]")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
        "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}",
        "\n": " ", "α": r"$\alpha$", "β": r"$\beta$", "γ": r"$\gamma$", "ρ": r"$\rho$",
        "−": "$-$", "≥": r"$\geq$", "≤": r"$\leq$", "₁": "$_1$", "Δ": r"$\Delta$",
    }
)  # fmt: skip


def to_csv(table: pd.DataFrame, digits: int | None = None) -> str:
    """CSV, rounded if asked. Text that a spreadsheet would run as a formula gets an apostrophe."""

    def cell(value: Any) -> Any:
        if isinstance(value, str | Rich):
            return f"'{value}" if _FORMULA.match(str(value)) else str(value)
        return value if digits is None else shown(value, digits)

    cells = table.astype(object).map(cell).rename(columns=cell)
    return cells.to_csv(index=False, lineterminator="\n")


def to_latex(table: pd.DataFrame, digits: int = 3) -> str:
    """A ``tabular`` for the booktabs package. Columns of long text wrap."""
    rows = [[shown(value, digits) for value in row] for row in table.itertuples(index=False)]
    is_long = [any(len(row[n]) > 40 for row in rows) for n in range(table.shape[1])]
    wrapped = rf"p{{{0.6 / max(sum(is_long), 1):.2f}\linewidth}}"
    layout = "".join(
        "r" if pd.api.types.is_numeric_dtype(kind) else wrapped if long else "l"
        for kind, long in zip(table.dtypes, is_long, strict=True)
    )
    head, *body = (
        " & ".join(str(text).translate(_LATEX) for text in row) + r" \\"
        for row in [table.columns, *rows]
    )
    lines = [r"% Needs \usepackage{booktabs}", rf"\begin{{tabular}}{{{layout}}}", r"\toprule"]
    return "\n".join([*lines, head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}", ""])


def figure_data(figure: go.Figure) -> pd.DataFrame:
    """The numbers that a figure draws, one row for each point, cell or flow."""
    parts = [pd.DataFrame(_trace_data(trace)) for trace in figure.data]
    table = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()
    titles = {axis: figure.layout[f"{axis}axis"].title.text or axis for axis in "xy"}
    if titles["x"] != titles["y"]:
        table = table.rename(columns=titles)
    return table.map(_plain).rename(columns=_plain)


def _trace_data(trace: Any) -> dict[str, Any]:
    if trace.type == "sankey":
        labels = np.array(trace.node.label, object)
        ends = {"from": labels[list(trace.link.source)], "to": labels[list(trace.link.target)]}
        return ends | {"value": trace.link.value}
    if trace.type == "heatmap":
        values = np.array(trace.z, ndmin=2)
        x = range(values.shape[1]) if trace.x is None else trace.x
        y = range(values.shape[0]) if trace.y is None else trace.y
        cells = {"x": np.tile(x, len(y)), "y": np.repeat(y, len(x)), "value": values.ravel()}
        return {"series": trace.name} | cells if trace.name else cells
    columns = {
        name: pd.Series(trace[name])
        for name in ("x", "y", "text", "hovertext")
        if name in trace and np.ndim(trace[name]) == 1
    }
    return {"series": trace.name or ""} | columns if columns else {}


def _plain(value: Any) -> Any:
    """Undo Plotly's markup. Users' text was escaped, so whatever looks like a tag is one."""
    if not isinstance(value, str):
        return value
    return html.unescape(re.sub(r"<[^>]*>", "", value.replace("<br>", "; ")))
