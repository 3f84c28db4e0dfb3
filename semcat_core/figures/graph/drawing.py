"""The drawing of a scene."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from semcat_core.figures import theme
from semcat_core.figures.graph import labels, shapes
from semcat_core.figures.graph.scene import Scene
from semcat_core.learners.base import UNMET

Trace = dict[str, Any]

_WIDTH = 1040  # pixels that labels are chosen for, until the dashboard's chart knows better
_BORDER = 0.04  # of the frame, on each side
_CLOSE_UP = (21, 15)  # the frame around a chosen word: near enough to read most labels
_AXIS = {"visible": False, "automargin": False}
_LEGEND = {
    "orientation": "v",
    "x": 1,
    "y": 1,
    "yanchor": "top",
    "font": {"size": 11},
    "itemclick": False,
    "itemdoubleclick": False,
}


def draw(scene: Scene, height: int = 500) -> go.Figure:
    """Words on their islands. A word's ``customdata`` is the word itself."""
    groups = shapes.island_groups(scene)
    low, high = _frame(scene, list(groups))
    scale = float(np.min([_WIDTH, height] / (high - low)))
    drawn, captions = scene.drawn, _captions(scene, groups)
    texts = [scene.words[word] for word in drawn]
    texts[len(scene.focus) : len(scene.focus)] = captions.values()
    # Words are labelled above their dots, and captions are centred: lower those to compare them.
    feet = _feet(scene, list(captions))
    places = np.insert(scene.places[drawn], len(scene.focus), feet - (0, 10 / scale), axis=0)
    scales = labels.least_scales(places, texts)
    of_captions = np.arange(len(captions)) + len(scene.focus)
    heads = {
        "x": feet[:, 0],
        "y": feet[:, 1],
        "name": "islands",
        "mode": "text",
        "hoverinfo": "skip",
        "textfont": {"color": theme.GREY, "size": labels.FONT_SIZE - 1, "weight": 700},
    } | labels.revealed(list(captions.values()), scales[of_captions], scale)
    traces = [*_words(scene, np.delete(scales, of_captions), scale), heads]
    traces = [trace | {"showlegend": False} for trace in traces] + _legend(scene)
    return theme.figure(
        *({"type": "scatter", "cliponaxis": True} | trace for trace in traces),
        height=height,
        xaxis=_AXIS | {"range": [low[0], high[0]]},
        yaxis=_AXIS | {"range": [low[1], high[1]], "scaleanchor": "x"},
        margin=dict.fromkeys("lrtb", 0),
        shapes=shapes.islands(scene, groups) + shapes.edges(scene),
        legend=_LEGEND | {"title": {"text": theme.literal(scene.colours.name)}},
        dragmode="pan",
    )


def _frame(scene: Scene, islands: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The lower left and upper right corners."""
    layout = scene.layout
    if scene.is_neighbourhood:
        reach = np.abs(scene.places).max(axis=0).clip(1) * 1.1
        return -reach, reach
    shown = islands or slice(None)
    low = (layout.centres - layout.radii)[shown].min(axis=0)
    high = (layout.centres + layout.radii)[shown].max(axis=0)
    border = (high - low).min() * _BORDER
    low, high = low - border, high + border
    if scene.focus and not scene.filters.groups:
        half = np.minimum(_CLOSE_UP, high - low) / 2
        middle = layout.places[scene.focus[0]].clip(low + half, high - half)
        return middle - half, middle + half
    return low, high


def _captions(scene: Scene, groups: dict[int, int]) -> dict[int, str]:
    captions = scene.colours.captions
    return {island: captions[key] for island, key in groups.items() if key in captions}


def _feet(scene: Scene, islands: list[int]) -> np.ndarray:
    """Where captions stand: at the foot of their islands, since labels rise from their dots."""
    return scene.layout.centres[islands] - scene.layout.radii[islands] * (0, 1) - (0, 0.1)


def _words(scene: Scene, scales: np.ndarray, scale: float) -> list[Trace]:
    """The words in the background, those in front, and the chosen one."""
    drawn, word = scene.drawn, scene.filters.word
    front = scene.graph.labels[drawn] != UNMET
    if scene.focus and not scene.is_neighbourhood:
        front = np.isin(drawn, scene.focus)
    size = 13 if len(drawn) < 120 else 10 if scene.focus else 8 if len(drawn) < 700 else 6
    layers: dict[str, tuple[np.ndarray, int, float, Trace]] = {
        "other words": (~front & (drawn != word), size - 2, 0.55, {"color": theme.GREY}),
        "words": (front & (drawn != word), size, 1, {}),
        "chosen word": (drawn == word, size + 6, 1, {"weight": 700}),
    }
    traces = []
    for name, (wanted, dot, opacity, font) in layers.items():
        words = drawn[wanted].tolist()
        texts, (x, y) = [scene.words[n] for n in words], scene.places[words].round(2).T
        marker = _markers(scene, words) | {"size": dot, "opacity": opacity}
        traces.append(
            {
                "name": name,
                "x": x,
                "y": y,
                "customdata": texts,
                "marker": marker,
                "mode": "markers+text",
                "textposition": "top center",
                "textfont": {"size": labels.FONT_SIZE} | font,
                "hovertext": [_hover(scene, n) for n in words],
                "hoverinfo": "text",
            }
            | labels.revealed(texts, scales[wanted], scale)
        )
    return traces


def _markers(scene: Scene, words: list[int]) -> dict[str, Any]:
    """Colours go by number through a stepped scale, which Plotly checks far faster than names."""
    met = scene.graph.labels[words] != UNMET
    keys, palette = np.where(met, scene.colours.keys[words], UNMET), (theme.GREY, *theme.PALETTE)
    symbols = [_symbol(scene, key) for key in keys.tolist()]
    return {
        "color": np.where(keys == UNMET, 0, keys % len(theme.PALETTE) + 1),
        "colorscale": list(zip(np.linspace(0, 1, len(palette)), palette, strict=True)),
        "cmin": 0,
        "cmax": len(palette) - 1,
        "symbol": np.where(met, symbols, "circle-open") if words else None,
    }


def _symbol(scene: Scene, key: int) -> str:
    """The run's classes are told apart by their islands. All else needs a cue beside colour."""
    on_islands = scene.colours is scene.classes and not (scene.is_neighbourhood or scene.replay)
    return "circle" if on_islands or key == UNMET else theme.SYMBOLS[key % len(theme.SYMBOLS)]


def _hover(scene: Scene, word: int) -> str:
    lines = ["Not met yet"]
    if scene.graph.labels[word] != UNMET:
        groupings = dict.fromkeys([scene.classes, scene.colours])
        lines = [f"{each.name}: {each.title(int(each.keys[word]))}" for each in groupings]
        edges = scene.graph.edges.span(word)
        lines.append(f"Mentions: {scene.mentions[word]:,}, edges: {edges.stop - edges.start}")
    return "<br>".join([f"<b>{theme.literal(scene.words[word])}</b>", *map(theme.literal, lines)])


def _legend(scene: Scene) -> list[Trace]:
    if scene.colours is scene.classes:
        return []
    shown = set(scene.colours.keys[scene.drawn].tolist())
    return [
        {
            "x": [None],
            "y": [None],
            "mode": "markers",
            "showlegend": True,
            "name": theme.literal(labels.shortened(title)),
            "marker": {"color": theme.colour(key), "symbol": _symbol(scene, key), "size": 9},
        }
        for key, title in scene.colours.titles.items()
        if key in shown
    ]
