"""The state that particles share.

Particles agree on all but their recent past. What they all agree on is *folded* into one count
table. Each category's recent variants form a tree, in which a node is its parent plus one
document. Nodes 0 to K - 1 are the roots, and a particle is K node numbers.
"""

from typing import Any, NamedTuple

import numpy as np

from semcat_core.learners.base import UNMET
from semcat_core.learners.bayescat.model import Model
from semcat_core.learners.compiling import inner

UNFOLDED = -1

TALLY = np.dtype(
    [(name, np.int64) for name in ("position", "nodes", "held", "rows", "reported")]
    + [(name, np.float64) for name in ("log_evidence", "effective_sample_size")]
)


class Nodes(NamedTuple):
    """Arrays of (capacity,). Nodes are in order of document, so parents come before children."""

    parent: np.ndarray  # uint32
    document: np.ndarray  # uint32
    category: np.ndarray  # uint32
    founder: np.ndarray  # int32 the first document of the category, or UNMET
    size: np.ndarray  # float64 n_k
    tokens: np.ndarray  # float64 m_k


class Forest(NamedTuple):
    """The assignments of all the particles."""

    tally: Any  # one TALLY record
    counts: np.ndarray  # (words, K) int32 counts of the folded documents
    folded: np.ndarray  # (documents,) int16 the category of each, or UNFOLDED
    holds: np.ndarray  # (N, K) uint32 the nodes of each distinct particle
    nodes: Nodes
    held: np.ndarray  # (capacity,) uint32 the nodes held at some time since the last collection
    links: np.ndarray  # (capacity,) uint32 scratch, all 0 between uses


def make_forest(model: Model, particles: int) -> Forest:
    """One distinct particle, whose categories are all empty."""
    k = model.categories
    tally = np.zeros(1, TALLY)[0]
    tally["nodes"] = tally["held"] = k
    tally["rows"], tally["effective_sample_size"] = 1, particles
    roots = np.arange(k, dtype=np.uint32)
    return Forest(
        tally,
        counts=np.zeros((model.vocabulary, k), np.int32),
        folded=np.full(len(model.starts) - 1, UNFOLDED, np.int16),
        holds=np.tile(roots, (particles, 1)),
        nodes=Nodes(
            roots, roots * 0, roots.copy(), np.full(k, UNMET, np.int32), np.zeros(k), np.zeros(k)
        ),
        held=roots.copy(),
        links=np.zeros(k, np.uint32),
    )


def with_capacity(forest: Forest, capacity: int) -> Forest:
    """The same forest with room for this many nodes."""
    nodes = Nodes(*(np.pad(array, (0, capacity - len(array))) for array in forest.nodes))
    held = np.pad(forest.held, (0, capacity - len(forest.held)))
    return forest._replace(nodes=nodes, held=held, links=np.zeros(capacity, np.uint32))


@inner
def collect(model: Model, forest: Forest) -> None:
    """Drop the nodes that no particle needs, and fold those that all of them share."""
    tally, links, holds = forest.tally, forest.links, forest.holds
    _count_reasons(forest)
    kept = _compact(model, forest)
    for root in range(model.categories):
        links[root] = root
    for index in range(tally.held):
        forest.held[index] = links[forest.held[index]]
    for row in range(tally.rows):
        for category in range(model.categories):
            holds[row, category] = links[holds[row, category]]
    for node in range(tally.nodes):
        links[node] = 0
    tally.nodes = kept


@inner
def _count_reasons(forest: Forest) -> None:
    """Set ``links`` to the reasons to keep each node: 2 for being held, 1 for each living child."""
    tally, links, held = forest.tally, forest.links, 0
    for row in range(tally.rows):
        for category in range(forest.holds.shape[1]):
            links[forest.holds[row, category]] = 2
    for index in range(tally.held):
        forest.held[held] = forest.held[index]
        held += links[forest.held[index]] > 0
    tally.held = held
    for node in range(tally.nodes - 1, forest.holds.shape[1] - 1, -1):
        links[forest.nodes.parent[node]] += links[node] > 0


@inner
def _compact(model: Model, forest: Forest) -> int:
    """Move the living nodes up, leave their new numbers in ``links``, and return how many."""
    nodes, links, k = forest.nodes, forest.links, model.categories
    kept = k
    for node in range(k, forest.tally.nodes):
        if links[node] == 0:
            continue
        parent, category = nodes.parent[node], nodes.category[node]
        if parent >= k:
            parent = links[parent]
        if parent < k and links[category] == 1:  # the only child of a root that nobody holds
            _fold(model, forest, nodes.document[node], category)
            links[category], links[node] = links[node], category
        else:
            nodes.parent[kept], nodes.category[kept] = parent, category
            nodes.document[kept] = nodes.document[node]
            links[node] = kept
            kept += 1
        new = links[node]
        nodes.founder[new] = nodes.founder[node]
        nodes.size[new], nodes.tokens[new] = nodes.size[node], nodes.tokens[node]
    return kept


@inner
def _fold(model: Model, forest: Forest, document: int, category: int) -> None:
    forest.folded[document] = category
    for item in range(model.starts[document], model.starts[document + 1]):
        forest.counts[model.words[item], category] += 1
