"""A hypothesis with count tables of its own, as the learners that revise need it."""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.bayescat.model import CHUNK, Model, count_words, smoothing
from semcat_core.learners.compiling import inner

UNFILED = -1


class Tables(NamedTuple):
    """One hypothesis, or several with one more axis in front."""

    assignments: np.ndarray  # (documents,) int16 the category of each, or UNFILED
    counts: np.ndarray  # (words, K) int32 n_kt, then m_kc
    sizes: np.ndarray  # (K,) float64 n_k
    tokens: np.ndarray  # (K,) float64 m_k


class Workspace(NamedTuple):
    """One document's scores, and the scratch space to get them. All are of (K,)."""

    score: np.ndarray  # in proportion to p(k, document)
    logs: np.ndarray  # the sum over the chunks of a long document
    denominator: np.ndarray


def make_tables(model: Model, assignments: np.ndarray) -> Tables:
    """The hypothesis that files the first documents like this."""
    k, read = model.categories, len(assignments)
    filed = np.full(len(model.starts) - 1, UNFILED, np.int16)
    filed[:read] = assignments
    sizes = np.bincount(assignments, minlength=k).astype(float)
    tokens = np.bincount(assignments, np.diff(model.starts[: read + 1]) - 1, k).astype(float)
    return Tables(filed, count_words(model, assignments), sizes, tokens)


def make_workspace(model: Model) -> Workspace:
    """Space for K scores."""
    return Workspace(*np.zeros((3, model.categories)))


@inner
def tally(model: Model, tables: Tables, document: int, category: int, change: int) -> None:
    """File a document (``change`` is 1), or take it out (-1)."""
    start, stop = model.starts[document], model.starts[document + 1]
    for item in range(start, stop):
        tables.counts[model.words[item], category] += change
    tables.sizes[category] += change
    tables.tokens[category] += change * (stop - start - 1)
    tables.assignments[document] = category if change > 0 else UNFILED


@inner
def score_categories(model: Model, tables: Tables, document: int, space: Workspace) -> float:
    """Score a document that is not filed. p(k, document) is score · exp(result) / (n + Kα)."""
    score, logs = space.score, space.logs
    start, stop = model.starts[document], model.starts[document + 1]
    for first in range(start, stop, CHUNK):
        _score_chunk(model, tables, start, first, min(first + CHUNK, stop), space)
        if stop - start <= CHUNK:
            return 0.0
        for k in range(len(score)):
            logs[k] = np.log(score[k]) + (logs[k] if first > start else 0.0)
    top = -np.inf
    for k in range(len(score)):
        top = max(top, logs[k])
    for k in range(len(score)):
        score[k] = np.exp(logs[k] - top)
    return top


@inner
def _score_chunk(
    model: Model, tables: Tables, start: int, first: int, stop: int, space: Workspace
) -> None:
    """The factors of some items. The document's ``start`` is its target, and brings the prior."""
    score, denominator, target = space.score, space.denominator, model.words[start]
    if first == start:
        for k in range(len(score)):
            score[k] = (tables.sizes[k] + model.alpha) * (tables.counts[target, k] + model.beta)
            denominator[k] = tables.sizes[k] + model.target_mass
    else:
        for k in range(len(score)):
            score[k] = denominator[k] = 1.0
    _multiply_contexts(model, tables, start + 1, max(first, start + 1), stop, space)
    for k in range(len(score)):
        score[k] /= denominator[k]


@inner
def _multiply_contexts(
    model: Model, tables: Tables, start: int, first: int, stop: int, space: Workspace
) -> None:
    """The factors of some of the context words that begin at ``start``."""
    score, denominator = space.score, space.denominator
    counts, tokens = tables.counts, tables.tokens
    for item in range(first, stop - 1, 2):  # two words a pass, for half the loads and stores
        one, other = model.words[item], model.words[item + 1]
        added, more = smoothing(model, item), smoothing(model, item + 1)
        mass, later = model.context_mass + (item - start), model.context_mass + (item - start + 1)
        for k in range(len(score)):
            score[k] = score[k] * (counts[one, k] + added) * (counts[other, k] + more)
            denominator[k] = denominator[k] * (tokens[k] + mass) * (tokens[k] + later)
    if (stop - first) % 2:
        last, added = model.words[stop - 1], smoothing(model, stop - 1)
        mass = model.context_mass + (stop - 1 - start)
        for k in range(len(score)):
            score[k] *= counts[last, k] + added
            denominator[k] *= tokens[k] + mass


@inner
def log_odds(model: Model, document: int, space: Workspace, new: int, old: int) -> float:
    """The log of the ratio of two of a document's scores, even if one of them has underflowed."""
    if model.starts[document + 1] - model.starts[document] > CHUNK:
        return space.logs[new] - space.logs[old]
    return np.log(space.score[new] / space.score[old])


@inner
def total(score: np.ndarray) -> float:
    """Σ_k score, in four sums so that no addition waits for the one before."""
    a = b = c = d = 0.0
    for quarter in range(len(score) // 4):
        a += score[4 * quarter]
        b += score[4 * quarter + 1]
        c += score[4 * quarter + 2]
        d += score[4 * quarter + 3]
    for k in range(len(score) // 4 * 4, len(score)):
        a += score[k]
    return (a + b) + (c + d)


@inner
def draw(score: np.ndarray, chance: float, likely: int) -> int:
    """The category that a uniform ``chance`` picks. Trying a ``likely`` one first saves time."""
    left = chance * total(score) - score[likely]
    if left >= 0:
        for k in range(len(score)):
            left -= score[k] if k != likely else 0.0
            if left < 0:
                return k
    return likely


@inner
def first_empty(sizes: np.ndarray, category: int) -> int:
    """The category itself, or if it is empty, the lowest-numbered one that is."""
    if sizes[category] == 0:
        for k in range(category):
            if sizes[k] == 0:
                return k
    return category


@inner
def redraw(
    model: Model, tables: Tables, document: int, chance: float, space: Workspace
) -> np.int64:
    """The Gibbs step: take a document out, and draw its category again."""
    old = np.int64(tables.assignments[document])
    tally(model, tables, document, old, np.int64(-1))
    score_categories(model, tables, document, space)
    new = draw(space.score, chance, old)
    # A document that was alone and is to be alone again has not moved.
    new = old if tables.sizes[new] == tables.sizes[old] == 0 else first_empty(tables.sizes, new)
    tally(model, tables, document, new, np.int64(1))
    return new
