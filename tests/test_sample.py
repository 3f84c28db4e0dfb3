from collections import Counter

import pytest

from semcat_core.corpus.gold.standard import read_gold
from semcat_core.corpus.reading import read_corpus
from semcat_core.corpus.windows import cut_documents
from semcat_core.storage import SAMPLES


@pytest.fixture(scope="module")
def corpus():
    return read_corpus()


def test_the_samples_are_under_ten_megabytes():
    assert sum(path.stat().st_size for path in SAMPLES.rglob("*") if path.is_file()) < 10_000_000


def test_every_gold_noun_is_mentioned_fifteen_times(corpus):
    gold = read_gold()
    assert len(gold.words) >= 450
    assert 27 <= len({names[0] for names in gold.categories.values()}) <= 33
    assert min(cut_documents(corpus, gold.words)[1].mentions.values()) >= 15


def test_the_corpus_has_both_collections_and_no_sentences(corpus):
    assert Counter(corpus.metadata["collection"]) == {"wordnet": 117_659, "wikipedia": 10_033}
    assert not corpus.has_text and not {"the", "of", "is"} & set(corpus.forms)


def test_users_own_words_are_found(corpus):
    words = ["saw", "pliers", "fire", "trousers", "peas", "shelf", "bill", "mouse"]
    assert min(cut_documents(corpus, words)[1].mentions.values()) >= 5
