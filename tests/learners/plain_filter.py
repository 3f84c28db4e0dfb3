"""The particle filter in plain NumPy, with an int32 count table for each particle.

It shares only the random numbers with the fast filter. To meet the same ones, it keeps identical
particles side by side and tries the categories in the same order.
"""

from collections import Counter

import numpy as np
from scipy.special import logsumexp

from semcat_core.learners.rng import stream, uniform


class PlainFilter:
    def __init__(self, documents, settings, seed):
        self.documents, self.settings, self.seed = documents, settings, seed
        n, k = settings.particles, settings.categories
        self.tables = {
            "sizes": np.full((n, k), 0, np.int32),
            "tokens": np.full((n, k), 0, np.int32),
            "targets": np.full((n, len(documents.target_words), k), 0, np.int32),
            "contexts": np.full((n, len(documents.context_words), k), 0, np.int32),
        }
        self.slots = np.arange(n)  # where each particle's tables are
        self.groups = np.zeros(n, int)  # identical particles have the same number
        self.weights = np.full(n, 1 / n)
        self.assignments = np.zeros((n, 0), np.int16)
        self.position = self.reported = 0
        self.log_evidence, self.effective_sample_size = 0.0, n

    def log_p(self):
        """(N, K): the formula, for every pair of particle and category."""
        s, (sizes, tokens, targets, contexts) = self.settings, self.tables.values()
        target, seen = self.documents.targets[self.position], Counter()
        logs = np.log((sizes + s.alpha) / (self.position + s.categories * s.alpha))
        logs += np.log((targets[:, target] + s.beta) / (sizes + targets.shape[1] * s.beta))
        for place, word in enumerate(self.documents.context(self.position)):
            above = contexts[:, word] + s.gamma + seen[word]
            logs += np.log(above / (tokens + contexts.shape[1] * s.gamma + place))
            seen[word] += 1
        return logs[self.slots]

    def step(self):
        n, key = self.settings.particles, stream(self.seed, self.position)
        chances = np.array([uniform(key, draw) for draw in range(2 * n)])
        logs = self.log_p()
        total = logsumexp(logs + np.log(self.weights)[:, None])
        self.log_evidence += total
        posterior = np.exp(logs - total) * self.weights[:, None]
        self.weights = posterior.sum(axis=1)
        self.effective_sample_size = min(n, 1 / (self.weights**2).sum())
        parents = np.arange(n)
        if self.effective_sample_size <= self.settings.resample_below * n:
            parents = np.sort(self.resample(chances[:n]))
            self.weights = np.full(n, 1 / n)
        categories = self.draw_categories(posterior, parents, chances[n:])
        order = self.group_and_report(posterior, parents, categories)
        self.weights = self.weights[order]
        self.descend(parents[order], categories[order])

    def resample(self, chances):
        n, scheme, weights = len(chances), self.settings.resampling, self.weights
        sure = np.zeros(0, int)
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
        empty = self.tables["sizes"][self.slots[parents]] == 0
        return np.where(empty[np.arange(len(parents)), categories], empty.argmax(1), categories)

    def group_and_report(self, posterior, parents, categories):
        """Returns the order that puts identical pairs side by side."""
        numbers = {}
        pairs = zip(self.groups[parents].tolist(), categories.tolist(), strict=True)
        groups = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
        empty = self.tables["sizes"][self.slots[parents]] == 0
        masses = posterior[parents, categories] * np.bincount(self.groups)[self.groups[parents]]
        masses *= np.where(empty[np.arange(len(parents)), categories], empty.sum(axis=1), 1)
        order = np.argsort(groups, kind="stable")
        self.groups = groups[order]
        self.reported = int((masses[order] >= masses.max() * (1 - 1e-9)).argmax())
        return order

    def descend(self, parents, categories):
        """A particle's first child takes over its tables. Only further children are copied."""
        slots = self.slots[parents]
        free = np.setdiff1d(self.slots, slots)
        duplicates = np.setdiff1d(np.arange(len(slots)), np.unique(slots, return_index=True)[1])
        for particle, slot in zip(duplicates, free, strict=True):
            for table in self.tables.values():
                table[slot] = table[slots[particle]]
            slots[particle] = slot
        context = self.documents.context(self.position)
        self.tables["sizes"][slots, categories] += 1
        self.tables["tokens"][slots, categories] += len(context)
        self.tables["targets"][slots, self.documents.targets[self.position], categories] += 1
        for word in context:
            self.tables["contexts"][slots, word, categories] += 1
        self.assignments = np.column_stack([self.assignments[parents], categories])
        self.slots, self.position = slots, self.position + 1
