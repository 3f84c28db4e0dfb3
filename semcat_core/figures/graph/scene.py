"""One look at the graph of Chinese Whispers: its classes, its layout and what is filtered out."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import ReferenceType, ref

import networkx as nx
import numpy as np

from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures.graph import groups as graph_groups
from semcat_core.figures.graph import layout as graph_layout
from semcat_core.figures.graph.groups import Grouping
from semcat_core.figures.graph.layout import Layout
from semcat_core.figures.view import View
from semcat_core.learners.base import UNMET
from semcat_core.learners.whispers.graph import WordGraph
from semcat_core.learners.whispers.learner import Whispers
from semcat_core.learners.whispers.settings import Weighting
from semcat_core.learners.whispers.voting import Sweeps

MOST_WORDS = 1000
"""Drawn at once: the largest islands, or those nearest to the chosen word."""


class Wiring(NamedTuple):
    """How words are joined, and how they vote."""

    neighbours: int
    weighting: Weighting


class Anchor(NamedTuple):
    """The moment whose classes are the islands. With no wiring they are the run's own."""

    position: int
    wiring: Wiring | None = None

    def __str__(self) -> str:
        return "-".join(map(str, [self.position, *(self.wiring or ())]))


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
    anchor: Anchor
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
        """The map. It depends on the anchor and not on the reader's document, so it holds still."""
        return _layout(ref(self.view.run), self.label, self.anchor)

    @cached_property
    def frequencies(self) -> np.ndarray:
        """(targets,): mentions in the whole run."""
        return np.bincount(self.graph.documents.targets, minlength=len(self.words))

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
        """What the filters let through. Words yet to be met keep their places on the whole map."""
        word, depth, groups, weakest, between = self.filters
        edges, keys = self.graph.edges, self.classes.keys
        wanted = np.isin(self.colours.keys, list(groups)) if groups else self.frequencies > 0
        wanted |= np.arange(len(wanted)) == word
        kept = wanted[edges.owners] & wanted[edges.words] & (edges.cosines >= weakest)
        kept &= between | (keys[edges.owners] == keys[edges.words])
        network = self._joined(np.flatnonzero(wanted), kept)
        return nx.ego_graph(network, word, depth) if self.is_neighbourhood else network

    @property
    def is_cut_short(self) -> bool:
        """Whether more words pass the filters than can be drawn."""
        return len(self.passing) > len(self.drawn)

    @cached_property
    def focus(self) -> list[int]:
        """The chosen word and its neighbours, the nearest first."""
        if (word := self.filters.word) is None:
            return []
        ties = self.passing[word]
        return [word, *sorted(ties, key=lambda other: -ties[other]["weight"])]

    @cached_property
    def drawn(self) -> np.ndarray:
        """The words that are drawn, in the order in which they get room for a label."""
        others = np.setdiff1d(list(self.passing), self.focus).astype(int)
        places, islands, centres, _ = self.layout
        ranks = islands[others]
        if self.focus:
            ranks = np.hypot(*(centres[ranks] - places[self.focus[0]]).T)
        room = max(MOST_WORDS - len(self.focus), 0)
        order = np.lexsort([-self.frequencies[others], ranks])
        if room < len(order):  # An island is cut through only if it is the first.
            room = int(np.sum(ranks < ranks[order[room]])) or room
        others = others[order[:room]]
        words = np.array([*self.focus, *sorted(others, key=lambda n: -self.frequencies[n])], int)
        return words[np.argsort(self.graph.labels[words] == UNMET, kind="stable")]

    @cached_property
    def drawn_edges(self) -> list[tuple[int, int, float]]:
        """The two words and the cosine of each edge that is drawn."""
        drawn = set(self.drawn.tolist())
        edges = self.passing.edges(data="weight")
        return [edge for edge in edges if edge[0] in drawn and edge[1] in drawn]

    @cached_property
    def places(self) -> np.ndarray:
        """(targets, 2): where words are drawn."""
        if not self.is_neighbourhood:
            return self.layout.places
        centre, *inner = self.focus
        weakest_first = sorted(self.passing.edges(inner, data="weight"), key=lambda edge: edge[2])
        parents = {far: near for near, far, _ in weakest_first}
        parents |= dict.fromkeys(inner, centre)
        parents.pop(centre, None)
        return graph_layout.rings(self.layout, centre, parents)

    def _joined(self, words: np.ndarray, kept: np.ndarray) -> nx.Graph:
        edges, network = self.graph.edges, nx.Graph()
        once = kept & (edges.owners < edges.words)
        columns = (column[once].tolist() for column in (edges.owners, edges.words, edges.cosines))
        network.add_nodes_from(words.tolist())
        network.add_weighted_edges_from(zip(*columns, strict=True))
        return network


def graph_at(run: SharedRun, label: str, position: int, wiring: Wiring | None = None) -> WordGraph:
    """A learner's graph after so many documents, as it is or wired otherwise."""
    graph = _graph(ref(run), label, position)
    return graph.rewired(*wiring) if wiring else graph


def replay(graph: WordGraph, sweep: int | None = None) -> Replay:
    """Whisper a graph from singletons, and stop after a sweep: at the latest, the last."""
    sweeps = graph.sweeps()
    last = len(sweeps.orders)
    keys = graph_groups.sweep_keys(sweeps.labels[-1], graph.word_identities)
    return Replay(sweeps, last if sweep is None else min(sweep, last), keys)


def first_anchor(view: View) -> Anchor:
    """The present document; or the last, while most words have yet to be met."""
    targets = view.run.documents.targets
    enough = 2 * len(np.unique(targets[: view.position])) > len(np.unique(targets))
    return Anchor(view.position if enough else len(targets))


# These caches are keyed by weak references, so that they keep no closed run alive.
@lru_cache(maxsize=6)
def _graph(run: ReferenceType, label: str, position: int) -> WordGraph:
    return run().inspect(label, position, Whispers.graph)  # type: ignore[union-attr]


@lru_cache(maxsize=2)
def _ending(held: ReferenceType, label: str) -> WordGraph:
    run: SharedRun = held()  # type: ignore[assignment]
    learner = run.tracks[label].settings.build(run.documents, run.spec.learner_seed(label))
    assert isinstance(learner, Whispers)
    learner.skip_to_end()
    return learner.graph()


@lru_cache(maxsize=16)
def _layout(held: ReferenceType, label: str, anchor: Anchor) -> Layout:
    graph = ending = _ending(held, label)
    if anchor.position < ending.position or not ending.settings.restart:
        graph = _graph(held, label, anchor.position)
    if anchor.wiring:
        graph = graph.rewired(*anchor.wiring)
    labels = graph.sweeps().labels[-1] if anchor.wiring else graph.labels
    return graph_layout.arrange(graph, labels, ending)
