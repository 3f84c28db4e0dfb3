import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score

from semcat_core.metrics import stability


def noisy_runs(bases, seeds, random):
    """(orders, seeds, words): each order's clustering, with a third of its words moved."""
    labels = np.repeat(np.array(bases)[:, None], seeds, axis=1)
    return np.where(
        random.random(labels.shape) < 0.33, random.integers(4, size=labels.shape), labels
    )


def test_the_consensus_worked_by_hand():
    labels = np.array([[0, 0, 1, 1, 2], [5, 5, 5, 2, 3], [1, 1, 0, 0, 2], [0, 0, -1, -1, 2]])
    together = stability.consensus(labels)
    assert together[0].tolist() == [1, 1, 0.25, 0, 0]
    assert together[2, 3] == 0.5  # Two words that were never met are not together.
    groups = [sorted(group) for group in stability.stable_groups(together)]
    assert groups[0] == [0, 1]
    assert sorted(groups[1:]) == [[2], [3], [4]]


def test_agreements_are_scikit_learns_and_leave_out_shared_seeds():
    labels = np.random.default_rng(0).integers(4, size=(2, 3, 30))
    table = stability.agreements(labels)
    assert table[0, 1, 1, 2] == pytest.approx(
        adjusted_mutual_info_score(labels[0, 1], labels[1, 2])
    )
    assert np.isnan(table[0, 1, 1, 1])


def test_a_planted_effect_of_order_is_found():
    random = np.random.default_rng(0)
    labels = noisy_runs(random.integers(4, size=(2, 60)), 10, random)
    effect = stability.order_effect(stability.agreements(labels))
    within = [
        adjusted_mutual_info_score(runs[first], runs[second])
        for runs in labels
        for first in range(10)
        for second in range(first)
    ]
    assert effect.between_seeds.value == pytest.approx(np.mean(within))
    assert effect.between_orders.high < 0.1 < effect.difference.low
    assert effect.p < 0.01


def test_without_an_effect_few_are_found():
    random = np.random.default_rng(0)
    tables = [
        stability.agreements(noisy_runs([random.integers(4, size=40)] * 2, 7, random))
        for _ in range(30)
    ]
    p = np.array([stability.order_effect(table).p for table in tables])
    assert (p < 0.05).sum() <= 3
    assert 0.35 < p.mean() < 0.65


@pytest.mark.parametrize(("orders", "seeds", "p"), [(2, 3, 1 / 4), (2, 5, 1 / 16), (3, 3, 1 / 36)])
def test_a_perfect_effect_gets_the_smallest_p(orders, seeds, p):
    bases = np.random.default_rng(0).integers(4, size=(orders, 1, 60))
    effect = stability.order_effect(stability.agreements(bases.repeat(seeds, axis=1)))
    assert stability.smallest_p(orders, seeds) == pytest.approx(p)
    assert effect.p == pytest.approx(p, rel=0.25)
