"""Measures of single words, to set beside human norms."""

import numpy as np

LAST_STRETCH, STEADY = 0.1, 0.8
"""A settled word spends at least STEADY of the LAST_STRETCH of the stream in one category."""


def graded_membership(weights: np.ndarray, members: np.ndarray) -> np.ndarray:
    """How much each member of a human category belongs to it, by a learner's weights (words, K).

    It is Σ_k P(k | word) · P(category | k), as in Cluster-F1, but P(category | k) comes from the
    other words alone. Otherwise a word that is alone in its cluster would be a perfect member.
    """
    totals = weights.sum(axis=1, keepdims=True)
    shares = weights / np.where(totals > 0, totals, 1)
    own = shares[members]
    fellows, others = own.sum(axis=0) - own, shares.sum(axis=0) - own
    purity = np.divide(fellows, others, out=np.zeros(own.shape), where=others > 1e-9)
    return (own * purity).sum(axis=1).round(9)  # rounded, so that equal words tie in rank


def settling(positions: np.ndarray, categories: np.ndarray, end: int) -> tuple[int, int] | None:
    """When a word settled and in which category, from its moves in a stream of ``end`` documents.

    Its home is the category that holds it through most of the last stretch. It settled at the
    move home that best divides its history into away and home: the one after which documents at
    home most outnumber documents away. So neither a short early visit nor a late flicker counts.
    """
    stops = np.append(positions[1:], end + 1)
    last = max(round(LAST_STRETCH * end), 1)
    late = np.maximum(stops - np.maximum(positions, end + 1 - last), 0)
    visited, visits = np.unique(categories, return_inverse=True)
    stays = np.bincount(visits, late[: len(visits)], minlength=1)
    if stays.max() < STEADY * last:
        return None
    home = int(visited[stays.argmax()])
    lead = np.cumsum(((stops - positions) * np.where(categories == home, 1, -1))[::-1])[::-1]
    return int(positions[lead.argmax()]), home
