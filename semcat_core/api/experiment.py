"""The public ``Experiment``: design, run, load, tables and figures."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup

from semcat_core.api.experiment_development import Development
from semcat_core.api.norms import NormsSource
from semcat_core.api.run_questions import ProbeSource, probes_from
from semcat_core.archive.data import load_data
from semcat_core.engine.orders import Order
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.experiments import analysis
from semcat_core.experiments.claims import claims
from semcat_core.experiments.contrasts import Arm
from semcat_core.experiments.design import Design, paper_design
from semcat_core.experiments.parts import ALL
from semcat_core.experiments.results import STORED, Results
from semcat_core.experiments.runner import run_experiment
from semcat_core.figures import markup
from semcat_core.figures.ask.responses import Responses, respond
from semcat_core.figures.compare import charts, contrasts, methods, stability, summary
from semcat_core.figures.compare.report import report as html_report
from semcat_core.figures.view import View
from semcat_core.io import atomic
from semcat_core.metrics.classes import CRITERION
from semcat_core.metrics.stability import FEWEST_SEEDS
from semcat_core.progress import Progress, or_notebook_bar

_NO_ORDERS = f"comparing orders needs two or more, and {FEWEST_SEEDS} seeds that finished in each"

_log = logging.getLogger(__name__)


class Experiment(Development):
    """Learners repeated over seeds, settings and orders, as `semcat compare` repeats them.

    A *condition* is a learner with one value of each varied setting, named as in
    ``"particle-filter alpha=0.7"``. A *part* is ``"all"`` or, with ``split``, ``"development"``
    or ``"test"``. Intervals are Student's 95% intervals over seeds. Tables are unrounded.

    Args:
        spec: The data, the learners, and the first seed. By default, the dashboard's first run.
        seeds: How many times each condition is run in each order.
        vary: Values of numeric settings, which are crossed for each learner that has them.
        orders: The orders of the documents. By default, the spec's own.
        reshuffle: Whether each seed has a shuffle of its own.
        split: Whether 70% and 30% of each gold category are also scored apart.
        split_seed: The seed that draws those parts.
        over: A column of the corpus, such as ``"child"``. Each of its values is then run once,
            in place of ``seeds``.
        contrasts: Differences to test, as in ``"order=chronological,shuffled"``. Two with " x "
            between them are an interaction.
        criterion: The F1 at which a gold class counts as acquired.

    >>> spec = RunSpec(data={"windows": {"max_per_target": 2}}, learners=["greedy"])
    >>> experiment = Experiment(spec, seeds=2, vary={"categories": [10, 40]}).run(jobs=1)
    >>> experiment.results["condition"].unique().tolist()
    ['greedy categories=10', 'greedy categories=40']
    """

    def __init__(
        self,
        spec: RunSpec | None = None,
        *,
        seeds: int = 10,
        vary: Mapping[str, Sequence[float | None]] | None = None,
        orders: Sequence[Order] = (),
        reshuffle: bool = True,
        split: bool = False,
        split_seed: int = 0,
        over: str | None = None,
        contrasts: Sequence[str] = (),
        criterion: float = CRITERION,
    ) -> None:
        self.design = Design.of(
            spec or RunSpec(),
            seeds=seeds,
            vary=vary or {},
            orders=orders,
            reshuffle=reshuffle,
            split=split,
            split_seed=split_seed,
            over=over,
            contrasts=contrasts,
            criterion=criterion,
        )
        self._results: Results | None = None

    @classmethod
    def paper(cls, spec: RunSpec | None = None, *, seeds: int = 10) -> Self:
        """The BayesCat paper's experiment, on a spec's data and in its order. It is not yet run."""
        return cls(paper_design(spec).base, seeds=seeds, split=True)

    @classmethod
    def load(cls, path: Path | str = STORED) -> Self:
        """Read an experiment.json.xz. By default, it is the one that the Compare page opens on."""
        experiment, results = cls(), Results.load(path)
        experiment.design, experiment._results = results.design, results
        return experiment

    def run(
        self,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Do every run that is not in the cache, and return the experiment.

        A run that fails is left out of the tables, logged, and listed in ``failures``. If all
        fail, this raises an InputError with the first cause.

        Args:
            jobs: How many runs at a time. By default, one for each core.
            scheduler: The address of a Dask scheduler to run on instead.
            progress: Is called with the share that is done and a message. Left out, a notebook
                shows a bar.
        """
        with or_notebook_bar(progress) as report:
            results = run_experiment(self.design, jobs=jobs, scheduler=scheduler, progress=report)
        if not results.finished:
            raise InputError(results.describe_failures())
        if results.failures:
            _log.warning("%s", results.describe_failures())
        self.design, self._results = results.design, results
        return self

    def asking(
        self, *, contrasts: Sequence[str] | None = None, criterion: float | None = None
    ) -> Self:
        """A copy with the same runs, which reports other contrasts or goes by another criterion."""
        given = {"contrasts": contrasts, "criterion": criterion}
        results = self._finished.asking(**{k: v for k, v in given.items() if v is not None})
        other = type(self)()
        other.design, other._results = results.design, results
        return other

    def ask(self, probes: ProbeSource) -> Responses:
        """Every run's answers to a table of probes, at its last document. Each is learned again.

        The tables are those of ``Run.ask_all``, with the condition as ``model``, and ``order``.
        """
        if self.design.over:
            raise InputError("probes need runs that read the same texts, so ask each one's Run")
        asked, cells, found = probes_from(probes), self.design.cells(), []
        with or_notebook_bar(None) as progress:
            dataset = load_data(self.design.base.data, progress)
            for done, cell in enumerate(cell for cell in cells if cell.condition.settings.answers):
                progress(done / len(cells), cell.name)
                run = SharedRun(
                    cell.spec.changed(data=self.design.base.data), dataset, follow_words=False
                )
                answers, responses, notes = respond(View(run, len(run)), asked)
                about = {"model": cell.condition.name, "order": cell.spec.order}
                found.append(Responses(answers.assign(**about), responses.assign(**about), notes))
        if not found:
            raise InputError("none of the experiment's learners can be asked")
        return Responses.joined(found)

    def report(
        self,
        path: Path | str,
        score: str | None = None,
        ages: NormsSource | None = None,
        column: str | None = None,
    ) -> None:
        """Write one HTML file with the figures, tables, methods and command.

        ``score`` is the measure of its figures, by default AMI. ``ages`` and ``column`` are as in
        ``compare_ages``.
        """
        results = self._checked(score) if score else self._finished
        norms = None if ages is None else self._ages(ages, column)
        atomic.write(Path(path), html_report(results, score, norms).encode())

    @property
    def methods(self) -> str:
        """A methods paragraph for the whole design."""
        return methods.paragraph(self._finished)

    def save(self, path: Path | str) -> None:
        """Write a file, ending in .json.xz, that ``load`` and the Compare page open."""
        self._finished.save(path)

    @property
    def command(self) -> str:
        """The `semcat compare` that runs the same experiment."""
        return self.design.as_command()

    @property
    def results(self) -> pd.DataFrame:
        """The table of results.csv: a row for each run and part, with its final scores."""
        return self._finished.scores.copy()

    @property
    def failures(self) -> dict[str, str]:
        """Why each run that failed did so, by its name."""
        return dict(self._finished.failures)

    def summary(self) -> pd.DataFrame:
        """The table of summary.csv: each measure's mean, interval and chance level."""
        return analysis.summary(self._finished)

    def differences(self, condition: str | None = None, order: str | None = None) -> pd.DataFrame:
        """The others' scores less those of one condition (by default the first), paired by seed."""
        return analysis.differences(self._finished, self._arm(condition, order))

    def contrasts(self) -> pd.DataFrame:
        """The table of contrasts.csv: each contrast of each measure, with corrected intervals."""
        return analysis.contrasts(self._finished)

    def curves(self) -> pd.DataFrame:
        """The table of curves.csv: a row for each run, part and evaluation point."""
        return self._finished.curves.copy()

    def categories(self) -> pd.DataFrame:
        """The table of categories.csv: a row for each run and word, with its final category."""
        return self._finished.categories().reset_index(drop=True)

    def claims(self) -> pd.DataFrame:
        """The table of claims.csv: the BayesCat paper's claims that these learners can test."""
        return claims(self._finished)

    def tuned(self, score: str = "pc_f1") -> pd.DataFrame:
        """Each learner's best condition on the development part, and its score on the test part."""
        if not self.design.split:
            raise InputError("tuning needs an experiment with split=True")
        return analysis.tuned(self._checked(score), score)

    def stable_groups(self, condition: str | None = None, order: str | None = None) -> pd.DataFrame:
        """The words that one condition puts together in most seeds, a row for each."""
        found = analysis.consensus(self._finished, self._arm(condition, order))
        return analysis.stable_groups(found)

    def order_effects(self) -> pd.DataFrame:
        """The table of orders.csv: whether runs agree less across orders than across seeds."""
        return analysis.order_effects(self._agreements())

    def plot_scores(self, score: str = "ami", part: str = ALL) -> go.Figure:
        """Each condition's mean final score with its interval, among its single runs."""
        return charts.score_figure(self._checked(score, part), part, score)

    def plot_curves(
        self, score: str = "ami", part: str = ALL, singles: bool = False, by_time: bool = True
    ) -> go.Figure:
        """A score over the stream, with 95% bands or, given ``singles``, with every run.

        A dated corpus has its time as the axis, unless ``by_time`` is False.
        """
        results = self._checked(score, part)
        if score not in results.curves:
            raise InputError(f"the experiment has no curves of {score!r}")
        axis = None if by_time else "documents"
        return charts.curve_figure(results, part, score, analysis.arms(results), singles, axis)

    def plot_contrasts(self, score: str = "ami", part: str = ALL) -> go.Figure:
        """Each contrast with its corrected interval, among its values in single seeds."""
        if not self.design.contrasts:
            raise InputError("the experiment has no contrasts: choose some with asking()")
        return contrasts.contrast_figure(self._checked(score, part), part, score)

    def plot_differences(
        self,
        score: str = "ami",
        part: str = ALL,
        condition: str | None = None,
        order: str | None = None,
    ) -> go.Figure:
        """The others' final scores less those of one condition, seed by seed."""
        reference = self._arm(condition, order)
        return charts.difference_figure(self._checked(score, part), part, score, reference)

    def plot_consensus(self, condition: str | None = None, order: str | None = None) -> go.Figure:
        """A heatmap of how often one condition puts two words in one category."""
        found = analysis.consensus(self._finished, self._arm(condition, order))
        return stability.consensus_figure(found)

    def plot_orders(self) -> go.Figure:
        """The agreement of runs in one order, above that of runs in different orders."""
        return stability.order_figure(self.design, self._agreements())

    def plot_order_pairs(self, condition: str | None = None) -> go.Figure:
        """A heatmap of one condition's agreement between every two orders."""
        name, tables = self._arm(condition, None)[0], self._agreements()
        if name not in tables:
            raise InputError(_NO_ORDERS)
        return stability.order_matrix(self.design, tables[name])

    def __repr__(self) -> str:
        return f"<Experiment: {summary.describe(self.design)}; {self._state()}>"

    def _repr_html_(self) -> str:
        text = Markup("<p><b>{}</b><br>{}.</p>").format(
            summary.describe(self.design), self._state()
        )
        if (results := self._results) and results.finished:
            table = markup.table(summary.score_table(results, ALL).shown)
            caption = Markup("<p>Mean ± 95% interval (chance), on {}.</p>")
            text += caption.format(results.describe_part(ALL)) + table
        return str(text)

    def _state(self) -> str:
        runs = markup.plural(len(self.design.cells()), "run")
        if self._results is None:
            return f"{runs}, not yet run"
        return self._results.describe_failures() or f"{runs} finished"

    @property
    def _finished(self) -> Results:
        if self._results is None:
            raise InputError("the experiment has no results yet: call its run() first")
        if not self._results.finished:
            raise InputError(self._results.describe_failures())
        return self._results

    def _checked(self, score: str, part: str = ALL) -> Results:
        results = self._finished
        for kind, name, known in (("score", score, results.measures), ("part", part, results.gold)):
            if name not in known:
                raise InputError(f"the experiment has no {kind} {name!r}, only {', '.join(known)}")
        return results

    def _arm(self, condition: str | None, order: str | None) -> Arm:
        return analysis.chosen_arms(analysis.arms(self._finished), condition, order)[0]

    def _agreements(self) -> dict[str, np.ndarray]:
        tables = analysis.agreements(self._finished) if len(self.design.every_order) > 1 else {}
        if not tables:
            raise InputError(_NO_ORDERS)
        return tables
