"""One word in the graph: the vote that gave it its class, and what lies behind its edges."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from semcat_core.figures import markup, theme
from semcat_core.figures.graph import groups
from semcat_core.figures.graph import scene as graph_scene
from semcat_core.figures.graph.groups import Grouping
from semcat_core.figures.graph.scene import Scene
from semcat_core.learners.whispers.graph import Neighbour

_CONTEXTS = 6  # named for each edge


class Vote(NamedTuple):
    """A word's latest vote, with its neighbours and their classes as they were at that moment."""

    when: markup.Rich
    voters: list[Neighbour]
    heard: Grouping
    winner: int  # a key of ``heard``

    def tally(self) -> dict[int, list[Neighbour]]:
        """The voters for each class, the winner first and then the strongest."""
        found: dict[int, list[Neighbour]] = {}
        for voter in self.voters:
            found.setdefault(int(self.heard.keys[voter.word]), []).append(voter)
        ranked = sorted(found, key=lambda key: (key != self.winner, -_total(found[key])))
        return {key: found[key] for key in ranked}


def latest_vote(scene: Scene, word: int) -> Vote:
    """The vote of a word that has been met: in the run, or in the replay's present sweep."""
    if replay := scene.replay:
        winner = int(scene.classes.keys[word])
        if replay.sweep == 0:
            return Vote(markup.joined(["before the first sweep"]), [], scene.classes, winner)
        labels = replay.sweeps.heard(replay.sweep, word)
        heard = groups.sweep_groups(scene.view, replay.keys[labels])
        when = markup.joined([f"in sweep {replay.sweep}"])
        return Vote(when, scene.graph.neighbours(word, labels), heard, winner)
    position = int(scene.graph.voted_at[word])
    then = graph_scene.graph_at(scene.view.run, scene.label, position)
    heard = _named_as_now(groups.learner_groups(scene.view.at(position), scene.label), scene)
    link = document_link(scene, word, position)
    cause = "the graph was rebuilt" if position == then.rebuilt_at else "it was mentioned"
    when = markup.joined(["at ", link, f", when {cause}"], "")
    return Vote(when, then.neighbours(word), heard, int(heard.keys[word]))


def vote_table(scene: Scene, vote: Vote) -> pd.DataFrame:
    """Each class that had a vote, with its voters and their total."""
    tally = vote.tally()
    most = max(map(_total, tally.values()), default=0)
    rows = [
        (
            _with_bar(vote.heard.chip(key), _total(voters) / most, theme.colour(key)),
            markup.words(scene.words[voter.word] for voter in voters),
            _total(voters),
        )
        for key, voters in tally.items()
    ]
    return pd.DataFrame(rows, columns=["Class", "Voters", "Votes"])


def neighbour_table(scene: Scene, word: int) -> pd.DataFrame:
    """A word's edges as they are now, each with the context words that give most of its cosine."""
    rows = []
    for neighbour in scene.graph.neighbours(word):
        shared = scene.graph.shared_contexts(word, neighbour.word)
        named = [_context(text, part / neighbour.cosine) for text, part in shared[:_CONTEXTS]]
        more = [f"+{len(shared) - _CONTEXTS:,}"] if len(shared) > _CONTEXTS else []
        colour = theme.colour(int(scene.classes.keys[neighbour.word]))
        chip = markup.chip(markup.word(scene.words[neighbour.word]), colour)
        rows.append((_unbroken(chip), neighbour.cosine, markup.joined([*named, *more])))
    return pd.DataFrame(rows, columns=["Neighbour", "Cosine", "Shared context words"])


def document_link(scene: Scene, word: int, position: int) -> markup.Rich:
    """A link to the same word in the same graph, at another document."""
    place = {"learner": scene.label, "at": position}
    return markup.link(f"document {position:,}", "Graph", word=scene.words[word], **place)


def first_mention(scene: Scene, word: int) -> int:
    """The position at which a word is met, or 0 if it never is."""
    found = np.flatnonzero(scene.graph.documents.targets == word)
    return int(found[0]) + 1 if len(found) else 0


def _total(voters: list[Neighbour]) -> float:
    return sum(voter.vote for voter in voters)


def _named_as_now(then: Grouping, scene: Scene) -> Grouping:
    """Earlier classes, under the titles that those which are left have now."""
    return Grouping(then.name, then.keys, {**then.titles, **scene.classes.titles})


def _context(text: str, share: float) -> markup.Rich:
    hint = Markup('<span title="{} of the cosine">{}</span>')
    return markup.Rich(hint.format(f"{share:.1%}", markup.word(text)), text)


def _unbroken(piece: markup.Rich) -> markup.Rich:
    return markup.Rich(
        Markup('<span style="white-space:nowrap">{}</span>').format(piece), piece.text
    )


def _with_bar(piece: markup.Rich, share: float, colour: str) -> markup.Rich:
    bar = Markup('{}<div style="height:4px;border-radius:2px;width:{}%;background:{}"></div>')
    return markup.Rich(bar.format(piece, round(100 * share), colour), piece.text)
