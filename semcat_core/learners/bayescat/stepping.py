"""The particle filter's step.

Drawing N pairs of particle and category is done in two stages, which come to the same: each
distinct particle gets offspring by its total over categories, and each of those draws a category.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from semcat_core.learners.bayescat.forest import Forest, collect
from semcat_core.learners.bayescat.model import Model
from semcat_core.learners.bayescat.resampling import Population, select
from semcat_core.learners.bayescat.scoring import Overlaps, Scores, score_nodes
from semcat_core.learners.bayescat.tracing import trace_identities
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.randomness import stream, uniform

COLLECT_EVERY = 16


class Pairs(NamedTuple):
    """The distinct pairs that were drawn, in arrays of (N,), and scratch space to draw them."""

    parents: np.ndarray  # int64 rows
    categories: np.ndarray  # int64
    totals: np.ndarray  # each row's Σ_k score
    masses: np.ndarray  # each row's share of the weight, before the document
    weights: np.ndarray  # the weight of each pair's particles
    holds: np.ndarray  # (N, K) uint32
    order: np.ndarray  # (K,) uint32 categories, the likely ones first
    pair_of: np.ndarray  # (K,) int64 the latest pair with each category


def make_pairs(particles: int, k: int) -> Pairs:
    """Space for N pairs."""
    return Pairs(
        parents=np.zeros(particles, np.int64),
        categories=np.zeros(particles, np.int64),
        totals=np.zeros(particles),
        masses=np.zeros(particles),
        weights=np.zeros(particles),
        holds=np.zeros((particles, k), np.uint32),
        order=np.zeros(k, np.uint32),
        pair_of=np.zeros(k, np.int64),
    )


@kernel
def read(
    model: Model,
    forest: Forest,
    overlaps: Overlaps,
    scores: Scores,
    population: Population,
    pairs: Pairs,
    seed: int,
    chosen: np.ndarray,
) -> None:
    """Read a document for each place of ``chosen``, or until the nodes may run out."""
    tally = forest.tally
    for step in range(len(chosen)):
        if tally.nodes + population.particles > len(forest.links):
            return
        if tally.position % COLLECT_EVERY == 0:
            collect(model, forest)
        key = stream(seed, tally.position)
        scale = score_nodes(model, forest, overlaps, scores)
        _add_up(forest, scores.score, population, pairs)
        mean, tally.effective_sample_size = select(population, tally.rows, pairs.totals, key)
        tally.log_evidence += np.log(mean) + scale
        _order_categories(forest, scores.score, pairs)
        drawn = _draw_categories(forest, scores.score, population, pairs, key)
        _descend(model, forest, population, pairs, drawn)
        chosen[step] = pairs.categories[tally.reported]
        tally.position += 1


@inner
def _add_up(forest: Forest, score: np.ndarray, population: Population, pairs: Pairs) -> None:
    holds, k = forest.holds, forest.holds.shape[1]
    for row in range(forest.tally.rows):
        a = b = c = d = 0.0  # four sums, so that no addition waits for the one before
        for quarter in range(k // 4):
            a += score[holds[row, 4 * quarter]]
            b += score[holds[row, 4 * quarter + 1]]
            c += score[holds[row, 4 * quarter + 2]]
            d += score[holds[row, 4 * quarter + 3]]
        for category in range(k - k % 4, k):
            a += score[holds[row, category]]
        pairs.totals[row] = (a + b) + (c + d)
        pairs.masses[row] = population.copies[row] * population.weights[row]


@inner
def _order_categories(forest: Forest, score: np.ndarray, pairs: Pairs) -> None:
    """Put first, best first, the categories that matter in the reported particle."""
    row, order = forest.tally.reported, pairs.order
    floor, heavy, light = pairs.totals[row] * 1e-3, 0, len(order)
    for category in range(len(order)):
        value = score[forest.holds[row, category]]
        if value < floor:
            light -= 1
            order[light] = category
            continue
        place = heavy
        while place and score[forest.holds[row, order[place - 1]]] < value:
            order[place] = order[place - 1]
            place -= 1
        order[place] = category
        heavy += 1


@inner
def _draw_categories(
    forest: Forest, score: np.ndarray, population: Population, pairs: Pairs, key: int
) -> int:
    """Draw each offspring's category, choose the pair to report, and return how many differ."""
    holds, size, order, k = forest.holds, forest.nodes.size, pairs.order, len(pairs.order)
    drawn, draw, best = 0, population.particles, -1.0
    for category in range(k):
        pairs.pair_of[category] = -1
    for row in range(forest.tally.rows):
        first = drawn
        for _ in range(population.offspring[row]):
            left = uniform(key, draw) * pairs.totals[row]
            draw += 1
            category = 0
            for place in range(k):
                category = np.int64(order[place])
                left -= score[holds[row, order[place]]]
                if left < 0:
                    break
            pooled = 1
            if size[holds[row, category]] == 0:
                while category and size[holds[row, category - 1]] == 0:
                    category -= 1
                pooled = k - category
            if pairs.pair_of[category] < first:
                pairs.pair_of[category] = drawn
                pairs.parents[drawn], pairs.categories[drawn] = row, category
                pairs.weights[drawn], population.copies[drawn] = population.weights[row], 0
                mass = pairs.masses[row] * score[holds[row, category]] * pooled
                if mass > best:
                    best, forest.tally.reported = mass, drawn
                drawn += 1
            population.copies[pairs.pair_of[category]] += 1
    return drawn


@inner
def _descend(
    model: Model, forest: Forest, population: Population, pairs: Pairs, drawn: int
) -> None:
    """Make the pairs the new rows. Pairs that extend the same node share its child."""
    tally, nodes, links, holds = forest.tally, forest.nodes, forest.links, forest.holds
    document, old = tally.position, tally.nodes
    length = model.starts[document + 1] - model.starts[document] - 1
    for pair in range(drawn):
        row, category = pairs.parents[pair], pairs.categories[pair]
        parent = holds[row, category]
        if links[parent] == 0:
            node = links[parent] = tally.nodes
            tally.nodes += 1
            nodes.parent[node], nodes.document[node] = parent, document
            nodes.category[node] = category
            nodes.founder[node] = nodes.founder[parent] if nodes.size[parent] else document
            nodes.size[node] = nodes.size[parent] + 1
            nodes.tokens[node] = nodes.tokens[parent] + length
        for other in range(model.categories):
            pairs.holds[pair, other] = holds[row, other]
        pairs.holds[pair, category] = links[parent]
        population.weights[pair] = pairs.weights[pair]
    for pair in range(drawn):
        for other in range(model.categories):
            holds[pair, other] = pairs.holds[pair, other]
    for node in range(old, tally.nodes):
        links[nodes.parent[node]] = 0
    tally.rows = drawn


@njit(cache=True, nogil=True)
def trace_reported(model: Model, forest: Forest, guesses: np.ndarray, out: np.ndarray) -> None:
    """Fill ``out`` (targets,) with each word's category's identity in the reported particle."""
    k, nodes, held = model.categories, forest.nodes, forest.holds[forest.tally.reported]
    sizes, identities = np.empty(k), np.empty(k, np.int64)
    for change in (1, -1):
        for category in range(k):
            node = held[category]
            sizes[category], identities[category] = nodes.size[node], nodes.founder[node]
            while node >= k:
                forest.counts[model.words[model.starts[nodes.document[node]]], category] += change
                node = nodes.parent[node]
        if change == 1:
            trace_identities(forest.counts, sizes, identities, guesses, out)
