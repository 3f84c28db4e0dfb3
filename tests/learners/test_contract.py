"""One set of checks, run on every learner."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import adjusted_mutual_info_score

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import LIKELIEST, NEW, UNMET, Steps
from semcat_core.learners.bayescat.settings import REVISING, FilterSettings
from semcat_core.learners.registry import MODELS
from semcat_core.learners.whispers.settings import WhispersSettings
from tests.streams import assert_same_snapshot, planted, planted_stimuli

ON_TEXT = {model: kind for model, kind in MODELS.items() if not kind.needs_features}
EVERY = {model: kind() for model, kind in ON_TEXT.items()} | {
    "revising": REVISING,
    "fixed lag": FilterSettings(particles=4, revisits=3, lag=10),
    "adaptive": FilterSettings(particles=50, resampling="systematic", resample_below=0.5),
    "never restart": WhispersSettings(restart=False),
}
INCREMENTAL = {name: settings for name, settings in EVERY.items() if not settings.batch}
every = pytest.mark.parametrize("settings", EVERY.values(), ids=EVERY)
incremental = pytest.mark.parametrize("settings", INCREMENTAL.values(), ids=INCREMENTAL)
DOCUMENTS = planted(200).documents


def learned(settings, documents=DOCUMENTS, stop=None, seed=1):
    learner = settings.build(documents, seed)
    learner.advance(stop or len(documents))
    return learner


@every
def test_one_seed_gives_one_result(settings):
    assert_same_snapshot(learned(settings).snapshot(), learned(settings).snapshot())


@pytest.mark.parametrize("model", ON_TEXT)
def test_planted_categories_are_found(model):
    documents = planted(1500, noise=0.1).documents
    # With topics to spare, LDA gives each of these 24 targets one of its own.
    settings = MODELS[model](categories=4) if model == "lda" else MODELS[model]()
    labels = learned(settings, documents).snapshot().labels
    assert adjusted_mutual_info_score([word[0] for word in documents.target_words], labels) > 0.6


@every
@pytest.mark.parametrize(
    "stimuli", [[("a", [])], [("a", ["x"])] * 3, [("a", []), ("b", []), ("a", ["x"] * 400)]]
)
def test_the_smallest_streams_are_learned(settings, stimuli):
    snapshot = learned(settings, Documents.from_words(stimuli)).snapshot()
    assert (snapshot.labels >= 0).all()
    assert np.isfinite([*snapshot.diagnostics.values(), *snapshot.weights.ravel()]).all()


@incremental
def test_single_steps_equal_one_leap_and_its_trace(settings):
    leaping, stepping = settings.build(DOCUMENTS, 1), settings.build(DOCUMENTS, 1)
    trace = np.empty((len(DOCUMENTS), len(DOCUMENTS.target_words)), np.int64)
    choices = leaping.advance(len(DOCUMENTS), trace)
    for index in range(len(DOCUMENTS)):
        assert stepping.advance(index + 1).tolist() == [choices[index]]
        snapshot = stepping.snapshot()
        assert snapshot.decision.chosen == choices[index]
        np.testing.assert_array_equal(snapshot.word_identities, trace[index])
        met = np.flatnonzero(snapshot.labels != UNMET)
        assert set(met) == set(DOCUMENTS.targets[: index + 1])
    assert_same_snapshot(leaping.snapshot(), stepping.snapshot())


@pytest.mark.parametrize("name", [name for name, each in EVERY.items() if each.reports_steps])
def test_the_steps_are_those_of_each_documents_decision(name):
    leaping, stepping = (EVERY[name].build(DOCUMENTS, 1) for _ in range(2))
    shape = 120, len(DOCUMENTS.target_words)
    steps = Steps.blank(*shape)
    leaping.advance(shape[0], np.empty(shape, np.int64), steps=steps)
    for index in range(shape[0]):
        stepping.advance(index + 1)
        snapshot = stepping.snapshot()
        decision, listed = snapshot.decision, steps.candidates[index] != UNMET
        if decision is None or steps.causes[index].any():
            continue  # What followed the decision may have changed the categories.
        assert steps.chosen[index] == snapshot.identities[decision.chosen]
        likeliest = np.sort(decision.probabilities)[::-1][:LIKELIEST]
        np.testing.assert_allclose(
            steps.probabilities[index, listed], likeliest[: listed.sum()], atol=1e-6
        )
        assert not likeliest[listed.sum() :].any()
        for identity, found in zip(steps.candidates[index, listed], likeliest, strict=False):
            number = (
                decision.new if identity == NEW else snapshot.identities.tolist().index(identity)
            )
            assert decision.probabilities[decision.candidates == number] == pytest.approx([found])


@incremental
def test_a_checkpoint_resumes_in_a_new_learner_and_in_a_used_one(settings):
    checkpoint = learned(settings, stop=77).checkpoint()
    assert all(array.dtype.kind in "biuf" for array in checkpoint.values())
    for learner in (settings.build(DOCUMENTS, 1), learned(settings), learned(settings, stop=5)):
        learner.restore(checkpoint)
        for stop in (78, 150):
            learner.advance(stop)
            assert_same_snapshot(learner.snapshot(), learned(settings, stop=stop).snapshot())


@incremental
def test_a_snapshot_does_not_change_when_the_learner_goes_on(settings):
    learner = learned(settings, stop=50)
    snapshot = learner.snapshot()
    learner.advance(200)
    assert_same_snapshot(snapshot, learned(settings, stop=50).snapshot())


@incremental
def test_the_future_does_not_reach_the_past(settings):
    past = planted_stimuli(200)
    futures = [Documents.from_words(past + planted_stimuli(300, seed)) for seed in (1, 2)]
    assert futures[0].context_words == futures[1].context_words
    assert_same_snapshot(*(learned(settings, each, 200).snapshot() for each in futures))


@incremental
@pytest.mark.parametrize("stop", [2, 9, 123])
def test_the_parts_of_a_decision_add_up_to_the_learners_own_numbers(settings, stop):
    decision = learned(settings, stop=stop).snapshot().decision
    totals = decision.terms.sum(axis=1)
    assert decision.terms.shape == (len(decision.candidates), len(decision.parts))
    assert decision.chosen in decision.candidates
    if decision.unit == "log-odds":
        np.testing.assert_allclose(softmax(totals), decision.probabilities, atol=1e-9)
    elif totals.sum():
        np.testing.assert_allclose(totals / totals.sum(), decision.probabilities, atol=1e-9)
