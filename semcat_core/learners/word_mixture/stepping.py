"""What the word mixture does with a document: hear it, and draw its target's category again."""

from typing import NamedTuple

import numpy as np

from semcat_core.learners import rng
from semcat_core.learners.base import NEW, UNMET, Cause, Steps
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.word_mixture.model import (
    KNOWN,
    MET,
    PAIRS,
    Counts,
    Prior,
    Stream,
    context_set,
    log_scores,
    tally,
)
from semcat_core.learners.words.partition import Partition, move, normalise, report, vacancy

_RECONSIDERED = int(Cause.RECLUSTERING)


class Scratch(NamedTuple):
    """Working space."""

    bag: np.ndarray  # (context words,) int64
    products: np.ndarray  # (K,)
    scores: np.ndarray  # (K,) after a draw, its probabilities


@inner
def _hear(stream: Stream, counts: Counts, labels: np.ndarray, index: int, change: int) -> None:
    """Add a document to its target's set (``change`` 1), or forget it (-1)."""
    word = stream.targets[index]
    for token in range(stream.token_starts[index], stream.token_starts[index + 1]):
        cell = stream.token_cells[token]
        was_held = counts.hearings[cell] > 0
        counts.hearings[cell] += change
        if was_held == (counts.hearings[cell] > 0):
            continue
        context = np.int64(stream.contexts[cell])
        counts.totals[KNOWN] -= counts.holders[context] > 0
        counts.holders[context] += change
        counts.totals[KNOWN] += counts.holders[context] > 0
        counts.totals[PAIRS] += change
        if cell >= counts.row_ends[word]:
            counts.row_ends[word] = cell + 1
        if labels[word] != UNMET:
            tally(stream, counts, context, labels[word], change)


@kernel
def recount(stream: Stream, counts: Counts, labels: np.ndarray, start: int, stop: int) -> None:
    """Fill blank counts from the documents ``start`` to ``stop``, with the words so labelled."""
    for index in range(start, stop):
        _hear(stream, counts, labels, index, np.int64(1))
    for label in labels:
        counts.totals[MET] += label != UNMET


@inner
def _draw(
    stream: Stream,
    counts: Counts,
    partition: Partition,
    prior: Prior,
    scratch: Scratch,
    word: int,
    chance: float,
    forced: int,
) -> bool:
    """One Gibbs step on a word, by a uniform number ``chance``. Return whether the word moved.

    A ``forced`` category other than UNMET takes the place of the one drawn.
    """
    bag = scratch.bag[: context_set(stream, counts, word, scratch.bag)]
    old, probabilities = partition.labels[word], scratch.scores
    log_scores(stream, counts, partition, prior, bag, old, scratch.products, probabilities)
    normalise(probabilities)
    new = old
    for category in range(len(probabilities)):
        if probabilities[category] > 0:
            new = category
            chance -= probabilities[category]
            if chance < 0:
                break
    if forced == NEW:
        forced = vacancy(partition.sizes, old)
    if forced != UNMET:
        new = forced
    if new == old:
        return False
    for context in bag:
        if old != UNMET:
            tally(stream, counts, context, old, np.int64(-1))
        tally(stream, counts, context, new, np.int64(1))
    move(partition, word, new)
    return True


@kernel
def read(
    stream: Stream,
    counts: Counts,
    partition: Partition,
    prior: Prior,
    scratch: Scratch,
    memory: int,
    reconsider: int,
    seed: int,
    first: int,
    chosen: np.ndarray,
    trace: np.ndarray,
    steps: Steps,
) -> bool:
    """Read a document for each place in ``chosen``, from index ``first``.

    Other words are reconsidered before the target is drawn, so the state that a document leaves
    explains its decision. A document's random numbers depend on the seed and its index alone.
    ``trace`` and ``steps`` may have no rows. Return whether the last target founded a category.
    """
    labels, has_founded = partition.labels, False
    for step in range(len(chosen)):
        index = first + step
        word, key = stream.targets[index], rng.stream(seed, stream.keys[index])
        counts.totals[MET] += labels[word] == UNMET
        _hear(stream, counts, labels, index, np.int64(1))
        if index >= memory:
            _hear(stream, counts, labels, index - memory, np.int64(-1))
        others = counts.totals[MET] - 1
        for turn in range(reconsider if others else 0):
            other = stream.arrivals[np.int64(rng.uniform(key, 2 * turn + 1) * others)]
            if other == word:  # The last word to arrive takes the target's place in the lottery.
                other = stream.arrivals[others]
            chance = rng.uniform(key, 2 * turn + 2)
            is_moved = _draw(
                stream, counts, partition, prior, scratch, other, chance, np.int64(UNMET)
            )
            if is_moved and len(steps.causes):
                steps.causes[step, other] = _RECONSIDERED
        founded = partition.founded[0]
        chance = rng.uniform(key, np.int64(0))
        _draw(stream, counts, partition, prior, scratch, word, chance, stream.forced[index])
        chosen[step], has_founded = labels[word], partition.founded[0] > founded
        report(partition, word, scratch.scores, step, trace, steps)
    return has_founded
