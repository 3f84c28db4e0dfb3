from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from semcat_core.corpus import corpus as corpus_module
from semcat_core.corpus import documents as documents_module
from semcat_core.corpus import windows
from semcat_core.corpus.reading import read_corpus
from semcat_core.corpus.windows import WindowOptions, cut_documents, frequent_words
from semcat_core.errors import InputError
from tests.corpus.texts import KEEP_ALL, corpus_of, cut, listed, mentions, write

WORDS = ["dog", "cat", "polar", "bear", "fur", "tail", "the", "of", ",", "."]
TARGETS = ["dog", "bear", "polar bear", "bear fur"]


def plain_documents(paragraphs, window, floor):
    """The method, a word at a time."""
    counts, documents = Counter(word for words in paragraphs for word in words), []
    for words in paragraphs:
        kept, at = [], 0
        while at < len(words):
            pair = " ".join(words[at : at + 2])
            word = pair if pair in TARGETS else words[at]
            at += len(word.split())
            if word in TARGETS or (word in WORDS[:6] and counts[word] >= floor):
                kept.append(word)
        for at, word in enumerate(kept):
            if word in TARGETS:
                documents.append((word, kept[max(at - window, 0) : at] + kept[at + 1 :][:window]))
    return documents


@given(
    st.lists(st.lists(st.sampled_from([*WORDS, "polar bear fur"]), max_size=25), min_size=1),
    st.integers(1, 4),
    st.integers(1, 6),
    st.integers(1, 50),
)
def test_documents_equal_those_of_a_plain_twin(paragraphs, window, floor, block):
    texts = [" ".join(words) for words in paragraphs]
    expected = plain_documents([text.split() for text in texts], window, floor)
    assume(expected)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus_module, "BLOCK", block)
        patch.setattr(documents_module, "_PIECE", block)
        options = WindowOptions(**KEEP_ALL | {"window": window, "min_count": floor})
        documents, _ = cut_documents(corpus_of(*texts), TARGETS, options)
        assert listed(documents) == expected
        assert listed(documents.take(np.arange(len(documents))[::-1])) == expected[::-1]
        digest = documents.digest
    assert digest == cut_documents(corpus_of(*texts), TARGETS, options)[0].digest


def test_a_case_worked_by_hand():
    corpus = corpus_of("Old men walked the big dogs. They barked at 3 cats!", "Wolves howled.")
    documents, _ = cut_documents(corpus, ["dog"], WindowOptions(**KEEP_ALL, window=3))
    assert listed(documents) == [("dog", ["man", "walk", "big", "bark", "cat"])]
    assert (documents.before[0], documents.origins[0]) == (3, 5)
    assert cut(corpus, ["dog"], boundary="sentence") == [("dog", ["old", "man", "walk", "big"])]


def test_targets_match_as_listed_and_in_the_other_number():
    corpus = corpus_of(
        "A saw, saws, see. Pliers. Shelves, shelf. Mice. Trained on a train. He does. "
        "Glove, gloves. Glass, glasses. Jean in jeans. The can."
    )
    expected = {"saw": 2, "pliers": 1, "shelf": 2, "mouse": 1, "train": 1, "doe": 0}
    expected |= {"gloves": 2, "glass": 1, "glasses": 1, "jeans": 1, "can": 1}
    assert mentions(corpus, list(expected)) == expected


def test_phrases():
    corpus = corpus_of(
        "Polar bears, a polar-bear, a polar_bear and a bear. It is polar. Bear with me.",
        "Chests of drawers, a yo yo, yoyos, and M&Ms.",
    )
    expected = {"polar bear": 3, "bear": 2, "chest of drawers": 1, "yo-yo": 2, "m&m": 1}
    assert mentions(corpus, list(expected)) == expected


def test_tags_tell_verbs_from_nouns(tmp_path):
    text = "I/PRP saw/VBD a/DT saw/NN ./.\nThey/PRP train/VBP on/IN trains/NNS ./.\nRun/VB run/VB"
    corpus = read_corpus(write(tmp_path, "tagged.txt", text))
    assert mentions(corpus, ["saw", "train"]) == {"saw": 1, "train": 2}
    assert mentions(corpus, ["saw", "train"], nouns_only=True) == {"saw": 1, "train": 1}
    assert frequent_words(corpus, WindowOptions(), 5) == {"train": 2, "saw": 1}


def test_the_floor_is_per_million_and_never_drops_a_target():
    corpus = corpus_of("dog cat tail tail fur fur fur " + "the " * 93)
    assert cut(corpus, ["cat", "dog"], min_per_million=25_000)[0] == ("dog", ["cat", *["fur"] * 3])


def test_an_edited_stop_list_replaces_the_default_and_goes_by_lemma():
    corpus = corpus_of("The dog went home")
    assert cut(corpus, ["dog"], stop_words=("GO", "dog")) == [("dog", ["the", "home"])]


def test_the_cap_takes_one_fixed_sample_and_rare_targets_are_reported():
    corpus = corpus_of(*(f"dog w{n}" for n in range(50)), *["cat"] * 6, "owl")
    options = WindowOptions(min_count=1, max_per_target=10)
    documents, audit = cut_documents(corpus, ["dog", "cat", "owl", "yak"], options)
    assert Counter(target for target, _ in listed(documents)) == {"dog": 10, "cat": 6}
    assert list(documents.origins[:10]) != list(range(0, 20, 2))
    assert listed(documents) == listed(cut_documents(corpus, ["cat", "dog"], options)[0])
    assert (audit.left_out, audit.mentions["dog"]) == (("owl", "yak"), 50)


def test_too_many_context_words_are_refused(monkeypatch):
    monkeypatch.setattr(windows, "MAX_CONTEXT_WORDS", 19)
    with pytest.raises(InputError, match="2 documents with a window of 5 are over the limit"):
        cut(corpus_of("dog dog"), ["dog"])
