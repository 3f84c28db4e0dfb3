"""The rational model as a learner: by a particle filter, or by local MAP."""

from dataclasses import replace

import numpy as np
from scipy.special import logsumexp, softmax

from semcat_core.corpus.documents import Documents
from semcat_core.corpus.features import Features
from semcat_core.learners.base import (
    LIKELIEST,
    NEW,
    UNMET,
    Cause,
    Checkpoint,
    Decision,
    Part,
    Snapshot,
    Steps,
    hard_labels,
)
from semcat_core.learners.bayescat.reporting import Ancestry, Disagreements
from semcat_core.learners.rational.model import Clusters
from semcat_core.learners.rational.settings import RationalFilterSettings, RationalSettings
from semcat_core.progress import Progress, silent

_TIE = 9  # decimals of a log probability
_ARRAYS = ("assignments", "log_joints", "predictions")
_NUMBERS = ("position", "shown", "log_evidence", "effective_sample_size")
_TABLES = ("sizes", "observed", "counts")


class Rational:
    """Sorts items into clusters, one at a time, and never reconsiders one.

    The filter draws pairs of particle and cluster, as BayesCat's does, and shows the particle that
    is likeliest under the model. Local MAP takes the likeliest cluster, and in a tie the oldest.
    Where items have labels, each label's probability is noted before the label is looked at.

    >>> from semcat_core.learners.rational.settings import RationalMapSettings
    >>> red, blue = ["colour=red", "size=big"], ["colour=blue", "size=small"]
    >>> documents = Documents.from_words([("a", red), ("b", blue), ("c", red)])
    >>> Rational(documents, RationalMapSettings(), seed=0).advance(3).tolist()
    [0, 1, 0]
    """

    def __init__(self, documents: Documents, settings: RationalSettings, seed: int) -> None:
        features = Features.of(documents)
        assert features
        self.documents, self.settings, self.seed = documents, settings, seed
        self.features, self._keys = features, documents.keys
        self.particles = settings.particles if isinstance(settings, RationalFilterSettings) else 1
        self.clusters = Clusters.blank(settings, features, self.particles)
        self.assignments = np.zeros((self.particles, 0), np.int16)
        self.log_joints = np.zeros(self.particles)
        self.predictions = np.full((len(documents), len(features.labels)), np.nan)
        self.position, self.shown = 0, 0
        self.log_evidence, self.effective_sample_size = 0.0, float(self.particles)
        self._parents = np.zeros(self.particles, np.int64)
        self._decision: Decision | None = None
        self._forced: dict[int, int] = {}

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        """Read on to position ``stop``, and return the shown particle's cluster for each trial."""
        chosen = np.empty(stop - self.position, np.int64)
        for row in range(len(chosen)):
            before = self.assignments[self.shown]
            decision = self._step()
            chosen[row] = decision.chosen
            if trace is not None:
                snapshot = self._state()
                trace[row] = snapshot.word_identities
                if steps is not None:
                    _report(decision, snapshot.identities, steps, row)
                    if (before != snapshot.assignments[:-1]).any():
                        steps.causes[row] = Cause.PARTICLE_SWITCH
        return chosen

    def force(self, category: int) -> None:
        """Decide the next item's cluster."""
        self._forced[self.position] = category

    def _step(self) -> Decision:
        item, labels = self.features.items[self.position], self.features.labels
        if len(labels):
            joint = self.clusters.label_joint(item, labels)
            self.predictions[self.position] = softmax(logsumexp(joint, axis=0))
        terms = self.clusters.log_terms(item)
        log_p = terms.sum(axis=2)
        posterior = softmax(log_p)
        self.log_evidence += logsumexp(log_p) - np.log(self.particles)
        self.effective_sample_size = 1 / (posterior.sum(axis=1) ** 2).sum()
        parents, choices = self._draw(log_p, posterior)
        self.log_joints = self.log_joints[parents] + log_p[parents, choices]
        self.shown = int(self.log_joints.round(_TIE).argmax())
        own = self.clusters.copies(parents[[self.shown]])
        chosen = int(choices[self.shown])
        self._decision = _explain(
            self.documents, own, item[None], terms[parents[self.shown]], chosen
        )
        self.clusters = self.clusters.copies(parents)
        self.clusters.add(item, choices)
        self.assignments = np.column_stack([self.assignments[parents], choices.astype(np.int16)])
        self._parents, self.position = parents, self.position + 1
        return self._decision

    def _draw(self, log_p: np.ndarray, posterior: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each new particle's parent, and its cluster for the item."""
        if self.settings.has_particles:
            random = np.random.default_rng([self.seed, self._keys[self.position]])
            pairs = np.sort(random.choice(posterior.size, self.particles, p=posterior.ravel()))
        else:
            pairs = log_p.round(_TIE).argmax(axis=1)
        parents, choices = np.divmod(pairs, log_p.shape[1])
        if (forced := self._forced.get(self.position)) is not None:
            new = self.clusters.new[parents]
            choices = new if forced == NEW else np.minimum(forced, new)
        return parents, choices

    def snapshot(self) -> Snapshot:
        """The shown particle. Its series are each label's predicted probability on each trial."""
        words, state = self.documents.context_words, self._state()
        predictions = self.predictions[: self.position].T.copy()
        series = {
            words[label]: each
            for label, each in zip(self.features.labels, predictions, strict=True)
        }
        diagnostics = {
            "log_evidence": float(self.log_evidence),
            "effective_sample_size": float(self.effective_sample_size),
            "distinct_particles": len({row.tobytes() for row in self.assignments}),
        }
        shown = diagnostics if self.settings.has_particles else {}
        return replace(state, decision=self._decision, diagnostics=shown, series=series)

    def _state(self) -> Snapshot:
        assignments = self.assignments[self.shown].astype(np.int64)
        founders = np.append(np.unique(assignments, return_index=True)[1], UNMET)
        weights = np.zeros((len(self.documents.target_words), len(founders)))
        np.add.at(weights, (self.documents.targets[: self.position], assignments), 1)
        labels = hard_labels(weights)
        return Snapshot(self.documents, self.position, weights, labels, founders, assignments)

    def hypotheses(self) -> tuple[np.ndarray, np.ndarray]:
        """The posterior: each particle's assignments, and its share of the weight."""
        return self.assignments.copy(), np.full(self.particles, 1 / self.particles)

    def ancestry(self) -> Ancestry:
        """Every particle, identical or not, and where it came from. Ask after an advance."""
        parents, choices = self._parents * (self.position > 1), self.assignments[:, -1]
        size = float(self.effective_sample_size)
        return Ancestry(parents, choices.astype(np.int64), np.ones_like(parents), self.shown, size)

    def disagreements(self) -> Disagreements:
        """The trials on which the particles differ."""
        return Disagreements.among(*self.hypotheses(), self.clusters.sizes.shape[1])

    def checkpoint(self) -> Checkpoint:
        """Copies of the particles' assignments and counts."""
        own = {name: np.array(getattr(self, name)) for name in (*_ARRAYS, *_NUMBERS)}
        return own | {name: getattr(self.clusters, name).copy() for name in _TABLES}

    def restore(self, checkpoint: Checkpoint) -> None:
        """Take copies of a checkpoint's arrays."""
        for name in _ARRAYS:
            setattr(self, name, checkpoint[name].copy())
        for name in _NUMBERS:
            setattr(self, name, checkpoint[name].item())
        for name in _TABLES:
            setattr(self.clusters, name, checkpoint[name].copy())
        self._decision = None


def answer(settings: RationalSettings, snapshot: Snapshot, heard: Documents) -> Decision:
    """The formula for an item, in the shown particle. Several lines must share one cluster."""
    features = Features.of(heard)
    assert features
    clusters = Clusters.blank(settings, features, 1)
    for item, cluster in zip(features.items, snapshot.assignments[:, None], strict=False):
        clusters.add(item, cluster)
    items, width = features.items[snapshot.position :], int(clusters.new[0]) + 1
    trials, terms = clusters.copies(np.zeros(width, int)), []
    for item in items:  # Row k supposes that the earlier lines went to cluster k.
        terms.append(trials.log_terms(item)[np.arange(width), np.arange(width)])
        trials.add(item, np.arange(width))
    prior = sum(each[:, 0] for each in terms)
    table = np.column_stack([prior, *(each[:, 1:] for each in terms)])
    return _explain(heard, clusters, items, table, 0)


def _explain(
    documents: Documents, clusters: Clusters, items: np.ndarray, terms: np.ndarray, chosen: int
) -> Decision:
    """One hypothesis's decision, from its earlier counts and the items' (K, 1 + values) terms."""
    values, new = items.ravel(), int(clusters.new[0])
    terms, values = terms[: new + 1, np.append(True, values >= 0)], values[values >= 0]
    counts = np.column_stack([clusters.sizes[0], clusters.counts[0][:, values]])[: new + 1]
    parts = (Part("prior"), *(Part("context", documents.context_words[value]) for value in values))
    probabilities = softmax(terms.sum(axis=1))
    return Decision(
        chosen,
        np.arange(new + 1),
        probabilities,
        parts,
        terms,
        new=new,
        counts=counts.astype(np.int64),
    )


def _report(decision: Decision, identities: np.ndarray, steps: Steps, row: int) -> None:
    steps.chosen[row] = identities[decision.chosen]
    for place, cluster in enumerate(np.argsort(-decision.probabilities, kind="stable")[:LIKELIEST]):
        is_unused = cluster == decision.new != decision.chosen
        steps.candidates[row, place] = NEW if is_unused else identities[cluster]
        steps.probabilities[row, place] = decision.probabilities[cluster]
