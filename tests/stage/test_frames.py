"""Frames, held to the learners' own snapshots."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semcat_core import Run
from semcat_core.engine.frames import apply_moves, net_moves
from semcat_core.engine.presets import FIRST_RUN
from semcat_core.stage import packet, standalone, stored
from semcat_core.stage.recording import recording_of
from tests.streams import planted_run

LEARNERS = [{"model": "particle-filter", "particles": 20, "categories": 8}, "whispers"]


def replayed(content, panel):
    """Each frame's position and identities, by applying the moves one at a time."""
    state, position = np.full(len(content["header"]["words"]), -1), 0
    for chunk in content["chunks"]:
        frames = chunk["panels"][panel]
        moves = zip(frames["words"].tolist(), frames["identities"].tolist(), strict=True)
        for step, count in zip(chunk["steps"].tolist(), frames["counts"].tolist(), strict=True):
            for _ in range(count):
                word, state[word] = next(moves)
            position += step
            yield position, state


@pytest.mark.parametrize(("most_frames", "stride"), [(1000, 1), (16, 20)])
def test_every_frame_is_the_snapshot_even_in_a_thinned_run(most_frames, stride):
    run = planted_run(320, learners=LEARNERS).seek(133)
    run.names = {f"{standalone.CHAPTER}255": "Here"}
    packed = standalone.pack(run.view(), most_frames=most_frames)
    assert packed.stride == stride
    for panel, label in enumerate(run.labels):
        positions = set()
        for position, state in replayed(packet.decode(packed.content), panel):
            np.testing.assert_array_equal(state, run.snapshot(label, position).word_identities)
            positions.add(position)
        assert {1, 133, 255, 320} <= positions
        assert (len(positions) == 320) == (stride == 1)


def test_a_run_is_thinned_until_it_is_small_enough():
    view = planted_run(3000, learners=["greedy"]).view()
    whole = len(standalone.pack(view).content)
    assert len(standalone.pack(view, most_bytes=whole * 3 // 4).content) <= whole * 3 // 4


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(0, 3), st.integers(0, 2))))
def test_net_moves_give_the_same_states(rows):
    moves, start = np.array(sorted(rows), int).reshape(-1, 3), np.zeros(4, int)
    net = net_moves(start, moves, np.array([2, 5, 9]))
    for position in (2, 5, 9):
        states = (apply_moves(start, each[each[:, 0] <= position]) for each in (moves, net))
        np.testing.assert_array_equal(*states)


@given(st.lists(st.integers(-(2**31), 2**31 - 1)), st.text())
def test_a_packet_keeps_numbers_and_text(numbers, text):
    found = packet.decode(packet.encode({"text": text, "numbers": np.array(numbers, int)}))
    assert (found["text"], found["numbers"].tolist()) == (text, numbers)


def test_a_gold_class_is_learned_at_the_document_that_its_landmark_gives():
    run = planted_run(800, learners=["whispers"])
    recording = recording_of(run.shared)
    chunks = [recording.chunk(index, {}) for index in range(len(recording))]
    learned = [each for chunk in chunks for each in chunk["landmarks"] if each["kind"] == "learned"]
    assert len(learned) == 4

    def best_f1(members, position):
        labels = run.snapshot(position=position).labels
        found = [set(np.flatnonzero(labels == number)) for number in set(labels) - {-1}]
        return max(2 * len(each & members) / (len(each) + len(members)) for each in found)

    for landmark in learned:
        members, at = set(landmark["words"]), landmark["position"]
        assert best_f1(members, at) >= 2 / 3 and best_f1(members, 800) >= 2 / 3
    assert any(best_f1(set(each["words"]), each["position"] - 1) < 2 / 3 for each in learned)


def assert_same(first, second):
    if isinstance(first, dict):
        assert first.keys() == second.keys()
        first, second = list(first.values()), [second[key] for key in first]
    if isinstance(first, list):
        for pair in zip(first, second, strict=True):
            assert_same(*pair)
    elif np.asarray(first).dtype.kind == "f":
        np.testing.assert_allclose(first, second, atol=1e-6)
    else:
        np.testing.assert_array_equal(first, second)


def test_the_stored_frames_are_what_the_learners_learn():
    """If a change was meant, record them again with `python -m scripts.store_frames`."""
    run, frames = Run(FIRST_RUN), stored.stored_frames()
    assert frames.are_of(run.shared)
    assert not frames.are_of(Run(FIRST_RUN.changed(seed=5), dataset=run.dataset).shared)
    assert_same(frames.content, packet.decode(stored.record(run.shared)))
    run.seek()
    for label, identities in zip(run.labels, frames.key_frames[-1], strict=True):
        np.testing.assert_array_equal(identities, run.snapshot(label).word_identities)
    largest = next(iter(run.view().categories(run.labels[-1]).values()))
    run.name_category(largest.number, "Mine", run.labels[-1])
    assert frames.given(run.names)[-1][-1] == {largest.identity: "Mine"}
