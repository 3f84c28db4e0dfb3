"""What the concept learner learns, and what it may not know."""

from dataclasses import replace

import numpy as np
import pytest

from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.windows import WindowOptions
from semcat_core.engine.orders import arrange
from semcat_core.engine.scoring import Scorer
from semcat_core.errors import InputError
from semcat_core.learners.base import UNMET, Part
from semcat_core.learners.concepts.learner import reviews
from semcat_core.learners.concepts.settings import MOST_WORDS, ConceptSettings
from semcat_core.learners.whispers.settings import WhispersSettings
from tests.streams import assert_same_snapshot, planted


def snapshot_of(documents, stop=None, settings=None):
    learner = (settings or ConceptSettings()).build(documents, 0)
    learner.advance(stop or len(documents))
    return learner.snapshot()


def groups_of(snapshot):
    words = np.array(snapshot.documents.target_words)
    return sorted(" ".join(words[snapshot.labels == n]) for n in set(snapshot.labels) - {UNMET})


def stimuli(*lines):
    return Documents.from_words((line.split()[0], line.split()[1:]) for line in lines)


TOY = stimuli(
    "dog fur tail bark",
    "apple sweet tree peel",
    "car wheel road drive",
    "cat fur tail purr",
    "pear sweet tree ripe",
    "bus wheel road ticket",
)


@pytest.fixture(scope="module")
def sample():
    dataset = load_dataset(DataSpec(windows=WindowOptions(max_per_target=60)))
    return replace(dataset, documents=arrange(dataset.documents, "shuffled", 0, None))


def test_one_mention_of_each_word_is_enough_for_a_toy():
    assert groups_of(snapshot_of(TOY, 3)) == ["apple", "car", "dog"]
    assert groups_of(snapshot_of(TOY)) == ["apple pear", "bus car", "cat dog"]


def test_a_decision_names_the_features_that_made_it():
    snapshot = snapshot_of(TOY, 4)
    decision = snapshot.decision
    terms = dict(zip(decision.parts, decision.terms[decision.probabilities.argmax()], strict=True))
    assert decision.chosen == snapshot.labels[TOY.target_numbers["dog"]] != decision.new
    assert terms[Part("context", "fur")] == terms[Part("context", "tail")] > 0
    assert (
        terms[Part("context", "purr")] == terms[Part("target", "cat")] == terms[Part("prior")] == 0
    )


def test_a_word_that_stays_alone_keeps_its_category_and_it_is_new_only_once():
    documents = stimuli("a x", "b y", "a x")
    first, later = snapshot_of(documents, 2), snapshot_of(documents)
    assert first.decision.new == first.decision.chosen
    assert later.decision.new is None
    assert first.word_identities.tolist() == later.word_identities.tolist() == [0, 1]


def test_words_that_share_nothing_stay_apart():
    documents = stimuli(*(f"w{n:02} x{n}" for n in range(40)))
    assert groups_of(snapshot_of(documents)) == list(documents.target_words)


def test_words_that_only_mention_each_other_come_together():
    documents = stimuli("salt pepper", "pepper salt", "knife fork", "fork knife")
    assert groups_of(snapshot_of(documents)) == ["fork knife", "pepper salt"]


def test_the_order_of_a_ready_made_context_does_not_matter():
    forwards = snapshot_of(stimuli("a x y z", "b u v", "c x u z")).decision
    backwards = snapshot_of(stimuli("a z y x", "b v u", "c z u x")).decision
    np.testing.assert_allclose(forwards.probabilities, backwards.probabilities)


@pytest.mark.parametrize(("kinds", "words"), [(2, 2), (2, 100), (10, 3), (30, 8)])
def test_one_set_of_defaults_finds_few_large_categories_and_many_small(kinds, words):
    random = np.random.default_rng(0)
    lines = [
        " ".join(
            [
                f"{kind}-{random.integers(words)}",
                *(f"{kind}f{n}" for n in random.integers(10, size=5)),
            ]
        )
        for kind in random.integers(kinds, size=30 * kinds * words)
    ]
    groups = groups_of(snapshot_of(stimuli(*lines)))
    assert len(groups) == kinds
    assert all(len({word.split("-")[0] for word in group.split()}) == 1 for group in groups)


@pytest.mark.parametrize("most", [1, 2, 3, 4])
def test_it_holds_no_more_categories_than_it_may(most):
    snapshot = snapshot_of(planted().documents, settings=ConceptSettings(categories=most))
    assert len(groups_of(snapshot)) == most


def test_identities_are_those_of_living_categories_and_without_recall_never_come_back():
    documents = planted(300, noise=0.8).documents
    learner, ended, living = ConceptSettings(recall=False).build(documents, 0), set(), set()
    for position in range(1, 301):
        learner.advance(position)
        snapshot = learner.snapshot()
        used = snapshot.weights.any(axis=0)
        now = set(snapshot.identities[used])
        assert (snapshot.identities[~used] == UNMET).all()
        assert len(now) == used.sum()
        assert not now & (ended | {UNMET})
        ended, living = ended | (living - now), now
    assert ended


def test_settled_categories_keep_their_identities_through_reviews():
    documents = planted(1500, noise=0.1).documents
    early, late = snapshot_of(documents, 500), snapshot_of(documents)
    assert early.word_identities.tolist() == late.word_identities.tolist()


def test_reviews_come_at_every_document_at_first_and_never_far_apart():
    assert reviews(12) == [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12]
    assert np.diff(reviews(200_000)).max() == 5000


@pytest.mark.parametrize("stop", [1, 700, reviews(2000)[-1] + 1])
def test_it_knows_nothing_of_later_documents_nor_whether_there_are_any(sample, stop):
    documents = sample.documents
    alone = documents.take(np.arange(stop))
    assert_same_snapshot(snapshot_of(alone), snapshot_of(documents, stop))


def test_it_beats_chinese_whispers_on_real_text(sample):
    scorer = Scorer(sample.documents.target_words, sample.gold)
    ours, theirs = (
        scorer(snapshot_of(sample.documents, settings=settings))
        for settings in (ConceptSettings(), WhispersSettings(neighbours=7))
    )
    assert ours["ami"] > theirs["ami"] + 0.03


def test_more_breadth_gives_fewer_categories(sample):
    narrow, broad = (
        groups_of(snapshot_of(sample.documents, settings=ConceptSettings(breadth=breadth)))
        for breadth in (5, 400)
    )
    assert len(narrow) > 1.5 * len(broad)


def test_a_list_with_many_small_categories_gets_smaller_ones_than_a_list_with_few_large(sample):
    documents, by_class = sample.documents, {}
    for number, word in enumerate(documents.target_words):
        by_class.setdefault(sample.gold.categories[word][0], []).append(number)
    classes = sorted(by_class.values(), key=len, reverse=True)

    def mean_size(lists, **settings):
        words = np.concatenate(lists)
        kept = documents.take(np.flatnonzero(np.isin(documents.targets, words)))
        return len(words) / len(groups_of(snapshot_of(kept, settings=ConceptSettings(**settings))))

    small, large = [each[:5] for each in classes], classes[:5]
    assert mean_size(small) < 0.6 * mean_size(large)
    assert mean_size(small) < 0.7 * mean_size(small, breadth=30)


def test_too_many_targets_are_refused_at_once():
    documents = Documents.from_words((str(n), []) for n in range(MOST_WORDS + 1))
    with pytest.raises(InputError, match="10,001 targets are too many"):
        ConceptSettings().build(documents, 0)
