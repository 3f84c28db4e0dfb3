"""What the learners of words share: identities that follow the words, and the reported steps."""

import hashlib

import numpy as np
import pytest

from semcat_core.archive.migrations import read_spec
from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.engine.orders import arrange
from semcat_core.learners.base import NEW, UNMET, Cause, Steps
from semcat_core.learners.registry import settings_of
from semcat_core.learners.words.identities import RECALLED, no_past, regroup
from semcat_core.learners.words.partition import Partition
from tests.streams import planted


def followed(*clusterings, recall=True):
    """The last partition, after clusterings that are written with a letter for each word."""
    size = len(clusterings[0])
    partition, past = Partition.blank(size, size), no_past(size, recall)
    for letters in clusterings:
        groups = np.array([UNMET if each == "-" else ord(each) - ord("a") for each in letters])
        partition, past = regroup(partition, past, groups, sorted(set(groups) - {UNMET}))
    return partition


def identities(*clusterings, recall=True):
    return "".join(map(str, followed(*clusterings, recall=recall).word_identities()))


def test_the_largest_overlap_inherits_and_no_identity_goes_to_two_groups():
    assert identities("aaaaab-", "ccbbbad") == "2200013"


def test_a_category_that_was_absorbed_comes_back_as_itself():
    history = ("aaaabbb", "aaaaaaa", "aaaaaaa", "bbbbaaa")
    assert identities(*history) == "0000111"
    assert followed(*history).labels.tolist() == [0, 0, 0, 0, 1, 1, 1]
    assert identities(*history, recall=False) == "0000222"


def test_a_category_is_not_recalled_for_ever():
    assert identities("aaaabbb", *["aaaaaaa"] * RECALLED, "bbbbaaa") == "0000222"


def test_an_identity_does_not_wander_to_other_words_through_a_merger():
    history = [*["aaabbbbcc"] * 5, "aaaaaaacc", "aaabbbbbb", "aaabbbbcc"]
    assert identities(*history) == "000111122"
    assert identities(*history, recall=False) != "000111122"


def test_a_returning_category_whose_number_is_taken_gets_another():
    partition = followed("aaabb--", "aaaaabb", "aaaccbb")
    assert partition.word_identities().tolist() == [0, 0, 0, 1, 1, 2, 2]
    assert partition.labels.tolist() == [0, 0, 0, 2, 2, 1, 1]


def test_one_shared_word_does_not_pass_on_a_large_categorys_identity():
    old, new = "a" * 10 + "b" * 20 + "-" * 3, "c" + "b" * 29 + "ccc"
    assert identities(old, new)[0] == "2"
    assert identities(old, new, recall=False)[0] == "0"


@pytest.mark.parametrize("model", ["whispers", "concepts"])
def test_on_real_text_a_large_category_that_lasts_keeps_its_identity(model):
    documents = arrange(load_dataset(DataSpec()).documents, "shuffled", 0, None)
    learner = settings_of(model).build(documents, 0)
    learner.advance(20_000)
    early = learner.snapshot().word_identities
    learner.advance(len(documents))
    late, kept = learner.snapshot().word_identities, []
    for identity in np.flatnonzero(np.bincount(early[early != UNMET]) >= 8):
        members = early == identity
        successor = np.bincount(late[members]).argmax()
        if (members & (late == successor)).sum() >= (members | (late == successor)).sum() / 2:
            # Where two categories have merged, only one identity can last.
            kept.append(
                successor == identity or np.mean(early[late == successor] == successor) > 0.25
            )
    assert len(kept) > 10
    assert np.mean(kept) > 0.9


@pytest.mark.parametrize("model", ["whispers", "concepts", "word-mixture"])
def test_the_steps_are_those_of_each_decision(model):
    documents = planted(130, noise=0.7).documents
    size = len(documents.target_words)
    trace, steps = np.empty((130, size), np.int64), Steps.blank(130, size)
    settings_of(model).build(documents, 2).advance(130, trace, steps=steps)
    learner = settings_of(model).build(documents, 2)
    for index, word in enumerate(documents.targets):
        learner.advance(index + 1)
        snapshot = learner.snapshot()
        keys = np.where(snapshot.identities == UNMET, NEW, snapshot.identities)
        decision = snapshot.decision
        expected = dict(zip(keys[decision.candidates], decision.probabilities, strict=True))
        shown = steps.candidates[index][steps.candidates[index] != UNMET]
        likeliest = sorted(expected.values(), reverse=True)[:3]
        probabilities = np.pad(likeliest, (0, 3 - len(likeliest)))
        np.testing.assert_allclose(steps.probabilities[index], probabilities, atol=1e-3)
        np.testing.assert_allclose([expected[k] for k in shown], likeliest[: len(shown)], atol=1e-3)
        assert steps.chosen[index] == trace[index, word]
    moved = np.diff(trace, axis=0, prepend=UNMET) != 0
    moved[np.arange(130), documents.targets] = False
    assert (steps.causes[moved] == Cause.RECLUSTERING).all()


@pytest.mark.parametrize(
    ("stored", "digest"),
    [
        ({"model": "whispers"}, "08849f133d4c"),
        ({"model": "whispers", "neighbours": 2, "weighting": "log"}, "0b7d8f1c691c"),
        ({"model": "whispers", "neighbours": 2, "restart": False}, "6e31ec480ca2"),
        ({"model": "concepts"}, "6b421c2f4159"),
        ({"model": "concepts", "categories": 6, "breadth": 3.0}, "b496f1c92878"),
    ],
)
def test_settings_of_format_1_learn_what_they_learned_then(stored, digest):
    """The digests are of every word's identity and every choice, from the release of format 1."""
    (settings,) = read_spec({"learners": [stored]}, 1).learners
    trace = np.empty((400, 24), np.int64)
    choices = settings.build(planted(400, noise=0.8).documents, 5).advance(400, trace)
    assert hashlib.sha256(trace.tobytes() + choices.tobytes()).hexdigest()[:12] == digest
