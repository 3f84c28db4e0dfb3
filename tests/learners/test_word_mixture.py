"""The word mixture against an enumeration of its joint distribution, and what it learns."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from semcat_core.corpus.dataset import TOY, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET, Cause, Part, Steps
from semcat_core.learners.word_mixture import learner as module
from semcat_core.learners.word_mixture.settings import WordMixtureSettings
from tests.streams import assert_same_snapshot, planted

FIVE = [("a", "xyz"), ("b", "xy"), ("c", "zuv"), ("d", "uv"), ("e", "xv")]


def learned(documents, stop=None, seed=0, **settings):
    learner = WordMixtureSettings(**settings).build(documents, seed)
    learner.advance(len(documents) if stop is None else stop)
    return learner


def sets_at(documents, position, memory=None):
    sets = {int(word): set() for word in documents.targets[:position]}
    for index in range(max(0, position - (memory or position)), position):
        sets[documents.targets[index]].update(documents.context(index).tolist())
    return sets


def log_joint(sets, labels, strength=40, concentration=1, known=None):
    """The generative story, one word and one context word at a time, as urns.

    ``known`` are the sets that fix the prior, if they are not all of ``sets``.
    """
    known = known or sets
    holders = Counter(context for each in known.values() for context in each)
    m = strength * holders.total() / len(known) * min(1, len(holders) / 2000)
    seated, urns, total = Counter(), {}, 0.0
    for word, contexts in sets.items():
        category = labels[word]
        total += math.log((seated[category] or concentration) / (seated.total() + concentration))
        seated[category] += 1
        urn = urns.setdefault(category, Counter())
        for context in contexts:
            weight = urn[context] + m * holders[context] / holders.total()
            total += math.log(weight / (urn.total() + m))
            urn[context] += 1
    return total


def conditional(sets, labels, word, candidates, **model):
    labels = dict(enumerate(labels))
    return softmax([log_joint(sets, labels | {word: k}, **model) for k in candidates])


def partitions(size):
    if size == 1:
        return [(0,)]
    return [(*each, last) for each in partitions(size - 1) for last in range(max(each) + 2)]


@pytest.mark.parametrize(
    ("model", "limits"),
    [
        ({}, {}),
        ({"strength": 500, "concentration": 3}, {"reconsider": 2}),
        ({"strength": 0.1}, {"memory": 15}),
        ({}, {"memory": 1, "reconsider": 1}),
    ],
)
def test_each_draw_is_from_the_conditional_of_the_joint(model, limits):
    documents = planted(70, noise=0.5).documents
    learner = learned(documents, 0, **model, **limits)
    for stop, word in enumerate(documents.targets.tolist(), 1):
        trace, steps = np.empty((1, 24), np.int64), Steps.blank(1, 24)
        learner.advance(stop, trace[:, : len(documents.target_words)].copy(), steps=steps)
        snapshot, sets = learner.snapshot(), sets_at(documents, stop, limits.get("memory"))
        decision = snapshot.decision
        others = set(np.delete(snapshot.labels, word)) - {UNMET}
        assert len(set(decision.candidates) - others) == len(decision.candidates) - len(others) == 1
        exact = conditional(sets, snapshot.labels, word, decision.candidates, **model)
        np.testing.assert_allclose(decision.probabilities, exact, atol=1e-9)
        np.testing.assert_allclose(softmax(decision.terms.sum(axis=1)), exact, atol=1e-9)
        drawn_from = steps.probabilities[0, : len(exact)]
        np.testing.assert_allclose(drawn_from, np.sort(exact)[::-1][:3], atol=1e-6)


@pytest.mark.parametrize(("heard", "reconsider"), [(FIVE, 0), (FIVE[:1], 4)])
def test_once_the_sets_stop_growing_partitions_are_visited_as_the_posterior_says(heard, reconsider):
    """All 52 partitions of five words. In the second case only one word is ever heard again."""
    documents = Documents.from_words(FIVE + heard * (60_000 // len(heard)))
    model = {"strength": 400, "concentration": 1.5}
    trace = np.empty((len(documents), 5), np.int64)
    learned(documents, 0, reconsider=reconsider, **model).advance(len(documents), trace)
    rows = trace[100:]
    firsts = (rows[:, :, None] == rows[:, None, :]).argmax(axis=2)
    visits = Counter(map(tuple, firsts.tolist()))
    every = partitions(5)
    exact = softmax([log_joint(sets_at(documents, 5), each, **model) for each in every])
    shares = np.array([visits[tuple(map(each.index, each))] for each in every]) / len(rows)
    assert len(every) == 52
    assert np.abs(exact - 1 / 52).sum() / 2 > 0.3
    assert np.abs(exact - shares).sum() / 2 < 0.02


def test_memberships_are_each_words_conditional_over_the_present_categories():
    documents = planted(60, noise=0.6).documents
    snapshot, sets = learned(documents, strength=300).snapshot(), sets_at(documents, 60)
    used = np.flatnonzero(snapshot.identities != UNMET)
    for word in sets:
        exact = conditional(sets, snapshot.labels, word, used, strength=300)
        np.testing.assert_allclose(snapshot.weights[word, used], exact, atol=2e-6)
    assert snapshot.weights.max(axis=1).min() < 0.6


def test_features_and_reasons_count_the_words_that_have_a_context_word():
    documents = Documents.from_words([("a", "xxy"), ("a", "x"), ("c", "uv"), ("b", "xy")])
    snapshot = learned(documents).snapshot()
    assert snapshot.labels.tolist() == [0, 0, 1]
    assert snapshot.features[:2].tolist() == [[0, 0, 2, 2], [1, 1, 0, 0]]
    assert snapshot.decision.parts == (Part("prior"), Part("context", "x"), Part("context", "y"))
    assert snapshot.decision.counts.tolist() == [[1, 1, 1], [1, 0, 0], [0, 0, 0]]
    assert snapshot.decision.new == 2


def test_a_very_large_set_does_not_overflow():
    many = [f"c{number}" for number in range(3000)]
    documents = Documents.from_words([("a", many), ("b", ["other"]), ("c", many)])
    decision = learned(documents, strength=0.1).snapshot().decision
    np.testing.assert_allclose(decision.probabilities, softmax(decision.terms.sum(axis=1)))
    assert decision.chosen == 0


def test_only_context_words_within_reach_count():
    cut = replace(
        Documents.from_words([("a", "stuvwxy")]), before=np.array([3]), origins=np.array([9])
    )
    for reach, expected in ((1, "uv"), (2, "tuvw"), (9, "stuvwxy")):
        parts = learned(cut, reach=reach).snapshot().decision.parts
        assert "".join(part.word for part in parts) == expected


def test_a_learner_that_forgets_resumes_from_a_checkpoint():
    documents, limits = planted(300).documents, {"memory": 40, "reconsider": 3}
    resumed = learned(documents, 0, **limits)
    resumed.restore(learned(documents, 150, **limits).checkpoint())
    resumed.advance(300)
    assert_same_snapshot(resumed.snapshot(), learned(documents, **limits).snapshot())


def test_forgetting_lets_a_word_follow_its_new_meaning():
    animals = [("cat", "fgh"), ("dog", "fgh")]
    devices = [("screen", "pq"), ("keyboard", "pq")]
    documents = Documents.from_words(
        [*animals, *devices, ("mouse", "fgh")] * 3 + [*animals, *devices, ("mouse", "pq")] * 3
    )
    *_, mouse, screen = range(5)
    for memory, contexts in ((None, "fghpq"), (10, "pq")):
        snapshot = learned(documents, memory=memory).snapshot()
        assert "".join(part.word for part in snapshot.decision.parts) == contexts
    assert snapshot.weights[mouse, snapshot.labels[screen]] > 0.9


def test_other_words_move_only_if_reconsidered_and_that_is_their_cause():
    documents = planted(200, noise=0.8).documents
    for reconsider in (0, 2):
        trace, steps = np.empty((200, 24), np.int64), Steps.blank(200, 24)
        learned(documents, 0, reconsider=reconsider).advance(200, trace, steps=steps)
        moved = np.diff(trace, axis=0, prepend=UNMET) != 0
        moved[np.arange(200), documents.targets] = False
        assert moved.any() == bool(reconsider)
        assert (steps.causes[moved] == Cause.RECLUSTERING).all()


def test_no_new_category_is_offered_beyond_the_limit(monkeypatch):
    monkeypatch.setattr(module, "MOST_CATEGORIES", 3)
    documents = Documents.from_words((f"w{n}", [f"{n}-{i}" for i in range(9)]) for n in range(8))
    snapshot = learned(documents).snapshot()
    assert set(snapshot.labels) == {0, 1, 2}
    assert snapshot.decision.new is None


def test_the_defaults_learn_the_toy_set_under_most_seeds():
    documents = load_dataset(TOY).documents
    assert documents.target_words == ("apple", "bus", "car", "cat", "dog", "pear")
    found = [learned(documents, seed=seed).snapshot().labels for seed in range(100)]
    assert sum(pd.factorize(labels)[0].tolist() == [0, 1, 1, 2, 2, 0] for labels in found) > 80
