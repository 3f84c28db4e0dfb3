"""The fast filter against its plain twin, and what both filters tell about their particles."""

from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from scipy.special import softmax

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.bayescat.settings import FilterSettings, GibbsSettings, Scheme
from tests.learners.enumeration import log_joint
from tests.learners.plain_filter import PlainFilter
from tests.streams import planted

DOCUMENTS = planted(150, noise=0.6).documents
PRIORS = {"categories": 7, "alpha": 0.73, "beta": 0.31, "gamma": 0.57}
BOTH = pytest.mark.parametrize("revisits", [0, 4])


def assert_twins(documents, settings, seed):
    fast, plain = settings.build(documents, seed), PlainFilter(documents, settings, seed)
    for position in range(1, len(documents) + 1):
        fast.advance(position)
        plain.step()
        snapshot, (assignments, _) = fast.snapshot(), fast.hypotheses()
        every = np.repeat(assignments, fast.ancestry().copies, axis=0)
        np.testing.assert_array_equal(every, plain.assignments[plain.slots])
        slot = plain.slots[plain.reported]
        np.testing.assert_array_equal(snapshot.assignments, plain.assignments[slot])
        np.testing.assert_array_equal(snapshot.weights, plain.n_kt[slot])
        np.testing.assert_array_equal(snapshot.features.T, plain.m_kc[slot])
        assert snapshot.diagnostics == pytest.approx(
            {
                "log_evidence": plain.log_evidence,
                "effective_sample_size": plain.effective_sample_size,
                "distinct_particles": len(np.unique(plain.assignments, axis=0)),
            },
            rel=1e-10,
        )


@pytest.mark.parametrize("scheme", get_args(Scheme))
@pytest.mark.parametrize("below", [1.0, 0.6])
def test_every_particle_equals_the_plain_twins(scheme, below):
    settings = FilterSettings(particles=30, resampling=scheme, resample_below=below, **PRIORS)
    assert_twins(DOCUMENTS, settings, seed=5)


@given(st.integers(1, 25), st.integers(1, 6), st.sampled_from([3, 16, 17, 60]), st.integers(0, 99))
def test_the_twins_agree_on_long_and_repetitive_documents(particles, k, longest, seed):
    random = np.random.default_rng(seed)
    documents = Documents.from_words(
        (f"t{random.integers(5)}", [f"c{w}" for w in random.integers(9, size=length)])
        for length in random.integers(longest + 1, size=36)
    )
    priors = PRIORS | {"categories": k, "gamma": 3.7}
    assert_twins(documents, FilterSettings(particles=particles, **priors), seed)


@pytest.mark.parametrize("gamma", [1e-6, 0.1, 1e6])
@pytest.mark.parametrize(
    "settings",
    [
        FilterSettings(particles=20),
        FilterSettings(particles=20, resample_below=0.05),
        FilterSettings(particles=5, revisits=3, resample_below=0.05),
        GibbsSettings(sweeps=5),
    ],
)
def test_a_thousand_context_words_do_not_underflow(settings, gamma):
    random = np.random.default_rng(0)
    documents = Documents.from_words(
        (kind, [f"{kind}{w}" for w in random.zipf(1.3, size=1000) % 300]) for kind in "ab" * 12
    )
    learner = settings.model_copy(update={"gamma": gamma}).build(documents, 0)
    learner.advance(len(documents))
    snapshot = learner.snapshot()
    assert np.isfinite(list(snapshot.diagnostics.values())).all()
    if gamma == 0.1:
        assert not (snapshot.weights[0] * snapshot.weights[1]).any()
    if decision := snapshot.decision:
        np.testing.assert_allclose(
            softmax(decision.terms.sum(1)), decision.probabilities, atol=1e-8
        )


@BOTH
def test_a_decision_is_the_ratio_of_two_joint_probabilities(revisits):
    learner = FilterSettings(particles=6, revisits=revisits, **PRIORS).build(DOCUMENTS, 2)
    for position in range(1, 60):
        learner.advance(position)
        snapshot = learner.snapshot()
        decision, before = snapshot.decision, snapshot.assignments[:-1].tolist()
        for index, old, new in decision.revised:
            assert before[index] == new
            before[index] = old
        joints = np.array([log_joint(DOCUMENTS, [*before, k], **PRIORS) for k in range(7)])
        expected = joints[decision.candidates] - log_joint(DOCUMENTS, before, **PRIORS)
        if decision.new is not None:
            expected[decision.candidates == decision.new] += np.log(7 - len(set(before)))
        np.testing.assert_allclose(decision.terms.sum(axis=1), expected, atol=1e-9)
        np.testing.assert_allclose(decision.probabilities, softmax(expected), atol=1e-9)


@BOTH
def test_ancestry_and_disagreements_describe_the_particles(revisits):
    settings = FilterSettings(particles=12, revisits=revisits, lag=5, resample_below=0.9, **PRIORS)
    learner, earlier, disputes = settings.build(DOCUMENTS, 1), np.zeros((1, 0)), 0
    for position in range(1, 80):
        learner.advance(position)
        (assignments, weights), ancestry = learner.hypotheses(), learner.ancestry()
        settled = max(position - 1 - (5 if revisits else 0), 0)
        np.testing.assert_array_equal(assignments[:, :settled], earlier[ancestry.parents, :settled])
        np.testing.assert_array_equal(assignments[:, -1], ancestry.categories)
        np.testing.assert_array_equal(
            assignments[ancestry.reported], learner.snapshot().assignments
        )
        assert ancestry.copies.sum() == 12
        shares = np.tensordot(weights, np.eye(7)[assignments], 1)
        disputed = np.flatnonzero(np.count_nonzero(shares, axis=1) > 1)
        np.testing.assert_array_equal(learner.disagreements().documents, disputed)
        np.testing.assert_allclose(learner.disagreements().shares, shares[disputed])
        earlier, disputes = assignments, disputes + len(disputed)
    assert disputes > 100


@pytest.mark.parametrize("lag", [0, 6])
def test_revisions_are_reported_and_keep_within_the_lag(lag):
    learner = FilterSettings(particles=1, revisits=10, lag=lag).build(DOCUMENTS, 1)
    earlier, distances = learner.snapshot(), set()
    for position in range(1, 100):
        learner.advance(position)
        now = learner.snapshot()
        moved = np.flatnonzero(now.assignments[:-1] != earlier.assignments)
        assert now.decision.revised == tuple(
            (index, earlier.assignments[index], now.assignments[index]) for index in moved
        )
        living = now.identities[now.identities >= 0]
        assert len(set(living)) == len(living) == len(set(now.assignments))
        lasting = np.bincount(earlier.assignments, minlength=100) > 10  # more than can leave
        np.testing.assert_array_equal(now.identities[lasting], earlier.identities[lasting])
        distances |= set(position - 1 - moved)
        earlier = now
    assert distances == set(range(1, 7)) if lag else max(distances) > 60


@BOTH
def test_the_first_document_goes_to_category_zero(revisits):
    settings = FilterSettings(particles=3, revisits=revisits)
    assert {settings.build(DOCUMENTS, seed).advance(1)[0] for seed in range(20)} == {0}


def test_what_would_not_fit_in_memory_is_refused():
    with pytest.raises(ValidationError, match="at most 100 particles"):
        FilterSettings(revisits=1)
    with pytest.raises(ValidationError, match="particles × categories"):
        FilterSettings(particles=100_000)
    documents = Documents.from_words([("a", [f"c{word}" for word in range(2000)])])
    with pytest.raises(InputError, match=r"need 1\.6 GB"):
        FilterSettings(particles=100, revisits=1, categories=2000).build(documents, 0)


def test_particles_that_never_agree_are_stopped_at_the_limit(monkeypatch):
    monkeypatch.setattr("semcat_core.learners.bayescat.particle_filter.MAX_NODES", 5000)
    FilterSettings(particles=100).build(DOCUMENTS, 0).advance(150)
    flat = FilterSettings(particles=100, alpha=1e6, beta=1e6, gamma=1e6, resampling="systematic")
    with pytest.raises(InputError, match=r"at document \d+ .* more than 5,000 ways"):
        flat.build(DOCUMENTS, 0).advance(150)
