"""An experiment beside children's ages of acquisition, by word and by class."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.experiments import development
from semcat_core.experiments.contrasts import Arm
from semcat_core.experiments.development import CONTROLLED, FREQUENCY, LEARNER
from semcat_core.experiments.results import Results
from semcat_core.figures import export, theme
from semcat_core.figures.compare.classes import NeverScale, moment_text, of_arm
from semcat_core.figures.compare.summary import (
    Presented,
    axis_title,
    interval_text,
    looks,
    units,
)

LEVELS = {"word": "words", "class": "classes"}
_FREQUENCY_TITLE = "Frequency alone"


def correlation_figure(results: Results, correlations: pd.DataFrame, level: str) -> go.Figure:
    """Each arm's correlation with children, without and with the control, under frequency's."""
    table, traces = _titled(results, correlations, level), []
    rows = {title: row for row, title in enumerate(dict.fromkeys(table["learner"]))}
    for predictor, name, colour, symbol, shift in (
        (FREQUENCY, "Rarer comes later", theme.GREY, "square", 0),
        (LEARNER, "Learner", theme.BLUE, "circle", -0.14),
        (CONTROLLED, "Learner, with frequency controlled", theme.ORANGE, "diamond", 0.14),
    ):
        own = table[table["predictor"] == predictor]
        middle = own["pooled"]
        bars = {"array": own["pooled_high"] - middle, "arrayminus": middle - own["pooled_low"]}
        traces.append(
            go.Scatter(
                x=middle,
                y=own["learner"].map(rows) + shift,
                name=name,
                mode="markers",
                marker={"color": colour, "symbol": symbol, "size": 9},
                error_x=bars | {"color": colour, "width": 0},
                hoverinfo="x+name",
            )
        )
    names = {"tickvals": list(rows.values()), "ticktext": list(map(theme.literal, rows))}
    figure = theme.figure(
        *traces,
        x=f"Spearman's ρ with the ages, and its 95% interval over {LEVELS[level]}",
        y="Predictor",
        height=150 + 40 * len(rows),
        xaxis={"rangemode": "tozero", "zerolinecolor": theme.GREY, "zerolinewidth": 2},
        yaxis=names | {"range": [len(rows) - 0.5, -0.5], "zeroline": False},
        showlegend=True,
    )
    return export.with_table(figure, table)


def correlation_table(results: Results, correlations: pd.DataFrame, level: str) -> Presented:
    """The same as a table, beside the mean of the single runs' correlations."""
    data, rows = _titled(results, correlations, level), []
    for title, own in data.groupby("learner", sort=False):
        plain, *controlled = own.itertuples()
        pooled = [_pooled_text(row) for row in (plain, *controlled)]
        single = [_single_text(row) for row in (plain, *controlled)] if controlled else ["", ""]
        rows.append((title, own["items"].iloc[0], *[*pooled, ""][:2], *single))
    columns = ["Predictor", LEVELS[level].capitalize(), "ρ of the medians", "Frequency controlled"]
    singles = ["Mean ρ of single runs", "Single runs, controlled"]
    return Presented(pd.DataFrame(rows, columns=[*columns, *singles]), data)


def scatter_figure(
    results: Results, items: pd.DataFrame, arm: Arm, level: str, column: str
) -> go.Figure:
    """Each word's or class's median moment in one arm, against its age in the norms."""
    table = of_arm(development.median_moments(results, items), arm)
    table = table[table["level"] == level]
    scale, names = NeverScale(table["moment"].to_numpy(), results), table["item"].map(theme.literal)
    moments = (theme.literal(moment_text(each, results.time_column)) for each in table["moment"])
    points = go.Scatter(
        x=table["human"],
        y=scale.place(table["moment"]),
        text=names,
        customdata=table["item"].tolist(),
        hovertext=[f"{name}: {moment}" for name, moment in zip(names, moments, strict=True)],
        hoverinfo="text+x",
        mode="markers+text" if level == "class" else "markers",
        textposition="bottom center",
        cliponaxis=False,
        marker={"color": looks(results)[arm].colour, "size": 8, "opacity": 0.7},
    )
    title = axis_title(results, development.moment_column(results), [arm])
    figure = theme.figure(
        points,
        x=theme.literal(f"Age in the norms ({column})"),
        y=theme.literal(f"Learner: {title.lower()}"),
        height=380,
    )
    scale.draw(figure, "y")
    return export.with_table(figure, table, runs=items[items["level"] == level])


def finding(results: Results, correlations: pd.DataFrame, level: str) -> str:
    """What the correlations show, in two or three sentences."""
    table, noun = _titled(results, correlations, level), LEVELS[level]
    plain, controlled, frequency = (
        table[table["predictor"] == each].dropna(subset="pooled")
        for each in (LEARNER, CONTROLLED, FREQUENCY)
    )
    if plain.empty:
        return f"Too few of these {noun} have an age and are acquired to give a correlation."
    best = plain.loc[plain["pooled"].idxmax()]
    text = (
        f"Over {best['items']} {noun}, {best['learner']} agrees best (ρ = {best['pooled']:z.2f})."
    )
    if len(frequency):
        rho = frequency["pooled"].iloc[0]
        verdict = "better" if rho > best["pooled"] else "no better"
        text += f" Frequency alone does {verdict} (ρ = {rho:z.2f})."
    if count := len(controlled.dropna(subset="pooled_low")):
        above = (controlled["pooled_low"] > 0).sum()
        text += f" With frequency controlled, {above} of {count} intervals lie above 0."
    return text


def method_sentences(results: Results, source: str) -> list[str]:
    """How the comparison was made, for a methods section."""
    return [
        f"Ages of acquisition came from {source}.",
        "A word counted as acquired when it settled in the category that held it for 80% of the "
        "last tenth of the stream, if one of its gold classes was the commonest there.",
        "A class's age was the median of those of its words, if at least "
        f"{development.FEWEST_AGES} had one. What was never acquired ranked last.",
        f"Each item's median over the {units(results.design)} was correlated with its age by "
        "Spearman's ρ, with Fisher's interval, both plainly and with the ranks of its mentions "
        "and documents partialled out, and beside the correlation of rarity alone.",
    ]


def _titled(results: Results, correlations: pd.DataFrame, level: str) -> pd.DataFrame:
    """One level's rows, each with its arm's title. Frequency is the same in all, and comes once."""
    table, shown = correlations[correlations["level"] == level], looks(results)
    arms = zip(table["condition"], table["order"], strict=True)
    table = table.assign(learner=[shown[arm].title for arm in arms])
    is_frequency = table["predictor"] == FREQUENCY
    baseline = table[is_frequency][:1].assign(learner=_FREQUENCY_TITLE, condition="", order="")
    return pd.concat([baseline, table[~is_frequency]], ignore_index=True)


def _pooled_text(row: pd.Series) -> str:
    if np.isnan(row.pooled):
        return ""
    ends = interval_text(row.pooled_low, row.pooled_high, 2)
    return f"{row.pooled:z.2f} ({ends})" if ends else f"{row.pooled:z.2f}"


def _single_text(row: pd.Series) -> str:
    if np.isnan(row.rho):
        return ""
    return f"{row.rho:z.2f}" if np.isnan(row.high) else f"{row.rho:z.2f} ± {row.high - row.rho:.2f}"
