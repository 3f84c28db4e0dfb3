"""Which word is in which category, and how that is reported."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import LIKELIEST, NEW, UNMET, Checkpoint, Decision, Snapshot, Steps
from semcat_core.learners.compiling import inner


class Partition(NamedTuple):
    """The words' categories, with room for K of them."""

    labels: np.ndarray  # (targets,) category numbers, or UNMET
    sizes: np.ndarray  # (K,) how many words each has
    identities: np.ndarray  # (K,) UNMET for an empty category
    founded: np.ndarray  # (1,) how many identities have been given out

    @classmethod
    def blank(cls, targets: int, categories: int) -> "Partition":
        """No word met."""
        return cls.of(np.full(targets, UNMET), np.full(categories, UNMET), np.zeros(1))

    @classmethod
    def of(cls, labels: np.ndarray, identities: np.ndarray, founded: np.ndarray) -> "Partition":
        """A partition with its own copies of these arrays."""
        labels = labels.astype(np.int64)
        sizes = np.bincount(labels[labels != UNMET], minlength=len(identities))
        return cls(labels, sizes, identities.astype(np.int64), founded.astype(np.int64))

    @classmethod
    def restored(cls, checkpoint: Checkpoint) -> "Partition":
        """The partition that ``saved`` put in a checkpoint."""
        return cls.of(checkpoint["labels"], checkpoint["identities"], checkpoint["founded"])

    def saved(self) -> Checkpoint:
        """Copies of the arrays, for a checkpoint."""
        return {
            "labels": self.labels.astype(np.int32),
            "identities": self.identities.copy(),
            "founded": self.founded.copy(),
        }

    def word_identities(self) -> np.ndarray:
        """(targets,): the identity of each word's category, or UNMET."""
        return np.append(self.identities, UNMET)[self.labels]

    def snapshot(
        self, documents: Documents, position: int, width: int, decision: Decision | None
    ) -> Snapshot:
        """The first ``width`` categories. A document is in the one that its target is in now."""
        return Snapshot(
            documents,
            position,
            weights=(self.labels[:, None] == np.arange(width)).astype(np.float64),
            labels=self.labels.copy(),
            identities=self.identities[:width].copy(),
            assignments=self.labels[documents.targets[:position]],
            decision=decision,
        )


def padded(labels: np.ndarray, targets: int) -> np.ndarray:
    """Labels for a longer list of targets, whose further words have not been met."""
    return np.append(labels, np.full(targets - len(labels), UNMET))


def with_unused_number(decision: Decision, snapshot: Snapshot) -> Decision:
    """An answer whose new category has a number that no category of the snapshot has."""
    if decision.new is None:
        return decision
    unused = max(len(snapshot.identities), int(decision.candidates.max()) + 1)
    candidates = np.where(decision.candidates == decision.new, unused, decision.candidates)
    return replace(decision, candidates=candidates, new=unused)


@inner
def vacancy(sizes: np.ndarray, own: int) -> int:
    """The number that a word would have alone: its own if it is alone, or else the lowest free.

    ``own`` is the word's category or UNMET. The answer is UNMET if there is no room.
    """
    if own != UNMET and sizes[own] == 1:
        return own
    for category in range(len(sizes)):
        if sizes[category] == 0:
            return category
    return UNMET


@inner
def move(partition: Partition, word: int, category: int) -> None:
    """Put a word in a category. An empty one gets a new identity, and one left empty ends."""
    labels, sizes, identities, founded = partition
    old = labels[word]
    if sizes[category] == 0:
        identities[category] = founded[0]
        founded[0] += 1
    labels[word] = category
    sizes[category] += 1
    if old != UNMET:
        sizes[old] -= 1
        if sizes[old] == 0:
            identities[old] = UNMET


@inner
def normalise(scores: np.ndarray) -> None:
    """Turn log scores into probabilities, in place."""
    highest, total = -np.inf, 0.0
    for score in scores:
        if score > highest:
            highest = score
    for category in range(len(scores)):
        is_possible = scores[category] > -np.inf
        scores[category] = math.exp(scores[category] - highest) if is_possible else 0.0
        total += scores[category]
    for category in range(len(scores)):
        scores[category] /= total


@inner
def report(
    partition: Partition,
    word: int,
    probabilities: np.ndarray,
    step: int,
    trace: np.ndarray,
    steps: Steps,
) -> None:
    """Fill row ``step`` of a trace and of the steps, if they have rows, after a word's choice.

    ``probabilities`` is (K,) by category number, with 0 for those that were no candidates.
    """
    labels, _, identities, _ = partition
    if len(trace):
        for other in range(len(labels)):
            trace[step, other] = UNMET if labels[other] == UNMET else identities[labels[other]]
    if len(steps.chosen) == 0:
        return
    steps.chosen[step] = identities[labels[word]]
    candidates, best = steps.candidates[step], steps.probabilities[step]
    candidates.fill(UNMET)
    best.fill(0)
    for category in range(len(probabilities)):
        probability, place = np.float32(probabilities[category]), LIKELIEST - 1
        if probability > best[place]:
            while place > 0 and best[place - 1] < probability:
                candidates[place], best[place] = candidates[place - 1], best[place - 1]
                place -= 1
            candidates[place] = NEW if identities[category] == UNMET else identities[category]
            best[place] = probability
