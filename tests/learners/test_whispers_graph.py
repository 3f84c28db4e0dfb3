"""The graph of Chinese Whispers, against a direct computation."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import cosine_similarity

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.pairs import pairs_of
from semcat_core.learners.whispers.learner import rebuilds
from semcat_core.learners.whispers.settings import MOST_TARGETS, WhispersSettings
from semcat_core.learners.whispers.stepping import EXACT_UNTIL
from tests.streams import planted

DOCUMENTS = planted(900).documents
ROUNDING = 2e-5  # PPMI is kept to multiples of 2**-16


def learned(stop=None, documents=DOCUMENTS, seed=1, **settings):
    learner = WhispersSettings(**settings).build(documents, seed)
    learner.advance(len(documents) if stop is None else stop)
    return learner


def direct_ppmi(documents, position):
    counts = np.zeros((len(documents.target_words), len(documents.context_words)))
    for index in range(position):
        np.add.at(counts[documents.targets[index]], documents.context(index), 1)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    ratios = np.divide(counts, expected, out=np.ones_like(counts), where=counts > 0)
    return np.log(ratios).clip(0)


def direct_cosines(vectors):
    return cosine_similarity(vectors) * (1 - np.eye(len(vectors)))


def weights_of(graph):
    weights = np.zeros((len(graph.labels),) * 2)
    weights[graph.edges.owners, graph.edges.words] = graph.edges.cosines
    return weights


@pytest.mark.parametrize("neighbours", [1, 5, 40])
def test_the_final_graph_is_the_strongest_cosines_of_ppmi_made_symmetric(neighbours):
    cosines = direct_cosines(direct_ppmi(DOCUMENTS, len(DOCUMENTS)))
    kept = np.argsort(np.argsort(-cosines, axis=1), axis=1) < neighbours
    graph = learned(neighbours=neighbours).graph()
    np.testing.assert_allclose(weights_of(graph), cosines * (kept | kept.T), atol=ROUNDING)


@pytest.mark.parametrize("position", [7, 33, EXACT_UNTIL - 1, rebuilds(900)[25]])
def test_cosines_are_exact_early_on_and_at_every_rebuild(position):
    graph = learned(position, neighbours=40).graph()
    expected = direct_cosines(direct_ppmi(DOCUMENTS, position))
    np.testing.assert_allclose(weights_of(graph), expected, atol=ROUNDING)


def test_between_rebuilds_cosines_follow_the_vectors_and_stay_near_the_exact_ones():
    position = rebuilds(900)[-3] - 1
    graph, pairs = learned(position, neighbours=40).graph(), pairs_of(DOCUMENTS)
    exact = direct_ppmi(DOCUMENTS, position)
    vectors = np.zeros_like(exact)
    vectors[pairs.targets, pairs.contexts] = graph.ppmi
    np.testing.assert_allclose(weights_of(graph), direct_cosines(vectors), atol=1e-12)
    error = np.abs(weights_of(graph) - direct_cosines(exact)).mean()
    stale = direct_cosines(direct_ppmi(DOCUMENTS, graph.rebuilt_at))
    assert 0 < error < np.abs(stale - direct_cosines(exact)).mean()


def test_a_case_worked_by_hand():
    """Of 6 tokens each word has 2. Purr and bark and wheel are 1, fur is 2, and road is 1."""
    stimuli = [("cat", ["fur", "purr"]), ("car", ["road", "wheel"]), ("dog", ["fur", "bark"])]
    documents = Documents.from_words(stimuli)
    graph = learned(documents=documents).graph()
    car, cat, dog = range(3)
    cosine = math.log(1.5) ** 2 / (math.log(1.5) ** 2 + math.log(3) ** 2)
    assert graph.neighbours(car) == []
    assert [each[:2] for each in graph.neighbours(dog)] == [(cat, pytest.approx(cosine, abs=1e-5))]
    assert graph.shared_contexts(cat, dog) == [("fur", pytest.approx(cosine, abs=1e-5))]
    assert graph.labels[cat] == graph.labels[dog] != graph.labels[car]


def test_the_context_words_behind_an_edge_add_up_to_its_cosine():
    graph = learned(777).graph()
    for neighbour in graph.neighbours(3):
        parts = [part for _, part in graph.shared_contexts(3, neighbour.word)]
        assert parts == sorted(parts, reverse=True)
        assert sum(parts) == pytest.approx(neighbour.cosine)


@given(
    st.lists(
        st.tuples(st.sampled_from("abcdefg"), st.lists(st.sampled_from("tuvwxyz"), max_size=3)),
        min_size=1,
        max_size=12,
    ),
    st.integers(1, 3),
    st.sampled_from(["plain", "linear", "log"]),
)
def test_the_edges_kept_up_document_by_document_are_those_found_afresh(some, neighbours, weighting):
    """Few words and repeated documents make many ties, which is where the two could part."""
    documents = Documents.from_words((some * 130)[:130])
    learner = learned(95, documents, neighbours=neighbours, weighting=weighting)
    for stop in range(96, 130):
        learner.advance(stop)
        decision = learner.snapshot().decision
        words = (documents.target_numbers[part.word] for part in decision.parts)
        afresh = learner.graph().neighbours(documents.targets[stop - 1])
        votes = dict(zip(words, decision.terms.sum(axis=0), strict=True))
        assert votes == {each.word: each.vote for each in afresh}


def test_a_rewired_graph_is_that_of_a_learner_with_those_settings():
    rewired = learned().graph().rewired(2, "linear")
    other = learned(neighbours=2, weighting="linear").graph()
    np.testing.assert_array_equal(weights_of(rewired), weights_of(other))
    assert adjusted_rand_score(rewired.sweeps().labels[-1], other.labels) == 1


def test_skipping_to_the_end_gives_the_classes_of_reading_to_it():
    skipping = learned(0, neighbours=2)
    skipping.skip_to_end()
    assert adjusted_rand_score(skipping.graph().labels, learned(neighbours=2).graph().labels) == 1


def test_too_many_targets_are_refused_at_once():
    documents = Documents.from_words((f"w{n}", []) for n in range(MOST_TARGETS + 1))
    with pytest.raises(InputError, match="at most 10,000 targets, and there are 10,001"):
        WhispersSettings().build(documents, 0)
