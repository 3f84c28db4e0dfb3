"""A titled collection as a term × article table of counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.language.lemmas import lemmatise
from semcat_core.corpus.language.tokens import is_word, tokenise, word_key
from semcat_core.storage import SAMPLES

SAMPLE_FILES = (SAMPLES / "corpus.npz", SAMPLES / "function_words.csv.xz")


@dataclass(frozen=True, eq=False)
class Background:
    """The articles whose titles become topics. A term is a lemma."""

    counts: sparse.csc_array  # (terms, articles)
    terms: tuple[str, ...]
    titles: tuple[str, ...]
    language: str = "en"
    spellings: Mapping[str, str] = field(default_factory=dict)  # a corpus's own lemma of each word

    @classmethod
    def from_corpus(cls, corpus: Corpus, sources: Sequence[int] | None = None) -> "Background":
        """Count the terms of each of a corpus's sources, or of some of them."""
        spans = list(pairwise(corpus.source_starts))
        sources = range(len(spans)) if sources is None else sources
        rows, counts = [], []
        for source in sources:
            tokens = corpus.type_lemmas[corpus.tokens[slice(*spans[source])]]
            found, times = np.unique(tokens[tokens != NOT_A_WORD], return_counts=True)
            rows.append(found.astype(np.int32))
            counts.append(times.astype(np.int32))
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        table = sparse.csc_array(
            (np.concatenate(counts), np.concatenate(rows), starts), (len(corpus.lemmas), len(rows))
        )
        titles = tuple(corpus.titles[source] for source in sources)
        return cls(table, corpus.lemmas, titles, corpus.language, _own_spellings(corpus))

    def terms_of(self, text: str) -> list[str]:
        """A text's terms, in order, spelled as the articles' are. Numbers are no terms."""
        forms = filter(is_word, tokenise(text, self.language))
        return [
            self.spellings.get(word_key(f, self.language)) or lemmatise(f, self.language)
            for f in forms
        ]

    def commonest_terms(self, count: int) -> list[str]:
        """The terms that the most articles have."""
        articles = np.bincount(self.counts.indices)
        return [self.terms[term] for term in np.argsort(-articles, kind="stable")[:count]]

    def select(self, articles: Sequence[int]) -> "Background":
        """Some of the articles, with only the terms that they use."""
        counts = self.counts[:, articles]
        used = np.flatnonzero(np.bincount(counts.indices, minlength=len(self.terms)))
        return replace(
            self,
            counts=counts[used],
            terms=tuple(self.terms[term] for term in used),
            titles=tuple(self.titles[article] for article in articles),
        )


def sample_background() -> Background:
    """The sample's Wikipedia leads, with the function words that its corpus leaves out."""
    corpus, function_words = Corpus.load(SAMPLE_FILES[0]), SAMPLE_FILES[1]
    leads = [n for n, name in enumerate(corpus.metadata["collection"]) if name == "wikipedia"]
    content = Background.from_corpus(corpus, leads)
    table = pd.read_csv(function_words, keep_default_na=False)
    spellings = {word: lemmatise(word) for word in table["word"].unique()}
    terms = pd.Index(dict.fromkeys([*content.terms, *spellings.values()]))
    rows = terms.get_indexer(table["word"].map(spellings))
    places = rows, np.searchsorted(leads, table["source"])
    counts = sparse.csc_array((table["count"], places), (len(terms), len(leads)), np.int32)
    content.counts.resize(counts.shape)
    return replace(
        content,
        counts=counts + content.counts,
        terms=tuple(terms),
        spellings={**content.spellings, **spellings},
    )


def _own_spellings(corpus: Corpus) -> dict[str, str]:
    """Each word's most frequent lemma, where a corpus's lemmas are not our lemmatiser's."""
    if not corpus.own_lemmas:
        return {}
    return {
        corpus.keys[kind]: corpus.lemmas[corpus.type_lemmas[kind]]
        for kind in np.argsort(corpus.type_counts, kind="stable")
        if corpus.type_lemmas[kind] != NOT_A_WORD
    }
