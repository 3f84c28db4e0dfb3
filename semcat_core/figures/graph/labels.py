"""Labels that never overlap: each appears at the magnification that gives it room.

A trace carries all its labels in ``meta``, each with the least scale (pixels for a unit of the
axes) at which it shows. The dashboard's chart applies them again after every zoom.
"""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from semcat_core.figures import theme
from semcat_core.figures.markup import clipped

FONT_SIZE = 12
_LETTER, _PADDING, _LINE = 5.7, 4.0, 12.5  # pixels
_LONGEST = 28  # letters


def shortened(text: str) -> str:
    """A label of at most ``_LONGEST`` letters."""
    return clipped(text, _LONGEST)


def least_scales(places: np.ndarray, texts: Sequence[str]) -> np.ndarray:
    """The scale from which each label is clear of all the earlier ones that show by then."""
    halves = np.array([_width(shortened(text)) for text in texts]) / 2
    (x, y), scales = places.T, np.zeros(len(texts))
    with np.errstate(divide="ignore"):
        for n in range(1, len(texts)):
            across = (halves[:n] + halves[n]) / np.abs(x[:n] - x[n])
            clear_from = np.minimum(across, _LINE / np.abs(y[:n] - y[n]))
            scales[n] = clear_from.max(initial=0, where=clear_from > scales[:n])
    return np.minimum(scales, 1e6)


def revealed(texts: Sequence[str], scales: np.ndarray, scale: float) -> dict[str, Any]:
    """The ``text`` of a trace at one scale, and the ``meta`` that gives it at any other."""
    labels, least = [theme.literal(shortened(text)) for text in texts], np.ceil(scales * 10) / 10
    shown = [label if at <= scale else "" for label, at in zip(labels, least, strict=True)]
    return {"text": shown, "meta": {"labels": labels, "scales": least.tolist()}}


def _width(text: str) -> float:
    wide = sum(unicodedata.east_asian_width(letter) == "W" or letter in "mw" for letter in text)
    return _PADDING + _LETTER * (len(text) + wide)
