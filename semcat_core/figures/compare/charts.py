"""An experiment's figures: curves with bands, and means with intervals beside their single runs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.experiments import analysis
from semcat_core.experiments.analysis import Arm
from semcat_core.experiments.results import SIZES, Results
from semcat_core.figures import theme
from semcat_core.figures.compare.summary import MEASURE_NAMES, Look, interval_text, looks
from semcat_core.metrics.statistics import Estimate, mean_interval

_ROW_HEIGHT, _FRAME_HEIGHT = 42, 110


class Row(NamedTuple):
    """One line of a dot plot: an estimate, and the single values behind it by their names."""

    look: Look
    estimate: Estimate
    singles: pd.Series


def curve_figure(
    results: Results, part: str, score: str, arms: Sequence[Arm], singles: bool = False
) -> go.Figure:
    """A score over the stream: each arm's mean with its 95% band, or with each of its runs."""
    traces, shown = [], looks(results)
    soft = {each.name for each in results.design.conditions() if each.settings.soft}
    is_plain = all(shown[arm].dash == "solid" for arm in arms)  # so dashes are free for variants
    for arm in arms:
        look, rows = shown[arm], _of(results.curves, part, arm)
        if rows.empty:
            continue
        means = analysis.intervals(rows, ["documents"], score)
        traces += _singles(rows, score, look) if singles else _band(means, score, look)
        mean = _line(means["documents"], means["mean"], look, "", look.dash, 2.2)
        sizes = [0] * (len(means) - 1) + [9]
        marker = {"size": sizes, "symbol": look.symbol, "opacity": 1}
        traces.append(mean.update(mode="lines+markers", marker=marker, showlegend=True))
        variants = {"chance": "dot"} | ({"hard": "dash"} if arm[0] in soft else {})
        for variant, dash in variants.items():
            if is_plain and f"{score}_{variant}" in rows:
                values = rows.groupby("documents")[f"{score}_{variant}"].mean()
                line = _line(values.index, values, look, f", {variant}", dash, 1.2)
                traces.append(line.update(showlegend=True))
    if (gold := results.gold[part].get(score)) is not None:
        ends, dashes = [0, results.documents], {"color": theme.GREY, "dash": "longdash"}
        traces.append(go.Scatter(x=ends, y=[gold] * 2, name="Gold", mode="lines", line=dashes))
    logarithmic = {"type": "log", "dtick": 1, "autorangeoptions": {"clipmin": 0.1}}
    return theme.figure(
        *traces,
        x="Documents read",
        y=MEASURE_NAMES[score],
        height=330 + 8 * len(arms),
        xaxis_rangemode="nonnegative",
        showlegend=True,
        legend_font_size=11,
        yaxis=logarithmic if score == "size_variance" else {"rangemode": "tozero"},
    )


def score_figure(results: Results, part: str, score: str) -> go.Figure:
    """Each arm's final score, beside its chance level or the gold standard's own value."""
    rows, chances = [], []
    for arm, look in looks(results).items():
        runs = _of(results.scores, part, arm).set_index("seed")
        if runs[score].notna().any():
            rows.append(_row(look, runs[score]))
            chances.append(runs[f"{score}_chance"].mean() if f"{score}_chance" in runs else None)
    figure, gold = dot_plot(rows, MEASURE_NAMES[score]), results.gold[part].get(score)
    levels = chances if gold is None else [gold] * len(rows)
    if None not in levels:
        marker = {"symbol": "line-ns", "size": 18, "line": {"color": theme.GREY, "width": 2}}
        name, titles = "Chance" if gold is None else "Gold", [_title(row) for row in rows]
        figure.add_scatter(x=levels, y=titles, name=name, mode="markers", marker=marker)
    return figure


def difference_figure(results: Results, part: str, score: str, reference: Arm) -> go.Figure:
    """Each other arm's score less the reference's, seed by seed."""
    shown = looks(results)
    values = {arm: _of(results.scores, part, arm).set_index("seed")[score] for arm in shown}
    rows = [
        _row(look, values[arm] - values[reference])
        for arm, look in shown.items()
        if arm != reference
    ]
    axis = f"{MEASURE_NAMES[score]} less that of {theme.literal(shown[reference].title)}"
    figure = dot_plot([row for row in rows if row.estimate.n], axis)
    return figure.update_xaxes(rangemode="tozero", zerolinecolor=theme.GREY, zerolinewidth=2)


def dot_plot(rows: Sequence[Row], axis: str, single: str = "One run") -> go.Figure:
    """Means with their 95% intervals, one under another, among the values that they average."""
    traces = []
    for place, row in enumerate(rows):
        look, (value, low, high, _), title = row.look, row.estimate, _title(row)
        common = {"mode": "markers", "showlegend": place == 0, "hoverinfo": "x+text"}
        faint = {"color": look.colour, "size": 6, "opacity": 0.4, "standoff": 9}
        bar = {"array": [high - value], "color": look.colour, "width": 8}
        traces += [
            go.Scatter(
                common,
                x=row.singles.tolist(),
                y=[title] * len(row.singles),
                name=single,
                hovertext=row.singles.index.tolist(),
                marker=faint,
                legendgroup="single",
            ),
            go.Scatter(
                common,
                x=[value],
                y=[title],
                name="Mean and 95% interval",
                legendgroup="mean",
                hovertext=[interval_text(low, high)],
                error_x=None if np.isnan(low) else bar,
                marker={"color": look.colour, "size": 10, "symbol": look.symbol},
            ),
        ]
    side = {"type": "category", "range": [len(rows) - 0.5, -0.5], "dtick": 1}
    height = _FRAME_HEIGHT + _ROW_HEIGHT * len(rows)
    return theme.figure(*traces, x=axis, y="Learner", height=height, yaxis=side, showlegend=True)


def _row(look: Look, by_seed: pd.Series) -> Row:
    values = by_seed.astype(float).dropna()
    return Row(look, mean_interval(values), values.rename("seed {}".format))


def _title(row: Row) -> str:
    return theme.literal(row.look.title)


def _of(table: pd.DataFrame, part: str, arm: Arm) -> pd.DataFrame:
    is_arm = (table["condition"] == arm[0]) & (table["order"] == arm[1])
    return table[is_arm & (table["part"] == part)]


def _line(
    x: pd.Series | pd.Index, y: pd.Series, look: Look, suffix: str, dash: str, width: float
) -> go.Scatter:
    line = {"color": look.colour, "dash": dash, "width": width}
    title = theme.literal(look.title)
    return go.Scatter(
        x=x.to_numpy(),
        y=y.to_numpy(),
        name=title + suffix,
        mode="lines",
        line=line,
        showlegend=False,
        legendgroup=title + suffix * suffix.endswith(("chance", "hard")),
        hoverlabel_namelength=-1,
    )


def _singles(rows: pd.DataFrame, score: str, look: Look) -> list[go.Scatter]:
    return [
        _line(run["documents"], run[score], look, f", seed {seed}", "solid", 0.8).update(
            opacity=0.4
        )
        for seed, run in rows.groupby("seed")
    ]


def _band(means: pd.DataFrame, score: str, look: Look) -> list[go.Scatter]:
    """With few seeds an interval can pass what the measure could ever be, and is cut there."""
    least, most = -1 if score == "ami" else 0, None if score in SIZES else 1
    means = means.assign(low=means["low"].clip(lower=least), high=means["high"].clip(upper=most))
    low, high = (
        _line(means["documents"], means[end], look, f", {end}", "solid", 0).update(hoverinfo="skip")
        for end in ("low", "high")
    )
    return [low, high.update(fill="tonexty", fillcolor=theme.faded(look.colour, 0.22))]
