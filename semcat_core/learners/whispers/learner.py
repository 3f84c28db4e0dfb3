"""Incremental Chinese Whispers as a learner: documents, rebuilds, and what it reports."""

from bisect import bisect_right
from dataclasses import replace

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET, Cause, Checkpoint, Decision, Part, Snapshot, Steps
from semcat_core.learners.pairs import pairs_of
from semcat_core.learners.rng import stream
from semcat_core.learners.whispers.graph import NEAREST_KEPT, WordGraph
from semcat_core.learners.whispers.neighbours import Cutoffs, Nearest, nearest
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.learners.whispers.stepping import (
    Scratch,
    VotingRule,
    collect_votes,
    read,
    report_again,
)
from semcat_core.learners.whispers.vectors import Vectors, counted, weigh_all
from semcat_core.learners.whispers.voting import WEIGHTINGS, Edges, singletons, whisper
from semcat_core.learners.words.identities import no_past, regroup
from semcat_core.learners.words.partition import Partition, padded, with_unused_number
from semcat_core.progress import Progress, silent


def rebuilds(documents: int) -> list[int]:
    """The positions at which the graph is rebuilt, in a stream of so many documents.

    They are 0, then every 20 documents or every 5% of those read if that is more, and the last.
    """
    positions = [0]
    while positions[-1] < documents:
        positions.append(min(documents, positions[-1] + max(20, positions[-1] // 20)))
    return positions


class Whispers:
    """Clusters the graph of similar words that the documents so far give.

    A document updates its target's counts and edges, and the target votes again. At each of the
    ``rebuilds`` the whole graph is computed from the counts and every word votes until none moves.
    The graph is then a function of the position, so a checkpoint is the last rebuild's classes.

    >>> documents = Documents.from_words(
    ...     [("dog", ["fur", "bark"]), ("bus", ["road", "wheel"]), ("cat", ["fur", "purr"])]
    ... )
    >>> Whispers(documents, WhispersSettings(), seed=0).advance(3).tolist()
    [0, 1, 0]
    """

    position: int
    _vectors: Vectors
    _cutoffs: Cutoffs

    def __init__(self, documents: Documents, settings: WhispersSettings, seed: int) -> None:
        self.documents, self.settings = documents, settings
        size = len(documents.target_words)
        self._tie_seed, self._sweep_seed = int(stream(seed, 0)), int(stream(seed, 1))
        self._rule = VotingRule(WEIGHTINGS.index(settings.weighting), float(settings.crowding))
        self._pairs, self._keys = pairs_of(documents), documents.keys
        self._rebuilds = rebuilds(len(documents))
        self._scratch = Scratch.sized(size, settings.neighbours)
        self._dots = np.empty((size, size))  # Kept, because fresh memory would slow every restore.
        self._start_at(0, Partition.blank(size, size), no_past(size, settings.recall))

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        """Read on to position ``stop``, and return the class of each document's target."""
        first = self.position
        chosen = np.empty(stop - first, np.int64)
        trace = np.empty((0, 0), np.int64) if trace is None else trace
        steps = Steps.blank(0, 0) if steps is None else steps
        while self.position < stop:
            due = self._rebuilds[bisect_right(self._rebuilds, self.position)]
            end = min(stop, due)
            rows = slice(self.position - first, end - first)
            read(
                self.documents.targets,
                self.documents.starts,
                self._keys,
                self.position,
                self._pairs,
                *self._electorate(),
                self._scratch,
                self._tie_seed,
                chosen[rows],
                trace[rows],
                steps.rows(rows),
            )
            self.position = end
            if end == due:
                self._rebuild_and_report(chosen[rows], trace[rows], steps.rows(rows))
        return chosen

    def snapshot(self) -> Snapshot:
        """The classes as they stand. A document is in the class that its target is in now."""
        if self.position == 0:
            return Snapshot.blank(self.documents)
        width = int(self._classes.labels.max()) + 1
        return self._classes.snapshot(self.documents, self.position, width, self._decision())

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
            word_identities=self._classes.word_identities(),
            voted_at=voted_at,
            nearest=similar,
            ppmi=vectors.values.copy(),
            sweep_key=int(stream(self._sweep_seed, self._rebuilt_at)),
        )

    def skip_to_end(self) -> None:
        """Cluster the graph of all the documents, from singletons, without reading up to it.

        A learner that restarts ends with the same classes, though under other numbers.
        """
        size = len(self.documents.target_words)
        alone = np.where(np.isin(np.arange(size), self.documents.targets), np.arange(size), UNMET)
        classes = Partition.of(alone, alone, np.array([size]))
        self._start_at(len(self.documents), classes, no_past(size, self.settings.recall))
        self._rebuild()

    def weigh_last(self, labels: np.ndarray) -> Decision:
        """The last target's vote on the graph of all the documents, given the words' classes."""
        size = len(labels)
        classes = Partition.of(labels, np.full(size, UNMET), np.zeros(1))
        self._start_at(len(self.documents), classes, no_past(size, False))
        decision = self._decision()
        if not decision.parts and decision.chosen == UNMET:  # It would found a class.
            return replace(decision, new=UNMET)
        is_class = decision.candidates != UNMET
        kept = {
            name: getattr(decision, name)[is_class]
            for name in ("candidates", "probabilities", "terms")
        }
        return replace(decision, **kept)

    def checkpoint(self) -> Checkpoint:
        """The position, and the classes as the last rebuild left them."""
        saved = {name: array.copy() for name, array in self._last_rebuild.items()}
        return saved | {"position": np.array(self.position)}

    def restore(self, checkpoint: Checkpoint) -> None:
        """Compute the graph of the checkpoint's last rebuild, and read on from there."""
        classes = Partition.restored(checkpoint)
        self._start_at(int(checkpoint["rebuilt_at"]), classes, checkpoint["past"].copy())
        self.advance(int(checkpoint["position"]))

    def _electorate(self) -> tuple[Vectors, Cutoffs, Partition, VotingRule]:
        """All that decides a word's votes."""
        return self._vectors, self._cutoffs, self._classes, self._rule

    def _start_at(self, position: int, classes: Partition, past: np.ndarray) -> None:
        """Take the state that a rebuild at a position left, if these were its classes."""
        self.position = position
        self._vectors = counted(self.documents, self._pairs, position, self._dots)
        self._compute_graph()
        self._adopt(classes, past)

    def _compute_graph(self) -> Nearest:
        weigh_all(self._pairs, self._vectors, self.documents.starts[self.position])
        similar = nearest(self._vectors.dots, self._vectors.scales, self.settings.neighbours)
        self._cutoffs = Cutoffs(similar.words[:, -1].copy(), similar.cosines[:, -1].copy())
        return similar

    def _rebuild(self) -> None:
        settings, old = self.settings, self._classes.labels
        edges = Edges.joining(self._compute_graph(), settings.neighbours)
        start = singletons(old) if settings.restart else old
        key = int(stream(self._sweep_seed, self.position))
        groups = whisper(edges, settings.weighting, settings.crowding, start, key).labels[-1]
        order = np.setdiff1d(groups, [UNMET]).tolist()
        self._adopt(*regroup(self._classes, self._past, groups, order))

    def _rebuild_and_report(self, chosen: np.ndarray, trace: np.ndarray, steps: Steps) -> None:
        """Rebuild, and correct the last rows of what was reported on the documents just read."""
        word = int(self.documents.targets[self.position - 1])
        voted = self._classes.word_identities()[word]
        self._rebuild()
        chosen[-1] = self._classes.labels[word]
        if len(trace):
            report_again(*self._electorate(), word, self._scratch, trace, steps)
        if len(steps.causes):
            steps.causes[-1] = Cause.RECLUSTERING
            if trace[-1, word] == voted:
                steps.causes[-1, word] = Cause.OWN_DOCUMENT

    def _adopt(self, classes: Partition, past: np.ndarray) -> None:
        """Take these as the classes of a rebuild at the present position."""
        self._classes, self._past, self._rebuilt_at = classes, past, self.position
        self._last_rebuild = classes.saved() | {"rebuilt_at": np.array(self.position), "past": past}

    def _decision(self) -> Decision:
        """The latest target's vote. Its neighbours have not moved since it was taken."""
        targets, labels = self.documents.targets, self._classes.labels
        word = int(targets[self.position - 1])
        chosen, scratch = int(labels[word]), self._scratch
        count = collect_votes(*self._electorate(), word, scratch)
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


def answer(settings: WhispersSettings, snapshot: Snapshot, heard: Documents) -> Decision:
    """The votes that the word would get, on the graph as a rebuild would compute it."""
    labels = padded(snapshot.labels, len(heard.target_words))
    return with_unused_number(Whispers(heard, settings, 0).weigh_last(labels), snapshot)
