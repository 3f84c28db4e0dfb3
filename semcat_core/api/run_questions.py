"""The methods of ``Run`` that put questions to its learners."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import pandas as pd
import plotly.graph_objects as go

from semcat_core.archive.preparing import preparer_for
from semcat_core.corpus.probes import Probe, read_probes
from semcat_core.errors import InputError
from semcat_core.figures.ask import answers, expected
from semcat_core.figures.ask.responses import Responses, respond
from semcat_core.figures.learn.predictions import error_curve, predictions
from semcat_core.figures.view import View
from semcat_core.io.tables.in_memory import as_file
from semcat_core.progress import or_notebook_bar

ProbeSource: TypeAlias = Path | str | pd.DataFrame | Iterable[tuple[str, str]]
"""A file or a table with ``word`` and ``sentence``, or a list of such pairs."""


def probes_from(source: ProbeSource) -> list[Probe]:
    """The probes in a file, a table or a list."""
    try:
        return read_probes(as_file("probes", source))
    except ValueError as error:
        raise error if isinstance(error, InputError) else InputError(f"probes: {error}") from None


class RunQuestions(ABC):
    """Asking changes nothing: no learner learns from a question."""

    @abstractmethod
    def view(self, position: int | None = None) -> View: ...

    def ask(
        self,
        text: str | Iterable[str],
        word: str,
        label: str | None = None,
        position: int | None = None,
    ) -> pd.DataFrame:
        """Where a learner would put a word, new or known, after hearing it in some sentences.

        The text is prepared as the corpus was, and its sentences add up. There is a row for each
        candidate ``category``, the likeliest first, with its ``probability`` (for a learner that
        votes, its share), ``surprisal`` in bits, ``name``, ``is_new``, the words that it would sit
        ``beside``, and the ``reasons``. ``attrs["unknown"]`` lists the words that were ignored.

        >>> from semcat_core import Run, RunSpec
        >>> from semcat_core.corpus.dataset import TOY
        >>> run = Run(RunSpec(data=TOY, learners=["word-mixture"])).seek()
        >>> answer = run.ask("fur tail growl", word="wug")
        >>> sorted(answer["beside"][0].split(", ")), answer.attrs["unknown"]
        (['cat', 'dog'], ['growl'])
        """
        view = self.view(position)
        probe = preparer_for(view.run)(text, word)
        table = answers.Answer.of(view, _label(view, label), probe).table()
        table.attrs["unknown"] = list(probe.unknown)
        return table

    def ask_all(
        self, probes: ProbeSource, seeds: int = 1, position: int | None = None
    ) -> Responses:
        """Every learner's answers to a table of probes, under the run's seed and those after it."""
        with or_notebook_bar(None) as progress:
            return respond(self.view(position), probes_from(probes), seeds, progress)

    def expects(
        self, given: str | int, label: str | None = None, position: int | None = None
    ) -> pd.DataFrame:
        """The context words that a learner expects, given a target or a category's number."""
        view = self.view(position)
        return expected.expected(view, _label(view, label), given)

    def predictions(self, position: int | None = None) -> pd.DataFrame:
        """For a table of features with labels: each label's probability before the feedback."""
        return predictions(self.view(position))

    def plot_answer(
        self, text: str | Iterable[str], word: str, label: str | None = None
    ) -> go.Figure:
        """How the answer to ``ask`` changes over the whole run."""
        view = self.view()
        probe, label = preparer_for(view.run)(text, word), _label(view, label)
        with or_notebook_bar(None) as progress:
            table = answers.over_the_run(view.run, label, probe, progress)
        return answers.curve(answers.Answer.of(view, label, probe), table)

    def plot_expected(self, given: str | int, label: str | None = None) -> go.Figure:
        """The first rows of ``expects``, beside each word's overall share."""
        return expected.bars(self.expects(given, label))

    def plot_predictions(self) -> go.Figure:
        """The learning curve of ``predictions``."""
        if (table := self.predictions()).empty:
            raise InputError("only the rational model predicts labels, from a table that has them")
        return error_curve(self.view(), table)


def _label(view: View, label: str | None) -> str:
    view.run.track(label)
    return label or view.run.labels[0]
