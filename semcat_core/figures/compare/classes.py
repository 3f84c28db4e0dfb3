"""Gold classes in an experiment: their learning curves, and their order of acquisition."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.corpus.clock import time_text
from semcat_core.experiments import analysis, development
from semcat_core.experiments.contrasts import Arm
from semcat_core.experiments.results import Results
from semcat_core.figures import export, theme
from semcat_core.figures.compare import charts
from semcat_core.figures.compare.summary import Look, Presented, axis_title, looks, p_text, units
from semcat_core.metrics.classes import HELD, MARGIN

NEVER = "never"
FIRST_CLASSES = 6
"""How many classes' curves are drawn unless others are chosen."""

_LEVEL = 0.05


def criterion_sentence(results: Results) -> str:
    """When a class counts as acquired."""
    return (
        "A class counts as acquired from the first evaluation point at which one category matches "
        f"it with an F1 of at least {results.design.criterion:.2f}, {MARGIN:g} or more above "
        f"chance, and goes on doing so for {HELD:.0%} of the documents."
    )


def ranked_classes(results: Results, arm: Arm) -> list[str]:
    """The classes in the order in which an arm acquires them."""
    return of_arm(development.ranking(results), arm)["class"].tolist()


def of_arm(table: pd.DataFrame, arm: Arm) -> pd.DataFrame:
    """The rows of one arm."""
    return table[(table["condition"] == arm[0]) & (table["order"] == arm[1])]


def curve_figure(results: Results, arm: Arm, names: Sequence[str], axis: str) -> go.Figure:
    """Some classes' mean F1 along an axis in one arm, with 95% bands and chance levels."""
    runs = of_arm(results.class_curves, arm)
    runs = analysis.along(results, runs[runs["class"].isin(names)], ["class", "seed"], axis)
    runs, by = runs[["class", "seed", axis, "f1", "chance"]], ["class", axis]
    means = analysis.intervals(runs, by, "f1").join(runs.groupby(by)["chance"].mean(), on=by)
    means, traces = means.sort_values(by, ignore_index=True), []
    for place, name in enumerate(names):
        dash = "solid" if place < len(theme.PALETTE) else "dash"
        look = Look(name, theme.colour(place), dash, theme.SYMBOLS[place % len(theme.SYMBOLS)])
        if len(own := means[means["class"] == name]):
            traces += charts.band(own, axis, (0, 1), look)
            traces.append(charts.mean_line(own, axis, look))
            traces.append(charts.line(own[axis], own["chance"], look, ", chance", "dot", 1.2))
    ends = [means[axis].min(), means[axis].max()]
    for name, level, dash in (
        ("Criterion", [results.design.criterion] * 2, "longdash"),
        ("Chance", [None] * 2, "dot"),  # It only explains the dotted lines.
    ):
        style = {"color": theme.GREY, "dash": dash, "width": 1.2}
        traces.append(go.Scatter(x=ends, y=level, name=name, mode="lines", line=style))
    figure = theme.figure(
        *traces,
        x=theme.literal(axis_title(results, axis, [arm])),
        y="F1 of the best-matching category",
        height=400,
        yaxis_range=[0, 1.03],
        showlegend=True,
    )
    return export.with_table(figure, means, runs=runs)


def ranking_figure(results: Results, arms: Sequence[Arm]) -> go.Figure:
    """Each class's median moment of acquisition in some arms, in the first arm's order."""
    ranking, column, shown = development.ranking(results), results.time_column, looks(results)
    table = pd.concat([of_arm(ranking, arm) for arm in arms])
    rows = {name: row for row, name in enumerate(dict.fromkeys(table["class"]))}
    scale = NeverScale(table[["median", "low", "high"]].to_numpy(), results)
    traces = []
    for place, arm in enumerate(arms):
        own, look = of_arm(table, arm), shown[arm]
        middle, low, high = (scale.place(own[name]) for name in ("median", "low", "high"))
        bars = {"array": high - middle, "arrayminus": middle - low, "width": 0, "thickness": 1.5}
        traces.append(
            go.Scatter(
                x=middle,
                y=own["class"].map(rows) + 0.6 * ((place + 0.5) / len(arms) - 0.5),
                name=theme.literal(look.title),
                mode="markers",
                marker={"color": look.colour, "symbol": look.symbol, "size": 9},
                error_x=bars | {"color": look.colour},
                hovertext=[
                    theme.literal(f"{name}: {_acquired_text(row, column)}")
                    for name, row in zip(own["class"], own.itertuples(), strict=True)
                ],
                hoverinfo="text",
            )
        )
    names = {"tickvals": list(rows.values()), "ticktext": list(map(theme.literal, rows))}
    title = axis_title(results, development.moment_column(results), arms)
    figure = theme.figure(
        *traces,
        x=theme.literal(f"{title} at acquisition: median and 95% interval"),
        y="Gold class",
        height=140 + len(rows) * (16 + 5 * len(arms)),
        yaxis=names | {"range": [len(rows) - 0.5, -0.5], "zeroline": False},
        showlegend=True,
    )
    scale.draw(figure, "x")
    return export.with_table(figure, table, runs=lambda: development.acquisition(results))


class NeverScale:
    """An axis of moments that ends in a grey band for what is never acquired."""

    def __init__(self, moments: np.ndarray, results: Results) -> None:
        known = moments[np.isfinite(moments)]
        along = results.curves[development.moment_column(results)]
        self.low = known.min() if len(known) else along.min()
        self.high = known.max() if len(known) else along.max()
        self.span = (self.high - self.low) or max(abs(self.high), 1) / 10

    def place(self, moments: pd.Series) -> np.ndarray:
        """Where moments are drawn."""
        return np.where(np.isinf(moments), self.high + 0.14 * self.span, moments)

    def draw(self, figure: go.Figure, axis: str) -> None:
        """Give a figure's x or y axis its range, ticks and band."""
        power = 10 ** np.floor(np.log10(self.span / 6))
        step = next(power * each for each in (1, 2, 5, 10) if self.span / (power * each) <= 7)
        ticks = np.arange(np.ceil(self.low / step), np.floor(self.high / step) + 1) * step
        start, end = self.high + 0.07 * self.span, self.high + 0.21 * self.span
        figure.layout[f"{axis}axis"].update(
            range=[self.low - 0.05 * self.span, end],
            tickvals=[*ticks, (start + end) / 2],
            ticktext=[*(f"{tick:.10g}" for tick in ticks), NEVER],
            zeroline=False,
        )
        other = "y" if axis == "x" else "x"
        corners = {f"{axis}0": start, f"{axis}1": end, f"{other}0": 0, f"{other}1": 1}
        figure.add_shape(
            {"type": "rect", f"{other}ref": "paper", "layer": "below"} | corners,
            fillcolor=theme.faded(theme.GREY, 0.14),
            line_width=0,
        )


def ranking_table(results: Results, arms: Sequence[Arm]) -> Presented:
    """Each class's median moment in some arms, with its interval and how many runs acquired it."""
    ranking, shown = development.ranking(results), looks(results)
    data = pd.concat([of_arm(ranking, arm) for arm in arms])
    table = data.drop_duplicates("class").set_index("class")[["words"]]
    for arm in arms:
        own = of_arm(data, arm).set_index("class")
        cells = [_acquired_text(row, results.time_column) for row in own.itertuples()]
        table[shown[arm].title] = pd.Series(cells, own.index)
    table = table.rename(columns={"words": "Words"})
    return Presented(table.reset_index(names="Class", allow_duplicates=True), data)


def precedence_sentence(results: Results, arm: Arm, first: str, second: str) -> str:
    """Whether one class is acquired before another."""
    found = development.precedence(results, arm, first, second)
    runs = found.first + found.second + found.tied
    if found.p >= _LEVEL:
        answer = "Neither clearly comes first"
    else:
        early, late = (first, second) if found.first > found.second else (second, first)
        answer = f"“{early}” comes before “{late}”"
    return (
        f"{answer}. Of {units(results.design, runs)}, “{first}” is acquired first in {found.first} "
        f"and “{second}” in {found.second}, and {found.tied} acquire both at once or neither "
        f"(sign test, p {'' if found.p < 0.001 else '= '}{p_text(found.p)})."
    )


def moment_text(moment: float, time_column: str, with_unit: bool = True) -> str:
    """A moment in words."""
    if np.isinf(moment):
        return NEVER
    if not time_column:
        return f"document {moment:,.0f}" if with_unit else f"{moment:,.0f}"
    return time_text(time_column, moment) if with_unit else f"{round(moment, 1):.10g}"


def _acquired_text(row: pd.Series, time_column: str) -> str:
    """As in "24.5 months (22 to 30; 9/10)"."""
    share = f"{row.acquired}/{row.runs}"
    if np.isnan(row.low) or np.isinf(row.low):
        return f"{moment_text(row.median, time_column)} ({share})"
    low, high = (moment_text(end, time_column, with_unit=False) for end in (row.low, row.high))
    return f"{moment_text(row.median, time_column)} ({low} to {high}; {share})"
