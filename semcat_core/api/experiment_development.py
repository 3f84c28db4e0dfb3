"""What an ``Experiment`` says about development: gold classes, and children's ages."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

import pandas as pd
import plotly.graph_objects as go

from semcat_core.api.norms import NormsSource
from semcat_core.corpus.gold import norms
from semcat_core.errors import InputError
from semcat_core.experiments import analysis, development
from semcat_core.experiments.contrasts import Arm
from semcat_core.experiments.results import Results
from semcat_core.figures.compare import child_ages, classes
from semcat_core.figures.compare.report import Ages
from semcat_core.io.tables.in_memory import as_file

Level = Literal["word", "class"]


class AgeComparison:
    """What ``Experiment.compare_ages`` returns.

    Attributes:
        items: The table of ages.csv: a row for each run and each word or class with an age.
        correlations: The table of age_correlations.csv: Spearman's ρ for each arm and level,
            without and with frequency controlled, and for frequency alone.
    """

    def __init__(self, results: Results, ages: Ages) -> None:
        self._results, self._column = results, ages.column
        self.items = development.beside_children(results, ages.values)
        self.correlations = development.correlations(results, self.items)

    def finding(self, level: Level = "word") -> str:
        """The correlations in words."""
        return child_ages.finding(self._results, self.correlations, level)

    def plot(self, level: Level = "word") -> go.Figure:
        """Each arm's correlations with their intervals, under that of frequency alone."""
        return child_ages.correlation_figure(self._results, self.correlations, level)

    def plot_items(
        self, level: Level = "word", condition: str | None = None, order: str | None = None
    ) -> go.Figure:
        """When one condition acquires each word or class, against its age."""
        arm = analysis.chosen_arms(analysis.incremental_arms(self._results), condition, order)[0]
        return child_ages.scatter_figure(self._results, self.items, arm, level, self._column)

    def __repr__(self) -> str:
        return f"<AgeComparison: {self.finding()}>"


class Development(ABC):
    """The methods of ``Experiment`` about the course of learning."""

    @property
    @abstractmethod
    def _finished(self) -> Results: ...

    def classes(self) -> pd.DataFrame:
        """The table of classes.csv: a row for each run, gold class and evaluation point."""
        return self._finished.class_curves.copy()

    def acquisition(self) -> pd.DataFrame:
        """The table of acquisition.csv: when each run acquired each class. Never is empty."""
        return development.acquisition(self._finished)

    def ranking(self) -> pd.DataFrame:
        """The table of ranking.csv: each class's median time of acquisition. Never is infinity."""
        return development.ranking(self._finished)

    def comes_before(
        self, first: str, second: str, condition: str | None = None, order: str | None = None
    ) -> development.Precedence:
        """In how many runs of one condition each of two classes is acquired first, with a p."""
        return development.precedence(
            self._finished, self._arms(condition, order)[0], first, second
        )

    def compare_ages(self, ages: NormsSource, column: str | None = None) -> AgeComparison:
        """Are words and classes acquired in the order in which children acquire them?

        Args:
            ages: A table or file with ``word`` and a column of ages, in any unit.
            column: The column of ages, if there are several.
        """
        return AgeComparison(self._finished, self._ages(ages, column))

    def plot_ranking(self, condition: str | None = None, order: str | None = None) -> go.Figure:
        """When each class is acquired, in one order (by default the first)."""
        arms = self._arms(condition, order)
        return classes.ranking_figure(self._finished, [a for a in arms if a[1] == arms[0][1]])

    def plot_classes(
        self, names: Sequence[str] = (), condition: str | None = None, order: str | None = None
    ) -> go.Figure:
        """Some classes' learning curves in one condition; by default, the six earliest."""
        results, arm = self._finished, self._arms(condition, order)[0]
        known = classes.ranked_classes(results, arm)
        if unknown := [name for name in names if name not in known]:
            raise InputError(f"there is no class {unknown[0]!r}, only {', '.join(known)}")
        names = names or known[: classes.FIRST_CLASSES]
        return classes.curve_figure(results, arm, names, development.moment_column(results))

    def _ages(self, ages: NormsSource, column: str | None) -> Ages:
        table = norms.read_norms(as_file("gold", ages), norms.AGES)
        return Ages.of(table, column, self._finished.language)

    def _arms(self, condition: str | None, order: str | None) -> list[Arm]:
        return analysis.chosen_arms(analysis.incremental_arms(self._finished), condition, order)
