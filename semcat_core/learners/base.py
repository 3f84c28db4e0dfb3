"""What every learner offers, and what it reports.

The state after d documents depends on the settings, the seed and d alone: never on step sizes,
on a restore, on whether a trace was asked for, or on what was looked at.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import BaseModel, ConfigDict

from semcat_core.corpus.documents import Documents
from semcat_core.progress import Progress, silent

UNMET = -1
"""The category, and the identity, of a word that has not been met."""

Checkpoint = dict[str, np.ndarray]
"""Enough to resume a learner: assignments, not count tables. Plain numeric arrays only."""


class Part(NamedTuple):
    """One reason for a decision. The prior has no word."""

    kind: Literal["prior", "target", "context", "neighbour"]
    word: str = ""


@dataclass(frozen=True, eq=False)
class Decision:
    """How the latest document was decided, from the counts as they stood just before it."""

    chosen: int  # a category number, as in the snapshot taken after the document
    candidates: np.ndarray  # (C,) category numbers; all the empty ones count as one
    probabilities: np.ndarray  # (C,) the learner's own numbers (for votes, each one's share)
    parts: tuple[Part, ...]  # (P,)
    terms: np.ndarray  # (C, P) each row adds up to that candidate's log score, or to its votes
    unit: Literal["log-odds", "votes"] = "log-odds"
    new: int | None = None  # the candidate that stands for a new category
    revised: tuple[tuple[int, int, int], ...] = ()  # (document index, old category, new category)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """What a learner believes after ``position`` documents. It shares no memory with the learner.

    A category's *number* is its column here. Its *identity* is a key of 0 or more that lasts as
    long as the category does, such as the document that founded it. Names and colours follow
    the identity.
    """

    documents: Documents
    position: int
    weights: np.ndarray  # (targets, K) how much of each word is in each category
    labels: np.ndarray  # (targets,) each word's hard category, or UNMET
    identities: np.ndarray  # (K,) UNMET for an empty category
    assignments: np.ndarray  # (position,) the category that each document is in now
    decision: Decision | None = None
    diagnostics: Mapping[str, float] = field(default_factory=dict)
    series: Mapping[str, np.ndarray] = field(default_factory=dict)  # such as a log joint by sweep
    own_features: np.ndarray | None = None  # (K, context words), if not its documents' counts

    @classmethod
    def blank(cls, documents: Documents) -> "Snapshot":
        """The snapshot of a learner that has read nothing."""
        targets, nothing = len(documents.target_words), np.zeros(0, np.int64)
        return cls(documents, 0, np.zeros((targets, 0)), np.full(targets, UNMET), nothing, nothing)

    @cached_property
    def features(self) -> np.ndarray:
        """(K, context words): how strongly each context word goes with each category."""
        if self.own_features is not None:
            return self.own_features
        shape = (len(self.identities), len(self.documents.context_words))
        rows = np.repeat(self.assignments.astype(np.int64), self.documents.lengths[: self.position])
        cells = rows * shape[1] + self.documents.contexts[: len(rows)]
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)

    @cached_property
    def word_identities(self) -> np.ndarray:
        """(targets,): the identity of each word's hard category, or UNMET."""
        return np.append(self.identities, UNMET)[self.labels]


def hard_labels(weights: np.ndarray) -> np.ndarray:
    """Each word's category: the first with the largest n_kt² / n_k. ``weights`` is (words, K)."""
    sizes = weights.sum(axis=0)
    strengths = weights * weights / np.where(sizes > 0, sizes, 1)
    return np.where(weights.any(axis=1), strengths.argmax(axis=1), UNMET)


class Learner(Protocol):
    """A model that reads a stream of documents."""

    position: int

    def advance(
        self, stop: int, trace: np.ndarray | None = None, progress: Progress = silent
    ) -> np.ndarray:
        """Read on to position ``stop``, and return the category chosen for each document read.

        ``trace``, an int64 array of (documents read, targets), is filled with what
        ``Snapshot.word_identities`` would be after each of them. A batch learner is only ever
        advanced from 0 to the end, without a trace, and is the only kind that calls ``progress``.
        """

    def snapshot(self) -> Snapshot:
        """The present state. Between a restore and the next advance it need not be whole."""

    def checkpoint(self) -> Checkpoint:
        """A copy of what ``restore`` needs. Batch learners are never asked."""

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go back, or forward, to a checkpoint of a learner with the same settings and seed."""


class LearnerSettings(BaseModel):
    """A learner's settings. The titles, descriptions and bounds of the fields make its form."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    title: ClassVar[str]
    batch: ClassVar[bool] = False  # it needs every document before it says anything
    soft: ClassVar[bool] = True  # a word can be partly in several categories

    model: str
    label: str = ""  # tells two learners of one model apart

    @abstractmethod
    def build(self, documents: Documents, seed: int) -> Learner:
        """A learner at position 0. ``seed`` is from 0 to 2**63 - 1."""
