"""The word mixture as a learner: reading, checkpoints, and what it reports."""

from dataclasses import replace

import numpy as np
from scipy.special import softmax

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET, Checkpoint, Decision, Part, Snapshot, Steps
from semcat_core.learners.word_mixture import model
from semcat_core.learners.word_mixture.model import MET, PAIRS, Counts, Prior, Stream
from semcat_core.learners.word_mixture.settings import WordMixtureSettings
from semcat_core.learners.word_mixture.stepping import Scratch, read, recount
from semcat_core.learners.words.partition import Partition, padded, with_unused_number
from semcat_core.progress import Progress, silent

MOST_CATEGORIES = 1000
"""With this many, no new category is offered. It bounds the size of a snapshot."""

LEAST_WEIGHT = 1e-6
"""A smaller membership is reported as 0, or as this much in the word's own category."""


class WordMixture:
    """Gives each word one category, and draws it again whenever the word is heard.

    The model is in ``model``. The counts are a function of the position and the categories, so
    a checkpoint holds only those.

    >>> documents = Documents.from_words(
    ...     [("dog", ["fur", "tail"]), ("bus", ["road", "wheel"]), ("cat", ["fur", "tail"])]
    ... )
    >>> learner = WordMixture(documents, WordMixtureSettings(), seed=0)
    >>> learner.advance(3).tolist()
    [0, 1, 0]
    """

    def __init__(self, documents: Documents, settings: WordMixtureSettings, seed: int) -> None:
        self.documents, self.settings, self._seed = documents, settings, seed
        self.position = 0
        targets = len(documents.target_words)
        room = min(targets + 1, MOST_CATEGORIES)  # one more than the words, for a new category
        self._stream = Stream.of(documents, settings.reach)
        self._prior = Prior(float(settings.strength), float(settings.concentration))
        self._memory = settings.memory or len(documents)
        self._partition = Partition.blank(targets, room)
        self._counts = Counts.blank(self._stream, room)
        bag = np.zeros(len(documents.context_words), np.int64)
        self._scratch = Scratch(bag, np.zeros(room), np.zeros(room))
        self._has_founded = False  # whether the latest target founded its category

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        """Read on to position ``stop``, and return the category of each document's target."""
        chosen = np.empty(stop - self.position, np.int64)
        if len(chosen):
            self._has_founded = read(
                *self._state(),
                self._scratch,
                self._memory,
                self.settings.reconsider,
                self._seed,
                self.position,
                chosen,
                np.empty((0, 0), np.int64) if trace is None else trace,
                Steps.blank(0, 0) if steps is None else steps,
            )
        self.position = stop
        return chosen

    def snapshot(self) -> Snapshot:
        """The categories as drawn. A word's weights are its conditional over those categories."""
        if self.position == 0:
            return Snapshot.blank(self.documents)
        features = self._features()
        decision = self._latest_decision(features)
        width = int(decision.candidates[-1]) + 1
        return replace(
            self._partition.snapshot(self.documents, self.position, width, decision),
            weights=self._memberships(width),
            own_features=features[:width],
            diagnostics={"prior_strength": model.prior_strength(self._counts, self._prior)},
        )

    def force(self, category: int) -> None:
        """Decide the next target's category. It is drawn as usual when it is next heard."""
        self._stream.forced[self.position] = category

    def weigh_last(self, labels: np.ndarray) -> Decision:
        """The conditional of the last target after all the documents, given the words' labels."""
        word, room = int(self.documents.targets[-1]), len(self._partition.sizes)
        labels = np.where(np.arange(len(labels)) == word, UNMET, labels)
        state = Partition.of(labels, np.full(room, UNMET), np.zeros(1)).saved()
        self.restore(state | {"position": np.array(len(self.documents))})
        self._counts.totals[MET] += 1
        size = model.context_set(self._stream, self._counts, word, self._scratch.bag)
        return self._explain(self._scratch.bag[:size].copy(), UNMET, self._features())

    def checkpoint(self) -> Checkpoint:
        """The position and the categories."""
        return self._partition.saved() | {"position": np.array(self.position)}

    def restore(self, checkpoint: Checkpoint) -> None:
        """Take the checkpoint's categories, and count the remembered documents again."""
        self.position = int(checkpoint["position"])
        self._partition = Partition.restored(checkpoint)
        self._counts = Counts.blank(self._stream, len(self._partition.sizes))
        start = max(0, self.position - self._memory)
        recount(self._stream, self._counts, self._partition.labels, start, self.position)

    def _state(self) -> tuple[Stream, Counts, Partition, Prior]:
        return self._stream, self._counts, self._partition, self._prior

    def _features(self) -> np.ndarray:
        """(categories in use and one more, context words): n_kc."""
        labels, contexts = self._partition.labels, len(self.documents.context_words)
        cells = np.flatnonzero(self._counts.hearings)
        words = np.searchsorted(self._stream.row_starts, cells, "right") - 1
        places = (labels[words] * contexts + self._stream.contexts[cells])[labels[words] != UNMET]
        rows = labels.max(initial=UNMET) + 2
        return np.bincount(places, minlength=rows * contexts).reshape(rows, contexts)

    def _memberships(self, width: int) -> np.ndarray:
        labels = self._partition.labels
        weights = np.zeros((len(labels), width))
        model.memberships(*self._state(), *self._scratch, weights)
        is_own = labels[:, None] == np.arange(width)
        return np.where(weights < LEAST_WEIGHT, LEAST_WEIGHT * is_own, weights)

    def _latest_decision(self, features: np.ndarray) -> Decision:
        """The latest target's draw. No other word has moved since."""
        word = int(self.documents.targets[self.position - 1])
        size = model.context_set(self._stream, self._counts, word, self._scratch.bag)
        own = int(self._partition.labels[word])
        decision = self._explain(self._scratch.bag[:size].copy(), own, features)
        stayed_alone = decision.new == own and not self._has_founded
        return replace(decision, chosen=own, new=None if stayed_alone else decision.new)

    def _explain(self, bag: np.ndarray, own: int, features: np.ndarray) -> Decision:
        """The conditional for a bag, with a term for the prior and one for each context word.

        The product of the denominators does not depend on the order of the bag, so the context
        words share it equally. ``own`` is as in ``model.log_scores``.
        """
        _, products, scores = self._scratch
        model.log_scores(*self._state(), bag, own, products, scores)
        candidates = np.flatnonzero(np.isfinite(scores))
        is_own = candidates == own
        members = self._partition.sizes[candidates] - is_own
        masses = self._counts.masses[candidates] - len(bag) * is_own
        shared = features[np.ix_(candidates, bag)] - is_own[:, None]
        strength = model.prior_strength(self._counts, self._prior)
        smoothing = strength * self._counts.holders[bag] / self._counts.totals[PAIRS]
        denominators = np.log(masses[:, None] + strength + np.arange(len(bag))).sum(axis=1)
        context_terms = np.log(shared + smoothing) - denominators[:, None] / max(len(bag), 1)
        prior_terms = np.log(np.where(members > 0, members, self._prior.concentration))
        words = self.documents.context_words
        return Decision(
            chosen=int(scores.argmax()),
            candidates=candidates,
            probabilities=softmax(scores[candidates]),
            parts=(Part("prior"), *(Part("context", words[context]) for context in bag)),
            terms=np.column_stack([prior_terms, context_terms]),
            new=int(candidates[members.argmin()]) if members.min() == 0 else None,
            counts=np.column_stack([members, shared]),
        )


def answer(settings: WordMixtureSettings, snapshot: Snapshot, heard: Documents) -> Decision:
    """The draw that the word would have next, with the new context words in its set."""
    labels = padded(snapshot.labels, len(heard.target_words))
    decision = WordMixture(heard, settings, 0).weigh_last(labels)
    return with_unused_number(decision, snapshot)
