"""BayesCat's exact posterior on a tiny stream, from the Dirichlet-multinomial's closed form."""

from collections import Counter
from itertools import product
from math import lgamma

import numpy as np
from scipy.special import logsumexp

from semcat_core.corpus.documents import Documents

STIMULI = [
    ("cat", ["fur", "purr", "fur"]),
    ("car", ["road", "wheel"]),
    ("dog", ["fur", "road"]),
    ("cat", []),
    ("bus", ["wheel", "wheel", "road", "fur"]),
    ("dog", ["purr"]),
    ("car", ["fur", "wheel"]),
    ("bus", ["road", "purr"]),
]
TINY = Documents.from_words(STIMULI)
PRIORS = {"categories": 3, "alpha": 0.7, "beta": 0.4, "gamma": 0.25}


def _log_sequence(outcomes, kinds, prior):
    if not outcomes:
        return 0.0
    cells = sum(lgamma(count + prior) - lgamma(prior) for count in Counter(outcomes).values())
    return cells + lgamma(kinds * prior) - lgamma(len(outcomes) + kinds * prior)


def log_joint(documents, assignments, categories, alpha, beta, gamma):
    total = _log_sequence(list(assignments), categories, alpha)
    for category in set(assignments):
        members = [documents.words(i) for i, k in enumerate(assignments) if k == category]
        targets, contexts = [t for t, _ in members], [w for _, words in members for w in words]
        total += _log_sequence(targets, len(documents.target_words), beta)
        total += _log_sequence(contexts, len(documents.context_words), gamma)
    return total


def together(assignments, weights=None):
    """(documents, documents): how often each two share a category, over rows of assignments."""
    assignments = np.asarray(assignments)
    return np.average(assignments[:, :, None] == assignments[:, None, :], axis=0, weights=weights)


def enumerate_posterior(documents, priors):
    """The log evidence, and the probability that each two documents share a category."""
    every = list(product(range(priors["categories"]), repeat=len(documents)))
    logs = np.array([log_joint(documents, each, **priors) for each in every])
    return logsumexp(logs), together(every, np.exp(logs - logs.max()))
