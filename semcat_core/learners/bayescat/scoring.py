"""The formula for one document, at every node of the forest.

Few unfolded documents share a word with the new one. A node whose document shares none has its
parent's numerator, so only its denominator is worked out.
"""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.bayescat.forest import UNFOLDED, Forest
from semcat_core.learners.bayescat.model import CHUNK, Model, owners
from semcat_core.learners.compiling import inner


class Overlaps(NamedTuple):
    """Finds the earlier documents that share words with a chunk of the new one."""

    owner: np.ndarray  # (items,) int32 the document of each item
    earlier: np.ndarray  # (items,) int64 the previous item with the same word, or -1
    entry: np.ndarray  # (documents,) uint32 a document's row of ``shared``; 0 between uses
    shared: np.ndarray  # (capacity, CHUNK) int32 how often it has each word of the chunk


class Scores(NamedTuple):
    """A score for each node, and the scratch space to get it."""

    score: np.ndarray  # (capacity,) in proportion to p(k, document)
    logs: np.ndarray  # (capacity,) the sum over the chunks of a long document
    variant: np.ndarray  # (capacity,) uint32 a node's row of ``counts`` and ``numerator``
    counts: np.ndarray  # (capacity, CHUNK) int32 of the chunk's words
    numerator: np.ndarray  # (capacity,)
    smoothing: np.ndarray  # (CHUNK,) β, or γ + r_i


def make_overlaps(model: Model) -> Overlaps:
    """Link each item to the one before it with the same word."""
    words = model.words.astype(np.min_scalar_type(model.vocabulary))  # short keys sort by radix
    order = np.argsort(words, kind="stable")
    earlier = np.full(len(order), -1, np.int64)
    earlier[order[1:]] = np.where(words[order[1:]] == words[order[:-1]], order[:-1], -1)
    entry = np.zeros(len(model.starts), np.uint32)
    return Overlaps(owners(model.starts), earlier, entry, np.zeros((0, CHUNK), np.int32))


def make_scores(capacity: int) -> Scores:
    """Space for this many nodes."""
    return Scores(
        score=np.zeros(capacity),
        logs=np.zeros(capacity),
        variant=np.zeros(capacity, np.uint32),
        counts=np.zeros((capacity, CHUNK), np.int32),
        numerator=np.zeros(capacity),
        smoothing=np.zeros(CHUNK),
    )


@inner
def score_nodes(model: Model, forest: Forest, overlaps: Overlaps, scores: Scores) -> float:
    """Score the next document. Returns the log of what turns scores into p(k, document)."""
    tally, score, logs = forest.tally, scores.score, scores.logs
    start, stop = model.starts[tally.position], model.starts[tally.position + 1]
    scale = -np.log(tally.position + model.categories * model.alpha)
    for first in range(start, stop, CHUNK):
        width = min(CHUNK, stop - first)
        _find_overlaps(forest, overlaps, first, width)
        _numerators(model, forest, overlaps, scores, first, width)
        _divide(model, forest, scores, first - start, width)
        if width == stop - start:
            return scale
        for node in range(tally.nodes):
            logs[node] = np.log(score[node]) + (logs[node] if first > start else 0.0)
    # The scale comes from held nodes alone: beside a dead one, they might all underflow.
    top = -np.inf
    for row in range(tally.rows):
        for category in range(model.categories):
            top = max(top, logs[forest.holds[row, category]])
    for node in range(tally.nodes):
        score[node] = np.exp(min(logs[node] - top, 0.0))
    return scale + top


@inner
def _find_overlaps(forest: Forest, overlaps: Overlaps, first: int, width: int) -> None:
    tally, k = forest.tally, forest.holds.shape[1]
    if tally.nodes == k:
        return
    oldest, entries = forest.nodes.document[k], 0
    for document in range(oldest, tally.position):
        overlaps.entry[document] = 0
    for place in range(width):
        item = overlaps.earlier[first + place]
        while item >= 0 and overlaps.owner[item] >= oldest:
            document = overlaps.owner[item]
            if document < tally.position and forest.folded[document] == UNFOLDED:
                if overlaps.entry[document] == 0:
                    entries += 1
                    overlaps.entry[document] = entries
                    for other in range(CHUNK):
                        overlaps.shared[entries, other] = 0
                overlaps.shared[overlaps.entry[document], place] += 1
            item = overlaps.earlier[item]


@inner
def _numerators(
    model: Model, forest: Forest, overlaps: Overlaps, scores: Scores, first: int, width: int
) -> None:
    variant, counts, smoothing = scores.variant, scores.counts, scores.smoothing
    variants = model.categories
    for place in range(width):
        word = model.words[first + place]
        prior = model.beta if word < model.targets else model.gamma
        smoothing[place] = prior + model.repeats[first + place]
        for root in range(variants):
            variant[root] = root
            counts[root, place] = forest.counts[word, root]
    for node in range(np.uint64(model.categories), np.uint64(forest.tally.nodes)):
        inherited = variant[forest.nodes.parent[node]]
        entry = overlaps.entry[forest.nodes.document[node]]
        variant[node] = inherited
        if entry:
            for place in range(CHUNK):
                counts[variants, place] = counts[inherited, place] + overlaps.shared[entry, place]
            variant[node] = variants
            variants += 1
    for row in range(variants):
        product = 1.0
        for place in range(width):
            product *= counts[row, place] + smoothing[place]
        scores.numerator[row] = product


@inner
def _divide(model: Model, forest: Forest, scores: Scores, offset: int, width: int) -> None:
    """Turn numerators into scores. The chunk at offset 0 has the prior and the target."""
    count, score = forest.tally.nodes, scores.score
    size, tokens = forest.nodes.size, forest.nodes.tokens
    for node in range(count):
        score[node] = 1.0 if offset else size[node] + model.target_mass
    for place in range(max(offset - 1, 0), offset + width - 1):
        mass = model.context_mass + place
        for node in range(count):
            score[node] *= tokens[node] + mass
    for node in range(count):
        score[node] = (1.0 if offset else size[node] + model.alpha) / score[node]
    for node in range(count):
        score[node] *= scores.numerator[scores.variant[node]]
