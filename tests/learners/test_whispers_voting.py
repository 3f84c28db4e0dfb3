"""The votes of Chinese Whispers, against the chinese-whispers package and by hand."""

from collections import Counter
from itertools import pairwise
from statistics import mode

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from chinese_whispers.chinese_whispers import chinese_whispers, resolve_weighting

from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.engine.orders import arrange
from semcat_core.learners.base import UNMET
from semcat_core.learners.whispers.learner import rebuilds
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.learners.whispers.voting import Edges, whisper
from tests.streams import planted

THEIR_NAMES = {"plain": "top", "linear": "linear", "log": "log"}
weightings = pytest.mark.parametrize("weighting", THEIR_NAMES)


def edges_of(network):
    matrix = nx.to_scipy_sparse_array(network, sorted(network), dtype=float)
    return Edges(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64), matrix.data)


def whispered(network, weighting="plain", key=0):
    return whisper(edges_of(network), weighting, 0, np.arange(len(network)), key)


def planted_graph(seed, inside=0.9, outside=0.02):
    network = nx.planted_partition_graph(6, 12, inside, outside, seed=seed)
    random = np.random.default_rng(seed)
    nx.set_edge_attributes(network, {e: random.uniform(0.5, 1) for e in network.edges}, "weight")
    return network


def their_classes(network, weighting, seed):
    chinese_whispers(network, THEIR_NAMES[weighting], iterations=100, seed=seed)
    return [network.nodes[node]["label"] for node in sorted(network)]


def usual(answers):
    """The commonest partition, with its classes numbered in order of appearance."""
    return mode(tuple(pd.factorize(np.array(labels))[0]) for labels in answers)


def their_winner(network, weighting, word, labels):
    weigh, tally = resolve_weighting(THEIR_NAMES[weighting]), Counter()
    for other in network[word]:
        tally[labels[other]] += weigh(network, word, other)
    return max(tally, key=tally.get, default=labels[word])


@weightings
@pytest.mark.parametrize("seed", range(4))
def test_planted_clusters_are_found_as_the_package_finds_them(weighting, seed):
    """Either may merge two clusters by chance, so their usual answers are compared."""
    network = planted_graph(seed)
    ours = usual(whispered(network, weighting, key).labels[-1] for key in range(9))
    assert ours == usual(their_classes(network, weighting, key) for key in range(9))
    assert ours == tuple(np.arange(72) // 12)


def test_where_chance_matters_we_find_as_many_classes_as_the_package_on_average():
    network, seeds = planted_graph(0, inside=0.35, outside=0.04), range(150)
    ours = [len(set(whispered(network, key=seed).labels[-1])) for seed in seeds]
    theirs = [len(set(their_classes(network, "plain", seed))) for seed in seeds]
    error = np.sqrt((np.var(ours) + np.var(theirs)) / len(seeds))
    assert len(set(ours)) > 2
    assert abs(np.mean(ours) - np.mean(theirs)) < 3 * error


@weightings
def test_every_sweep_is_that_of_a_plain_twin_with_the_packages_weights(weighting):
    network = planted_graph(1, inside=0.35, outside=0.04)
    sweeps, labels = whispered(network, weighting), list(range(len(network)))
    assert len(sweeps.orders) > 2
    for sweep, order in enumerate(sweeps.orders, 1):
        assert sorted(order) == sorted(network)
        for word in order:
            assert sweeps.heard(sweep, word).tolist() == labels
            labels[word] = their_winner(network, weighting, word, labels)
        assert sweeps.labels[sweep].tolist() == labels
    assert all(their_winner(network, weighting, word, labels) == labels[word] for word in network)


@pytest.mark.parametrize(("weighting", "winner"), [("plain", 1), ("log", 1), ("linear", 2)])
def test_a_vote_worked_by_hand(weighting, winner):
    """Word 0 hears 0.9 from hub 1, which has 7 edges, and 0.4 from word 2, which has 2.

    Linear: 0.9 / 7 = 0.13 loses to 0.4 / 2 = 0.2. Log: 0.9 / 3 = 0.3 beats 0.4 / 1.58 = 0.25.
    """
    network = nx.Graph()
    network.add_weighted_edges_from([(0, 1, 0.9), (0, 2, 0.4), (2, 3, 1)])
    network.add_weighted_edges_from((1, leaf, 1) for leaf in range(4, 10))
    labels = np.array([0, 1, 2, 2, 1, 1, 1, 1, 1, 1])
    assert whisper(edges_of(network), weighting, 0, labels, 0).labels[-1, 0] == winner


def test_a_tie_goes_to_the_words_own_class_and_otherwise_to_chance():
    network = nx.Graph()
    network.add_weighted_edges_from([(0, 1, 0.1), (0, 2, 0.1), (1, 3, 1), (2, 4, 1)])

    def winners(own):
        labels = np.array([own, 1, 2, 1, 2])
        runs = (whisper(edges_of(network), "plain", 0, labels, key) for key in range(200))
        return Counter(sweeps.labels[-1, 0] for sweeps in runs)

    assert winners(2) == {2: 200}
    assert winners(0).keys() == {1, 2}
    assert 70 < winners(0)[1] < 130


@weightings
def test_between_rebuilds_only_the_target_moves_and_it_follows_its_neighbours(weighting):
    documents = planted(260, noise=0.7).documents
    learner = WhispersSettings(weighting=weighting).build(documents, 3)
    before, moves = learner.graph().labels, 0
    for stop, word in enumerate(documents.targets.tolist(), 1):
        learner.advance(stop)
        graph, tally = learner.graph(), Counter()
        if stop not in rebuilds(len(documents)):
            for neighbour in graph.neighbours(word):
                tally[before[neighbour.word]] += neighbour.vote
            assert tally[graph.labels[word]] == pytest.approx(max(tally.values(), default=0))
            assert set(np.flatnonzero(graph.labels != before)) <= {word}
            moves += before[word] not in (UNMET, graph.labels[word])
        before = graph.labels
    assert moves > 10


def test_rebuilds_come_every_20_documents_or_5_per_cent_and_at_the_last():
    assert rebuilds(50) == [0, 20, 40, 50]
    assert rebuilds(500)[20:] == [400, 420, 441, 463, 486, 500]


def test_without_restarts_classes_die_and_never_split():
    documents = planted(1200, noise=0.5).documents
    learner, counts = (
        WhispersSettings(restart=False, crowding=0, neighbours=3).build(documents, 0),
        [],
    )
    for stop in rebuilds(1200)[10:]:
        learner.advance(stop)
        counts.append(len(set(learner.snapshot().labels)))
    assert all(later <= earlier for earlier, later in pairwise(counts))
    restarting = WhispersSettings(neighbours=3).build(documents, 0)
    restarting.advance(1200)
    assert counts[-1] < len(set(restarting.snapshot().labels))


def test_classes_keep_their_numbers_and_identities_across_rebuilds():
    learner = WhispersSettings().build(planted(1500, noise=0.1).documents, 0)
    learner.advance(1000)
    earlier = learner.snapshot()
    learner.advance(1500)
    np.testing.assert_array_equal(learner.snapshot().labels, earlier.labels)
    np.testing.assert_array_equal(learner.snapshot().word_identities, earlier.word_identities)


@pytest.mark.parametrize(("crowding", "winner"), [(0, 1), (0.5, 1), (1, 2)])
def test_a_discount_worked_by_hand(crowding, winner):
    """Word 0 hears 0.9 from a class with 7 of the 10 words, and 0.4 from one with 2.

    Crowding 1: 0.9 · 0.3 loses to 0.4 · 0.8. Crowding 0.5: 0.9 · 0.55 beats 0.4 · 0.89.
    """
    network = nx.Graph()
    network.add_weighted_edges_from([(0, 1, 0.9), (0, 2, 0.4), (2, 3, 1)])
    network.add_weighted_edges_from((1, leaf, 1) for leaf in range(4, 10))
    labels = np.array([0, 1, 2, 2, 1, 1, 1, 1, 1, 1])
    assert whisper(edges_of(network), "plain", crowding, labels, 0).labels[-1, 0] == winner


def test_the_votes_shown_for_a_replayed_sweep_are_those_that_decided_it():
    learner = WhispersSettings().build(planted(120, noise=0.8).documents, 0)
    learner.advance(120)
    graph = learner.graph()
    sweeps = graph.sweeps()
    assert len(sweeps.orders) > 1
    for sweep, order in enumerate(sweeps.orders, 1):
        for word in order:
            tally = Counter()
            for neighbour in graph.neighbours(word, sweeps.heard(sweep, word)):
                tally[neighbour.label] += neighbour.vote
            assert tally[sweeps.labels[sweep, word]] == max(tally.values(), default=0)


def test_on_real_text_one_class_swallows_the_words_only_without_the_discount():
    documents = arrange(load_dataset(DataSpec()).documents, "shuffled", 0, None)

    def largest_share(settings):
        trace = np.empty((3000, len(documents.target_words)), np.int64)
        settings.build(documents, 0).advance(3000, trace)
        sizes = (np.bincount(row[row != UNMET]) for row in trace[300:])
        return max(each.max() / each.sum() for each in sizes)

    assert largest_share(WhispersSettings()) < 0.3
    assert largest_share(WhispersSettings(crowding=0)) > 0.5
