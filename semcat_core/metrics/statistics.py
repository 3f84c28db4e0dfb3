"""Means, differences and rank correlations, each with its 95% interval."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtr, stdtrit

_UPPER = 0.975


class Estimate(NamedTuple):
    """A value and its 95% interval, from ``n`` observations. What cannot be known is NaN."""

    value: float
    low: float
    high: float
    n: int


def half_width(deviation: ArrayLike, n: ArrayLike) -> np.ndarray:
    """Half of Student's interval for the mean of n values with this sample standard deviation."""
    counts = np.where(np.greater(n, 1), n, np.nan)
    return stdtrit(counts - 1, _UPPER) * np.asarray(deviation) / np.sqrt(counts)


def mean_interval(values: ArrayLike) -> Estimate:
    """The mean of the values that are not NaN. Pass differences to compare paired values."""
    known = np.asarray(values, float)
    known = known[~np.isnan(known)]
    mean = float(known.mean()) if len(known) else np.nan
    half = float(half_width(known.std(ddof=1), len(known))) if len(known) > 1 else np.nan
    return Estimate(mean, mean - half, mean + half, len(known))


def jackknife_interval(value: float, leaving_one_out: np.ndarray) -> Estimate:
    """The interval of any statistic, from its values with each observation left out in turn."""
    n = len(leaving_one_out)
    half = float(half_width((n - 1) * leaving_one_out.std(ddof=1), n))
    return Estimate(value, value - half, value + half, n)


def rank_correlation(
    x: ArrayLike, y: ArrayLike, controls: ArrayLike | None = None, groups: ArrayLike | None = None
) -> tuple[Estimate, float]:
    """Spearman's ρ, and its two-sided p.

    With ``controls`` (n, c) it is partial: their ranks are first regressed out of both sides.
    With ``groups`` (n,) everything is ranked inside each group, so that differences between groups
    count for nothing. The interval is Fisher's, with Bonett & Wright's variance for ranks.
    """
    columns = np.column_stack([x, y] if controls is None else [x, y, controls]).astype(float)
    n = len(columns)
    members = np.zeros(n) if groups is None else np.asarray(groups)
    unknown = Estimate(np.nan, np.nan, np.nan, n), np.nan
    if n < 3:
        return unknown
    ranks = centred_ranks(columns, members)
    fit, _, spent, _ = np.linalg.lstsq(ranks[:, 2:], ranks[:, :2])
    first, second = (ranks[:, :2] - ranks[:, 2:] @ fit).T
    freedom = n - len(np.unique(members)) - spent - 1
    if freedom < 1 or min(first @ first, second @ second) < 1e-18:
        return unknown
    rho = float(np.clip(first @ second / np.sqrt((first @ first) * (second @ second)), -1, 1))
    inside = np.clip(rho, -1 + 1e-15, 1 - 1e-15)
    p = 2 * stdtr(freedom, -abs(inside) * np.sqrt(freedom / (1 - inside**2)))
    half = ndtri(_UPPER) * np.sqrt((1 + rho**2 / 2) / (freedom - 1)) if freedom > 1 else np.nan
    low, high = np.tanh(np.arctanh(inside) + np.array([-half, half]))
    return Estimate(rho, float(low), float(high), n), float(p)


def centred_ranks(columns: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each column's ranks inside each group, scaled to lie between -0.5 and 0.5."""
    from scipy.stats import rankdata  # slow to import, and most callers want only intervals

    ranks = np.empty(columns.shape)
    for group in np.unique(groups):
        rows = groups == group
        ranks[rows] = (rankdata(columns[rows], axis=0) - 0.5) / rows.sum() - 0.5
    return ranks
