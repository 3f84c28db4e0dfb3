"""A dendrogram lying on its side, for senses and for words."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import theme


def dendrogram(
    linkage: np.ndarray,
    tips: Mapping[int, tuple[str, object]],
    colours: Mapping[int, str],
    measure: str,
    *,
    cut: int | None = None,
) -> go.Figure:
    """The top of a SciPy linkage, down to the nodes in ``tips``.

    A tip has a label and what a click on it reports. ``colours`` paints whole branches. With
    ``cut``, a line shows where the tree falls into that many, and a click on a fork reports the
    number that splits it.
    """
    size, order = len(linkage) + 1, list[tuple[int, str]]()
    lines, forks = defaultdict[str, list](list), []

    def place(node: int, colour: str) -> tuple[float, float]:
        colour = colours.get(node, colour)
        if node in tips:
            order.append((node, colour))
            return 0, len(order) - 1
        *children, height, _ = linkage[node - size]
        ends = [place(int(child), colour) for child in children]
        middle = (ends[0][1] + ends[1][1]) / 2
        for child, (x, y) in zip(children, ends, strict=True):
            path = [(x, y), (height, y), (height, middle), (None, None)]
            lines[colours.get(int(child), colour)] += path
        forks.append((height, middle, 2 * size - node))
        return height, middle

    place(2 * size - 2, theme.GREY)
    labels = [theme.literal(tips[node][0]) for node, _ in order]
    figure = theme.figure(
        *(_line(path, colour) for colour, path in lines.items()),
        go.Scatter(
            x=[0] * len(order),
            y=list(range(len(order))),
            mode="markers",
            hovertext=labels,
            customdata=[tips[node][1] for node, _ in order],
            hoverinfo="text",
            name="tips",
            marker={"color": [colour for _, colour in order], "size": 8},
        ),
        x=measure,
        height=max(70 + 18 * len(order), 240),
        showlegend=False,
        margin_t=4,
        yaxis={
            "tickvals": list(range(len(order))),
            "ticktext": labels,
            "showgrid": False,
            "zeroline": False,
            "range": [len(order) - 0.4, -0.6],
        },
    )
    return _with_cut(figure, linkage, forks, cut) if cut else figure


def merge_table(linkage: np.ndarray, tips: Mapping[int, str]) -> pd.DataFrame:
    """The merges above the nodes in ``tips``, the earliest first. A side is a tip or a merge."""
    names, rows = dict(tips), list[tuple[int, str, str, float]]()
    for node, (left, right, distance, _) in enumerate(linkage, len(linkage) + 1):
        if int(left) in names and int(right) in names:
            rows.append((len(rows) + 1, names[int(left)], names[int(right)], distance))
            names[node] = f"merge {len(rows)}"
    return pd.DataFrame(rows, columns=["merge", "left", "right", "distance"])


def _line(path: list[tuple], colour: str) -> go.Scatter:
    x, y = zip(*path, strict=True)
    return go.Scatter(x=x, y=y, mode="lines", line_color=colour, hoverinfo="skip", name="branches")


def _with_cut(figure: go.Figure, linkage: np.ndarray, forks: list[tuple], cut: int) -> go.Figure:
    x, y, counts = zip(*forks, strict=True)
    figure.add_scatter(
        x=x,
        y=y,
        customdata=counts,
        mode="markers",
        name="forks",
        marker={"color": theme.GREY, "size": 7, "symbol": "diamond"},
        hovertemplate="Click to cut into %{customdata}<extra></extra>",
    )
    heights = [linkage[-1, 2] * 1.1, *linkage[::-1, 2][:cut], 0]
    level = (heights[cut - 1] + heights[cut]) / 2
    line = {"dash": "dash", "color": theme.GREY, "width": 2}
    return figure.add_shape(type="line", x0=level, x1=level, yref="paper", y0=0, y1=1, line=line)
