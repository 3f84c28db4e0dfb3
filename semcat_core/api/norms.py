"""The public comparison of a learner with human norms: typicality, and age of acquisition."""

from pathlib import Path
from typing import TypeAlias

import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup

from semcat_core.api.run import Run
from semcat_core.corpus.gold import norms
from semcat_core.errors import InputError
from semcat_core.experiments import human_norms
from semcat_core.experiments.human_norms import Comparison, MostTypical
from semcat_core.figures import markup
from semcat_core.figures.compare import human_norms as figures
from semcat_core.io.tables.in_memory import as_file
from semcat_core.progress import or_notebook_bar

NormsSource: TypeAlias = pd.DataFrame | Path | str


class NormsComparison:
    """What ``compare_typicality`` and ``compare_acquisition`` return.

    Attributes:
        words: A row for each of the norms', with the human value, the learner's, the word's
            frequency, its ``outcome``, and whether it was ``compared``.
        correlations: Spearman's ``rho`` with its 95% interval, ``n`` and ``p``, for all words and
            for the learned ones, without and with frequency ``controlled``. The last row is that
            of frequency itself.
        finding: The first two correlations, in words.
    """

    def __init__(self, found: Comparison, column: str, documents: int, scale: str = "") -> None:
        self._found, self._column, self._documents, self._scale = found, column, documents, scale
        self.words = figures.word_data(found)
        self.correlations = found.correlations
        self.finding = figures.finding(found)

    def by_category(self) -> pd.DataFrame:
        """The correlation inside each category of typicality ratings."""
        if "category" not in self.words:
            raise InputError("ages of acquisition have no categories")
        return human_norms.by_category(self._found)

    def plot(self) -> go.Figure:
        """A scatter plot of the learner's values against people's."""
        if "category" in self.words:
            return figures.typicality_figure(self._found, self._column)
        return figures.acquisition_figure(self._found, self._column, self._documents)

    def __repr__(self) -> str:
        return f"<NormsComparison: {self.finding}>"

    def _repr_html_(self) -> str:
        counts = figures.coverage(self._found.words)
        coverage = "; ".join(f"{name}: {count}" for name, count in counts.items())
        text = Markup("<p><b>{}</b> {}</p><p>{}.</p>").format(self.finding, self._scale, coverage)
        return str(text + markup.table(figures.correlation_table(self.correlations).shown))


def compare_typicality(
    run: Run,
    ratings: NormsSource | None = None,
    label: str | None = None,
    *,
    column: str | None = None,
    most_typical: MostTypical | None = None,
) -> NormsComparison:
    """Are the words that people find typical of a category also its best members for a learner?

    The run is read to its end, and keeps its position.

    Args:
        run: The run.
        ratings: A table or file with ``word``, ``category`` and a column of ratings. By default,
            the ratings of the run's gold standard.
        label: The learner. By default, the first.
        column: The column of ratings, if there are several.
        most_typical: "highest" or "lowest". By default it is "highest" for ``ratings``, and what
            the run's data says for the gold standard's.

    >>> from semcat_core import RunSpec
    >>> run = Run(RunSpec(data={"windows": {"max_per_target": 5}}, learners=["greedy"]))
    >>> rated = {"word": ["dog", "cat", "wug"], "category": "pet", "typicality": [7, 6, 1]}
    >>> compare_typicality(run, pd.DataFrame(rated)).words["compared"].sum().item()
    2
    """
    if most_typical not in (None, "highest", "lowest"):
        raise InputError('most_typical is "highest" or "lowest"')
    if ratings is not None:
        values, column = _read(run, ratings, norms.TYPICALITY, column)
    elif (own := human_norms.gold_ratings(run.shared)) is not None:
        values, column, most_typical = own, "typicality", most_typical or run.spec.data.most_typical
    else:
        raise InputError("the run's gold standard has no typicality ratings, so give some")
    most_typical = most_typical or "highest"
    found = human_norms.typicality(run.shared, _learned(run, label), values, most_typical)
    return NormsComparison(found, column, len(run), human_norms.scale_ends(values, most_typical))


def compare_acquisition(
    run: Run,
    ages: NormsSource,
    label: str | None = None,
    *,
    column: str | None = None,
    rightly: bool = True,
) -> NormsComparison:
    """Do the words that children learn early also settle early in a learner's categories?

    The run is read to its end, and keeps its position. Words that are never learned rank last.

    Args:
        run: The run, at best of speech to children in order of age.
        ages: A table or file with ``word`` and a column of ages, in any unit.
        label: The learner, which must not be a batch learner. By default, the first.
        column: The column of ages, if there are several.
        rightly: Whether a word counts as learned only among words of its own gold category.

    >>> from semcat_core import RunSpec
    >>> run = Run(RunSpec(data={"windows": {"max_per_target": 5}}, learners=["greedy"]))
    >>> ages = pd.DataFrame({"word": ["dog", "spoon"], "age": [16, 21]})
    >>> compare_acquisition(run, ages).words.columns[:3].tolist()
    ['word', 'age', 'settled_at']
    """
    values, column = _read(run, ages, norms.AGES, column)
    found = human_norms.acquisition(run.shared, _learned(run, label), values, rightly=rightly)
    return NormsComparison(found, column, len(run))


def _read(
    run: Run, source: NormsSource, keys: tuple[str, ...], column: str | None
) -> tuple[pd.DataFrame, str]:
    table = norms.read_norms(as_file("gold", source), keys)
    return table.values(column, human_norms.language_of(run.shared)), column or table.columns[0]


def _learned(run: Run, label: str | None) -> str:
    """A learner's label, once it has read every document."""
    if label is not None and label not in run.labels:
        raise InputError(f"the run has no learner {label!r}, only {', '.join(run.labels)}")
    with or_notebook_bar(None) as report:
        run.shared.reach(len(run), report)
    return label or run.labels[0]
