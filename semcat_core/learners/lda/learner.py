"""LDA as a learner of categories: a word has the topics of the documents it is the target of."""

import os
from dataclasses import replace

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Snapshot
from semcat_core.learners.batch import BatchLearner
from semcat_core.learners.lda.settings import LdaSettings
from semcat_core.progress import Progress

# Wider vectors may round sums differently, and one seed should give one result everywhere.
os.environ.setdefault("TOMOTOPY_ISA", "avx2,sse2,none")

import tomotopy


class Lda(BatchLearner):
    """Collapsed Gibbs sampling on one thread, which makes it repeatable."""

    def __init__(self, documents: Documents, settings: LdaSettings, seed: int) -> None:
        super().__init__(documents)
        self.sweeps = settings.sweeps
        self.model = tomotopy.LDAModel(
            k=settings.categories, alpha=settings.alpha, eta=settings.eta, seed=seed
        )
        self.model.optim_interval = 0  # fixed priors, as in MALLET
        for index in range(len(documents)):
            target, context = documents.words(index)
            self.model.add_doc([target, *context])

    def fit(self, progress: Progress) -> Snapshot:
        for done in range(self.sweeps):
            progress(done / self.sweeps, f"LDA sweep {done + 1} of {self.sweeps}")
            self.model.train(1, workers=1)
        return self._read_topics(np.concatenate([each.topics for each in self.model.docs]))

    def _read_topics(self, topics: np.ndarray) -> Snapshot:
        """The snapshot from the topic of every token: each target, then its context words."""
        documents, k = self.documents, self.model.k
        firsts = documents.starts[:-1] + np.arange(len(documents))
        owners = np.repeat(np.arange(len(documents)), documents.lengths + 1)
        weights = _table(documents.targets[owners], topics, len(documents.target_words), k)
        contexts = np.delete(topics, firsts)
        features = _table(contexts, documents.contexts, k, len(documents.context_words))
        snapshot = self.result(weights.astype(float), _commonest(owners, topics, k))
        return replace(snapshot, own_features=features)


def _table(rows: np.ndarray, columns: np.ndarray, height: int, width: int) -> np.ndarray:
    cells = rows.astype(np.int64) * width + columns
    return np.bincount(cells, minlength=height * width).reshape(height, width)


def _commonest(owners: np.ndarray, topics: np.ndarray, k: int) -> np.ndarray:
    """Each document's most frequent topic. A tie goes to the earliest token, the target first."""
    _, cells, counts = np.unique(owners * k + topics, return_inverse=True, return_counts=True)
    order = np.lexsort((-counts[cells], owners))
    return topics[order[np.flatnonzero(np.diff(owners, prepend=-1))]]
