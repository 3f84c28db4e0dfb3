"""The concept learner as a learner: documents, reviews, and what it reports."""

from bisect import bisect_right
from dataclasses import replace

import numpy as np
from scipy.special import softmax

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET, Cause, Checkpoint, Decision, Part, Snapshot, Steps
from semcat_core.learners.concepts.evidence import Evidence, count_until, layout_of
from semcat_core.learners.concepts.review import above_chance, overlaps_of, sort_words
from semcat_core.learners.concepts.scale import plan_for
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.concepts.stepping import Categories, Choice, fill, read, weigh_words
from semcat_core.learners.words.identities import no_past, regroup
from semcat_core.learners.words.partition import Partition, padded, with_unused_number
from semcat_core.progress import Progress, silent

GROWTH, LONGEST_GAP = 8, 5000
"""A review is due when the documents read have grown by 1 / GROWTH, or by LONGEST_GAP."""

SHARPNESS = 10.0
"""Turns gains, in standard deviations of similarity, into log scores. No choice depends on it."""


def reviews(documents: int) -> list[int]:
    """The indices of the documents that bring a review, up to the first one past the stream."""
    indices = [0]
    while indices[-1] < documents:
        indices.append(indices[-1] + min(1 + indices[-1] // GROWTH, LONGEST_GAP))
    return indices


class ConceptLearner:
    """Gives each word one category, from the context counts of the documents so far.

    A document is counted, and its target moves to the category that gains most by it. Now and
    then a review, between the counting and the move, sorts all the words again. Only the numbers
    and identities of categories outlive a review, so a checkpoint is those, as it found them.

    >>> documents = Documents.from_words(
    ...     [("dog", ["fur", "bark"]), ("bus", ["road", "wheel"]), ("cat", ["fur", "purr"])]
    ... )
    >>> ConceptLearner(documents, ConceptSettings(), seed=0).advance(3).tolist()
    [0, 1, 0]
    """

    def __init__(self, documents: Documents, settings: ConceptSettings, seed: int) -> None:
        self.documents, self.settings, self._seed = documents, settings, seed
        self.position = 0
        self._layout = layout_of(documents)
        self._reviews = reviews(len(documents))
        self._evidence = Evidence.blank(self._layout)
        count = min(settings.categories, len(documents.target_words))
        self._categories = Categories.blank(self._layout, count)
        self._choice = Choice.blank(self._categories)
        self._breadth = self._sharpness = 1.0  # Each review sets them.
        self._past = no_past(len(documents.target_words), settings.recall)
        self._before_review = self._present()

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        """Read on to position ``stop``, and return the category of each document's target."""
        first = self.position
        chosen = np.empty(stop - first, np.int64)
        trace = np.empty((0, 0), np.int64) if trace is None else trace
        steps = Steps.blank(0, 0) if steps is None else steps
        while self.position < stop:
            following = bisect_right(self._reviews, self.position)
            end = min(stop, self._reviews[following])
            rows = slice(self.position - first, end - first)
            is_due = self._reviews[following - 1] == self.position
            read_on = self._review_and_read if is_due else self._read
            read_on(chosen[rows], trace[rows], steps.rows(rows))
            self.position = end
        return chosen

    def snapshot(self) -> Snapshot:
        """The categories as they stand. A document is in the category that its target is in now."""
        if self.position == 0:
            return Snapshot.blank(self.documents)
        width = len(self._categories.sizes)
        snapshot = self._partition.snapshot(self.documents, self.position, width, self._decision())
        return replace(snapshot, diagnostics={"breadth": self._breadth})

    def weigh_last(self, labels: np.ndarray, breadth: float) -> Decision:
        """The last target's choice with every vector computed afresh, given the words' labels."""
        word, count = self.documents.targets[-1], len(self._categories.sizes)
        labels = np.where(np.arange(len(labels)) == word, UNMET, labels)
        self.position = len(self.documents) - 1
        self._weigh_all(np.union1d(np.flatnonzero(labels != UNMET), word))
        self._adopt(Partition.of(labels, np.full(count, UNMET), np.zeros(1)), self._past)
        fill(self._layout, self._evidence, self._categories, np.flatnonzero(labels != UNMET))
        self._breadth = breadth
        self._read(np.empty(1, np.int64), np.empty((0, 0), np.int64), Steps.blank(0, 0))
        self.position += 1
        return self._decision()

    def checkpoint(self) -> Checkpoint:
        """The position, and the categories as they were before the last review."""
        saved = {name: array.copy() for name, array in self._before_review.items()}
        return saved | {"position": np.array(self.position)}

    def restore(self, checkpoint: Checkpoint) -> None:
        """Hold the checkpoint's last review again, and read on from there."""
        self.position = int(checkpoint["review"])
        self._evidence = Evidence.blank(self._layout)
        self._adopt(Partition.restored(checkpoint), checkpoint["past"].copy())
        self._before_review = self._present()
        self.advance(int(checkpoint["position"]))

    @property
    def _partition(self) -> Partition:
        """A view of who is in which category."""
        return Partition(*(getattr(self._categories, name) for name in Partition._fields))

    def _present(self) -> Checkpoint:
        return self._partition.saved() | {"review": np.array(self.position), "past": self._past}

    def _adopt(self, partition: Partition, past: np.ndarray) -> None:
        """Take these categories, with their sums at 0. ``fill`` must follow."""
        labels, identities, founded, _, *sums = self._categories
        labels[:], identities[:] = partition.labels, partition.identities
        founded[:], self._past = partition.founded, past
        for array in sums:
            array.fill(0)

    def _read(self, chosen: np.ndarray, trace: np.ndarray, steps: Steps) -> None:
        state = self._layout, self._evidence, self._categories, self._choice
        read(*state, self._breadth, self._sharpness, self.position, chosen, trace, steps)

    def _review_and_read(self, chosen: np.ndarray, trace: np.ndarray, steps: Steps) -> None:
        word = self._layout.targets[self.position]
        is_new = self._categories.labels[word] == UNMET
        self._review()
        sorted_into = self._categories.labels[word]
        self._read(chosen, trace, steps)
        if len(steps.causes):
            steps.causes[0] = Cause.RECLUSTERING
            if is_new or chosen[0] != sorted_into:
                steps.causes[0, word] = Cause.OWN_DOCUMENT

    def _review(self) -> None:
        """Count the next document, compute every vector, and sort all the words met."""
        layout, evidence, categories = self._layout, self._evidence, self._categories
        self._before_review = self._present()
        words = np.union1d(
            np.flatnonzero(categories.labels != UNMET), layout.targets[self.position]
        )
        similarity = self._weigh_all(words)
        plan = plan_for(similarity, self.settings.breadth)
        self._breadth = plan.breadth
        random = np.random.default_rng([self._seed, self.position])
        groups = np.full(len(categories.labels), UNMET)
        groups[words] = sort_words(similarity, len(categories.sizes), plan, random)
        order = dict.fromkeys(groups[words].tolist())
        self._adopt(*regroup(self._partition, self._past, groups, order))
        fill(layout, evidence, categories, words)

    def _weigh_all(self, words: np.ndarray) -> np.ndarray:
        """Count the next document, compute these words' vectors, and return their similarities."""
        count_until(self._layout, self._evidence, self.position + 1)
        weigh_words(self._layout, self._evidence, words)
        overlaps = overlaps_of(self._layout, self._evidence, words)
        self._categories.word_masses[words] = overlaps.sum(axis=1)
        similarity = above_chance(overlaps)
        self._sharpness = SHARPNESS / (float(similarity.std()) or 1.0)
        return similarity

    def _decision(self) -> Decision:
        """The latest target's choice, feature by feature. Nothing else has changed since."""
        choice, targets = self._choice, self.documents.targets
        word = int(targets[self.position - 1])
        chosen, (old, empty) = int(self._categories.labels[word]), choice.places.tolist()
        candidates = np.flatnonzero(np.isfinite(choice.gains))
        parts, gains = self._reasons(word, chosen)
        terms = self._sharpness * gains[candidates]
        stayed_alone = empty == old == chosen and word in targets[: self.position - 1]
        new = None if empty == UNMET or stayed_alone else empty
        return Decision(chosen, candidates, softmax(terms.sum(axis=1)), parts, terms, new=new)

    def _reasons(self, word: int, chosen: int) -> tuple[tuple[Part, ...], np.ndarray]:
        """The prior, the word itself and its context words, strongest first; (K, parts) gains."""
        start, end = self._layout.row_starts[word], self._evidence.row_ends[word]
        cells = start + np.flatnonzero(self._evidence.values[start:end])
        gains = self._feature_gains(word, cells)
        order = 1 + np.argsort(-gains[chosen, 1:], kind="stable")
        contexts = self._layout.contexts[cells[order]].tolist()
        parts = (
            Part("prior"),
            Part("target", self.documents.target_words[word]),
            *(Part("context", self.documents.context_words[context]) for context in contexts),
        )
        return parts, np.column_stack([-self._choice.dilutions, gains[:, 0], gains[:, order]])

    def _feature_gains(self, word: int, cells: np.ndarray) -> np.ndarray:
        """(K, cells): what each feature adds, by how far above chance each category has it."""
        categories, values = self._categories, self._evidence.values[cells].astype(np.float64)
        is_own = np.arange(len(categories.sizes)) == categories.labels[word]
        profiles = categories.profiles[self._layout.contexts[cells], : len(is_own)].T
        others = profiles - np.outer(is_own, values)
        masses = categories.masses - is_own * categories.word_masses[word]
        expected = np.outer(masses / (categories.masses.sum() or 1.0), others.sum(axis=0))
        room = categories.sizes - is_own + self._breadth
        return 2 * values * (others - expected) / (room[:, None] + 1)


def answer(settings: ConceptSettings, snapshot: Snapshot, heard: Documents) -> Decision:
    """The gains that the word would bring to each category, with the new context words counted."""
    labels, breadth = (
        padded(snapshot.labels, len(heard.target_words)),
        snapshot.diagnostics.get("breadth"),
    )
    learner = ConceptLearner(heard, settings, 0)
    decision = learner.weigh_last(labels, float(breadth or settings.breadth or 1))
    return with_unused_number(decision, snapshot)
