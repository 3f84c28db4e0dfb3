"""The graph of Chinese Whispers at one position, as a value to look into."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import UNMET
from semcat_core.learners.pairs import pairs_of
from semcat_core.learners.whispers.neighbours import Nearest
from semcat_core.learners.whispers.settings import Weighting, WhispersSettings
from semcat_core.learners.whispers.voting import Edges, Sweeps, discount, singletons, whisper

NEAREST_KEPT = 30
"""How many similar words a graph remembers for each word, so that it can be wired again."""


class Neighbour(NamedTuple):
    """The word at the far end of an edge."""

    word: int  # its number among the targets
    cosine: float
    vote: float  # the cosine after weighting, and after the discount for crowding
    label: int  # its class


@dataclass(frozen=True, eq=False)
class WordGraph:
    """Words, edges and classes after ``position`` documents. Words are target numbers."""

    documents: Documents
    settings: WhispersSettings
    position: int
    rebuilt_at: int  # the position of the last rebuild
    labels: np.ndarray  # (targets,) class numbers, or UNMET
    word_identities: np.ndarray  # (targets,) the identity of each word's class, or UNMET
    voted_at: np.ndarray  # (targets,) the position at which each word last voted, or 0
    nearest: Nearest
    ppmi: np.ndarray  # (pairs,) laid out by ``pairs_of(documents)``
    sweep_key: int  # the random stream of the last rebuild's sweeps

    def __post_init__(self) -> None:
        for array in (self.labels, self.word_identities, self.voted_at, self.ppmi, *self.nearest):
            array.flags.writeable = False

    @property
    def met(self) -> np.ndarray:
        """The words that have been met, which are the nodes."""
        return np.flatnonzero(self.labels != UNMET)

    @cached_property
    def edges(self) -> Edges:
        """Each word's strongest edges, made symmetric."""
        return Edges.joining(self.nearest, self.settings.neighbours)

    @cached_property
    def _votes(self) -> np.ndarray:
        return self.edges.votes(self.settings.weighting)

    def neighbours(self, word: int, labels: np.ndarray | None = None) -> list[Neighbour]:
        """A word's neighbours, the most similar first.

        A vote depends on the size of the voter's class. For the votes of a replayed sweep, give
        the ``labels`` of ``Sweeps.heard``.
        """
        labels = self.labels if labels is None else labels
        span, others = self.edges.span(word), np.delete(labels, word)
        words, met = self.edges.words[span], len(self.met)
        sizes = np.bincount(others[others != UNMET])[labels[words]]
        discounts = [discount(size, met, self.settings.crowding) for size in sizes.tolist()]
        columns = (words, self.edges.cosines[span], self._votes[span] * discounts, labels[words])
        found = map(Neighbour, *(column.tolist() for column in columns))
        return sorted(found, key=lambda neighbour: -neighbour.cosine)

    def shared_contexts(self, word: int, other: int) -> list[tuple[str, float]]:
        """The context words behind an edge, with the part of the cosine that each gives."""
        parts = self._unit_vector(word) * self._unit_vector(other)
        shared = np.flatnonzero(parts)
        shared = shared[np.argsort(-parts[shared], kind="stable")]
        return [(self.documents.context_words[n], float(parts[n])) for n in shared]

    def rewired(self, neighbours: int, weighting: Weighting) -> "WordGraph":
        """The same words and classes, joined by other settings. ``sweeps`` clusters it anew."""
        if not 1 <= neighbours <= self.nearest.words.shape[1]:
            raise ValueError(f"neighbours must be from 1 to {self.nearest.words.shape[1]}")
        changes = {"neighbours": neighbours, "weighting": weighting}
        return replace(self, settings=self.settings.model_copy(update=changes))

    def sweeps(self) -> Sweeps:
        """Whispering from singletons. Each class has the number of the word that it began with.

        At a rebuild of a learner that restarts, the last groups the words as ``labels`` does.
        """
        weighting, crowding = self.settings.weighting, self.settings.crowding
        return whisper(self.edges, weighting, crowding, singletons(self.labels), self.sweep_key)

    def _unit_vector(self, word: int) -> np.ndarray:
        pairs = pairs_of(self.documents)
        row = pairs.row(word)
        vector = np.zeros(len(self.documents.context_words))
        vector[pairs.contexts[row]] = self.ppmi[row]
        return vector / (np.sqrt(np.sum(vector**2)) or 1)
