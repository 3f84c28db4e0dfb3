"""The dashboard's figures of a run, for scripts and notebooks."""

from abc import ABC, abstractmethod

import plotly.graph_objects as go

from semcat_core.errors import InputError, excerpt
from semcat_core.figures.categories import category_map, charts
from semcat_core.figures.data import audit
from semcat_core.figures.graph.overview import overview_figure
from semcat_core.figures.learn import curves, genealogy
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions, history
from semcat_core.figures.word.decisions import Weighing
from semcat_core.metrics.registry import METRICS

_LACKS = {
    "has_graph": "has no graph",
    "has_particles": "has no particles",
    "explains": "gives no reasons for single documents",
}


class RunFigures(ABC):
    """The ``plot_`` methods of a ``Run``. Each gives a Plotly figure at the run's position.

    Where ``label`` is left out, it is the first learner that can give the figure.
    """

    @abstractmethod
    def view(self, position: int | None = None) -> View:
        """The run at a position with the user's names, which figures are drawn from."""

    def plot_curve(self, score: str | None = None) -> go.Figure:
        """Every learner's score so far, with its chance level.

        ``score`` is a column of ``timeline()``: by default "ami", or "clusters" without a gold
        standard.
        """
        view = self.view()
        timeline = view.run.timeline(view.position)
        known = [key for key in METRICS if key in timeline]
        score = score or ("ami" if "ami" in known else "clusters")
        if score not in known:
            raise InputError(f"the run has no score {score!r}, only {', '.join(known)}")
        return curves.curve(view, timeline, score, by_time=view.run.spec.order == "chronological")

    def plot_sweeps(self, label: str | None = None) -> go.Figure:
        """A batch sampler's log joint probability after each sweep."""
        view = self.view()
        for each in [label] if label else view.run.labels:
            if "log_joint" in view.snapshot(each).series:
                return curves.sweep_trace(view, each)
        raise InputError("sweeps need a learner such as gibbs, at the end of the run")

    def plot_particles(self, label: str | None = None, span: int = 30) -> go.Figure:
        """The particles' family tree over the latest ``span`` documents."""
        view, label = self._learner(label, "has_particles")
        return genealogy.tree_chart(genealogy.trace(view, label, span))

    def plot_choice(self, document: int | None = None, label: str | None = None) -> go.Figure:
        """The likeliest categories for a document, counted from 1; by default, the latest."""
        return decisions.probability_chart(self._weighing(document, label))

    def plot_reasons(
        self, document: int | None = None, label: str | None = None, alternative: int | None = None
    ) -> go.Figure:
        """Word by word, why a document went to its category and not to another.

        ``alternative`` is the other category's number: by default, the runner-up's.
        """
        weighing = self._weighing(document, label)
        if not weighing.alternatives:
            raise InputError("the learner had only one category to choose from")
        if alternative is None:
            alternative = weighing.alternatives[0]
        if alternative not in weighing.alternatives:
            raise InputError(f"category {alternative} was no alternative for that document")
        return decisions.reasons_chart(weighing, alternative)

    def plot_word(self, word: str, label: str | None = None) -> go.Figure:
        """A target's membership of each category over time, P(category | word)."""
        view, label = self._learner(label)
        if word not in view.run.documents.target_numbers:
            raise InputError(f"{excerpt(word)} is not a target of this run")
        return history.membership_chart(view, label, view.run.documents.target_numbers[word])

    def plot_gold(self, label: str | None = None) -> go.Figure:
        """A heatmap of the words that each category shares with each gold class."""
        view, label = self._learner(label)
        if not view.run.scorer.has_gold:
            raise InputError("the run has no gold standard")
        return charts.gold_heatmap(view, label)

    def plot_map(self, label: str | None = None) -> go.Figure:
        """The categories, placed so that those with similar features lie close."""
        return category_map.similarity_map(*self._learner(label))

    def plot_members(self, number: int, label: str | None = None) -> go.Figure:
        """A category's most central words, with their mentions in it and in all."""
        return category_map.member_bars(*self._learner(label), number)

    def plot_features(self, number: int, label: str | None = None) -> go.Figure:
        """A category's most relevant context words, with their counts in it and in all."""
        return category_map.feature_bars(*self._learner(label), number)

    def plot_sizes(self) -> go.Figure:
        """The size of every category of each learner, beside the gold standard's classes."""
        return charts.size_spread(self.view())

    def plot_flow(
        self, label: str | None = None, *, since: int | None = None, source: str | None = None
    ) -> go.Figure:
        """Where a learner's words were at document ``since``, or are for the learner ``source``.

        With neither, they are followed from half as many documents.
        """
        view, label = self._learner(label)
        if since is None:
            since = view.position if source else (view.position + 1) // 2
        return charts.flow(*self._learner(source or label, position=since), view, label)

    def plot_graph(self, label: str | None = None) -> go.Figure:
        """A learner's graph of words, with an island for each class."""
        return overview_figure(*self._learner(label, "has_graph"))

    def plot_mentions(self) -> go.Figure:
        """Each target's number of mentions, by rank."""
        return audit.mentions_chart(audit.mentions(self.view().run.dataset, linked=False))

    def _learner(
        self, label: str | None, ability: str = "", position: int | None = None
    ) -> tuple[View, str]:
        """The view, and the label of a learner that has an ability and something to show."""
        view = self.view(position)
        run = view.run
        able = [each for each in run.labels if getattr(run.tracks[each].settings, ability, True)]
        label = label or (able or run.labels)[0]
        track = run.track(label)
        if label not in able:
            raise InputError(f"{label} {_LACKS[ability]}. {track.settings.hint(ability)}".strip())
        if track.is_blank(view.position):
            raise InputError(
                f"{label} has no categories at document {view.position:,}: call run.seek() first"
            )
        return view, label

    def _weighing(self, document: int | None, label: str | None) -> Weighing:
        settings = self.view().run.track(label).settings
        is_recounted = settings.recounts and not settings.explains
        view, label = self._learner(label, "" if is_recounted else "explains")
        document = view.position if document is None else document
        if not 1 <= document <= view.position:
            raise InputError(f"documents 1 to {view.position:,} have been read, not {document:,}")
        weigh = Weighing.in_hindsight if is_recounted else Weighing.at_the_time
        if not (weighing := weigh(view, label, document)):
            raise InputError(f"{label} gave document {document:,} no category of its own")
        return weighing
