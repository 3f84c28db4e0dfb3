"""The stored lessons are what the learners give, and the classic results hold."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from semcat_core.learners.rational.settings import RationalMapSettings
from semcat_core.lessons import decision, dying, order, particles, six_types, stored, voting
from tests.stage.test_frames import assert_same


@pytest.mark.parametrize("module", [decision, particles, dying, voting], ids=lambda m: m.__name__)
def test_a_stored_lesson_is_what_the_learners_give(module):
    """If a change was meant, run `python -m scripts.store_lessons`."""
    fresh = json.loads(json.dumps(asdict(module.lesson())))
    assert_same(fresh, {name: stored.lessons()[fresh["name"]][name] for name in fresh})


def test_the_first_lessons_fractions_by_hand():
    """Document 4 is "cat: fur tail purr". Dog's category has 1 of 3 documents, and 3 words."""
    data = stored.lessons()["decision"]["data"]
    dog = data["runs"][data["gamma"]][3][0]
    words = 0.1 * 14
    by_hand = [
        (1, 0.7, 3 + 2.8),
        (0, 0.1, 1 + 0.6),
        (1, 0.1, 3 + words),
        (1, 0.1, 4 + words),
        (0, 0.1, 5 + words),
    ]
    np.testing.assert_allclose(dog["fractions"], by_hand)


def test_the_particles_meet_the_exact_posterior():
    estimates = stored.lessons()["particles"]["data"]["estimates"]
    distances = [np.mean([each["distance"] for each in row]) for row in estimates]
    assert distances[0] > distances[4] > distances[6] > distances[7] and distances[7] < 0.05


def test_the_order_effect():
    orders = stored.lessons()["order"]["data"]["orders"]
    front, end = (np.array(orders[name]["shares"]) for name in ("Front-anchored", "End-anchored"))
    by_map, one, hundred = (front + 1 - end) / 2
    assert by_map == order.order_effect(RationalMapSettings()) == 1
    assert 0.57 <= one <= 0.66 and 0.48 <= hundred <= 0.56
    assert order.front_share(order.LEARNERS["1 particle"], range(16), order.RUNS) == pytest.approx(
        front[1]
    )
    assert_same(order.outcome(orders["Shuffle 1"]["order"]), orders["Shuffle 1"])


def test_the_six_types():
    searched = np.array(stored.lessons()["six-types"]["data"]["curves"])
    best = np.argmin(list(map(six_types.misfit, searched)))
    np.testing.assert_allclose(six_types.curves(six_types.grid()[best]), searched[best], atol=6e-4)
    fresh = six_types.curves(six_types.grid()[best], runs=400, seed=5)
    assert six_types.misfit(fresh) <= 0.27
    assert (fresh.mean(axis=1).argmin(), fresh.mean(axis=1).argmax()) == (0, 5)
