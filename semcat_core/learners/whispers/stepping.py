"""What Chinese Whispers does with one document between two rebuilds."""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.base import UNMET
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.pairs import Pairs
from semcat_core.learners.rng import stream
from semcat_core.learners.whispers.neighbours import Cutoffs, list_edges, mend_cutoffs, note_keepers
from semcat_core.learners.whispers.vectors import Vectors, count_document, weigh_all
from semcat_core.learners.whispers.voting import PLAIN, divisor, elect

EXACT_UNTIL = 100
"""Up to this document every vector is computed after each one, so small cases work by hand."""


class Classes(NamedTuple):
    """Who is in which class. There are never more classes than targets."""

    labels: np.ndarray  # (targets,) class numbers, or UNMET
    sizes: np.ndarray  # (targets,) by class number
    identities: np.ndarray  # (targets,) by class number; UNMET for an empty class
    founded: np.ndarray  # (1,) how many identities have been given out


class Scratch(NamedTuple):
    """Working space, (targets,) each but for the (k,) of ``best`` and ``best_cosines``."""

    keepers: np.ndarray
    voters: np.ndarray
    votes: np.ndarray
    others: np.ndarray
    other_cosines: np.ndarray
    tally: np.ndarray
    best: np.ndarray
    best_cosines: np.ndarray

    @classmethod
    def sized(cls, targets: int, neighbours: int) -> "Scratch":
        """Space for so many targets."""
        return cls(
            np.zeros(targets, np.bool_),
            np.zeros(targets, np.int64),
            np.zeros(targets),
            np.zeros(targets, np.int64),
            np.zeros(targets),
            np.zeros(targets),
            np.zeros(neighbours, np.int64),
            np.zeros(neighbours),
        )


@kernel
def collect_votes(
    dots: np.ndarray,
    scales: np.ndarray,
    cutoffs: Cutoffs,
    word: int,
    weighting: int,
    scratch: Scratch,
) -> int:
    """Write a word's neighbours and their votes to the scratch space, and count them."""
    _, voters, votes, others, other_cosines, _, _, _ = scratch
    count = list_edges(dots, scales, cutoffs, word, voters, votes)
    if weighting != PLAIN:
        for place in range(count):
            degree = list_edges(dots, scales, cutoffs, voters[place], others, other_cosines)
            votes[place] /= divisor(degree, weighting)
    return count


@inner
def move(classes: Classes, word: int, label: int) -> None:
    """Put a word in a class. For UNMET it founds one, with the lowest free number."""
    labels, sizes, identities, founded = classes
    if label == UNMET:
        label = 0
        while sizes[label]:
            label += 1
        identities[label] = founded[0]
        founded[0] += 1
    old = labels[word]
    labels[word] = label
    sizes[label] += 1
    if old != UNMET:
        sizes[old] -= 1
        if sizes[old] == 0:
            identities[old] = UNMET


@kernel
def read(
    targets: np.ndarray,
    starts: np.ndarray,
    first: int,
    pairs: Pairs,
    vectors: Vectors,
    cutoffs: Cutoffs,
    classes: Classes,
    scratch: Scratch,
    weighting: int,
    seed: int,
    chosen: np.ndarray,
    trace: np.ndarray,
) -> None:
    """Read a document for each place in ``chosen``, from index ``first``, and let its target vote.

    ``trace`` is (documents read, targets), or has no rows.
    """
    dots, scales, labels = vectors.dots, vectors.scales, classes.labels
    keepers, voters, votes, _, _, tally, best, best_cosines = scratch
    for step in range(len(chosen)):
        index = first + step
        word = np.int64(targets[index])
        note_keepers(dots, scales, cutoffs, word, keepers)
        count_document(pairs, vectors, word, starts[index], starts[index + 1])
        if index < EXACT_UNTIL:
            weigh_all(pairs, vectors, starts[index + 1])
            cutoffs.words.fill(word)  # so that all of them are found again
        mend_cutoffs(dots, scales, cutoffs, word, keepers, best, best_cosines)
        count = collect_votes(dots, scales, cutoffs, word, weighting, scratch)
        ties = stream(seed, index)
        move(classes, word, elect(voters[:count], votes[:count], labels, labels[word], tally, ties))
        chosen[step] = labels[word]
        if len(trace):
            for other in range(len(labels)):
                label = labels[other]
                trace[step, other] = UNMET if label == UNMET else classes.identities[label]
