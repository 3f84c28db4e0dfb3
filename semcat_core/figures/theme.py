"""Colours, and the frame that every figure starts from. Both suit light and dark pages."""

import html
from collections.abc import Iterable
from typing import Any

import plotly.graph_objects as go

from semcat_core.learners.registry import MODELS

# Okabe & Ito's colours, then those of Paul Tol's schemes that show on white and on black.
PALETTE = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#999933",
    "#AA4499",
    "#44AA99",
    "#CC6677",
    "#8877DD",
    "#DDCC77",
    "#117733",
)
BLUE, ORANGE, GREEN, PINK, SKY, RED = PALETTE[:6]
GREY = "#8a8f98"
SEQUENTIAL = ((0, "rgba(86,180,233,0.06)"), (0.35, SKY), (1, "#005a96"))
DIVERGING = ((0, RED), (0.5, "rgba(138,143,152,0.08)"), (1, BLUE))
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "star", "triangle-down")

SPARE = PALETTE[6:]  # for learners that declare no colour, and for second copies of one
_GRID = "rgba(138,143,152,0.22)"
_AXIS = {"automargin": True, "gridcolor": _GRID, "zerolinecolor": _GRID, "title": {"standoff": 8}}
_TEMPLATE = go.layout.Template(
    layout={
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "colorway": PALETTE,
        "font": {"size": 13, "family": "Source Sans, Helvetica, Arial, sans-serif"},
        "margin": {"l": 10, "r": 14, "t": 24, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
        "hovermode": "closest",
    }
)


def figure(
    *traces: Any, x: str | None = None, y: str | None = None, height: int = 320, **layout: Any
) -> go.Figure:
    """A figure in the house style, with ``x`` and ``y`` as the titles of its axes."""
    frame = {"template": _TEMPLATE, "height": height, "xaxis_title": x, "yaxis_title": y}
    made = go.Figure(list(traces), frame)
    return made.update_layout(layout) if layout else made


def literal(text: object) -> str:
    """Text as Plotly must be given it, so that it shows as it is."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def colour(key: int) -> str:
    """The colour of a category, from its identity, or of anything else that is numbered."""
    return PALETTE[key % len(PALETTE)] if key >= 0 else GREY


def model_colour(label: str) -> str:
    """The colour that a model declares, if the label is its name, or else a spare one."""
    declared = MODELS[label].colour if label in MODELS else ""
    return declared or SPARE[sum(label.encode()) % len(SPARE)]


def learner_colours(labels: Iterable[str]) -> dict[str, str]:
    """A colour for each of a run's learners: its ``model_colour``, unless another has that."""
    colours: dict[str, str] = {}
    for label in labels:
        choices = [model_colour(label), *SPARE, *PALETTE]
        colours[label] = next((each for each in choices if each not in colours.values()), GREY)
    return colours


def faded(hex_colour: str, opacity: float) -> str:
    """A colour made translucent."""
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
