"""What the concept learner does with one document: its target chooses a category again.

The *similarity* of two words is the overlap (dot product) of their vectors, less the overlap that
chance would give: mass · mass / total mass, where a word's mass is its overlap with all others.
A category's *cohesion* is the summed similarity of its ordered pairs, over its size plus the
breadth. The learner's objective is the sum of the categories' cohesions.
"""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.base import UNMET, Steps
from semcat_core.learners.compiling import inner, kernel
from semcat_core.learners.concepts.evidence import Evidence, Layout, count_until, weigh
from semcat_core.learners.words.partition import Partition, normalise, report

_LANES = 32  # Profiles are a whole number of vector instructions wide.
_TIE = 1e-12


class Categories(NamedTuple):
    """Who is in which category, and the sums that give each category's cohesion."""

    labels: np.ndarray  # (targets,) category numbers, or UNMET
    identities: np.ndarray  # (K,) UNMET for an empty category
    founded: np.ndarray  # (1,) how many identities have been given out
    word_masses: np.ndarray  # (targets,) as they were when each vector was last computed
    sizes: np.ndarray  # (K,)
    masses: np.ndarray  # (K,) sums of the members' masses
    squares: np.ndarray  # (K,) sums of their squares
    overlaps: np.ndarray  # (K,) sums of the overlaps of ordered pairs of members
    profiles: np.ndarray  # (contexts, K or a little more) float32 sums of the members' vectors

    @classmethod
    def blank(cls, layout: Layout, count: int) -> "Categories":
        """So many empty categories."""
        targets, contexts = len(layout.row_starts) - 1, len(layout.column_starts) - 1
        return cls(
            np.full(targets, UNMET),
            np.full(count, UNMET),
            np.zeros(1, np.int64),
            np.zeros(targets),
            np.zeros(count, np.int64),
            np.zeros(count),
            np.zeros(count),
            np.zeros(count),
            np.zeros((contexts, count + -count % _LANES), np.float32),
        )


class Choice(NamedTuple):
    """The latest target's choice, with that word left out of its category."""

    dots: np.ndarray  # (width of the profiles,) float32: its overlap with each category
    dilutions: np.ndarray  # (K,) the cohesion that each category loses by having one more member
    gains: np.ndarray  # (K,) the cohesion that each gains in all; -inf for a spare empty one
    probabilities: np.ndarray  # (K,) a softmax of the gains; filled only for a trace
    places: np.ndarray  # (2,) the category that it left, and the empty one on offer, or UNMET

    @classmethod
    def blank(cls, categories: Categories) -> "Choice":
        """Room for a choice among these categories."""
        dilutions, gains, probabilities = np.zeros((3, len(categories.sizes)))
        dots = np.zeros_like(categories.profiles[0])
        return cls(dots, dilutions, gains, probabilities, np.full(2, UNMET))


@inner
def _shift(
    layout: Layout, evidence: Evidence, categories: Categories, word: int, sign: int
) -> None:
    """Add a word to the sums of its category (``sign`` 1), or take it out of them (-1)."""
    label, mass = categories.labels[word], categories.word_masses[word]
    start, end = layout.row_starts[word], evidence.row_ends[word]
    contexts, values = layout.contexts[start:end], evidence.values[start:end]
    profile, change = categories.profiles[:, label], 0.0
    for cell in range(len(values)):
        step, before = np.float32(sign) * values[cell], profile[contexts[cell]]
        profile[contexts[cell]] = before + step
        change += 2.0 * step * min(before, before + step)  # the smaller is without the word
    categories.overlaps[label] += change
    categories.sizes[label] += sign
    categories.masses[label] += sign * mass
    categories.squares[label] += sign * mass * mass


@kernel
def weigh_words(layout: Layout, evidence: Evidence, words: np.ndarray) -> None:
    """Compute the vectors of these words. The categories must be filled again afterwards."""
    for word in words:
        weigh(layout, evidence, word)


@kernel
def fill(layout: Layout, evidence: Evidence, categories: Categories, words: np.ndarray) -> None:
    """Add these words to the sums of their categories."""
    for word in words:
        _shift(layout, evidence, categories, word, np.int64(1))


@inner
def _overlap(
    contexts: np.ndarray, values: np.ndarray, profiles: np.ndarray, dots: np.ndarray
) -> None:
    """Write a vector's overlap with every category to ``dots``."""
    for label in range(len(dots)):
        dots[label] = 0.0
    whole = len(values) - len(values) % 4
    for cell in range(0, whole, 4):  # four at a time, so that ``dots`` is stored less often
        a, b, c, d = contexts[cell], contexts[cell + 1], contexts[cell + 2], contexts[cell + 3]
        w, x, y, z = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
        for label in range(len(dots)):
            pair = w * profiles[a, label] + x * profiles[b, label]
            dots[label] += pair + (y * profiles[c, label] + z * profiles[d, label])
    for cell in range(whole, len(values)):
        for label in range(len(dots)):
            dots[label] += values[cell] * profiles[contexts[cell], label]


@inner
def _score(categories: Categories, choice: Choice, breadth: float) -> float:
    """Fill in what each category would gain, from the overlaps. Return the word's mass."""
    _, _, _, _, sizes, masses, squares, overlaps, _ = categories
    mass, total = 0.0, 0.0
    for label in range(len(sizes)):
        mass += choice.dots[label]
        total += choice.dots[label] + masses[label]
    chance = 1 / total if total > 0 else 0.0
    for label in range(len(sizes)):
        room = sizes[label] + breadth
        within = overlaps[label] - (masses[label] * masses[label] - squares[label]) * chance
        similarity = choice.dots[label] - mass * masses[label] * chance
        choice.dilutions[label] = within / (room * (room + 1)) if sizes[label] > 1 else 0.0
        choice.gains[label] = 2 * similarity / (room + 1) - choice.dilutions[label]
    return mass


@inner
def _choose(sizes: np.ndarray, choice: Choice, old: int) -> int:
    """The category that gains most. Ties go to the empty one, then the old, then the lowest."""
    empty = old if old != UNMET and sizes[old] == 0 else UNMET
    for label in range(len(sizes)):
        if sizes[label] == 0:
            empty = label if empty == UNMET else empty
            choice.gains[label] = 0.0 if label == empty else -np.inf
    choice.places[0], choice.places[1] = old, empty
    best = empty if empty != UNMET else max(old, 0)
    if old != UNMET and choice.gains[old] > choice.gains[best] + _TIE:
        best = old
    for label in range(len(sizes)):
        if choice.gains[label] > choice.gains[best] + _TIE:
            best = label
    return best


@inner
def _relabel(categories: Categories, word: int, new: int) -> None:
    """Give a word, which is out of the sums, its label. Its old category may end, its new begin."""
    old, identities = categories.labels[word], categories.identities
    categories.labels[word] = new
    if old != UNMET and old != new and categories.sizes[old] == 0:
        identities[old] = UNMET
    if identities[new] == UNMET:
        identities[new] = categories.founded[0]
        categories.founded[0] += 1


@kernel
def read(
    layout: Layout,
    evidence: Evidence,
    categories: Categories,
    choice: Choice,
    breadth: float,
    sharpness: float,
    first: int,
    chosen: np.ndarray,
    trace: np.ndarray,
    steps: Steps,
) -> None:
    """Read a document for each place in ``chosen``, from index ``first``.

    ``sharpness`` turns gains into log scores for ``steps``. That and ``trace`` have a row for
    each document read, or none.
    """
    labels = categories.labels
    partition = Partition(labels, categories.sizes, categories.identities, categories.founded)
    for step in range(len(chosen)):
        word = layout.targets[first + step]
        if labels[word] != UNMET:
            _shift(layout, evidence, categories, word, np.int64(-1))
        count_until(layout, evidence, first + step + 1)
        weigh(layout, evidence, word)
        row = slice(layout.row_starts[word], evidence.row_ends[word])
        _overlap(layout.contexts[row], evidence.values[row], categories.profiles, choice.dots)
        categories.word_masses[word] = _score(categories, choice, breadth)
        chosen[step] = _choose(categories.sizes, choice, labels[word])
        _relabel(categories, word, chosen[step])
        _shift(layout, evidence, categories, word, np.int64(1))
        if len(trace):
            for label in range(len(choice.gains)):
                choice.probabilities[label] = sharpness * choice.gains[label]
            normalise(choice.probabilities)
            report(partition, word, choice.probabilities, step, trace, steps)
