"""A look at the graph, as js/graph.js wants it. The words' classes come from the frames."""

from typing import Any

import numpy as np

from semcat_core.figures import theme
from semcat_core.figures.graph.scene import Scene
from semcat_core.stage.recording import recording_of


def describe(scene: Scene, headline: str) -> dict[str, Any]:
    """The edges, colours and filters of a scene, as JSON."""
    view, colours = scene.view, scene.colours
    colouring = rings = None
    if colours is not scene.classes:
        titles = list(colours.titles.items())
        colouring = {"name": colours.name, "keys": colours.keys.tolist(), "titles": titles}
    if scene.is_neighbourhood:
        rings = scene.rings(recording_of(view.run).homes).round(3).ravel().tolist()
    is_filtered = scene.is_neighbourhood or scene.filters.groups
    return {
        "panel": view.run.labels.index(scene.label),
        "position": view.position,
        "title": f"The graph of {view.title(scene.label)}",
        "headline": headline,
        "classes": scene.classes.keys.tolist() if scene.replay else None,
        "titles": dict(scene.classes.titles),
        "colouring": colouring,
        "palette": theme.PALETTE,
        "shown": list(scene.passing) if is_filtered else None,
        "edges": scene.drawn_edges,
        "mentions": scene.mentions.tolist(),
        "degrees": np.diff(scene.graph.edges.starts).tolist(),
        "word": scene.filters.word,
        "rings": rings,
    }
