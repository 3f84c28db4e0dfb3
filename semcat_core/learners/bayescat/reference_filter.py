"""The particle filter as Frermann & Lapata (2014) describe it, written to be read.

Each particle is one hypothesis about the category of every document so far, with count tables of
its own. ``particle_filter.py`` computes the same thing a thousand times faster, by sharing what
the particles have in common, and the tests hold it to this file.
"""

from collections import Counter

import numpy as np
from scipy.special import logsumexp

from semcat_core.corpus.documents import Documents
from semcat_core.learners.bayescat.settings import FilterSettings


class ReferenceFilter:
    """N particles over K categories, resampled after every document.

    Args:
        documents: The stream, with V_t target words and V_c context words.
        settings: N (``particles``), K (``categories``) and the priors α, β and γ.
        seed: Fixes every draw.

    >>> documents = Documents.from_words([("dog", ["bark"]), ("pear", ["ripe"]), ("dog", ["fur"])])
    >>> learner = ReferenceFilter(documents, FilterSettings(particles=50, categories=3), seed=0)
    >>> for _ in range(len(documents)):
    ...     learner.step()
    >>> learner.assignments.shape
    (50, 3)
    """

    def __init__(self, documents: Documents, settings: FilterSettings, seed: int) -> None:
        self.documents, self.settings = documents, settings
        self.rng = np.random.default_rng(seed)
        n, k = settings.particles, settings.categories
        self.n_k = np.zeros((n, k), np.int32)  # documents in category k
        self.m_k = np.zeros((n, k), np.int32)  # context words in category k
        self.n_kt = np.zeros((n, len(documents.target_words), k), np.int32)  # ... with target t
        self.m_kc = np.zeros((n, len(documents.context_words), k), np.int32)  # ... that are word c
        self.assignments = np.zeros((n, 0), np.int16)  # the category of each document so far
        self.weights = np.full(n, 1 / n)
        self.position = 0
        self.log_evidence = 0.0  # the estimate of log p(documents so far)
        self.effective_sample_size = float(n)

    def step(self) -> None:
        """Read the next document."""
        target = self.documents.targets[self.position]
        context = self.documents.context(self.position)
        log_p = self.propose(target, context)
        posterior = self.weigh(log_p)
        parents, categories = self.resample(posterior)
        self.copy_particles(parents)
        self.add_document(categories, target, context)

    def propose(self, target: int, context: np.ndarray) -> np.ndarray:
        """(N, K): log p(category k, this document | particle), for every particle and category.

        It is p(k) · p(target | k) · Π p(context word | k), each a smoothed relative frequency.
        """
        alpha, beta, gamma = self.settings.alpha, self.settings.beta, self.settings.gamma
        k, v_t, v_c = self.n_k.shape[1], self.n_kt.shape[1], self.m_kc.shape[1]
        log_p = np.log((self.n_k + alpha) / (self.position + k * alpha))
        log_p += np.log((self.n_kt[:, target] + beta) / (self.n_k + v_t * beta))
        earlier: Counter[int] = Counter()  # The document's own earlier words count as well.
        for i, word in enumerate(context):
            count = self.m_kc[:, word] + earlier[word]
            log_p += np.log((count + gamma) / (self.m_k + i + v_c * gamma))
            earlier[word] += 1
        return log_p

    def weigh(self, log_p: np.ndarray) -> np.ndarray:
        """(N, K): the posterior probability of each pair of particle and category."""
        log_predictive = logsumexp(log_p, b=self.weights[:, None])
        self.log_evidence += log_predictive
        posterior = np.exp(log_p - log_predictive) * self.weights[:, None]
        self.effective_sample_size = 1 / (posterior.sum(axis=1) ** 2).sum()
        return posterior

    def resample(self, posterior: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Draw N pairs with replacement: each new particle's parent, and its category."""
        n, k = posterior.shape
        pairs = self.rng.choice(n * k, size=n, p=posterior.ravel())
        self.weights = np.full(n, 1 / n)
        return np.divmod(pairs, k)

    def copy_particles(self, parents: np.ndarray) -> None:
        """Make particle i a copy of particle ``parents[i]``."""
        self.assignments = self.assignments[parents]
        for table in (self.n_k, self.m_k, self.n_kt, self.m_kc):
            table[:] = table[parents]

    def add_document(self, categories: np.ndarray, target: int, context: np.ndarray) -> None:
        """Count the document in each particle's chosen category."""
        particles = np.arange(len(categories))
        self.n_k[particles, categories] += 1
        self.m_k[particles, categories] += len(context)
        self.n_kt[particles, target, categories] += 1
        for word in context:
            self.m_kc[particles, word, categories] += 1
        self.assignments = np.column_stack([self.assignments, categories])
        self.position += 1
