"""How well clusters match gold classes. All counts are sparse.

A word with several gold classes splits its weight equally among them. Words not yet met are
scored as one group, which does not count as a cluster.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import entr

SHUFFLES = 10
"""A chance level is the mean score of this many shuffles of the words."""

_DENSE_CELLS = 2_000_000  # the most cells of words × classes that are held at a time


@dataclass(frozen=True, eq=False)
class Classes:
    """The gold classes of the words that are scored."""

    shares: sparse.csr_array  # (words, classes), each row adding up to 1
    primary: np.ndarray  # (words,) the most typical class, for scores that need whole counts

    @cached_property
    def shuffles(self) -> list["Classes"]:
        """The same classes, dealt out to the words at random. They are always the same deals."""
        random = np.random.default_rng(0)
        orders = [random.permutation(len(self.primary)) for _ in range(SHUFFLES)]
        return [Classes(self.shares[order], self.primary[order]) for order in orders]


class Overlaps(NamedTuple):
    """The non-zero cells of the table of clusters × classes, in order of cluster, then class."""

    clusters: np.ndarray
    classes: np.ndarray
    counts: np.ndarray  # the words that the two share


class ClassScores(NamedTuple):
    """How well each gold class is recovered. All are (classes,)."""

    precision: np.ndarray
    recall: np.ndarray
    f1: np.ndarray


class Clustering:
    """A learner's clusters of some words.

    Args:
        labels: (words,) each word's hard cluster, negative for a word not yet met.
        weights: (words, clusters) its soft memberships, in any unit. By default, the hard ones.
    """

    def __init__(self, labels: np.ndarray, weights: np.ndarray | None = None) -> None:
        self.labels, self._weights = labels, weights
        self.groups = np.maximum(labels + 1, 0).astype(np.int64)  # unmet words are group 0

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of words in each non-empty cluster."""
        return np.unique(self.labels[self.labels >= 0], return_counts=True)[1]

    @cached_property
    def memberships(self) -> sparse.csr_array | None:
        """(words, 1 + clusters): P(group | word), or None if that says no more than the labels."""
        if self._weights is None:
            return None
        words, clusters = np.nonzero(self._weights)
        if np.array_equal(words, np.flatnonzero(self.groups)) and np.array_equal(
            clusters, self.labels[words]
        ):
            return None
        totals = self._weights.sum(axis=1)
        unmet = np.flatnonzero(totals == 0)
        shares = np.append(self._weights[words, clusters] / totals[words], np.ones(len(unmet)))
        cells = np.append(words, unmet), np.append(clusters + 1, np.zeros_like(unmet))
        return sparse.csr_array((shares, cells), (len(totals), 1 + self._weights.shape[1]))


class Comparison:
    """A clustering beside the gold classes of the same words. Each table is computed once."""

    def __init__(self, clustering: Clustering, classes: Classes) -> None:
        self.clustering, self.classes = clustering, classes
        self._word_count, self._class_count = classes.shares.shape
        # The word, the class and the share of each entry of the gold standard.
        self._words = np.repeat(np.arange(self._word_count), np.diff(classes.shares.indptr))
        self._classes, self._shares = classes.shares.indices, classes.shares.data

    @cached_property
    def overlaps(self) -> Overlaps:
        """The contingency table of the hard clusters. Cluster 0 holds the unmet words."""
        cells = self.clustering.groups[self._words] * self._class_count + self._classes
        distinct, places = np.unique(cells, return_inverse=True)
        clusters, classes = np.divmod(distinct, self._class_count)
        return Overlaps(clusters, classes, np.bincount(places, self._shares))

    @cached_property
    def purity(self) -> float:
        """The share of words that are in their cluster's commonest class."""
        return _sum_of_maxima(self.overlaps.clusters, self.overlaps.counts) / self._word_count

    @cached_property
    def collocation(self) -> float:
        """The share of words that are in their class's commonest cluster."""
        return _sum_of_maxima(self.overlaps.classes, self.overlaps.counts) / self._word_count

    @property
    def homogeneity(self) -> float:
        """1 - H(class | cluster) / H(class)."""
        _, of_classes, shared = self._entropies
        return shared / of_classes if of_classes > 1e-12 else 1.0

    @property
    def completeness(self) -> float:
        """1 - H(cluster | class) / H(cluster)."""
        of_clusters, _, shared = self._entropies
        return shared / of_clusters if of_clusters > 1e-12 else 1.0

    @cached_property
    def hard_by_class(self) -> ClassScores:
        """Each class's scores when a word is given the commonest class of its hard cluster."""
        clusters, classes, counts = self.overlaps
        # Rounding lets exact ties go to the first class, whatever the order of the additions.
        shares = (counts / np.bincount(clusters, counts)[clusters]).round(12)
        best = np.lexsort((-shares, clusters))[np.flatnonzero(np.diff(clusters, prepend=-1))]
        commonest = np.zeros(clusters[-1] + 1, np.int64)
        commonest[clusters[best]] = classes[best]
        return self._class_scores(commonest[self.clustering.groups])

    @cached_property
    def soft_by_class(self) -> ClassScores:
        """The same when a word gets the class with the most Σ_k P(k | word) · P(class | k)."""
        memberships = self.clustering.memberships
        if memberships is None:
            return self.hard_by_class
        rows, shares = max(1, _DENSE_CELLS // self._class_count), self.classes.shares
        if rows >= self._word_count:  # A small table is several times quicker dense.
            overlaps = memberships.T @ shares.toarray()
        else:
            overlaps = (memberships.T @ shares).toarray()
        mapping = ratio(overlaps, overlaps.sum(axis=1, keepdims=True))
        guesses = []
        for first in range(0, self._word_count, rows):
            part = memberships if rows >= self._word_count else memberships[first : first + rows]
            guesses.append((part @ mapping).round(12).argmax(axis=1))
        return self._class_scores(np.concatenate(guesses))

    @cached_property
    def _entropies(self) -> tuple[float, float, float]:
        """H(cluster), H(class) and their mutual information."""
        clusters, classes, counts = self.overlaps
        joint = counts / counts.sum()
        of_clusters = float(entr(np.bincount(clusters, joint)).sum())
        of_classes = float(entr(np.bincount(classes, joint)).sum())
        return of_clusters, of_classes, max(of_clusters + of_classes - entr(joint).sum(), 0.0)

    def _class_scores(self, guesses: np.ndarray) -> ClassScores:
        count, is_right = self._class_count, guesses[self._words] == self._classes
        hits = np.bincount(self._classes, self._shares * is_right, count)
        precision = ratio(hits, np.bincount(guesses, minlength=count))
        recall = ratio(hits, np.bincount(self._classes, self._shares, count))
        return ClassScores(precision, recall, ratio(2 * precision * recall, precision + recall))


def ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """top / bottom, and 0 where the bottom is 0."""
    return np.divide(top, bottom, out=np.zeros(np.shape(top)), where=bottom > 1e-12)


def harmonic_mean(first: float, second: float) -> float:
    """The harmonic mean of two scores, and 0 if both are 0."""
    return 2 * first * second / (first + second) if first + second > 1e-12 else 0.0


def _sum_of_maxima(groups: np.ndarray, values: np.ndarray) -> float:
    maxima = np.zeros(groups.max() + 1)
    np.maximum.at(maxima, groups, values)
    return float(maxima.sum())
