"""What is recorded as a learner reads documents for the first time."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from semcat_core.learners.base import UNMET, Checkpoint, Snapshot

_GEOMETRIC_MARKS, _EVEN_MARKS = 40, 80


def marks_for(documents: int) -> np.ndarray:
    """The positions at which scores are recorded: close together early on, then evenly spaced."""
    early = np.geomspace(1, documents, _GEOMETRIC_MARKS)
    marks = np.append(early, np.linspace(1, documents, _EVEN_MARKS + 1))
    return np.unique(marks.round().astype(int))


@dataclass
class History:
    """One learner's record up to ``reached``. Replays never change it."""

    reached: int = 0
    learn_seconds: float = 0.0
    checkpoints: dict[int, Checkpoint] = field(default_factory=dict)
    scores: dict[int, dict[str, float]] = field(default_factory=dict)  # by mark
    # By mark: the soft memberships (targets, K), and the identities of those K categories.
    memberships: dict[int, tuple[sparse.csr_array, np.ndarray]] = field(default_factory=dict)
    choice_parts: list[np.ndarray] = field(default_factory=list)
    move_parts: list[np.ndarray] = field(default_factory=list)
    word_identities: np.ndarray | None = None  # at `reached`

    @property
    def choices(self) -> np.ndarray:
        """The category shown for each document at the time, which may since have been given up."""
        return np.concatenate([np.zeros(0, np.int32), *self.choice_parts])

    def moves(self, word: int | None = None) -> np.ndarray:
        """Rows of (position, word, new identity): each change of a word's hard category."""
        parts = [part if word is None else part[part[:, 1] == word] for part in self.move_parts[:]]
        return np.concatenate([np.zeros((0, 3), np.int64), *parts])

    def moves_at(self, position: int) -> np.ndarray:
        """The rows of ``moves`` for one position."""
        return self.moves_between(position - 1, position)

    def moves_between(self, start: int, stop: int) -> np.ndarray:
        """The rows of ``moves`` after one position and up to another."""
        parts = [
            part[slice(*np.searchsorted(part[:, 0], [start, stop], "right"))]
            for part in self.move_parts[:]
            if part[0, 0] <= stop and part[-1, 0] > start
        ]
        return np.concatenate([np.zeros((0, 3), np.int64), *parts])

    def extend(self, choices: np.ndarray, trace: np.ndarray | None) -> None:
        """Add the documents that follow ``reached``. All is worked out before anything changes."""
        moves, latest, reached = [], None, self.reached + len(choices)
        if trace is not None:
            known = self.word_identities if self.reached else None
            before = np.full(trace.shape[1], UNMET) if known is None else known
            steps, words = np.nonzero(trace != np.vstack([before, trace[:-1]]))
            rows = np.column_stack([self.reached + 1 + steps, words, trace[steps, words]])
            moves, latest = [rows] * bool(len(rows)), trace[-1].copy()
        self.move_parts += moves
        self.choice_parts += [choices]
        self.word_identities, self.reached = latest, reached

    def record_memberships(self, snapshot: Snapshot) -> None:
        """Keep a snapshot's soft memberships, sparsely."""
        weights = sparse.csr_array(snapshot.weights.astype(np.float32))
        self.memberships[snapshot.position] = weights, snapshot.identities
