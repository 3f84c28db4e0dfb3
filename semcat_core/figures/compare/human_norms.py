"""A learner's words beside human norms: coverage, correlations and scatter plots."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.engine.shared_run import SharedRun
from semcat_core.experiments import human_norms
from semcat_core.experiments.human_norms import Comparison
from semcat_core.figures import export, markup, theme
from semcat_core.figures.compare.summary import Presented, interval_text, p_text

MEMBERSHIP, SETTLED = "Graded membership", "Settled at document"
_MARKERS = {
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
    """What became of the rows of the norms. The first count is the sum of the others."""
    status, compared = words["status"], len(human_norms.compared_rows(words))
    counts = {
        "In the norms": len(words),
        "Without a value": (status == human_norms.NO_VALUE).sum(),
        "Not in this run": (status == human_norms.NO_TARGET).sum(),
        "Alone in their category": (status == human_norms.LONE).sum(),
        "Learned": (status == human_norms.LEARNED).sum(),
        "Never learned": status.isin(human_norms.NEVER).sum(),
    }
    if "category" not in words:
        del counts["Alone in their category"]
    share = f"{compared / len(words):.0%}"
    return {name: f"{count:,}" for name, count in counts.items()} | {"Coverage": share}


def correlation_table(correlations: pd.DataFrame) -> Presented:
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
    columns = ["Compared", "n", "ρ", "95% interval", "p"]
    return Presented(pd.DataFrame(rows, columns=columns), correlations)


def finding(found: Comparison) -> str:
    """What the correlation over all words shows, in a sentence or two."""
    if "category" in found.words:
        agreeing, opposing = (
            f"More typical words are {way} members" for way in ("better", "worse")
        )
    else:
        start = "Words that people learn earlier settle"
        agreeing, opposing = f"{start} earlier", f"{start} later"
    correlations = found.correlations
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


def word_data(found: Comparison) -> pd.DataFrame:
    """Every row of the norms, with all that its correlations are computed from.

    A word that was never learned has no ``settled_at``, and ranks last.
    """
    words = found.words
    if "category" in words:
        table = words[["word", "category"]].assign(
            rating=words["human"], typicality=found.sign * words["human"], membership=words["model"]
        )
    else:
        settled = words["model"].where(words["status"] == human_norms.LEARNED).astype("Int64")
        table = words[["word"]].assign(age=words["human"], settled_at=settled)
    is_target = words["target"] >= 0
    return table.assign(
        mentions=words["mentions"].where(is_target).astype("Int64"),
        documents=words["documents"].where(is_target).astype("Int64"),
        outcome=words["status"],
        compared=words.index.isin(human_norms.compared_rows(words).index),
    )


def typicality_figure(found: Comparison, column: str) -> go.Figure:
    """Each rated word's membership against its rating. More typical words are to the right."""
    table = word_data(found).query("compared").drop(columns="compared")
    axis = f"People's rating ({column}), more typical to the right"
    points = table.assign(name=table["word"] + " as " + table["category"])
    figure = _scatter(points, ("rating", "membership"), axis, MEMBERSHIP)
    figure.update_xaxes(autorange="reversed" if found.sign < 0 else True)
    return export.with_table(figure, table)


def acquisition_figure(found: Comparison, column: str, end: int) -> go.Figure:
    """When each word settled against its age. Never-learned words lie in a band at the top."""
    table = word_data(found).query("compared").drop(columns="compared")
    heights = table["settled_at"].astype(float).fillna(table["outcome"].map(_NEVER_AT) * end)
    points = table.assign(name=table["word"], height=heights)
    figure = _scatter(points, ("age", "height"), f"Age of acquisition ({column})", SETTLED)
    ticks = np.unique(np.linspace(0, end, 5).round().astype(int)).tolist()
    labels = [*(f"{tick:,}" for tick in ticks), "never"]
    figure.update_yaxes(
        tickvals=[*ticks, 1.12 * end], ticktext=labels, range=[-0.03 * end, 1.21 * end]
    )
    band = {"y0": 1.03 * end, "y1": 1.21 * end, "x0": 0, "x1": 1, "xref": "paper", "line_width": 0}
    figure.add_shape(type="rect", fillcolor=theme.faded(theme.GREY, 0.14), **band)
    return export.with_table(figure, table)


def category_table(found: Comparison) -> Presented:
    """The correlation inside each category of the ratings."""
    data = human_norms.by_category(found)
    rows = [
        (row.category, row.n, row.rho, interval_text(row.low, row.high, 2), row.rho_controlled)
        for row in data.itertuples()
    ]
    columns = ["Category", "n", "ρ", "95% interval", "ρ, controlling for frequency"]
    return Presented(pd.DataFrame(rows, columns=columns), data)


def word_table(run: SharedRun, found: Comparison, column: str) -> Presented:
    """Every row of the norms, with the compared ones first."""
    data = word_data(found)
    clock = run.clock if "age" in data else None
    if clock:
        data["settled_time"] = clock.at(data["settled_at"].fillna(0))
    value = "age" if "age" in data else "rating"
    data = data.sort_values(["compared", value, "word"], ascending=[False, True, True])
    headings = {
        "word": "Word",
        "category": "Category",
        "membership": MEMBERSHIP,
        "settled_at": SETTLED,
        "settled_time": f"{clock.title} then" if clock else "",
        value: f"Norms: {column}",
        "mentions": "Mentions",
        "outcome": "Outcome",
    }
    targets = run.documents.target_numbers
    links = [markup.word(word) if word in targets else word for word in data["word"]]
    return Presented(data.assign(word=links).filter(headings).rename(columns=headings), data)


def _scatter(points: pd.DataFrame, columns: tuple[str, str], x: str, y: str) -> go.Figure:
    traces = []
    for outcome, (colour, symbol) in _MARKERS.items():
        own = points[points["outcome"] == outcome]
        if len(own):
            traces.append(
                go.Scatter(
                    x=own[columns[0]].tolist(),
                    y=own[columns[1]].tolist(),
                    customdata=own["word"].tolist(),
                    hovertext=own["name"].map(theme.literal).tolist(),
                    hoverinfo="text+x",
                    name=f"{outcome.capitalize()} ({len(own):,})",
                    mode="markers",
                    marker={"color": colour, "symbol": symbol, "size": 7, "opacity": 0.7},
                )
            )
    return theme.figure(*traces, x=theme.literal(x), y=y, height=360, showlegend=True)
