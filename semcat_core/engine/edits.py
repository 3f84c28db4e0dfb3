"""The edits that make a fork, and what each does to a stream of documents.

Documents are counted from 1, in the stream as the edits before have left it. A document keeps its
random numbers wherever it goes, and the vocabularies keep their sizes, so a fork is identical to
its original up to the first document that an edit touches.
"""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from semcat_core.corpus.documents import ALONE, FREE, Documents, Mention
from semcat_core.errors import InputError, excerpt

MAX_EDITS = 200

_ADDED_KEYS = 2**40  # Inserted documents have keys from here on, which no index reaches.
_LISTED = 8


class _Edit(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Drop(_Edit):
    """Leave some documents out."""

    kind: Literal["drop"]
    documents: tuple[int, ...] = Field(min_length=1)

    def apply(self, stream: Documents) -> Documents:
        return _kept(stream, np.delete(np.arange(len(stream)), self._indices(stream)))

    def describe(self, stream: Documents) -> str:
        first, *others = self._indices(stream)
        if not others:
            return f"Dropped {_named(stream, first)}."
        numbers = ", ".join(str(index + 1) for index in [first, *others][:_LISTED])
        end = ", …" if len(others) >= _LISTED else "."
        return f"Dropped {len(others) + 1:,} documents: {numbers}{end}"

    def _indices(self, stream: Documents) -> list[int]:
        return sorted({index_of(stream, number) for number in self.documents})


class DropWord(_Edit):
    """Leave out every document whose target is a word. It is still context for other words."""

    kind: Literal["drop-word"]
    word: str

    def apply(self, stream: Documents) -> Documents:
        return _kept(stream, np.flatnonzero(stream.targets != _target(stream, self.word)))

    def describe(self, stream: Documents) -> str:
        count = np.count_nonzero(stream.targets == _target(stream, self.word))
        return f"Dropped every document of {self.word} ({count:,})."


class Rewrite(_Edit):
    """Give a document other words."""

    kind: Literal["rewrite"]
    document: int
    mention: Mention

    def apply(self, stream: Documents) -> Documents:
        index, order = index_of(stream, self.document), np.arange(len(stream))
        order[index] = len(stream)
        edited = _with(stream, self.mention).take(order)
        return replace(edited, times=stream.times, fork_keys=stream.keys, forced=stream.forced)

    def describe(self, stream: Documents) -> str:
        return f"Rewrote {_named(stream, index_of(stream, self.document))} as “{self.mention}”."


class Insert(_Edit):
    """Add a document after another, or with 0 at the start. Its target may be a new word."""

    kind: Literal["insert"]
    after: int
    mention: Mention

    def apply(self, stream: Documents) -> Documents:
        place = index_of(stream, self.after) + 1 if self.after else 0
        key = max(stream.keys.max() + 1, _ADDED_KEYS)
        longer = replace(_with(stream, self.mention), fork_keys=np.append(stream.keys, key))
        return _placed(longer, len(stream), place)

    def describe(self, stream: Documents) -> str:
        place = f"after document {self.after:,}" if self.after else "at the start"
        return f"Inserted “{self.mention}” {place}."


class Move(_Edit):
    """Make a document the one with another number."""

    kind: Literal["move"]
    document: int
    to: int

    def apply(self, stream: Documents) -> Documents:
        keyed = replace(stream, fork_keys=stream.keys)
        return _placed(keyed, index_of(stream, self.document), index_of(stream, self.to))

    def describe(self, stream: Documents) -> str:
        return f"Moved {_named(stream, index_of(stream, self.document))} to place {self.to:,}."


class Force(_Edit):
    """Put a document in the category that a word has at that moment, or with None in a new one."""

    kind: Literal["force"]
    document: int
    beside: str | None

    def apply(self, stream: Documents) -> Documents:
        forced = np.full(len(stream), FREE) if stream.forced is None else stream.forced.copy()
        beside = ALONE if self.beside is None else _target(stream, self.beside)
        forced[index_of(stream, self.document)] = beside
        return replace(stream, forced=forced)

    def describe(self, stream: Documents) -> str:
        place = f"the category of {self.beside}" if self.beside else "a new category"
        return f"Forced {_named(stream, index_of(stream, self.document))} into {place}."


Edit = Annotated[Drop | DropWord | Rewrite | Insert | Move | Force, Field(discriminator="kind")]


class Fork(_Edit):
    """Edits, with a digest of the stream that they were made on."""

    original: str = ""
    edits: tuple[Edit, ...] = Field(min_length=1, max_length=MAX_EDITS)

    def apply(self, stream: Documents) -> Documents:
        """The fork's documents, given the original's in their order of reading."""
        if not stream.digest.startswith(self.original):
            raise InputError(
                "the fork's edits were made on other documents: its data or its order has changed"
            )
        for edit in self.edits:
            stream = edit.apply(stream)
        _check_forced(stream)
        return stream

    def describe(self, stream: Documents) -> list[str]:
        """A sentence for each edit, given the original's documents."""
        sentences = []
        for edit in self.edits:
            sentences.append(edit.describe(stream))
            stream = edit.apply(stream)
        return sentences


def index_of(stream: Documents, number: int) -> int:
    """The index of a document that is counted from 1."""
    if not 1 <= number <= len(stream):
        raise InputError(f"there is no document {number:,}: they count from 1 to {len(stream):,}")
    return number - 1


def _named(stream: Documents, index: int) -> str:
    return f"document {index + 1:,} (“{stream.mention(index)}”)"


def _target(stream: Documents, word: str) -> int:
    if word not in stream.target_numbers:
        raise InputError(f"{excerpt(word)} is no target of this run")
    return stream.target_numbers[word]


def _kept(stream: Documents, indices: np.ndarray) -> Documents:
    if not len(indices):
        raise InputError("that would drop every document, and leave nothing to learn from")
    return replace(stream, fork_keys=stream.keys).take(indices)


def _with(stream: Documents, mention: Mention) -> Documents:
    if unknown := [word for word in mention.context if word not in stream.context_numbers]:
        raise InputError(f"{excerpt(unknown[0])} is no context word of this run")
    if not (mention.target.strip() and 0 <= mention.before <= len(mention.context)):
        raise InputError("a document needs a target, which stands among its context words")
    return stream.followed_by([mention])


def _placed(stream: Documents, index: int, place: int) -> Documents:
    """The stream with one document in another place, where it has its neighbour's time."""
    others = np.delete(np.arange(len(stream)), index)
    moved = stream.take(np.insert(others, place, index))
    if moved.times is not None and len(others):
        moved.times[place] = moved.times[place - 1 if place else 1]
    return moved


def _check_forced(stream: Documents) -> None:
    if stream.forced is None:
        return
    for index in np.flatnonzero(stream.forced >= 0).tolist():
        beside = stream.forced[index]
        if beside not in stream.targets[:index]:
            raise InputError(
                f"document {index + 1:,} cannot go beside {stream.target_words[beside]}, which "
                "has not been heard by then"
            )
