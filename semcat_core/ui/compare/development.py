"""The Compare page's sections on development: gold classes, and children's ages."""

from pathlib import Path

import streamlit as st
from pydantic import BaseModel, Field

from semcat_core.corpus.gold import norms
from semcat_core.engine.child_speech import DEMO_AGES, is_demo
from semcat_core.errors import InputError
from semcat_core.experiments import development
from semcat_core.experiments.results import Results
from semcat_core.figures.compare import child_ages, classes
from semcat_core.figures.compare.report import Ages
from semcat_core.ui.compare import human_data, scores
from semcat_core.ui.data.column_picker import pick_columns
from semcat_core.ui.widgets import elements, forms, uploads
from semcat_core.ui.widgets.chart import chart

_FIRST_ARMS = 4


class Criterion(BaseModel):
    """What the visitor asks of a class, in place of the experiment's own criterion."""

    f1: float | None = Field(
        None,
        ge=0.05,
        le=1,
        title="Criterion (F1)",
        json_schema_extra={"placeholder": "the experiment's"},
        description="How well one category must match a class for it to count as acquired.",
    )


def class_section(results: Results) -> None:
    """When each gold class is acquired, and its learning curve."""
    try:
        development.acquisition(results)
    except InputError as error:
        elements.notice(str(error))
        return
    shown = scores.incremental_titles(results)
    first_order = [title for title, arm in shown.items() if arm[1] == next(iter(shown.values()))[1]]
    left, right = st.columns([4, 1])
    with left:
        help_text = "The classes are sorted by the first. It is also the one in the curves below."
        titles = elements.choices(
            "Learners", "ranked", list(shown), first_order[:_FIRST_ARMS], help=help_text
        )
    with right:
        forms.addressed(Criterion(), "criterion", remember=False)
    if not (arms := [shown[title] for title in titles]):
        elements.notice("Choose a learner.")
        return
    chart(classes.ranking_figure(results, arms), "class-ranking", "When each class is acquired")
    elements.text(classes.criterion_sentence(results), muted=True)
    names = classes.ranked_classes(results, arms[0])
    with st.container(horizontal=True):
        first = elements.choice("Does", "first", names, width=200)
        others = [name for name in names if name != first]
        second = elements.choice("come before", "second", others, width=200)
        axis = scores.axis_choice(results)
    if second is not None:
        answer = classes.precedence_sentence(results, arms[0], first, second)
        elements.notice(f"{titles[0]}: {answer}")
    drawn = elements.choices("Curves of", "classes", sorted(names), names[: classes.FIRST_CLASSES])
    if drawn:
        figure = classes.curve_figure(results, arms[0], drawn, axis)
        chart(figure, "class-curves", f"{titles[0]}: means with 95% bands", revision=axis)
    title = "Median (95% interval; runs that acquire it / all runs)"
    scores.show_table(classes.ranking_table(results, arms), "class-ranks", title, height=600)


def children_section(results: Results) -> None:
    """The order of acquisition beside children's, by word and by class."""
    kind, path = human_data.AGES, uploads.kept(human_data.AGES.name, human_data.AGES.box)
    if not (source := ages_file(results)):
        st.markdown(kind.advice)
        human_data.ask(kind)
        return
    if not path:
        with st.sidebar:
            elements.text("The ages are the planted ones. You can bring others.", muted=True)
            human_data.ask(kind)
    columns = pick_columns(path, kind.name, kind.keys) if path else None
    table = norms.read_norms(source, kind.keys, columns)
    shown = scores.incremental_titles(results)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        level = elements.choice(
            "Compare by",
            "level",
            list(child_ages.LEVELS),
            widget=st.segmented_control,
            required=True,
        )
        help_text = "The column of your file that the learners are compared with."
        column = elements.choice(
            "Column", "column", table.columns, sticky=True, width=220, help=help_text
        )
    ages = Ages.of(table, column, results.language)
    items = development.beside_children(results, ages.values)
    correlations = development.correlations(results, items)
    if not (items["level"] == level).any():
        elements.notice(f"No gold class has {development.FEWEST_AGES} words with an age.")
        return
    elements.notice(child_ages.finding(results, correlations, level))
    left, right = st.columns([3, 2])
    with left:
        figure = child_ages.correlation_figure(results, correlations, level)
        chart(figure, f"ages-{level}", f"Agreement with {source.name}")
    with right:
        title = elements.choice("Learner", "arm", list(shown), label_visibility="collapsed")
        figure = child_ages.scatter_figure(results, items, shown[title], level, column)
        chart(figure, f"ages-{level}-points", f"Each {level}'s median over the runs")
    presented = child_ages.correlation_table(results, correlations, level)
    scores.show_table(presented, f"age-correlations-{level}", "Spearman's ρ (95% interval)")
    elements.text(" ".join(child_ages.method_sentences(results, source.name)[1:]), muted=True)


def ages_file(results: Results) -> Path | None:
    """The visitor's ages of acquisition or, for the model-written transcripts, the planted ones."""
    planted = DEMO_AGES if is_demo(results.design.base.data) else None
    return uploads.kept_file(human_data.AGES.name) or planted
