"""A corpus as integer arrays."""

import hashlib
import json
from collections.abc import Container
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from semcat_core.corpus.language.tokens import word_key

NOT_A_WORD = -1
"""The lemma number of punctuation and numbers."""

BLOCK = 2_000_000  # tokens


@dataclass(frozen=True, eq=False)
class Corpus:
    """Every token of a collection of texts, unfiltered.

    A *type* is a distinct (form, lemma, tag), and a token is a type number, so that anything
    decided about a word is decided once. A *source* is one article, transcript or file.
    Each ``*_starts`` array holds token offsets, and ends with the number of tokens.
    """

    language: str
    tokens: np.ndarray  # (tokens,) type numbers
    forms: tuple[str, ...]  # (types,) as written
    tags: tuple[str, ...]  # (types,) as written, and "" where there is none
    type_lemmas: np.ndarray  # (types,) numbers into `lemmas`, or NOT_A_WORD
    lemmas: tuple[str, ...]  # lower case
    sentence_starts: np.ndarray
    paragraph_starts: np.ndarray
    source_starts: np.ndarray
    titles: tuple[str, ...]  # (sources,)
    metadata: dict[str, list[Any]]  # columns of (sources,), such as age_months
    own_lemmas: bool = False  # the files gave the lemmas, not our lemmatiser
    has_text: bool = True  # False when only content lemmas were kept, as in the sample
    notes: tuple[str, ...] = ()  # what reading had to skip or repair
    classes: tuple[str, ...] = ()  # (types,) Universal tags; see `word_classes`
    encodings: tuple[str, ...] = ()  # of its text files, the commonest first

    @cached_property
    def type_counts(self) -> np.ndarray:
        """How often each type occurs."""
        counts = np.zeros(len(self.forms), np.int64)
        for start, stop in self.blocks():
            counts += np.bincount(self.tokens[start:stop], minlength=len(counts))
        return counts

    @cached_property
    def lemma_counts(self) -> np.ndarray:
        """How often each lemma occurs."""
        words = self.type_lemmas != NOT_A_WORD
        counts = np.bincount(self.type_lemmas[words], self.type_counts[words], len(self.lemmas))
        return counts.astype(np.int64)

    @cached_property
    def word_count(self) -> int:
        """The number of tokens that are words."""
        return int(self.lemma_counts.sum())

    @cached_property
    def tagged(self) -> bool:
        """Whether the corpus has part-of-speech tags."""
        return any(self.tags)

    @cached_property
    def word_classes(self) -> tuple[str, ...]:
        """(types,) each one's Universal tag, such as NOUN, or "" where that is unknown."""
        return self.classes or ("",) * len(self.forms)

    def in_classes(self, names: Container[str]) -> np.ndarray:
        """(types,) whether each one's Universal tag is among these."""
        return np.array([name in names for name in self.word_classes], bool)

    @cached_property
    def keys(self) -> list[str]:
        """(types,) each one's form, spelled as by ``word_key``."""
        return [word_key(form, self.language) for form in self.forms]

    @cached_property
    def content_hash(self) -> str:
        """A digest of everything in the corpus but how its files were saved."""
        digest = hashlib.sha256()
        for array in replace(self, notes=(), encodings=())._arrays().values():
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def blocks(self) -> list[tuple[int, int]]:
        """Spans of whole paragraphs, small enough that working on one takes little memory."""
        starts = self.paragraph_starts
        edges = starts[np.searchsorted(starts, np.arange(0, len(self.tokens), BLOCK))]
        return list(pairwise(np.union1d(edges, [len(self.tokens)]).tolist()))

    def sources_of(self, offsets: np.ndarray) -> np.ndarray:
        """The number of the source that holds each token, such as ``Documents.origins``."""
        return np.searchsorted(self.source_starts, offsets, "right") - 1

    def only(self, is_kept: np.ndarray) -> "Corpus":
        """Some of the sources as a corpus of their own, given (sources,) whether each is kept."""
        sizes, kept = np.diff(self.source_starts), np.flatnonzero(is_kept).tolist()
        dropped_before = np.cumsum(np.where(is_kept, 0, sizes))
        tokens = self.tokens[np.repeat(is_kept, sizes)]

        def moved(starts: np.ndarray) -> np.ndarray:
            sources = self.sources_of(starts[:-1])
            return np.append((starts[:-1] - dropped_before[sources])[is_kept[sources]], len(tokens))

        return replace(
            self,
            tokens=tokens,
            sentence_starts=moved(self.sentence_starts),
            paragraph_starts=moved(self.paragraph_starts),
            source_starts=np.append(0, np.cumsum(sizes[kept])),
            titles=tuple(self.titles[source] for source in kept),
            metadata={name: [cells[at] for at in kept] for name, cells in self.metadata.items()},
        )

    def written(self, start: int, stop: int) -> list[str]:
        """A stretch of tokens as they were written."""
        return [self.forms[token] for token in self.tokens[start:stop]]

    def save(self, file: Path | BinaryIO, *, compress: bool = False) -> None:
        """Write the corpus as one .npz file."""
        (np.savez_compressed if compress else np.savez)(file, **self._arrays())

    @classmethod
    def load(cls, file: Path | BinaryIO) -> "Corpus":
        """Read what ``save`` wrote."""
        with np.load(file, allow_pickle=False) as stored:
            parts = dict(stored)
        for name, value in json.loads(parts.pop("json").tobytes()).items():
            parts[name] = tuple(value) if isinstance(value, list) else value
        return cls(**parts)

    def _arrays(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        rest = {name: value for name, value in values.items() if name not in arrays}
        return arrays | {"json": np.frombuffer(json.dumps(rest).encode(), np.uint8)}
