import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn import metrics

from semcat_core.corpus.gold.standard import Gold
from semcat_core.engine.scoring import Scorer
from semcat_core.metrics.clustering import Classes
from semcat_core.metrics.information import adjusted_mutual_information
from semcat_core.metrics.registry import score, size_statistics

pairs = st.lists(st.tuples(st.integers(-1, 7), st.integers(0, 4)), min_size=1, max_size=60)


def classes_of(truth):
    return Classes(sparse.csr_array(np.eye(truth.max() + 1)[truth]), truth)


def hard_scores(labels, truth):
    labels, truth = np.array(labels), np.unique(truth, return_inverse=True)[1]
    weights = (labels[:, None] == np.arange(labels.max() + 1)).astype(float)
    return score(labels, weights, classes_of(truth))


def test_a_case_worked_by_hand():
    # Clusters {a a b}, {b b}, {b c}: overlaps 2 + 2 + 1 one way, and 2 + 2 + 1 the other.
    found = hard_scores([0, 0, 0, 1, 1, 2, 2], list("aabbbbc"))
    assert found["purity"] == found["collocation"] == pytest.approx(5 / 7)
    # The guesses are a a a b b b b, so F1 is 4/5 for a, 3/4 for b and 0 for c.
    assert found["cluster_f1"] == pytest.approx((4 / 5 + 3 / 4) / 3)
    assert found["cluster_precision"] == pytest.approx((2 / 3 + 3 / 4) / 3)
    assert found["cluster_recall"] == pytest.approx((1 + 3 / 4) / 3)


def test_purity_and_collocation_pull_apart():
    one, singletons = hard_scores([0] * 4, list("aaab")), hard_scores(range(4), list("aaab"))
    assert (one["purity"], one["collocation"], one["pc_f1"]) == pytest.approx((0.75, 1, 6 / 7))
    assert (singletons["purity"], singletons["collocation"]) == (1, 0.5)
    assert singletons["cluster_f1"] == singletons["cluster_f1_chance"] == 1


def test_soft_cluster_f1_worked_by_hand():
    # P(a | 0) = 1.4 / 1.4 and P(a | 1) = 0.6 / 2.6, so word 1 gets a: 0.4 + 0.6 · 0.23 > 0.5.
    weights = np.array([[5.0, 0], [2, 3], [0, 1], [0, 7]])
    truth = np.array([0, 0, 1, 1])
    found = score(weights.argmax(axis=1), weights, classes_of(truth))
    assert found["cluster_f1"] == 1
    assert found["cluster_f1_hard"] == pytest.approx((2 / 3 + 4 / 5) / 2)


def test_a_word_with_two_classes_splits_its_weight():
    gold = Gold({"bat": ("tool", "animal"), "cat": ("animal",), "saw": ("tool",)})
    scorer = Scorer(["bat", "cat", "other", "saw"], gold)
    labels = np.array([0, 0, 1])
    assert score(labels, np.eye(2)[labels], scorer.classes)["purity"] == pytest.approx(2.5 / 3)
    assert scorer.words.tolist() == [0, 1, 3]
    assert scorer.classes.primary.tolist() == [1, 0, 1]


def test_the_golds_sizes_are_given_only_for_the_words_that_a_learners_cover():
    gold = Gold({"bat": ("tool", "animal"), "cat": ("animal",), "saw": ("tool",)})
    sizes, words = {"clusters": 2, "size_variance": 0}, ["bat", "cat", "saw", "other"]
    assert Scorer(words[:3], gold).gold_statistics() == sizes
    assert Scorer(words, gold).gold_statistics() == {}
    assert Scorer(words, gold, is_part=True).gold_statistics() == sizes


def test_unmet_words_are_one_group_but_no_cluster():
    assert size_statistics(np.array([-1, -1, 4, 4, 4, 9])) == {"clusters": 2, "size_variance": 1}
    assert hard_scores([-1, -1, 0, 0], list("aabb"))["pc_f1"] == 1


@given(pairs)
def test_scores_match_scikit_learn(rows):
    labels, truth = np.array(rows).T
    found = hard_scores(labels, truth)
    expected = metrics.homogeneity_completeness_v_measure(truth, labels)
    assert [found[name] for name in ("homogeneity", "completeness", "v_measure")] == pytest.approx(
        expected, abs=1e-9
    )
    majority = {label: np.bincount(truth[labels == label]).argmax() for label in labels}
    guesses = [majority[label] for label in labels]
    expected_f1 = metrics.f1_score(truth, guesses, average="macro", zero_division=0)
    assert found["cluster_f1"] == found["cluster_f1_hard"] == pytest.approx(expected_f1)
    if len(set(labels)) < len(labels):
        expected_ami = metrics.adjusted_mutual_info_score(truth, labels)
        assert adjusted_mutual_information(labels, truth) == pytest.approx(expected_ami, abs=1e-9)


def test_chance_is_what_random_clusters_score():
    random = np.random.default_rng(0)
    truth = random.integers(40, size=500)
    found = hard_scores(random.integers(100, size=500), truth)
    for name in ("pc_f1", "v_measure", "ami"):
        assert found[name] == pytest.approx(found[f"{name}_chance"], abs=0.025)
    assert hard_scores(truth, truth)["pc_f1_chance"] < 0.2
