from itertools import combinations

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from semcat_core.errors import InputError
from semcat_core.senses import induction
from semcat_core.senses.encoding import side_by_side, weighted_sum
from semcat_core.senses.evaluation import evaluate_senses, score_by_count
from semcat_core.senses.features import Features, fit_features
from semcat_core.senses.induction import NothingToSplit, induce_senses
from semcat_core.senses.linkage import sized_linkage
from semcat_core.senses.settings import FeatureSettings
from semcat_core.senses.uses import find_uses, pseudo_word, read_uses
from tests.senses.planted import ENGLISH, corpus_of, planted_corpus, sentences

BY_HAND = {"ant": [1, 0], "bee": [0, 2], "cow": [3, 4], "dog": [5, 6], "elk": [7, 8], "bat": [9, 0]}


@pytest.fixture(scope="module")
def corpus():
    return planted_corpus()


@pytest.fixture(scope="module")
def features(corpus):
    return fit_features(corpus, FeatureSettings())


@pytest.fixture(scope="module")
def bat(corpus):
    return find_uses(corpus, "Bat").labelled(topic for topic, w in sentences() if "bat" in w)


def by_hand():
    strengths, unused = np.array(list(BY_HAND.values()), np.float32), np.ones(6)
    return Features(FeatureSettings(), "", tuple(BY_HAND), unused, strengths, *[unused] * 3)


def test_the_papers_encoding_worked_by_hand():
    uses = find_uses(corpus_of(["ant the bee bat cow dog elk ant bee", "cow", "bats dog"]), "bat")
    assert side_by_side(by_hand(), uses).tolist() == [
        [0, 0, 0, 0, 1, 0, 0, 2, 3, 4, 5, 6, 7, 8, 1, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 5, 6, 0, 0, 0, 0, 0, 0],
    ]


def test_the_weighted_sum_worked_by_hand():
    """ant is like bat (relevance 1.1) and two words away; bee is unlike it (0.1) and next to it."""
    (vector,) = weighted_sum(by_hand(), find_uses(corpus_of(["ant bee bat"]), "bat"))
    np.testing.assert_allclose(vector, np.sqrt([0.55 / 0.65, 0.1 / 0.65]), rtol=1e-6)


@pytest.mark.parametrize("count", [2, 3, 7])
def test_the_papers_clusters_are_those_of_scipy(features, bat, count):
    linkage = hierarchy.linkage(side_by_side(features, bat), "complete")
    expected = hierarchy.fcluster(linkage, count, "maxclust").astype(str).tolist()
    assert evaluate_senses(induce_senses(features, bat, "paper").cut(count), expected).ari == 1


@pytest.mark.parametrize("size", [2, 3, 25])
def test_the_sized_linkage_is_that_of_a_search_of_all_pairs(size):
    distances = squareform(np.random.default_rng(size).random(size * (size - 1) // 2))
    clusters, expected = {n: [n] for n in range(size)}, []

    def cost(pair):
        first, second = (clusters[node] for node in pair)
        factor = len(first) * len(second) / (len(first) + len(second))
        return distances[np.ix_(first, second)].mean() * np.sqrt(factor)

    for node in range(size, 2 * size - 1):
        pair = min(combinations(clusters, 2), key=cost)
        height, clusters[node] = cost(pair), clusters.pop(pair[0]) + clusters.pop(pair[1])
        expected.append((*pair, height, len(clusters[node])))
    np.testing.assert_allclose(sized_linkage(distances), expected)
    assert hierarchy.is_monotonic(sized_linkage(distances))


def test_planted_senses_are_recovered_suggested_and_described(features, bat):
    tree = induce_senses(features, bat)
    assert tree.suggested == 2 and evaluate_senses(tree.cut(2), bat.senses).ari == 1
    for sense, topic in zip(tree.senses(2), ENGLISH, strict=False):
        words = set(ENGLISH[topic].split())
        assert set(tree.keywords(sense)) == words
        contrast = tree.contrast(sense)
        component = np.abs(contrast).argmax()
        assert features.label(component, int(np.sign(contrast[component])))[0][0] in words
    left, right = (tree.points[sense.members, 0] for sense in tree.senses(2))
    assert left.max() < right.min() or right.max() < left.min()


def test_a_word_of_one_topic_has_one_sense(corpus, features):
    assert induce_senses(features, find_uses(corpus, "onion")).suggested == 1


def test_true_senses_do_not_change_the_tree(features, bat):
    unlabelled = induce_senses(features, bat.labelled([""] * len(bat)))
    np.testing.assert_array_equal(induce_senses(features, bat).linkage, unlabelled.linkage)


def test_a_deeper_cut_splits_one_sense_and_renumbers_no_other(features, bat):
    tree = induce_senses(features, bat)
    for count in range(1, 12):
        before, after = tree.cut(count), tree.cut(count + 1)
        assert set(after[before != after]) == {count} and len(set(before[before != after])) == 1
    assert len(tree.senses(10_000)) == tree.most_senses


def test_uses_beyond_the_limit_join_their_nearest(features, bat, monkeypatch):
    monkeypatch.setattr(induction, "MOST_LEAVES", 40)
    tree = induce_senses(features, bat)
    assert tree.most_senses == 40 and evaluate_senses(tree.cut(2), bat.senses).ari == 1


def test_a_pseudo_word_hides_its_halves_and_comes_apart(corpus, features):
    uses = pseudo_word(corpus_of(["guitar song potato guitar"]), "guitar", "potato")
    assert [use.before + use.after for use in uses.items] == [("song",)] * 3
    uses = pseudo_word(corpus, "guitar", "potato")
    scores = score_by_count(corpus, FeatureSettings(), uses, "best", [4, 10, 500])
    assert {count: score.ari for count, score in scores.items()} == {4: 1, 10: 1}
    with pytest.raises(InputError, match="two different words"):
        pseudo_word(corpus, "bat", "BAT")


@pytest.mark.parametrize("method", ["best", "paper"])
def test_none_one_two_and_fifty_thousand_uses(features, method):
    lines = ["once owl", "twice owl", "twice soup", "same owl", "same owl", "alone", "alone"]
    corpus = corpus_of([*lines, *["often owl", "often soup"] * 25_000])

    def tree(word):
        return induce_senses(features, find_uses(corpus, word, most=50), method)

    for word, cause in {"never": "does not occur", "polar bear": "is a phrase"}.items():
        with pytest.raises(InputError, match=cause):
            tree(word)
    for word, cause in {"once": "only once", "same": "told apart", "alone": "told apart"}.items():
        with pytest.raises(NothingToSplit, match=cause):
            tree(word)
    assert sorted(tree("twice").cut(2)) == [0, 1] and tree("twice").points.shape == (2, 2)
    assert (len(tree("often").uses), tree("often").uses.total) == (50, 50_000)


def test_the_papers_tables_for_fangui_and_cuoci():
    def table(*cells):
        return evaluate_senses(np.repeat([0, 0, 1, 1], cells), np.repeat(list("abab"), cells))

    fangui, cuoci, failure = table(5, 28, 3, 1), table(9, 1, 1, 8), table(3, 9, 1, 2)
    assert fangui.majority.tolist() == ["b", "a"] and not fangui.failed and not cuoci.failed
    assert (fangui.accuracy, fangui.baseline) == (31 / 37, 29 / 37)
    assert failure.failed and failure.accuracy == failure.baseline
    # 64 pairs agree, and each partition has 81 of the 171 pairs together.
    assert cuoci.ari == pytest.approx((64 - 81 * 81 / 171) / (81 - 81 * 81 / 171))
    assert evaluate_senses(np.array([0, 1, 1]), ["a", "", "b"]).table.to_numpy().sum() == 2


def test_a_file_of_uses_trusts_the_position(tmp_path):
    path = tmp_path / "uses.csv"
    path.write_text("My uses\n\nText;Word;Position\nOwls ate bats (slowly), bat;Bat;2\n", "utf-16")
    ((use,),) = (uses.items for uses in read_uses(path).values())
    assert (use.before, use.written[1], use.after) == (("owl", "eat"), "bats", ("slowly", "bat"))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("bat,2,a bat", "position '2' is not a whole number from 0 to 1"),
        ("bat,0.5,a bat", "position '0.5' is not"),
        ("bat,,a bat", "the position is empty"),
        ("bat,x,a bat", "position 'x' is not a number"),
        ("bat,0,", "the text is empty"),
        (",0,a bat", "the word is empty"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, cause):
    (tmp_path / "uses.csv").write_text(f"word,position,text\nbat,0,bat\n{row}\n")
    with pytest.raises(InputError, match=f"uses.csv, line 3: {cause}"):
        read_uses(tmp_path / "uses.csv")
