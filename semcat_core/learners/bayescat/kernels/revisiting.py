"""The step of the filter that revisits, and of the greedy learner.

After each document, every particle takes Gibbs steps on earlier ones. Those leave the posterior
as it is, so the weights stay right (resample-move: Gilks & Berzuini 2001).
"""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.bayescat.kernels.resampling import Population, select
from semcat_core.learners.bayescat.kernels.tables import (
    Tables,
    Workspace,
    draw,
    first_empty,
    redraw,
    score_categories,
    tally,
    total,
)
from semcat_core.learners.bayescat.kernels.tracing import (
    PARTICLE_SWITCH,
    REVISION,
    Tracer,
    trace_causes,
    trace_choice,
    trace_identities,
)
from semcat_core.learners.bayescat.model import Model
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.rng import stream, uniform

_BLOCK = 256


class Policy(NamedTuple):
    """How a particle decides."""

    greedy: bool
    revisits: int
    lag: int  # how far back a revisit may go


class Swarm(NamedTuple):
    """N particles, and what each did at the latest document."""

    tables: Tables  # each array has N rows
    identities: np.ndarray  # (N, K) int64, meaningless where a category is empty
    scores: np.ndarray  # (N, K) of the latest document, before resampling
    scales: np.ndarray  # (N,) the log of the unit of each row of scores
    totals: np.ndarray  # (N,) Σ_k score, in a common unit
    masses: np.ndarray  # (N,) each particle's posterior, before resampling
    parents: np.ndarray  # (N,) int64 the row of scores that each particle used
    revisited: np.ndarray  # (N, revisits, 2) int64 a document, and the category that it was in
    figures: np.ndarray  # (2,) the log evidence, and the effective sample size


@kernel
def read(
    model: Model,
    swarm: Swarm,
    population: Population,
    policy: Policy,
    space: Workspace,
    seed: int,
    position: int,
    reported: int,
    chosen: np.ndarray,
    tracer: Tracer,
) -> int:
    """Read documents, and return the particle to report after the last.

    Args:
        model: The documents and the priors α, β and γ.
        swarm: The N particles, which it updates.
        population: Their weights, which it updates.
        policy: How a particle chooses and revisits.
        space: Scratch space for K scores.
        seed: The learner's seed.
        position: How many documents have been read.
        reported: The particle that is reported at that position.
        chosen: (documents to read,) filled with the reported particle's category for each.
        tracer: Filled after each document, if it has rows.
    """
    for step in range(len(chosen)):
        document, best, shown = position + step, -1.0, reported
        key = stream(seed, model.keys[document])
        _weigh(model, swarm, population, document, key, space)
        _replace(model, swarm, population.offspring, document)
        for particle in range(population.particles):
            own = stream(key, particle)
            mass = _decide(model, swarm, particle, policy.greedy, document, uniform(own, 0))
            if mass > best:
                best, reported = mass, particle
                if len(tracer.steps.chosen):
                    _trace_choice(swarm, particle, document, tracer, step)
            _revisit(model, swarm, particle, policy, document, own, space)
        tables = _hypothesis(swarm.tables, reported)
        chosen[step] = tables.assignments[document]
        if len(tracer.rows):
            identities = swarm.identities[reported]
            trace_identities(tables.counts, tables.sizes, identities, tracer, step)
        if len(tracer.steps.chosen) and policy.revisits:
            cause = REVISION if swarm.parents[reported] == shown else PARTICLE_SWITCH
            target = model.words[model.starts[document]]
            trace_causes(tables.counts, tables.sizes, target, chosen[step], cause, tracer, step)
    return reported


@inner
def _trace_choice(swarm: Swarm, particle: int, document: int, tracer: Tracer, step: int) -> None:
    """Report the choice that a particle had. It has filed the document, and not yet revisited."""
    chosen = np.int64(swarm.tables.assignments[particle, document])
    for k in range(len(tracer.scores)):
        tracer.scores[k] = swarm.scores[swarm.parents[particle], k]
        tracer.sizes[k] = swarm.tables.sizes[particle, k] - (k == chosen)
        tracer.identities[k] = swarm.identities[particle, k]
    trace_choice(tracer, step, chosen, swarm.identities[particle, chosen])


@inner
def _hypothesis(tables: Tables, particle: int) -> Tables:
    return Tables(
        tables.assignments[particle],
        tables.counts[particle],
        tables.sizes[particle],
        tables.tokens[particle],
    )


@inner
def _weigh(
    model: Model, swarm: Swarm, population: Population, document: int, key: int, space: Workspace
) -> None:
    """Score the document in every particle, and set the offspring of each."""
    particles, top = population.particles, -np.inf
    for particle in range(particles):
        own = Workspace(swarm.scores[particle], space.logs, space.denominator)
        scale = score_categories(model, _hypothesis(swarm.tables, particle), document, own)
        swarm.scales[particle], top = scale, max(top, scale)
    for particle in range(particles):
        unit = np.exp(swarm.scales[particle] - top)
        swarm.totals[particle] = total(swarm.scores[particle]) * unit
        swarm.masses[particle] = population.weights[particle] * swarm.totals[particle]
    mean, swarm.figures[1] = select(population, particles, swarm.totals, key)
    swarm.figures[0] += np.log(mean / (document + model.categories * model.alpha)) + top


@inner
def _replace(model: Model, swarm: Swarm, offspring: np.ndarray, read: int) -> None:
    """Survivors stay where they are, and their copies take the places of the dead."""
    free = 0
    for parent in range(len(offspring)):
        if offspring[parent]:
            swarm.parents[parent] = parent
        for _ in range(offspring[parent] - 1):
            while offspring[free]:
                free += 1
            tables, wanted = _hypothesis(swarm.tables, free), swarm.tables.assignments[parent]
            _refile(model, tables, wanted[:read])
            for k in range(model.categories):
                swarm.identities[free, k] = swarm.identities[parent, k]
            swarm.parents[free] = parent
            free += 1


@inner
def _refile(model: Model, tables: Tables, wanted: np.ndarray) -> None:
    """Copy a relative by moving the few documents that differ: far cheaper than its counts."""
    for first in range(0, len(wanted), _BLOCK):
        theirs, ours = wanted[first : first + _BLOCK], tables.assignments[first : first + _BLOCK]
        differences = 0
        for place in range(len(theirs)):
            differences |= ours[place] ^ theirs[place]
        for place in range(len(theirs) if differences else 0):
            if ours[place] != theirs[place]:
                tally(model, tables, first + place, np.int64(ours[place]), np.int64(-1))
                tally(model, tables, first + place, np.int64(theirs[place]), np.int64(1))


@inner
def _decide(
    model: Model, swarm: Swarm, particle: int, greedy: bool, document: int, chance: float
) -> float:
    """File the new document. Returns the posterior mass of the particle with that choice."""
    tables, parent = _hypothesis(swarm.tables, particle), swarm.parents[particle]
    score, sizes, empty = swarm.scores[parent], tables.sizes, 0
    for k in range(len(sizes)):
        empty += sizes[k] == 0
    likeliest, best = np.int64(0), 0.0
    for k in range(len(sizes)):
        pooled = score[k] * (1 if sizes[k] else empty)
        if pooled > best:
            likeliest, best = np.int64(k), pooled
    category = likeliest if greedy else first_empty(sizes, draw(score, chance, likeliest))
    if model.forced[document] >= 0:
        category = first_empty(sizes, np.int64(model.forced[document]))
    share = score[category] * (1 if sizes[category] else empty) / total(score)
    if sizes[category] == 0:
        swarm.identities[particle, category] = _identity(model, document, category)
    tally(model, tables, document, category, np.int64(1))
    return swarm.masses[parent] * share


@inner
def _revisit(
    model: Model, swarm: Swarm, particle: int, policy: Policy, now: int, key: int, space: Workspace
) -> None:
    """Draw the categories of some earlier documents again, each picked at random."""
    tables, reach = _hypothesis(swarm.tables, particle), min(policy.lag, now)
    for visit in range(policy.revisits if reach else 0):
        document = now - 1 - int(uniform(key, 2 * visit + 1) * reach)
        old = tables.assignments[document]
        swarm.revisited[particle, visit, 0], swarm.revisited[particle, visit, 1] = document, old
        new = redraw(model, tables, document, uniform(key, 2 * visit + 2), space)
        if new != old and tables.sizes[new] == 1:
            swarm.identities[particle, new] = _identity(model, now, new)


@inner
def _identity(model: Model, now: int, category: int) -> int:
    """When and where a category was opened. A founder will not do: it may move and found again."""
    return now * model.categories + category
