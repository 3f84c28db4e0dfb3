"""The islands and edges under the graph's words.

Edges that look alike are one SVG path. As Plotly lines, each would be an element of its own, and
a few thousand of those take seconds to draw.
"""

from collections import defaultdict
from typing import Any

import numpy as np

from semcat_core.figures import theme
from semcat_core.figures.graph.scene import Scene
from semcat_core.learners.base import UNMET

Shape = dict[str, Any]

_K = 0.5523  # Four Bézier curves with handles this long make a circle.
_CIRCLE = np.array(
    [
        (1, 0),
        (1, _K),
        (_K, 1),
        (0, 1),
        (-_K, 1),
        (-1, _K),
        (-1, 0),
        (-1, -_K),
        (-_K, -1),
        (0, -1),
        (_K, -1),
        (1, -_K),
        (1, 0),
    ]
)
_ELLIPSE = "M{:.2f},{:.2f}" + "C{:.2f},{:.2f} {:.2f},{:.2f} {:.2f},{:.2f}" * 4 + "Z"
_FEW_EDGES = 300  # Up to here, edges between islands need not fade to keep the map clear.


def island_groups(scene: Scene) -> dict[int, int]:
    """For each island that is drawn on, the key of the group of most of its words, or UNMET."""
    if scene.is_neighbourhood:
        return {}
    islands, met = scene.layout.islands, scene.graph.labels != UNMET
    found = {}
    for island in np.unique(islands[scene.drawn]).tolist():
        keys, counts = np.unique(scene.colours.keys[met & (islands == island)], return_counts=True)
        has_most = 2 * counts.max(initial=0) > max(counts.sum(), 2)
        found[island] = int(keys[counts.argmax()]) if has_most else UNMET
    return found


def islands(scene: Scene, groups: dict[int, int]) -> list[Shape]:
    """An ellipse under each island, tinted by its group."""
    paths: dict[str, list[str]] = defaultdict(list)
    for island, key in groups.items():
        points = scene.layout.centres[island] + scene.layout.radii[island] * _CIRCLE
        tint = theme.faded(theme.colour(key), 0.13)
        paths[tint].append(_ELLIPSE.format(*points.ravel().tolist()))
    return [_shape(parts, fillcolor=tint, line={"width": 0}) for tint, parts in paths.items()]


def edges(scene: Scene) -> list[Shape]:
    """The edges: coloured inside a group, faint between islands, and bold at the chosen word."""
    points = [f"{x:.2f},{y:.2f}" for x, y in scene.places.tolist()]
    keys, island = scene.colours.keys.tolist(), scene.layout.islands.tolist()
    word, crowded = scene.filters.word, len(scene.drawn_edges) > _FEW_EDGES
    strongest = max((cosine for *ends, cosine in scene.drawn_edges if word in ends), default=1)
    paths: dict[tuple[float, float, str], list[str]] = defaultdict(list)
    for one, other, cosine in scene.drawn_edges:
        colour = theme.colour(keys[one]) if keys[one] == keys[other] else theme.GREY
        if word in (one, other):
            look = 0.9, round(1 + 2.5 * cosine / strongest, 1), colour
        elif not crowded:
            look = 0.35, 1.0, colour
        elif island[one] == island[other]:
            look = 0.4 if word is None else 0.15, 0.8, colour
        else:
            look = 0.1 if word is None else 0.05, 0.6, colour
        paths[look].append(f"M{points[one]}L{points[other]}")
    return [
        _shape(parts, line={"color": theme.faded(colour, opacity), "width": width})
        for (opacity, width, colour), parts in sorted(paths.items())
    ]


def _shape(parts: list[str], **look: Any) -> Shape:
    return {"type": "path", "path": "".join(parts), "layer": "below", **look}
