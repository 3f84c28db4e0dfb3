"""The identity of every word's hard category, fast enough to ask after each document."""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.base import UNMET
from semcat_core.learners.bayescat.forest import Forest
from semcat_core.learners.bayescat.model import Model
from semcat_core.learners.compiling import inner


class Tracer(NamedTuple):
    """A trace to fill, and the scratch space to do it."""

    rows: np.ndarray  # (documents to read, targets) int64, or no rows if none is wanted
    guesses: np.ndarray  # (targets,) uint32 the last answers: checking one is quicker than search
    sizes: np.ndarray  # (K,) float64
    identities: np.ndarray  # (K,) int64


def make_tracer(model: Model, trace: np.ndarray | None) -> Tracer:
    """A tracer for the ``trace`` argument of a learner's ``advance``."""
    rows = np.zeros((0, 0), np.int64) if trace is None else trace
    k = model.categories
    return Tracer(rows, np.zeros(model.targets, np.uint32), np.zeros(k), np.zeros(k, np.int64))


@inner
def trace_reported(model: Model, forest: Forest, tracer: Tracer, step: int) -> None:
    """Trace a forest's reported particle, by folding its targets in for a moment."""
    k, nodes, held = model.categories, forest.nodes, forest.holds[forest.tally.reported]
    for change in range(1, -2, -2):
        for category in range(k):
            node = held[category]
            tracer.sizes[category] = nodes.size[node]
            tracer.identities[category] = nodes.founder[node]
            while node >= k:
                forest.counts[model.words[model.starts[nodes.document[node]]], category] += change
                node = nodes.parent[node]
        if change == 1:
            trace_identities(forest.counts, tracer.sizes, tracer.identities, tracer, step)


@inner
def trace_identities(
    counts: np.ndarray, sizes: np.ndarray, identities: np.ndarray, tracer: Tracer, step: int
) -> None:
    """Fill one row of the trace as ``hard_labels`` would decide, whatever the guesses are.

    ``counts`` (words, K) start with the targets, and ``sizes`` (K,) are n_k as floats.
    """
    for word in range(len(tracer.guesses)):
        guess = tracer.guesses[word]
        count = float(counts[word, guess])
        bar = count * count / max(sizes[guess], 1.0) * (1 - 1e-9)
        rivals = 0
        for k in range(len(sizes)):
            rival = float(counts[word, k])
            rivals += rival * rival > bar * sizes[k]
        if rivals > (count > 0):
            guess = tracer.guesses[word] = _strongest(counts, word, sizes)
        tracer.rows[step, word] = identities[guess] if counts[word, guess] else UNMET


@inner
def _strongest(counts: np.ndarray, word: int, sizes: np.ndarray) -> int:
    best, label = 0.0, 0
    for k in range(len(sizes)):
        count = float(counts[word, k])
        if count and count * count / sizes[k] > best:
            best, label = count * count / sizes[k], k
    return label
