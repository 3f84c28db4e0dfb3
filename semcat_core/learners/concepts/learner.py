"""The concept learner as a learner: documents, reviews, and what it reports."""

from bisect import bisect_right

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET, Checkpoint, Decision, Part, Snapshot
from semcat_core.learners.concepts.evidence import Evidence, count_until, layout_of
from semcat_core.learners.concepts.review import above_chance, overlaps_of, sort_words
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.concepts.stepping import Categories, Choice, fill, read, weigh_words
from semcat_core.learners.whispers.voting import match_clusters
from semcat_core.progress import Progress, silent

GROWTH, LONGEST_GAP = 8, 5000
SHARPNESS = 10.0
"""Turns gains, in standard deviations of likeness, into log scores. No choice depends on it."""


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
        self._breadth, self._sharpness = float(settings.breadth), 1.0
        self._anchor = self._present()

    def advance(
        self, stop: int, trace: np.ndarray | None = None, progress: Progress = silent
    ) -> np.ndarray:
        """Read on to position ``stop``, and return the category of each document's target."""
        first = self.position
        chosen = np.empty(stop - first, np.int64)
        rows = np.empty((0, 0), np.int64) if trace is None else trace
        while self.position < stop:
            following = bisect_right(self._reviews, self.position)
            if self._reviews[following - 1] == self.position:
                self._review()
            end = min(stop, self._reviews[following])
            leg = slice(self.position - first, end - first)
            read(
                self._layout,
                self._evidence,
                self._categories,
                self._choice,
                self._breadth,
                self.position,
                chosen[leg],
                rows[leg],
            )
            self.position = end
        return chosen

    def snapshot(self) -> Snapshot:
        """The categories as they stand. A document is in the category that its target is in now."""
        if self.position == 0:
            return Snapshot.blank(self.documents)
        labels, identities = self._categories.labels.copy(), self._categories.identities.copy()
        return Snapshot(
            self.documents,
            self.position,
            weights=(labels[:, None] == np.arange(len(identities))).astype(np.float64),
            labels=labels,
            identities=identities,
            assignments=labels[self.documents.targets[: self.position]],
            decision=self._decision(),
        )

    def checkpoint(self) -> Checkpoint:
        """The position, and the categories as they were before the last review."""
        anchor = {name: array.copy() for name, array in self._anchor.items()}
        return {**anchor, "position": np.array(self.position)}

    def restore(self, checkpoint: Checkpoint) -> None:
        """Hold the checkpoint's last review again, and read on from there."""
        self.position = int(checkpoint["review"])
        self._evidence = Evidence.blank(self._layout)
        for name in ("labels", "identities", "founded"):
            getattr(self._categories, name)[:] = checkpoint[name]
        self._anchor = self._present()
        self.advance(int(checkpoint["position"]))

    def _present(self) -> Checkpoint:
        labels, identities, founded, *_ = self._categories
        return {
            "review": np.array(self.position),
            "labels": labels.astype(np.int32),
            "identities": identities.copy(),
            "founded": founded.copy(),
        }

    def _review(self) -> None:
        """Count the next document, compute every vector, and sort all the words met."""
        layout, evidence, categories = self._layout, self._evidence, self._categories
        self._anchor = self._present()
        count_until(layout, evidence, self.position + 1)
        words = np.union1d(
            np.flatnonzero(categories.labels != UNMET), layout.targets[self.position]
        )
        weigh_words(layout, evidence, words)
        overlaps = overlaps_of(layout, evidence, words)
        categories.word_masses[words] = overlaps.sum(axis=1)
        likeness = above_chance(overlaps)
        self._sharpness = SHARPNESS / (float(likeness.std()) or 1.0)
        random = np.random.default_rng([self._seed, self.position])
        self._adopt(words, sort_words(likeness, len(categories.sizes), self._breadth, random))

    def _adopt(self, words: np.ndarray, groups: np.ndarray) -> None:
        """Make these groups the categories. Each continues the old one that it overlaps most."""
        labels, identities, founded, _, *sums = self._categories
        numbers = match_clusters(labels[words], groups)
        free = [number for number in range(len(identities)) if number not in numbers.values()]
        identities[free] = UNMET
        fresh = [group for group in dict.fromkeys(groups.tolist()) if group not in numbers]
        for group, number in zip(fresh, free, strict=False):
            numbers[group], identities[number] = number, founded[0]
            founded += 1
        labels[words] = [numbers[group] for group in groups.tolist()]
        for array in sums:
            array.fill(0)
        fill(self._layout, self._evidence, self._categories, words)

    def _decision(self) -> Decision:
        """The latest target's choice, feature by feature. Nothing else has changed since."""
        choice, targets = self._choice, self.documents.targets
        word = int(targets[self.position - 1])
        chosen, (old, empty) = int(self._categories.labels[word]), choice.places.tolist()
        candidates = np.flatnonzero(np.isfinite(choice.gains))
        parts, gains = self._reasons(word, chosen)
        terms = self._sharpness * gains[candidates]
        odds = np.exp(terms.sum(axis=1) - terms.sum(axis=1).max())
        was_alone = empty == old and word in targets[: self.position - 1]
        new = None if empty == UNMET or was_alone else empty
        return Decision(chosen, candidates, odds / odds.sum(), parts, terms, new=new)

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
