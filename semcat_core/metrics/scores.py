"""How well clusters match gold classes.

A word with several gold classes splits its weight equally among them. Words not yet met are
scored as one group, which does not count as a cluster.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import entr

from semcat_core.metrics.information import adjusted_mutual_information

_SHUFFLES = 10


class Classes(NamedTuple):
    """The gold classes of the words that are scored."""

    shares: np.ndarray  # (words, classes), each row adding up to 1
    primary: np.ndarray  # (words,) the most typical class, for scores that need whole counts


def size_statistics(labels: np.ndarray) -> dict[str, float]:
    """The number of non-empty clusters, and the population variance of their sizes."""
    sizes = np.unique(labels[labels >= 0], return_counts=True)[1]
    return {"clusters": len(sizes), "size_variance": float(sizes.var()) if len(sizes) else 0.0}


def score(labels: np.ndarray, weights: np.ndarray, classes: Classes) -> dict[str, float]:
    """Every score of a clustering, and its chance level under ``NAME_chance``.

    ``labels`` (words,) are the hard clusters, negative for words not yet met, and ``weights``
    (words, clusters) the soft ones. Chance is the mean score of the same clustering with its
    words shuffled. That of AMI is 0 by construction.
    """
    words = np.arange(len(labels))
    hard = sparse.csr_array((np.ones(len(labels)), (words, np.maximum(labels + 1, 0))))
    totals = weights.sum(axis=1, keepdims=True)
    soft = sparse.csr_array(np.hstack([totals == 0, weights / np.where(totals > 0, totals, 1)]))
    random = np.random.default_rng(0)
    orders = [words, *(random.permutation(words) for _ in range(_SHUFFLES))]
    # One product serves the real classes and all their shuffles: (words, orders, classes).
    shares = np.stack([classes.shares[order] for order in orders], axis=1)
    overlaps = _product(hard.T, shares)
    results = _purity_scores(overlaps) | _entropy_scores(overlaps)
    results |= _cluster_f1(soft, shares)
    results["cluster_f1_hard"] = _cluster_f1(hard, shares)["cluster_f1"]
    return (
        {name: float(values[0]) for name, values in results.items()}
        | {"ami": adjusted_mutual_information(labels, classes.primary)}
        | {f"{name}_chance": float(values[1:].mean()) for name, values in results.items()}
        | {"ami_chance": 0.0}
    )


def _product(matrix: sparse.sparray, stack: np.ndarray) -> np.ndarray:
    return (matrix @ stack.reshape(len(stack), -1)).reshape(-1, *stack.shape[1:])


def _ratio(top: np.ndarray, bottom: np.ndarray, otherwise: float = 0.0) -> np.ndarray:
    return np.divide(top, bottom, out=np.full(np.shape(top), otherwise), where=bottom > 1e-12)


def _harmonic_mean(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return _ratio(2 * first * second, first + second)


def _purity_scores(overlaps: np.ndarray) -> dict[str, np.ndarray]:
    """``overlaps`` is (clusters, orders, classes)."""
    words = overlaps.sum(axis=(0, 2))
    purity = overlaps.max(axis=2).sum(axis=0) / words
    collocation = overlaps.max(axis=0).sum(axis=1) / words
    return {
        "pc_f1": _harmonic_mean(purity, collocation),
        "purity": purity,
        "collocation": collocation,
    }


def _entropy_scores(overlaps: np.ndarray) -> dict[str, np.ndarray]:
    joint = overlaps / overlaps.sum(axis=(0, 2), keepdims=True)
    of_clusters = entr(joint.sum(axis=2)).sum(axis=0)
    of_classes = entr(joint.sum(axis=0)).sum(axis=1)
    shared = np.maximum(of_clusters + of_classes - entr(joint).sum(axis=(0, 2)), 0)
    homogeneity = _ratio(shared, of_classes, otherwise=1.0)
    completeness = _ratio(shared, of_clusters, otherwise=1.0)
    return {
        "v_measure": _harmonic_mean(homogeneity, completeness),
        "homogeneity": homogeneity,
        "completeness": completeness,
    }


def _cluster_f1(membership: sparse.csr_array, shares: np.ndarray) -> dict[str, np.ndarray]:
    """Map each word to a class through P(class | cluster), and average over the classes."""
    overlaps = _product(membership.T, shares)
    mapping = _ratio(overlaps, overlaps.sum(axis=2, keepdims=True))
    # Rounding lets exact ties go to the first class, whatever the order of the additions.
    guesses = _product(membership, mapping).round(12).argmax(axis=2)
    guessed = guesses[:, :, None] == np.arange(shares.shape[2])
    hits = (guessed * shares).sum(axis=0)
    precision, recall = _ratio(hits, guessed.sum(axis=0)), _ratio(hits, shares.sum(axis=0))
    return {
        "cluster_f1": _harmonic_mean(precision, recall).mean(axis=1),
        "cluster_precision": precision.mean(axis=1),
        "cluster_recall": recall.mean(axis=1),
    }
