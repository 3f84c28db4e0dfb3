"""The claims of Frermann & Lapata (2014), each as a paired difference over seeds."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from semcat_core.experiments.results import FALLS, Results
from semcat_core.metrics.registry import metric_keys
from semcat_core.metrics.statistics import Estimate, mean_interval

CLOSE = 0.05
"""The largest difference of scores that we call close. The paper gives no number."""

HOLDS, FAILS, UNCLEAR = "holds", "does not hold", "unclear"
_FILTER = "particle-filter"
_SCORES = metric_keys(headline=True)


class Claim(NamedTuple):
    """That the filter's measures stand in some relation to another learner's."""

    text: str
    other: str
    measures: tuple[str, ...]
    wanted: Literal["higher", "lower", "close", "no lower"]


CLAIMS = (
    Claim("The filter beats Chinese Whispers", "whispers", _SCORES, "higher"),
    Claim("It is close to Gibbs", "gibbs", _SCORES, "close"),
    Claim("It is at least as good as LDA", "lda", _SCORES, "no lower"),
    Claim("Its size variance is nearer the gold's", "whispers", ("variance_gap",), "lower"),
    Claim("Its curves are steadier", "whispers", tuple(FALLS), "lower"),
)


def claims(results: Results) -> pd.DataFrame:
    """One row for each order, part, claim and measure that the experiment can test.

    It needs a gold standard, and the filter and another of the paper's learners under their own
    names and unvaried.
    """
    columns = ["order", "part", "claim", "score", "filter", "rival", "difference", "low", "high"]
    rows = _rows(results) if results.has_gold else []
    return pd.DataFrame(rows, columns=[*columns, "seeds", "verdict"])


def verdict(difference: Estimate, wanted: str) -> str:
    """Whether a difference's whole interval is where a claim wants it, or none of it is.

    "No lower" holds for a tie too: the interval must reach 0, and rule out a loss beyond CLOSE.
    """
    low, high = difference.low, difference.high
    if wanted == "close":
        holds, fails = low >= -CLOSE and high <= CLOSE, high < -CLOSE or low > CLOSE
    elif wanted == "no lower":
        holds, fails = low >= -CLOSE and high >= 0, high < 0
    else:
        holds, fails = (low > 0, high < 0) if wanted == "higher" else (high < 0, low > 0)
    return HOLDS if holds else FAILS if fails else UNCLEAR


def _rows(results: Results) -> Iterator[tuple[object, ...]]:
    for (order, part), runs in results.scores.groupby(["order", "part"], sort=False):
        gap = (runs["size_variance"] - results.gold[part].get("size_variance", np.nan)).abs()
        runs = runs.assign(variance_gap=gap).set_index("seed")
        for claim in CLAIMS:
            ours, theirs = (runs[runs["condition"] == name] for name in (_FILTER, claim.other))
            ours, theirs = ours.align(theirs, join="inner", axis=0)
            for name in claim.measures:
                if ours.empty or name not in ours or ours[name].isna().all():
                    continue
                difference = mean_interval(ours[name] - theirs[name])
                means = ours[name].mean(), theirs[name].mean()
                found = verdict(difference, claim.wanted)
                yield order, part, claim.text, name, *means, *difference, found
