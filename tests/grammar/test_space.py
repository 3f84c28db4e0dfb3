import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from semcat_core.errors import InputError
from semcat_core.grammar import cache
from semcat_core.grammar.background import sample_background
from semcat_core.grammar.solver import gram
from semcat_core.grammar.space import SpaceOptions, fit_space
from tests.grammar.articles import ARTICLES, background_of, corpus_of, counted

seeds = st.integers(0, 10**6)
N1, N2, W1, W2 = 6, 5, 20, 15


def block_counts(seed, disjoint=False):
    """[[A, B], [0, C]] of full rank, in which every term is used."""
    rng = np.random.default_rng(seed)
    a = rng.poisson(0.7, (W1, N1)) + 5 * np.eye(W1, N1, dtype=int)
    a[:, 0] += a.sum(axis=1) == 0
    c = np.tile(np.eye(N2, dtype=int), (W2 // N2, 1)) * rng.integers(3, 6, (W2, N2))
    c += 0 if disjoint else rng.poisson(0.4, (W2, N2))
    return np.block([[a, rng.poisson(0.7, (W1, N2))], [np.zeros((W2, N1), int), c]])


def fit(counts, **options):
    return fit_space(counted(counts), SpaceOptions(**options))


def unit_columns(counts):
    return counts / np.linalg.norm(counts, axis=0)


def project(space, texts, method="oneta"):
    return space.project(sparse.csr_array(texts), method)


def some_texts(seed):
    return np.random.default_rng(seed).poisson(0.5, (4, W1 + W2))


@given(seeds)
def test_exact_oneta_maps_each_article_to_its_own_axis(seed):
    space = fit(block_counts(seed))
    assert space.article_vectors(range(N1 + N2)) == pytest.approx(np.eye(N1 + N2), abs=1e-9)


def weighted(counts, texts, normalise, tfidf):
    weights = np.log((N1 + N2 + 1) / (counts > 0).sum(axis=1)) if tfidf else np.ones(W1 + W2)
    x = counts * weights[:, None]
    return unit_columns(x) if normalise else x, texts * weights


def test_by_default_esa_is_on_tfidf_and_oneta_on_counts():
    counts, texts = block_counts(0), some_texts(0)
    x, d = weighted(counts, texts, normalise=True, tfidf=True)
    assert project(fit(counts), texts, "esa") == pytest.approx(d @ x)
    mixtures = np.linalg.lstsq(unit_columns(counts), texts.T)[0].T
    assert project(fit(counts), texts) == pytest.approx(mixtures, abs=1e-8)


@given(seeds, st.booleans(), st.booleans(), st.booleans())
def test_esa_is_a_product_and_exact_oneta_a_least_squares_solve(seed, normalise, esa_tfidf, tfidf):
    counts, texts = block_counts(seed), some_texts(seed)
    space = fit(counts, normalise=normalise, esa_tfidf=esa_tfidf, tfidf=tfidf)
    x, d = weighted(counts, texts, normalise, esa_tfidf)
    assert project(space, texts, "esa") == pytest.approx(d @ x)
    x, d = weighted(counts, texts, normalise, tfidf)
    assert project(space, texts) == pytest.approx(np.linalg.lstsq(x, d.T)[0].T, abs=1e-8)


@given(seeds)
def test_the_approximation_is_exact_at_n1_equal_to_n_and_not_before(seed):
    counts, texts = block_counts(seed), some_texts(seed)
    exact = np.linalg.lstsq(unit_columns(counts), texts.T)[0].T
    assert project(fit(counts, n1=N1 + N2), texts) == pytest.approx(exact, abs=1e-8)
    assert project(fit(counts, n1=N1), texts) != pytest.approx(exact, abs=1e-3)


@given(seeds)
def test_the_approximation_is_the_papers_formula_in_any_order_of_terms(seed):
    counts, texts = block_counts(seed), some_texts(seed)
    x = unit_columns(counts)
    a, b, c = x[:W1, :N1], x[:W1, N1:], x[W1:, N1:]
    y2 = np.diag(np.linalg.norm(c, axis=0) ** -2) @ c.T @ texts.T[W1:]
    y1 = np.linalg.inv(a.T @ a) @ a.T @ (texts.T[:W1] - b @ y2)
    order = np.random.default_rng(seed).permutation(W1 + W2)
    found = project(fit(counts[order], n1=N1), texts[:, order])
    assert found == pytest.approx(np.vstack([y1, y2]).T, abs=1e-8)


@given(seeds)
def test_identity_1_holds_where_the_columns_of_c_share_no_terms(seed):
    def product(counts):
        return project(fit(counts, n1=N1), unit_columns(counts).T)

    assert product(block_counts(seed, disjoint=True)) == pytest.approx(np.eye(N1 + N2), abs=1e-9)
    assert product(block_counts(seed)) != pytest.approx(np.eye(N1 + N2), abs=1e-3)


def test_the_gram_matrix_is_right_for_rare_and_frequent_terms():
    rng = np.random.default_rng(0)
    a = rng.random((1500, 100)) * (rng.random((1500, 100)) < rng.choice([0.01, 0.5], (1500, 1)))
    assert np.triu(gram(sparse.csr_array(a))) == pytest.approx(np.triu(a.T @ a))


def test_empty_and_duplicate_articles_are_left_out_and_reported():
    extra = {"Again": ARTICLES["Cat"], "Twice": ARTICLES["Dog"] + " " + ARTICLES["Dog"], "No": "1."}
    space = fit_space(background_of(ARTICLES | extra))
    assert space.titles == tuple(ARTICLES)
    assert space.notes()[:2] == [
        "Left out as empty: 1 article (No).",
        "Left out as a duplicate of an earlier one: 2 articles (Again, Twice).",
    ]


def test_an_article_that_is_the_sum_of_two_others_still_gives_the_least_squares_fit():
    counts, texts = block_counts(1), some_texts(1)
    counts = np.column_stack([counts, counts[:, 0] + counts[:, 1]])
    space, x = fit(counts), unit_columns(counts)
    assert x @ project(space, texts).T == pytest.approx(x @ np.linalg.lstsq(x, texts.T)[0])
    assert "as a combination of others: 1 article" in space.notes()[0]


def test_an_empty_column_of_c_gets_no_weight():
    space = fit([[2, 0, 1], [1, 1, 3], [0, 2, 1]], n1=2)
    assert project(space, [[1, 3, 1]])[0, 2] == 0
    assert "only words of the first 2: 1 article (a2)" in space.notes()[0]


def test_short_articles_go_only_where_most_are_long():
    assert fit([[101, 1, 60], [0, 200, 40]]).titles == ("a0", "a1")
    assert len(fit([[101, 1, 60], [0, 2, 40]]).titles) == 3
    with pytest.raises(InputError, match="no article of more than 500"):
        fit([[101, 1]], min_words=500)


def test_similarities_and_unknown_words():
    space = fit_space(background_of())
    assert space.similarity("cats purr", "Cat cat bark", "overlap") == pytest.approx(2 / 10**0.5)
    assert space.similarity(ARTICLES["Cat"], ARTICLES["Dog"]) == pytest.approx(0, abs=1e-9)
    assert space.similarity(ARTICLES["Cat"], ARTICLES["Dog"], "esa") > 0.2
    assert space.top_topics("barking dogs")[0].title == "Dog"
    assert space.unknown_words("the zyzzyva, 12 cats") == ["zyzzyva"]
    assert space.similarity("zyzzyva", "cat") == space.similarity("", "", "overlap") == 0
    assert space.top_topics("zyzzyva") == []


def test_without_stop_words_to_is_from():
    pair = "to Berlin", "from Berlin"
    articles = background_of(ARTICLES | {"Gift": "A gift from me."})
    assert fit_space(articles).similarity(*pair) < 0.95
    stopped = fit_space(articles, SpaceOptions(remove_stop_words=True))
    assert stopped.similarity(*pair) == pytest.approx(1)


@pytest.fixture
def spaces(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path))
    return tmp_path / "cache" / "results"


def test_a_space_is_cached_by_its_corpus_and_options(spaces, monkeypatch):
    corpus, options = corpus_of(ARTICLES | {"No": "1."}), SpaceOptions(n1=3, tfidf=True)
    first = cache.load_space(corpus, options)
    cache.load_space(corpus)
    cache.load_space(corpus_of(), options)
    assert len(list(spaces.glob("*/space-*"))) == 3
    monkeypatch.setattr(cache, "fit_space", None)
    again = cache.load_space(corpus, options)
    assert (again.vectors(["a cheap cat"]) == first.vectors(["a cheap cat"])).all()
    assert again.notes() == first.notes()


def test_a_damaged_cache_is_fitted_again(spaces):
    expected = cache.load_space(corpus_of()).top_topics("cat")
    [file] = spaces.glob("*/space-*")
    file.write_bytes(file.read_bytes()[:300])
    assert cache.load_space(corpus_of()).top_topics("cat") == expected


def test_the_sample_has_its_function_words():
    background = sample_background()
    aardvark = background.counts[:, [background.titles.index("Aardvark")]].toarray().ravel()
    terms = {background.terms[term] for term in np.flatnonzero(aardvark)}
    assert {"aardvark", "mammal", "the", "be", "to"} <= terms
    assert background.commonest_terms(1) == ["be"]
