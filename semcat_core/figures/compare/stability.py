"""How alike an experiment's runs are: the consensus on words, and the effect of order."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.experiments import analysis
from semcat_core.experiments.analysis import Consensus
from semcat_core.experiments.design import Design
from semcat_core.figures import markup, theme
from semcat_core.figures.compare.charts import Row, dot_plot
from semcat_core.figures.compare.summary import Look, condition_titles, estimate_text, p_text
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
        pull = consensus.together[members].mean(axis=0)
        others = shown[~np.isin(shown, members) & (pull[shown] > 0)]
        shown = np.append(members, others[np.argsort(-pull[others], kind="stable")[:_OUTSIDERS]])
    words = [theme.literal(word) for word in consensus.words[shown]]
    heatmap = go.Heatmap(
        z=(100 * consensus.together[np.ix_(shown, shown)]).round().astype(np.uint8),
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
    return theme.figure(
        heatmap,
        x="Word",
        y="Other word",
        height=490,
        xaxis=axis | {"tickangle": -90},
        yaxis=axis | {"autorange": "reversed"},
    )


def group_table(consensus: Consensus) -> pd.DataFrame:
    """The words that stay together, and how often two words of a group share a category."""
    rows = []
    for number, group in enumerate(real_groups(consensus), 1):
        pairs = consensus.together[np.ix_(group, group)][np.triu_indices(len(group), 1)]
        rows.append((number, f"{pairs.mean():.0%}", markup.words(consensus.words[group])))
    return pd.DataFrame(rows, columns=["Group", "Together", "Words"])


def order_figure(design: Design, tables: dict[str, np.ndarray]) -> go.Figure:
    """For each learner, agreement inside an order above agreement across orders."""
    titles, rows = condition_titles(design), []
    labels = {condition.name: condition.label for condition in design.conditions()}
    for name, table in tables.items():
        effect, colour = stability.order_effect(table), theme.model_colour(labels[name])
        for is_same, estimate in ((True, effect.between_seeds), (False, effect.between_orders)):
            title = f"{titles[name]}: {'same order' if is_same else 'different orders'}"
            look = Look(title, colour, "solid", "circle" if is_same else "diamond")
            rows.append(Row(look, estimate, _order_means(table, design.every_order, is_same)))
    seeds = " or ".join(map(str, sorted({table.shape[1] for table in tables.values()})))
    figure = dot_plot(rows, f"{AGREEMENT}, {seeds} seeds", "One order, or pair of orders")
    return figure.update_xaxes(rangemode="tozero")


def order_matrix(design: Design, table: np.ndarray) -> go.Figure:
    """The mean agreement of every two orders. The diagonal is that between seeds."""
    means, orders = np.nanmean(table, axis=(1, 3)).round(3).tolist(), design.every_order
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
    return theme.figure(
        heatmap,
        x="Order of one run",
        y="Order of the other",
        height=300,
        annotations=numbers,
        xaxis_showgrid=False,
        yaxis={"autorange": "reversed", "showgrid": False},
    )


def order_table(design: Design, tables: dict[str, np.ndarray]) -> pd.DataFrame:
    """For each learner, whether runs in different orders agree less than runs in one."""
    titles, rows = condition_titles(design), []
    for row in analysis.order_effects(tables).to_dict("records"):
        estimates = (
            estimate_text(row[name], row[f"{name}_high"], "ami")
            for name in ("between_seeds", "between_orders", "difference")
        )
        answer = "Yes" if row["p"] < _LEVEL else "Not detectably"
        if stability.smallest_p(len(design.every_order), row["seeds"]) >= _LEVEL:
            answer = "Too few seeds to tell"
        rows.append((titles[row["condition"]], answer, *estimates, p_text(row["p"]), row["seeds"]))
    columns = ["Learner", "Does order change its categories?", "Same order", "Different orders"]
    return pd.DataFrame(rows, columns=[*columns, "Difference", "p", "Seeds"])


def forgetful(design: Design) -> list[str]:
    """The learners whose final categories cannot depend on order, by the way that they work."""
    found = (
        design.base.title(condition.label)
        for condition in design.conditions()
        if condition.settings.batch or getattr(condition.settings, "restart", False)
    )
    return list(dict.fromkeys(found))


def _order_means(table: np.ndarray, orders: Sequence[str], is_same: bool) -> pd.Series:
    means = np.nanmean(table, axis=(1, 3))
    pairs = zip(
        *(np.diag_indices(len(orders)) if is_same else np.triu_indices(len(orders), 1)), strict=True
    )
    return pd.Series({f"{orders[i]} and {orders[j]}": means[i, j] for i, j in pairs})
