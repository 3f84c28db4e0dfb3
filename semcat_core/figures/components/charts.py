"""Figures of ICA components and of words on them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.cluster import hierarchy

from semcat_core.figures import export, theme
from semcat_core.figures.components.tables import Components, strongest_axes
from semcat_core.figures.senses.dendrogram import dendrogram, merge_table
from semcat_core.senses.features import Features, label_length

_BACKGROUND, _EXTREMES = 1200, 150  # frequent words, and the strongest words, in a scatter
_LABEL_WIDTH, _LABEL_HEIGHT = 0.075, 0.045  # as shares of a scatter's two ranges


def poles(features: Features, component: int) -> go.Figure:
    """Both labels of a component on one scale. Words past the suggested length are pale."""
    rows = [
        (pole, rank, word, strength, rank <= label_length(label))
        for pole, sign in (("positive", 1), ("negative", -1))
        for label in [features.label(component, sign)]
        for rank, (word, strength) in enumerate(label, 1)
    ]
    table = pd.DataFrame(rows, columns=["pole", "rank", "word", "strength", "in_label"])
    traces, reach = [], float(np.abs(features.strengths[:, component]).max())
    for pole, colour, axis in (("positive", theme.BLUE, ""), ("negative", theme.RED, "2")):
        bars = table[table["pole"] == pole]
        words = bars["word"].tolist()
        shades = [colour if read else theme.faded(colour, 0.35) for read in bars["in_label"]]
        traces.append(
            go.Bar(
                x=bars["strength"].tolist(),
                y=[theme.literal(word) for word in words],
                customdata=words,
                orientation="h",
                marker_color=shades,
                name=f"{pole.capitalize()} pole",
                xaxis=f"x{axis}",
                yaxis=f"y{axis}",
                hovertemplate="%{y}: %{x:.1f}<extra></extra>",
            )
        )
    word_axis = {"type": "category", "autorange": "reversed", "dtick": 1, "automargin": True}
    low = min(float(features.strengths[:, component].min()) * 1.05, -reach / 4)
    middle = reach / (reach - low)
    figure = theme.figure(
        *traces,
        x="Strength",
        height=430,
        showlegend=False,
        margin_t=4,
        bargap=0.25,
        xaxis={"domain": [0, middle - 0.02], "range": [0, reach]},
        yaxis=word_axis,
        xaxis2={
            "domain": [middle + 0.02, 1],
            "range": [low, 0],
            "anchor": "y2",
            "title": "Strength",
            "nticks": 2,
        },
        yaxis2=word_axis | {"anchor": "x2", "side": "right"},
    )
    return export.with_table(figure, table)


def scatter(shown: Components, across: int, up: int, marked: Sequence[int] = ()) -> go.Figure:
    """The frequent words and the extreme ones on two components, with the ``marked`` rows."""
    features = shown.features
    points = features.strengths[:, [across, up]]
    extreme = np.argsort(-np.square(points).sum(axis=1), kind="stable")[:_EXTREMES].tolist()
    named = _spread_out(points, [*marked, *extreme])
    others = sorted({*range(min(_BACKGROUND, len(points))), *extreme} - {*named})

    def trace(rows: Sequence[int], name: str, mode: str, **marker: object) -> go.Scatter:
        words = [features.words[row] for row in rows]
        return go.Scatter(
            x=points[rows, 0],
            y=points[rows, 1],
            text=[theme.literal(word) for word in words],
            customdata=words,
            name=name,
            mode=mode,
            marker=marker,
            textposition="middle right",
            cliponaxis=False,
            hovertemplate="%{text}: %{x:.1f}, %{y:.1f}<extra></extra>",
        )

    figure = theme.figure(
        trace(others, "Other words", "markers", color=theme.faded(theme.GREY, 0.4), size=4),
        trace(named[len(marked) :], "Strong words", "markers+text", color=theme.BLUE, size=6),
        trace(marked, "Your word", "markers+text", color=theme.RED, size=12, symbol="star"),
        x=theme.literal(shown.title(across)),
        y=theme.literal(shown.title(up)),
        height=490,
        showlegend=False,
        margin_r=70,
    )
    drawn = sorted({*others, *named, *marked})
    table = pd.DataFrame({"word": [features.words[row] for row in drawn]})
    for component in (across, up):
        table[f"IC {component + 1}"] = features.strengths[drawn, component].astype(float)
    return export.with_table(figure, table)


def _spread_out(points: np.ndarray, wanted: Sequence[int]) -> list[int]:
    """The rows, in their order, whose labels do not run into an earlier one."""
    cells = points / (np.ptp(points, axis=0) * (_LABEL_WIDTH, _LABEL_HEIGHT))
    kept: list[int] = []
    for row in wanted:
        if (np.abs(cells[kept] - cells[row]).max(axis=1) >= 1).all():
            kept.append(row)
    return kept


def word_tree(features: Features, rows: Sequence[int]) -> go.Figure:
    """Some words joined by complete linkage, as in the paper, on the cosines of their features."""
    words = [features.words[row] for row in rows]
    linkage = hierarchy.linkage(features.directions[rows], "complete", "cosine")
    tips = {leaf: (word, word) for leaf, word in enumerate(words)}
    figure = dendrogram(linkage, tips, {}, "Distance (1 − cosine)")
    return export.with_table(figure, merge_table(linkage, dict(enumerate(words))))


def heatmap(features: Features, method: str, rows: Sequence[int], count: int) -> go.Figure:
    """Some words on their strongest axes, under "IC" or "SVD", each word at length 1."""
    values = features.svd if method == "SVD" else features.strengths
    axes = strongest_axes(values, rows, count)
    cells = values[rows][:, axes] / np.linalg.norm(values[rows], axis=1, keepdims=True)
    index = pd.Index([features.words[row] for row in rows], name="word")
    table = pd.DataFrame(cells.astype(float), index, [f"{method} {axis + 1}" for axis in axes])
    trace = go.Heatmap(
        z=table.to_numpy().tolist(),
        x=list(table.columns),
        y=list(map(theme.literal, index)),
        zmin=-1,
        zmax=1,
        colorscale=theme.DIVERGING,
        xgap=1,
        ygap=1,
        colorbar={"thickness": 10, "outlinewidth": 0},
        hovertemplate="%{y} on %{x}: %{z:.2f}<extra></extra>",
    )
    words = {"type": "category", "autorange": "reversed", "dtick": 1, "showgrid": False}
    figure = theme.figure(
        trace,
        x="Axis",
        y="Word",
        height=max(60 + 17 * len(rows), 180),
        margin_t=4,
        yaxis=words,
        xaxis_showgrid=False,
    )
    return export.with_table(figure, table.reset_index())
