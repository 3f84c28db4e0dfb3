"""Charts of whole clusterings: against the gold standard, each other and their own past."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import export, theme
from semcat_core.figures.view import Category, View
from semcat_core.learners.base import UNMET

_SIZE_TICKS = [first * 10**power for power in range(5) for first in (1, 2, 5)]
_FLOW_NODES = 14


def gold_heatmap(view: View, label: str) -> go.Figure:
    """How many words each category shares with each gold class, arranged along the diagonal."""
    overlaps, categories = view.run.scorer.overlaps(view.snapshot(label)), view.categories(label)
    rows = np.flatnonzero(overlaps.any(axis=1))
    rows = rows[np.lexsort((-overlaps[rows].max(axis=1), overlaps[rows].argmax(axis=1)))]
    classes = view.run.scorer.class_names
    colour_bar = {"title": "Words", "len": 200, "lenmode": "pixels", "y": 1, "yanchor": "top"}
    heatmap = go.Heatmap(
        z=np.where(overlaps[rows] > 0, overlaps[rows], np.nan),
        x=[theme.literal(name) for name in classes],
        y=[theme.literal(categories[number].title) for number in rows.tolist()],
        colorscale=((0, theme.faded(theme.SKY, 0.35)), *theme.SEQUENTIAL[1:]),
        colorbar=colour_bar,
        hoverongaps=False,
        xgap=1,
        ygap=1,
        hovertemplate="%{y}<br>%{x}: %{z:.3~g}<extra></extra>",
    )
    axis = {"type": "category", "dtick": 1, "tickfont_size": 11}
    figure = theme.figure(
        heatmap,
        x="Gold class",
        y="Category",
        height=170 + 15 * len(rows),
        xaxis=axis | {"side": "top", "tickangle": -50},
        yaxis=axis | {"autorange": "reversed"},
    )
    cells = [
        (number, categories[number].name, classes[column], overlaps[number, column])
        for number in rows.tolist()
        for column in np.flatnonzero(overlaps[number])
    ]
    table = pd.DataFrame(cells, columns=["category", "name", "gold_class", "words"])
    return export.with_table(figure, table)


def size_spread(view: View) -> go.Figure:
    """The size of every cluster of each learner, beside the gold standard's classes."""
    groups = []
    for label in view.run.labels:
        sizes = {c.title: len(c.members) for c in view.categories(label).values() if c.members}
        groups.append((view.title(label), theme.model_colour(label), sizes))
    scorer = view.run.scorer
    if scorer.has_gold:
        classes = dict(zip(scorer.class_names, scorer.class_sizes.tolist(), strict=True))
        groups.append(("Gold standard", theme.GREY, classes))
    boxes = [
        go.Box(
            x=list(sizes.values()),
            name=theme.literal(f"{name} ({len(sizes)})"),
            text=list(map(theme.literal, sizes)),
            marker_color=colour,
            boxpoints="all",
            jitter=0.8,
            pointpos=0,
            hoveron="points",
            hovertemplate="%{text}: %{x}<extra></extra>",
        )
        for name, colour, sizes in groups
    ]
    figure = theme.figure(
        *boxes,
        x="Words in the cluster (log scale)",
        y="Clusters",
        height=110 + 100 * len(groups),
        xaxis={"type": "log", "tickvals": _SIZE_TICKS},
        yaxis_autorange="reversed",
        showlegend=False,
    )
    rows = [(name, *cluster) for name, _, sizes in groups for cluster in sizes.items()]
    return export.with_table(figure, pd.DataFrame(rows, columns=["model", "category", "words"]))


def flow(before: View, source: str, after: View, target: str) -> go.Figure:
    """Where the words of one clustering are in another. Small categories are pooled."""
    left, left_nodes = _flow_nodes(before, source)
    right, right_nodes = _flow_nodes(after, target)
    nodes, words = left_nodes + right_nodes, after.run.documents.target_words
    links: dict[tuple[int, int], list[str]] = {}
    for word, start, end in zip(words, left.tolist(), right.tolist(), strict=True):
        links.setdefault((start, end + len(left_nodes)), []).append(word)
    sankey = go.Sankey(
        node={
            "label": [theme.literal(name) for name, _ in nodes],
            "color": [colour for _, colour in nodes],
            "pad": 9,
            "line_width": 0,
        },
        link={
            "source": [start for start, _ in links],
            "target": [end for _, end in links],
            "value": [len(members) for members in links.values()],
            "color": [theme.faded(nodes[start][1], 0.3) for start, _ in links],
            "label": [theme.literal(", ".join(members[:10])) for members in links.values()],
        },
        valueformat="d",
        valuesuffix=" words",
        textfont_shadow="none",
    )
    ends = [(before, source, 0), (after, target, 1)]
    captions = [
        {"text": theme.literal(f"{view.title(label)}, document {view.position:,}"), "x": x}
        | {"y": 1, "yanchor": "bottom", "showarrow": False}
        for view, label, x in ends
    ]
    table = pd.DataFrame({"word": words})
    for side, view, label in (("from", before, source), ("to", after, target)):
        categories = view.categories(label)
        found = [categories.get(number) for number in view.snapshot(label).labels.tolist()]
        table[side] = [category.title if category else "" for category in found]
    return export.with_table(theme.figure(sankey, height=440, annotations=captions), table)


def _flow_nodes(view: View, label: str) -> tuple[np.ndarray, list[tuple[str, str]]]:
    """Each word's node, and each node's name and colour."""
    shown: list[Category] = list(view.categories(label).values())[:_FLOW_NODES]
    places = {category.number: place for place, category in enumerate(shown)}
    places[UNMET] = len(shown) + 1
    nodes = [(category.title, category.colour) for category in shown]
    nodes += [("smaller categories", theme.GREY), ("not yet met", theme.GREY)]
    return np.array([places.get(n, len(shown)) for n in view.snapshot(label).labels]), nodes
