"""The Compare page's sections on scores: the table, curves, differences and tuning."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from semcat_core.corpus.clock import time_title
from semcat_core.experiments import analysis
from semcat_core.experiments.contrasts import Arm
from semcat_core.experiments.parts import ALL, DEVELOPMENT, TEST
from semcat_core.experiments.results import Results
from semcat_core.figures import markup
from semcat_core.figures.compare import charts, summary
from semcat_core.metrics.registry import METRICS, metric_keys
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart

_FIRST_CURVES = 4
_FIRST_MEASURES = ("pc_f1", "cluster_f1", "clusters", "size_variance")


def scores(results: Results) -> None:
    """Every final score, and one measure as a figure."""
    with st.container(horizontal=True):
        part, score = part_choice(results, TEST), measure_choice(results.measures)
    chart(charts.score_figure(results, part, score), f"{score}-{part}", _about(results, part))
    title = "Every score: mean ± 95% interval (chance)"
    show_table(summary.score_table(results, part), f"scores-{part}", title, height=600)
    with st.expander("Every run's own scores"):
        elements.table(results.scores, "results")


def curves(results: Results) -> None:
    """Every measure during learning."""
    shown = incremental_titles(results)
    if not shown:
        elements.notice("Batch learners read everything at once, so this experiment has no curves.")
        return
    with st.container(horizontal=True):
        part, axis = part_choice(results, DEVELOPMENT), axis_choice(results)
        spread = elements.choice(
            "Around the mean",
            "spread",
            ["95% band", "Single runs"],
            width=170,
            help="Averaging hides sudden changes. Single runs show them.",
        )
        titles = elements.choices(
            "Learners",
            "lines",
            list(shown),
            list(shown)[:_FIRST_CURVES],
            help="Those that learn one document at a time. Batch learners have no curves.",
        )
    arms = [shown[title] for title in titles]
    names = [name for name in results.metrics if name in results.curves and "_hard" not in name]
    names.sort(key=lambda name: (*_FIRST_MEASURES, name).index(name))
    for start in range(0, len(names), 2):
        for column, score in zip(st.columns(2), names[start : start + 2], strict=False):
            figure = charts.curve_figure(results, part, score, arms, spread != "95% band", axis)
            title, revision = results.metrics[score], (results.design.base.key, axis)
            with column:
                chart(figure, f"curve-{score}-{part}", title, revision=revision)


def differences(results: Results) -> None:
    """Paired differences from one arm, and the paper's claims."""
    if len(analysis.arms(results)) < 2:
        elements.notice("A difference needs two learners, settings or orders. This has only one.")
        return
    with st.container(horizontal=True):
        part, score = part_choice(results, TEST), measure_choice(results.measures)
        reference = arm_choice(results, "Compare with", "Runs with the same seed are subtracted.")
    figure = charts.difference_figure(results, part, score, reference)
    chart(figure, f"difference-{score}-{part}", "Paired differences")
    if len((claims := summary.claim_table(results, part)).data):
        show_table(claims, f"claims-{part}", "The paper's claims, one by one", height=600)
    title = f"Less {summary.looks(results)[reference].title}: mean ± 95% interval (* leaves out 0)"
    table = summary.difference_table(results, part, reference)
    show_table(table, f"differences-{part}", title, height=600)


def tuning(results: Results) -> None:
    """Settings chosen on the development part, and reported on the test part."""
    if not (results.design.split and results.design.vary):
        advice = "This experiment has nothing to tune. Give a setting several values under"
        link = markup.link("Design your own", "Compare", tab="Design your own")
        rest = "and keep the development and test parts."
        elements.notice(markup.joined([advice, link, rest], " "))
        return
    score = measure_choice(
        {key: title for key, title in results.metrics.items() if key in metric_keys(headline=True)}
    )
    title = "Chosen on the development part, reported on the test part"
    show_table(summary.tuning_table(results, score), f"tuned-{score}", title)
    figure = charts.score_figure(results, DEVELOPMENT, score)
    chart(figure, f"tuning-{score}", _about(results, DEVELOPMENT))


def show_table(table: summary.Presented, key: str, title: str, **options: Any) -> None:
    """A table whose CSV holds the numbers behind it."""
    elements.table(table.shown, key, title, data=table.data, **options)


def measure_choice(titles: Mapping[str, str], default: str | None = None) -> str:
    """One of the measures that have these titles, kept in the address."""
    headline = (METRICS[key] for key in metric_keys(headline=True))
    lines = [f"**{metric.title}**: {metric.description}" for metric in headline]
    lines.append("**Falls**: all of a curve's drops added up, so 0 for a steady one.")
    lines.append("**Mean over the stream**: the curve's mean height, which rewards learning early.")
    return elements.choice(
        "Measure",
        "measure",
        list(titles),
        default=default,
        format_func=titles.get,
        width=230,
        help="\n\n".join(lines),
    )


def arm_choice(results: Results, label: str, help_text: str) -> Arm:
    """One learner with its settings and order, kept in the address."""
    shown = {look.title: arm for arm, look in summary.looks(results).items()}
    return shown[elements.choice(label, "arm", list(shown), help=help_text, width=340)]


def incremental_titles(results: Results) -> dict[str, Arm]:
    """The arms that have curves, by title."""
    shown = summary.looks(results)
    return {shown[arm].title: arm for arm in analysis.incremental_arms(results)}


def axis_choice(results: Results) -> str:
    """What curves go by: the time column, if there is one, or "documents"."""
    if not (column := results.time_column):
        return "documents"
    titles = {column: time_title(column), "documents": "Documents"}
    help_text = "A shuffled run has the time by which a chronological one has read as much."
    return elements.choice(
        "Axis", "axis", list(titles), format_func=titles.get, width=160, help=help_text
    )


def part_choice(results: Results, default: str) -> str:
    """The words that are scored, kept in the address."""
    if not results.design.split:
        return ALL
    return elements.choice(
        "Part",
        "part",
        [DEVELOPMENT, TEST, ALL],
        default=default,
        format_func=str.capitalize,
        width=170,
        help="The words that are scored: 70% of each gold category, the other 30%, or all. "
        "Learners read about every word either way. Tune on development, and report on test.",
    )


def _about(results: Results, part: str) -> str:
    if over := results.design.over:
        return f"After each {over}'s texts, on the words that they mention"
    return f"After {results.documents:,} documents, on {results.describe_part(part)}"
