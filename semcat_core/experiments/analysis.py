"""What an experiment's runs show together. Intervals are 95%, over seeds."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from semcat_core.errors import InputError
from semcat_core.experiments.contrasts import Arm, written
from semcat_core.experiments.parts import DEVELOPMENT, TEST
from semcat_core.experiments.results import ARM, Results
from semcat_core.metrics import stability
from semcat_core.metrics.statistics import half_width, mean_interval
from semcat_core.progress import Progress, portion, silent

FEWEST_CONSENSUS_SEEDS = 2
MOST_SEEDS_COMPARED, MOST_CONSENSUS_WORDS = 20, 2000

_GRID_POINTS = 80


def arms(results: Results) -> list[Arm]:
    """The arms that have a finished run, in the design's order."""
    found = {(cell.condition.name, cell.spec.order) for cell, _ in results.finished}
    conditions, orders = results.design.conditions(), results.design.every_order
    every = [(condition.name, order) for condition in conditions for order in orders]
    return [arm for arm in every if arm in found]


def incremental_arms(results: Results) -> list[Arm]:
    """The ``arms`` that have curves."""
    batch = {each.name for each in results.design.conditions() if each.settings.batch}
    return [arm for arm in arms(results) if arm[0] not in batch]


def chosen_arms(among: list[Arm], condition: str | None, order: str | None) -> list[Arm]:
    """The arms with this condition and order, where those are given. There must be one."""
    found = [arm for arm in among if condition in (None, arm[0]) and order in (None, arm[1])]
    if not found:
        known = "; ".join(", ".join(arm) for arm in among) or "batch learners"
        raise InputError(f"the experiment has no such condition and order, only {known}")
    return found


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


def contrast_runs(results: Results) -> pd.DataFrame:
    """Each contrast's ``value`` for every part, measure and seed that finished in all its arms.

    ``number`` is the contrast's place in the design's ``every_contrast``, from 1.
    """
    values = _long(results).set_index(["part", "score", "seed", *ARM])["value"].unstack(ARM)
    tables = []
    for number, contrast in enumerate(results.design.every_contrast(), 1):
        if all(arm in values for arm in contrast.weights):
            total = sum(weight * values[arm] for arm, weight in contrast.weights.items())
            within = " ".join(f"{name}={level}" for name, level in contrast.within.items())
            names = {"number": number, "contrast": written(contrast.differences), "within": within}
            tables.append(
                pd.Series(total).dropna().round(12).reset_index(name="value").assign(**names)
            )
    columns = ["part", "score", "number", "contrast", "within", "seed", "value"]
    return pd.concat(tables)[columns] if tables else pd.DataFrame(columns=columns)


def contrasts(results: Results) -> pd.DataFrame:
    """Each contrast's mean over seeds, for every part and measure, with a paired t test.

    ``low``, ``high`` and ``p_corrected`` have Bonferroni's correction for the number of contrasts,
    so that all the intervals of one measure hold together with a probability of 95%.
    """
    by, count = (
        ["part", "score", "number", "contrast", "within"],
        len(results.design.every_contrast()),
    )
    runs = contrast_runs(results).astype({"value": float})
    table = runs.groupby(by)["value"].agg(mean="mean", error="sem", seeds="count").reset_index()
    mean, error, freedom = table["mean"], table.pop("error"), table["seeds"] - 1.0
    half = stdtrit(freedom, 1 - 0.025 / max(count, 1)) * error
    t = (mean / error).mask((mean == 0) & (error == 0), 0)
    p = 2 * stdtr(freedom, -t.abs())
    corrected = {"p": p, "p_corrected": np.minimum(p * count, 1), "contrasts": count}
    return table.assign(low=mean - half, high=mean + half, t=t, **corrected)


def along(results: Results, curves: pd.DataFrame, by: list[str], axis: str) -> pd.DataFrame:
    """Curves with one point for each value of an axis, so that runs can be averaged there.

    Of several points at one time, the last is kept, and undated ones are dropped. Groups have
    points of their own, so each is read at common ones, within the range that it covers.

    Args:
        by: The columns that tell the curves apart.
        axis: "documents", or the time column.
    """
    curves = curves.dropna(subset=axis).drop_duplicates([*by, axis], keep="last")
    if not results.design.groups or curves.empty:
        return curves
    grid = np.linspace(curves[axis].min(), curves[axis].max(), _GRID_POINTS)
    grid = np.unique(grid.round() if axis == "documents" else grid)
    tables = []
    for _, curve in curves.groupby(by, sort=False):
        own = curve[axis].to_numpy()
        covered = grid[(grid >= own[0]) & (grid <= own[-1])]
        latest = np.searchsorted(own, covered, "right") - 1
        tables.append(curve.iloc[latest].assign(**{axis: covered}))
    return pd.concat(tables, ignore_index=True)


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


def refuse_groups(results: Results) -> None:
    """Runs over children have different words and texts, so their categories are not compared."""
    if over := results.design.over:
        raise InputError(
            f"This compares the categories of runs on the same text, and here each {over} has its "
            "own. Run the experiment over seeds instead."
        )


def consensus(results: Results, arm: Arm) -> Consensus:
    """The consensus on the targets, or on the most mentioned if there are very many."""
    refuse_groups(results)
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
    refuse_groups(results)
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
