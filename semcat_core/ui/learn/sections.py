"""The sections of the Learn page."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from semcat_core.figures import documents
from semcat_core.figures.categories import cards
from semcat_core.figures.learn import curves, predictions
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions
from semcat_core.metrics.registry import METRICS
from semcat_core.ui.widgets import elements, glossary
from semcat_core.ui.widgets.chart import chart

_LEADING = 6


def leading_categories(view: View) -> None:
    """Below the stage: each learner's largest categories, and what it has just revised."""
    heading = Markup(
        '<b>{}: leading categories</b> <span class="sc-muted">Words that have just joined '
        "one are <mark>marked</mark>.</span>{}"
    )
    for label in view.run.labels:
        if view.categories(label):
            leading = cards.changing(view, label, list(view.categories(label))[:_LEADING])
            st.html(heading.format(view.title(label), leading))
        _revisions(view, label)


def scores(view: View) -> None:
    """Every score now, and the curve of any of them."""
    if len(predicted := predictions.predictions(view)):
        chart(
            predictions.error_curve(view, predicted),
            "predictions",
            "Errors in predicting the label, before feedback",
        )
    left, right = st.columns([6, 5])
    with left:
        title = f"At document {view.position:,}"
        elements.table(curves.score_table(view), "scores", title, height=520)
    with right:
        timeline = view.run.timeline(view.position)
        metrics = {metric.title: metric for key, metric in METRICS.items() if key in timeline}
        metric = metrics[elements.choice("Curve", "score", list(metrics), default="AMI")]
        axes = [view.run.clock.title, "Documents"] if view.run.clock else []
        by_time = bool(axes) and elements.choice("Axis", "axis", axes) == axes[0]
        figure = curves.curve(view, timeline, metric.key, 340, by_time=by_time)
        chart(figure, "curve", metric.title, revision=(metric.key, by_time))
    elements.text(glossary.explain(metric.title, "Chance"), muted=True)
    for label in view.run.labels:
        if "log_joint" in view.snapshot(label).series:
            title = f"{view.title(label)}, sweep by sweep. If it still rises, add sweeps."
            chart(curves.sweep_trace(view, label), f"log-joint-{label}", title)


def _revisions(view: View, label: str) -> None:
    """For a learner that revises, the earlier documents that it has just moved."""
    decision = view.snapshot(label).decision
    if not (decision and decision.revised):
        return
    weighing = decisions.Weighing(decision, view.categories(label))
    rows = [
        (index + 1, documents.window(view.run, index), weighing.title(old), weighing.title(new))
        for index, old, new in decision.revised
    ]
    table = pd.DataFrame(rows, columns=["Document", "Words", "Was in", "Now in"])
    title = f"{view.title(label)}: earlier documents that just changed category ({len(rows)})"
    elements.table(table, f"revisions-{label}", title, height=200)
