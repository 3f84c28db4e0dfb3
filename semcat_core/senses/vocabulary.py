"""Which tokens of a corpus are content words, and where their contexts end."""

from collections.abc import Iterable

import numpy as np

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError

# A tag that gives a tag set away, and how that set's content tags begin.
_TAG_SETS = (
    ("NOUN", ("NOUN", "PROPN", "VERB", "ADJ", "ADV")),  # Universal Dependencies
    ("NN", ("N", "V", "J", "R", "AD", "AJ", "AV")),  # Penn and Brown
    ("ADJ", ("N", "V", "ADJ", "ADV")),  # CHAT
    ("", ("N", "V", "A", "D")),  # Sinica, as in the paper
)
_LEAST_CONTENT = 0.2  # With a smaller share of content tags, the tag set is an unknown one.


def content_classes(corpus: Corpus) -> tuple[str, ...]:
    """How the tags of nouns, verbs, adjectives and adverbs begin. Empty if that is unknown."""
    tags = [tag.upper() for tag in corpus.tags] if corpus.tagged else []
    if not tags:
        return ()
    present = {"", *tags}
    classes = next(classes for sign, classes in _TAG_SETS if sign in present)
    content = corpus.type_counts[[tag.startswith(classes) for tag in tags]].sum()
    tagged = corpus.type_counts[[bool(tag) for tag in tags]].sum()
    return classes if content >= _LEAST_CONTENT * tagged else ()


def content_lemmas(
    corpus: Corpus, classes: str = "", listed: Iterable[str] | None = None
) -> np.ndarray:
    """(types,): the lemma number of each content word, and NOT_A_WORD for the rest.

    A tagged token is judged by its tag, and any other by the language's stop list. A stop
    list of the user's, ``listed``, replaces that one, and holds for tagged tokens too.
    """
    chosen = tuple(classes.upper().replace(",", " ").split()) if corpus.tagged else ()
    prefixes = chosen or content_classes(corpus)
    stops = stop_words(corpus.language) if listed is None else set(map(word_key, listed))
    is_stop = np.array([lemma in stops for lemma in corpus.lemmas] + [True])
    keep = ~is_stop[corpus.type_lemmas]
    keep &= np.array([form.lower() not in stops for form in corpus.forms], bool)
    if prefixes:
        has_tag = np.array([bool(tag) for tag in corpus.tags])
        fits = np.array([tag.upper().startswith(prefixes) for tag in corpus.tags])
        if not fits.any():
            some = ", ".join(sorted(set(corpus.tags) - {""})[:12])
            raise InputError(f"No tag begins with {' or '.join(chosen)}. The corpus has {some}.")
        keep = np.where(has_tag | bool(chosen), fits & (keep | (listed is None)), keep)
    return np.where(keep, corpus.type_lemmas, NOT_A_WORD)


def clause_marks(language: str) -> tuple[str, ...]:
    """What ends a context inside a sentence: in the paper's Chinese, a comma does."""
    return ("，", ",") if language == "zh" else ()


def clause_starts(corpus: Corpus) -> np.ndarray:
    """The offsets of the paper's sentences, ending with the number of tokens."""
    marks = clause_marks(corpus.language)
    if not marks:
        return corpus.sentence_starts
    is_mark = np.array([form in marks for form in corpus.forms], bool)
    return np.union1d(corpus.sentence_starts, np.flatnonzero(is_mark[corpus.tokens]) + 1)


def lemma_of(corpus: Corpus, word: str) -> str:
    """The lemma under which a corpus counts a word: "plier" for "pliers"."""
    key = word_key(word, corpus.language)
    if key in corpus.lemmas:
        return key
    spelled = (
        lemma
        for form, lemma in zip(corpus.forms, corpus.type_lemmas, strict=True)
        if lemma != NOT_A_WORD and word_key(form, corpus.language) == key
    )
    return next((corpus.lemmas[lemma] for lemma in spelled), key)
