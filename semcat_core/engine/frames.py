"""A learner's history as frames: every word's category at any document, without a snapshot.

A *move* is a row of (position, word, new identity). The categories after document d are those of
the key frame before d with the moves up to d applied.
"""

from dataclasses import dataclass

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.engine.central_words import central_words
from semcat_core.learners.base import UNMET

_INTERVALS = 80


@dataclass(frozen=True, eq=False)
class KeyFrame:
    """One learner's hard categories after ``position`` documents."""

    position: int
    identities: np.ndarray  # (targets,) the identity of each word's category, or UNMET
    ranks: np.ndarray  # (targets,) each word's place in its category, from 0 for the most central

    @classmethod
    def blank(cls, documents: Documents) -> "KeyFrame":
        """The key frame of a learner that has read nothing."""
        targets = len(documents.target_words)
        return cls(0, np.full(targets, UNMET), np.zeros(targets, np.int64))

    def advanced(self, documents: Documents, position: int, moves: np.ndarray) -> "KeyFrame":
        """The key frame at a later position, given all the moves on the way."""
        identities = apply_moves(self.identities, moves)
        ranks = np.zeros_like(self.ranks)
        for members in central_words(documents, position, identities).values():
            ranks[members] = np.arange(len(members))
        return KeyFrame(position, identities, ranks)


def key_positions(documents: int) -> np.ndarray:
    """The evenly spaced positions of a run's key frames, from 0 to its length."""
    return np.unique(np.linspace(0, documents, _INTERVALS + 1).round().astype(int))


def apply_moves(identities: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """(targets,): the identities after some moves, which are in order of position."""
    after = identities.copy()
    words, latest = np.unique(moves[::-1, 1], return_index=True)
    after[words] = moves[::-1, 2][latest]
    return after


def net_moves(identities: np.ndarray, moves: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The fewest moves that give the same categories at each of some ascending positions.

    ``identities`` is the state before the first move, and no move is later than the last position.

    >>> moves = np.array([[1, 0, 7], [2, 0, 5], [3, 0, 8], [4, 0, 9]])
    >>> net_moves(np.array([5]), moves, np.array([2, 4])).tolist()
    [[4, 0, 9]]
    """
    rows = moves[np.argsort(moves[:, 1], kind="stable")]
    rows[:, 0] = positions[np.searchsorted(positions, rows[:, 0])]
    is_last = np.ones(len(rows), bool)
    is_last[:-1] = (rows[1:, :2] != rows[:-1, :2]).any(axis=1)
    rows = rows[is_last]
    before = identities[rows[:, 1]]
    before[1:] = np.where(rows[1:, 1] == rows[:-1, 1], rows[:-1, 2], before[1:])
    rows = rows[rows[:, 2] != before]
    return rows[np.argsort(rows[:, 0], kind="stable")]
