"""What Chinese Whispers does with one document between two rebuilds."""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.base import UNMET, Steps
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.pairs import Pairs
from semcat_core.learners.rng import stream
from semcat_core.learners.whispers.neighbours import Cutoffs, list_edges, mend_cutoffs, note_keepers
from semcat_core.learners.whispers.vectors import Vectors, count_document, weigh_all
from semcat_core.learners.whispers.voting import PLAIN, discount, divisor, elect
from semcat_core.learners.words.partition import Partition, move, report, vacancy

EXACT_UNTIL = 100
"""Up to this document every vector is computed after each one, so small cases work by hand."""


class VotingRule(NamedTuple):
    """The settings that decide what a vote weighs."""

    weighting: int  # an index into WEIGHTINGS
    crowding: float


class Scratch(NamedTuple):
    """Working space."""

    keepers: np.ndarray  # (targets,) whether each word keeps its edge to the target
    voters: np.ndarray  # (targets,) the target's neighbours come first
    votes: np.ndarray  # (targets,) their votes
    others: np.ndarray  # (targets,) a voter's own neighbours
    other_cosines: np.ndarray  # (targets,)
    tally: np.ndarray  # (targets,) by class number; all 0 between uses
    best: np.ndarray  # (neighbours,) a word's most similar words
    best_cosines: np.ndarray  # (neighbours,)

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
    vectors: Vectors,
    cutoffs: Cutoffs,
    classes: Partition,
    rule: VotingRule,
    word: int,
    scratch: Scratch,
) -> int:
    """Write a word's neighbours and their votes to the scratch space, and count them."""
    dots, scales, labels = vectors.dots, vectors.scales, classes.labels
    _, voters, votes, others, other_cosines, _, _, _ = scratch
    count = list_edges(dots, scales, cutoffs, word, voters, votes)
    met = np.int64(labels[word] == UNMET)
    for size in classes.sizes:
        met += size
    for place in range(count):
        if rule.weighting != PLAIN:
            degree = list_edges(dots, scales, cutoffs, voters[place], others, other_cosines)
            votes[place] /= divisor(degree, rule.weighting)
        label = labels[voters[place]]
        votes[place] *= discount(classes.sizes[label] - (label == labels[word]), met, rule.crowding)
    return count


@inner
def _report_votes(
    classes: Partition,
    word: int,
    count: int,
    scratch: Scratch,
    step: int,
    trace: np.ndarray,
    steps: Steps,
) -> None:
    """Report a choice with each class's share of the ``count`` votes in the scratch space."""
    shares, total = scratch.tally, 0.0
    for place in range(count):
        total += scratch.votes[place]
    for place in range(count):
        shares[classes.labels[scratch.voters[place]]] += scratch.votes[place] / total
    if count == 0:
        shares[classes.labels[word]] = 1.0
    report(classes, word, shares, step, trace, steps)
    shares.fill(0.0)


@kernel
def report_again(
    vectors: Vectors,
    cutoffs: Cutoffs,
    classes: Partition,
    rule: VotingRule,
    word: int,
    scratch: Scratch,
    trace: np.ndarray,
    steps: Steps,
) -> None:
    """Overwrite the last row of the trace and the steps with a word's votes after a rebuild."""
    count = collect_votes(vectors, cutoffs, classes, rule, word, scratch)
    _report_votes(classes, word, count, scratch, len(trace) - 1, trace, steps)


@kernel
def read(
    targets: np.ndarray,
    starts: np.ndarray,
    keys: np.ndarray,
    first: int,
    pairs: Pairs,
    vectors: Vectors,
    cutoffs: Cutoffs,
    classes: Partition,
    rule: VotingRule,
    scratch: Scratch,
    seed: int,
    chosen: np.ndarray,
    trace: np.ndarray,
    steps: Steps,
) -> None:
    """Read a document for each place in ``chosen``, from index ``first``, and let its target vote.

    ``targets``, ``starts`` and ``keys`` are those of the documents, and ``seed`` breaks ties.
    ``trace`` and ``steps`` have a row for each document read, or none.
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
        count = collect_votes(vectors, cutoffs, classes, rule, word, scratch)
        label = elect(voters[:count], votes, labels, labels[word], tally, stream(seed, keys[index]))
        chosen[step] = vacancy(classes.sizes, label) if label == UNMET else label
        move(classes, word, chosen[step])
        if len(trace):
            _report_votes(classes, word, count, scratch, step, trace, steps)
