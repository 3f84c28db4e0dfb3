"""Collect texts, raw or already analysed, into a Corpus."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import ArrayLike

from semcat_core.corpus.corpus import BLOCK, NOT_A_WORD, Corpus
from semcat_core.corpus.language.lemmas import given_lemma, lemmatise
from semcat_core.corpus.language.tokens import is_word, normalise, spaced, split_chunk
from semcat_core.progress import Progress, silent

_FULL_STOP = regex.compile(r"""\p{STerm}["'\p{Pe}\p{Pf}]*$""")
_ABBREVIATION = regex.compile(
    r"\W*(?:\p{Lu}|(?:\p{L}\.)+\p{L}|(?i:mr|mrs|ms|dr|st|prof|vs|jr|mt|ca|cf|c|pp|mme))\."
)
_MOST_CHUNKS = 2_000_000
_BATCH = 16_000_000  # characters


class Token(NamedTuple):
    """A token that a file has analysed already. An empty lemma is left to the lemmatiser."""

    form: str
    lemma: str = ""
    tag: str = ""  # as written
    word_class: str = ""  # the Universal tag that it stands for


def ends_sentence(chunk: str) -> bool:
    """Whether text without spaces ends in a full stop that is no abbreviation's."""
    if not chunk or chunk[-1].isalnum() or chunk[-1] in ",;:":
        return False
    if chunk[-1] == "." and len(chunk) > 5 and chunk[:-1].isalpha():  # the usual case, quickly
        return True
    return _FULL_STOP.search(chunk) is not None and not _ABBREVIATION.fullmatch(chunk)


class _Chunks(dict[str, bytes]):
    """The packed type numbers of what stands between spaces, so that each is tokenised once.

    The token that ends a sentence is stored with its bits inverted.
    """

    def __init__(self, types: defaultdict[Any, int], language: str) -> None:
        self.types, self.language = types, language

    def __missing__(self, chunk: str) -> bytes:
        if len(self) >= _MOST_CHUNKS:
            self.clear()
        numbers = list(map(self.types.__getitem__, split_chunk(chunk, self.language)))
        if ends_sentence(chunk):
            numbers[-1] = ~numbers[-1]
        packed = self[chunk] = array("i", numbers).tobytes()
        return packed


class CorpusBuilder:
    """Start a source, add its paragraphs, repeat, and then build."""

    def __init__(self, language: str = "en") -> None:
        self.language = language
        self._types: defaultdict[str | Token, int] = defaultdict(count().__next__)
        self._chunks = _Chunks(self._types, language)
        self._tokens = array("i")
        self._sentences = array("q")
        self._paragraphs = array("q")
        self._sources = array("q")  # numbers into the paragraphs
        self._waiting: list[str] = []  # paragraphs of raw text
        self._waiting_size = 0
        self._titles: list[str] = []
        self._metadata: defaultdict[str, list[Any]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._tokens)

    def start_source(self, title: str, metadata: Mapping[str, Any] | None = None) -> None:
        """Begin an article, a transcript or a file."""
        for name, value in (metadata or {}).items():
            self._padded(name).append(value)
        self._sources.append(len(self._paragraphs) + len(self._waiting))
        self._titles.append(title)
        self.add_text("")

    def add_text(self, paragraph: str) -> None:
        """Add a paragraph of raw text. An empty one only ends the paragraph before it."""
        if not (paragraph or self._waiting):
            self._paragraphs.append(len(self._tokens))
            return
        self._waiting.append(spaced(paragraph, self.language))
        self._waiting_size += len(paragraph) + 1
        if self._waiting_size > _BATCH:
            self._tokenise_waiting()

    def add_sentences(self, paragraph: Iterable[Sequence[Token]]) -> None:
        """Add a paragraph whose sentences and tokens are given."""
        self.add_text("")
        for sentence in paragraph:
            self.add_sentence(sentence)

    def add_sentence(self, sentence: Sequence[Token]) -> None:
        """Add a sentence to the last paragraph."""
        self._tokenise_waiting()
        self._sentences.append(len(self._tokens))
        self._tokens.extend(map(self._types.__getitem__, sentence))

    def build(
        self, *, has_text: bool = True, notes: Sequence[str] = (), progress: Progress = silent
    ) -> Corpus:
        """Lemmatise each type once. Nothing can be added afterwards."""
        self._tokenise_waiting()
        self._chunks.clear()
        tokens = np.frombuffer(self._tokens, np.int32)
        breaks = np.append(self._sentences, _take_sentence_breaks(tokens))
        paragraphs = _merged(self._paragraphs, [0, len(tokens)])
        types = list(self._types)
        forms = tuple(key if isinstance(key, str) else normalise(key.form) for key in types)
        lemmas: defaultdict[str, int] = defaultdict(count().__next__)
        type_lemmas = array("i")
        for number, (key, form) in enumerate(zip(types, forms, strict=True)):
            if number % 20_000 == 0:
                progress(number / len(types), "Lemmatising")
            lemma = self._lemma(key, form)
            type_lemmas.append(lemmas[lemma] if lemma else NOT_A_WORD)
        classes = tuple("" if isinstance(key, str) else key.word_class for key in types)
        return Corpus(
            language=self.language,
            tokens=tokens,
            forms=forms,
            tags=tuple("" if isinstance(key, str) else key.tag for key in types),
            type_lemmas=np.asarray(type_lemmas),
            lemmas=tuple(lemmas),
            sentence_starts=_merged(paragraphs, breaks),
            paragraph_starts=paragraphs,
            source_starts=np.append(np.asarray(self._paragraphs)[self._sources], len(tokens)),
            titles=tuple(self._titles),
            metadata={name: self._padded(name) for name in self._metadata},
            own_lemmas=any(key.lemma for key in types if isinstance(key, Token)),
            has_text=has_text,
            notes=tuple(notes),
            classes=classes if any(classes) else (),
        )

    def _tokenise_waiting(self) -> None:
        """Arrow splits at the spaces, so that Python sees each distinct chunk of a batch once."""
        if not self._waiting:
            return
        paragraphs = pc.utf8_split_whitespace(pa.array(self._waiting, pa.large_string()))
        coded = paragraphs.flatten().dictionary_encode()
        distinct = list(map(self._chunks.__getitem__, coded.dictionary.to_pylist()))
        _, ends, packed = pa.array(distinct, pa.large_binary()).take(coded.indices).buffers()
        offsets = np.frombuffer(ends, np.int64)[paragraphs.offsets.to_numpy()]
        self._paragraphs.extend((len(self._tokens) + offsets[:-1] // 4).tolist())
        self._tokens.frombytes(memoryview(packed).cast("B")[: offsets[-1]])
        self._waiting, self._waiting_size = [], 0

    def _padded(self, name: str) -> list[Any]:
        """A column of metadata, with a value for every source so far."""
        column = self._metadata[name]
        column += [None] * (len(self._titles) - len(column))
        return column

    def _lemma(self, key: str | Token, form: str) -> str:
        """Empty for punctuation and numbers."""
        if not is_word(form):
            return ""
        if isinstance(key, str):
            return lemmatise(form, self.language)
        if key.word_class == "PUNCT":  # Penn writes a bracket as -LRB-.
            return ""
        if is_word(key.lemma):
            return given_lemma(key.lemma, form, self.language)
        return lemmatise(form, self.language, key.word_class)


def _merged(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    """As np.union1d, which hashes, and is many times slower on offsets that are in order."""
    offsets = np.sort(np.append(first, second), kind="stable")
    return offsets[np.diff(offsets, prepend=-1) > 0]


def _take_sentence_breaks(tokens: np.ndarray) -> np.ndarray:
    """The offsets after the inverted tokens, which are put right."""
    ends = [np.flatnonzero(tokens[at : at + BLOCK] < 0) + at for at in range(0, len(tokens), BLOCK)]
    last = np.concatenate([np.zeros(0, np.int64), *ends])
    tokens[last] = ~tokens[last]
    return last + 1
