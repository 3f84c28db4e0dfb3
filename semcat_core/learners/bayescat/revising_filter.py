"""The particle filter that reconsiders earlier documents. Each particle has its own tables."""

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import UNMET, Checkpoint, Decision, Snapshot, Steps, hard_labels
from semcat_core.learners.bayescat.kernels.resampling import make_population
from semcat_core.learners.bayescat.kernels.revisiting import Policy, Swarm, read
from semcat_core.learners.bayescat.kernels.tables import Tables, make_tables, make_workspace
from semcat_core.learners.bayescat.kernels.tracing import make_tracer
from semcat_core.learners.bayescat.model import count_among, impose, items_of, log_terms, make_model
from semcat_core.learners.bayescat.reporting import Ancestry, Disagreements, explain
from semcat_core.learners.bayescat.settings import FilterSettings
from semcat_core.progress import Progress, silent

MAX_BYTES = 10**9
"""The most memory for the particles' count tables."""


class RevisingFilter:
    """Keeps N hypotheses, each of which redraws some earlier documents after every new one.

    It is the filter whose settings have ``revisits``. Each revisit is a Gibbs step, which leaves
    the posterior as it is (resample-move: Gilks & Berzuini 2001).
    """

    greedy = False

    def __init__(self, documents: Documents, settings: FilterSettings, seed: int) -> None:
        self.documents, self.seed = documents, seed
        self.model = make_model(documents, settings)
        self.policy = Policy(self.greedy, settings.revisits, settings.lag or len(documents))
        self.population = make_population(settings)
        self.space = make_workspace(self.model)
        self.swarm = self._make_swarm(settings.particles)
        self.position, self.reported, self.scored = 0, 0, False

    def _make_swarm(self, n: int) -> Swarm:
        empty, k = make_tables(self.model, np.zeros(0, np.int16)), self.model.categories
        if n > 1 and n * empty.counts.nbytes > MAX_BYTES:
            raise InputError(
                f"{n} particles that revisit need {n * empty.counts.nbytes / 1e9:.1f} GB for "
                f"{self.model.vocabulary:,} words × {k:,} categories, and the limit is "
                f"{MAX_BYTES / 1e9:.0f} GB. Use fewer particles or categories."
            )
        return Swarm(
            Tables(*(np.repeat(array[None], n, axis=0) for array in empty)),
            identities=np.zeros((n, k), np.int64),
            scores=np.zeros((n, k)),
            scales=np.zeros(n),
            totals=np.zeros(n),
            masses=np.zeros(n),
            parents=np.zeros(n, np.int64),
            revisited=np.zeros((n, self.policy.revisits, 2), np.int64),
            figures=np.array([0.0, n]),
        )

    def advance(
        self,
        stop: int,
        trace: np.ndarray | None = None,
        progress: Progress = silent,
        steps: Steps | None = None,
    ) -> np.ndarray:
        chosen = np.zeros(stop - self.position, np.int64)
        tracer = make_tracer(self.model, trace, steps)
        if len(chosen):
            state = (self.model, self.swarm, self.population, self.policy, self.space)
            self.reported = read(*state, self.seed, self.position, self.reported, chosen, tracer)
            self.position, self.scored = stop, True
        return chosen

    def force(self, category: int) -> None:
        """Decide the next document's category. A later revisit may change it."""
        is_full = bool(self.swarm.tables.sizes[self.reported].all())
        impose(self.model, self.position, category, is_full)

    def snapshot(self) -> Snapshot:
        tables = Tables(*(array[self.reported] for array in self.swarm.tables))
        weights = tables.counts[: self.model.targets].astype(float)
        return Snapshot(
            self.documents,
            self.position,
            weights,
            hard_labels(weights),
            np.where(tables.sizes > 0, self.swarm.identities[self.reported], UNMET),
            tables.assignments[: self.position].copy(),
            self._decision(tables) if self.scored else None,
            self._diagnostics(),
        )

    def _diagnostics(self) -> dict[str, float]:
        return {
            "log_evidence": float(self.swarm.figures[0]),
            "effective_sample_size": float(self.swarm.figures[1]),
            "distinct_particles": len({row.tobytes() for row in self._assignments()}),
        }

    def _assignments(self) -> np.ndarray:
        return self.swarm.tables.assignments[:, : self.position]

    def _decision(self, tables: Tables) -> Decision:
        """Explain the latest document from the counts before it, and before its revisits."""
        model, document, k = self.model, self.position - 1, self.model.categories
        visits = self.swarm.revisited[self.reported, : self.policy.revisits if document else 0]
        visited, firsts = np.unique(visits[:, 0], return_index=True)
        changed = np.append(visited, document)
        old, new = visits[firsts, 1], tables.assignments[changed]
        words, lengths = items_of(model, document), self.documents.lengths
        counts = tables.counts[words] - count_among(model, words, changed, new)
        counts += count_among(model, words, visited, old)
        sizes = tables.sizes - np.bincount(new, None, k) + np.bincount(old, None, k)
        tokens = tables.tokens - np.bincount(new, lengths[changed], k)
        tokens += np.bincount(old, lengths[visited], k)
        moves = zip(visited.tolist(), old.tolist(), new[:-1].tolist(), strict=True)
        return explain(
            self.documents,
            document,
            int(new[-1]),
            self.swarm.scores[self.swarm.parents[self.reported]],
            log_terms(model, document, sizes, tokens, counts),
            np.vstack([sizes, counts]).T,
            tuple(move for move in moves if move[1] != move[2]),
        )

    def hypotheses(self) -> tuple[np.ndarray, np.ndarray]:
        """The posterior: each particle's assignments, and its share of the weight."""
        return self._assignments().copy(), self.population.weights.copy()

    def ancestry(self) -> Ancestry:
        """Every particle, identical or not, and where it came from. Ask after an advance."""
        parents = self.swarm.parents * (self.position > 1)  # all start as one empty hypothesis
        categories = self._assignments()[:, -1].astype(np.int64)
        size = float(self.swarm.figures[1])
        return Ancestry(parents, categories, np.ones_like(parents), self.reported, size)

    def disagreements(self) -> Disagreements:
        """The documents on which the particles differ."""
        return Disagreements.among(*self.hypotheses(), self.model.categories)

    def checkpoint(self) -> Checkpoint:
        """The first particle's assignments, and where the others differ from them."""
        assignments = self._assignments()
        particles, documents = np.nonzero(assignments != assignments[0])
        return {
            "first": assignments[0].copy(),
            "particles": particles.astype(np.uint16),
            "documents": documents.astype(np.uint32),
            "categories": assignments[particles, documents],
            "identities": self.swarm.identities.copy(),
            "figures": self.swarm.figures.copy(),
            "weights": self.population.weights.copy(),
            "reported": np.array(self.reported),
        }

    def restore(self, checkpoint: Checkpoint) -> None:
        assignments = np.tile(checkpoint["first"], (self.population.particles, 1))
        assignments[checkpoint["particles"], checkpoint["documents"]] = checkpoint["categories"]
        for particle, row in enumerate(assignments):
            for stack, array in zip(self.swarm.tables, make_tables(self.model, row), strict=True):
                stack[particle] = array
        self.swarm.identities[:] = checkpoint["identities"]
        self.swarm.figures[:] = checkpoint["figures"]
        self.population.weights[:] = checkpoint["weights"]
        self.position, self.scored = assignments.shape[1], False
        self.reported = int(checkpoint["reported"])
