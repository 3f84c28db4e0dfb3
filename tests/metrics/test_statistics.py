import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from semcat_core.metrics.statistics import jackknife_interval, mean_interval, rank_correlation


@given(st.integers(2, 30), st.integers(0, 99))
def test_a_means_interval_is_students(n, seed):
    values = np.random.default_rng(seed).normal(size=n)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean_interval([*values, np.nan]) == pytest.approx((values.mean(), *expected, n))


def test_one_value_has_a_mean_and_no_interval():
    assert mean_interval([0.4]) == pytest.approx((0.4, np.nan, np.nan, 1), nan_ok=True)


def test_the_jackknife_of_a_mean_is_students_interval():
    values = np.random.default_rng(0).normal(size=9)
    without = np.array([np.delete(values, place).mean() for place in range(9)])
    assert jackknife_interval(values.mean(), without) == pytest.approx(mean_interval(values))


@given(st.integers(8, 60), st.integers(0, 99))
def test_the_correlation_is_spearmans_with_ties(n, seed):
    x, y = np.random.default_rng(seed).integers(6, size=(2, n))
    rho, p = rank_correlation(x, y)
    assert (rho.value, p) == pytest.approx(tuple(stats.spearmanr(x, y)), abs=1e-9)
    assert rho.low < rho.value < rho.high


def test_the_partial_correlation_follows_the_textbook_formula():
    random = np.random.default_rng(0)
    z = random.normal(size=200)
    x, y = z + random.normal(size=(2, 200))
    (_, xy, xz), (_, _, yz), _ = stats.spearmanr(np.column_stack([x, y, z])).statistic
    rho, _ = rank_correlation(x, y, z)
    assert rho.value == pytest.approx((xy - xz * yz) / np.sqrt((1 - xz**2) * (1 - yz**2)))
    assert rho.low < 0 < rho.high < rank_correlation(x, y)[0].low
    assert rank_correlation(x, y, np.column_stack([z, 2 * z]))[0] == pytest.approx(rho)


def test_differences_between_groups_count_for_nothing():
    x, y, groups = [1, 2, 3, 11, 12, 13], [3, 2, 1, 13, 12, 11], [0, 0, 0, 1, 1, 1]
    assert rank_correlation(x, y)[0].value > 0.5
    assert rank_correlation(x, y, groups=groups)[0].value == pytest.approx(-1)


@pytest.mark.parametrize("x", [[], [1, 2], [5, 5, 5, 5]])
def test_too_few_or_equal_values_have_no_correlation(x):
    assert np.isnan(rank_correlation(x, range(len(x)))[0].value)
