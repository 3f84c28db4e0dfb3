"""The contrasts that an experiment's design asks for, as a table and a figure."""

from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from semcat_core.experiments import analysis
from semcat_core.experiments.contrasts import Contrast, Difference
from semcat_core.experiments.design import Design
from semcat_core.experiments.results import Results
from semcat_core.figures import theme
from semcat_core.figures.compare.charts import dot_plot
from semcat_core.figures.compare.summary import (
    Look,
    Presented,
    interval_text,
    number_text,
    p_text,
)


def level_title(design: Design, factor: str, level: str) -> str:
    """A level of a factor as users read it."""
    if factor == "model":
        return design.base.title(level)
    return level if factor == "order" else f"{factor} {level}"


def difference_title(design: Design, differences: tuple[Difference, ...]) -> str:
    """As in "chronological less shuffled", or two such in brackets for an interaction."""
    parts = [
        " less ".join(level_title(design, factor, level) for level in levels)
        for factor, *levels in differences
    ]
    return parts[0] if len(parts) == 1 else " × ".join(f"({part})" for part in parts)


def title(design: Design, contrast: Contrast) -> str:
    """A contrast with the learner and the other levels that it is taken at."""
    within = ", ".join(level_title(design, *pair) for pair in contrast.within.items())
    what = difference_title(design, contrast.differences)
    return f"{within}: {what}" if within else what


def contrast_table(results: Results, part: str, score: str) -> Presented:
    """Each contrast of one measure. A star marks an interval without 0."""
    data = _rows(results, analysis.contrasts(results), part, score)
    rows = [
        (
            row.learner,
            number_text(row.mean, score, "+") + (" *" if row.low > 0 or row.high < 0 else ""),
            interval_text(row.low, row.high),
            p_text(row.p_corrected),
            row.seeds,
        )
        for row in data.itertuples()
    ]
    columns = ["Contrast", results.measures[score], "Corrected 95% interval", "Corrected p", "n"]
    return Presented(pd.DataFrame(rows, columns=columns), data.drop(columns="learner"))


def contrast_figure(results: Results, part: str, score: str) -> go.Figure:
    """Each contrast's mean and corrected interval, among its values in single seeds."""
    means = _rows(results, analysis.contrasts(results), part, score)
    runs = _rows(results, analysis.contrast_runs(results), part, score)
    table = runs[["learner", "seed", "value"]].merge(means[["learner", "mean", "low", "high"]])
    styles = dict(zip(dict.fromkeys(means["contrast"]), cycle(range(len(theme.SYMBOLS)))))
    rows = [
        Look(row.learner, theme.colour(style), "solid", theme.SYMBOLS[style])
        for row in means.itertuples()
        for style in [styles[row.contrast]]
    ]
    axis = f"Difference in {results.measures[score]}"
    figure = dot_plot(table, "value", rows, axis, (f"One {results.design.unit}", "seed"))
    figure.update_traces(name="Mean and corrected 95% interval", selector={"legendgroup": "mean"})
    figure.update_yaxes(title_text="Contrast")
    return figure.update_xaxes(rangemode="tozero", zerolinecolor=theme.GREY, zerolinewidth=2)


def _rows(results: Results, table: pd.DataFrame, part: str, score: str) -> pd.DataFrame:
    titles = [title(results.design, each) for each in results.design.every_contrast()]
    own = table[(table["part"] == part) & (table["score"] == score)]
    return own.assign(learner=[titles[number - 1] for number in own["number"]])
