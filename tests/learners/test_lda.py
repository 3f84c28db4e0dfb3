"""LDA's snapshot against tomotopy's own account, and how batch learners report progress."""

import subprocess

import numpy as np
import pytest

from semcat_core.errors import InputError
from semcat_core.learners.bayescat.settings import GibbsSettings
from semcat_core.learners.lda.sampler import untrained_model
from semcat_core.learners.lda.settings import LdaSettings
from tests.streams import planted

DOCUMENTS = planted(200).documents


def test_a_word_has_the_topic_counts_of_its_documents():
    learner = LdaSettings(categories=6, alpha=0.5, sweeps=25).build(DOCUMENTS, 2**63 - 1)
    learner.advance(len(DOCUMENTS))
    windows = map(DOCUMENTS.words, range(len(DOCUMENTS)))
    settings = learner.settings.own_settings() | {"seed": 2**63 - 1}
    model = untrained_model(settings, ([target, *context] for target, context in windows))
    for _ in range(25):
        model.train(1, workers=1)
    snapshot = learner.snapshot()
    weights, features = np.zeros_like(snapshot.weights), np.zeros_like(snapshot.features)
    for index, document in enumerate(model.docs):
        target, *context = (model.vocabs[word] for word in document.words)
        topics = document.topics.tolist()
        np.add.at(weights[DOCUMENTS.target_numbers[target]], topics, 1)
        for word, topic in zip(context, topics[1:], strict=True):
            features[topic, DOCUMENTS.context_words.index(word)] += 1
        assert snapshot.assignments[index] == max(topics, key=topics.count)
    np.testing.assert_array_equal(snapshot.weights, weights)
    np.testing.assert_array_equal(snapshot.features, features)
    np.testing.assert_array_equal(snapshot.weights.sum(axis=0), model.get_count_by_topics())
    np.testing.assert_array_equal(model.alpha, 0.5)


@pytest.mark.parametrize("kind", [GibbsSettings, LdaSettings])
def test_batch_learners_report_progress_and_follow_their_seed(kind):
    fractions = []
    first, second = (kind(sweeps=30).build(DOCUMENTS, seed) for seed in (0, 2**32))
    one = first.advance(len(DOCUMENTS), None, lambda fraction, _: fractions.append(fraction))
    assert fractions == sorted(fractions) and 0 == fractions[0] < 0.5 < fractions[-1] < 1
    assert (one != second.advance(len(DOCUMENTS))).any()


@pytest.mark.parametrize("is_killed", [False, True])
def test_lda_samples_in_another_process_which_ends_with_the_work(monkeypatch, is_killed):
    children, start = [], subprocess.Popen

    def watched(*arguments, **options):
        children.append(start(*arguments, **options))
        return children[-1]

    def interrupt(fraction, message):
        if not is_killed:
            raise KeyboardInterrupt
        children[0].kill()

    monkeypatch.setattr(subprocess, "Popen", watched)
    with pytest.raises(InputError if is_killed else KeyboardInterrupt):
        LdaSettings(sweeps=100_000).build(DOCUMENTS, 0).advance(len(DOCUMENTS), None, interrupt)
    assert children[0].poll() is not None
