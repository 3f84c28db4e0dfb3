"""An experiment in words and tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semcat_core.corpus.clock import time_title
from semcat_core.experiments import analysis, claims
from semcat_core.experiments.contrasts import Arm, level_text
from semcat_core.experiments.design import Design, paper_design
from semcat_core.experiments.results import Results
from semcat_core.figures import markup, theme
from semcat_core.figures.markup import plural
from semcat_core.learners.base import LearnerSettings
from semcat_core.metrics.registry import metric_keys

_VARIANCE_GAP = {"variance_gap": "Distance from the gold's variance"}
_SIGNS = {"alpha": "α", "beta": "β", "gamma": "γ", "categories": "K"}
_COUNTS = (*metric_keys(needs_gold=False), *_VARIANCE_GAP)  # shown with one decimal, not three
_DASHES = ("solid", "dash", "dashdot", "longdash", "longdashdot", "dot")
_MOST_COLUMNS = 7


class Presented(NamedTuple):
    """A table as people read it, and the unrounded numbers that it was made from."""

    shown: pd.DataFrame
    data: pd.DataFrame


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
                    f"{_SIGNS.get(name, name)} {level_text(value)}"
                    for name, value in condition.varied.items()
                ),
            ]
        )
        for condition in design.conditions()
    }


def looks(results: Results) -> dict[Arm, Look]:
    """The look of each arm that has a finished run. Colours repeat only when all are taken."""
    design, found, earlier = results.design, {}, Counter[str]()
    titles = condition_titles(design)
    conditions = {condition.name: condition for condition in design.conditions()}
    own = {learner.colour for learner in design.base.learners}
    spare = cycle([colour for colour in theme.PALETTE if colour not in own])
    for place, (name, order) in enumerate(analysis.arms(results)):
        title = f"{titles[name]}, {order}" if len(design.every_order) > 1 else titles[name]
        settings = conditions[name].settings
        dash = _DASHES[earlier[settings.model] % len(_DASHES)]
        colour = next(spare) if earlier[settings.model] or not settings.colour else settings.colour
        symbol = theme.SYMBOLS[place % len(theme.SYMBOLS)]
        found[name, order] = Look(title, colour, dash, symbol)
        earlier[settings.model] += 1
    return found


def units(design: Design, count: int | None = None) -> str:
    """What intervals are over, with its number, as in "10 seeds" or "6 children"."""
    count = design.seeds if count is None else count
    if design.over and count != 1:
        return (
            f"{count:,} children"
            if design.over == "child"
            else f"{count:,} values of {design.over}"
        )
    return plural(count, design.unit)


def axis_title(results: Results, axis: str, arms: Iterable[Arm]) -> str:
    """What a figure of these arms calls the axis "documents", or the time column."""
    if axis == "documents":
        return "Documents read"
    title, orders = time_title(axis), {order for _, order in arms}
    timed = orders & {"chronological", *(["corpus"] if results.is_in_time_order else [])}
    if timed == orders:
        return title
    return f"{title}, or its equivalent" if timed else f"Equivalent {title.lower()}"


def describe(design: Design) -> str:
    """A design in one line, with every setting that is not its default."""
    base, orders = design.base, design.every_order
    learners = []
    for label, learner in base.labelled.items():
        changed = _listed(_changed(learner), skip=design.vary)
        learners.append(f"{base.title(label)} ({changed})" if changed else base.title(label))
    what = " + ".join(learners)
    for name, values in design.vary.items():
        what += f" × {_listed({name: values})}"
    if design.conditions() == paper_design(base).conditions() and len(orders) == 1:
        what = "The paper's experiment"
    data = dict(_leaves(base.data.model_dump(exclude_defaults=True)))
    data |= {name: path.name for name, path in base.data.files.items()}
    read = _listed({name: value for name, value in data.items() if value != base.data.name})
    facts = [f"{', '.join(orders)} order", units(design)]
    if design.over and not design.groups:
        facts[-1] = f"each {design.over}"
    if base.seed:
        facts[-1] += f" from {base.seed}" if not design.over else f", seeds from {base.seed}"
    if base.order_seed:
        facts.append(f"order seed {base.order_seed}")
    if not design.reshuffle and set(orders) - {"corpus", "chronological"}:
        facts.append("one shuffle for all")
    if design.split:
        facts.append(f"split by seed {design.split_seed}" if design.split_seed else "split")
    source = f"{base.data.name} ({read})" if read else base.data.name
    return f"{what} on {source}: {', '.join(facts)}"


def settings_table(results: Results) -> pd.DataFrame:
    """Everything that decided an experiment's results, defaults included."""
    design, base = results.design, results.design.base
    data = dict(_leaves(base.data.model_dump(exclude_none=True)))
    data |= {name: path.name for name, path in base.data.files.items()}
    rows = [("Data", f"{base.data.name}, {results.documents:,} documents: {_listed(data)}")]
    for label, learner in base.labelled.items():
        settings = learner.own_settings() | _changed(learner)
        varied = {name: design.vary[name] for name in design.vary if name in settings}
        rows.append((base.title(label), _listed(settings | varied)))
    shuffles = "and one more for each seed" if design.reshuffle else "for every run"
    split = f"development and test, split by seed {design.split_seed}" if design.split else "none"
    rows += [
        ("Orders", f"{', '.join(design.every_order)}; order seed {base.order_seed} {shuffles}"),
        ("Seeds", f"{design.seeds}, counting up from {base.seed}"),
        *([(f"Each {design.over}", ", ".join(design.groups))] if design.over else []),
        ("Parts", split),
        ("SemCat", results.software),
    ]
    return pd.DataFrame(rows, columns=["What", "Settings"])


def number_text(value: float, measure: str, sign: str = "") -> str:
    """A value with as many decimals as its measure deserves."""
    return "" if np.isnan(value) else f"{value:{sign}z.{1 if measure in _COUNTS else 3}f}"


def estimate_text(value: float, high: float, measure: str, sign: str = "") -> str:
    """A value and half of its interval, if it has one."""
    half = number_text(high - value, measure)
    text = number_text(value, measure, sign)
    return f"{text} ± {half}" if half else text


def interval_text(low: float, high: float, digits: int = 3) -> str:
    """Both ends of an interval."""
    return "" if np.isnan(low) else f"{low:z.{digits}f} to {high:z.{digits}f}"


def p_text(p: float) -> str:
    """A probability, as journals print it."""
    return "" if np.isnan(p) else "below 0.001" if p < 0.001 else f"{p:.3f}"


def score_table(results: Results, part: str) -> Presented:
    """The paper's Table 1: every measure's mean and interval, with chance in brackets."""
    data, shown = _of_part(analysis.summary(results), part), looks(results)
    table = pd.DataFrame("", list(results.measures), [look.title for look in shown.values()])
    for row in data.itertuples():
        chance = "" if np.isnan(row.chance) else f" ({row.chance:z.2f})"
        cell = estimate_text(row.mean, row.high, row.score) + chance
        table.loc[row.score, shown[row.condition, row.order].title] = cell
    if results.has_gold:
        gold = results.gold[part]
        table["Gold"] = [number_text(gold.get(name, np.nan), name) for name in table.index]
        data = data.assign(gold=data["score"].map(gold))
    return Presented(_upright(table, results), data)


def difference_table(results: Results, part: str, reference: Arm) -> Presented:
    """Every measure of each other arm less the reference's. A star marks an interval without 0."""
    data, shown = _of_part(analysis.differences(results, reference), part), looks(results)
    titles = [look.title for arm, look in shown.items() if arm != reference]
    table = pd.DataFrame("", list(results.measures), titles)
    for row in data.itertuples():
        star = " *" if row.low > 0 or row.high < 0 else ""
        cell = estimate_text(row.mean, row.high, row.score, "+") + star
        table.loc[row.score, shown[row.condition, row.order].title] = cell
    return Presented(_upright(table, results), data)


def claim_table(results: Results, part: str) -> Presented:
    """The paper's claims that the experiment can test, and whether they hold."""
    colours = {claims.HOLDS: theme.GREEN, claims.FAILS: theme.RED, claims.UNCLEAR: theme.GREY}
    data, titles = _of_part(claims.claims(results), part), results.measures | _VARIANCE_GAP
    rows = [
        (
            row.claim,
            row.order,
            titles[row.score],
            number_text(row.filter, row.score),
            number_text(row.rival, row.score),
            estimate_text(row.difference, row.high, row.score, "+"),
            markup.chip(row.verdict, colours[row.verdict]),
        )
        for row in data.itertuples()
    ]
    columns = ["Claim", "Order", "Measure", "Filter", "The other", "Difference", "Verdict"]
    table = pd.DataFrame(rows, columns=columns)
    has_orders = len(results.design.every_order) > 1
    return Presented(table if has_orders else table.drop(columns="Order"), data)


def tuning_table(results: Results, score: str) -> Presented:
    """Each learner's best settings on the development part, and what they score on the test."""
    data, titles = analysis.tuned(results, score), condition_titles(results.design)
    rows = [
        (
            titles[row.condition],
            row.order,
            row.tried,
            row.development,
            estimate_text(row.test, row.high, score),
        )
        for row in data.itertuples()
    ]
    name = results.measures[score]
    columns = ["Chosen", "Order", "Settings tried", f"Development {name}", f"Test {name}"]
    return Presented(pd.DataFrame(rows, columns=columns), data)


def _of_part(table: pd.DataFrame, part: str) -> pd.DataFrame:
    return table[table["part"] == part].reset_index(drop=True)


def _upright(table: pd.DataFrame, results: Results) -> pd.DataFrame:
    """Measures down the side, unless there are too many arms to go across."""
    table = table.rename(index=results.measures)
    if table.shape[1] > _MOST_COLUMNS:
        return table.T.reset_index(names="Learner")
    return table.reset_index(names="Measure", allow_duplicates=True)


def _changed(learner: LearnerSettings) -> dict[str, Any]:
    """A learner's settings that are not their defaults."""
    return learner.model_dump(include={"seed", *learner.own_settings()}, exclude_defaults=True)


def _leaves(settings: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        yield from _leaves(value) if isinstance(value, dict) else [(name, value)]


def _listed(settings: Mapping[str, Any], skip: Mapping[str, Any] | None = None) -> str:
    """Settings as in "α 0.7, particles 1/10"."""
    found = []
    for name, value in settings.items():
        if name not in (skip or {}):
            values = value if isinstance(value, tuple | list) else [value]
            words = ["none" if each is None else str(each) for each in values]
            text = markup.clipped((" and " if name == "where" else "/").join(words), 60)
            if text:
                found.append(f"{_SIGNS.get(name, name.replace('_', ' '))} {text}")
    return ", ".join(found)
