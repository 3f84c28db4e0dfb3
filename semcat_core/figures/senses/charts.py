"""Figures of a word's senses."""

import textwrap
from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from semcat_core.figures import theme
from semcat_core.figures.senses.dendrogram import dendrogram
from semcat_core.figures.senses.tables import MOST_SHOWN, NamedSense, in_context
from semcat_core.senses.evaluation import Evaluation
from semcat_core.senses.tree import SenseTree

_MEASURES = {"best": "Distance between walks, weighted by size", "paper": "Euclidean distance"}


def tree_chart(tree: SenseTree, senses: Sequence[NamedSense]) -> go.Figure:
    """The top of the tree with its cut. Each tip has its sense's number, keywords and size."""
    clusters, tips = tree.cut(len(senses)), {}
    for tip in tree.senses(MOST_SHOWN):
        words = textwrap.shorten(", ".join(tree.keywords(tip)[:2]), 26, placeholder="…")
        tips[tip.node] = f"{clusters[tip.members[0]] + 1}. {words} ({len(tip.members):,})", None
    colours = {sense.branch.node: sense.colour for sense in senses}
    return dendrogram(tree.linkage, tips, colours, _MEASURES[tree.method], cut=len(senses))


def use_map(tree: SenseTree, senses: Sequence[NamedSense]) -> go.Figure:
    """Every use as a point, near those with similar contexts."""
    traces = []
    for sense in senses:
        members, symbol = sense.branch.members, theme.SYMBOLS[(sense.number - 1) % 8]
        lines = (textwrap.wrap(in_context(tree.uses.items[n]).text, 50) for n in members)
        traces.append(
            go.Scatter(
                x=tree.points[members, 0],
                y=tree.points[members, 1],
                mode="markers",
                name=theme.literal(textwrap.shorten(sense.title, 32, placeholder="…")),
                marker={"color": sense.colour, "symbol": symbol, "size": 7, "opacity": 0.7},
                hovertext=["<br>".join(map(theme.literal, text)) for text in lines],
                hoverinfo="text",
            )
        )
    return theme.figure(
        *traces,
        x="First principal component",
        y="Second principal component",
        height=358,
        showlegend=len(senses) <= 6,
    )


def curve(scores: Mapping[int, Evaluation]) -> go.Figure:
    """The scores against the number of components."""
    counts = list(scores)
    series = (
        ("ARI", [score.ari for score in scores.values()], "solid"),
        ("V-measure", [score.v_measure for score in scores.values()], "dot"),
    )
    return theme.figure(
        *(go.Scatter(x=counts, y=y, name=name, line_dash=dash) for name, y, dash in series),
        x="Number of components",
        y="Score",
        height=280,
        xaxis={"type": "log", "tickvals": counts},
        yaxis_rangemode="tozero",
    )
