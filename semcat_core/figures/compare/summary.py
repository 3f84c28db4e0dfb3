"""An experiment in words and tables."""

from collections import Counter
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd

from semcat_core.experiments import analysis, claims
from semcat_core.experiments.analysis import Arm
from semcat_core.experiments.design import Design, paper_design
from semcat_core.experiments.results import SIZES, Results
from semcat_core.figures import markup, theme
from semcat_core.figures.markup import plural

MEASURE_NAMES = theme.SCORE_NAMES | {
    "pc_f1_falls": "Falls of PC-F1",
    "cluster_f1_falls": "Falls of Cluster-F1",
    "variance_gap": "Distance from the gold's variance",
}
_SIGNS = {"alpha": "α", "beta": "β", "gamma": "γ", "categories": "K"}
_COUNTS = (*SIZES, "variance_gap")  # shown with one decimal, not three
_DASHES = ("solid", "dash", "dashdot", "longdash", "longdashdot", "dot")
_MOST_COLUMNS = 5


class Look(NamedTuple):
    """How an arm is shown. A learner's first has its colour, and the others are dashed variants."""

    title: str
    colour: str
    dash: str
    symbol: str


def condition_titles(design: Design) -> dict[str, str]:
    """Each condition's title, by its name."""
    return {
        condition.name: ", ".join(
            [
                design.base.title(condition.label),
                *(
                    f"{_SIGNS.get(name, name)} {value:g}"
                    for name, value in condition.varied.items()
                ),
            ]
        )
        for condition in design.conditions()
    }


def looks(results: Results) -> dict[Arm, Look]:
    """The look of each arm that has a finished run."""
    design, found, earlier = results.design, {}, Counter[str]()
    titles, spare = condition_titles(design), cycle(theme.SPARE)
    labels = {condition.name: condition.label for condition in design.conditions()}
    for place, (name, order) in enumerate(analysis.arms(results)):
        title = titles[name] + f", {order}" * (len(design.every_order) > 1)
        dash = _DASHES[earlier[labels[name]] % len(_DASHES)]
        colour = next(spare) if earlier[labels[name]] else theme.model_colour(labels[name])
        symbol = theme.SYMBOLS[place % len(theme.SYMBOLS)]
        found[name, order] = Look(title, colour, dash, symbol)
        earlier[labels[name]] += 1
    return found


def describe(design: Design) -> str:
    """A design in one line."""
    learners = " + ".join(dict.fromkeys(map(design.base.title, design.base.labelled)))
    varied = "".join(f" × {_SIGNS.get(name, name)}" for name in design.vary)
    is_paper = design == paper_design(design.base, design.split)
    what = "The paper's experiment" if is_paper else learners + varied
    orders = design.every_order
    order = f"{len(orders)} orders" if len(orders) > 1 else f"{orders[0]} order"
    seeds = plural(design.seeds, "seed")
    return f"{what} on {design.base.data.name}: {order}, {seeds}"


def measures(results: Results) -> list[str]:
    """The measures that the experiment has, the paper's first."""
    found = [name for name in analysis.MEASURES if name in results.scores]
    return [name for name in found if results.scores[name].notna().any()]


def number_text(value: float, measure: str, sign: str = "") -> str:
    """A value with as many decimals as its measure deserves."""
    return "" if np.isnan(value) else f"{value:{sign}z.{1 if measure in _COUNTS else 3}f}"


def estimate_text(value: float, high: float, measure: str, sign: str = "") -> str:
    """A value and half of its interval, if it has one."""
    half = number_text(high - value, measure)
    return number_text(value, measure, sign) + f" ± {half}" * bool(half)


def interval_text(low: float, high: float, digits: int = 3) -> str:
    """Both ends of an interval."""
    return "" if np.isnan(low) else f"{low:z.{digits}f} to {high:z.{digits}f}"


def p_text(p: float) -> str:
    """A probability, as journals print it."""
    return "" if np.isnan(p) else "below 0.001" if p < 0.001 else f"{p:.3f}"


def score_table(results: Results, part: str) -> pd.DataFrame:
    """The paper's Table 1: every measure's mean and interval, with chance in brackets."""
    summary, shown = analysis.summary(results), looks(results)
    table = pd.DataFrame("", measures(results), [look.title for look in shown.values()])
    for row in summary[summary["part"] == part].itertuples():
        chance = "" if np.isnan(row.chance) else f" ({row.chance:z.2f})"
        cell = estimate_text(row.mean, row.high, row.score) + chance
        table.loc[row.score, shown[row.condition, row.order].title] = cell
    if results.has_gold:
        gold = results.gold[part]
        table["Gold"] = [number_text(gold.get(name, np.nan), name) for name in table.index]
    return _upright(table)


def difference_table(results: Results, part: str, reference: Arm) -> pd.DataFrame:
    """Every measure of each other arm less the reference's. A star marks an interval without 0."""
    found, shown = analysis.differences(results, reference), looks(results)
    titles = [look.title for arm, look in shown.items() if arm != reference]
    table = pd.DataFrame("", measures(results), titles)
    for row in found[found["part"] == part].itertuples():
        star = " *" * (row.low > 0 or row.high < 0)
        cell = estimate_text(row.mean, row.high, row.score, "+") + star
        table.loc[row.score, shown[row.condition, row.order].title] = cell
    return _upright(table)


def claim_table(results: Results, part: str) -> pd.DataFrame:
    """The paper's claims that the experiment can test, and whether they hold."""
    colours = {claims.HOLDS: theme.GREEN, claims.FAILS: theme.RED, claims.UNCLEAR: theme.GREY}
    tested = claims.claims(results)
    rows = [
        (
            row.claim,
            row.order,
            MEASURE_NAMES[row.score],
            number_text(row.filter, row.score),
            number_text(row.rival, row.score),
            estimate_text(row.difference, row.high, row.score, "+"),
            markup.chip(row.verdict, colours[row.verdict]),
        )
        for row in tested[tested["part"] == part].itertuples()
    ]
    columns = ["Claim", "Order", "Measure", "Filter", "Rival", "Difference", "Verdict"]
    table = pd.DataFrame(rows, columns=columns)
    return table if len(results.design.every_order) > 1 else table.drop(columns="Order")


def tuning_table(results: Results, score: str) -> pd.DataFrame:
    """Each learner's best settings on the development part, and what they score on the test."""
    titles = condition_titles(results.design)
    rows = [
        (
            titles[row.condition],
            row.order,
            row.tried,
            row.development,
            estimate_text(row.test, row.high, score),
        )
        for row in analysis.tuned(results, score).itertuples()
    ]
    name = MEASURE_NAMES[score]
    columns = ["Chosen", "Order", "Settings tried", f"Development {name}", f"Test {name}"]
    return pd.DataFrame(rows, columns=columns)


def _upright(table: pd.DataFrame) -> pd.DataFrame:
    """Measures down the side, unless there are too many arms to go across."""
    table = table.rename(index=MEASURE_NAMES)
    if table.shape[1] > _MOST_COLUMNS:
        table = table.T
        return table.reset_index(names="Learner")
    return table.reset_index(names="Measure", allow_duplicates=True)
