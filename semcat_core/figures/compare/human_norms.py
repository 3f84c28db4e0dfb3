"""A learner's words beside human norms: coverage, correlations and scatter plots."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.engine.shared_run import SharedRun
from semcat_core.experiments import human_norms
from semcat_core.figures import markup, theme
from semcat_core.figures.compare.summary import interval_text, p_text
from semcat_core.metrics.statistics import rank_correlation

MEMBERSHIP, SETTLED = "Graded membership", "Settled at document"
_MARKS = {
    human_norms.LEARNED: (theme.BLUE, "circle"),
    human_norms.APART: (theme.RED, "x"),
    human_norms.UNSETTLED: (theme.RED, "x"),
    human_norms.MISPLACED: (theme.ORANGE, "triangle-up"),
}
_ROWS = {
    ("model", "all", False): "All words",
    ("model", "all", True): "All, controlling for frequency",
    ("model", human_norms.LEARNED, False): "Learned words",
    ("model", human_norms.LEARNED, True): "Learned, controlling for frequency",
    ("frequency", "all", False): "Frequency alone, with no learner",
}
_NEVER_AT = {human_norms.MISPLACED: 1.08, human_norms.UNSETTLED: 1.16}  # in lengths of the stream


def coverage(words: pd.DataFrame) -> dict[str, str]:
    """What became of the rows of the norms. The first count is the sum of the other four."""
    status, compared = words["status"], len(human_norms.compared_rows(words))
    counts = {
        "In the norms": len(words),
        "Without a value": (status == human_norms.NO_VALUE).sum(),
        "Not in this run": status.isin([human_norms.NO_TARGET, human_norms.LONE]).sum(),
        "Learned": (status == human_norms.LEARNED).sum(),
        "Never learned": status.isin(human_norms.NEVER).sum(),
    }
    share = f"{compared / len(words):.0%}"
    return {name: f"{count:,}" for name, count in counts.items()} | {"Coverage": share}


def correlation_table(correlations: pd.DataFrame) -> pd.DataFrame:
    """Spearman's ρ with its interval, with and without the control, and for frequency itself."""
    rows = [
        (
            _ROWS[row.predictor, row.words, row.controlled],
            row.n,
            row.rho,
            interval_text(row.low, row.high, 2),
            p_text(row.p),
        )
        for row in correlations.itertuples()
    ]
    return pd.DataFrame(rows, columns=["Compared", "n", "ρ", "95% interval", "p"])


def finding(correlations: pd.DataFrame, agreeing: str, opposing: str) -> str:
    """A sentence on all words, given what a positive and a negative correlation would mean."""
    plain, controlled = correlations.iloc[0], correlations.iloc[1]
    if np.isnan(plain.low):
        return "Too few of these words differ, in the norms or in the run, for a correlation."
    if plain.low <= 0 <= plain.high:
        first = f"There is no clear link (ρ = {plain.rho:z.2f})."
    else:
        first = f"{agreeing if plain.rho > 0 else opposing} (ρ = {plain.rho:z.2f})."
    if np.isnan(controlled.low):
        return first
    rest = "which could be chance" if controlled.low <= 0 <= controlled.high else "beyond chance"
    return f"{first} Controlling for frequency, ρ is {controlled.rho:z.2f}, {rest}."


def typicality_figure(words: pd.DataFrame, rating: str) -> go.Figure:
    """Each rated word's membership against its rating."""
    rows = human_norms.compared_rows(words)
    names = rows["word"] + " as " + rows["category"]
    return _scatter(rows.assign(name=names, y=rows["model"]), rating, MEMBERSHIP)


def acquisition_figure(words: pd.DataFrame, age: str, end: int) -> go.Figure:
    """When each word settled against its age. Never-learned words lie in a band at the top."""
    rows = human_norms.compared_rows(words)
    heights = (rows["status"].map(_NEVER_AT) * end).fillna(rows["model"])
    figure = _scatter(rows.assign(name=rows["word"], y=heights), age, SETTLED)
    ticks = np.unique(np.linspace(0, end, 5).round().astype(int)).tolist()
    labels = [*(f"{tick:,}" for tick in ticks), "never"]
    figure.update_yaxes(
        tickvals=[*ticks, 1.12 * end], ticktext=labels, range=[-0.03 * end, 1.21 * end]
    )
    band = {"y0": 1.03 * end, "y1": 1.21 * end, "x0": 0, "x1": 1, "xref": "paper", "line_width": 0}
    return figure.add_shape(type="rect", fillcolor=theme.faded(theme.GREY, 0.14), **band)


def by_category(words: pd.DataFrame) -> pd.DataFrame:
    """The correlation inside each category of the ratings."""
    rows = []
    for category, own in human_norms.compared_rows(words).groupby("category"):
        plain, _ = rank_correlation(own["model"], own["human"])
        controlled, _ = rank_correlation(own["model"], own["human"], own[["mentions", "documents"]])
        interval = interval_text(plain.low, plain.high, 2)
        rows.append((category, len(own), plain.value, interval, controlled.value))
    columns = ["Category", "n", "ρ", "95% interval", "ρ, controlling for frequency"]
    return pd.DataFrame(rows, columns=columns)


def word_table(run: SharedRun, words: pd.DataFrame, column: str) -> pd.DataFrame:
    """Every row of the norms, with the compared ones first."""
    is_compared = words.index.isin(human_norms.compared_rows(words).index)
    words = words.assign(left_out=~is_compared).sort_values(["left_out", "human", "word"])
    links = [markup.word(row.word) if row.target >= 0 else row.word for row in words.itertuples()]
    table = pd.DataFrame({"Word": links}, words.index)
    if "category" in words:
        table["Category"], table[MEMBERSHIP] = words["category"], words["model"]
    else:
        table[SETTLED] = words["model"].where(words["model"] <= len(run)).astype("Int64")
        if (ages := human_norms.ages_heard(run)) is not None:
            table["Child's months then"] = (words["model"] - 1).map(pd.Series(ages))
    table[f"Norms: {column}"] = words["human"]
    return table.assign(
        Mentions=words["mentions"].where(words["target"] >= 0).astype("Int64"),
        Outcome=words["status"],
    )


def _scatter(rows: pd.DataFrame, x: str, y: str) -> go.Figure:
    traces = []
    for status, (colour, symbol) in _MARKS.items():
        own = rows[rows["status"] == status]
        if len(own):
            traces.append(
                go.Scatter(
                    x=own["human"].tolist(),
                    y=own["y"].tolist(),
                    customdata=own["word"].tolist(),
                    hovertext=own["name"].map(theme.literal).tolist(),
                    hoverinfo="text+x",
                    name=f"{status.capitalize()} ({len(own):,})",
                    mode="markers",
                    marker={"color": colour, "symbol": symbol, "size": 7, "opacity": 0.7},
                )
            )
    return theme.figure(*traces, x=theme.literal(x), y=y, height=360, showlegend=True)
