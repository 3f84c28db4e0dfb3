import numpy as np
import pytest

from semcat_core.metrics.words import graded_membership, settling


def test_graded_membership_worked_by_hand():
    # Three members and an outsider. The third member is alone, which earns it nothing.
    weights = np.array([[4, 0, 0], [1, 1, 0], [0, 0, 7], [3, 3, 0]])
    found = graded_membership(weights, np.array([0, 1, 2]))
    assert found == pytest.approx([0.5 / 1, 0.5 * 1 / 1.5, 0])


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ({10: 7}, (10, 7)),
        ({10: 1, 300: 7}, (300, 7)),
        ({10: 7, 20: 1, 300: 7}, (300, 7)),  # a short early visit
        ({10: 7, 950: 1, 955: 7}, (10, 7)),  # a late flicker
        ({10: 7, 950: 1}, None),
        ({}, None),
    ],
)
def test_when_a_word_settles(moves, expected):
    assert (
        settling(np.array(list(moves), int), np.array(list(moves.values()), int), 1000) == expected
    )
