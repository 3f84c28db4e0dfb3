"""Convert the names of components and senses that format 1 kept under digests.

A digest can be matched only once the components or senses are at hand, so pages do it on sight.
"""

import hashlib
from collections.abc import Mapping
from itertools import combinations

from semcat_core.figures.components.tables import Components
from semcat_core.figures.senses.tables import MOST_SHOWN, place_names
from semcat_core.senses.tree import SenseTree


def component_changes(shown: Components) -> dict[str, str]:
    """The changes to the names that tie format 1's component names to their words.

    Its key was a digest of the top five words. A new fit may rank them otherwise, so any five of
    the top ten will do.
    """
    old = {key: text for key, text in shown.names.items() if key.startswith("component:")}
    changes: dict[str, str] = {}
    for component in range(shown.features.count) if old else ():
        for words in combinations(sorted(shown.words(component)[:10]), 5):
            key = f"component:{_digest(' '.join(words))}"
            if key in old and not shown.given(component):
                changes |= {key: ""} | shown.placement.naming(component, old.pop(key))
                break
    return changes


def sense_changes(tree: SenseTree, names: Mapping[str, str]) -> dict[str, str]:
    """The same for senses, whose key was a digest of the places of their uses."""
    changes: dict[str, str] = {}
    if any(key.startswith("sense:") for key in names):
        placement = place_names(tree, names)
        for branch in tree.branches(MOST_SHOWN):
            places = sorted(tree.uses.items[member].place for member in branch.members)
            key = f"sense:{_digest(f'{tree.uses.source} {places}')}"
            if key in names and not placement.text(branch.node):
                changes |= {key: ""} | placement.naming(branch.node, names[key])
    return changes


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
