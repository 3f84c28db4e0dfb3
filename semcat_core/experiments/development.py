"""When an experiment's learners acquire each gold class, and whether children do so in that order.

A *moment* is a time where the corpus is dated, and otherwise a number of documents. What is never
acquired has the moment infinity, so it ranks last, and medians need no runs to be left out.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import bdtr

from semcat_core.corpus.gold.norms import matched
from semcat_core.errors import InputError, excerpt
from semcat_core.experiments.analysis import arms
from semcat_core.experiments.cells import Outcome
from semcat_core.experiments.contrasts import Arm
from semcat_core.experiments.results import ARM, Results, run_columns
from semcat_core.metrics.classes import acquired_at
from semcat_core.metrics.statistics import Estimate, mean_interval, rank_correlation

FEWEST_AGES = 3
"""A class has a human age only if this many of its words have one."""

LEARNER, CONTROLLED, FREQUENCY = "learner", "learner, frequency controlled", "frequency alone"


class Precedence(NamedTuple):
    """In how many runs each of two classes was acquired first, and the sign test's p."""

    first: int
    second: int
    tied: int
    p: float


def moment_column(results: Results) -> str:
    """The column of tables that holds moments."""
    return results.time_column or "documents"


def acquisition(results: Results) -> pd.DataFrame:
    """A row for each run of an incremental learner and each class, with when it was acquired.

    The cells are empty if it never was.
    """
    rows = []
    for cell, outcome in results.finished:
        points, run = np.array(outcome.points), run_columns(cell, results.design)
        for name, (f1, chance) in outcome.classes.items():
            at = acquired_at(points, np.array(f1), np.array(chance), results.design.criterion)
            row = {"class": name, "documents": None if at is None else points[at]}
            if results.time_column:
                row[results.time_column] = None if at is None else outcome.times[at]
            rows.append(run | row | {"final_f1": f1[-1], "final_chance": chance[-1]})
    if not rows:
        raise InputError(
            "This experiment has no curves of classes. They need a gold standard and a learner "
            "that reads one document at a time. An experiment of release 0.1 must be run again."
        )
    return pd.DataFrame(rows).astype({moment_column(results): float}).astype({"documents": "Int64"})


def ranking(results: Results) -> pd.DataFrame:
    """For each arm, the classes by their median moment of acquisition over the runs."""
    rows, column = [], moment_column(results)
    for (*arm, name), runs in _in_order(results, acquisition(results)).groupby(
        [*ARM, "class"], sort=False
    ):
        moments = _moments(runs[column])
        *middle, count = median_interval(moments)
        final = runs[["final_f1", "final_chance"]].mean()
        words = len(results.classes[name])
        rows.append((*arm, name, words, *middle, np.isfinite(moments).sum(), count, *final))
    columns = [*ARM, "class", "words", "median", "low", "high", "acquired", "runs"]
    table = pd.DataFrame(rows, columns=[*columns, "final_f1", "final_chance"])
    table = table.sort_values(["median", "acquired", "final_f1"], ascending=[True, False, False])
    return _in_order(results, table)


def median_interval(values: np.ndarray) -> Estimate:
    """The median, with an interval of at least 95% between two of the values, given six or more."""
    ordered, n = np.sort(values), len(values)
    outside = int((bdtr(np.arange(n), n, 0.5) <= 0.025).sum())
    low, high = (ordered[outside - 1], ordered[n - outside]) if outside else (np.nan, np.nan)
    return Estimate(float(np.median(ordered)), float(low), float(high), n)


def precedence(results: Results, arm: Arm, first: str, second: str) -> Precedence:
    """Does one class come before another? Runs that acquire neither, or both at once, are ties."""
    table = acquisition(results)
    table = table[(table["condition"] == arm[0]) & (table["order"] == arm[1])]
    moments = table.assign(at=_moments(table["documents"])).pivot_table(
        "at", "seed", "class", "max"
    )
    for name in (first, second):
        if name not in moments:
            raise InputError(f"there is no class {excerpt(name)}, only {', '.join(moments)}")
    one, other = moments[[first, second]].dropna().to_numpy().T
    wins, losses = int((one < other).sum()), int((one > other).sum())
    p = min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
    return Precedence(wins, losses, len(one) - wins - losses, p)


def beside_children(results: Results, ages: pd.DataFrame) -> pd.DataFrame:
    """A row for each run and each word or class that has an age among ``word`` and ``human``.

    ``level`` is "word" or "class". ``human`` is the age, ``documents`` and the time column say
    when the learner acquired it, and ``mentions`` and ``heard`` are its frequency before and
    after thinning. A class has the medians of its words.
    """
    targets = ages["word"].map(matched(ages["word"], set(results.words)))
    human = ages["human"].groupby(targets).mean().reindex(list(results.words))
    if human.count() < FEWEST_AGES:
        raise InputError(f"only {human.count()} of the experiment's targets have an age")
    classes = acquisition(results).groupby([*ARM, "seed"]) if results.classes else None
    tables = []
    for cell, outcome in results.finished:
        if not outcome.settled:
            continue
        counts = results.frequencies[cell.group]
        words = pd.DataFrame({"human": human, "mentions": counts.mentions, "heard": counts.heard})
        run = run_columns(cell, results.design)
        is_compared = words["human"].notna() & (words["heard"] > 0)
        settled = words.assign(**_settled(results, outcome))[is_compared]
        tables.append(settled.reset_index(names="item").assign(**run, level="word"))
        if classes is not None and outcome.classes:
            own = classes.get_group((cell.condition.name, cell.spec.order, cell.spec.seed))
            medians = _class_medians(results, words[is_compared])
            rows = own.rename(columns={"class": "item"}).join(medians, on="item", how="inner")
            tables.append(rows.assign(level="class"))
    if not tables:
        raise InputError(
            "This experiment did not record when words settled. That needs a learner that reads "
            "one document at a time. An experiment of release 0.1 must be run again."
        )
    moments = dict.fromkeys(["documents", moment_column(results)])
    columns = [*run, "level", "item", "human", *moments, "mentions", "heard"]
    return _in_order(results, pd.concat(tables).reindex(columns=columns))


def median_moments(results: Results, items: pd.DataFrame) -> pd.DataFrame:
    """``beside_children`` with a row for each arm and item, which has the medians of its runs."""
    table = items.assign(moment=_moments(items[moment_column(results)]))
    by, kept = ["level", *ARM, "item"], ["human", "moment", "mentions", "heard"]
    return table.groupby(by, sort=False)[kept].median().reset_index()


def correlations(results: Results, items: pd.DataFrame) -> pd.DataFrame:
    """Spearman's ρ of people's ages with each arm's order of acquisition, and with rarity.

    ``rho``, ``low`` and ``high`` are the mean of the runs' correlations and its interval.
    ``pooled`` is the correlation of the items' medians over the runs, whose interval covers the
    choice of items instead. Rarer items are predicted to come later, so positive means agreement.
    """
    rows, pooled = [], median_moments(results, items).groupby(["level", *ARM])
    for key, own in items.assign(moment=_moments(items["documents"])).groupby(
        ["level", *ARM], sort=False
    ):
        runs = [_correlated(run) for _, run in own.groupby("seed")]
        for predictor, estimate in _correlated(pooled.get_group(key)).items():
            over_runs = mean_interval([run[predictor].value for run in runs])
            rows.append((*key, predictor, *over_runs, *estimate))
    columns = ["level", *ARM, "predictor", "rho", "low", "high", "runs"]
    return pd.DataFrame(rows, columns=[*columns, "pooled", "pooled_low", "pooled_high", "items"])


def _correlated(items: pd.DataFrame) -> dict[str, Estimate]:
    both = items["moment"], items["human"]
    return {
        LEARNER: rank_correlation(*both)[0],
        CONTROLLED: rank_correlation(*both, items[["mentions", "heard"]])[0],
        FREQUENCY: rank_correlation(-items["mentions"], items["human"])[0],
    }


def _settled(results: Results, outcome: Outcome) -> dict[str, object]:
    columns: dict[str, object] = {"documents": pd.array(outcome.settled, "Int64")}
    if results.time_column:
        columns[results.time_column] = np.array(outcome.settled_times, float)
    return columns


def _class_medians(results: Results, words: pd.DataFrame) -> pd.DataFrame:
    members = pd.Series(results.classes).explode()
    rows = words.reindex(members.to_numpy()).set_axis(members.index).dropna().groupby(level=0)
    return rows.median()[rows.size() >= FEWEST_AGES]


def _moments(column: pd.Series) -> np.ndarray:
    return column.to_numpy(float, na_value=np.inf)


def _in_order(results: Results, table: pd.DataFrame) -> pd.DataFrame:
    """A table's rows arm by arm, in the design's order."""
    places = {arm: place for place, arm in enumerate(arms(results))}
    ranks = [places[arm] for arm in zip(table["condition"], table["order"], strict=True)]
    return table.iloc[np.argsort(ranks, kind="stable")].reset_index(drop=True)
