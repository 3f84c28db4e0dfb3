"""A vector for each use of a word, made of its context words' features."""

import numpy as np

from semcat_core.senses.features import Features, unit
from semcat_core.senses.settings import Method
from semcat_core.senses.uses import Uses

SLOTS = 4
"""The paper's context words on each side."""

_LEAST_RELEVANCE = 0.1
_OTHER_SENTENCES = 0.25  # the weight of the rest of the paragraph


def side_by_side(features: Features, uses: Uses) -> np.ndarray:
    """(uses, 8 × components): the paper's encoding, with zeros where a slot is empty."""
    slots = np.zeros((len(uses), 2 * SLOTS, features.count), np.float32)
    for slot, use in zip(slots, uses.items, strict=True):
        before, after = features.rows(use.before)[-SLOTS:], features.rows(use.after)[:SLOTS]
        slot[SLOTS - len(before) : SLOTS + len(after)] = features.strengths[before + after]
    return slots.reshape(len(uses), -1)


def encode(features: Features, uses: Uses, method: Method) -> np.ndarray:
    """(uses, dimensions): the vectors that a method clusters."""
    return (side_by_side if method == "paper" else weighted_sum)(features, uses)


def weighted_sum(features: Features, uses: Uses) -> np.ndarray:
    """(uses, components): the context words' directions added up, at length 1.

    A word weighs √(relevance / distance): more if it is near the target, and more if it is like
    the target, as words that belong to one of its senses are.
    """
    own = features.rows(uses.lemmas)
    target = unit(features.directions[own].sum(axis=0))
    relevance = np.maximum(features.directions @ target, 0) + _LEAST_RELEVANCE
    vectors = np.zeros((len(uses), features.count), np.float32)
    for vector, use in zip(vectors, uses.items, strict=True):
        for side in ((use.before[::-1], use.earlier[::-1]), (use.after, use.later)):
            near, far = ([row for row in features.rows(part) if row not in own] for part in side)
            rows = near + far
            weights = np.sqrt(relevance[rows] / np.arange(1, len(rows) + 1))
            weights[len(near) :] *= _OTHER_SENTENCES
            vector += weights @ features.directions[rows]
    return unit(vectors)
