"""Reviewing a learner's categories, for scripts and notebooks."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import pandas as pd
import plotly.graph_objects as go

from semcat_core.errors import InputError, excerpt
from semcat_core.figures.categories import category_map, reviewed
from semcat_core.figures.categories.cards import RELEVANCE, profiles
from semcat_core.figures.categories.fit import Fit, Measure, worst_table
from semcat_core.figures.categories.judgements import Judgements
from semcat_core.figures.word import history, moves
from semcat_core.learners.base import UNMET

if TYPE_CHECKING:
    from semcat_core.api.run import Run


class Review:
    """One learner's errors, and your judgements of its categories, wherever the run stands.

    Judgements are kept in the run, so ``run.save`` saves them and the dashboard shows them.

    Args:
        run: The run. The review follows its ``seek``.
        label: The learner. The default is the first.
        measure: What finds the errors: ``"gold"``, the default if there is a gold standard, or
            ``"contexts"``, the cosine of the words' contexts.

    >>> from semcat_core import Run, RunSpec
    >>> run = Run(RunSpec(learners=["whispers"], order="shuffled")).seek(3000)
    >>> review = Review(run)
    >>> worst = review.worst_words().iloc[0]
    >>> review.mark_wrong(worst["word"])
    >>> review.rate(worst["category"], 4)
    >>> worst["word"] in review.gold()["word"].tolist()
    False
    """

    def __init__(
        self, run: "Run", label: str | None = None, measure: Measure | None = None
    ) -> None:
        self.run, self.label, self.measure = run, label or run.labels[0], measure
        if self.label not in run.labels:
            raise InputError(f"label: {self.label!r} is not one of {', '.join(run.labels)}")

    def __repr__(self) -> str:
        return f"<Review of {self.label} at document {self.run.position:,}>"

    def categories(self) -> pd.DataFrame:
        """A row for each category, the least coherent first.

        The columns include ``coherence``, ``intruders``, ``missing``, ``rating`` and ``note``.
        """
        fit = self._fit()
        table = reviewed.table(
            profiles(fit.view, self.label), fit, Judgements(fit.view, self.label)
        )
        return (
            table
            if table.empty
            else table.sort_values("coherence", kind="stable", ignore_index=True)
        )

    def worst_words(self) -> pd.DataFrame:
        """The badly placed words, the worst first.

        Each has its ``category`` and ``fit``, a ``better_category`` and ``better_fit``, and the
        document (``moved_at``) and ``cause`` of the move that put it where it is.
        """
        return worst_table(self._fit())

    def why(self, word: str) -> str:
        """In a few sentences, the move that put a word where it is, and what ties it there."""
        view, number = self.run.view(), self._met(word)
        last = moves.latest_moves(view, self.label).get(number)
        move = moves.Move.at(view, self.label, number, last[0]) if last else None
        said = [move and moves.explanation(move), history.account(view, self.label, number)]
        return " ".join(str(each) for each in said if each)

    def rate(self, category: int, rating: int | None) -> None:
        """Rate a category from 1 (nothing in common) to 5 (one clear category). None removes it."""
        self._keep(self._judgements().changing(category, rating=rating))

    def note(self, category: int, text: str) -> None:
        """Write a category's note. "" removes it."""
        self._keep(self._judgements().changing(category, note=text.strip()))

    def mark_wrong(self, word: str, wrong: bool = True) -> None:
        """Mark a word as not belonging in its category, or with False take the mark back."""
        category = int(self.run.snapshot(self.label).labels[self._met(word)])
        judgements = self._judgements()
        others = set(judgements.of(category).wrong) - {word}
        self._keep(judgements.marking(category, others | {word} if wrong else others))

    def judgements(self) -> pd.DataFrame:
        """A row for each word of each judged category, with the rating, note and ``wrong``."""
        return self._judgements().table()

    def gold(self) -> pd.DataFrame:
        """The judgements as a gold standard, for ``DataSpec(gold=...)``.

        It has the categories rated 3 or more, and unrated ones with a word marked as wrong, each
        under its name and without its wrong words.
        """
        return self._judgements().gold()

    def plot_map(self, category: int | None = None) -> go.Figure:
        """The categories, placed by their features, with one of them picked out if it is given."""
        return category_map.similarity_map(self.run.view(), self.label, category)

    def plot_members(self, category: int) -> go.Figure:
        """Each member's mentions in a category, and in all."""
        return category_map.member_bars(self.run.view(), self.label, category)

    def plot_features(self, category: int, relevance: float = RELEVANCE) -> go.Figure:
        """A category's features. ``relevance`` goes from 0 (distinctive) to 1 (frequent)."""
        return category_map.feature_bars(self.run.view(), self.label, category, relevance)

    def _fit(self) -> Fit:
        return Fit.of(self.run.view(), self.label, self.measure)

    def _judgements(self) -> Judgements:
        return Judgements(self.run.view(), self.label)

    def _met(self, word: str) -> int:
        number = self.run.documents.target_numbers.get(word)
        if number is None:
            raise InputError(f"{excerpt(word)} is not a target of this run")
        if self.run.snapshot(self.label).labels[number] == UNMET:
            where = f"at document {self.run.position:,}"
            raise InputError(f"{self.label} has no category for {excerpt(word)} {where}")
        return number

    def _keep(self, changes: Mapping[str, str]) -> None:
        self.run.names = {key: text for key, text in {**self.run.names, **changes}.items() if text}
