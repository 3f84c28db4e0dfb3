"""Every sampler of BayesCat converges to the enumeration of all assignments."""

from functools import cache
from typing import get_args

import numpy as np
import pytest
from scipy.special import logsumexp

from semcat_core.corpus.documents import Documents
from semcat_core.learners.bayescat.gibbs import sweep
from semcat_core.learners.bayescat.kernels.tables import make_workspace
from semcat_core.learners.bayescat.settings import FilterSettings, GibbsSettings, Scheme
from tests.learners.enumeration import (
    PRIORS,
    STIMULI,
    TINY,
    enumerate_posterior,
    log_joint,
    together,
)

# Every document is so long that it is scored in chunks, and its probability underflows.
WIDE = Documents.from_words(
    [(target, [*context, *"abcdefghijklmnopqrstuvwxyz" * 12]) for target, context in STIMULI[:6]]
)
STREAMS = {"tiny": (TINY, PRIORS), "wide": (WIDE, PRIORS | {"gamma": 1000.0})}
schemes = pytest.mark.parametrize("scheme", get_args(Scheme))
thresholds = pytest.mark.parametrize("below", [1.0, 0.9, 0.05])


@cache
def exact(stream):
    return enumerate_posterior(*STREAMS[stream])


def estimate(stream, runs, **settings):
    """Pool runs by their evidence, which is unbiased for any number of particles."""
    documents, priors = STREAMS[stream]
    evidences, matrices = [], []
    for seed in range(runs):
        learner = FilterSettings(**priors, **settings).build(documents, seed)
        learner.advance(len(documents))
        evidences.append(learner.snapshot().diagnostics["log_evidence"])
        matrices.append(together(*learner.hypotheses()))
    weights = np.exp(np.array(evidences) - max(evidences))
    return logsumexp(evidences) - np.log(runs), np.average(matrices, axis=0, weights=weights)


def assert_exact(stream, evidence, matrix, tolerance):
    assert evidence == pytest.approx(exact(stream)[0], abs=tolerance)
    np.testing.assert_allclose(matrix, exact(stream)[1], atol=tolerance)


@pytest.mark.parametrize("stream", STREAMS)
def test_the_posteriors_are_not_trivial(stream):
    pairs = exact(stream)[1][np.triu_indices_from(exact(stream)[1], 1)]
    assert 0.02 < pairs.min() < pairs.max() < 0.98
    assert exact("wide")[0] / len(WIDE) < np.log(np.finfo(float).smallest_subnormal)


@schemes
@thresholds
def test_the_filter(scheme, below):
    found = estimate("tiny", 2, particles=100_000, resampling=scheme, resample_below=below)
    assert_exact("tiny", *found, 0.008)


@schemes
def test_the_filter_with_few_particles(scheme):
    assert_exact("tiny", *estimate("tiny", 400, particles=12, resampling=scheme), 0.04)


@schemes
@thresholds
@pytest.mark.parametrize("lag", [0, 2])
def test_the_filter_that_revisits(scheme, below, lag):
    settings = {"resampling": scheme, "resample_below": below, "lag": lag}
    assert_exact("tiny", *estimate("tiny", 100, particles=100, revisits=3, **settings), 0.025)


def test_the_filters_on_wide_windows():
    assert_exact("wide", *estimate("wide", 1, particles=100_000), 0.01)
    assert_exact("wide", *estimate("wide", 80, particles=100, revisits=2), 0.025)


@pytest.mark.parametrize("stream", STREAMS)
def test_gibbs(stream):
    documents, priors = STREAMS[stream]
    learner = GibbsSettings(**priors).build(documents, 0)
    space, samples = make_workspace(learner.model), []
    for number in range(20_000):
        sweep(learner.model, learner.tables, space, 0, number)
        samples.append(learner.tables.assignments.copy())
    np.testing.assert_allclose(together(samples), exact(stream)[1], atol=0.02)


@pytest.mark.parametrize("stream", STREAMS)
def test_the_trace_of_gibbs_is_the_log_joint_after_each_sweep(stream):
    documents, priors = STREAMS[stream]

    def fitted(sweeps):
        learner = GibbsSettings(**priors, sweeps=sweeps).build(documents, 3)
        learner.advance(len(documents))
        return learner.snapshot()

    joints = [log_joint(documents, fitted(n).assignments.tolist(), **priors) for n in range(1, 13)]
    assert len(set(joints)) > 3
    np.testing.assert_allclose(fitted(12).series["log_joint"], joints, rtol=1e-11)
    assert fitted(12).diagnostics["log_joint"] == pytest.approx(joints[-1])
