"""Where a learner's snapshot meets the gold standard."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from semcat_core.corpus.gold.standard import Gold
from semcat_core.learners.base import Snapshot
from semcat_core.metrics.clustering import Classes
from semcat_core.metrics.registry import score, size_statistics


class Scorer:
    """Scores the targets that are in the gold standard. Without any, it only counts clusters.

    Clusters are counted over all the targets, or for a part of a gold standard over its own words.
    """

    def __init__(
        self, target_words: Sequence[str], gold: Gold | None, is_part: bool = False
    ) -> None:
        listed = gold.categories if gold else {}
        self.words = np.flatnonzero([word in listed for word in target_words])
        self._counted = self.words if is_part else np.arange(len(target_words))
        memberships = [listed[target_words[word]] for word in self.words.tolist()]
        self.class_names = tuple(sorted({name for names in memberships for name in names}))
        columns = {name: column for column, name in enumerate(self.class_names)}
        rows = [sorted({columns[name] for name in names}) for names in memberships]
        counts = np.array([len(row) for row in rows], int)
        cells = np.array([column for row in rows for column in row], int)
        shares = sparse.csr_array(
            (np.repeat(1 / counts, counts), cells, np.append(0, counts.cumsum())),
            shape=(len(rows), len(columns)),
        )
        self.classes = Classes(shares, np.array([columns[names[0]] for names in memberships], int))

    @property
    def has_gold(self) -> bool:
        """Whether any target has a gold class."""
        return len(self.words) > 0

    @property
    def class_sizes(self) -> np.ndarray:
        """The size of each gold class among the targets."""
        return self.classes.shares.sum(axis=0)

    def gold_statistics(self) -> dict[str, float]:
        """The gold standard's own number of clusters and variance of sizes.

        If it lacks some of the targets, they cannot be set beside a learner's, so there are none.
        """
        if not self.has_gold or len(self.words) < len(self._counted):
            return {}
        return {"clusters": len(self.class_sizes), "size_variance": float(self.class_sizes.var())}

    def overlaps(self, snapshot: Snapshot) -> np.ndarray:
        """(K, classes): how many words each hard category shares with each gold class."""
        shares = self.classes.shares.tocoo()
        labels = snapshot.labels[self.words][shares.row]
        met = labels >= 0
        table = np.zeros((len(snapshot.identities), len(self.class_names)))
        np.add.at(table, (labels[met], shares.col[met]), shares.data[met])
        return table

    def __call__(self, snapshot: Snapshot, *, chances: bool = True) -> dict[str, float]:
        """The cluster statistics, and then the scores with their chance levels."""
        statistics = size_statistics(snapshot.labels[self._counted])
        if not self.has_gold:
            return statistics
        labels, weights = snapshot.labels[self.words], snapshot.weights[self.words]
        return statistics | score(labels, weights, self.classes, chances=chances)
