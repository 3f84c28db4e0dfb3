"""What the learners of BayesCat tell about themselves."""

from typing import NamedTuple

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Decision, Part


class Ancestry(NamedTuple):
    """The distinct particles after the latest document, and where each came from."""

    parents: np.ndarray  # (distinct,) indexes the entries of the document before
    categories: np.ndarray  # (distinct,) where each put the latest document
    copies: np.ndarray  # (distinct,) adds up to the number of particles
    reported: int  # the entry that snapshots describe
    effective_size: float  # of the weights, just before these were drawn


class Disagreements(NamedTuple):
    """The documents whose category number is not the same in all particles."""

    documents: np.ndarray  # (disputed,) indices, in order
    shares: np.ndarray  # (disputed, K) the weighted share of the particles for each category

    @classmethod
    def among(cls, assignments: np.ndarray, weights: np.ndarray, k: int) -> "Disagreements":
        """Those of particles with these (particles, documents) assignments to K categories."""
        disputed = np.flatnonzero((assignments != assignments[0]).any(axis=0))
        shares = np.zeros((len(disputed), k))
        for weight, row in zip(weights, assignments, strict=True):
            shares[np.arange(len(disputed)), row[disputed]] += weight
        return cls(disputed, shares)


def explain(
    documents: Documents,
    document: int,
    chosen: int,
    scores: np.ndarray,
    terms: np.ndarray,
    counts: np.ndarray,
    revised: tuple[tuple[int, int, int], ...] = (),
) -> Decision:
    """The decision on a document, with the empty categories pooled in the first of them.

    ``scores`` (K,) are in proportion to p(k, document), and ``terms`` (K, parts) come from
    ``log_terms``. ``counts`` (K, parts) are n_k, n_kt and each m_kc, without the document.
    """
    empty = counts[:, 0] == 0
    scores, terms, listed, new = scores.copy(), terms.copy(), ~empty, None
    if empty.any():
        new = int(empty.argmax())
        listed[new] = True
        scores[new] *= empty.sum()
        terms[new, 0] += np.log(empty.sum())
    target, context = documents.words(document)
    return Decision(
        chosen=chosen,
        candidates=np.flatnonzero(listed),
        probabilities=scores[listed] / scores[listed].sum(),
        parts=(Part("prior"), Part("target", target), *(Part("context", w) for w in context)),
        terms=terms[listed],
        new=new,
        revised=revised,
        counts=counts[listed].astype(np.int64),
    )
