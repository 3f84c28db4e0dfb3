"""The reference filter, made to meet the same random numbers as the fast one.

Only its draws differ: it takes identical particles side by side, tries the categories in the fast
filter's order, and knows every resampling scheme.
"""

import numpy as np

from semcat_core.learners.bayescat.reference_filter import ReferenceFilter
from semcat_core.learners.rng import stream, uniform


class PlainFilter(ReferenceFilter):
    def __init__(self, documents, settings, seed):
        super().__init__(documents, settings, seed)
        self.seed, self.reported = seed, 0
        self.slots = np.arange(settings.particles)  # the row of each particle, in the fast order
        self.groups = np.zeros(settings.particles, int)  # identical particles have one number

    def resample(self, posterior):
        n, key = self.settings.particles, stream(self.seed, self.position)
        chances = np.array([uniform(key, draw) for draw in range(2 * n)])
        posterior = posterior[self.slots]
        parents, weights = np.arange(n), posterior.sum(axis=1)
        if min(self.effective_sample_size, n) <= self.settings.resample_below * n:
            parents, weights = np.sort(self.draw_parents(weights, chances[:n])), np.full(n, 1 / n)
        categories = self.draw_categories(posterior, parents, chances[n:])
        order = self.group_and_report(posterior, parents, categories)
        # A particle's first child takes over its row, so that only further children are copied.
        sources = self.slots[parents[order]]
        further = np.setdiff1d(np.arange(n), np.unique(sources, return_index=True)[1])
        self.slots = sources.copy()
        self.slots[further] = np.setdiff1d(np.arange(n), sources)
        by_row = np.argsort(self.slots)
        self.weights = weights[order][by_row]
        return sources[by_row], categories[order][by_row]

    def copy_particles(self, parents):
        self.assignments = self.assignments[parents]
        for row in np.flatnonzero(parents != np.arange(len(parents))):
            for table in (self.n_k, self.m_k, self.n_kt, self.m_kc):
                table[row] = table[parents[row]]

    def draw_parents(self, weights, chances):
        n, scheme, sure = len(chances), self.settings.resampling, np.zeros(0, int)
        if scheme == "residual":
            _, firsts = np.unique(self.groups, return_index=True)
            expected = np.zeros(n)
            expected[firsts] = n * np.bincount(self.groups, weights)
            whole = np.floor(expected + 1e-9).astype(int)
            sure, weights = np.repeat(np.arange(n), whole), np.maximum(expected - whole, 0)
        elif scheme != "multinomial":
            chances = (np.arange(n) + (chances if scheme == "stratified" else chances[0])) / n
        points = chances[: n - len(sure)] * weights.sum()
        return np.append(sure, np.searchsorted(np.cumsum(weights), points, "right"))

    def draw_categories(self, posterior, parents, chances):
        guide = posterior[self.reported]
        heavy = guide >= guide.sum() * 1e-3
        ranked = np.argsort(-guide.astype(np.float32), kind="stable")
        order = np.append(ranked[heavy[ranked]], np.flatnonzero(~heavy)[::-1])
        edges = np.cumsum(posterior[parents][:, order], axis=1)
        categories = order[(edges > chances[:, None] * edges[:, -1:]).argmax(axis=1)]
        empty = self.n_k[self.slots[parents]] == 0
        return np.where(empty[np.arange(len(parents)), categories], empty.argmax(1), categories)

    def group_and_report(self, posterior, parents, categories):
        """Returns the order that puts identical pairs side by side."""
        numbers = {}
        pairs = zip(self.groups[parents].tolist(), categories.tolist(), strict=True)
        groups = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
        empty = self.n_k[self.slots[parents]] == 0
        masses = posterior[parents, categories] * np.bincount(self.groups)[self.groups[parents]]
        masses *= np.where(empty[np.arange(len(parents)), categories], empty.sum(axis=1), 1)
        order = np.argsort(groups, kind="stable")
        self.groups = groups[order]
        self.reported = int((masses[order] >= masses.max() * (1 - 1e-9)).argmax())
        return order
