"""Online word vectors with k-means: semcat --plugin examples/word_vectors.py"""

from collections import Counter
from typing import Annotated

import numpy as np
from pydantic import Field

from semcat_core import OnlineLearner, register


@register("word-vectors")
class WordVectors(OnlineLearner):
    """Adds up a random vector for each context word, and clusters the sums by k-means."""

    dimensions: Annotated[int, Field(ge=2, le=2000, description="The length of a vector.")] = 300
    clusters: Annotated[int, Field(ge=1, le=500, description="The k of k-means.")] = 40

    def start(self) -> None:
        self.signatures: dict[str, np.ndarray] = {}  # of context words
        self.counts: Counter[str] = Counter()
        self.vectors: dict[str, np.ndarray] = {}  # of targets
        self.centres = self.rng.standard_normal((self.clusters, self.dimensions))
        self.labels: dict[str, int] = {}
        self.read = 0

    def observe(self, target: str, context: list[str]) -> None:
        vector = self.vectors.setdefault(target, np.zeros(self.dimensions))
        for word in context:
            if word not in self.signatures:
                self.signatures[word] = self.rng.choice(np.int8([-1, 1]), self.dimensions)
            self.counts[word] += 1
            vector += self.signatures[word] / np.sqrt(self.counts[word])  # Common words say less.
        self.labels[target] = int(np.argmax(self.centres @ vector))
        self.read += 1
        if self.read % 100 == 0:
            self.improve_clusters()

    def improve_clusters(self) -> None:
        """One step of spherical k-means. A word's own vector is left out of its centre."""
        points = np.array(list(self.vectors.values()))
        points /= np.linalg.norm(points, axis=1, keepdims=True) + 1e-12
        members = np.eye(self.clusters)[list(self.labels.values())]
        sums = members.T @ points
        lengths = np.linalg.norm(sums, axis=1) + 1e-12
        labels = ((points @ sums.T - members) / lengths).argmax(axis=1)
        self.labels = dict(zip(self.vectors, labels.tolist(), strict=True))
        self.centres = sums / lengths[:, None]

    def categories(self) -> dict[str, int]:
        return self.labels
