from collections import Counter

import numpy as np
import pytest

from semcat_core import InputError, RunSpec
from semcat_core.corpus.gold.standard import Gold
from semcat_core.engine.orders import ORDERS, arrange
from semcat_core.experiments.design import Design, parse_values
from semcat_core.experiments.parts import split_gold
from tests.streams import GOLD, planted


def test_a_setting_is_crossed_only_for_the_learners_that_have_it():
    vary = {"particles": (1, 10), "gamma": (0.03, 0.1), "neighbours": (3,)}
    design = Design.of(RunSpec(seed=5), vary=vary, orders=("corpus", "blocked"), seeds=3)
    cells = design.cells()
    assert Counter(cell.condition.label for cell in cells) == {"particle-filter": 24, "whispers": 6}
    assert len({cell.spec for cell in cells}) == 30
    assert {cell.spec.seed for cell in cells} == {5, 6, 7}
    assert cells[0].spec.learners[0].model_dump(include=set(vary)) == {
        "particles": 1,
        "gamma": 0.03,
    }


@pytest.mark.parametrize(("reshuffle", "expected"), [(False, [4, 4, 4]), (True, [4, 5, 6])])
def test_the_orders_seed_is_apart_from_the_learners(reshuffle, expected):
    design = Design(base=RunSpec(learners=["whispers"], order_seed=4), seeds=3, reshuffle=reshuffle)
    assert [cell.spec.order_seed for cell in design.cells()] == expected


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"vary": {"sweeps": (5,)}}, "none of its learners has a setting 'sweeps'"),
        ({"vary": {"alpha": (-1,)}}, "particle-filter: alpha"),
        ({"vary": {"particles": (1.5,)}}, "particle-filter: particles"),
        ({"seeds": 501}, "it has 1,002 runs, and the most is 1,000"),
        ({"orders": ("backwards",)}, "orders"),
    ],
)
def test_impossible_designs_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        Design.of(RunSpec(), **settings)


def test_a_learners_own_seed_counts_up_too():
    design = Design(base=RunSpec(learners=[{"model": "gibbs", "seed": 7}]), seeds=3)
    assert len({cell.spec.learner_seed("gibbs") for cell in design.cells()}) == 3


def test_typed_values():
    assert parse_values("α", " 0.1,0.7; 2  1e-2") == (0.1, 0.7, 2, 0.01)
    for text in ("0,05", "1,000", "many"):
        with pytest.raises(InputError, match="α: "):
            parse_values("α", text)


def test_each_category_is_split_seventy_to_thirty():
    sizes = {"big": 20, "small": 10, "lone": 1}
    gold = Gold({f"{name}{n}": (name,) for name in sizes for n in range(sizes[name])})
    development, test = split_gold(gold, 0).values()
    assert sorted(development.words + test.words) == list(gold.words)
    assert Counter(test.categories.values()) == {("big",): 6, ("small",): 3}
    assert split_gold(gold, 0)["test"] == test != split_gold(gold, 1)["test"]


def stream(order, seed=0):
    documents = arrange(planted(400).documents, order, seed, GOLD)
    return [documents.words(index) for index in range(len(documents))]


@pytest.mark.parametrize("order", ORDERS[1:4])
def test_every_order_has_the_same_documents_and_follows_its_seed(order):
    assert sorted(stream(order)) == sorted(stream("corpus"))
    assert stream(order) == stream(order) != stream(order, seed=1)


def test_blocked_shows_one_category_at_a_time_and_interleaved_all_throughout():
    blocked, interleaved = (np.array([t[0] for t, _ in stream(order)]) for order in ORDERS[2:4])
    assert (blocked[1:] != blocked[:-1]).sum() == 3
    assert all(len(set(interleaved[start : start + 8])) == 4 for start in range(392))
