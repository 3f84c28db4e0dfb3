"""Batch BayesCat: the collapsed Gibbs sampler, which sees every document many times."""

from dataclasses import replace

import numpy as np
from scipy.special import gammaln

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Snapshot
from semcat_core.learners.batch import BatchLearner
from semcat_core.learners.bayescat.kernels.tables import (
    Tables,
    Workspace,
    log_odds,
    make_tables,
    make_workspace,
    redraw,
)
from semcat_core.learners.bayescat.model import Model, fetch_counts, make_model
from semcat_core.learners.bayescat.settings import GibbsSettings
from semcat_core.learners.compiling import kernel
from semcat_core.learners.rng import stream, uniform
from semcat_core.progress import Progress


class Gibbs(BatchLearner):
    """From a random start, draws the category of each document again, sweep after sweep.

    Args:
        documents: All the documents.
        settings: K (``categories``), the priors α, β and γ, and the number of ``sweeps``.
        seed: Fixes the start and every draw.

    >>> documents = Documents.from_words([("dog", ["bark"]), ("pear", ["ripe"]), ("dog", ["fur"])])
    >>> learner = Gibbs(documents, GibbsSettings(categories=3, sweeps=20), seed=0)
    >>> _ = learner.advance(3)
    >>> learner.snapshot().series["log_joint"].shape
    (20,)
    """

    def __init__(self, documents: Documents, settings: GibbsSettings, seed: int) -> None:
        super().__init__(documents)
        self.seed, self.sweeps = seed, settings.sweeps
        self.model = make_model(documents, settings)
        start = np.random.default_rng(seed).integers(settings.categories, size=len(documents))
        self.tables = make_tables(self.model, start)

    def fit(self, progress: Progress) -> Snapshot:
        model, tables, space = self.model, self.tables, make_workspace(self.model)
        joint, joints = log_joint(model, tables), np.empty(self.sweeps)
        for number in range(self.sweeps):
            progress(number / self.sweeps, f"Gibbs sweep {number + 1} of {self.sweeps}")
            joints[number] = joint = joint + sweep(model, tables, space, self.seed, number)
        snapshot = self.result(tables.counts[: model.targets].astype(float), tables.assignments)
        return replace(snapshot, diagnostics={"log_joint": joint}, series={"log_joint": joints})


@kernel
def sweep(model: Model, tables: Tables, space: Workspace, seed: int, number: int) -> float:
    """Draw every document's category again. Returns the change in the log joint.

    Args:
        model: The documents and the priors α, β and γ.
        tables: The (documents,) assignments and their counts n_k, m_k, n_kt and m_kc, which it
            updates.
        space: Scratch space for K scores.
        seed: The learner's seed.
        number: The sweep's, counted from 0. With the seed it fixes the draws.
    """
    key, change = stream(seed, number), 0.0
    for document in range(len(tables.assignments)):
        fetch_counts(model, tables.counts, document + 1)
        old = tables.assignments[document]
        new = redraw(model, tables, document, uniform(key, document), space)
        if new != old:
            change += log_odds(model, document, space, new, old)
    return change


def log_joint(model: Model, tables: Tables) -> float:
    """log p(documents, assignments), with the multinomials integrated out."""
    targets, contexts = np.split(tables.counts, [model.targets])
    return (
        _log_marginal(tables.sizes[:, None], model.alpha)
        + _log_marginal(targets, model.beta)
        + _log_marginal(contexts, model.gamma)
    )


def _log_marginal(counts: np.ndarray, prior: float) -> float:
    """The Dirichlet-multinomial probability of sequences, each with the counts of one column."""
    cells, totals, mass = counts[counts > 0], counts.sum(axis=0), len(counts) * prior
    above = gammaln(cells + prior) - gammaln(prior)
    below = gammaln(totals[totals > 0] + mass) - gammaln(mass)
    return float(above.sum() - below.sum())
