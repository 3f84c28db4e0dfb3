"""The rational model's formula, for several hypotheses at once.

After n items, a cluster of n_k has the prior c·n_k / (1 − c + c·n), and a new one has
(1 − c) / (1 − c + c·n). Feature d has the value v with probability (n_kdv + β) / (n_kd + values·β).
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from semcat_core.corpus.features import Features
from semcat_core.errors import InputError
from semcat_core.learners.rational.settings import RationalSettings

MAX_CELLS = 20_000_000
"""The most hypotheses × clusters × values."""


@dataclass
class Clusters:
    """The counts of N hypotheses. Each has K clusters, of which at least the last is empty.

    Methods take ``items`` of shape (N, F), or (F,) if all hypotheses see the same one. An entry
    is a value's number, or -1 where the feature was not observed.
    """

    coupling: float
    betas: np.ndarray  # (F,)
    values: np.ndarray  # (F,) how many values each feature has
    sizes: np.ndarray  # (N, K) n_k
    observed: np.ndarray  # (N, K, F) n_kd
    counts: np.ndarray  # (N, K, values of all features) n_kdv

    @classmethod
    def blank(cls, settings: RationalSettings, features: Features, number: int) -> "Clusters":
        """So many hypotheses that have seen nothing."""
        shapes = (), (len(features.names),), (len(features.owners),)
        tables = (np.zeros((number, 1, *shape), np.int16) for shape in shapes)
        return cls(settings.coupling, *settings.smoothing(features), *tables)

    @property
    def new(self) -> np.ndarray:
        """(N,): the number that each hypothesis would give to a new cluster."""
        return np.count_nonzero(self.sizes, axis=1)

    def log_terms(self, items: np.ndarray) -> np.ndarray:
        """(N, K, 1 + F): the log prior (-inf for spare clusters) and each log likelihood."""
        items, c = self._each(items), self.coupling
        prior = c * self.sizes
        prior[np.arange(len(prior)), self.new] = 1 - c
        prior /= prior.sum(axis=1, keepdims=True)
        matches = np.take_along_axis(self.counts, items[:, None], axis=2)
        likelihood = (matches + self.betas) / (self.observed + self.values * self.betas)
        with np.errstate(divide="ignore"):
            return np.log(np.dstack([prior, np.where(items[:, None] < 0, 1, likelihood)]))

    def label_joint(self, items: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """(N, labels): log p(the item's other features, label), summed over clusters."""
        weights = self.log_terms(items)[..., :-1].sum(axis=2)
        room = self.observed[..., -1:] + self.values[-1] * self.betas[-1]
        given_cluster = (self.counts[..., labels] + self.betas[-1]) / room
        highest = weights.max(axis=1, keepdims=True)
        return highest + np.log(np.einsum("nk,nkl->nl", np.exp(weights - highest), given_cluster))

    def add(self, items: np.ndarray, clusters: np.ndarray) -> None:
        """Count each hypothesis's item in the cluster that it chose."""
        items = self._each(items)
        rows, features = np.nonzero(items >= 0)
        self.sizes[np.arange(len(clusters)), clusters] += 1
        self.observed[rows, clusters[rows], features] += 1
        self.counts[rows, clusters[rows], items[rows, features]] += 1
        if self.sizes[:, -1].any():
            if self.counts.size > MAX_CELLS:
                raise InputError("the rational model has too many clusters for so many particles")
            self.sizes = np.pad(self.sizes, ((0, 0), (0, 1)))
            self.observed = np.pad(self.observed, ((0, 0), (0, 1), (0, 0)))
            self.counts = np.pad(self.counts, ((0, 0), (0, 1), (0, 0)))

    def copies(self, parents: np.ndarray) -> "Clusters":
        """New hypotheses, of which number i is a copy of number ``parents[i]``."""
        tables = {name: getattr(self, name)[parents] for name in ("sizes", "observed", "counts")}
        return replace(self, **tables)

    def _each(self, items: np.ndarray) -> np.ndarray:
        return np.broadcast_to(items, (len(self.sizes), len(self.betas)))


def one_particle_errors(
    settings: RationalSettings, features: Features, orders: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """(runs, trials): 1 less the right label's probability before feedback, in many runs at once.

    Each run has one particle, and reads the items whose indices are its row of ``orders``.
    """
    clusters, labels = Clusters.blank(settings, features, len(orders)), features.labels
    errors = np.empty(orders.shape)
    for trial, indices in enumerate(orders.T):
        items = features.items[indices]
        predicted = softmax(clusters.label_joint(items, labels), axis=1)
        errors[:, trial] = 1 - predicted[items[:, -1:] == labels]
        posterior = softmax(clusters.log_terms(items).sum(axis=2), axis=1).cumsum(axis=1)
        drawn = (posterior < random.random((len(orders), 1))).sum(axis=1)
        clusters.add(items, np.minimum(drawn, clusters.new))
    return errors
