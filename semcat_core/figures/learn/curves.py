"""Learning curves, as in Figures 4 and 5 of the BayesCat paper."""

import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import export, theme
from semcat_core.figures.view import View
from semcat_core.metrics.registry import METRICS

_DOCUMENTS = "documents", "Documents read"
_TITLES = {key: metric.title for key, metric in METRICS.items()}
_ROWS = _TITLES | {"log_evidence": "Log evidence", "log_joint": "Log joint"}


def curve(
    view: View, timeline: pd.DataFrame, score: str, height: int = 300, *, by_time: bool = False
) -> go.Figure:
    """One score of every learner so far, with the gold standard's line or each one's chance.

    With ``by_time``, a dated run is drawn against its time, and undated documents are left out.
    """
    clock = view.run.clock
    axis, axis_title = (clock.column, clock.title) if clock and by_time else _DOCUMENTS
    times = [clock.column] if clock else []
    columns = ["model", "documents", *times, score, f"{score}_hard", f"{score}_chance"]
    table, colours, traces = timeline.filter(columns), theme.learner_colours(view.run.labels), []
    for number, (label, track) in enumerate(view.run.tracks.items()):
        rows = table[table["model"] == label].dropna(subset=axis)
        name = theme.literal(view.title(label))
        variants = {score: (name, "solid", 2.2), f"{score}_chance": (f"{name}, chance", "dot", 1.2)}
        if track.settings.soft:
            variants[f"{score}_hard"] = (f"{name}, hard", "dash", 1.5)
        for column, (title, dash, width) in variants.items():
            if column in rows and len(rows):
                # The latest point has a marker, whose shape tells learners apart without colour.
                sizes = [0] * (len(rows) - 1) + [9]
                mode = "lines+markers" if column == score else "lines"
                line = {"color": colours[label], "dash": dash, "width": width}
                marker = {"size": sizes, "symbol": theme.SYMBOLS[number], "opacity": 1}
                points = {"x": rows[axis].tolist(), "y": rows[column].tolist()}
                traces.append(go.Scatter(points, name=title, mode=mode, line=line, marker=marker))
    if (gold := view.run.scorer.gold_statistics().get(score)) is not None:
        ends = [table[axis].min(), table[axis].max()] if len(table) > 1 else [0, 1]
        line = {"color": theme.GREY, "dash": "longdash"}
        traces.append(go.Scatter(x=ends, y=[gold] * 2, name="Gold", mode="lines", line=line))
        table = table.assign(gold=gold)
    is_log = score == "size_variance"
    figure = theme.figure(
        *traces,
        x=theme.literal(axis_title),
        y=_TITLES[score],
        height=height,
        xaxis_rangemode="nonnegative",
        hovermode="x unified",
        yaxis={"type": "log", "dtick": 1} if is_log else {"rangemode": "tozero"},
    )
    return export.with_table(figure, table)


def sweep_trace(view: View, label: str) -> go.Figure:
    """A batch sampler's log joint after each sweep."""
    joints = view.snapshot(label).series["log_joint"]
    table = pd.DataFrame({"sweep": range(1, len(joints) + 1), "log_joint": joints})
    line = go.Scatter(
        x=table["sweep"].tolist(),
        y=table["log_joint"].tolist(),
        mode="lines",
        name=theme.literal(view.title(label)),
        line={"color": theme.learner_colours(view.run.labels)[label]},
    )
    figure = theme.figure(line, x="Sweep", y="Log p(documents, categories)", height=280)
    return export.with_table(figure, table)


def score_table(view: View) -> pd.DataFrame:
    """Every score of every learner at this document, each beside its chance level."""
    table = pd.DataFrame(index=list(_ROWS))
    for label in view.run.labels:
        if view.snapshot(label).position == view.position:
            scores = view.run.scores(label, view.position)
            table[view.title(label)] = [scores.get(name) for name in table.index]
            table[f"{view.title(label)}, chance"] = [
                scores.get(f"{name}_chance") for name in table.index
            ]
    table["Gold"] = pd.Series(view.run.scorer.gold_statistics(), dtype=float)
    table = table.dropna(how="all").dropna(axis=1, how="all").astype(float)
    table = table.astype(object)
    for column in table.columns[table.loc["clusters"].notna()] if "clusters" in table.index else ():
        table.loc["clusters", column] = int(table.loc["clusters", column])
    return table.rename(index=_ROWS).reset_index(names="Score")
