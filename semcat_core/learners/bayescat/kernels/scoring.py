"""The formula for one document, at every node that a particle holds.

Few unfolded documents share a word with the new one. A node whose document shares none has its
parent's numerator. One that does has a *variant* of it, with that word's factor replaced.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from semcat_core.learners.bayescat.kernels.forest import Forest
from semcat_core.learners.bayescat.model import CHUNK, Model, owners, smoothing
from semcat_core.learners.compiling import inner


class Overlaps(NamedTuple):
    """Finds the earlier documents that share words with a chunk of the new one."""

    owner: np.ndarray  # (items,) int32 the document of each item
    earlier: np.ndarray  # (items,) int64 the previous item with the same word, or -1
    places: np.ndarray  # (documents,) uint16 a bit for each place of the chunk that it shares
    shared: np.ndarray  # (documents, CHUNK) int32 how often it has the word, where a bit is set


VARIANT = np.dtype(
    [("numerator", "f8"), ("source", "u4"), ("count", "i4"), ("place", "u2"), ("places", "u2")],
    align=True,
)
"""Its source's numerator with a new count at one place; and as bits, all the places so changed."""


class Scores(NamedTuple):
    """A score for each held node, and the scratch space to get it. All are of (capacity,)."""

    score: np.ndarray  # in proportion to p(k, document)
    logs: np.ndarray  # the sum over the chunks of a long document
    variant: np.ndarray  # uint32 a node's number among the variants
    variants: np.ndarray  # (CHUNK · capacity,) VARIANT records. The first K are the roots'.
    tokens: np.ndarray  # m_k of the held nodes, side by side for vector arithmetic
    denominator: np.ndarray  # likewise


def make_overlaps(model: Model) -> Overlaps:
    """Link each item to the one before it with the same word."""
    words = model.words.astype(np.min_scalar_type(model.vocabulary))  # short keys sort by radix
    order = np.argsort(words, kind="stable")
    earlier = np.full(len(order), -1, np.int64)
    earlier[order[1:]] = np.where(words[order[1:]] == words[order[:-1]], order[:-1], -1)
    documents = len(model.starts)
    places, shared = np.zeros(documents, np.uint16), np.zeros((documents, CHUNK), np.int32)
    return Overlaps(owners(model.starts), earlier, places, shared)


def make_scores(capacity: int) -> Scores:
    """Space for this many nodes."""
    return Scores(
        score=np.zeros(capacity),
        logs=np.zeros(capacity),
        variant=np.zeros(capacity, np.uint32),
        variants=np.zeros(CHUNK * capacity, VARIANT),
        tokens=np.zeros(capacity),
        denominator=np.zeros(capacity),
    )


@inner
def score_nodes(model: Model, forest: Forest, overlaps: Overlaps, scores: Scores) -> float:
    """Score the next document. Returns the log of what turns scores into p(k, document)."""
    tally, score, logs = forest.tally, scores.score, scores.logs
    start, stop = model.starts[tally.position], model.starts[tally.position + 1]
    scale = -np.log(tally.position + model.categories * model.alpha)
    for first in range(start, stop, CHUNK):
        width = min(CHUNK, stop - first)
        _find_overlaps(model, forest, overlaps, first, width)
        _score_roots(model, forest, scores, first, width)
        _vary(model, forest, overlaps, scores, first)
        _divide(model, forest, scores, first - start, width)
        if width == stop - start:
            return scale
        for index in range(tally.held):
            node = forest.held[index]
            logs[node] = np.log(score[node]) + (logs[node] if first > start else 0.0)
    # The scale comes from living particles alone: beside a dead one, they might all underflow.
    top = -np.inf
    for row in range(tally.rows):
        for category in range(model.categories):
            top = max(top, logs[forest.holds[row, category]])
    for index in range(tally.held):
        score[forest.held[index]] = np.exp(min(logs[forest.held[index]] - top, 0.0))
    return scale + top


@inner
def _find_overlaps(
    model: Model, forest: Forest, overlaps: Overlaps, first: int, width: int
) -> None:
    tally, k = forest.tally, forest.holds.shape[1]
    oldest = np.int64(forest.nodes.document[k]) if tally.nodes > k else tally.position
    places = overlaps.places[oldest : tally.position]
    for index in range(len(places)):
        places[index] = 0
    for place in range(width):
        item = overlaps.earlier[first + place]
        while item >= model.starts[oldest]:
            document = overlaps.owner[item]
            if document < tally.position:
                known = overlaps.places[document] >> place & 1
                overlaps.shared[document, place] = overlaps.shared[document, place] * known + 1
                overlaps.places[document] |= 1 << place
            item = overlaps.earlier[item]


@inner
def _score_roots(model: Model, forest: Forest, scores: Scores, first: int, width: int) -> None:
    product = scores.denominator
    for root in range(model.categories):
        product[root] = 1.0
    for item in range(first, first + width):
        word, added = model.words[item], smoothing(model, item)
        for root in range(model.categories):
            product[root] *= forest.counts[word, root] + added
    for root in range(model.categories):
        scores.variant[root], scores.variants[root].numerator = root, product[root]


@inner
def _vary(model: Model, forest: Forest, overlaps: Overlaps, scores: Scores, first: int) -> None:
    """Hand numerators down the trees."""
    nodes, variants, made = forest.nodes, scores.variants, np.uint64(model.categories)
    node = _inherit(forest, overlaps.places, scores.variant, made)
    while node < forest.tally.nodes:
        variant, document = np.uint64(scores.variant[nodes.parent[node]]), nodes.document[node]
        places = np.int64(overlaps.places[document])
        while places:
            place: int = trailing_zeros(places)  # type: ignore[call-arg]
            places &= places - 1
            source, new = variants[variant], variants[made]
            count = forest.counts[model.words[first + place], nodes.category[node]]
            if source.places >> place & 1:
                count = _latest_count(variants, variant, place)
            added = smoothing(model, first + place)
            new.source, new.place, new.places = variant, place, source.places | 1 << place
            new.count = count + overlaps.shared[document, place]
            new.numerator = source.numerator * ((new.count + added) / (count + added))
            variant = made
            made += np.uint64(1)
        scores.variant[node] = variant
        node = _inherit(forest, overlaps.places, scores.variant, node + np.uint64(1))


@inner
def _inherit(forest: Forest, places: np.ndarray, variant: np.ndarray, start: int) -> np.uint64:
    """Give nodes their parents' variants, up to the next whose document shares a word."""
    documents, parents, end = forest.nodes.document, forest.nodes.parent, forest.tally.nodes
    for node in range(start, np.uint64(end)):
        if places[documents[node]]:
            return np.uint64(node)
        variant[node] = variant[parents[node]]
    return np.uint64(end)


@inner
def _latest_count(variants: np.ndarray, variant: int, place: int) -> int:
    while variants[variant].place != place:
        variant = variants[variant].source
    return variants[variant].count


@inner
def _divide(model: Model, forest: Forest, scores: Scores, offset: int, width: int) -> None:
    """Turn numerators into scores. The chunk at offset 0 has the prior and the target."""
    count, tokens, denominator = forest.tally.held, scores.tokens, scores.denominator
    for index in range(count):
        tokens[index], denominator[index] = forest.nodes.tokens[forest.held[index]], 1.0
    first, stop = max(offset - 1, 0), offset + width - 1
    for place in range(first, stop - 1, 2):  # two factors a pass, for half the loads and stores
        mass, later = model.context_mass + place, model.context_mass + (place + 1)
        for index in range(count):
            m_k = tokens[index]
            denominator[index] = denominator[index] * (m_k + mass) * (m_k + later)
    if (stop - first) % 2:
        mass = model.context_mass + (stop - 1)
        for index in range(count):
            denominator[index] *= tokens[index] + mass
    for index in range(count):
        node = forest.held[index]
        above, below = scores.variants[scores.variant[node]].numerator, denominator[index]
        if offset == 0:
            above *= forest.nodes.size[node] + model.alpha
            below *= forest.nodes.size[node] + model.target_mass
        scores.score[node] = above / below
