"""Figures of ICA components and of words on them."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from scipy.cluster import hierarchy

from semcat_core.figures import theme
from semcat_core.figures.components.tables import Components, strongest_axes
from semcat_core.figures.senses.dendrogram import dendrogram
from semcat_core.senses.features import Features, label_length

_BACKGROUND, _EXTREMES = 1200, 150  # frequent words, and the strongest words, in a scatter
_LABEL_WIDTH, _LABEL_HEIGHT = 0.075, 0.045  # as shares of a scatter's two ranges


def poles(features: Features, component: int) -> go.Figure:
    """Both labels of a component on one scale. Words past the suggested length are pale."""
    traces, reach = [], float(np.abs(features.strengths[:, component]).max())
    for sign, name, colour, axis in (
        (1, "Positive", theme.BLUE, ""),
        (-1, "Negative", theme.RED, "2"),
    ):
        label = features.label(component, sign)
        words, length = [word for word, _ in label], label_length(label)
        shades = [colour if n < length else theme.faded(colour, 0.35) for n in range(len(label))]
        traces.append(
            go.Bar(
                x=[strength for _, strength in label],
                y=[theme.literal(word) for word in words],
                customdata=words,
                orientation="h",
                marker_color=shades,
                name=f"{name} pole",
                xaxis=f"x{axis}",
                yaxis=f"y{axis}",
                hovertemplate="%{y}: %{x:.1f}<extra></extra>",
            )
        )
    rows = {"type": "category", "autorange": "reversed", "dtick": 1, "automargin": True}
    low = min(float(features.strengths[:, component].min()) * 1.05, -reach / 4)
    middle = reach / (reach - low)
    return theme.figure(
        *traces,
        x="Strength",
        height=430,
        showlegend=False,
        margin_t=4,
        bargap=0.25,
        xaxis={"domain": [0, middle - 0.02], "range": [0, reach]},
        yaxis=rows,
        xaxis2={
            "domain": [middle + 0.02, 1],
            "range": [low, 0],
            "anchor": "y2",
            "title": "Strength",
            "nticks": 2,
        },
        yaxis2=rows | {"anchor": "x2", "side": "right"},
    )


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

    return theme.figure(
        trace(others, "Other words", "markers", color=theme.faded(theme.GREY, 0.4), size=4),
        trace(named[len(marked) :], "Strong words", "markers+text", color=theme.BLUE, size=6),
        trace(marked, "Your word", "markers+text", color=theme.RED, size=12, symbol="star"),
        x=theme.literal(shown.title(across)),
        y=theme.literal(shown.title(up)),
        height=490,
        showlegend=False,
        margin_r=70,
    )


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
    return dendrogram(linkage, tips, {}, "Distance (1 − cosine)")


def heatmap(features: Features, method: str, rows: Sequence[int], count: int) -> go.Figure:
    """Some words on their strongest axes, under "IC" or "SVD", each word at length 1."""
    values = features.svd if method == "SVD" else features.strengths
    axes = strongest_axes(values, rows, count)
    cells = values[rows][:, axes] / np.linalg.norm(values[rows], axis=1, keepdims=True)
    trace = go.Heatmap(
        z=cells.tolist(),
        x=[f"{method} {axis + 1}" for axis in axes],
        y=[theme.literal(features.words[row]) for row in rows],
        zmin=-1,
        zmax=1,
        colorscale=theme.DIVERGING,
        xgap=1,
        ygap=1,
        colorbar={"thickness": 10, "outlinewidth": 0},
        hovertemplate="%{y} on %{x}: %{z:.2f}<extra></extra>",
    )
    words = {"type": "category", "autorange": "reversed", "dtick": 1, "showgrid": False}
    return theme.figure(
        trace,
        x="Axis",
        y="Word",
        height=max(60 + 17 * len(rows), 180),
        margin_t=4,
        yaxis=words,
        xaxis_showgrid=False,
    )
