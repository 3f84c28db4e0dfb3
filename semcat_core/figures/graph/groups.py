"""The ways in which the graph's words can be grouped and coloured."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from semcat_core.engine.central_words import central_words, name_from
from semcat_core.figures import markup, theme
from semcat_core.figures.view import View
from semcat_core.learners.base import UNMET
from semcat_core.learners.whispers.voting import match_clusters

_OWN_KEYS = 10**9  # Keys from here on are no learner's identities.


@dataclass(frozen=True, eq=False)
class Grouping:
    """A group for each word. A group's key lasts as long as it does, and gives its colour."""

    name: str  # what one group is called, such as "Gold class"
    keys: np.ndarray  # (targets,), UNMET for a word in none
    titles: Mapping[int, str]  # by key, the largest group first

    def title(self, key: int) -> str:
        """A group's title."""
        return self.titles.get(key, "none")

    def chip(self, key: int) -> markup.Rich:
        """The title after a dot of its colour."""
        return markup.chip(self.title(key), theme.colour(key))


def learner_groups(view: View, label: str) -> Grouping:
    """A learner's hard categories, with the names and colours that they have everywhere."""
    found = [category for category in view.categories(label).values() if category.members]
    return Grouping(
        learner_group_name(view, label),
        view.snapshot(label).word_identities,
        {category.identity: category.title for category in found},
    )


def learner_group_name(view: View, label: str) -> str:
    """What one of a learner's groups is called."""
    has_graph = view.run.tracks[label].settings.has_graph
    return f"{view.title(label)} {'class' if has_graph else 'category'}"


def gold_groups(view: View) -> Grouping:
    """Each word's most typical gold class."""
    scorer = view.run.scorer
    keys = np.full(len(view.run.documents.target_words), UNMET)
    keys[scorer.words] = scorer.classes.primary
    titles = {key: scorer.class_names[key] for key in _by_size(keys)}
    return Grouping("Gold class", keys, titles)


def sweep_keys(last: np.ndarray, identities: np.ndarray) -> np.ndarray:
    """(targets + 1,): the key of each class of a replay, by its number, and then UNMET.

    A class that ends as the heir of one of the run's has that one's key from the start, so that
    it keeps its colour while it spreads.
    """
    keys = np.append(_OWN_KEYS + np.arange(len(last)), UNMET)
    for number, identity in match_clusters(identities, last).items():
        keys[number] = identity
    return keys


def sweep_groups(view: View, keys: np.ndarray) -> Grouping:
    """The classes of a replay, each named after its most central words."""
    documents = view.run.documents
    members = central_words(documents, view.position, keys)
    titles = {key: name_from(documents, members[key]) for key in _by_size(keys)}
    return Grouping("Class in the replay", keys, titles)


def _by_size(keys: np.ndarray) -> list[int]:
    found, sizes = np.unique(keys[keys != UNMET], return_counts=True)
    return found[np.argsort(-sizes, kind="stable")].tolist()
