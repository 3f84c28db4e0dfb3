"""What ``Run.beside`` returns."""

import pandas as pd

from semcat_core.engine.sides import Pair, Side
from semcat_core.errors import InputError
from semcat_core.figures.ask import sides
from semcat_core.figures.view import View
from semcat_core.stage.standalone import following_words


class SideBySide:
    """Two learners, each at its run's position, on the words that both have met.

    Attributes:
        agreement: Their adjusted mutual information: 1 if the same, and 0 by chance.
        matched: Their categories paired one to one, the largest overlap first.
        moved: The words whose two categories are not paired with each other.
    """

    def __init__(self, first: View, label: str, second: View, other_label: str) -> None:
        ours, theirs = Side(first.run, label), Side(second.run, other_label)
        pair = Pair.meeting(ours, first.position, theirs, second.position)
        self._sides = ours, theirs
        self.agreement: float = pair.agreement(first.position)
        self.matched: pd.DataFrame = sides.matched(pair, first)
        self.moved: pd.DataFrame = sides.moved(pair, first)

    def first_difference(self) -> int | None:
        """The first run's document at which the two, read in step, first group words otherwise."""
        if any(run.track(label).settings.batch for run, label in self._sides):
            raise InputError("a batch learner has categories only at the end")
        first, second = (Side(following_words(run), label) for run, label in self._sides)
        return Pair(first, second).first_difference()

    def __repr__(self) -> str:
        return f"<SideBySide: AMI {self.agreement:.3f}, and {len(self.moved):,} words moved>"
