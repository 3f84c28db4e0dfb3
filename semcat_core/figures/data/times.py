"""How much text a dated corpus has at each time."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.corpus.clock import time_title
from semcat_core.corpus.time_audit import DATED
from semcat_core.figures import export, theme

_MOST_BARS = 60


def words_by_time(texts: pd.DataFrame, column: str) -> go.Figure:
    """The words in each stretch of time, from ``time_audit.text_table``. Undated texts are out."""
    dated = texts.dropna(subset="time")
    least = (dated["time"].max() - dated["time"].min()) / _MOST_BARS or 1
    power = 10.0 ** np.floor(np.log10(least))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= least)
    starts = (np.floor(dated["time"] / width) * width).rename("from")
    table = dated.groupby(starts)[["words", "documents"]].sum().reset_index()
    table.insert(1, "before", table["from"] + width)
    bars = go.Bar(
        x=table["from"].tolist(),
        y=table["words"].tolist(),
        width=width,
        offset=0,
        hovertemplate="from %{x}: %{y:,} words<extra></extra>",
    )
    figure = theme.figure(bars, x=theme.literal(time_title(column)), y="Words", height=300)
    return export.with_table(figure, table, texts=texts)


def doubtful_texts(texts: pd.DataFrame, column: str) -> pd.DataFrame:
    """The texts whose time is implausible, and then those that have none."""
    doubtful = texts[texts["status"] != DATED].sort_values(["status", "time"])
    titles = {name: name.capitalize() for name in texts} | {"time": time_title(column)}
    return doubtful.rename(columns=titles)
