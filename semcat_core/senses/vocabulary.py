"""Which tokens of a corpus are content words, and where their contexts end."""

from collections.abc import Iterable

import numpy as np

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.language.tags import CONTENT_CLASSES
from semcat_core.corpus.language.tokens import word_key
from semcat_core.corpus.windows import stop_types
from semcat_core.errors import InputError


def content_lemmas(
    corpus: Corpus, classes: str = "", listed: Iterable[str] | None = None
) -> np.ndarray:
    """(types,): the lemma number of each content word, and NOT_A_WORD for the rest.

    A token whose word class is known counts if it is a noun, a verb, an adjective or an adverb,
    and any other if it is not in the language's stop list. ``classes`` names the beginnings of
    the tags to keep instead, as the corpus writes them. A stop list of the user's, ``listed``,
    replaces the language's, and holds for tagged tokens too.
    """
    chosen = tuple(classes.upper().replace(",", " ").split()) if corpus.tagged else ()
    if chosen:
        judged = np.ones(len(corpus.tags), bool)
        fits = np.array([tag.upper().startswith(chosen) for tag in corpus.tags])
        if not fits.any():
            some = ", ".join(sorted(set(corpus.tags) - {""})[:12])
            raise InputError(f"No tag begins with {' or '.join(chosen)}. The corpus has {some}.")
    else:
        judged, fits = ~corpus.in_classes({""}), corpus.in_classes(CONTENT_CLASSES)
    unlisted = ~stop_types(corpus, listed)
    keep = np.where(judged, fits & (unlisted | (listed is None)), unlisted)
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
        for form, lemma in zip(corpus.keys, corpus.type_lemmas, strict=True)
        if lemma != NOT_A_WORD and form == key
    )
    return next((corpus.lemmas[lemma] for lemma in spelled), key)
