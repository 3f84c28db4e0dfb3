"""The particle filter of Frermann & Lapata (2014), with state shared between the particles."""

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import Checkpoint, Decision, Snapshot, Steps, hard_labels
from semcat_core.learners.bayescat.kernels.forest import UNFOLDED, Nodes, make_forest, with_capacity
from semcat_core.learners.bayescat.kernels.resampling import make_population
from semcat_core.learners.bayescat.kernels.scoring import make_overlaps, make_scores
from semcat_core.learners.bayescat.kernels.stepping import make_pairs, read
from semcat_core.learners.bayescat.kernels.tracing import make_tracer
from semcat_core.learners.bayescat.model import (
    count_among,
    count_words,
    impose,
    items_of,
    log_terms,
    make_model,
)
from semcat_core.learners.bayescat.reporting import Ancestry, Disagreements, explain
from semcat_core.learners.bayescat.revising_filter import RevisingFilter
from semcat_core.learners.bayescat.settings import FilterSettings
from semcat_core.progress import Progress, silent

MAX_NODES = 4_000_000
"""The most nodes. Particles that never die out would otherwise fill the memory."""


class ParticleFilter:
    """Keeps N hypotheses about the documents so far, and never reconsiders one.

    For each document it draws N pairs of particle and category, in proportion to
    p(category, document | particle). ``reference_filter.py`` does the same in plain NumPy.

    Args:
        documents: The stream, in the order of reading.
        settings: N (``particles``), K (``categories``), the priors α, β and γ, and the resampling.
        seed: Fixes every draw.

    >>> documents = Documents.from_words([("dog", ["bark"]), ("pear", ["ripe"]), ("dog", ["fur"])])
    >>> learner = ParticleFilter(documents, FilterSettings(particles=50, categories=3), seed=0)
    >>> _ = learner.advance(3)
    >>> learner.snapshot().weights.sum(axis=1).tolist()  # n_kt is (targets, K)
    [2.0, 1.0]
    """

    def __init__(self, documents: Documents, settings: FilterSettings, seed: int) -> None:
        self.documents, self.seed = documents, seed
        self.model = make_model(documents, settings)
        self.forest = make_forest(self.model, settings.particles)
        self.overlaps = make_overlaps(self.model)
        self.population = make_population(settings)
        self.population.copies[0] = settings.particles
        self.pairs = make_pairs(settings.particles, settings.categories)
        self.scores = make_scores(settings.categories)
        self.position, self.scored = 0, False

    def _reserve(self, nodes: int) -> None:
        """Make room for this many nodes and for those of one more document."""
        needed = nodes + self.population.particles
        if needed > MAX_NODES:
            raise InputError(
                f"at document {self.position + 1:,} the particles disagree in more than "
                f"{MAX_NODES:,} ways, which is the limit. Use fewer, or resample more often "
                "and by the multinomial scheme."
            )
        if needed > len(self.forest.links):
            self.forest = with_capacity(self.forest, min(2 * needed, MAX_NODES))
            self.scores = make_scores(len(self.forest.links))

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        start, tracer = self.position, make_tracer(self.model, trace, steps)
        chosen = np.zeros(stop - start, np.int64)
        while self.position < stop:
            self._reserve(int(self.forest.tally["nodes"]))
            state = (self.forest, self.overlaps, self.scores, self.population, self.pairs)
            done = self.position - start
            read(self.model, *state, self.seed, chosen[done:], tracer.after(done))
            self.position, self.scored = int(self.forest.tally["position"]), True
        return chosen

    def force(self, category: int) -> None:
        """Decide the next document's category. The particles are weighed as usual."""
        held = self.forest.holds[self.forest.tally["reported"]]
        impose(self.model, self.position, category, bool(self.forest.nodes.size[held].all()))

    def snapshot(self) -> Snapshot:
        forest, tally = self.forest, self.forest.tally
        held = forest.holds[tally["reported"]]
        assignments = self._assignments(held)
        recent = np.flatnonzero(forest.folded[: self.position] == UNFOLDED)
        weights = forest.counts[: self.model.targets].astype(float)
        np.add.at(weights, (self.documents.targets[recent], assignments[recent]), 1.0)
        return Snapshot(
            self.documents,
            self.position,
            weights,
            hard_labels(weights),
            forest.nodes.founder[held].astype(np.int64),
            assignments,
            self._decision(held, assignments) if self.scored else None,
            {
                "log_evidence": float(tally["log_evidence"]),
                "effective_sample_size": float(tally["effective_sample_size"]),
                "distinct_particles": int(tally["rows"]),
            },
        )

    def _assignments(self, held: np.ndarray) -> np.ndarray:
        path, assignments = self._path(held), self.forest.folded[: self.position].copy()
        assignments[self.forest.nodes.document[path]] = self.forest.nodes.category[path]
        return assignments

    def _path(self, held: np.ndarray) -> np.ndarray:
        """These nodes and their ancestors, without the roots."""
        levels = [held[:0]]
        while len(held := held[held >= self.model.categories]):
            levels.append(held)
            held = self.forest.nodes.parent[held]
        return np.concatenate(levels)

    def _decision(self, held: np.ndarray, assignments: np.ndarray) -> Decision:
        model, nodes, document = self.model, self.forest.nodes, self.position - 1
        chosen, before = int(assignments[document]), held.copy()
        before[chosen] = nodes.parent[held[chosen]]
        words, path = items_of(model, document), self._path(before)
        counts = self.forest.counts[words]
        counts += count_among(model, words, nodes.document[path], nodes.category[path])
        sizes = nodes.size[before]
        terms = log_terms(model, document, sizes, nodes.tokens[before], counts)
        scores = self.scores.score[before]
        return explain(
            self.documents, document, chosen, scores, terms, np.vstack([sizes, counts]).T
        )

    def hypotheses(self) -> tuple[np.ndarray, np.ndarray]:
        """The posterior: each distinct particle's assignments, and its share of the weight."""
        rows = self.forest.tally["rows"]
        assignments = np.array([self._assignments(held) for held in self.forest.holds[:rows]])
        return assignments, (self.population.copies * self.population.weights)[:rows]

    def ancestry(self) -> Ancestry:
        """The distinct particles, and where each came from. Ask after an advance."""
        rows, pairs = self.forest.tally["rows"], self.pairs
        columns = (pairs.parents, pairs.categories, self.population.copies)
        parents, categories, copies = (column[:rows].astype(np.int64) for column in columns)
        tally = self.forest.tally
        size = float(tally["effective_sample_size"])
        return Ancestry(parents, categories, copies, int(tally["reported"]), size)

    def disagreements(self) -> Disagreements:
        """The documents on which the particles still differ."""
        nodes, k = self.forest.nodes, self.model.categories
        rows, count = self.forest.tally["rows"], self.forest.tally["nodes"]
        masses = (self.population.copies * self.population.weights)[:rows]
        through = np.bincount(self.forest.holds[:rows].ravel(), np.repeat(masses, k), count)
        for node in range(count - 1, k - 1, -1):
            through[nodes.parent[node]] += through[node]
        living = k + np.flatnonzero(through[k:])
        documents, places = np.unique(nodes.document[living], return_inverse=True)
        shares = np.zeros((len(documents), k))
        np.add.at(shares, (places, nodes.category[living]), through[living])
        disputed = np.count_nonzero(shares, axis=1) > 1
        return Disagreements(documents[disputed].astype(np.int64), shares[disputed])

    def checkpoint(self) -> Checkpoint:
        forest, tally = self.forest, self.forest.tally
        rows, count = tally["rows"], tally["nodes"]
        return {
            **{name: np.array(tally[name]) for name in tally.dtype.names},
            **{name: array[:count].copy() for name, array in forest.nodes._asdict().items()},
            "folded": forest.folded[: self.position].copy(),
            "holds": forest.holds[:rows].astype(np.min_scalar_type(count)),
            "held_nodes": forest.held[: tally["held"]].copy(),
            "copies": self.population.copies[:rows].copy(),
            "weights": self.population.weights[:rows].copy(),
        }

    def restore(self, checkpoint: Checkpoint) -> None:
        rows, count = int(checkpoint["rows"]), int(checkpoint["nodes"])
        self._reserve(count)
        forest, self.position, self.scored = self.forest, int(checkpoint["position"]), False
        for name in forest.tally.dtype.names:
            forest.tally[name] = checkpoint[name]
        for name in Nodes._fields:
            getattr(forest.nodes, name)[:count] = checkpoint[name]
        forest.folded[: self.position] = checkpoint["folded"]
        forest.folded[self.position :] = UNFOLDED
        forest.counts[:] = count_words(self.model, checkpoint["folded"])
        forest.holds[:rows] = checkpoint["holds"]
        forest.held[: forest.tally["held"]] = checkpoint["held_nodes"]
        self.population.copies[:rows] = checkpoint["copies"]
        self.population.weights[:rows] = checkpoint["weights"]


def make_filter(
    documents: Documents, settings: FilterSettings, seed: int
) -> ParticleFilter | RevisingFilter:
    """The filter for these settings. Particles that revisit cannot share their count tables."""
    kind = RevisingFilter if settings.revisits else ParticleFilter
    return kind(documents, settings, seed)
