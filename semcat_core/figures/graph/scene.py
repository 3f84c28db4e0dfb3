"""One look at the graph of Chinese Whispers: its classes, its colours and what is filtered out."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import ref

import networkx as nx
import numpy as np

from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures.graph import groups as graph_groups
from semcat_core.figures.graph import layout as graph_layout
from semcat_core.figures.graph.groups import Grouping
from semcat_core.figures.graph.layout import Layout
from semcat_core.figures.view import View
from semcat_core.io.memory import MemoryCache
from semcat_core.learners.base import UNMET
from semcat_core.learners.whispers.graph import WordGraph
from semcat_core.learners.whispers.settings import Weighting
from semcat_core.learners.whispers.voting import Sweeps

MOST_EDGES = 20_000
"""Drawn at once: those of the chosen word, and then the strongest."""

_GRAPHS = MemoryCache(6)


class Wiring(NamedTuple):
    """How words are joined, and how they vote."""

    neighbours: int
    weighting: Weighting


class Replay(NamedTuple):
    """A whispering from singletons that the run knows nothing of, stopped after one sweep."""

    sweeps: Sweeps
    sweep: int
    keys: np.ndarray  # see ``graph_groups.sweep_keys``

    def keys_after(self, sweep: int) -> np.ndarray:
        """(targets,): the key of each word's class."""
        return self.keys[self.sweeps.labels[sweep]]


class Filters(NamedTuple):
    """What to draw."""

    word: int | None = None  # the chosen word, which is always drawn
    depth: int = 0  # how many edges away from it the drawing stops; 0 for the whole graph
    groups: frozenset[int] = frozenset()  # keys of the colouring; empty for all
    weakest: float = 0.0  # cosine
    between: bool = True  # whether edges between classes are drawn


@dataclass(frozen=True, eq=False)
class Scene:
    """All that a drawing needs. The nodes of its networks are target numbers."""

    view: View
    label: str
    graph: WordGraph
    classes: Grouping
    colours: Grouping
    filters: Filters
    replay: Replay | None = None

    @property
    def words(self) -> tuple[str, ...]:
        """The targets."""
        return self.graph.documents.target_words

    @cached_property
    def layout(self) -> Layout:
        """Places for the words in a file. On the page, the browser arranges them."""
        return graph_layout.arrange(self.graph, self.classes.keys)

    @cached_property
    def mentions(self) -> np.ndarray:
        """(targets,): mentions so far."""
        read = self.graph.documents.targets[: self.graph.position]
        return np.bincount(read, minlength=len(self.words))

    @cached_property
    def network(self) -> nx.Graph:
        """The words that have been met, and all their edges, weighted by cosine."""
        return self._joined(self.graph.met, np.ones(len(self.graph.edges.words), bool))

    @property
    def is_neighbourhood(self) -> bool:
        """Whether only the words near the chosen one are drawn."""
        return self.filters.word is not None and self.filters.depth > 0

    @cached_property
    def passing(self) -> nx.Graph:
        """What the filters let through, and the chosen word even if it has yet to be met."""
        word, depth, groups, weakest, between = self.filters
        edges, keys = self.graph.edges, self.classes.keys
        wanted = self.graph.labels != UNMET
        if groups:
            wanted &= np.isin(self.colours.keys, list(groups))
        wanted |= np.arange(len(wanted)) == word
        kept = wanted[edges.owners] & wanted[edges.words] & (edges.cosines >= weakest)
        kept &= between | (keys[edges.owners] == keys[edges.words])
        network = self._joined(np.flatnonzero(wanted), kept)
        return nx.ego_graph(network, word, depth) if self.is_neighbourhood else network

    @property
    def is_cut_short(self) -> bool:
        """Whether more edges pass the filters than can be drawn."""
        return self.passing.number_of_edges() > MOST_EDGES

    @cached_property
    def drawn_edges(self) -> list[tuple[int, int, float]]:
        """The two words and the cosine of each edge that is drawn."""
        edges, word = self.passing.edges(data="weight"), self.filters.word
        return sorted(edges, key=lambda edge: (word not in edge[:2], -edge[2]))[:MOST_EDGES]

    def rings(self, homes: np.ndarray) -> np.ndarray:
        """(targets, 2): the places of a neighbourhood's words, given their homes on the map."""
        centre = self.filters.word
        assert centre is not None
        inner = list(self.passing[centre])
        weakest_first = sorted(self.passing.edges(inner, data="weight"), key=lambda edge: edge[2])
        parents = {far: near for near, far, _ in weakest_first}
        parents |= dict.fromkeys(inner, centre)
        parents.pop(centre, None)
        return graph_layout.rings(homes, centre, parents)

    def _joined(self, words: np.ndarray, kept: np.ndarray) -> nx.Graph:
        edges, network = self.graph.edges, nx.Graph()
        once = kept & (edges.owners < edges.words)
        columns = (column[once].tolist() for column in (edges.owners, edges.words, edges.cosines))
        network.add_nodes_from(words.tolist())
        network.add_weighted_edges_from(zip(*columns, strict=True))
        return network


def graph_at(run: SharedRun, label: str, position: int, wiring: Wiring | None = None) -> WordGraph:
    """A learner's graph after so many documents, as it is or wired otherwise."""
    key = ref(run), label, position  # A weak reference keeps no closed run alive.
    graph = _GRAPHS.get(key, lambda: run.inspect(label, position, lambda learner: learner.graph()))
    return graph.rewired(*wiring) if wiring else graph


def replay(graph: WordGraph, sweep: int | None = None) -> Replay:
    """Whisper a graph from singletons, and stop after a sweep: at the latest, the last."""
    sweeps = graph.sweeps()
    last = len(sweeps.orders)
    keys = graph_groups.sweep_keys(sweeps.labels[-1], graph.word_identities)
    return Replay(sweeps, last if sweep is None else min(sweep, last), keys)
