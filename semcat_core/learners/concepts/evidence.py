"""Each word's context counts so far, and the vector of evidence that they give."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.pairs import pairs_of
from semcat_core.learners.words.distances import distances

OWN_WEIGHT = 0.2
"""A word is a feature of itself, which draws it to the words that it is mentioned beside."""

DAMPING = 0.3
"""Long, flat vectors overlap with everything, so each is divided by its sum to this power."""

GRID = 2.0**20
"""Evidence is rounded to multiples of 1 / GRID. Adding a word to a category and taking it out
again then leaves no trace, so a word that shares nothing with it overlaps by exactly 0."""

_ROUNDING = np.float32(1e-5)  # A smaller PMI is 0, or scaling to length 1 would blow up the error.


class Layout(NamedTuple):
    """Where the counts are kept: a row of cells for each target.

    A row starts with the word itself, and goes on in the order in which its context words first
    occur, so the cells met so far are always the start of it. It says nothing of what is to come.
    """

    row_starts: np.ndarray  # (targets + 1,)
    contexts: np.ndarray  # (cells,) uint32; targets that are no context words are numbered last
    column_starts: np.ndarray  # (context words + targets + 1,) room for each context's cells
    targets: np.ndarray  # (documents,)
    token_starts: np.ndarray  # (documents + 1,)
    token_cells: np.ndarray  # (context tokens,) uint32
    token_weights: np.ndarray  # (context tokens,) float32


class Evidence(NamedTuple):
    """The counts so far, and each word's vector as it was last computed from them."""

    counted: np.ndarray  # (1,) documents
    total: np.ndarray  # (1,)
    word_totals: np.ndarray  # (targets,)
    row_ends: np.ndarray  # (targets,) where the cells met so far end
    context_totals: np.ndarray  # (contexts,)
    context_logs: np.ndarray  # (contexts,) float32 logarithms of the totals
    counts: np.ndarray  # (cells,)
    logs: np.ndarray  # (cells,) float32 logarithms of the counts
    roots: np.ndarray  # (cells,) float32 cube roots of the counts
    values: np.ndarray  # (cells,) float32: the vectors

    @classmethod
    def blank(cls, layout: Layout) -> "Evidence":
        """Nothing counted."""
        contexts, cells = len(layout.column_starts) - 1, len(layout.contexts)
        return cls(
            np.zeros(1, np.int64),
            np.zeros(1),
            np.zeros(len(layout.row_starts) - 1),
            layout.row_starts[:-1] + 1,
            np.zeros(contexts),
            np.zeros(contexts, np.float32),
            np.zeros(cells),
            *np.zeros((3, cells), np.float32),
        )


_KNOWN: WeakKeyDictionary[Documents, Layout] = WeakKeyDictionary()


def layout_of(documents: Documents) -> Layout:
    """The layout of a stream. Learners of the same documents share it."""
    if documents not in _KNOWN:
        _KNOWN[documents] = _lay_out(documents)
    return _KNOWN[documents]


def _lay_out(documents: Documents) -> Layout:
    pairs, words, known = pairs_of(documents), documents.target_words, documents.context_words
    numbers = {word: number for number, word in enumerate(known)}
    own = np.array([numbers.get(word, len(known) + n) for n, word in enumerate(words)], np.uint32)
    contexts = np.insert(pairs.contexts[pairs.row_pairs], pairs.row_starts[:-1], own)
    cells = np.empty_like(pairs.row_pairs)
    cells[pairs.row_pairs] = np.arange(len(cells)) + pairs.targets[pairs.row_pairs] + 1
    is_other = documents.contexts != np.repeat(own[documents.targets], documents.lengths)
    return Layout(
        pairs.row_starts + np.arange(len(words) + 1),
        contexts,
        np.append(0, np.cumsum(np.bincount(contexts, minlength=len(known) + len(words)))),
        documents.targets.astype(np.int64),
        documents.starts.astype(np.int64),
        cells[pairs.token_pairs],
        (is_other / distances(documents)).astype(np.float32),
    )


@kernel
def count_until(layout: Layout, evidence: Evidence, stop: int) -> None:
    """Count the documents up to position ``stop`` that have not been counted yet."""
    counted, total, word_totals, ends, context_totals, context_logs, counts, logs, roots, _ = (
        evidence
    )
    for index in range(counted[0], stop):
        word = layout.targets[index]
        for token in range(layout.token_starts[index], layout.token_starts[index + 1]):
            cell, weight = layout.token_cells[token], layout.token_weights[token]
            if weight == 0:
                continue
            context = layout.contexts[cell]
            counts[cell] += weight
            context_totals[context] += weight
            word_totals[word] += weight
            total[0] += weight
            logs[cell] = math.log(counts[cell])
            roots[cell] = math.exp(logs[cell] / 3)
            context_logs[context] = math.log(context_totals[context])
            ends[word] = max(ends[word], cell + 1)
    counted[0] = stop


@inner
def weigh(layout: Layout, evidence: Evidence, word: int) -> None:
    """Compute a word's vector: count^(1/3) · PPMI^(3/4) at length 1, with itself added, damped."""
    start, end = layout.row_starts[word], evidence.row_ends[word]
    contexts, values = layout.contexts[start:end], evidence.values[start:end]
    logs, roots = evidence.logs[start:end], evidence.roots[start:end]
    own_total = evidence.word_totals[word]
    rarity = np.float32(math.log(evidence.total[0] / own_total) if own_total else 0.0)
    for cell in range(len(values)):
        values[cell] = evidence.context_logs[contexts[cell]]
    for cell in range(len(values)):
        pmi = logs[cell] + rarity - values[cell]
        ppmi = pmi if pmi > _ROUNDING else np.float32(0)
        values[cell] = roots[cell] * np.sqrt(ppmi * np.sqrt(ppmi))
    amount, square = 0.0, 0.0
    for cell in range(len(values)):
        amount += values[cell]
        square += values[cell] * values[cell]
    length = math.sqrt(square) if square > 0 else 1.0
    values[0] = OWN_WEIGHT * length
    scale = np.float32(GRID / length / (amount / length + OWN_WEIGHT) ** DAMPING)
    for cell in range(len(values)):
        values[cell] = np.rint(values[cell] * scale) * np.float32(1 / GRID)
