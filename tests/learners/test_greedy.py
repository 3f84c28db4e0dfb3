"""The greedy learner, on a case worked by hand."""

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.bayescat.settings import GreedySettings
from tests.streams import assert_same_snapshot, planted


def test_a_worked_case():
    # K = 3, α = β = γ = 1, two targets, two context words. Each score leaves out 1 / (n + Kα).
    stimuli = [("cat", ["fur"]), ("cat", ["fur", "fur"]), ("car", ["road"]), ("car", ["road"] * 2)]
    worked = [
        (0, [3 * 1 / 2 * 1 / 2]),
        (0, [2 * 2 / 3 * 2 / 3 * 3 / 4, 2 * 1 / 2 * 1 / 2 * 2 / 3]),
        (1, [3 * 1 / 4 * 1 / 5, 2 * 1 / 2 * 1 / 2]),
        (1, [3 * 1 / 4 * 1 / 5 * 2 / 6, 2 * 2 / 3 * 2 / 3 * 3 / 4, 1 * 1 / 2 * 1 / 2 * 2 / 3]),
    ]
    settings = GreedySettings(categories=3, alpha=1, beta=1, gamma=1)
    learner = settings.build(Documents.from_words(stimuli), 0)
    for read, (category, scores) in enumerate(worked):
        assert learner.advance(read + 1).tolist() == [category]
        decision = learner.snapshot().decision
        np.testing.assert_allclose(np.exp(decision.terms.sum(axis=1)) * (read + 3), scores)
        np.testing.assert_allclose(decision.probabilities, np.divide(scores, sum(scores)))


def test_it_takes_the_likeliest_category_whatever_the_seed():
    documents = planted(120).documents
    first, second = (GreedySettings().build(documents, seed) for seed in (1, 2))
    for position in range(1, 121):
        first.advance(position)
        decision = first.snapshot().decision
        assert decision.chosen == decision.candidates[decision.probabilities.argmax()]
    second.advance(120)
    assert_same_snapshot(first.snapshot(), second.snapshot())
    assert "log_evidence" not in first.snapshot().diagnostics
