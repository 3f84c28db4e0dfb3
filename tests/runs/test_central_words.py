"""Categories are named by their central words."""

import numpy as np
from sklearn.metrics.pairwise import cosine_similarity

from semcat_core.corpus.documents import Documents
from semcat_core.engine.central_words import central_words, name_from
from semcat_core.learners.base import UNMET


def random_stream(seed, length):
    rng = np.random.default_rng(seed)
    return [
        (f"t{n % 30:02}", [f"c{c:02}" for c in rng.integers(0, 40, rng.integers(1, 6))])
        for n in range(length)
    ]


def test_the_ranking_is_that_of_a_table_of_all_cosines():
    documents = Documents.from_words(random_stream(0, 400))
    groups = np.arange(30) % 4 * 1000
    groups[7] = UNMET
    counts = np.zeros((30, 40))
    for index in range(300):
        np.add.at(counts[documents.targets[index]], documents.context(index), 1)
    contexts = counts.sum(axis=0) ** 0.75
    lift = counts / counts.sum(axis=1, keepdims=True) / (contexts / contexts.sum())
    cosines = cosine_similarity(np.log(np.maximum(lift, 1)) * np.log1p(counts))

    def centrality(word):
        fellows = (groups == groups[word]) & (np.arange(30) != word)
        others = (groups != groups[word]) & (groups != UNMET)
        return cosines[word, fellows].mean() - cosines[word, others].mean()

    expected = {
        key: sorted(np.flatnonzero(groups == key), key=centrality, reverse=True)
        for key in (0, 1000, 2000, 3000)
    }
    found = central_words(documents, 300, groups)
    assert {key: list(words) for key, words in found.items()} == expected


def test_later_documents_and_earlier_calls_change_nothing():
    start, groups = random_stream(1, 3000), np.arange(30) % 3
    one, other = (Documents.from_words(start + random_stream(seed, 2000)) for seed in (2, 3))
    central_words(other, 5000, groups)
    first, second = (central_words(documents, 3000, groups) for documents in (one, other))
    assert all((first[key] == second[key]).all() for key in range(3))


def test_a_frequent_stranger_does_not_name_a_category():
    body = [(word, ["bend", "injury"]) for word in ("knee", "ankle", "thigh")]
    documents = Documents.from_words(body + [("piano", ["play"])] * 9 + [("harp", ["play"])])
    labels = np.array([word == "harp" for word in documents.target_words]).astype(int)
    members = central_words(documents, 13, labels)
    assert [name_from(documents, members[key]) for key in (0, 1)] == ["ankle, knee, thigh", "harp"]


def test_words_without_contexts_go_by_frequency():
    documents = Documents.from_words([("a", []), ("b", []), ("b", [])])
    assert central_words(documents, 3, np.zeros(2, int))[0].tolist() == [1, 0]
