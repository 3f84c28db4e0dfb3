"""BayesCat's formula for a past document, counted afresh from one hypothesis's assignments."""

from dataclasses import replace

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Decision
from semcat_core.learners.bayescat.model import count_words, log_terms, make_model
from semcat_core.learners.bayescat.reporting import explain
from semcat_core.learners.bayescat.settings import BayesCatSettings


def recount(
    documents: Documents, settings: BayesCatSettings, assignments: np.ndarray, document: int
) -> tuple[Decision, np.ndarray]:
    """The decision on a document, given all the other documents in ``assignments``.

    With it come the counts behind its terms, (K, parts): n_k, n_kt and each m_kc.
    """
    model, others = make_model(documents, settings), assignments.astype(np.int64)
    others[document] = -1
    table = count_words(model, others)
    sizes, tokens = table[: model.targets].sum(axis=0), table[model.targets :].sum(axis=0)
    counts = table[model.words[model.starts[document] : model.starts[document + 1]]]
    terms = log_terms(model, document, sizes, tokens, counts)
    totals = terms.sum(axis=1)
    scores = np.exp(totals - totals.max())
    # Empty categories are pooled in the first, which must be the chosen one if that is empty.
    chosen, empty = int(assignments[document]), np.flatnonzero(sizes == 0)
    counts = np.vstack([sizes, counts]).T
    decision = explain(documents, document, chosen, scores, terms, counts)
    if chosen in empty:
        candidates = np.where(decision.candidates == empty[0], chosen, decision.candidates)
        decision = replace(decision, candidates=candidates, new=chosen)
    return decision, counts
