"""Two sides at one position of their timeline: matched categories, and the words that moved."""

import numpy as np
import pandas as pd

from semcat_core.engine.sides import Pair
from semcat_core.figures import markup
from semcat_core.figures.view import View

_LISTED = 12


def views(pair: Pair, view: View) -> tuple[View, View]:
    """Both sides with the user's names, given the first."""
    return view, View(pair.second.run, int(pair.positions[view.position]), view.names)


def matched(pair: Pair, view: View) -> pd.DataFrame:
    """A row for each pair of matched categories. Sizes count the words that both sides have met."""
    first, second = _titles(pair, view)
    shared, ours, theirs = pair.shared_labels(view.position)
    rows = [
        (
            first[match.first],
            second[match.second],
            len(match.words),
            _listed(pair, shared[(ours == match.first) & (theirs != match.second)]),
            _listed(pair, shared[(ours != match.first) & (theirs == match.second)]),
        )
        for match in pair.matches(view.position)
    ]
    return pd.DataFrame(rows, columns=["first", "second", "in_both", "only_first", "only_second"])


def moved(pair: Pair, view: View) -> pd.DataFrame:
    """A row for each word whose two categories are not matched with each other."""
    first, second = _titles(pair, view)
    matches = {(match.first, match.second) for match in pair.matches(view.position)}
    rows = [
        (pair.words[word], first[ours], second[theirs])
        for word, ours, theirs in zip(*pair.shared_labels(view.position), strict=True)
        if (ours, theirs) not in matches
    ]
    return pd.DataFrame(rows, columns=["word", "first", "second"]).sort_values(
        ["first", "word"], ignore_index=True
    )


def _titles(pair: Pair, view: View) -> list[dict[int, str]]:
    sides = zip(views(pair, view), (pair.first, pair.second), strict=True)
    return [
        {k: each.title for k, each in own.categories(side.label).items()} for own, side in sides
    ]


def _listed(pair: Pair, words: np.ndarray) -> str:
    return ", ".join(pair.words[word] for word in words)


def shortened(words: str) -> markup.Rich:
    """A cell of ``matched`` for a page, with its first few words."""
    listed = words.split(", ")
    more = f" and {len(listed) - _LISTED:,} more" if len(listed) > _LISTED else ""
    return markup.joined([", ".join(listed[:_LISTED]), more], "")
