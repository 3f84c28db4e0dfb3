"""Figures of a word's senses."""

import textwrap
from collections.abc import Mapping, Sequence

import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import export, markup, theme
from semcat_core.figures.senses.dendrogram import dendrogram, merge_table
from semcat_core.figures.senses.tables import MOST_SHOWN, NamedSense, in_context, use_table
from semcat_core.senses.evaluation import Evaluation
from semcat_core.senses.tree import SenseTree

_MEASURES = {"best": "Distance between walks, weighted by size", "paper": "Euclidean distance"}


def tree_chart(tree: SenseTree, senses: Sequence[NamedSense]) -> go.Figure:
    """The top of the tree with its cut. Each tip has its sense's number, keywords and size."""
    clusters, tips, names = tree.cut(len(senses)), {}, {}
    for tip in tree.senses(MOST_SHOWN):
        number, words = clusters[tip.members[0]] + 1, ", ".join(tree.keywords(tip)[:2])
        names[tip.node] = f"{number}. {words} ({len(tip.members)})"
        tips[tip.node] = f"{number}. {markup.clipped(words, 26)} ({len(tip.members):,})", None
    colours = {sense.branch.node: sense.colour for sense in senses}
    figure = dendrogram(tree.linkage, tips, colours, _MEASURES[tree.method], cut=len(senses))
    return export.with_table(figure, merge_table(tree.linkage, names))


def use_map(tree: SenseTree, senses: Sequence[NamedSense]) -> go.Figure:
    """Every use as a point, near those with similar contexts."""
    table = use_table(tree, senses).assign(pc1=tree.points[:, 0], pc2=tree.points[:, 1])
    traces = []
    for sense in senses:
        members, symbol = sense.branch.members, theme.SYMBOLS[(sense.number - 1) % 8]
        lines = (textwrap.wrap(in_context(tree.uses.items[n]).text, 50) for n in members)
        traces.append(
            go.Scatter(
                x=table["pc1"].to_numpy()[members],
                y=table["pc2"].to_numpy()[members],
                mode="markers",
                name=theme.literal(markup.clipped(sense.title, 32)),
                marker={"color": sense.colour, "symbol": symbol, "size": 7, "opacity": 0.7},
                hovertext=["<br>".join(map(theme.literal, text)) for text in lines],
                hoverinfo="text",
            )
        )
    figure = theme.figure(
        *traces,
        x="First principal component",
        y="Second principal component",
        height=358,
        showlegend=len(senses) <= 6,
    )
    return export.with_table(figure, table)


def curve(scores: Mapping[int, Evaluation]) -> go.Figure:
    """The scores against the number of components."""
    rows = [(count, score.ari, score.v_measure) for count, score in scores.items()]
    table = pd.DataFrame(rows, columns=["components", "ari", "v_measure"])
    lines = [
        go.Scatter(x=table["components"], y=table[column], name=name, line_dash=dash)
        for column, name, dash in (("ari", "ARI", "solid"), ("v_measure", "V-measure", "dot"))
    ]
    figure = theme.figure(
        *lines,
        x="Number of components",
        y="Score",
        height=280,
        xaxis={"type": "log", "tickvals": list(scores)},
        yaxis_rangemode="tozero",
    )
    return export.with_table(figure, table)
