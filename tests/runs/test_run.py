from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat_core import Run
from semcat_core.engine.orders import arrange
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from tests.streams import GOLD, assert_same_snapshot, planted, planted_run

LEARNERS = [{"model": "particle-filter", "particles": 20, "categories": 8}, "whispers", "concepts"]
LENGTH = 2300  # past two checkpoints


@pytest.fixture(scope="module")
def wandering():
    return planted_run(LENGTH, learners=LEARNERS)


@settings(max_examples=5)
@given(st.lists(st.integers(0, LENGTH) | st.sampled_from([999, 1000, 1001, 2000]), min_size=1))
def test_the_state_depends_on_the_position_alone(wandering, route):
    for position in route:
        wandering.seek(position).categories()
    straight = Run(wandering.spec, dataset=wandering.dataset, follow_words=False).seek(route[-1])
    for label in straight.labels:
        assert_same_snapshot(wandering.snapshot(label), straight.snapshot(label))
    pd.testing.assert_frame_equal(wandering.timeline(), straight.timeline(), check_exact=True)


def test_moves_are_every_change_of_hard_category():
    run = planted_run(120, learners=LEARNERS).seek()
    for label, track in run.tracks.items():
        states = [run.snapshot(label, position).word_identities for position in range(121)]
        expected = [
            [position, word, after[word]]
            for position, (before, after) in enumerate(pairwise(states), 1)
            for word in np.flatnonzero(before != after)
        ]
        assert track.history.moves().tolist() == expected
        assert track.history.moves_at(1).tolist() == expected[:1]


def test_an_interrupted_seek_leaves_the_run_where_it_was(wandering):
    def interrupt(fraction, message):
        if fraction > 0.3:
            raise KeyboardInterrupt

    run = planted_run(LENGTH, learners=LEARNERS).seek(10)
    with pytest.raises(KeyboardInterrupt):
        run.seek(progress=interrupt)
    assert run.position == 10
    assert 10 < run.reached < LENGTH
    assert run.seek().categories().equals(wandering.seek().categories())


def test_readers_in_several_threads_do_not_disturb_each_other(wandering):
    run, positions = planted_run(LENGTH, learners=LEARNERS), [2200, 5, 1500, 700, 2300, 1001] * 2
    with ThreadPoolExecutor(5) as pool:
        for position, found in zip(positions, pool.map(run.timeline, positions), strict=True):
            assert found.equals(wandering.timeline(position))


def test_a_learner_is_not_affected_by_those_beside_it():
    alone = planted_run(learners=LEARNERS[:1]).seek()
    together = planted_run(learners=["whispers", LEARNERS[0], LEARNERS[0]]).seek()
    assert together.labels == ("whispers", "particle-filter", "particle-filter-2")
    assert_same_snapshot(alone.snapshot(), together.snapshot("particle-filter"))
    twin = together.snapshot("particle-filter-2")
    assert np.array_equal(twin.assignments, alone.snapshot().assignments)


def test_a_batch_learner_speaks_only_at_the_end():
    run = planted_run(learners=["gibbs", "whispers"]).seek(299)
    assert set(run.categories()["model"]) == set(run.timeline()["model"]) == {"whispers"}
    assert run.seek().timeline().query("model == 'gibbs'")["documents"].tolist() == [300]


@pytest.mark.parametrize("position", [-1, 301])
def test_a_position_outside_the_run_is_refused(position):
    with pytest.raises(InputError, match="the run has 300"):
        planted_run().seek(position)


@pytest.mark.parametrize("order", ["shuffled", "blocked", "interleaved"])
def test_every_order_has_the_same_documents_and_follows_its_seed(order):
    documents = planted().documents

    def listed(stream):
        return [stream.words(index) for index in range(len(stream))]

    first, again, other = (listed(arrange(documents, order, seed, GOLD)) for seed in (1, 1, 2))
    assert first == again != other
    assert sorted(first) == sorted(listed(documents))


def test_blocked_and_interleaved_orders():
    def kinds(order):
        stream = arrange(planted().documents, order, 0, GOLD)
        return [stream.words(index)[0][0] for index in range(len(stream))]

    assert sum(a != b for a, b in pairwise(kinds("blocked"))) == 3
    assert all(len(set(kinds("interleaved")[at : at + 6])) == 4 for at in range(0, 294, 7))
    with pytest.raises(InputError, match="gold category"):
        arrange(planted().documents, "blocked", 0, None)


def test_a_spec_survives_its_brief_form():
    spec = RunSpec(learners=LEARNERS, seed=3)
    assert RunSpec.parse(spec.brief()) == spec


def test_a_specs_paths_may_start_at_home_and_an_impossible_one_is_refused(tmp_path):
    spec = RunSpec(data={"corpus": "~/a.txt", "gold": "b.csv"})
    wanted = {"corpus": Path.home() / "a.txt", "gold": tmp_path / "b.csv"}
    assert spec.data_from(tmp_path).files == {name: path.resolve() for name, path in wanted.items()}
    with pytest.raises(InputError, match="cannot be followed"):
        RunSpec(data={"corpus": "a\0.txt"}).data_from(tmp_path)


def test_a_learners_seed_follows_its_own_setting_and_not_its_label():
    one = {"model": "particle-filter", "particles": 1}

    def choices(learner, **settings):
        return planted_run(learners=[learner], **settings).seek().snapshot().assignments.tolist()

    assert choices(one | {"label": "one particle"}) == choices(one) != choices(one, seed=4)
    assert choices(one | {"seed": 4}, seed=9) == choices(one, seed=4)
