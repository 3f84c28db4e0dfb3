"""Documents: what a learner sees."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

MAX_TARGETS = 20_000

FREE, ALONE = -1, -2
"""In ``Documents.forced``: the learner chooses, or it must open a new category."""

_PIECE = 2_000_000  # words


@dataclass(frozen=True, eq=False)
class Documents:
    """A read-only stream of documents, each a target word and its context words.

    Code indexes documents from 0. A *position* counts the documents read so far, so users'
    "document d" is index d - 1.
    """

    target_words: tuple[str, ...]
    context_words: tuple[str, ...]
    targets: np.ndarray  # (documents,) int32 numbers into target_words
    contexts: np.ndarray  # (context tokens,) int32 numbers into context_words
    starts: np.ndarray  # (documents + 1,) int64 offsets into contexts
    before: np.ndarray  # (documents,) int32: how many context words precede the target
    origins: np.ndarray  # (documents,) int64: the target's token in the corpus, or -1
    times: np.ndarray | None = None  # (documents,) float: its text's time, or NaN, if any is dated
    time_column: str = ""  # what the times are, such as age_months
    # Only the documents of a fork have the rest.
    fork_keys: np.ndarray | None = None  # (documents,) int64: see ``keys``
    forced: np.ndarray | None = None  # (documents,) FREE, ALONE, or the target it must go beside
    added_targets: int = 0  # how many of the last target words the original lacks

    def __post_init__(self) -> None:
        for array in (self.targets, self.contexts, self.starts, self.before, self.origins):
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.targets)

    @classmethod
    def from_words(cls, stimuli: Iterable[tuple[str, Sequence[str]]]) -> "Documents":
        """Ready-made documents, taken as they are."""
        stimuli = list(stimuli)
        targets = _numbered(target for target, _ in stimuli)
        words = _numbered(word for _, context in stimuli for word in context)
        return cls(
            target_words=tuple(targets),
            context_words=tuple(words),
            targets=np.array([targets[target] for target, _ in stimuli], np.int32),
            contexts=np.array([words[w] for _, context in stimuli for w in context], np.int32),
            starts=np.cumsum([0, *(len(context) for _, context in stimuli)], dtype=np.int64),
            before=np.zeros(len(stimuli), np.int32),
            origins=np.full(len(stimuli), -1, np.int64),
        )

    @cached_property
    def lengths(self) -> np.ndarray:
        """The number of context words of each document."""
        return np.diff(self.starts)

    @property
    def keys(self) -> np.ndarray:
        """(documents,): what seeds each one's random numbers. It is its index before any fork."""
        return np.arange(len(self)) if self.fork_keys is None else self.fork_keys.copy()

    @cached_property
    def is_from_text(self) -> bool:
        """Whether the documents are windows on a text, and not ready-made."""
        return bool((self.origins >= 0).any())

    @cached_property
    def context_numbers(self) -> dict[str, int]:
        """Each context word's number."""
        return {word: number for number, word in enumerate(self.context_words)}

    @cached_property
    def target_numbers(self) -> dict[str, int]:
        """Each target word's number."""
        return {word: number for number, word in enumerate(self.target_words)}

    @cached_property
    def digest(self) -> str:
        """A digest of all that a learner can see. Users' names depend on it: never change it."""
        words = json.dumps([len(self), self.target_words, self.context_words])
        digest = hashlib.sha256(words.encode())
        for array in (self.targets, self.starts, self.before, self.contexts):
            for low, high in spans(0, len(array)):
                digest.update(np.ascontiguousarray(array[low:high], "<i8").data)
        return digest.hexdigest()

    def context(self, index: int) -> np.ndarray:
        """The context word numbers of one document."""
        return self.contexts[self.starts[index] : self.starts[index + 1]]

    def words(self, index: int) -> tuple[str, list[str]]:
        """The target and the context words of one document."""
        context = [self.context_words[word] for word in self.context(index)]
        return self.target_words[self.targets[index]], context

    def mention(self, index: int) -> "Mention":
        """One document in words, with its target's place among them."""
        target, context = self.words(index)
        return Mention(target, tuple(context), int(self.before[index]))

    def take(self, indices: np.ndarray) -> "Documents":
        """These documents in this order, with the same vocabularies."""
        lengths = self.lengths[indices]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        contexts = np.empty(starts[-1], self.contexts.dtype)
        for low, high in spans(0, len(lengths), int(lengths.max(initial=1))):
            tokens = ranges(self.starts[indices[low:high]], lengths[low:high])
            contexts[starts[low] : starts[high]] = self.contexts[tokens]
        return replace(
            self,
            targets=self.targets[indices],
            contexts=contexts,
            starts=starts,
            before=self.before[indices],
            origins=self.origins[indices],
            times=None if self.times is None else self.times[indices],
            fork_keys=None if self.fork_keys is None else self.fork_keys[indices],
            forced=None if self.forced is None else self.forced[indices],
        )

    def followed_by(self, added: Sequence["Mention"]) -> "Documents":
        """These documents and then some more, whose context words must be known.

        A new target goes to the end of the vocabulary, so that no other word's number changes.
        """
        new = [mention.target for mention in added if mention.target not in self.target_numbers]
        words = (*self.target_words, *dict.fromkeys(new))
        context = [self.context_numbers[word] for mention in added for word in mention.context]
        ends = self.starts[-1] + np.cumsum([len(mention.context) for mention in added])

        def longer(array: np.ndarray, values: ArrayLike) -> np.ndarray:
            return np.append(array, np.broadcast_to(values, len(added)).astype(array.dtype))

        return replace(
            self,
            target_words=words,
            targets=longer(self.targets, [words.index(mention.target) for mention in added]),
            contexts=np.append(self.contexts, np.array(context, self.contexts.dtype)),
            starts=longer(self.starts, ends),
            before=longer(self.before, [mention.before for mention in added]),
            origins=longer(self.origins, -1),
            times=None if self.times is None else longer(self.times, np.nan),
            fork_keys=None if self.fork_keys is None else longer(self.fork_keys, -1),
            forced=None if self.forced is None else longer(self.forced, FREE),
            added_targets=self.added_targets + len(words) - len(self.target_words),
        )


class Mention(NamedTuple):
    """One document, in words."""

    target: str
    context: tuple[str, ...]
    before: int = 0  # how many of the context words precede the target

    def __str__(self) -> str:
        before, after = self.context[: self.before], self.context[self.before :]
        return " ".join([*before, f"[{self.target}]", *after])


def spans(start: int, stop: int, words_each: int = 1) -> list[tuple[int, int]]:
    """A range of items in pieces, so that working on all the words of one takes little memory."""
    step = max(_PIECE // max(words_each, 1), 1)
    return [(low, min(low + step, stop)) for low in range(start, stop, step)]


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges with these starts and lengths, end to end."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def _numbered(words: Iterable[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(sorted(set(words)))}
