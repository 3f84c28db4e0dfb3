"""The graph of Chinese Whispers as a whole: at a glance, in words, in a table and as GEXF."""

import re
from io import BytesIO

import networkx as nx
import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import export, markup, theme
from semcat_core.figures.graph import groups
from semcat_core.figures.graph import scene as graph_scene
from semcat_core.figures.graph.scene import Filters, Scene
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.learners.base import UNMET
from semcat_core.metrics.information import adjusted_mutual_information

_LISTED = 40  # members of a group
_GEPHI_UNIT = 40.0  # Gephi's nodes are about 10 wide, and ours stand 1 apart.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def overview(view: View, label: str) -> Scene:
    """A Chinese Whispers learner's whole graph, with an island for each class."""
    graph = graph_scene.graph_at(view.run, label, view.position)
    classes = groups.learner_groups(view, label)
    return Scene(view, label, graph, classes, classes, Filters())


def overview_figure(view: View, label: str) -> go.Figure:
    """The whole graph as a Plotly figure, with its words and edges as tables."""
    scene = overview(view, label)
    met, places = scene.graph.met, scene.layout.places
    ends = np.array([edge[:2] for edge in scene.drawn_edges], int).reshape(-1, 2)
    x, y = np.insert(places[ends], 2, np.nan, axis=1).reshape(-1, 2).T
    line = {"color": theme.faded(theme.GREY, 0.25), "width": 0.6}
    words = word_table(scene)
    dots = go.Scatter(
        x=places[met, 0],
        y=places[met, 1],
        mode="markers+text",
        text=[theme.literal(word) for word in words["word"]],
        textposition="top center",
        textfont={"size": 9},
        hovertext=[theme.literal(title) for title in words["class"]],
        marker={"color": [theme.colour(key) for key in scene.classes.keys[met].tolist()]},
    )
    figure = theme.figure(
        go.Scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip"),
        dots,
        height=640,
        showlegend=False,
        xaxis_visible=False,
        yaxis={"visible": False, "scaleanchor": "x"},
    )
    return export.with_table(figure, words, edges=edge_table(scene))


def word_table(scene: Scene) -> pd.DataFrame:
    """Each word that has been met, with its class and its mentions so far."""
    rows = [
        (scene.words[word], scene.classes.title(scene.classes.keys[word]), scene.mentions[word])
        for word in scene.graph.met.tolist()
    ]
    return pd.DataFrame(rows, columns=["word", "class", "mentions"])


def edge_table(scene: Scene) -> pd.DataFrame:
    """Each edge once, with its cosine."""
    edges = scene.network.edges(data="weight")
    rows = [(scene.words[one], scene.words[other], cosine) for one, other, cosine in edges]
    return pd.DataFrame(rows, columns=["word", "neighbour", "cosine"])


def coverage(scene: Scene) -> str:
    """How much of the graph is drawn, and what is left out."""
    met, edges = len(scene.graph.met), len(scene.graph.edges.words) // 2
    drawn = int(np.sum(scene.graph.labels[list(scene.passing)] != UNMET))
    if (drawn, len(scene.drawn_edges)) == (met, edges):
        return f"{plural(met, 'word')} and {plural(edges, 'edge')}."
    text = (
        f"{drawn:,} of {plural(met, 'word')} and "
        f"{len(scene.drawn_edges):,} of {plural(edges, 'edge')}."
    )
    if scene.is_cut_short:
        text += " Only the strongest edges fit."
    return text


def group_table(scene: Scene) -> pd.DataFrame:
    """The groups that give the colours, with those of their words that have been met."""
    met = scene.graph.met
    members: dict[int, list[str]] = {key: [] for key in [*scene.colours.titles, UNMET]}
    for word in met[np.argsort(-scene.mentions[met], kind="stable")].tolist():
        members[int(scene.colours.keys[word])].append(scene.words[word])
    rows = [
        (scene.colours.chip(key), len(words), _some(words))
        for key, words in members.items()
        if words and key in (scene.filters.groups or members)
    ]
    return pd.DataFrame(rows, columns=[scene.colours.name, "Words", "Members"])


def _some(words: list[str]) -> markup.Rich:
    """The first words as links. Downloads have them all."""
    more = [f"and {len(words) - _LISTED:,} more"] if len(words) > _LISTED else []
    shown = markup.joined([markup.words(words[:_LISTED]), *more], " ")
    return markup.Rich(shown.html, ", ".join(words))


def agreement(view: View, keys: np.ndarray) -> float:
    """The AMI of classes with the gold standard, as a run's scores have it."""
    scorer = view.run.scorer
    return adjusted_mutual_information(keys[scorer.words], scorer.classes.primary)


def gexf(scene: Scene) -> bytes:
    """The whole graph whatever the filters, with every grouping and with places and colours."""
    view, network = scene.view, scene.network.copy()
    groupings = [groups.learner_groups(view, label) for label in view.run.labels]
    if view.run.scorer.has_gold:
        groupings.append(groups.gold_groups(view))
    if scene.replay:
        groupings.append(scene.classes)
    for word, node in network.nodes(data=True):
        texts = {each.name: each.title(int(each.keys[word])) for each in groupings}
        texts["label"] = scene.words[word]
        node.update({_for_xml(name): _for_xml(text) for name, text in texts.items()})
        x, y = (scene.layout.places[word] * _GEPHI_UNIT).round(1).tolist()
        colour = bytes.fromhex(theme.colour(int(scene.colours.keys[word]))[1:])
        node["Mentions"] = int(scene.mentions[word])
        node["viz"] = {
            "color": dict(zip("rgb", colour, strict=True)) | {"a": 1.0},
            "position": {"x": x, "y": y, "z": 0.0},
            "size": 10.0,
        }
    nx.write_gexf(network, file := BytesIO())
    return file.getvalue()


def _for_xml(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
