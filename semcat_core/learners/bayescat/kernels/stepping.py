"""The particle filter's step.

Drawing N pairs of particle and category is done in two stages, which come to the same: each
distinct particle gets offspring by its total over categories, and each of those draws a category.
"""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.bayescat.kernels.forest import Forest, collect
from semcat_core.learners.bayescat.kernels.resampling import Population, select
from semcat_core.learners.bayescat.kernels.scoring import Overlaps, Scores, score_nodes
from semcat_core.learners.bayescat.kernels.tracing import Tracer, trace_choice, trace_reported
from semcat_core.learners.bayescat.model import Model, fetch_counts
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.rng import stream, uniform

COLLECT_EVERY = 16


class Pairs(NamedTuple):
    """The distinct pairs that were drawn, in arrays of (N,), and scratch space to draw them."""

    parents: np.ndarray  # uint32 rows
    categories: np.ndarray  # uint32
    totals: np.ndarray  # each row's Σ_k score
    masses: np.ndarray  # each row's share of the weight, before the document
    weights: np.ndarray  # the weight of each pair's particles
    chances: np.ndarray  # each offspring's uniform number
    order: np.ndarray  # (K,) uint32 categories, the likely ones first
    pair_of: np.ndarray  # (K,) uint32 the latest pair with each category, counted from 1


def make_pairs(particles: int, k: int) -> Pairs:
    """Space for N pairs."""
    return Pairs(
        parents=np.zeros(particles, np.uint32),
        categories=np.zeros(particles, np.uint32),
        totals=np.zeros(particles),
        masses=np.zeros(particles),
        weights=np.zeros(particles),
        chances=np.zeros(particles),
        order=np.zeros(k, np.uint32),
        pair_of=np.zeros(k, np.uint32),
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
    tracer: Tracer,
) -> None:
    """Read documents from the forest's position on. It stops early if the nodes may run out.

    Args:
        model: The documents and the priors α, β and γ.
        forest: The N particles' assignments, which it extends.
        overlaps: Scratch space to find recent documents that share words with the new one.
        scores: Left holding p(k, document) for the latest document, up to a factor.
        population: The particles' copies and weights, which it updates.
        pairs: Left holding each distinct particle's parent and latest category.
        seed: The learner's seed.
        chosen: (documents to read,) filled with the reported particle's category for each.
        tracer: Filled after each document, if it has rows.
    """
    tally = forest.tally
    for step in range(len(chosen)):
        if tally.nodes + population.particles > len(forest.links):
            return
        if tally.position % COLLECT_EVERY == 0:
            collect(model, forest)
        key = stream(seed, model.keys[tally.position])
        scale = score_nodes(model, forest, overlaps, scores)
        fetch_counts(model, forest.counts, tally.position + 1)
        _add_up(forest, scores.score, population, pairs)
        mean, tally.effective_sample_size = select(population, tally.rows, pairs.totals, key)
        tally.log_evidence += np.log(mean) + scale
        _order_categories(forest, scores.score, pairs)
        forced = model.forced[tally.position]
        tally.rows = _draw_pairs(forest, scores.score, population, pairs, key, forced)
        shown = tally.reported
        _report(forest, scores.score, population, pairs)
        chosen[step], parent = pairs.categories[tally.reported], pairs.parents[tally.reported]
        if len(tracer.steps.chosen):
            _trace_choice(forest, scores.score, parent, chosen[step], tracer, step)
        _descend(model, forest, population, pairs)
        tally.position += 1
        if len(tracer.rows):
            trace_reported(model, forest, tracer, step, chosen[step], parent != shown)


@inner
def _trace_choice(
    forest: Forest, score: np.ndarray, row: int, chosen: int, tracer: Tracer, step: int
) -> None:
    """Report the choice that the particle in ``row`` had."""
    for category in range(len(tracer.scores)):
        node = forest.holds[row, category]
        tracer.scores[category], tracer.sizes[category] = score[node], forest.nodes.size[node]
        tracer.identities[category] = forest.nodes.founder[node]
    identity = tracer.identities[chosen] if tracer.sizes[chosen] else forest.tally.position
    trace_choice(tracer, step, chosen, identity)


@inner
def _add_up(forest: Forest, score: np.ndarray, population: Population, pairs: Pairs) -> None:
    """Set each distinct particle's Σ_k score, and its weight before the document."""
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
def _draw_pairs(
    forest: Forest, score: np.ndarray, population: Population, pairs: Pairs, key: int, forced: int
) -> np.uint64:
    """Draw each offspring's category, and return how many pairs differ. Uses draws N to 2N - 1."""
    holds, drawn, draw = forest.holds, np.uint64(0), np.uint64(0)
    for category in range(len(pairs.pair_of)):
        pairs.pair_of[category] = 0
    for child in range(population.particles):  # apart, so that no branch waits for a hash
        pairs.chances[child] = uniform(key, population.particles + child)
    for row in range(forest.tally.rows):
        first = drawn
        for _ in range(population.offspring[row]):
            category = _pick(
                score, holds[row], pairs.order, pairs.chances[draw] * pairs.totals[row]
            )
            draw += np.uint64(1)
            if forced >= 0:
                category = np.uint32(forced)  # type: ignore[assignment]
            if forest.nodes.size[holds[row, category]] == 0:
                category = _first_empty(forest.nodes.size, holds[row])
            if pairs.pair_of[category] <= first:
                pairs.parents[drawn], pairs.categories[drawn] = row, category
                population.copies[drawn] = 0
                pairs.pair_of[category] = drawn = drawn + np.uint64(1)
            population.copies[pairs.pair_of[category] - np.uint64(1)] += 1
    return drawn


@inner
def _pick(score: np.ndarray, held: np.ndarray, order: np.ndarray, left: float) -> int:
    """The category at which the scores, taken in this order, add up to more than ``left``."""
    for place in range(len(order)):
        left -= score[held[order[place]]]
        if left < 0:
            return order[place]
    return order[0]


@inner
def _first_empty(size: np.ndarray, held: np.ndarray) -> np.uint32:
    """Categories are opened in order and never close, so the empty ones are the last."""
    category = len(held)
    while category and size[held[category - 1]] == 0:
        category -= 1
    return np.uint32(category)


@inner
def _report(forest: Forest, score: np.ndarray, population: Population, pairs: Pairs) -> None:
    """Choose the pair with the most posterior mass, and hand the parents' weights to the pairs."""
    best = -1.0
    for pair in range(forest.tally.rows):
        row, category = pairs.parents[pair], pairs.categories[pair]
        node = forest.holds[row, category]
        pooled = 1 if forest.nodes.size[node] else len(pairs.order) - category
        mass = pairs.masses[row] * score[node] * pooled
        if mass > best:
            best, forest.tally.reported = mass, pair
        pairs.weights[pair] = population.weights[row]


@inner
def _copy_rows(holds: np.ndarray, parents: np.ndarray) -> None:
    """Give each row its parent's nodes, in place. ``parents`` ascend, which makes that safe."""
    for row in range(len(parents)):
        if parents[row] > row:
            _copy(holds[parents[row]], holds[row])
    for row in range(len(parents) - 1, -1, -1):
        if parents[row] < row:
            _copy(holds[parents[row]], holds[row])


@inner
def _copy(source: np.ndarray, out: np.ndarray) -> None:
    for index in range(len(out)):
        out[index] = source[index]


@inner
def _descend(model: Model, forest: Forest, population: Population, pairs: Pairs) -> None:
    """Make the pairs the new rows. Pairs that extend the same node share its child."""
    tally, nodes, links, holds = forest.tally, forest.nodes, forest.links, forest.holds
    document, old = tally.position, tally.nodes
    length = model.starts[document + 1] - model.starts[document] - 1
    _copy_rows(holds, pairs.parents[: tally.rows])
    for row in range(tally.rows):
        category = pairs.categories[row]
        parent = holds[row, category]
        if links[parent] == 0:
            node = links[parent] = forest.held[tally.held] = tally.nodes
            tally.nodes, tally.held = node + 1, tally.held + 1
            nodes.parent[node], nodes.document[node] = parent, document
            nodes.category[node] = category
            nodes.founder[node] = nodes.founder[parent] if nodes.size[parent] else document
            nodes.size[node] = nodes.size[parent] + 1
            nodes.tokens[node] = nodes.tokens[parent] + length
        holds[row, category] = links[parent]
        population.weights[row] = pairs.weights[row]
    for node in range(old, tally.nodes):
        links[nodes.parent[node]] = 0
