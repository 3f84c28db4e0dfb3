"""Each word's PPMI vector and the dot products between them, kept up as documents arrive."""

import math
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.pairs import Pairs

GRID = 2.0**16
"""PPMI is rounded to multiples of 1 / GRID. Sums of their products are then exact in float64, so
updated dot products never drift, and words that share nothing have a cosine of exactly 0."""

GROWTH = 1.1
"""A word's whole vector is computed again when its total count has grown by this factor."""


class Vectors(NamedTuple):
    """The counts so far, and the vectors as they were last computed from them."""

    counts: np.ndarray  # (pairs,)
    target_totals: np.ndarray  # (targets,)
    context_totals: np.ndarray  # (context words,)
    column_ends: np.ndarray  # (context words,) where the pairs met so far end
    values: np.ndarray  # (pairs,) PPMI
    weighed_at: np.ndarray  # (targets,) the total at which the whole vector was last computed
    dots: np.ndarray  # (targets, targets)
    scales: np.ndarray  # (targets,) 1 / length, or 0 for an empty vector


def counted(documents: Documents, pairs: Pairs, position: int, dots: np.ndarray) -> Vectors:
    """The counts of the first documents. ``weigh_all`` must follow, and fills ``dots``."""
    rows, columns = len(documents.target_words), len(documents.context_words)
    tokens = pairs.token_pairs[: documents.starts[position]]
    counts = np.bincount(tokens, minlength=len(pairs.targets))
    return Vectors(
        counts.astype(np.int32),
        np.bincount(pairs.targets, counts, rows).astype(np.float64),
        np.bincount(pairs.contexts, counts, columns).astype(np.float64),
        pairs.column_starts[:-1] + np.bincount(pairs.contexts[counts > 0], minlength=columns),
        np.zeros(len(counts), np.float32),
        np.zeros(rows),
        dots,
        np.zeros(rows),
    )


@inner
def _ppmi(count: int, target_total: float, context_total: float, total: int) -> float:
    ratio = (float(count) * total) / (target_total * context_total)
    return np.rint(math.log(ratio) * GRID) / GRID if ratio > 1 else 0.0


@inner
def _scale(square: float) -> float:
    return 1 / math.sqrt(square) if square > 0 else 0.0


@inner
def _add_column(
    row: np.ndarray, factor: float, targets: np.ndarray, values: np.ndarray, start: int, end: int
) -> None:
    for pair in range(np.uint64(start), np.uint64(end)):  # unsigned: no test for negative indices
        row[targets[pair]] += factor * values[pair]


@inner
def _add_transpose(dots: np.ndarray) -> None:
    """Add each cell off the diagonal to its mirror image, in bands that fit the cache."""
    for band in range(0, len(dots), 16):
        for word in range(band + 1, len(dots)):
            for other in range(band, band + 16 if band + 16 < word else word):
                dots[word, other] = dots[other, word] = dots[word, other] + dots[other, word]


@kernel
def weigh_all(pairs: Pairs, vectors: Vectors, total: int) -> None:
    """Compute every vector and dot product from the counts, which add up to ``total``."""
    counts, totals, context_totals, ends, values, weighed_at, dots, scales = vectors
    targets, _, starts, _, _, _ = pairs
    dots.fill(0.0)
    for context in range(len(ends)):
        for pair in range(starts[context], ends[context]):
            word = targets[pair]
            value = values[pair] = _ppmi(counts[pair], totals[word], context_totals[context], total)
            if value > 0:  # Only as far as this pair, so that each product is taken once.
                _add_column(dots[word], value, targets, values, starts[context], pair + 1)
    _add_transpose(dots)
    for other in range(len(totals)):
        weighed_at[other] = totals[other]
        scales[other] = _scale(dots[other, other])


@inner
def count_document(pairs: Pairs, vectors: Vectors, word: int, start: int, stop: int) -> None:
    """Count the context tokens ``start`` to ``stop`` for a word, and update its vector.

    Only the entries that the document touches change, unless the word has outgrown its vector.
    """
    counts, totals, context_totals, ends, values, weighed_at, dots, scales = vectors
    targets, contexts, starts, row_starts, row_pairs, token_pairs = pairs
    stale = token_pairs[start:stop]
    for pair in stale:
        ends[contexts[pair]] += counts[pair] == 0
        counts[pair] += 1
        context_totals[contexts[pair]] += 1
    totals[word] += stop - start
    if totals[word] >= GROWTH * weighed_at[word]:
        stale = row_pairs[row_starts[word] : row_starts[word + 1]]
        weighed_at[word] = totals[word]
    row = dots[word]
    square = row[word]
    for pair in stale:
        if counts[pair] == 0:
            break
        context, old = contexts[pair], np.float64(values[pair])
        new = _ppmi(counts[pair], totals[word], context_totals[context], stop)
        if new != old:
            _add_column(row, new - old, targets, values, starts[context], ends[context])
            values[pair] = new
            square += new * new - old * old
    row[word] = square
    scales[word] = _scale(square)
    for other in range(len(row)):
        dots[other, word] = row[other]
