"""What one of the filter's particles believes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from semcat_core.engine.central_words import central_words
from semcat_core.figures import documents, markup
from semcat_core.figures.view import View
from semcat_core.learners.base import hard_labels

_WORDS, _DOCUMENTS = 10, 100


@dataclass(frozen=True)
class Belief:
    """One particle's hypothesis at a view's document."""

    view: View
    label: str
    assignments: np.ndarray  # (position,) the category of each document
    weight: float  # with that of its copies

    @classmethod
    def of(cls, view: View, label: str, entry: int) -> "Belief":
        """That of the particle at the end of one line of the family tree."""
        rows, weights = view.run.inspect(label, view.position, lambda learner: learner.hypotheses())
        return cls(view, label, rows[entry].astype(np.int64), float(weights[entry]))

    @property
    def differences(self) -> np.ndarray:
        """The documents that it files otherwise than the particle that is shown."""
        return np.flatnonzero(self.assignments != self.view.snapshot(self.label).assignments)

    def categories(self) -> pd.DataFrame:
        """Its hard categories, the largest first, each with its most central words."""
        stream, position = self.view.run.documents, self.view.position
        weights = np.zeros((len(stream.target_words), self.assignments.max() + 1))
        np.add.at(weights, (stream.targets[:position], self.assignments), 1)
        rows = [
            (
                number,
                len(members),
                markup.words(stream.target_words[word] for word in members[:_WORDS]),
            )
            for number, members in central_words(stream, position, hard_labels(weights)).items()
        ]
        table = pd.DataFrame(rows, columns=["Category", "Words", "The most central"])
        return table.sort_values("Words", ascending=False, kind="stable")

    def difference_table(self) -> pd.DataFrame:
        """The latest of the ``differences``, with the category that each particle gives."""
        view, shown = self.view, self.view.snapshot(self.label).assignments
        titles = {number: each.title for number, each in view.categories(self.label).items()}
        rows = [
            (
                index + 1,
                documents.window(view.run, index),
                *(titles.get(k, f"#{k}") for k in (self.assignments[index], shown[index])),
            )
            for index in self.differences[::-1][:_DOCUMENTS].tolist()
        ]
        return pd.DataFrame(rows, columns=["Document", "Words", "This particle", "The one shown"])
