"""An experiment as one HTML file: its figures, tables, methods and command. It needs no network."""

from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

import jinja2
import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from semcat_core.archive.data import bare_names
from semcat_core.corpus.gold.norms import Norms
from semcat_core.experiments import analysis, development
from semcat_core.experiments.parts import ALL, TEST
from semcat_core.experiments.results import MEANS, Results
from semcat_core.figures import markup
from semcat_core.figures.compare import charts, child_ages, classes, contrasts, methods, summary
from semcat_core.figures.report.methods import references

_MOST_ARMS = 8  # in one figure of curves or of ranks
_CONFIG = {"displaylogo": False, "responsive": True, "toImageButtonOptions": {"format": "svg"}}


class Ages(NamedTuple):
    """Ages of acquisition that an experiment is compared with."""

    values: pd.DataFrame  # word and human
    file: str
    column: str

    @classmethod
    def of(cls, norms: Norms, column: str | None, language: str) -> "Ages":
        """One column of a table of norms; by default, the likeliest."""
        values = norms.values(column, language)
        return cls(values, norms.table.attrs["file"], column or norms.columns[0])

    @property
    def source(self) -> str:
        """The file and its column, for a methods section."""
        return f"{self.file} (column {self.column})"


class _Item(NamedTuple):
    """A figure or a table, under a section's heading."""

    section: str
    caption: str
    content: go.Figure | summary.Presented


def report(results: Results, score: str | None = None, ages: Ages | None = None) -> str:
    """The report on one measure: by default AMI, or without a gold standard the first."""
    score = score or ("ami" if "ami" in results.measures else next(iter(results.measures)))
    part = TEST if results.design.split else ALL
    items = [*_scores(results, part, score), *_classes(results), *_ages(results, ages)]
    numbers, sections = {"Figure": 0, "Table": 0}, dict[str, list[dict[str, object]]]()
    for section, caption, content in items:
        kind = "Figure" if isinstance(content, go.Figure) else "Table"
        numbers[kind] += 1
        label = f"{kind} {numbers[kind]}"
        entry = {"label": label, "caption": caption, "html": _html(content, label)}
        sections.setdefault(section, []).append(entry | {"is_table": kind == "Table"})
    paragraph = methods.paragraph(results, ages.source if ages else "")
    design = results.design.model_copy(
        update={"base": results.design.base.changed(data=bare_names(results.design.base.data))}
    )
    options = ["--ages", ages.file, "--age-column", ages.column] if ages else []
    source = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return jinja2.Template(source, autoescape=True).render(
        title=f"An experiment on {design.base.data.name}",
        description=summary.describe(design),
        failures=results.describe_failures(),
        sections=sections,
        methods=paragraph,
        references=references(paragraph),
        command=design.as_command(*options, "--report"),
        plotly=Markup(get_plotlyjs()),
    )


def _scores(results: Results, part: str, score: str) -> Iterator[_Item]:
    name, words = results.measures[score], results.describe_part(part)
    over = f"over {summary.units(results.design)}"
    caption = f"Final scores on {words}: mean ± 95% interval {over}, with chance in brackets."
    yield _Item("Scores", caption, summary.score_table(results, part))
    caption = f"{name} on {words}: single runs, their mean and its 95% interval."
    yield _Item("Scores", caption, charts.score_figure(results, part, score))
    curve, arms = MEANS.get(score, score), analysis.incremental_arms(results)
    for start in range(0, len(arms) if curve in results.curves else 0, _MOST_ARMS):
        figure = charts.curve_figure(results, part, curve, arms[start : start + _MOST_ARMS])
        caption = f"{results.measures[curve]} during learning: means and 95% bands {over}."
        yield _Item("Scores", caption, figure)
    count = len(results.design.every_contrast())
    for measure in [score, *(mean for mean, of in MEANS.items() if of == score)] if count else []:
        if measure in results.measures:
            caption = (
                f"Contrasts in {results.measures[measure]}, paired by {results.design.unit} and "
                f"corrected for {markup.plural(count, 'contrast')}."
            )
            table = contrasts.contrast_table(results, part, measure)
            yield _Item("Contrasts", caption, contrasts.contrast_figure(results, part, measure))
            yield _Item("Contrasts", f"{caption} A star marks an interval without 0.", table)


def _classes(results: Results) -> Iterator[_Item]:
    if results.class_curves.empty:
        return
    arms, shown = analysis.incremental_arms(results), summary.looks(results)
    for order in results.design.every_order:
        if own := [arm for arm in arms if arm[1] == order][:_MOST_ARMS]:
            caption = f"When each class is acquired in {order} order."
            figure, table = (
                classes.ranking_figure(results, own),
                classes.ranking_table(results, own),
            )
            yield _Item("Classes", f"{caption} {classes.criterion_sentence(results)}", figure)
            legend = "Median (95% interval; runs that acquire it / all runs)."
            yield _Item("Classes", f"{caption} {legend}", table)
    for arm in [arm for arm in arms if arm[1] == arms[0][1]][:_MOST_ARMS]:
        names = classes.ranked_classes(results, arm)[: classes.FIRST_CLASSES]
        figure = classes.curve_figure(results, arm, names, development.moment_column(results))
        caption = f"{shown[arm].title}: the {len(names)} earliest classes, with 95% bands."
        yield _Item("Classes", caption, figure)


def _ages(results: Results, ages: Ages | None) -> Iterator[_Item]:
    if ages is None:
        return
    section = "Ages of acquisition"
    table = development.correlations(results, development.beside_children(results, ages.values))
    for level in [level for level in child_ages.LEVELS if (table["level"] == level).any()]:
        caption = f"Agreement with the ages in {ages.file}, by {level}."
        figure = child_ages.correlation_figure(results, table, level)
        yield _Item(section, f"{caption} {child_ages.finding(results, table, level)}", figure)
        yield _Item(section, caption, child_ages.correlation_table(results, table, level))


def _html(content: go.Figure | summary.Presented, label: str) -> Markup:
    if isinstance(content, summary.Presented):
        return markup.table(content.shown)
    return Markup(
        content.to_html(
            config=_CONFIG, include_plotlyjs=False, full_html=False, div_id=label.replace(" ", "-")
        )
    )
