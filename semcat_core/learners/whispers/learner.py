"""Incremental Chinese Whispers as a learner: documents, rebuilds, and what it reports."""

from bisect import bisect_right

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET, Checkpoint, Decision, Part, Snapshot
from semcat_core.learners.pairs import pairs_of
from semcat_core.learners.rng import stream
from semcat_core.learners.whispers.graph import NEAREST_KEPT, WordGraph
from semcat_core.learners.whispers.neighbours import Cutoffs, Nearest, nearest
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.learners.whispers.stepping import Classes, Scratch, collect_votes, read
from semcat_core.learners.whispers.vectors import Vectors, counted, weigh_all
from semcat_core.learners.whispers.voting import (
    WEIGHTINGS,
    Edges,
    match_clusters,
    singletons,
    whisper,
)
from semcat_core.progress import Progress, silent


def rebuilds(documents: int) -> list[int]:
    """0, then every 20 documents or every 5% of those read if that is more, and the last."""
    positions = [0]
    while positions[-1] < documents:
        positions.append(min(documents, positions[-1] + max(20, positions[-1] // 20)))
    return positions


class Whispers:
    """Clusters the graph of similar words that the documents so far give.

    A document updates its target's counts and edges, and the target votes again. At each of the
    ``rebuilds`` the whole graph is computed from the counts and every word votes until none moves.
    The graph is then a function of the position, so a checkpoint is the last rebuild's classes.
    """

    position: int
    _vectors: Vectors
    _cutoffs: Cutoffs

    def __init__(self, documents: Documents, settings: WhispersSettings, seed: int) -> None:
        self.documents, self.settings = documents, settings
        size = len(documents.target_words)
        self._tie_seed, self._sweep_seed = int(stream(seed, 0)), int(stream(seed, 1))
        self._weighting = WEIGHTINGS.index(settings.weighting)
        self._pairs = pairs_of(documents)
        self._rebuilds = rebuilds(len(documents))
        self._scratch = Scratch.sized(size, settings.neighbours)
        self._dots = np.empty((size, size))  # Kept, because fresh memory would slow every restore.
        unmet = np.full(size, UNMET)
        self.restore(
            {
                "position": np.array(0),
                "rebuilt_at": np.array(0),
                "labels": unmet,
                "identities": unmet,
                "founded": np.zeros(1, np.int64),
            }
        )

    def advance(
        self, stop: int, trace: np.ndarray | None = None, progress: Progress = silent
    ) -> np.ndarray:
        """Read on to position ``stop``, and return the class of each document's target."""
        first, targets = self.position, self.documents.targets
        chosen = np.empty(stop - first, np.int64)
        rows = np.empty((0, 0), np.int64) if trace is None else trace
        while self.position < stop:
            due = self._rebuilds[bisect_right(self._rebuilds, self.position)]
            end = min(stop, due)
            part = slice(self.position - first, end - first)
            read(
                targets,
                self.documents.starts,
                self.position,
                self._pairs,
                self._vectors,
                self._cutoffs,
                self._classes,
                self._scratch,
                self._weighting,
                self._tie_seed,
                chosen[part],
                rows[part],
            )
            self.position = end
            if end == due:
                self._rebuild()
                chosen[part][-1] = self._classes.labels[targets[end - 1]]
                if trace is not None:
                    trace[part][-1] = self._word_identities()
        return chosen

    def snapshot(self) -> Snapshot:
        """The classes as they stand. A document is in the class that its target is in now."""
        if self.position == 0:
            return Snapshot.blank(self.documents)
        labels = self._classes.labels.copy()
        met = np.flatnonzero(labels != UNMET)
        weights = np.zeros((len(labels), labels.max() + 1))
        weights[met, labels[met]] = 1
        return Snapshot(
            self.documents,
            self.position,
            weights,
            labels,
            self._classes.identities[: weights.shape[1]].copy(),
            labels[self.documents.targets[: self.position]],
            self._decision(),
        )

    def graph(self) -> WordGraph:
        """The graph as it stands, with the classes and the vectors behind it."""
        vectors, labels = self._vectors, self._classes.labels
        similar = nearest(vectors.dots, vectors.scales, max(self.settings.neighbours, NEAREST_KEPT))
        voted_at = np.where(labels == UNMET, 0, self._rebuilt_at)
        since = np.arange(self._rebuilt_at, self.position)
        np.maximum.at(voted_at, self.documents.targets[since], since + 1)
        return WordGraph(
            documents=self.documents,
            settings=self.settings,
            position=self.position,
            rebuilt_at=self._rebuilt_at,
            labels=labels.copy(),
            word_identities=self._word_identities(),
            voted_at=voted_at,
            nearest=similar,
            ppmi=vectors.values.copy(),
            sweep_key=int(stream(self._sweep_seed, self._rebuilt_at)),
        )

    def skip_to_end(self) -> None:
        """Cluster the graph of all the documents, from singletons, without reading up to it.

        A learner that restarts ends with the same classes, though under other numbers.
        """
        words, end = np.arange(len(self.documents.target_words)), np.array(len(self.documents))
        alone = np.where(np.isin(words, self.documents.targets), words, UNMET)
        classes = {"labels": alone, "identities": alone, "founded": np.array([len(words)])}
        self.restore({"position": end, "rebuilt_at": end} | classes)
        self._rebuild()

    def checkpoint(self) -> Checkpoint:
        """The position, and the classes as the last rebuild left them."""
        saved = {name: array.copy() for name, array in self._anchor.items()}
        return saved | {"position": np.array(self.position)}

    def restore(self, checkpoint: Checkpoint) -> None:
        """Compute the graph of the checkpoint's last rebuild, and read on from there."""
        self.position = int(checkpoint["rebuilt_at"])
        labels, identities, founded = (
            checkpoint[name].astype(np.int64) for name in ("labels", "identities", "founded")
        )
        self._vectors = counted(self.documents, self._pairs, self.position, self._dots)
        self._compute_graph()
        self._settle(labels, identities, founded)
        self.advance(int(checkpoint["position"]))

    def _compute_graph(self) -> Nearest:
        weigh_all(self._pairs, self._vectors, self.documents.starts[self.position])
        similar = nearest(self._vectors.dots, self._vectors.scales, self.settings.neighbours)
        self._cutoffs = Cutoffs(similar.words[:, -1].copy(), similar.cosines[:, -1].copy())
        return similar

    def _rebuild(self) -> None:
        edges = Edges.joining(self._compute_graph(), self.settings.neighbours)
        old = self._classes.labels
        start = singletons(old) if self.settings.restart else old
        key = int(stream(self._sweep_seed, self.position))
        self._carry_over(whisper(edges, self.settings.weighting, start, key).labels[-1])

    def _carry_over(self, new: np.ndarray) -> None:
        """Number new classes after the old ones that they overlap; the rest are founded now."""
        old, _, old_identities, founded = self._classes
        matched = match_clusters(old, new)
        kept = list(matched.values())
        fresh = np.setdiff1d(new, [UNMET, *matched])
        free = np.setdiff1d(np.arange(len(old)), kept)[: len(fresh)]
        numbers = np.full(len(old) + 1, UNMET)  # the extra place is where UNMET points
        numbers[list(matched)], numbers[fresh] = kept, free
        identities = np.full(len(old), UNMET)
        identities[kept], identities[free] = old_identities[kept], founded + np.arange(len(free))
        self._settle(numbers[new], identities, founded + len(free))

    def _settle(self, labels: np.ndarray, identities: np.ndarray, founded: np.ndarray) -> None:
        """Take these as the classes of a rebuild at the present position."""
        sizes = np.bincount(labels[labels != UNMET], minlength=len(labels))
        self._classes = Classes(labels, sizes, identities, founded)
        self._rebuilt_at = self.position
        self._anchor = {
            "rebuilt_at": np.array(self.position),
            "labels": labels.astype(np.int32),
            "identities": identities.copy(),
            "founded": founded.copy(),
        }

    def _word_identities(self) -> np.ndarray:
        return np.append(self._classes.identities, UNMET)[self._classes.labels]

    def _decision(self) -> Decision:
        """The latest target's vote. Its neighbours have not moved since it was taken."""
        targets, labels = self.documents.targets, self._classes.labels
        word = int(targets[self.position - 1])
        chosen, scratch = int(labels[word]), self._scratch
        dots, scales = self._vectors.dots, self._vectors.scales
        count = collect_votes(dots, scales, self._cutoffs, word, self._weighting, scratch)
        if count == 0:
            new = None if word in targets[: self.position - 1] else chosen
            return Decision(
                chosen, np.array([chosen]), np.ones(1), (), np.zeros((1, 0)), "votes", new
            )
        order = np.argsort(-scratch.votes[:count], kind="stable")
        voters, votes = scratch.voters[order], scratch.votes[order]
        candidates = np.union1d(labels[voters], [chosen])
        terms = (candidates[:, None] == labels[voters]) * votes
        parts = tuple(Part("neighbour", self.documents.target_words[voter]) for voter in voters)
        return Decision(chosen, candidates, terms.sum(axis=1) / votes.sum(), parts, terms, "votes")
