"""The sections of the Learn page."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from semcat_core.figures import documents
from semcat_core.figures.categories import cards
from semcat_core.figures.learn import curves
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions
from semcat_core.ui.widgets import elements, glossary
from semcat_core.ui.widgets.chart import chart

_CURVE_HEIGHT, _LEADING = 185, 6
_SAVED = {"showlegend": True, "height": 420}  # On its own, a curve needs its own key.
_DIAGNOSTICS = {
    "effective_sample_size": "Effective sample size",
    "distinct_particles": "Distinct particles",
}


def document_strip(view: View, number: int) -> None:
    """A document with its target marked. It keeps one height, so that charts below hold still."""
    words: object = "Nothing has been read yet. Press Step, or the → key, for the first document."
    origin: object = "Each document is one mention of a target word, with the words around it."
    if number:
        words, origin = (
            part(view.run, number - 1) for part in (documents.window, documents.source)
        )
    strip = Markup('<div class="sc-document"><div>{}</div><div class="sc-muted">{}</div></div>')
    st.html(strip.format(words, origin))


def watch(view: View, label: str) -> None:
    """The latest decision, the learning curves and the leading categories."""
    left, right = st.columns([4, 7])
    with left, st.container(gap="xsmall"):
        _decision(view, label)
    with right, st.container(gap=None):
        elements.text(curves.legend(view), muted=True)
        timeline, scores = view.run.timeline(view.position), curves.shown_scores(view)
        for pair in zip(scores[::2], scores[1::2], strict=True):
            for column, score in zip(st.columns(2), pair, strict=True):
                figure = curves.curve(view, timeline, score, _CURVE_HEIGHT)
                figure.update_layout(showlegend=False, margin_t=4, font_size=12, meta=_SAVED)
                with column:
                    chart(figure, score, revision=view.run.spec.key)
    _revisions(view, label)
    for each in view.run.labels:
        if view.categories(each):
            heading = Markup(
                '<b>{}: leading categories</b> <span class="sc-muted">Words that have just joined '
                "one are <mark>marked</mark>.</span>{}"
            )
            leading = cards.changing(view, each, list(view.categories(each))[:_LEADING])
            st.html(heading.format(view.title(each), leading))


def scores(view: View) -> None:
    """Every score now, and the curve of any of them."""
    left, right = st.columns([6, 5])
    with left:
        title = f"At document {view.position:,}"
        elements.table(curves.score_table(view), "scores", title, height=520)
    with right:
        timeline = view.run.timeline(view.position)
        names = {name: key for key, name in curves.theme.SCORE_NAMES.items() if key in timeline}
        name = elements.choice("Curve", "score", list(names), default="AMI")
        chart(curves.curve(view, timeline, names[name], 340), "curve", name, revision=name)
    elements.text(glossary.explain(name, "Chance"), muted=True)
    for label in view.run.labels:
        if "log_joint" in view.snapshot(label).series:
            title = f"{view.title(label)}, sweep by sweep. If it still rises, add sweeps."
            chart(curves.sweep_trace(view, label), f"log-joint-{label}", title)


def _decision(view: View, label: str) -> None:
    weighing = decisions.Weighing.latest(view, label)
    chart(decisions.probability_chart(weighing, 175), "decision", "Where could it go?")
    found = view.snapshot(label).diagnostics
    figures = {name: f"{found[key]:,.0f}" for key, name in _DIAGNOSTICS.items() if key in found}
    elements.stats(figures, glossary.TERMS)
    if weighing:
        why = documents.why_link(label, view.position - 1, "Why?")
        elements.text(Markup("{} chose this category. <b>{}</b>").format(view.title(label), why))
        elements.text(cards.changing(view, label, [weighing.decision.chosen]))
    elif view.run.tracks[label].settings.batch:
        elements.text("A batch learner reads everything at once, at the last document.", muted=True)


def _revisions(view: View, label: str) -> None:
    """For a learner that revises, the earlier documents that it has just moved."""
    decision = view.snapshot(label).decision
    revisits = getattr(view.run.tracks[label].settings, "revisits", 0)
    if not (decision and revisits):
        return
    weighing = decisions.Weighing(decision, view.categories(label))
    rows = [
        (index + 1, documents.window(view.run, index), weighing.title(old), weighing.title(new))
        for index, old, new in decision.revised
    ]
    table = pd.DataFrame(rows, columns=["Document", "Words", "Was in", "Now in"])
    title = f"Earlier documents that just changed category: {len(rows)}"
    elements.table(table, "revisions", title, height=200)
