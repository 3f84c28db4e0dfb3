"""LDA as a learner of categories: a word has the topics of the documents it is the target of."""

import json
import subprocess
import sys
import tempfile
from dataclasses import replace
from typing import IO

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import Snapshot
from semcat_core.learners.batch import BatchLearner
from semcat_core.learners.lda import sampler
from semcat_core.learners.lda.settings import LdaSettings
from semcat_core.progress import Progress


class Lda(BatchLearner):
    """Runs ``sampler.py`` in another process, and reads categories from the topics that it finds.

    >>> documents = Documents.from_words([("dog", ["bark"]), ("pear", ["ripe"]), ("dog", ["fur"])])
    >>> learner = LdaSettings(categories=4, sweeps=5).build(documents, seed=0)
    >>> _ = learner.advance(3)
    >>> learner.snapshot().weights.shape  # (targets, K)
    (2, 4)
    """

    def __init__(self, documents: Documents, settings: LdaSettings, seed: int) -> None:
        super().__init__(documents)
        self.settings, self.seed = settings, seed

    def fit(self, progress: Progress) -> Snapshot:
        command, pipe = [sys.executable, "-P", sampler.__file__], subprocess.PIPE
        with (
            tempfile.TemporaryFile() as errors,
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, bufsize=0) as child,
        ):
            try:
                assert child.stdin and child.stdout
                topics = self._sample(child.stdin, child.stdout, progress)
            except BrokenPipeError:
                topics = b""
            finally:
                child.kill()
            if len(topics) != 2 * (len(self.documents) + self.documents.lengths.sum()):
                errors.seek(0)
                cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise InputError(f"LDA stopped: {cause or 'perhaps it ran out of memory'}")
        return self._read_topics(np.frombuffer(topics, np.int16))

    def _sample(self, request: IO[bytes], reply: IO[bytes], progress: Progress) -> bytes:
        sweeps = self.settings.sweeps
        with request, open(request.fileno(), "w", encoding="ascii", closefd=False) as lines:
            print(json.dumps(self.settings.own_settings() | {"seed": self.seed}), file=lines)
            for index in range(len(self.documents)):
                target, context = self.documents.words(index)
                print(json.dumps([target, *context]), file=lines)
        for done in range(sweeps):
            progress(done / sweeps, f"LDA sweep {done + 1} of {sweeps}")
            if not reply.read(1):
                break
        return reply.read()

    def _read_topics(self, topics: np.ndarray) -> Snapshot:
        """The snapshot from the topic of every token: each target, then its context words."""
        documents, k = self.documents, self.settings.categories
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
