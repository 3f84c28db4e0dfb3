import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.decomposition import PCA, FastICA

from semcat_core.errors import InputError
from semcat_core.senses import cache, cooccurrence, ica
from semcat_core.senses.cooccurrence import coherence, count_pairs, weigh
from semcat_core.senses.features import TooManyComponents, fit_features, label_length
from semcat_core.senses.settings import FeatureSettings
from tests.senses.planted import ENGLISH, corpus_of, planted_corpus

WORDS = ["ant", "bee", "cow", "dog", "the"]


@pytest.fixture(scope="module")
def corpus():
    return planted_corpus()


def best_matches(found, wanted):
    """For each wanted column, its largest absolute correlation with a found one."""
    size = wanted.shape[1]
    return np.abs(np.corrcoef(wanted.T, found.T)[:size, size:]).max(axis=1)


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9)), st.integers(1, 5))
def test_counts_are_those_of_a_plain_loop(lines, window):
    lines = [WORDS, *lines]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cooccurrence, "_PAIRS_AT_ONCE", 20)
        found = count_pairs(
            corpus_of(map(" ".join, lines)), FeatureSettings(window=window, floor=1)
        )
    expected = np.zeros((4, 4))
    for line in lines:
        kept = [found.words.index(word) for word in line if word != "the"]
        for here, word in enumerate(kept):
            for other in kept[max(here - window, 0) : here] + kept[here + 1 : here + window + 1]:
                expected[word, other] += 1
    np.testing.assert_array_equal(found.counts.toarray(), expected)


def test_in_chinese_tags_choose_the_words_and_a_comma_ends_the_context():
    corpus = corpus_of(["貓/Nab 在/P21 跑/VA4 ，/COMMA 狗/Nab 很/Dfa"], "zh")
    words, _, counts = count_pairs(corpus, FeatureSettings(floor=1))
    pairs = {words[a] + words[b] for a, b in zip(*counts.nonzero(), strict=True)}
    assert pairs == {"貓跑", "跑貓", "狗很", "很狗"}
    assert count_pairs(corpus, FeatureSettings(floor=1, classes="n, v")).words == ("貓", "跑", "狗")
    with pytest.raises(InputError, match="No tag begins with X"):
        count_pairs(corpus, FeatureSettings(classes="x"))


def test_weights_and_coherence_worked_by_hand():
    counts = sparse.csr_array(np.array([[0, 16, 0], [16, 0, 65], [0, 65, 0]], np.float32))
    np.testing.assert_allclose(weigh(counts, "log").toarray()[0], [0, np.log(17), 0], rtol=1e-6)
    smoothed = 8 + 27 + 65**0.75  # 16, 81 and 65 to the power of 3/4
    expected = [[0, np.log(smoothed / 27), 0], [np.log(16 / 81 * smoothed / 8), 0]]
    ppmi = weigh(counts, "ppmi").toarray()
    np.testing.assert_allclose([*ppmi[0], *ppmi[1, :2]], [*expected[0], *expected[1]], rtol=1e-5)
    npmi = np.log(2) / -np.log(16 / 162)
    np.testing.assert_allclose(coherence(counts, np.array([[0, 1], [0, 2]])), [npmi, 0], rtol=1e-6)


def test_planted_sources_are_recovered_as_scikit_learn_recovers_them():
    random = np.random.default_rng(0)
    sources = np.hstack([random.exponential(size=(4000, 4)), random.uniform(size=(4000, 1))])
    mixed = (sources @ random.standard_normal((5, 40)) + 3).astype(np.float32)
    white = ica.whiten(sparse.csr_array(mixed), 8, random)
    assert white.shape == (4000, 5)  # the rank
    assert best_matches(white, PCA(5).fit_transform(mixed)).min() > 0.999
    axes, settled = ica.fast_ica(white, random.standard_normal((5, 5)))
    assert settled.all()
    assert best_matches(white @ axes.T, sources).min() > 0.99
    assert (
        best_matches(white @ axes.T, FastICA(5, random_state=0).fit_transform(mixed)).min() > 0.99
    )
    assert best_matches(white, sources).min() < 0.9


def test_a_component_for_each_planted_topic_with_its_heavy_tail_positive():
    topics = [[f"w{topic}x{n}" for n in range(8)] for topic in range(12)]
    random = np.random.default_rng(0)
    # The last topic is loose background, so that the others are independent of each other.
    topics[-1] = [f"any{n}" for n in range(60)]
    lines = [" ".join(random.choice(topics[min(n % 22, 11)], 6)) for n in range(4400)]
    features = fit_features(corpus_of(lines), FeatureSettings(count=11, floor=1))
    labels = [features.label(n) for n in range(11)]
    found = {frozenset(word for word, _ in label[: label_length(label)]) for label in labels}
    assert found == set(map(frozenset, topics[:-1]))
    assert (np.diff(features.sharpness) <= 0).all() and not features.cautions
    np.testing.assert_allclose(features.strengths.std(axis=0), 1, atol=1e-3)


def test_svd_has_the_same_distances_and_nearest_words_share_a_topic(corpus):
    features = fit_features(corpus, FeatureSettings(count=3))
    products = features.strengths @ features.strengths.T
    np.testing.assert_allclose(features.svd @ features.svd.T, products, atol=1e-3)
    assert {word for word, _ in features.nearest("onion", 9)} < set(ENGLISH["food"].split())


@pytest.mark.parametrize(
    ("sizes", "length"),
    [
        ([9, 9, 8, 8, 8, 2, 2, 0.1], 5),
        ([9, 9, 9, 8, 7, 6.1, 5.9, 5], 6),
        ([30, 9, 2, 1], 3),
        ([4], 1),
    ],
)
def test_a_label_ends_where_its_strengths_fall_away(sizes, length):
    assert label_length([("word", -size) for size in sizes]) == length


def test_features_are_seeded_and_cached_and_a_damaged_file_is_replaced(corpus):
    settings, said = FeatureSettings(seed=77), []
    first = cache.load_features(corpus, settings)
    again = cache.load_features(corpus, settings, lambda _, message: said.append(message))
    assert not said and again.words == first.words
    path = cache.FEATURES.path(corpus.content_hash, settings.model_dump_json())
    path.write_bytes(path.read_bytes()[:300])
    refitted = cache.load_features(corpus, settings, lambda _, message: said.append(message))
    assert said
    np.testing.assert_array_equal(again.strengths, first.strengths)
    np.testing.assert_array_equal(refitted.strengths, first.strengths)


def test_too_many_components_too_few_words_and_no_convergence_are_explained(corpus, monkeypatch):
    with pytest.raises(TooManyComponents, match="its 41 words allow 40 at most"):
        fit_features(corpus, FeatureSettings(count=41))
    with pytest.raises(InputError, match="Only 0 content words occur 5,000 times"):
        fit_features(corpus, FeatureSettings(floor=5000))
    with pytest.raises(TooManyComponents, match="hardly differ"):
        fit_features(corpus_of(WORDS * 5), FeatureSettings())
    monkeypatch.setattr(ica, "MOST_STEPS", 1)
    unsettled, crowded = fit_features(corpus, FeatureSettings(count=20)).cautions
    assert "did not converge" in unsettled and "20 components are many for 41 words" in crowded


def test_the_defaults_follow_the_size_of_the_corpus():
    usual = FeatureSettings()
    assert [usual.usual_count(words) for words in (4, 41, 2400, 30_000)] == [2, 8, 80, 200]
    assert usual.for_method("paper").usual_count(6000) == 100
    assert [usual.usual_floor(np.full(600, count)) for count in (1, 3, 90)] == [2, 3, 5]


def test_a_users_stop_list_replaces_the_languages():
    corpus = corpus_of(["the ant bee cow dog"] * 5)
    assert set(count_pairs(corpus, FeatureSettings()).words) == {"ant", "bee", "cow", "dog"}
    own = FeatureSettings(stop_words=("Ant",))
    assert set(count_pairs(corpus, own).words) == {"the", "bee", "cow", "dog"}
