"""Collect texts, raw or already analysed, into a Corpus."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.language import is_word, lemmatise, tokenise

_FULL_STOPS = frozenset(".!?。！？")
_ABBREVIATIONS = frozenset(["mr", "mrs", "ms", "dr", "st", "prof", "vs", "jr", "mt", "ca", "cf"])


class Token(NamedTuple):
    """A token that a file has analysed already. An empty lemma is left to the lemmatiser."""

    form: str
    lemma: str = ""
    tag: str = ""


class CorpusBuilder:
    """Start a source, add its paragraphs, repeat, and then build."""

    def __init__(self, language: str = "en") -> None:
        self.language = language
        self._types: defaultdict[str | Token, int] = defaultdict(count().__next__)
        self._tokens = array("i")
        self._sentences = array("q")
        self._paragraphs = array("q")
        self._sources = array("q")
        self._titles: list[str] = []
        self._metadata: list[Mapping[str, Any]] = []

    def start_source(self, title: str, metadata: Mapping[str, Any] | None = None) -> None:
        """Begin an article, a transcript or a file."""
        self._sources.append(len(self._tokens))
        self._titles.append(title)
        self._metadata.append(metadata or {})

    def add_text(self, paragraph: str) -> None:
        """Add a paragraph of raw text. Its sentences are found when the corpus is built."""
        self._paragraphs.append(len(self._tokens))
        self._tokens.extend(map(self._types.__getitem__, tokenise(paragraph, self.language)))

    def add_sentences(self, paragraph: Iterable[Sequence[Token]]) -> None:
        """Add a paragraph whose sentences and tokens are given."""
        self._paragraphs.append(len(self._tokens))
        for sentence in paragraph:
            self._sentences.append(len(self._tokens))
            self._tokens.extend(map(self._types.__getitem__, sentence))

    def build(self, *, has_text: bool = True) -> Corpus:
        """Lemmatise each type once, and find the sentences of raw text."""
        types = [Token(key) if isinstance(key, str) else key for key in self._types]
        tokens = np.frombuffer(self._tokens, np.int32)
        lemmas: defaultdict[str, int] = defaultdict(count().__next__)
        type_lemmas = [
            lemmas[token.lemma.lower() or lemmatise(token.form, self.language)]
            if is_word(token.form)
            else NOT_A_WORD
            for token in types
        ]
        paragraphs = np.union1d(np.asarray(self._paragraphs), [0, len(tokens)])
        breaks = np.append(self._sentences, self._sentence_breaks(tokens))
        columns = dict.fromkeys(name for row in self._metadata for name in row)
        return Corpus(
            language=self.language,
            tokens=tokens,
            forms=tuple(token.form for token in types),
            tags=tuple(token.tag for token in types),
            type_lemmas=np.array(type_lemmas, np.int32),
            lemmas=tuple(lemmas),
            sentence_starts=np.union1d(paragraphs, breaks),
            paragraph_starts=paragraphs,
            source_starts=np.append(self._sources, len(tokens)),
            titles=tuple(self._titles),
            metadata={name: [row.get(name) for row in self._metadata] for name in columns},
            own_lemmas=any(token.lemma for token in types),
            has_text=has_text,
        )

    def _sentence_breaks(self, tokens: np.ndarray) -> np.ndarray:
        """The offsets after each full stop of raw text, but for initials and abbreviations."""
        raw = [key if isinstance(key, str) else "" for key in self._types]
        is_stop = np.array([form in _FULL_STOPS for form in raw], bool)
        is_short = np.array(
            [
                (len(form) == 1 and form.isascii() and form.isalpha())
                or form.lower() in _ABBREVIATIONS
                for form in raw
            ],
            bool,
        )
        stops = np.flatnonzero(is_stop[tokens])
        abbreviated = is_short[tokens[stops - 1]] & (tokens[stops] == self._types.get(".", -1))
        return stops[~abbreviated] + 1
