"""How alike an experiment's runs are: the consensus on words, and the effect of order."""

from itertools import cycle

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.experiments import analysis
from semcat_core.experiments.analysis import Consensus
from semcat_core.experiments.design import Design
from semcat_core.figures import export, markup, theme
from semcat_core.figures.compare.charts import dot_plot
from semcat_core.figures.compare.summary import (
    Look,
    Presented,
    condition_titles,
    estimate_text,
    p_text,
)
from semcat_core.metrics import stability

AGREEMENT = "Agreement of two runs' categories (AMI)"
_LEVEL = 0.05
_PALE = ((0, theme.faded(theme.SKY, 0.05)), (1, theme.faded(theme.SKY, 0.65)))
_OUTSIDERS = 12
_LEGIBLE = 45  # the most words whose names fit along an axis


def real_groups(consensus: Consensus) -> list[np.ndarray]:
    """The groups of more than one word."""
    return [group for group in consensus.groups if len(group) > 1]


def consensus_figure(consensus: Consensus, group: int | None = None) -> go.Figure:
    """All the words, or one group (counted from 1) and the outsiders that most often join it."""
    shown = np.concatenate(consensus.groups)
    if group:
        members = consensus.groups[group - 1]
        closeness = consensus.together[members].mean(axis=0)
        others = shown[~np.isin(shown, members) & (closeness[shown] > 0)]
        shown = np.append(
            members, others[np.argsort(-closeness[others], kind="stable")[:_OUTSIDERS]]
        )
    table = pd.DataFrame(consensus.together[np.ix_(shown, shown)], columns=consensus.words[shown])
    words = [theme.literal(word) for word in table.columns]
    heatmap = go.Heatmap(
        z=(100 * table.to_numpy()).round().astype(np.uint8),
        x=words,
        y=words,
        zmin=0,
        zmax=100,
        colorscale=theme.SEQUENTIAL,
        colorbar={"title": {"text": "% of seeds", "side": "right"}, "thickness": 12},
        hovertemplate="%{y} and %{x}: together in %{z}% of seeds<extra></extra>",
    )
    axis = {"type": "category", "showgrid": False, "tickfont": {"size": 10}}
    axis |= {"dtick": 1} if len(words) <= _LEGIBLE else {}
    figure = theme.figure(
        heatmap,
        x="Word",
        y="Other word",
        height=490,
        xaxis=axis | {"tickangle": -90},
        yaxis=axis | {"autorange": "reversed"},
    )
    table.insert(0, "word", consensus.words[shown], allow_duplicates=True)
    return export.with_table(figure, table)


def group_table(consensus: Consensus) -> Presented:
    """The words that stay together, and how often two words of a group share a category."""
    data, rows = analysis.stable_groups(consensus), []
    for number, group in data.groupby("group"):
        rows.append((number, f"{group['together'].iloc[0]:.0%}", markup.words(group["word"])))
    return Presented(pd.DataFrame(rows, columns=["Group", "Together", "Words"]), data)


def order_figure(design: Design, tables: dict[str, np.ndarray]) -> go.Figure:
    """For each learner, agreement inside an order above agreement across orders.

    Its ``pairs`` are the agreements of every two runs, from which all the rest is computed.
    """
    titles, rows, orders = condition_titles(design), [], design.every_order
    looks: list[Look] = []
    own = {condition.name: condition.settings.colour for condition in design.conditions()}
    spare = cycle([colour for colour in theme.PALETTE if colour not in own.values()])
    for name, table in tables.items():
        is_free = own[name] and own[name] not in [look.colour for look in looks]
        effect, colour = stability.order_effect(table), own[name] if is_free else next(spare)
        means = np.nanmean(table, axis=(1, 3))
        for kind, symbol, estimate, pairs in (
            ("same order", "circle", effect.between_seeds, np.diag_indices(len(orders))),
            ("different orders", "diamond", effect.between_orders, np.triu_indices(len(orders), 1)),
        ):
            looks.append(Look(f"{titles[name]}: {kind}", colour, "solid", symbol))
            for i, j in zip(*pairs, strict=True):
                rows.append(
                    (looks[-1].title, f"{orders[i]} and {orders[j]}", means[i, j], *estimate)
                )
    columns = ["learner", "orders", "agreement", "mean", "low", "high", "seeds"]
    drawn = pd.DataFrame(rows, columns=columns)
    axis = f"{AGREEMENT}, {' or '.join(map(str, sorted(set(drawn['seeds']))))} seeds"
    figure = dot_plot(drawn, "agreement", looks, axis, ("One order, or pair of orders", "orders"))
    figure.update_xaxes(rangemode="tozero")
    return export.with_table(figure, drawn, pairs=lambda: _pairs(design, tables))


def order_matrix(design: Design, table: np.ndarray) -> go.Figure:
    """The mean agreement of every two orders. The diagonal is that between seeds."""
    means, orders = np.nanmean(table, axis=(1, 3)).tolist(), design.every_order
    heatmap = go.Heatmap(
        z=means,
        x=orders,
        y=orders,
        zmin=0,
        zmax=1,
        colorscale=_PALE,
        hoverinfo="skip",
        colorbar={"title": {"text": "Agreement (AMI)", "side": "right"}, "thickness": 12},
    )
    numbers = [  # Annotations take the page's ink, which a heatmap's own text does not.
        {"x": orders[j], "y": orders[i], "text": f"{means[i][j]:z.2f}", "showarrow": False}
        for i, j in np.ndindex(len(orders), len(orders))
    ]
    figure = theme.figure(
        heatmap,
        x="Order of one run",
        y="Order of the other",
        height=300,
        annotations=numbers,
        xaxis_showgrid=False,
        yaxis={"autorange": "reversed", "showgrid": False},
    )
    return export.with_table(figure, pd.DataFrame(means, orders, orders).reset_index(names="order"))


def order_table(design: Design, tables: dict[str, np.ndarray]) -> Presented:
    """For each learner, whether runs in different orders agree less than runs in one."""
    data, titles, rows = analysis.order_effects(tables), condition_titles(design), []
    for row in data.to_dict("records"):
        estimates = (
            estimate_text(row[name], row[f"{name}_high"], "ami")
            for name in ("between_seeds", "between_orders", "difference")
        )
        answer = "Yes" if row["p"] < _LEVEL else "Not detectably"
        if stability.smallest_p(len(design.every_order), row["seeds"]) >= _LEVEL:
            answer = "Too few seeds to tell"
        rows.append((titles[row["condition"]], answer, *estimates, p_text(row["p"]), row["seeds"]))
    columns = ["Learner", "Does order change its categories?", "Same order", "Different orders"]
    return Presented(pd.DataFrame(rows, columns=[*columns, "Difference", "p", "Seeds"]), data)


def order_free(design: Design) -> list[str]:
    """The titles of the batch learners, whose final categories cannot depend on order."""
    base = design.base
    return [base.title(label) for label, learner in base.labelled.items() if learner.batch]


def _pairs(design: Design, tables: dict[str, np.ndarray]) -> pd.DataFrame:
    """Every two runs that are compared. A replicate is a seed, numbered among those compared."""
    orders = design.every_order
    rows = [
        (name, orders[i], a + 1, orders[j], b + 1, table[i, a, j, b])
        for name, table in tables.items()
        for i, a, j, b in np.ndindex(table.shape)
        if a < b
    ]
    columns = ["condition", "order", "replicate", "other_order", "other_replicate", "agreement"]
    return pd.DataFrame(rows, columns=columns)
