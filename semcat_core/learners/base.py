"""What every learner offers, and what it reports.

The state after d documents depends on the settings, the seed and d alone: never on step sizes,
on a restore, on whether a trace was asked for, or on what was looked at.
"""

import html
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from semcat_core.corpus.documents import Documents
from semcat_core.progress import Progress, silent

UNMET = -1
"""The category, and the identity, of a word that has not been met."""

NEW = -2
"""Stands for a new category that a learner considered, in ``Steps.candidates``."""

LIKELIEST = 3
"""How many candidates ``Steps`` keeps for each document."""

_FORCING = "semcat_core.learners.forcing:Forced"
_SHOWN = 8  # categories of a snapshot in a notebook, and words of each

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
    counts: np.ndarray | None = None  # (C, P) the count behind each term, if it has one


@dataclass(frozen=True, eq=False, repr=False)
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

    def __repr__(self) -> str:
        met = self.labels[self.labels != UNMET]
        return (
            f"<Snapshot at document {self.position:,}: {len(met):,} of {len(self.labels):,} "
            f"targets in {len(np.unique(met)):,} categories>"
        )

    def _repr_html_(self) -> str:
        """The largest categories, each with the words that have most weight in it."""
        sizes, items = np.bincount(self.labels[self.labels != UNMET]), ""
        for number in np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes), _SHOWN)]:
            members = np.flatnonzero(self.labels == number)
            heaviest = members[np.argsort(-self.weights[members, number], kind="stable")[:_SHOWN]]
            words = html.escape(", ".join(self.documents.target_words[word] for word in heaviest))
            items += f"<li><b>#{number}</b> ({len(members):,}): {words}</li>"
        return f"<p>{repr(self)[1:-1]}. The largest, with their sizes:</p><ul>{items}</ul>"


def hard_labels(weights: np.ndarray) -> np.ndarray:
    """Each word's category: the first with the largest n_kt² / n_k. ``weights`` is (words, K)."""
    sizes = weights.sum(axis=0)
    strengths = weights * weights / np.where(sizes > 0, sizes, 1)
    return np.where(weights.any(axis=1), strengths.argmax(axis=1), UNMET)


class Cause(IntEnum):
    """Why a word's hard category changed when a document was read."""

    OWN_DOCUMENT = 1  # the word is that document's target
    GROWTH = 2  # another word's document changed a category
    PARTICLE_SWITCH = 3  # another particle is shown, which had filed earlier documents otherwise
    RECLUSTERING = 4  # the learner clustered its words again
    REVISION = 5  # the learner filed earlier documents again


class Steps(NamedTuple):
    """Arrays in which a learner reports on each of D documents. Categories are identities."""

    chosen: np.ndarray  # (D,) int64 the category that the document was put in
    candidates: np.ndarray  # (D, LIKELIEST) int64, likeliest first; NEW, or UNMET for none
    probabilities: np.ndarray  # (D, LIKELIEST) float32, as in ``Decision.probabilities``
    # (D, targets) uint8: the Cause, if the word moved at this document. Where the learner leaves
    # 0, the cause is OWN_DOCUMENT for the document's target and GROWTH for any other word.
    causes: np.ndarray

    @classmethod
    def blank(cls, documents: int, targets: int) -> "Steps":
        """Arrays that report nothing yet. ``blank(0, 0)`` tells a kernel that none is wanted."""
        return cls(
            np.full(documents, UNMET, np.int64),
            np.full((documents, LIKELIEST), UNMET, np.int64),
            np.zeros((documents, LIKELIEST), np.float32),
            np.zeros((documents, targets), np.uint8),
        )

    def rows(self, part: slice) -> "Steps":
        """A view of some documents' rows."""
        return Steps(*(array[part] for array in self))


class Learner(Protocol):
    """A model that reads a stream of documents. It is made from (documents, settings, seed)."""

    position: int

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        """Read on to position ``stop``, and return the category number chosen for each document.

        Args:
            stop: The position to reach. A batch learner only ever goes from 0 to the end.
            trace: (documents read, targets) int64, to be filled with what
                ``Snapshot.word_identities`` would be after each document.
            progress: Only batch learners call it.
            steps: Blank arrays to fill. They come only with a trace, and only to a learner
                whose settings say ``reports_steps``.
        """

    def snapshot(self) -> Snapshot:
        """The present state. Between a restore and the next advance it need not be whole."""

    def checkpoint(self) -> Checkpoint:
        """A copy of what ``restore`` needs. Batch learners are never asked."""

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go back, or forward, to a checkpoint of a learner with the same settings and seed."""


class LearnerSettings(BaseModel):
    """A learner's settings, and all that the rest of SemCat may know about the learner.

    The titles, descriptions and bounds of the fields make its form and its options. The class
    variables say how it is presented and what it can do, so that no page asks which one it is.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    # "module:name" of what makes the learner from (documents, settings, seed). It is imported on
    # first use, so that listing the learners does not load Numba.
    implementation: ClassVar[str]

    title: ClassVar[str]
    summary: ClassVar[str] = ""  # a sentence for menus and help texts
    colour: ClassVar[str] = ""  # as "#0072B2"; a learner without one gets a spare colour
    methods: ClassVar[str] = ""  # completes "Categories were learned by ..." in a report
    references: ClassVar[Mapping[str, str]] = {}  # the full entry of each citation in `methods`
    menu_order: ClassVar[int] = 100  # lower comes first

    batch: ClassVar[bool] = False  # it needs every document before it says anything
    soft: ClassVar[bool] = True  # a word can be partly in several categories
    assigns: ClassVar[Literal["documents", "words", "tokens"]] = "documents"  # to categories
    explains: ClassVar[bool] = True  # its snapshots carry the latest Decision
    recounts: ClassVar[bool] = False  # `recount` explains any earlier document
    reports_steps: ClassVar[bool] = False  # `advance` fills Steps
    has_particles: ClassVar[bool] = False  # it has hypotheses(), ancestry() and disagreements()
    from_file: ClassVar[bool] = False  # it is made from a user's file, so no menu offers it
    needs_features: ClassVar[bool] = False  # it reads only a table of features
    can_be_forced: ClassVar[bool] = False  # it has force(), which decides its next choice
    # "module:name" of a function (settings, snapshot, heard) -> Decision: see ``answer``.
    answerer: ClassVar[str] = ""
    has_graph: ClassVar[bool] = False  # it has graph() and skip_to_end()

    model: str
    label: str = ""  # tells two learners of one model apart
    seed: int | None = Field(
        default=None,
        ge=0,
        lt=2**32,
        title="Own seed",
        description="Fixes this learner's random choices in place of the run's seed.",
        json_schema_extra={"placeholder": "the run's"},
    )
    # Format 1 seeded a learner from its label. A migration keeps that label here, so that the
    # run continues as it would have.
    legacy_stream: str = Field(default="", exclude_if=lambda name: not name)

    @property
    def revises(self) -> bool:
        """Whether it reconsiders the categories of earlier documents."""
        return self.batch

    @property
    def code_digest(self) -> str:
        """A digest of the learner's code if that is not part of SemCat. Caches must key on it."""
        return ""

    @property
    def plugin_file(self) -> Path | None:
        """The file that ``--plugin`` must name for this learner, if it needs one."""
        return None

    def own_settings(self) -> dict[str, Any]:
        """The values of the fields that this model adds to those of every learner."""
        return {name: value for name, value in self if name not in LearnerSettings.model_fields}

    def hint(self, ability: str) -> str:
        """What would give the learner an ability (such as "soft") that it lacks, if anything."""
        return ""

    @classmethod
    def upgraded(cls, stored: dict[str, Any], format: int) -> dict[str, Any]:
        """Settings from a file of an earlier format, changed to give what they gave then."""
        return stored

    def check(self, documents: Documents) -> None:
        """Raise an InputError if the documents are beyond the learner's limits."""

    def build(self, documents: Documents, seed: int) -> Learner:
        """A learner at position 0. ``seed`` is from 0 to 2**63 - 1."""
        self.check(documents)
        learner: Learner = pkgutil.resolve_name(self.implementation)(documents, self, seed)
        if documents.forced is not None and self.can_be_forced:
            return pkgutil.resolve_name(_FORCING)(learner, documents)
        return learner

    @property
    def answers(self) -> bool:
        """Whether it can say where it would put a word: by an ``answerer``, or its own answer()."""
        return bool(self.answerer)

    def answer(self, snapshot: Snapshot, heard: Documents) -> Decision:
        """Where a word would go, with the likeliest category as the chosen one.

        ``heard`` is the snapshot's documents so far, followed by mentions of that one word. The
        answer comes from the snapshot alone, so no learner is changed by it.
        """
        decision: Decision = pkgutil.resolve_name(self.answerer)(self, snapshot, heard)
        return replace(decision, chosen=int(decision.candidates[decision.probabilities.argmax()]))

    def expectations(self, snapshot: Snapshot) -> np.ndarray | None:
        """(K, context words): P(context word | category), if its model has such a thing."""
        return None

    def recount(
        self, documents: Documents, assignments: np.ndarray, document: int
    ) -> tuple[Decision, np.ndarray]:
        """The decision on one document (an index), given the others' ``assignments``.

        With it come the (K, parts) counts behind its terms. Ask only a learner that ``recounts``.
        """
        raise NotImplementedError(f"{self.title} cannot explain an earlier document")
