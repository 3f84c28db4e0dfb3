"""Forks, and two runs side by side."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score

from semcat_core import Experiment, InputError, Run, RunSpec
from semcat_core.corpus.dataset import Dataset
from semcat_core.engine.addresses import from_address, to_address
from semcat_core.engine.frames import apply_moves
from semcat_core.engine.sides import Pair, Side
from semcat_core.stage.pairing import Pairing
from tests.streams import assert_same_snapshot, planted, planted_files, planted_run

FILTER = {"model": "particle-filter", "particles": 20}
REVISING = {"model": "particle-filter", "particles": 3, "revisits": 2, "label": "revising"}
LEARNERS = [FILTER, REVISING, "whispers", "word-mixture", "concepts"]
EDITS = [
    {"drop": [120, 230]},
    {"rewrite": {120: "bf0 bf1"}},
    {"insert": [(119, "wug", "af0 af1\naf2")]},
    {"move": {120: 250}},
    {"move": {250: 120}},
    {"force": {120: None}},
]


def words(run):
    return [run.documents.words(at) for at in range(len(run))]


def test_a_fork_with_no_edit_is_its_original():
    run = planted_run(learners=LEARNERS)
    fork = run.fork()
    assert (fork.spec, fork.edits) == (run.spec, [])
    moved = run.fork(move={7: 7})
    for label in run.labels:
        assert_same_snapshot(moved.snapshot(label, 300), run.snapshot(label, 300))


@pytest.mark.parametrize("edit", EDITS, ids=str)
def test_before_the_edit_the_runs_are_identical(edit):
    run = planted_run(learners=LEARNERS)
    fork = run.fork(**edit)
    for label in run.labels:
        ours, theirs = fork.snapshot(label, 119), run.snapshot(label, 119)
        np.testing.assert_array_equal(ours.labels[:24], theirs.labels)
        np.testing.assert_array_equal(ours.assignments, theirs.assignments)
        assert ours.diagnostics == theirs.diagnostics
    assert len(run) == 300 and fork.edits and len(fork.seek().categories())


def test_numbers_count_in_the_run_that_is_forked():
    run = planted_run(10, learners=["greedy"])
    a, b, c, d, *rest = words(run)
    known = run.documents.context_words[0]
    fork = run.fork(drop=[1], move={4: 2}, insert=[(3, "wug", known)], rewrite={2: known})
    assert words(fork) == [d, (b[0], [known]), c, ("wug", [known]), *rest]
    assert words(fork.fork(drop=[1], drop_words="wug")) == [(b[0], [known]), c, *rest]
    assert fork.edits[-1].startswith(f"Dropped document 1 (“[{a[0]}]")


@pytest.mark.parametrize("learner", [FILTER | {"particles": 1}, "word-mixture"], ids=str)
def test_other_documents_keep_their_random_numbers(learner):
    """Documents that a run never had and documents that a fork dropped differ only in that."""
    run = planted_run(learners=[learner])
    fork = run.fork(insert=[(0, "a0", "af0")]).fork(drop=[1])
    assert_same_snapshot(fork.seek().snapshot(), run.seek().snapshot())
    dropped = run.fork(drop=[1]).seek()
    assert dropped.documents.keys.tolist() == list(range(1, 300))
    renumbered = Run(run.spec, dataset=Dataset(run.documents.take(np.arange(1, 300)))).seek()
    assert (
        dropped.tracks[run.labels[0]].history.choices
        != renumbered.tracks[run.labels[0]].history.choices
    ).any()


@pytest.mark.parametrize("learner", [FILTER | {"particles": 1}, "greedy", "word-mixture"], ids=str)
def test_a_forced_choice_is_taken_however_it_is_reached(learner):
    run = planted_run(1300, learners=[learner])
    number = next(n for n in range(1001, 1300) if run.documents.words(n - 1)[0].startswith("a"))
    fork = run.fork(force={number: "d0", 30: None})
    before, after = (fork.snapshot(position=at) for at in (number - 1, number))
    assert after.decision.chosen == before.labels[run.documents.target_numbers["d0"]]
    alone = fork.snapshot(position=30)
    assert set(fork.documents.targets[:30][alone.assignments == alone.decision.chosen]) == {
        fork.documents.targets[29]
    }
    leaping = run.fork(force={number: "d0", 30: None}).seek()
    assert_same_snapshot(leaping.snapshot(position=number), after)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"drop": range(1, 31)}, "drop every document"),
        ({"drop": [0]}, "there is no document 0"),
        ({"move": {1: 31}}, "there is no document 31"),
        ({"drop_words": ["nope"]}, "'nope' is no target"),
        ({"rewrite": {1: ""}}, "empty"),
        ({"force": {1: "a0"}}, "has not been heard"),
    ],
)
def test_a_bad_edit_is_named(edit, message):
    with pytest.raises(InputError, match=message):
        planted_run(30, learners=["greedy"]).fork(**edit)


def test_edits_are_never_applied_to_other_documents():
    fork = planted_run(learners=["whispers"]).fork(drop=[3])
    with pytest.raises(InputError, match="made on other documents"):
        Run(fork.spec.changed(order="shuffled"), dataset=fork.dataset)
    with pytest.raises(InputError, match="fork"):
        Experiment(fork.spec)
    with pytest.raises(InputError, match="can be forced"):
        fork.fork(force={5: None})


def test_a_fork_saves_and_shares_like_any_run(tmp_path):
    run = Run(
        RunSpec(data=planted_files(tmp_path), learners=[FILTER, "whispers"], order="shuffled")
    )
    fork = run.fork(
        drop=[2], insert=[(5, "</script>", "af0"), (9, "b1", "af1")], force={40: None}
    ).seek()
    fork.save(tmp_path / "f.semcat")
    loaded = Run.load(tmp_path / "f.semcat")
    assert (loaded.edits, words(loaded), loaded.position) == (fork.edits, words(fork), 301)
    assert loaded.reproduces() and len(loaded.fork(drop=[1])) == 300
    shared = fork.spec.changed(data={})
    assert from_address(to_address(shared)) == shared
    fork.report(tmp_path / "r.html")
    assert "Dropped document 2" in (tmp_path / "r.html").read_text()


def test_the_effect_of_an_edit_is_told_from_seed_noise():
    run = planted_run(400, learners=["word-mixture"])
    own = np.flatnonzero(run.documents.targets < 3) + 1
    large = (
        run.fork(rewrite=dict.fromkeys(own.tolist(), "df0 df1 df2 df3 df4 df5 df6 df7"))
        .effect()
        .iloc[0]
    )
    assert (
        large["p"] < 0.05 and large["ami_high"] < 0 and "did more than chance" in large["verdict"]
    )
    small = planted_run(learners=[FILTER | {"particles": 1}]).fork(drop=[5])
    found = small.effect().iloc[0]
    assert found["p"] > 0.05 and "no more than chance" in found["verdict"]
    ends = [
        [
            Run(spec.changed(seed=seed), dataset=small.dataset).seek().snapshot().labels
            for spec in (small.spec, small.spec.unforked())
        ]
        for seed in range(6)
    ]
    assert found["same_seed"] == pytest.approx(
        np.mean([adjusted_mutual_info_score(*each) for each in ends])
    )


def is_same_grouping(first, second):
    met = (first >= 0) & (second >= 0)
    return (
        len(set(zip(first[met], second[met], strict=True)))
        == len(set(first[met]))
        == len(set(second[met]))
    )


def test_side_by_side_against_a_search_of_every_document():
    first, second = (planted_run(learners=[FILTER], seed=seed).seek() for seed in (0, 1))
    found = first.beside(second)
    labels = [[run.snapshot(position=at).labels for run in (first, second)] for at in range(301)]
    assert found.first_difference() == next(
        at for at in range(301) if not is_same_grouping(*labels[at])
    )
    assert found.agreement == pytest.approx(adjusted_mutual_info_score(*labels[-1]))
    assert found.matched["in_both"].sum() + len(found.moved) == 24
    assert first.beside(first).first_difference() is None and first.beside(first).moved.empty
    assert first.beside(50).agreement < 1
    assert (first.beside(first.fork(drop=[100])).first_difference() or 100) >= 100


@pytest.mark.parametrize("offset", [0, 70, -70])
def test_the_stage_of_a_pair_holds_both_sides_snapshots(offset):
    first = planted_run(learners=["whispers", "greedy"])
    second = Run(RunSpec(learners=["word-mixture"]), dataset=planted(200, seed=1)).fork(
        insert=[(3, "wug", "af0")]
    )
    pair = Pair(Side(first.shared, "greedy"), Side(second.shared, "word-mixture"), offset)
    pairing = Pairing(pair, ("a", "b"))
    assert pairing.header()["words"][-1] == "wug"
    states = [np.full(25, -1)] * 2
    for chunk in (pairing.chunk(index, {}) for index in range(len(pairing))):
        position = chunk["start"] + len(chunk["steps"])
        for side, (panel, snapshot) in enumerate(
            zip(chunk["panels"], pair.snapshots(position), strict=True)
        ):
            assert panel["counts"].sum() == len(panel["words"])
            states[side] = apply_moves(
                states[side], np.column_stack([panel["words"], panel["words"], panel["identities"]])
            )
            np.testing.assert_array_equal(states[side], pair.spread(snapshot.word_identities, side))
        assert pair.positions[position] == np.clip(position + offset, 0, 201)
