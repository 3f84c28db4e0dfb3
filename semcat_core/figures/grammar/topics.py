"""The topics behind texts, and how orthonormal a background's own articles are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import export, markup, theme
from semcat_core.grammar.space import Projection, Topic, TopicSpace

PROJECTIONS: dict[Projection, str] = {"esa": "ESA", "oneta": "ONETA"}
COLOURS: dict[Projection, str] = {"esa": theme.GREY, "oneta": theme.BLUE}

_LABEL = 26  # characters of a title on an axis
_ROW = 21  # pixels
_OWN_TOPICS, _SHARED = 7, 4
_NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Overlap:
    """Some of the background's articles, mapped to topics by one method."""

    cosines: np.ndarray  # (articles, articles)
    own: np.ndarray  # (articles,) each one's weight on its own axis

    @classmethod
    def of(cls, space: TopicSpace, articles: Sequence[int], method: Projection) -> "Overlap":
        """Map the articles with these numbers."""
        vectors = space.article_vectors(articles, method)
        return cls(vectors @ vectors.T, vectors[np.arange(len(articles)), articles])


def similarities(space: TopicSpace, first: str, second: str) -> dict[str, float]:
    """The three cosines of two texts, by name."""
    topical = {name: space.similarity(first, second, key) for key, name in PROJECTIONS.items()}
    return {"Word overlap": space.similarity(first, second, "overlap")} | topical


def text_topics(space: TopicSpace, first: str, second: str, method: Projection) -> pd.DataFrame:
    """The strongest topics of two texts, and those that add most to their cosine.

    The columns are ``article``, its weights in the ``first`` and ``second`` text, and their
    ``product``. Over all articles the products add up to the cosine. Rows go from the first
    text's own topics, through the shared ones, to the second's own.
    """
    a, b = space.vectors([first, second], method)
    shown: set[int] = set()
    for weights, count in ((a, _OWN_TOPICS), (b, _OWN_TOPICS), (a.clip(0) * b.clip(0), _SHARED)):
        top = np.argsort(-weights, kind="stable")[:count]
        shown.update(top[weights[top] > _NEGLIGIBLE].tolist())
    rows = sorted(shown, key=lambda article: (b[article] - a[article], article))
    return pd.DataFrame(
        {
            "article": [space.titles[article] for article in rows],
            "first": a[rows],
            "second": b[rows],
            "product": a[rows] * b[rows],
        }
    )


def comparison_bars(space: TopicSpace, first: str, second: str, method: Projection) -> go.Figure:
    """The table of ``text_topics``, as three panels of bars with a row for each article."""
    table = text_topics(space, first, second, method)
    places = list(range(len(table)))  # Titles may repeat.
    panels = {
        "first": (f"Weight in “{_short(first)}”", theme.BLUE),
        "second": (f"Weight in “{_short(second)}”", theme.ORANGE),
        "product": ("Their product, which adds to the cosine", theme.GREEN),
    }
    figure = theme.figure(y="Article", height=70 + _ROW * max(len(table), 3), showlegend=False)
    for panel, (column, (title, colour)) in enumerate(panels.items()):
        axis = str(panel + 1) if panel else ""
        figure.add_bar(
            x=table[column].tolist(),
            y=places,
            orientation="h",
            xaxis=f"x{axis}",
            marker_color=colour,
            hovertext=list(map(theme.literal, table["article"])),
            hovertemplate="%{hovertext}: %{x:.4f}<extra></extra>",
        )
        figure.layout[f"xaxis{axis}"] = {
            "domain": [(panel + 0.03) / len(panels), (panel + 0.97) / len(panels)],
            "anchor": "y",
            "side": "top",
            "title": {"text": title, "font": {"size": 14}},
            "nticks": 5,
            "exponentformat": "none",
        }
    figure.layout.xaxis2.matches = "x"
    ticks = list(map(_short, table["article"]))
    figure.update_yaxes(tickvals=places, ticktext=ticks, autorange="reversed", showgrid=True)
    return export.with_table(figure, table)


def topic_bars(topics: Sequence[Topic], method: Projection) -> go.Figure:
    """Topics as bars, the strongest on top."""
    table = pd.DataFrame(topics, columns=["article", "weight"])
    titles = table["article"].tolist()
    bars = go.Bar(
        x=table["weight"].tolist(),
        y=list(range(1, len(topics) + 1)),  # Titles may repeat.
        hovertext=list(map(theme.literal, titles)),
        hovertemplate="%{hovertext}: %{x:.4f}<extra></extra>",
        orientation="h",
        name=PROJECTIONS[method],
        marker_color=COLOURS[method],
    )
    figure = theme.figure(bars, x="Weight", y="Article", height=56 + _ROW * max(len(topics), 3))
    figure.update_yaxes(tickvals=bars.y, ticktext=list(map(_short, titles)), autorange="reversed")
    figure.update_yaxes(ticklabelstandoff=4)
    figure.update_xaxes(nticks=4, tickangle=0, exponentformat="none").update_layout(margin_t=4)
    return export.with_table(figure, table)


def related_articles(space: TopicSpace, text: str, count: int = 14) -> list[int]:
    """The articles most like a text by ESA, in the background's order."""
    weights = space.vectors([text], "esa")[0]
    best = np.argsort(-weights, kind="stable")[:count]
    return sorted(best[weights[best] > 0].tolist())


def overlap_heatmaps(titles: Sequence[str], overlaps: Mapping[str, Overlap]) -> go.Figure:
    """The articles' cosines with each other, in one panel for each method."""
    numbers = list(range(1, len(titles) + 1))
    labels = [theme.literal(f"{title} · {n}") for n, title in enumerate(titles, 1)]
    figure = theme.figure(y="Article", height=90 + 18 * max(len(titles), 6))
    for panel, (name, overlap) in enumerate(overlaps.items()):
        axis = str(panel + 1) if panel else ""
        figure.add_heatmap(
            z=(overlap.cosines.round(6) + 0.0).tolist(),
            x=numbers,
            y=labels,
            name=name,
            xaxis=f"x{axis}",
            coloraxis="coloraxis",
            xgap=1,
            ygap=1,
            hovertemplate="%{y} and article %{x}: %{z:.3f}<extra></extra>",
        )
        left, right = (panel + 0.02) / len(overlaps), (panel + 0.98) / len(overlaps)
        figure.layout[f"xaxis{axis}"] = {
            "domain": [left, right],
            "anchor": "y",
            "title": {"text": "Article's number"},
            "tickvals": numbers,
            "tickangle": 0,
            "tickfont": {"size": 11},
            "showgrid": False,
        }
        figure.add_annotation(
            text=name,
            x=(left + right) / 2,
            y=1,
            xref="paper",
            yref="paper",
            xanchor="center",
            yanchor="bottom",
            showarrow=False,
        )
    ticks = [f"{_short(title)} · {n}" for n, title in enumerate(titles, 1)]
    figure.update_yaxes(autorange="reversed", tickvals=labels, ticktext=ticks, showgrid=False)
    bar = {"title": {"text": "Cosine"}, "thickness": 12}
    scale = {"colorscale": theme.DIVERGING, "cmin": -1, "cmax": 1, "colorbar": bar}
    rows = [
        (name, titles[first], titles[second], cosine)
        for name, overlap in overlaps.items()
        for (first, second), cosine in np.ndenumerate(overlap.cosines)
    ]
    table = pd.DataFrame(rows, columns=["method", "article", "other_article", "cosine"])
    return export.with_table(figure.update_layout(coloraxis=scale), table)


def overlap_table(overlaps: Mapping[str, Overlap]) -> pd.DataFrame:
    """How far each method is from orthonormal, which would give 0, 0 and 1."""
    rows = []
    for name, overlap in overlaps.items():
        between = np.abs(overlap.cosines[np.triu_indices(len(overlap.own), 1)])
        rows.append((name, between.mean(), between.max(), overlap.own.mean()))
    columns = ["Method", "Mean |cosine| of two", "Largest |cosine|", "Mean weight on own topic"]
    return pd.DataFrame(rows, columns=columns)


def _short(title: str) -> str:
    return theme.literal(markup.clipped(title, _LABEL))
