"""The concept learner's kernels against plain NumPy that follows the manual."""

import math
from itertools import combinations

import numpy as np
import pytest

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET
from semcat_core.learners.concepts import review, scale
from semcat_core.learners.concepts.evidence import Evidence, count_until, layout_of
from semcat_core.learners.concepts.learner import SHARPNESS, reviews
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.concepts.stepping import weigh_words


def windows(count, seed):
    """Documents as if cut from text: targets in the middle, some of them context words too."""
    random = np.random.default_rng(seed)
    targets = tuple(f"t{n}" for n in range(15))
    contexts = (*targets[:10], *(f"c{n}" for n in range(30)))
    words, lengths = random.integers(15, size=count), random.integers(0, 8, size=count)
    kinds = np.repeat(words % 3, lengths)
    noise = random.integers(40, size=len(kinds))
    tokens = np.where(random.random(len(kinds)) < 0.4, noise, noise // 4 * 3 + kinds)
    return Documents(
        targets,
        contexts,
        words.astype(np.int32),
        tokens.astype(np.int32),
        np.append(0, np.cumsum(lengths)),
        random.integers(lengths + 1).astype(np.int32),
        np.arange(count),
    )


def features_of(documents):
    return list(dict.fromkeys(documents.context_words + documents.target_words))


def plain_vectors(documents, position):
    names = features_of(documents)
    counts = np.zeros((len(documents.target_words), len(names)))
    for index in range(position):
        target, context = documents.words(index)
        before = documents.before[index]
        distances = [*range(before, 0, -1), *range(1, len(context) - before + 1)]
        for word, distance in zip(context, distances, strict=True):
            if word != target:
                counts[documents.targets[index], names.index(word)] += 1 / distance
    with np.errstate(all="ignore"):
        pmi = np.log(counts * counts.sum() / np.outer(counts.sum(axis=1), counts.sum(axis=0)))
        vectors = np.cbrt(counts) * np.where(pmi > 1e-9, pmi, 0) ** 0.75
        vectors = np.nan_to_num(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    for row, word in zip(vectors, documents.target_words, strict=True):
        row[names.index(word)] = 0.2
    return vectors / vectors.sum(axis=1, keepdims=True) ** 0.3


def plain_similarity(vectors, masses):
    similarity = vectors @ vectors.T - np.outer(masses, masses) / (masses.sum() or 1)
    np.fill_diagonal(similarity, 0)
    return similarity


def plain_masses(vectors):
    return (vectors @ vectors.T * (1 - np.eye(len(vectors)))).sum(axis=1)


def objective(matrix, labels, breadth):
    groups = [labels == label for label in set(labels) - {UNMET}]
    return sum(matrix[np.ix_(group, group)].sum() / (group.sum() + breadth) for group in groups)


def moved(labels, word, label):
    return np.where(np.arange(len(labels)) == word, label, labels)


@pytest.mark.parametrize(
    ("seed", "categories", "breadth"), [(0, 60, 30), (1, 2, 40), (2, 9, 1), (3, 60, None)]
)
def test_each_decision_is_the_change_in_the_objective(seed, categories, breadth):
    documents = windows(260, seed)
    learner = ConceptSettings(categories=categories, breadth=breadth).build(documents, seed)
    for index, word in enumerate(documents.targets):
        learner.advance(index + 1)
        snapshot = learner.snapshot()
        met, decision = snapshot.labels != UNMET, snapshot.decision
        fresh = plain_vectors(documents, index + 1) * met[:, None]
        if index in reviews(260):
            vectors, masses = fresh, plain_masses(fresh)
            spread = plain_similarity(vectors, masses)[np.ix_(met, met)].std() or 1
        used = breadth or snapshot.diagnostics["breadth"]
        vectors[word] = fresh[word]
        masses[word] = plain_masses(vectors)[word]
        similarity = plain_similarity(vectors, masses)
        objectives = np.array(
            [
                objective(similarity, moved(snapshot.labels, word, label), used)
                for label in (UNMET, *decision.candidates)
            ]
        )
        scores = (objectives[1:] - objectives[0]) * SHARPNESS / spread
        np.testing.assert_allclose(decision.terms.sum(axis=1), scores, rtol=2e-3, atol=2e-3)
        assert scores[decision.candidates == decision.chosen] > scores.max() - 2e-3
        others = set(np.delete(snapshot.labels, word)) - {UNMET}
        assert others <= set(decision.candidates)
        assert len(decision.candidates) == min(len(others) + 1, categories)


def test_a_reviews_similarity_is_that_of_the_plain_vectors():
    documents, words = windows(300, 3), np.array([0, 2, 3, 5, 8, 11, 14])
    layout = layout_of(documents)
    evidence = Evidence.blank(layout)
    count_until(layout, evidence, 200)
    weigh_words(layout, evidence, words)
    vectors = plain_vectors(documents, 200)[words]
    np.testing.assert_allclose(
        review.above_chance(review.overlaps_of(layout, evidence, words)),
        plain_similarity(vectors, plain_masses(vectors)),
        atol=1e-5,
    )


def symmetric(size, seed):
    """Small whole numbers, so that there are ties and float32 is exact."""
    upper = np.triu(np.random.default_rng(seed).integers(-20, 21, (size, size)), 1)
    return (upper + upper.T).astype(np.float32)


@pytest.mark.parametrize("size", [1, 2, 9, 120])
def test_links_go_by_rank_and_equals_share_one(size):
    similarity = symmetric(size, size)
    count = min(size, math.ceil(3.5 * math.sqrt(size)))
    ranks = 1 + (similarity[:, None, :] > similarity[:, :, None]).sum(axis=2)
    weights = np.where((similarity > 0) & (ranks <= count), np.log((count + 1) / ranks), 0)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
    np.testing.assert_allclose(review.links_of(similarity, count), weights + weights.T, atol=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_climbing_takes_the_move_that_a_full_recount_finds_best(seed):
    matrix, start = symmetric(20, seed), np.arange(20) % 5
    labels = start
    for word in list(range(20)) * review.SWEEPS:
        options = [moved(labels, word, group) for group in (labels[word], *range(5))]
        labels = max(
            options, key=lambda option: round(objective(matrix.astype(float), option, math.pi), 9)
        )
    found = review.climb(matrix, start, 1 / (np.arange(21) + math.pi))
    assert found.tolist() == labels.tolist() != start.tolist()


@pytest.mark.parametrize(("seed", "most"), [(0, 12), (1, 12), (2, 2), (3, 1)])
def test_merging_joins_the_groups_that_a_full_recount_finds_best(seed, most):
    matrix, start = symmetric(30, seed).astype(float), np.arange(30) % 12 * 2
    labels = start
    while len(set(labels)) > 1:
        options = [np.where(labels == b, a, labels) for a, b in combinations(set(labels), 2)]
        best = max(options, key=lambda option: objective(matrix, option, math.pi))
        if len(set(labels)) <= most and objective(matrix, best, math.pi) <= objective(
            matrix, labels, math.pi
        ):
            break
        labels = best
    found = review.merge(matrix, start, most, math.pi)
    assert len(set(found)) < 12
    np.testing.assert_array_equal(found[:, None] == found, labels[:, None] == labels)


@pytest.mark.parametrize("size", [2, 6, 7, 40])
def test_transitivity_is_the_share_of_closed_paths_above_chance(size):
    similarity, expected = symmetric(size, size), []
    ranks = np.argsort(np.argsort(-similarity, axis=1, kind="stable"), axis=1)
    for k in range(3, size // 2 + 1):
        links = ((ranks < k) & (similarity > 0)).astype(int)
        share, chance = (links @ links * links).sum() / (size * k * (k - 1)), k / (size - 1)
        expected.append((share - chance) / (1 - chance))
    np.testing.assert_allclose(scale.transitivity(similarity), expected)


@pytest.mark.parametrize("members", [5, 12, 40])
def test_the_scale_is_about_the_size_of_planted_categories(members):
    kinds = np.arange(240) // members
    similarity = symmetric(240, 0) + 50 * (kinds[:, None] == kinds) * (1 - np.eye(240))
    assert scale.scale_of(review.above_chance(similarity)) == pytest.approx(members - 1, rel=0.1)
