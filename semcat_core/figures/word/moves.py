"""Why a word changed category: the cause, and that word's own evidence.

A word can move while a document about another word is read. So a move is explained from the
learner's states just before and just after it, and not from the decision on that document.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from semcat_core.figures import documents, markup
from semcat_core.figures.markup import Rich, plural
from semcat_core.figures.view import Category, View
from semcat_core.figures.word.evidence import graph_neighbours, mentions, shared_contexts
from semcat_core.learners.base import Cause, LearnerSettings, Snapshot, hard_labels

_LISTED = 8  # companions, neighbours or documents


def files_documents(settings: LearnerSettings) -> bool:
    """Whether a learner files each document by itself, and not whole words."""
    return settings.assigns == "documents" and settings.soft


def cause_name(settings: LearnerSettings, cause: int) -> str:
    """A cause in a few words, or "" for one that was not recorded."""
    names: dict[int, str] = {
        Cause.OWN_DOCUMENT: "its own document",
        Cause.GROWTH: "a category grew" if files_documents(settings) else "the categories changed",
        Cause.PARTICLE_SWITCH: "another particle shown",
        Cause.RECLUSTERING: "a reclustering",
        Cause.REVISION: "earlier documents filed again",
    }
    return names.get(cause, "")


def latest_moves(view: View, label: str) -> dict[int, tuple[int, int]]:
    """By word: the position and the cause of the move that put it where it is now."""
    track = view.run.tracks[label]
    if track.settings.batch:
        return {}
    moves = track.history.moves()
    moves = moves[moves[:, 0] <= view.position]
    causes = track.history.causes()[: len(moves)]
    words, rows = np.unique(moves[::-1, 1], return_index=True)
    last = zip(moves[::-1, 0][rows].tolist(), causes[::-1][rows].tolist(), strict=True)
    return dict(zip(words.tolist(), last, strict=True))


@dataclass(frozen=True)
class Move:
    """One change of a word's hard category, with the run as it was on either side of it."""

    before: View
    after: View
    label: str
    word: int
    cause: int  # a Cause

    @classmethod
    def at(cls, view: View, label: str, word: int, position: int) -> "Move | None":
        """The move that a word made when document ``position`` was read, if it made one."""
        history = view.run.tracks[label].history
        rows = np.flatnonzero(history.moves(word)[:, 0] == position)
        if not len(rows):
            return None
        before, after = view.at(position - 1), view.at(position)
        for each in (before, after):  # In this order, one replay serves both.
            each.snapshot(label)
        cause = view.run.tracks[label].history.causes(word)[rows[0]]
        move = cls(before, after, label, word, int(cause))
        return move if cause else replace(move, cause=inferred_cause(move))

    @property
    def settings(self) -> LearnerSettings:
        """The learner's settings."""
        return self.after.run.tracks[self.label].settings

    @property
    def text(self) -> str:
        """The word as it is written."""
        return self.after.run.documents.target_words[self.word]

    @cached_property
    def snapshots(self) -> tuple[Snapshot, Snapshot]:
        """The learner's states before and after."""
        return self.before.snapshot(self.label), self.after.snapshot(self.label)

    @property
    def old(self) -> Category | None:
        """The category that the word left, unless this is where it was first met."""
        return self.before.categories(self.label).get(int(self.snapshots[0].labels[self.word]))

    @property
    def new(self) -> Category:
        """The category that the word joined."""
        return self.after.categories(self.label)[int(self.snapshots[1].labels[self.word])]

    @cached_property
    def refiled(self) -> np.ndarray:
        """The indices of the earlier documents, about any word, that changed category."""
        before, after = self.snapshots
        return np.flatnonzero(before.assignments != after.assignments[: before.position])


def inferred_cause(move: Move) -> Cause:
    """The cause that the two states suggest. Runs saved in format 1 did not record it."""
    before, after = move.snapshots
    is_target = before.documents.targets[before.position] == move.word
    if not files_documents(move.settings):
        is_alone = (before.word_identities != after.word_identities).sum() == 1
        return Cause.OWN_DOCUMENT if is_target and is_alone else Cause.RECLUSTERING
    if len(move.refiled):
        return Cause.REVISION if move.settings.revises else Cause.PARTICLE_SWITCH
    return Cause.OWN_DOCUMENT if is_target else Cause.GROWTH


def explanation(move: Move) -> Rich:
    """In a few sentences: where the word went, what caused that, and who went with it."""
    opening = f"At document {move.after.position:,}, “{move.text}” "
    if move.old is None:
        return markup.joined([opening, "was first met, and went to ", move.new.chip, "."], "")
    pieces = [opening, "moved from ", move.old.chip, " to ", move.new.chip, ". ", *_cause(move)]
    companions = [w for w in move.new.members if w in set(move.old.members) - {move.text}]
    if companions and set(move.old.members) == set(move.new.members):
        pieces.append(" The two categories have the same members.")
    elif companions:
        pieces += [" With it went ", markup.words(companions[:_LISTED])]
        more = len(companions) - _LISTED
        pieces.append(f" and {more:,} more." if more > 0 else ".")
    return markup.joined(pieces, "")


def _cause(move: Move) -> list[object]:
    stream, index = move.after.run.documents, move.before.position
    took = move.after.categories(move.label).get(int(move.snapshots[1].assignments[index]))
    own = int((stream.targets[move.refiled] == move.word).sum())
    refiled = f"{plural(len(move.refiled), 'earlier document')}"
    effect = f"{own:,} of them about “{move.text}”."
    if not own:
        effect = f"none of them about “{move.text}”. That changed the sizes of its categories."
    if move.cause == Cause.PARTICLE_SWITCH:
        return [f"Another particle came to be shown. It had filed {refiled} differently, {effect}"]
    if move.cause == Cause.REVISION:
        return [f"The learner changed the category of {refiled}, {effect}"]
    if move.cause == Cause.RECLUSTERING:
        moved = (move.snapshots[0].word_identities != move.snapshots[1].word_identities).sum()
        return [
            "The cause is a reclustering: the learner went back over words that it had already "
            f"placed, and {moved:,} of them moved."
        ]
    by_document = files_documents(move.settings)
    aside = ""
    if by_document and len(move.refiled):
        aside = f" {refiled} changed category too, which alone would not have put it there."
    if move.cause == Cause.OWN_DOCUMENT:
        if by_document and took:
            return ["The cause is its own document, which was filed in ", took.chip, ".", aside]
        return ["The cause is its own document, after which the learner placed the word again."]
    other = ["The document is about ", markup.word(stream.words(index)[0])]
    if by_document and took and move.old and took.identity == move.old.identity:
        growth = f", and made #{took.number} grow, so “{move.text}” is a smaller part of it."
        return [*other, growth, aside]
    return [*other, ", and the learner's categories changed on reading it."]


def strengths(move: Move) -> pd.DataFrame:
    """For a soft learner, the word's weight in the two categories before and after the move.

    Where the hard category is the one with the largest weight² / size, that strength is given too.
    """
    numbers = dict.fromkeys(each.number for each in (move.old, move.new) if each)
    rows, follows_strength = [], files_documents(move.settings)
    for when, view in (("before", move.before), ("after", move.after)):
        snapshot, categories = view.snapshot(move.label), view.categories(move.label)
        if snapshot.position:
            follows_strength &= bool((hard_labels(snapshot.weights) == snapshot.labels).all())
        for category in filter(None, map(categories.get, numbers)):
            weights = snapshot.weights[:, category.number]
            rows.append((when, category.chip, weights[move.word], weights.sum()))
    table = pd.DataFrame(rows, columns=["When", "Category", "Of this word", "Of all words"])
    if follows_strength:
        table["Strength"] = table["Of this word"] ** 2 / table["Of all words"]
    return table.convert_dtypes().astype({"Strength": float} if follows_strength else {})


def own_documents(move: Move) -> tuple[str, pd.DataFrame]:
    """A title, and the word's documents that bear on the move.

    They are those that changed category, or else its latest in the category that it joined.
    """
    own = mentions(move.after, move.word)
    own = own[own < move.after.position]
    shown, title = np.intersect1d(own, move.refiled), "Its documents that changed category"
    if not len(shown):
        shown = own[move.snapshots[1].assignments[own] == move.new.number]
        title = f"Its latest documents in #{move.new.number}"
    shown = shown[::-1][:_LISTED]
    table = documents.listing(move.after, move.label, shown, at=move.after.position)
    return title, table.rename(columns={"Category now": "Category after"})


def neighbours(move: Move) -> pd.DataFrame:
    """For a learner with a graph, the word's neighbours just after the move, and their places."""
    words, rows = move.after.run.documents.target_words, []
    for other, cosine in graph_neighbours(move.after, move.label, move.word):
        places = [
            view.categories(move.label).get(int(view.snapshot(move.label).labels[other]))
            for view in (move.before, move.after)
        ]
        rows.append((markup.word(words[other]), cosine, *(p.chip if p else "" for p in places)))
    return pd.DataFrame(rows, columns=["Neighbour", "Cosine", "Was in", "Then in"])


def contexts(move: Move) -> pd.DataFrame:
    """The context words that the word shares with the other members of each category."""
    rows = []
    for side, view, category in (("left", move.before, move.old), ("joined", move.after, move.new)):
        if category:
            shared = shared_contexts(view, move.label, move.word, category.number)
            rows.append((side, category.chip, markup.words(shared) if shared else "none"))
    return pd.DataFrame(rows, columns=["It", "Category", "Context words in common"])
