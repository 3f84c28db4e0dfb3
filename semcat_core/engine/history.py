"""What is recorded as a learner reads documents for the first time."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semcat_core.learners.base import UNMET, Cause, Checkpoint, Snapshot, Steps

_GEOMETRIC_POINTS, _EVEN_POINTS = 40, 80


def evaluation_points(documents: int) -> np.ndarray:
    """The positions at which scores are recorded: close together early on, then evenly spaced."""
    early = np.geomspace(1, documents, _GEOMETRIC_POINTS)
    points = np.append(early, np.linspace(1, documents, _EVEN_POINTS + 1))
    return np.unique(points.round().astype(int))


class Choices(NamedTuple):
    """What a learner did with each of D documents. Categories are identities, as in ``Steps``."""

    chosen: np.ndarray  # (D,) UNMET where it is not known
    candidates: np.ndarray  # (D, LIKELIEST) likeliest first; NEW, or UNMET for none
    probabilities: np.ndarray  # (D, LIKELIEST) float32

    @classmethod
    def unknown(cls, documents: int) -> "Choices":
        """The choices of a learner that reports none."""
        return cls(*Steps.blank(documents, 0)[:3])


@dataclass
class History:
    """One learner's record up to ``reached``. Replays never change it.

    It grows by chunks of documents, which the lists called ``*_parts`` hold. Other threads may
    read it meanwhile, up to ``reached``.
    """

    reached: int = 0
    learn_seconds: float = 0.0
    checkpoints: dict[int, Checkpoint] = field(default_factory=dict)
    # By evaluation point: the scores; the soft memberships (targets, K) with the K identities.
    scores: dict[int, dict[str, float]] = field(default_factory=dict)
    memberships: dict[int, tuple[sparse.csr_array, np.ndarray]] = field(default_factory=dict)
    choice_parts: list[np.ndarray] = field(default_factory=list)
    step_parts: list[tuple[int, Choices]] = field(default_factory=list)  # each with its start
    move_parts: list[np.ndarray] = field(default_factory=list)  # position, word, identity, cause
    word_identities: np.ndarray | None = None  # at `reached`

    def copy(self) -> "History":
        """A history that does not change when this one grows."""
        parts = vars(self).items()
        growing = {name: part.copy() for name, part in parts if isinstance(part, dict | list)}
        return replace(self, **growing)  # type: ignore[arg-type]

    @property
    def choices(self) -> np.ndarray:
        """The number of the category shown for each document when it was read."""
        return np.concatenate([np.zeros(0, np.int32), *self.choice_parts])

    def steps(self, start: int = 0, stop: int | None = None) -> Choices:
        """The choice and the likeliest categories of the documents between two positions."""
        stop = self.reached if stop is None else min(stop, self.reached)
        found = Choices.unknown(max(stop - start, 0))
        for first, part in self.step_parts[:]:
            low, high = max(first, start), min(first + len(part.chosen), stop)
            if low < high:
                for whole, array in zip(found, part, strict=True):
                    whole[low - start : high - start] = array[low - first : high - first]
        return found

    def moves(self, word: int | None = None) -> np.ndarray:
        """Rows of (position, word, new identity): each change of a word's hard category."""
        return self._moves(word)[:, :3]

    def causes(self, word: int | None = None) -> np.ndarray:
        """The ``Cause`` of each row of ``moves``. 0 is unknown: from a plug-in, or format 1."""
        return self._moves(word)[:, 3]

    def moves_at(self, position: int) -> np.ndarray:
        """The rows of ``moves`` for one position."""
        return self.moves_between(position - 1, position)

    def moves_between(self, start: int, stop: int) -> np.ndarray:
        """The rows of ``moves`` after one position and up to another."""
        parts = [
            part[slice(*np.searchsorted(part[:, 0], [start, stop], "right")), :3]
            for part in self.move_parts[:]
            if part[0, 0] <= stop and part[-1, 0] > start
        ]
        return np.concatenate([np.zeros((0, 3), np.int64), *parts])

    def extend(self, choices: np.ndarray) -> None:
        """Add the documents that follow ``reached``, with no record of the words' moves."""
        self.choice_parts.append(choices)
        self.reached += len(choices)

    def extend_traced(
        self, choices: np.ndarray, targets: np.ndarray, trace: np.ndarray, steps: Steps
    ) -> None:
        """Add the documents that follow ``reached``, whose target words are ``targets``.

        ``trace`` and ``steps`` are as the learner's ``advance`` left them.
        """
        known = self.word_identities
        before = np.vstack([np.full(trace.shape[1], UNMET) if known is None else known, trace[:-1]])
        rows, words = np.nonzero(trace != before)
        own = trace[np.arange(len(targets)), targets]
        chosen = np.where(steps.chosen == UNMET, own, steps.chosen)
        causes = steps.causes[rows, words]
        # A word that left a category other than the document's was not moved by its growth.
        has_left_chosen = before[rows, words] == chosen[rows]
        other = np.where(has_left_chosen, 0, steps.causes.max(axis=1)[rows])
        default = np.where(other, other, Cause.GROWTH)
        default[words == targets[rows]] = Cause.OWN_DOCUMENT
        causes = np.where((causes > 0) & ~_is_first(before, rows, words, targets), causes, default)
        causes[causes > max(Cause)] = 0
        if len(rows):
            moves = [self.reached + 1 + rows, words, trace[rows, words], causes]
            self.move_parts.append(np.column_stack(moves))
        reported = Choices(chosen, steps.candidates, steps.probabilities)
        self.step_parts.append((self.reached, reported))
        self.word_identities = trace[-1].copy()
        self.extend(choices)

    def record_memberships(self, snapshot: Snapshot) -> None:
        """Keep a snapshot's soft memberships, sparsely."""
        weights = sparse.csr_array(snapshot.weights.astype(np.float32))
        self.memberships[snapshot.position] = weights, snapshot.identities

    def _moves(self, word: int | None) -> np.ndarray:
        parts = [part if word is None else part[part[:, 1] == word] for part in self.move_parts[:]]
        return np.concatenate([np.zeros((0, 4), np.int64), *parts])


def _is_first(
    before: np.ndarray, rows: np.ndarray, words: np.ndarray, targets: np.ndarray
) -> np.ndarray:
    """Which moves are a word's first mention, whatever else the learner did at that document."""
    return (before[rows, words] == UNMET) & (words == targets[rows])
