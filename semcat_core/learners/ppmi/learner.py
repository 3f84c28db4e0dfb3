"""PPMI vectors, their nearest neighbours by scikit-learn, and communities by NetworkX."""

import networkx as nx
import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.neighbors import kneighbors_graph

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Snapshot
from semcat_core.learners.batch import BatchLearner
from semcat_core.learners.ppmi.settings import PpmiSettings
from semcat_core.progress import Progress

_WORKING_MEGABYTES = 64  # for each block of cosines
_LEAST_COSINE = 1e-9  # Words that share nothing are not joined.


class Ppmi(BatchLearner):
    """Gives each word one category, from the counts of all the documents.

    >>> documents = Documents.from_words(
    ...     [("dog", "fb"), ("bus", "rw"), ("cat", "fp"), ("van", "rd")]
    ... )
    >>> Ppmi(documents, PpmiSettings(resolution=1), seed=0).advance(4).tolist()
    [0, 1, 0, 1]
    """

    def __init__(self, documents: Documents, settings: PpmiSettings, seed: int) -> None:
        super().__init__(documents)
        self.settings, self._seed = settings, seed

    def fit(self, progress: Progress) -> Snapshot:
        """Cluster the words. The largest category gets the lowest number."""
        words = np.unique(self.documents.targets)
        progress(0, "Finding each word's neighbours")
        edges = nearest_cosines(ppmi_vectors(self.documents)[words], self.settings.neighbours)
        progress(0.5, "Clustering the words")
        communities = nx.community.louvain_communities(
            nx.from_scipy_sparse_array(edges), resolution=self.settings.resolution, seed=self._seed
        )
        weights = np.zeros((len(self.documents.target_words), len(communities)))
        for number, members in enumerate(sorted(communities, key=len, reverse=True)):
            weights[words[list(members)], number] = 1
        return self.result(weights, weights.argmax(axis=1)[self.documents.targets])


def ppmi_vectors(documents: Documents) -> sparse.csr_array:
    """(targets, context words): the positive pointwise mutual information of the counts."""
    rows = np.repeat(documents.targets, documents.lengths)
    shape = len(documents.target_words), len(documents.context_words)
    counts = sparse.csr_array((np.ones(len(rows)), (rows, documents.contexts)), shape).tocoo()
    margins = counts.sum(axis=1)[counts.row] * counts.sum(axis=0)[counts.col]
    counts.data = np.log(counts.data * len(rows) / margins).clip(0)
    return counts.tocsr()


def nearest_cosines(vectors: sparse.csr_array, neighbours: int) -> sparse.csr_array:
    """(words, words): each word's strongest cosines, made symmetric."""
    words, contexts = vectors.shape
    if words < 2 or contexts == 0:
        return sparse.csr_array((words, words))
    with config_context(working_memory=_WORKING_MEGABYTES):
        edges = kneighbors_graph(
            vectors, min(neighbours, words - 1), mode="distance", metric="cosine"
        )
    cosines = 1 - edges.data
    edges.data = np.where(cosines > _LEAST_COSINE, cosines, 0)
    return sparse.csr_array(edges.maximum(edges.T))
