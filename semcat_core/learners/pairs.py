"""The (target, context word) pairs of a stream, laid out so that their counts are a flat array."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from semcat_core.corpus.documents import Documents


class Pairs(NamedTuple):
    """The cells of the target × context matrix that the stream will ever touch.

    Pairs are numbered column by column. Within a row or a column they stand in the order in
    which they first occur, so the pairs met so far are always the start of it. This is layout
    only: it tells a learner nothing about the documents to come.
    """

    targets: np.ndarray  # (pairs,) uint32
    contexts: np.ndarray  # (pairs,) uint32
    column_starts: np.ndarray  # (context words + 1,) each context word's range of pairs
    row_starts: np.ndarray  # (targets + 1,) offsets into row_pairs
    row_pairs: np.ndarray  # (pairs,) uint32 pair numbers, target by target
    token_pairs: np.ndarray  # (context tokens,) uint32: the pair that each token counts for

    def row(self, target: int) -> np.ndarray:
        """The numbers of one target's pairs."""
        return self.row_pairs[self.row_starts[target] : self.row_starts[target + 1]]


_KNOWN: WeakKeyDictionary[Documents, Pairs] = WeakKeyDictionary()


def pairs_of(documents: Documents) -> Pairs:
    """The pairs of a stream. Learners of the same documents share them."""
    if documents not in _KNOWN:
        _KNOWN[documents] = _lay_out(documents)
    return _KNOWN[documents]


def _lay_out(documents: Documents) -> Pairs:
    rows, columns = len(documents.target_words), len(documents.context_words)
    tokens = len(documents.contexts)
    cells = documents.contexts.astype(np.int64) * rows
    cells += np.repeat(documents.targets, documents.lengths)
    cells, token_cells = np.unique(cells, return_inverse=True)
    first = np.full(len(cells), tokens)
    np.minimum.at(first, token_cells, np.arange(tokens))
    order = np.argsort(cells // rows * tokens + first)
    contexts, targets = np.divmod(cells[order], rows)
    numbers = np.empty(len(cells), np.uint32)
    numbers[order] = np.arange(len(cells))
    return Pairs(
        targets.astype(np.uint32),
        contexts.astype(np.uint32),
        _starts(contexts, columns),
        _starts(targets, rows),
        np.argsort(targets * tokens + first[order]).astype(np.uint32),
        numbers[token_cells],
    )


def _starts(groups: np.ndarray, count: int) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(np.bincount(groups, minlength=count))])
