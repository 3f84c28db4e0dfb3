"""The probability model: each word's set of context words, and the conditional that they give.

Word w has the set S_w. Category k has n_k words, n_kc of which have the context word c, and
N_k is the sum of n_kc over c. b_c is c's share of all the sets together, m the prior's strength
and α the concentration. With w's own counts left out,

    P(z_w = k | the rest) ∝ n_k · Π_{c in S_w} (n_kc + m·b_c) / Π_{i < |S_w|} (N_k + m + i)

and a new category has α for n_k, and no counts.
"""

import math
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.pairs import pairs_of
from semcat_core.learners.words.distances import distances
from semcat_core.learners.words.partition import Partition, normalise, vacancy

FULL_VOCABULARY = 2000
"""While fewer context words than this are known, the prior is weaker in proportion. A toy's few
features would otherwise be drowned by a prior that suits running text."""

_LARGE = 1e200  # A product above this is moved into the logarithm before it can overflow.


class Prior(NamedTuple):
    """The two settings of the model."""

    strength: float  # m, in units of the mean size of a set
    concentration: float  # α


class Stream(NamedTuple):
    """The documents as cells: one for each pair of a target and a context word within reach.

    A target's cells stand in the order in which they first occur, so those met so far are the
    start of its row. This is layout only, and says nothing of the documents to come.
    """

    targets: np.ndarray  # (documents,)
    token_starts: np.ndarray  # (documents + 1,) offsets into token_cells
    token_cells: np.ndarray  # (context tokens within reach,)
    row_starts: np.ndarray  # (targets + 1,) each target's range of cells
    contexts: np.ndarray  # (cells,) the context word of each
    column_starts: np.ndarray  # (context words + 1,) room for each context word's counts
    arrivals: np.ndarray  # (targets in the stream,) the targets in the order of first mention
    keys: np.ndarray  # (documents,) what seeds each one's random numbers
    forced: np.ndarray  # (documents,) the category that a fork imposes, NEW, or UNMET for none

    @classmethod
    def of(cls, documents: Documents, reach: int) -> "Stream":
        """Lay out the context words that are at most ``reach`` words from their target."""
        is_near = distances(documents) <= reach
        near = Documents(
            documents.target_words,
            documents.context_words,
            documents.targets,
            documents.contexts[is_near],
            np.append(0, np.cumsum(is_near))[documents.starts],
            np.minimum(documents.before, reach),
            documents.origins,
        )
        pairs = pairs_of(near)
        cells = np.empty_like(pairs.row_pairs)
        cells[pairs.row_pairs] = np.arange(len(cells))
        targets = documents.targets.astype(np.int64)
        return cls(
            targets,
            near.starts.copy(),
            cells[pairs.token_pairs],
            pairs.row_starts,
            pairs.contexts[pairs.row_pairs],
            pairs.column_starts,
            targets[np.sort(np.unique(targets, return_index=True)[1])],
            documents.keys,
            np.full(len(documents), UNMET),
        )


class Counts(NamedTuple):
    """The sets, and their sums by category. Each context word lists its n_kc that are not 0."""

    hearings: np.ndarray  # (cells,) remembered occurrences; above 0, the cell is in the word's set
    row_ends: np.ndarray  # (targets,) where each word's cells met so far end
    holders: np.ndarray  # (context words,) how many sets have each
    totals: np.ndarray  # (3,) indexed by PAIRS, KNOWN and MET
    masses: np.ndarray  # (K,) N_k
    column_ends: np.ndarray  # (context words,) where each one's list ends
    column_categories: np.ndarray  # (cells,) k
    column_counts: np.ndarray  # (cells,) n_kc

    @classmethod
    def blank(cls, stream: Stream, categories: int) -> "Counts":
        """Nothing heard."""
        cells = len(stream.contexts)
        return cls(
            np.zeros(cells, np.int32),
            stream.row_starts[:-1].copy(),
            np.zeros(len(stream.column_starts) - 1, np.int64),
            np.zeros(3, np.int64),
            np.zeros(categories, np.int64),
            stream.column_starts[:-1].copy(),
            np.zeros(cells, np.uint32),
            np.zeros(cells, np.int32),
        )


PAIRS, KNOWN, MET = range(3)
"""The sum of the sets' sizes, the context words in any set, and the words met."""


@inner
def tally(stream: Stream, counts: Counts, context: int, category: int, change: int) -> None:
    """Add 1 or -1 to n_kc and N_k."""
    categories, values = counts.column_categories, counts.column_counts
    entry, end = stream.column_starts[context], counts.column_ends[context]
    while entry < end and categories[entry] != category:
        entry += 1
    if entry == end:
        categories[entry], values[entry] = category, 0
        end += 1
    values[entry] += change
    if values[entry] == 0:
        end -= 1
        categories[entry], values[entry] = categories[end], values[end]
    counts.column_ends[context] = end
    counts.masses[category] += change


@kernel
def context_set(stream: Stream, counts: Counts, word: int, found: np.ndarray) -> int:
    """Write S_w to the start of ``found``, in the order first heard, and return its size."""
    size = 0
    for cell in range(stream.row_starts[word], counts.row_ends[word]):
        if counts.hearings[cell]:
            found[size] = stream.contexts[cell]
            size += 1
    return size


@kernel
def prior_strength(counts: Counts, prior: Prior) -> float:
    """m: so many times the mean size of a set, and less while few context words are known."""
    pairs, known, met = counts.totals[PAIRS], counts.totals[KNOWN], counts.totals[MET]
    share = known / FULL_VOCABULARY if known < FULL_VOCABULARY else 1.0
    return prior.strength * share * pairs / met if met else 0.0


@kernel
def log_scores(
    stream: Stream,
    counts: Counts,
    partition: Partition,
    prior: Prior,
    bag: np.ndarray,
    own: int,
    products: np.ndarray,
    scores: np.ndarray,
) -> None:
    """Score every category for a bag of context words. Nothing is learned.

    Args:
        bag: Distinct context words, each of which is in some word's set.
        own: The category whose counts include this bag, which is then left out; or UNMET.
        products: (K,) working space.
        scores: (K,) receives the logarithm of the conditional, but for a constant. The
            ``vacancy`` stands for a new category, and other empty ones get -inf.
    """
    sizes, strength = partition.sizes, prior_strength(counts, prior)
    products.fill(1.0)
    scores.fill(0.0)
    # Dividing each factor by m·b_c leaves 1 wherever n_kc is 0, so only the lists are visited.
    for context in bag:
        scale = counts.totals[PAIRS] / (strength * counts.holders[context])
        start, end = stream.column_starts[context], counts.column_ends[context]
        for entry in range(np.uint64(start), np.uint64(end)):  # unsigned indices are faster
            category = counts.column_categories[entry]
            others = counts.column_counts[entry] - (category == own)
            products[category] *= 1.0 + others * scale
            if products[category] > _LARGE:
                scores[category] += math.log(products[category])
                products[category] = 1.0
    new = vacancy(sizes, own)
    for category in range(len(sizes)):
        members = sizes[category] - (category == own)
        if members == 0 and category != new:
            scores[category] = -np.inf
            continue
        scores[category] += math.log(products[category] * (members or prior.concentration))
        if len(bag):
            mass = counts.masses[category] - (len(bag) if category == own else 0) + strength
            scores[category] -= math.lgamma(mass + len(bag)) - math.lgamma(mass)


@kernel
def memberships(
    stream: Stream,
    counts: Counts,
    partition: Partition,
    prior: Prior,
    bag: np.ndarray,
    products: np.ndarray,
    scores: np.ndarray,
    weights: np.ndarray,
) -> None:
    """Fill ``weights``, (targets, width), with each word's conditional over present categories."""
    for word in range(len(weights)):
        own = partition.labels[word]
        if own == UNMET:
            continue
        size = context_set(stream, counts, word, bag)
        log_scores(stream, counts, partition, prior, bag[:size], own, products, scores)
        row = weights[word]
        for category in range(len(row)):
            row[category] = scores[category] if partition.sizes[category] else -np.inf
        normalise(row)
