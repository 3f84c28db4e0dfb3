"""How well each word fits its category: intruders, missing members and coherence.

Two words are compared either by the gold standard (1 if they share a class, and else 0) or by the
cosine of their contexts. A word's *fit* to a category is its mean similarity to the other members.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
from scipy import sparse

from semcat_core.engine.central_words import count_vectors
from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.view import View
from semcat_core.figures.word.moves import cause_name, latest_moves
from semcat_core.learners.base import UNMET

Measure = Literal["gold", "contexts"]
MEASURES: dict[Measure, str] = {"gold": "the gold standard", "contexts": "the words' contexts"}

_TIE = 1e-9


def measures(view: View) -> list[Measure]:
    """The measures that a run allows, with its default first."""
    return list(MEASURES) if view.run.scorer.has_gold else ["contexts"]


@dataclass(frozen=True, eq=False)
class Fit:
    """One learner's placing of the words. Arrays go by target number, and have NaN for none."""

    view: View
    label: str
    measure: Measure
    here: np.ndarray  # the fit to its own category; none if it has no fellow to compare with
    better: np.ndarray  # the number of the category in which it would do better, or UNMET
    there: np.ndarray  # the fit to that category
    is_intruder: np.ndarray
    missing_from: dict[int, np.ndarray]  # by category number: the words that it lacks

    @classmethod
    def of(cls, view: View, label: str, measure: Measure | None = None) -> Self:
        """Measure the fit: by default with the gold standard if there is one."""
        measure = measure or measures(view)[0]
        if measure not in MEASURES:
            raise InputError(f"measure: {measure!r} is neither 'gold' nor 'contexts'")
        if measure not in measures(view):
            raise InputError("This run has no gold standard, so measure by 'contexts'.")
        return cls(view, label, measure, *_MEASURERS[measure](view, label))

    @cached_property
    def gain(self) -> np.ndarray:
        """How much better each word would fit elsewhere. Being alone counts as a fit of 0."""
        return np.nan_to_num(self.there) - np.nan_to_num(self.here)

    @cached_property
    def worst(self) -> np.ndarray:
        """The intruders and the words with a better category, by gain, then by fit and mentions."""
        stream = self.view.run.documents
        mentions = np.bincount(stream.targets[: self.view.position], minlength=len(self.here))
        order = np.lexsort((-mentions, np.nan_to_num(self.here).round(9), -self.gain.round(9)))
        return order[(self.is_intruder | (self.better != UNMET))[order]]

    def coherence(self, number: int) -> float | None:
        """The mean similarity of all pairs of a category's members. None if it has no pair."""
        fits = self.here[(self._labels == number) & ~np.isnan(self.here)]
        return float(fits.mean()) if len(fits) else None

    def intruders(self, number: int) -> list[str]:
        """A category's members that do not belong in it, the worst first."""
        return self._texts(self.worst[(self.is_intruder & (self._labels == number))[self.worst]])

    def missing(self, number: int) -> list[str]:
        """The words that belong in a category but are in another, the worst placed first."""
        words = self.missing_from.get(number, np.zeros(0, int))
        return self._texts(words[np.argsort(-self.gain[words].round(9), kind="stable")])

    @cached_property
    def _labels(self) -> np.ndarray:
        return self.view.snapshot(self.label).labels

    def _texts(self, words: np.ndarray) -> list[str]:
        return [self.view.run.documents.target_words[word] for word in words]


_Measured = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[int, np.ndarray]]


def _by_gold(view: View, label: str) -> _Measured:
    """Only words of the gold standard are judged, or count as fellows."""
    scorer, snapshot = view.run.scorer, view.snapshot(label)
    is_met = snapshot.labels[scorer.words] != UNMET
    words, classes = scorer.words[is_met], (scorer.classes.shares[is_met] > 0).astype(float)
    labels, rows = snapshot.labels[words], np.arange(len(words))
    mates = _classmates(classes, labels, len(snapshot.identities))
    fits = _means(mates, labels)
    here = fits[rows, labels]
    # The best place is where most of its classmates are, since one stray would give a fit of 1.
    best = _first_largest(mates + np.nan_to_num(fits) / 2)
    is_better = np.nan_to_num(fits[rows, best]) > np.nan_to_num(here) + _TIE

    overlaps = scorer.overlaps(snapshot)
    nearest = overlaps.argmax(axis=1)
    listed = classes.tocoo()
    is_intruder = ~np.isin(rows, listed.row[listed.col == nearest[labels[listed.row]]])
    missing = {}
    for number in np.flatnonzero(overlaps.any(axis=1)).tolist():
        of_class = listed.row[listed.col == nearest[number]]
        # A word with several classes is not missing if it is with another of them.
        is_at_home = ~is_intruder[of_class] & (nearest[labels[of_class]] != nearest[number])
        missing[number] = words[of_class[(labels[of_class] != number) & ~is_at_home]]
    count = len(snapshot.labels)
    return (*_spread(count, words, here, best, fits[rows, best], is_better, is_intruder), missing)


def _classmates(classes: sparse.csr_array, labels: np.ndarray, categories: int) -> np.ndarray:
    """(words, K): how many other words in each category share a gold class with each word."""
    sets = [tuple(own) for own in np.split(classes.indices, classes.indptr[1:-1])][: len(labels)]
    codes = pd.factorize(pd.Series(sets, dtype=object))[0]
    distinct = classes[np.unique(codes, return_index=True)[1]]
    counts = np.zeros((distinct.shape[0], categories))
    np.add.at(counts, (codes, labels), 1)
    mates = ((distinct @ distinct.T > 0).astype(float) @ counts)[codes]
    mates[np.arange(len(labels)), labels] -= 1
    return mates


def _by_contexts(view: View, label: str) -> _Measured:
    """A word that is alone, or has had no context word, is not judged."""
    snapshot = view.snapshot(label)
    vectors = count_vectors(view.run.documents, snapshot.position)
    words = np.flatnonzero((snapshot.labels != UNMET) & (np.diff(vectors.indptr) > 0))
    vectors, labels, rows = vectors[words], snapshot.labels[words], np.arange(len(words))
    shape = len(snapshot.identities), len(words)
    sums = sparse.csr_array((np.ones(len(words)), (labels, rows)), shape=shape) @ vectors
    cosines = (vectors @ sums.T).toarray()
    cosines[rows, labels] -= 1
    fits = _means(cosines.clip(0), labels)
    here = fits[rows, labels]
    # One word is no category to belong to: it would only be the word's nearest neighbour.
    open_fits = np.where(np.bincount(labels, minlength=shape[0]) > 1, np.nan_to_num(fits), 0)
    best = _first_largest(open_fits)
    there = open_fits[rows, best]
    is_better = there > here + _TIE
    missing = {int(n): words[is_better & (best == n)] for n in np.unique(best[is_better])}
    count = len(snapshot.labels)
    return (*_spread(count, words, here, best, there, is_better, is_better), missing)


_MEASURERS = {"gold": _by_gold, "contexts": _by_contexts}


def _means(totals: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """(words, K) sums over the other members of each category, as means. NaN if there are none."""
    others = np.tile(np.bincount(labels, minlength=totals.shape[1]), (len(labels), 1))
    others[np.arange(len(labels)), labels] -= 1
    return np.divide(totals, others, out=np.full(totals.shape, np.nan), where=others > 0)


def _first_largest(scores: np.ndarray) -> np.ndarray:
    return scores.round(9).argmax(axis=1) if scores.size else np.zeros(len(scores), int)


def _spread(
    count: int,
    words: np.ndarray,
    here: np.ndarray,
    best: np.ndarray,
    there: np.ndarray,
    is_better: np.ndarray,
    is_intruder: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The judged words' values, in arrays over all the targets."""
    found = np.full(count, np.nan), np.full(count, UNMET), np.full(count, np.nan)
    intruders = np.zeros(count, bool)
    found[0][words], intruders[words] = here, is_intruder
    found[1][words[is_better]], found[2][words[is_better]] = best[is_better], there[is_better]
    return *found, intruders


def worst_table(fit: Fit) -> pd.DataFrame:
    """A row of plain data for each badly placed word, the worst first, with its latest move."""
    view, words = fit.view, fit.worst
    categories, labels = view.categories(fit.label), view.snapshot(fit.label).labels
    texts, gold = [view.run.documents.target_words[word] for word in words], view.run.dataset.gold
    settings, moves = view.run.tracks[fit.label].settings, latest_moves(view, fit.label)
    better = [categories.get(number) for number in fit.better[words].tolist()]
    last = [moves.get(word) for word in words.tolist()]
    table = pd.DataFrame(
        {
            "word": texts,
            "category": labels[words],
            "name": [categories[number].name for number in labels[words].tolist()],
            "intruder": fit.is_intruder[words],
            "fit": fit.here[words],
            "better_category": pd.array([each and each.number for each in better], "Int64"),
            "better_name": [each.name if each else "" for each in better],
            "better_fit": fit.there[words],
            "gain": fit.gain[words],
            "moved_at": pd.array([move and move[0] for move in last], "Int64"),
            "cause": [cause_name(settings, move[1]) if move else "" for move in last],
        }
    )
    if gold and fit.measure == "gold":
        table.insert(1, "gold_class", ["; ".join(gold.categories[text]) for text in texts])
    return table


def worst_listing(fit: Fit, table: pd.DataFrame) -> pd.DataFrame:
    """``worst_table`` for a page, where each word's cause links to the evidence for its move."""
    categories, label = fit.view.categories(fit.label), fit.label

    def why(word: str, position: int, cause: str) -> markup.Rich:
        if pd.isna(position):
            return markup.link("its evidence", "Word", word=word, learner=label)
        text = f"{cause or 'moved'}, at {position:,}"
        return markup.link(text, "Word", word=word, learner=label, stay=1, move=position)

    shown = {
        "Word": [markup.link(word, "Word", word=word, learner=label) for word in table["word"]],
        **({"Gold class": table["gold_class"]} if "gold_class" in table else {}),
        "Is in": [categories[number].link(label) for number in table["category"]],
        "Fit": table["fit"],
        "Would fit": [
            "" if pd.isna(number) else categories[number].link(label)
            for number in table["better_category"]
        ],
        "Fit there": table["better_fit"],
        "Why it is here": list(map(why, table["word"], table["moved_at"], table["cause"])),
    }
    return pd.DataFrame(shown)
