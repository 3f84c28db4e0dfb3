"""The map of a learner's categories, and the bars that go with it (after LDAvis)."""

import textwrap
from unicodedata import east_asian_width

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.spatial.distance import cdist

from semcat_core.errors import InputError
from semcat_core.figures import export, theme
from semcat_core.figures.categories.cards import RELEVANCE, relevant_features
from semcat_core.figures.view import Category, View

_MAP_ROUNDS, _BARS = 120, 20
_WIDTH, _HEIGHT = 520, 470  # pixels
_LETTER, _LINE = 5.5, 14  # pixels
_LINE_LETTERS = 16
_MARGIN = np.array([0.1, 0.06])  # shares of the map's two sides, left free for labels


def similarity_map(view: View, label: str, chosen: int | None = None) -> go.Figure:
    """Categories placed so that those with like features lie close. Area shows the members.

    Names are written where there is room: the ``chosen`` category's first, then the user's own,
    and then by size. Pointing at a dot shows any other.
    """
    shown = [category for category in view.categories(label).values() if category.members]
    numbers = [category.number for category in shown]
    similarity = _similarities(np.asarray(view.snapshot(label).features[numbers], float))
    sizes = np.array([len(category.members) for category in shown], int)
    table = pd.DataFrame({"category": numbers, "name": [c.name for c in shown], "words": sizes})
    table = table.join(pd.DataFrame(similarity, columns=[f"cosine with #{n}" for n in numbers]))

    places = _framed(_layout(similarity))
    order = sorted(range(len(shown)), key=lambda n: (numbers[n] != chosen, not shown[n].given))
    lines = [textwrap.wrap(c.title, _LINE_LETTERS, max_lines=3, placeholder="…") for c in shown]
    written = _with_room(places, lines, order)
    diameters = 7 + 38 * np.sqrt(sizes / sizes.max(initial=1))
    dots = go.Scatter(
        x=places[:, 0],
        y=places[:, 1],
        mode="markers",
        hovertext=[theme.literal(f"{c.title} ({len(c.members):,})") for c in shown],
        hoverinfo="text",
        customdata=numbers,
        marker={
            "size": diameters,
            "color": [theme.faded(c.colour, 0.4) for c in shown],
            "opacity": 1,
            "line": {"color": theme.RED, "width": [3 * (number == chosen) for number in numbers]},
        },
    )
    names = go.Scatter(
        x=places[written, 0],
        y=places[written, 1],
        mode="text",
        text=["<br>".join(map(theme.literal, lines[dot])) for dot in written],
        textfont={"size": 11, "weight": [700 if numbers[n] == chosen else 400 for n in written]},
        cliponaxis=False,
        hoverinfo="skip",
    )
    figure = theme.figure(
        dots,
        names,
        height=_HEIGHT,
        xaxis={"visible": False, "range": [0, _WIDTH]},
        yaxis={"visible": False, "range": [0, _HEIGHT], "scaleanchor": "x"},
        margin=dict.fromkeys("lrtb", 0),
        showlegend=False,
    )
    return export.with_table(figure, table)


def member_bars(view: View, label: str, number: int) -> go.Figure:
    """A category's members, the most central first: their mentions in it, and in all."""
    category, snapshot = _category(view, label, number), view.snapshot(label)
    stream = view.run.documents
    words = [stream.target_numbers[word] for word in category.members]
    mentions = np.bincount(stream.targets[: snapshot.position], minlength=len(snapshot.labels))
    shares = snapshot.weights[words, number] / snapshot.weights[words].sum(axis=1)
    counts = {"in_category": shares * mentions[words], "in_all": mentions[words]}
    return _bars(pd.DataFrame({"word": category.members, **counts}), category, "Mentions")


def feature_bars(view: View, label: str, number: int, relevance: float = RELEVANCE) -> go.Figure:
    """A category's features, the most relevant first: their counts in it, and in all."""
    category, features = _category(view, label, number), view.snapshot(label).features
    overall = features.sum(axis=0)
    ranked = relevant_features(features[number], overall, relevance)
    words = [view.run.documents.context_words[word] for word in ranked]
    counts = {"in_category": features[number, ranked], "in_all": overall[ranked]}
    return _bars(pd.DataFrame({"word": words, **counts}), category, "Count")


def _category(view: View, label: str, number: int) -> Category:
    if number not in view.categories(label):
        raise InputError(f"{label} has no category {number} at document {view.position:,}")
    return view.categories(label)[number]


def _bars(table: pd.DataFrame, category: Category, measure: str) -> go.Figure:
    """The table's first rows, with the category's part of each bar over the whole."""
    top = table.head(_BARS)
    parts = {
        "in_all": ("in all", theme.faded(theme.GREY, 0.35)),
        "in_category": (f"in #{category.number}", category.colour),
    }
    bars = [
        go.Bar(
            x=top[column].tolist(),
            y=list(map(theme.literal, top["word"])),
            customdata=top["word"].tolist(),
            name=name,
            orientation="h",
            marker_color=colour,
            hovertemplate=f"%{{y}}: %{{x:,.4~r}} {name}<extra></extra>",
        )
        for column, (name, colour) in parts.items()
    ]
    figure = theme.figure(
        *bars,
        x=measure,
        height=_HEIGHT,
        barmode="overlay",
        showlegend=True,
        legend={"x": 1, "xanchor": "right", "traceorder": "reversed", "font": {"size": 11}},
        xaxis={"nticks": 4, "tickangle": 0},
        yaxis={"type": "category", "dtick": 1, "range": [_BARS - 0.5, -0.5], "ticksuffix": " "},
    )
    return export.with_table(figure, table)


def _with_room(places: np.ndarray, names: list[list[str]], order: list[int]) -> list[int]:
    """The dots, in order, whose name would not run into an earlier one. A name is some lines."""

    def width(line: str) -> float:
        return _LETTER * sum(1 + (east_asian_width(letter) == "W") for letter in line)

    boxes = np.array([(max(map(width, lines)), _LINE * len(lines)) for lines in names])
    kept: list[int] = []
    for dot in order:
        gaps = 2 * np.abs(places[kept] - places[dot]) - boxes[kept] - boxes[dot]
        if (gaps.max(axis=1) > 0).all():
            kept.append(dot)
    return kept


def _framed(places: np.ndarray) -> np.ndarray:
    """A layout in the map's pixels."""
    if not len(places):
        return places
    spans = np.ptp(places, axis=0)
    middle = places.min(axis=0) + spans / 2
    centred = (places - middle) / np.where(spans > 1e-9, spans, 1)
    return np.asarray((0.5 + centred * (1 - 2 * _MARGIN)) * (_WIDTH, _HEIGHT))


def _similarities(counts: np.ndarray) -> np.ndarray:
    """(K, K) cosines between categories, by the roots of their features' counts above chance."""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(counts.sum(), 1)
    vectors = np.sqrt(np.maximum(counts - expected, 0))
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return vectors @ vectors.T


def _layout(similarity: np.ndarray) -> np.ndarray:
    """Stress majorisation on the ranks of the cosine distances, which favours near neighbours."""
    if len(similarity) < 3:
        return np.eye(2)[: len(similarity)]
    ranks = np.argsort(np.argsort(-similarity, axis=1), axis=1)
    wanted = np.sqrt(1 + (ranks + ranks.T) / 2)
    pull = (1 - np.eye(len(similarity))) / wanted**3
    centred = similarity - similarity.mean(axis=0) - similarity.mean(axis=1, keepdims=True)
    places = np.linalg.eigh(centred + similarity.mean())[1][:, -2:] * wanted.max()
    for _ in range(_MAP_ROUNDS):
        push = pull * wanted / np.maximum(cdist(places, places), 1e-9)
        moved = pull @ places + push.sum(axis=1, keepdims=True) * places - push @ places
        places = (places + moved / pull.sum(axis=1, keepdims=True)) / 2
    return places
