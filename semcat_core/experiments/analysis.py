"""What an experiment's runs show together. Intervals are 95%, over seeds."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from semcat_core.errors import InputError
from semcat_core.experiments.parts import DEVELOPMENT, TEST
from semcat_core.experiments.results import ARM, Results
from semcat_core.metrics import stability
from semcat_core.metrics.statistics import half_width, mean_interval
from semcat_core.progress import Progress, portion, silent

FEWEST_CONSENSUS_SEEDS = 2
MOST_SEEDS_COMPARED, MOST_CONSENSUS_WORDS = 20, 2000

Arm = tuple[str, str]
"""A condition's name and an order."""


def arms(results: Results) -> list[Arm]:
    """The arms that have a finished run, in the design's order."""
    found = {(cell.condition.name, cell.spec.order) for cell, _ in results.finished}
    conditions, orders = results.design.conditions(), results.design.every_order
    every = [(condition.name, order) for condition in conditions for order in orders]
    return [arm for arm in every if arm in found]


def intervals(table: pd.DataFrame, by: list[str], column: str) -> pd.DataFrame:
    """A column's mean, low, high and number of seeds in each group that has any."""
    found = table.groupby(by, sort=False)[column].agg(["mean", "std", "count"]).astype(float)
    half = half_width(found["std"], found["count"])
    ends = found.assign(low=found["mean"] - half, high=found["mean"] + half)
    ends["seeds"] = found["count"].astype(int)
    return ends.loc[ends["seeds"] > 0, ["mean", "low", "high", "seeds"]].reset_index()


def summary(results: Results) -> pd.DataFrame:
    """Every measure of every arm and part: its mean, interval and chance level."""
    long, by = _long(results), ["part", "score", *ARM]
    chance = long.groupby(by, sort=False)["chance"].mean()
    return intervals(long, by, "value").join(chance, on=by)


def differences(results: Results, reference: Arm) -> pd.DataFrame:
    """Every measure of each other arm less the reference's, paired by seed."""
    long = _long(results)
    is_reference = (long["condition"] == reference[0]) & (long["order"] == reference[1])
    paired = long[~is_reference].merge(
        long[is_reference], on=["part", "score", "seed"], suffixes=("", "_reference")
    )
    paired["difference"] = paired["value"] - paired["value_reference"]
    by = ["part", "score", *ARM, "condition_reference", "order_reference"]
    return intervals(paired, by, "difference")


def tuned(results: Results, score: str) -> pd.DataFrame:
    """For each learner and order, the condition best on the development part, and its test score.

    The test part has no say in the choice.
    """
    rows, scores = [], results.scores
    for (model, order), runs in scores.groupby(["model", "order"], sort=False):
        means = runs[runs["part"] == DEVELOPMENT].groupby("condition", sort=False)[score].mean()
        best = means.idxmax()
        test = mean_interval(runs.loc[(runs["part"] == TEST) & (runs["condition"] == best), score])
        rows.append((model, order, score, best, len(means), means[best], *test))
    columns = ["model", "order", "score", "condition", "tried", "development", "test"]
    return pd.DataFrame(rows, columns=[*columns, "low", "high", "seeds"])


class Consensus(NamedTuple):
    """Which words stay together across the seeds of one arm."""

    words: np.ndarray  # (words,) their text
    together: np.ndarray  # (words, words) the share of seeds
    groups: list[np.ndarray]  # places in `words`, the largest group first


def consensus(results: Results, arm: Arm) -> Consensus:
    """The consensus on the targets, or on the most mentioned if there are very many."""
    if len(results.labels(*arm)) < FEWEST_CONSENSUS_SEEDS:
        raise InputError(
            "Stability compares seeds, and this learner finished only one. Run it with more seeds."
        )
    kept = np.sort(np.argsort(-np.array(results.mentions), kind="stable")[:MOST_CONSENSUS_WORDS])
    together = stability.consensus(np.array(list(results.labels(*arm).values()))[:, kept])
    words = np.array(results.words, object)[kept]
    return Consensus(words, together, stability.stable_groups(together))


def stable_groups(found: Consensus) -> pd.DataFrame:
    """A row for each word that is in a group with others, the largest group first.

    ``together`` is the mean, over the group's pairs of words, of the share of seeds that put the
    pair in one category.
    """
    rows = []
    for number, group in enumerate((group for group in found.groups if len(group) > 1), 1):
        pairs = found.together[np.ix_(group, group)][np.triu_indices(len(group), 1)]
        rows += [(number, word, pairs.mean()) for word in found.words[group]]
    return pd.DataFrame(rows, columns=["group", "word", "together"])


def agreements(results: Results, progress: Progress = silent) -> dict[str, np.ndarray]:
    """``stability.agreements`` for each condition with enough seeds finished in every order."""
    found, conditions = {}, results.design.conditions()
    for place, condition in enumerate(conditions):
        by_order = [results.labels(condition.name, order) for order in results.design.every_order]
        seeds = sorted(set(by_order[0]).intersection(*by_order))[:MOST_SEEDS_COMPARED]
        if len(seeds) >= stability.FEWEST_SEEDS:
            labels = np.array([[runs[seed] for seed in seeds] for runs in by_order])
            stage = portion(progress, place / len(conditions), (place + 1) / len(conditions))
            found[condition.name] = stability.agreements(labels, stage)
    return found


def order_effects(tables: dict[str, np.ndarray]) -> pd.DataFrame:
    """For each condition's ``agreements`` over several orders, whether order matters."""
    rows = []
    for condition, table in tables.items():
        effect = stability.order_effect(table)
        row = {"condition": condition, "seeds": table.shape[1], "p": effect.p}
        for name in ("between_seeds", "between_orders", "difference"):
            value, low, high, _ = getattr(effect, name)
            row |= {name: value, f"{name}_low": low, f"{name}_high": high}
        rows.append(row)
    return pd.DataFrame(rows)


def _long(results: Results) -> pd.DataFrame:
    """One row for each run, part and measure, with arms in the design's order."""
    places = {arm: place for place, arm in enumerate(arms(results))}
    scores = results.scores
    ranks = [places[arm] for arm in zip(scores["condition"], scores["order"], strict=True)]
    scores = scores.iloc[np.argsort(ranks, kind="stable")]
    tables = [
        scores[["part", *ARM, "seed"]].assign(
            score=name,
            value=scores[name].astype(float),
            chance=scores.get(f"{name}_chance", np.nan),
        )
        for name in results.measures
    ]
    return pd.concat(tables, ignore_index=True)
