"""What the kernels report after each document: every word's category, and the likeliest choices."""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.base import LIKELIEST, NEW, UNMET, Cause, Steps
from semcat_core.learners.bayescat.kernels.forest import Forest
from semcat_core.learners.bayescat.model import Model
from semcat_core.learners.compiling import inner

PARTICLE_SWITCH, REVISION = int(Cause.PARTICLE_SWITCH), int(Cause.REVISION)


class Tracer(NamedTuple):
    """The arrays to fill for D documents, and the scratch space to do it."""

    rows: np.ndarray  # (D, targets) int64 identities, or no rows if no trace is wanted
    steps: Steps  # of D documents, or of none
    guesses: np.ndarray  # (targets,) uint32 the last answers: checking one is quicker than search
    sizes: np.ndarray  # (K,) float64 n_k
    identities: np.ndarray  # (K,) int64
    scores: np.ndarray  # (K,) float64

    def after(self, documents: int) -> "Tracer":
        """A view of the rows that follow the first documents."""
        rest = slice(documents, None)
        return self._replace(rows=self.rows[rest], steps=self.steps.rows(rest))


def make_tracer(model: Model, trace: np.ndarray | None, steps: Steps | None) -> Tracer:
    """A tracer for the ``trace`` and ``steps`` arguments of a learner's ``advance``."""
    k = model.categories
    return Tracer(
        np.zeros((0, 0), np.int64) if trace is None else trace,
        Steps.blank(0, 0) if steps is None else steps,
        guesses=np.zeros(model.targets, np.uint32),
        sizes=np.zeros(k),
        identities=np.zeros(k, np.int64),
        scores=np.zeros(k),
    )


@inner
def trace_reported(
    model: Model, forest: Forest, tracer: Tracer, step: int, chosen: int, switched: bool
) -> None:
    """Trace the reported particle, by adding its recent targets to the counts for a moment.

    It put the latest document in category ``chosen``. It has ``switched`` if its parent is not
    the particle that was reported before.
    """
    k, nodes, held = model.categories, forest.nodes, forest.holds[forest.tally.reported]
    target = model.words[model.starts[forest.tally.position - 1]]
    for change in range(1, -2, -2):
        for category in range(k):
            node = held[category]
            tracer.sizes[category] = nodes.size[node]
            tracer.identities[category] = nodes.founder[node]
            while node >= k:
                forest.counts[model.words[model.starts[nodes.document[node]]], category] += change
                node = nodes.parent[node]
        if change == 1:
            trace_identities(forest.counts, tracer.sizes, tracer.identities, tracer, step)
            if switched and len(tracer.steps.chosen):
                cause = np.int64(PARTICLE_SWITCH)
                trace_causes(forest.counts, tracer.sizes, target, chosen, cause, tracer, step)


@inner
def trace_identities(
    counts: np.ndarray, sizes: np.ndarray, identities: np.ndarray, tracer: Tracer, step: int
) -> None:
    """Fill one row of the trace as ``hard_labels`` would decide, whatever the guesses are.

    ``counts`` (words, K) start with the targets' n_kt, and ``sizes`` (K,) are n_k as floats.
    """
    for word in range(len(tracer.guesses)):
        guess = tracer.guesses[word]
        count = float(counts[word, guess])
        bar = count * count / max(sizes[guess], 1.0) * (1 - 1e-9)
        contenders = 0
        for k in range(len(sizes)):
            other = float(counts[word, k])
            contenders += other * other > bar * sizes[k]
        if contenders > (count > 0):
            guess = tracer.guesses[word] = _strongest(counts, np.int64(word), sizes)
        tracer.rows[step, word] = identities[guess] if counts[word, guess] else UNMET


@inner
def trace_causes(
    counts: np.ndarray,
    sizes: np.ndarray,
    target: int,
    chosen: int,
    cause: int,
    tracer: Tracer,
    step: int,
) -> None:
    """Give ``cause`` to each word whose hard category would be the same without the document.

    Call it after ``trace_identities``. The document has this ``target`` and is in ``chosen``.
    """
    counts[target, chosen] -= 1
    sizes[chosen] -= 1
    for word in range(len(tracer.guesses)):
        label, count = tracer.guesses[word], float(counts[word, chosen])
        own = float(counts[word, label])
        is_near = count * count * sizes[label] > own * own * sizes[chosen] * (1 - 1e-9)
        is_same = True
        if word == target or (is_near and label != chosen):
            is_same = own > 0 and _strongest(counts, np.int64(word), sizes) == label
        tracer.steps.causes[step, word] = cause if is_same else 0
    counts[target, chosen] += 1
    sizes[chosen] += 1


@inner
def trace_choice(tracer: Tracer, step: int, chosen: int, identity: int) -> None:
    """Report the likeliest categories of a document, which went to ``chosen``, with ``identity``.

    The tracer holds the scores, sizes and identities from before the document. The empty
    categories count as one.
    """
    steps, scores, total, first_empty = tracer.steps, tracer.scores, 0.0, -1
    for k in range(len(scores)):
        total += scores[k]
        if tracer.sizes[k] == 0 and first_empty < 0:
            first_empty, tracer.identities[k] = k, NEW
        elif tracer.sizes[k] == 0:
            scores[first_empty] += scores[k]
            scores[k] = -1.0
    steps.chosen[step] = tracer.identities[chosen] = identity
    for place in range(LIKELIEST):
        best = 0
        for k in range(len(scores)):
            if scores[k] > scores[best]:
                best = k
        if scores[best] >= 0:
            steps.candidates[step, place] = tracer.identities[best]
            steps.probabilities[step, place] = scores[best] / total
            scores[best] = -1.0


@inner
def _strongest(counts: np.ndarray, word: int, sizes: np.ndarray) -> int:
    """The first category with the largest n_kt² / n_k."""
    best, label = 0.0, 0
    for k in range(len(sizes)):
        count = float(counts[word, k])
        if count and count * count / sizes[k] > best:
            best, label = count * count / sizes[k], k
    return label
