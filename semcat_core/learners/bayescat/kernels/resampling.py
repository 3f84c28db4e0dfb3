"""How many offspring each particle gets (Douc, Cappé & Moulines 2005)."""

from typing import NamedTuple, get_args

import numpy as np

from semcat_core.learners.bayescat.settings import FilterSettings, Scheme
from semcat_core.learners.compiling import inner
from semcat_core.learners.rng import uniform

SCHEMES = get_args(Scheme)
MULTINOMIAL, STRATIFIED, SYSTEMATIC, RESIDUAL = range(len(SCHEMES))

NEGLIGIBLE = 1e-100
"""A weight this small forces resampling, so that weights never underflow."""


class Population(NamedTuple):
    """The weights of N particles. A *row* stands for one particle or several identical ones."""

    particles: int
    scheme: int
    resample_below: float
    copies: np.ndarray  # (N,) int64 particles in each row
    weights: np.ndarray  # (N,) the weight of one copy; over all the particles they add up to 1
    offspring: np.ndarray  # (N,) int64
    edges: np.ndarray  # (N,) scratch: cumulative expected offspring
    guide: np.ndarray  # (N + 2,) scratch: how many edges are below each whole number
    places: np.ndarray  # (N,) scratch: the points
    hits: np.ndarray  # (N,) scratch: the row that each point falls on


def make_population(settings: FilterSettings) -> Population:
    """Equal weights, and one particle a row."""
    n = settings.particles
    return Population(
        n,
        SCHEMES.index(settings.resampling),
        float(settings.resample_below),
        copies=np.ones(n, np.int64),
        weights=np.full(n, 1 / n),
        offspring=np.zeros(n, np.int64),
        edges=np.zeros(n),
        guide=np.zeros(n + 2, np.uint32),
        places=np.zeros(n),
        hits=np.zeros(n, np.uint32),
    )


@inner
def select(population: Population, rows: int, totals: np.ndarray, key: int) -> tuple[float, float]:
    """Weigh each row by its total Σ_k p, then set its offspring and the weight of each of them.

    Returns the weighted mean of the totals, and the effective sample size before the draw.
    Uses draws 0 to N - 1 of the stream ``key``.
    """
    n, copies, weights = population.particles, population.copies, population.weights
    mean, squares, lightest = 0.0, 0.0, 1.0
    for row in range(rows):
        mean += copies[row] * weights[row] * totals[row]
    for row in range(rows):
        weights[row] *= totals[row] / mean
        squares += copies[row] * weights[row] * weights[row]
        lightest = min(lightest, weights[row])
    effective = max(1.0, min(1 / squares, n))
    if effective <= population.resample_below * n or lightest < NEGLIGIBLE:
        _resample(population, rows, key)
        for row in range(rows):
            weights[row] = 1 / n
    else:
        for row in range(rows):
            population.offspring[row] = copies[row]
    return mean, effective


@inner
def _resample(population: Population, rows: int, key: int) -> None:
    """Lay the rows along a line, each as long as its expected offspring, and drop points on it."""
    scheme, offspring = population.scheme, population.offspring
    edges, guide = population.edges, population.guide
    places, hits = population.places, population.hits
    points = _lay_out(population, rows)
    length = edges[rows - 1] * (1 - 1e-15)
    for point in range(points):  # Three short loops keep the processor busier than one long one.
        place = uniform(key, 0 if scheme == SYSTEMATIC else point)
        if scheme == STRATIFIED or scheme == SYSTEMATIC:  # noqa: SIM109
            place = (point + place) / points
        places[point] = place * length
    for point in range(points):
        place = places[point]
        found = guide[np.uint32(place)]
        found += np.uint32(edges[found] <= place)  # usually enough, and no branch to mispredict
        while edges[found] <= place:
            found += np.uint32(1)
        hits[point] = found
    for point in range(points):
        offspring[hits[point]] += 1


@inner
def _lay_out(population: Population, rows: int) -> int:
    """Set the edges, their guide and the offspring that are sure. Returns how many are not."""
    offspring, edges, guide = population.offspring, population.edges, population.guide
    points, length = population.particles, 0.0
    for cell in range(len(guide)):
        guide[cell] = 0
    for row in range(rows):
        expected = population.copies[row] * population.weights[row] * population.particles
        offspring[row] = int(expected + 1e-9) if population.scheme == RESIDUAL else 0
        points -= offspring[row]
        length += max(expected - offspring[row], 0.0)
        edges[row] = length
        guide[np.uint32(length + 1)] += 1
    below = 0
    for cell in range(len(guide)):
        guide[cell] = below = below + guide[cell]
    return points
