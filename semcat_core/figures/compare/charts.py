"""An experiment's figures: curves with bands, and means with intervals beside their single runs."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.experiments import analysis
from semcat_core.experiments.contrasts import Arm
from semcat_core.experiments.results import Results
from semcat_core.figures import export, theme
from semcat_core.figures.compare.summary import Look, axis_title, interval_text, looks
from semcat_core.metrics.registry import METRICS

_ROW_HEIGHT, _FRAME_HEIGHT = 42, 110
_VARIANT_DASHES = {"chance": "dot", "hard": "dash"}


def curve_figure(
    results: Results,
    part: str,
    score: str,
    arms: Sequence[Arm],
    singles: bool = False,
    axis: str | None = None,
) -> go.Figure:
    """A score over the stream: each arm's mean with its 95% band, or with each of its runs.

    Its table has the means at each evaluation point, and its ``runs`` what they average.
    ``axis`` is "documents" or the time column, which is the default where there is one.
    """
    axis = axis or results.time_column or "documents"
    shown = {arm: look for arm, look in looks(results).items() if arm in arms}
    variants = {f"{score}_{name}": name for name in _VARIANT_DASHES}
    runs = analysis.along(results, _titled(results.curves, part, shown), ["learner", "seed"], axis)
    runs = runs.reindex(
        columns=["learner", "seed", axis, score, *filter(runs.__contains__, variants)]
    )
    by = ["learner", axis]
    levels = runs.drop(columns=["seed", score]).groupby(by).mean().rename(columns=variants)
    means = analysis.intervals(runs, by, score).join(levels, on=by)

    traces = []
    soft = {each.name for each in results.design.conditions() if each.settings.soft}
    is_plain = all(look.dash == "solid" for look in shown.values())  # Dashes are then free.
    for arm, look in shown.items():
        own = means[means["learner"] == look.title].sort_values(axis)
        if own.empty:
            continue
        if singles:
            traces += _singles(runs[runs["learner"] == look.title], axis, score, look)
        else:
            traces += band(
                own, axis, METRICS[score].bounds if score in METRICS else (None, None), look
            )
        traces.append(mean_line(own, axis, look))
        for variant, dash in _VARIANT_DASHES.items():
            is_telling = variant in own and own[variant].any()
            if is_plain and is_telling and (variant != "hard" or arm[0] in soft):
                level = line(own[axis], own[variant], look, f", {variant}", dash, 1.2)
                traces.append(level.update(showlegend=True, legendgroup=level.name))
    if (gold := results.gold[part].get(score)) is not None:
        means["gold"] = gold
        ends, dashes = (
            [runs[axis].min(), runs[axis].max()],
            {"color": theme.GREY, "dash": "longdash"},
        )
        traces.append(go.Scatter(x=ends, y=[gold] * 2, name="Gold", mode="lines", line=dashes))
    logarithmic = {"type": "log", "dtick": 1, "autorangeoptions": {"clipmin": 0.1}}
    figure = theme.figure(
        *traces,
        x=theme.literal(axis_title(results, axis, shown)),
        y=theme.literal(results.measures[score]),
        height=330 + 8 * len(arms),
        xaxis_rangemode="nonnegative" if axis == "documents" else "normal",
        showlegend=True,
        legend_font_size=11,
        yaxis=logarithmic if score == "size_variance" else {"rangemode": "tozero"},
    )
    return export.with_table(figure, means, runs=runs)


def score_figure(results: Results, part: str, score: str) -> go.Figure:
    """Each arm's final score, beside its chance level or the gold standard's own value."""
    shown = looks(results)
    runs = _titled(results.scores, part, shown)
    table = runs[["learner", "seed"]].assign(**{score: runs[score].astype(float)})
    if (gold := results.gold[part].get(score)) is not None:
        table["gold"] = gold
    elif f"{score}_chance" in runs:
        table["chance"] = runs[f"{score}_chance"]
    table = _with_means(table, score)
    figure = dot_plot(table, score, shown.values(), results.measures[score])
    for name in table.columns.intersection(["gold", "chance"]):
        levels = table.groupby("learner", sort=False)[name].mean()
        figure.add_scatter(
            x=levels.tolist(),
            y=levels.index.map(theme.literal).tolist(),
            name=name.capitalize(),
            mode="markers",
            marker={"symbol": "line-ns", "size": 18, "line": {"color": theme.GREY, "width": 2}},
        )
    return figure


def difference_figure(results: Results, part: str, score: str, reference: Arm) -> go.Figure:
    """Each other arm's score less the reference's, seed by seed."""
    shown = looks(results)
    runs = _titled(results.scores, part, shown)[["learner", "seed", score]].astype({score: float})
    is_reference = runs["learner"] == shown[reference].title
    table = runs[~is_reference].merge(runs[is_reference], on="seed", suffixes=("", "_reference"))
    table["difference"] = table[score] - table[f"{score}_reference"]
    axis = f"{results.measures[score]} less that of {shown[reference].title}"
    figure = dot_plot(_with_means(table, "difference"), "difference", shown.values(), axis)
    return figure.update_xaxes(rangemode="tozero", zerolinecolor=theme.GREY, zerolinewidth=2)


def dot_plot(
    table: pd.DataFrame,
    column: str,
    rows: Iterable[Look],
    axis: str,
    single: tuple[str, str] = ("One run", "seed"),
) -> go.Figure:
    """Means with their 95% intervals, one under another, among the values that they average.

    Args:
        table: A row for each value, with its ``learner`` (the title of one of ``rows``) and that
            learner's ``mean``, ``low`` and ``high``.
        column: The column of the values.
        rows: The look of each row of the figure. One without values is left out.
        axis: The title of the values' axis.
        single: What the legend calls one value, and the column that tells them apart.
    """
    traces: list[go.Scatter] = []
    for look in rows:
        own, title = table[table["learner"] == look.title], theme.literal(look.title)
        if own.empty:
            continue
        mean, low, high = own[["mean", "low", "high"]].iloc[0]
        common = {"mode": "markers", "showlegend": not traces, "hoverinfo": "x+text"}
        faint = {"color": look.colour, "size": 6, "opacity": 0.4, "standoff": 9}
        bar = {"array": [high - mean], "color": look.colour, "width": 8}
        traces += [
            go.Scatter(
                common,
                x=own[column].tolist(),
                y=[title] * len(own),
                name=single[0],
                hovertext=[f"{single[1]} {name}" for name in own[single[1]]],
                marker=faint,
                legendgroup="single",
            ),
            go.Scatter(
                common,
                x=[mean],
                y=[title],
                name="Mean and 95% interval",
                legendgroup="mean",
                hovertext=[interval_text(low, high)],
                error_x=None if np.isnan(low) else bar,
                marker={"color": look.colour, "size": 10, "symbol": look.symbol},
            ),
        ]
    count = len(traces) // 2
    figure = theme.figure(
        *traces,
        x=theme.literal(axis),
        y="Learner",
        height=_FRAME_HEIGHT + _ROW_HEIGHT * count,
        yaxis={"type": "category", "range": [count - 0.5, -0.5], "dtick": 1},
        showlegend=True,
    )
    return export.with_table(figure, table)


def _titled(table: pd.DataFrame, part: str, shown: Mapping[Arm, Look]) -> pd.DataFrame:
    """One part's rows of these arms, arm by arm, with each arm's title as ``learner``."""
    arms = [(*arm, look.title) for arm, look in shown.items()]
    titles = pd.DataFrame(arms, columns=["condition", "order", "learner"], dtype=str)
    rows = table[table["part"] == part].drop(columns="learner", errors="ignore")
    return titles.merge(rows.astype({"condition": str, "order": str}))


def _with_means(table: pd.DataFrame, column: str) -> pd.DataFrame:
    known = table.dropna(subset=column)
    return known.merge(analysis.intervals(known, ["learner"], column), on="learner")


def line(
    x: pd.Series, y: pd.Series, look: Look, suffix: str, dash: str, width: float
) -> go.Scatter:
    """A line in a look's colour, which the legend hides and shows with the look's others."""
    title = theme.literal(look.title)
    return go.Scatter(
        x=x.to_numpy(),
        y=y.to_numpy(),
        name=title + suffix,
        mode="lines",
        line={"color": look.colour, "dash": dash, "width": width},
        showlegend=False,
        legendgroup=title,
        hoverlabel_namelength=-1,
    )


def mean_line(means: pd.DataFrame, axis: str, look: Look) -> go.Scatter:
    """The line of a table's ``mean``, which ends in the look's symbol and is in the legend."""
    marker = {"size": [0] * (len(means) - 1) + [9], "symbol": look.symbol, "opacity": 1}
    drawn = line(means[axis], means["mean"], look, "", look.dash, 2.2)
    return drawn.update(mode="lines+markers", marker=marker, showlegend=True)


def band(
    means: pd.DataFrame, axis: str, bounds: tuple[float | None, float | None], look: Look
) -> list[go.Scatter]:
    """The band from ``low`` to ``high``, cut at the bounds that the measure could never pass."""
    known = means.dropna(subset=["low", "high"])
    low, high = (
        line(known[axis], known[end].clip(*bounds), look, f", {end}", "solid", 0)
        for end in ("low", "high")
    )
    fill = {"fill": "tonexty", "fillcolor": theme.faded(look.colour, 0.22)}
    return [low.update(hoverinfo="skip"), high.update(fill, hoverinfo="skip")]


def _singles(rows: pd.DataFrame, axis: str, score: str, look: Look) -> list[go.Scatter]:
    return [
        line(run[axis], run[score], look, f", seed {seed}", "solid", 0.8).update(opacity=0.4)
        for seed, run in rows.groupby("seed")
    ]
