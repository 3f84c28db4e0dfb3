"""The labels that a learner predicts on each trial, before it is given feedback."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.corpus.features import LABEL
from semcat_core.figures import export, theme
from semcat_core.figures.view import View

_COLUMNS = ["model", "trial", "item", "label", "probability"]
_BLOCKS = 16


def predictions(view: View) -> pd.DataFrame:
    """A row for each trial of each learner that predicts labels.

    ``probability`` is that of the trial's own label, and is empty if it had none. A column such
    as ``label=a`` follows for each label.
    """
    documents, tables = view.run.documents, []
    for model in view.run.labels:
        series = (
            view.snapshot(model).series if view.run.tracks[model].settings.needs_features else {}
        )
        if not series:
            continue
        rows = []
        for index in range(view.position):
            item, values = documents.words(index)
            given = next((value for value in values if value in series), None)
            probability = series[given][index] if given else np.nan
            rows.append(
                (model, index + 1, item, (given or "").removeprefix(f"{LABEL}="), probability)
            )
        tables.append(pd.DataFrame(rows, columns=_COLUMNS).assign(**series))
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=_COLUMNS)


def error_curve(view: View, table: pd.DataFrame) -> go.Figure:
    """From ``predictions``: 1 less the right label's probability, averaged over blocks."""
    size, colours, lines = (
        max(len(view.run) // _BLOCKS, 1),
        theme.learner_colours(view.run.labels),
        [],
    )
    for symbol, (model, rows) in zip(
        theme.SYMBOLS, table.groupby("model", sort=False), strict=False
    ):
        blocks = rows.groupby((rows["trial"] - 1) // size).agg(
            {"trial": "max", "probability": "mean"}
        )
        lines.append(
            go.Scatter(
                x=blocks["trial"].tolist(),
                y=(1 - blocks["probability"]).tolist(),
                name=theme.literal(view.title(str(model))),
                mode="lines+markers",
                marker={"symbol": symbol, "color": colours[str(model)]},
            )
        )
    title = "Trial" if size == 1 else f"Trial (means of {size})"
    figure = theme.figure(
        *lines, x=title, y="Probability of an error", yaxis_rangemode="tozero", showlegend=True
    )
    return export.with_table(figure, table)
