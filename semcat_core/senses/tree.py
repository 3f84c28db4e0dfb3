"""A tree of a word's uses, and the senses that a cut through it gives."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from math import log
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy

from semcat_core.senses import ica
from semcat_core.senses.encoding import encode
from semcat_core.senses.features import Features
from semcat_core.senses.settings import Method
from semcat_core.senses.uses import Uses

_MOST_SUGGESTED = 8
_FEWEST_USES = 3  # of a branch that is evidence for a sense
_LEAST_SHARE = 0.08  # of the uses, for a third sense or a later one
_DISTINCT = 0.5  # Branches that are more alike than this are topics of one sense.


class Sense(NamedTuple):
    """One branch of the tree."""

    node: int  # in the linkage; it is the same at every cut that has this branch
    members: np.ndarray  # use numbers, the most typical first


@dataclass(frozen=True, eq=False)
class SenseTree:
    """The uses of a word, clustered. Cut it to get senses."""

    features: Features
    uses: Uses
    method: Method
    contexts: np.ndarray  # (uses, components) summed contexts; they describe any method's senses
    linkage: np.ndarray  # (leaves - 1, 4) as in SciPy
    leaves: np.ndarray  # (uses,) each use's leaf
    _keywords: dict[int, list[str]] = field(default_factory=dict, init=False, repr=False)

    @property
    def most_senses(self) -> int:
        """The number of leaves, beyond which the tree cannot be cut."""
        return len(self.linkage) + 1

    def branch(self, node: int) -> Sense:
        """The uses below a node."""
        members = np.flatnonzero(np.isin(self.leaves, self._nodes[node].pre_order()))
        typicality = self.contexts[members] @ self.contexts[members].mean(axis=0)
        return Sense(node, members[np.argsort(-typicality, kind="stable")])

    def senses(self, count: int) -> list[Sense]:
        """The branches left once the last merges are undone.

        When a sense splits, its larger part keeps its place and the other comes last, so that
        numbers and colours stay as they are while the cut moves.
        """
        nodes = [self._nodes[-1]]
        for split in self._nodes[::-1][: min(count, self.most_senses) - 1]:
            larger, smaller = sorted((split.left, split.right), key=lambda node: -node.count)
            nodes[[node.id for node in nodes].index(split.id)] = larger
            nodes.append(smaller)
        return [self.branch(node.id) for node in nodes]

    def branches(self, count: int) -> list[Sense]:
        """Every sense of the cuts from 2 to ``count``: the two that are new at each, in turn."""
        return [self.branch(int(node)) for node in self.linkage[::-1, :2][: count - 1].ravel()]

    def cut(self, count: int) -> np.ndarray:
        """(uses,): each use's sense, from 0."""
        clusters = np.zeros(len(self.uses), np.int64)
        for number, sense in enumerate(self.senses(count)):
            clusters[sense.members] = number
        return clusters

    @cached_property
    def suggested(self) -> int:
        """A number of senses: the cut moves down the tree for as long as each split is clear."""
        splits = self._nodes[::-1][: min(_MOST_SUGGESTED, self.most_senses) - 1]
        return 1 + len(list(takewhile(self._is_clear, splits)))

    def _is_clear(self, split: hierarchy.ClusterNode) -> bool:
        """Whether two branches are sizeable, and much less alike than the uses within each."""
        parts = [self.contexts[self.branch(node.id).members] for node in (split.left, split.right)]
        share = 0 if split is self._nodes[-1] else _LEAST_SHARE
        if min(map(len, parts)) < max(_FEWEST_USES, share * len(self.uses)):
            return False
        within = np.sqrt(np.prod([max(_mean_cosine(part), 0) for part in parts]))
        return bool(parts[0].mean(axis=0) @ parts[1].mean(axis=0) < _DISTINCT * within)

    def contrast(self, sense: Sense) -> np.ndarray:
        """(components,): the mean context of a sense, less that of the other uses."""
        others = np.delete(self.contexts, sense.members, axis=0)
        return self.contexts[sense.members].mean(axis=0) - others.sum(axis=0) / max(len(others), 1)

    def keywords(self, sense: Sense) -> list[str]:
        """The words in a sense's sentences: first those that are common there, and rare elsewhere.

        Elsewhere is both the word's other uses and, less strongly, the whole corpus.
        """
        if sense.node not in self._keywords:
            self._keywords[sense.node] = self._rank_words(sense)
        return self._keywords[sense.node]

    def _rank_words(self, sense: Sense) -> list[str]:
        inside = Counter(word for use in sense.members for word in self._words[use])
        frequencies, rows = self.features.frequencies, self.features.numbers

        def score(word: str) -> float:
            lift = log(inside[word] / len(sense.members) / self._shares[word])
            rarity = log(frequencies[0] / frequencies[rows[word]])
            return inside[word] * (0.1 + lift) * (0.1 + rarity)

        return sorted(inside, key=lambda word: (-score(word), word))

    @cached_property
    def points(self) -> np.ndarray:
        """(uses, 2): the first two principal components of the vectors that were clustered."""
        vectors = sparse.csr_array(encode(self.features, self.uses, self.method))
        found = ica.whiten(vectors, 2, np.random.default_rng(0))
        return np.pad(found, ((0, 0), (0, 2 - found.shape[1])))

    @cached_property
    def _nodes(self) -> list[hierarchy.ClusterNode]:
        return hierarchy.to_tree(self.linkage, rd=True)[1]

    @cached_property
    def _words(self) -> list[set[str]]:
        known = self.features.numbers.keys() - set(self.uses.lemmas)
        return [{*use.before, *use.after} & known for use in self.uses.items]

    @cached_property
    def _shares(self) -> dict[str, float]:
        counts = Counter(word for words in self._words for word in words)
        return {word: count / len(self.uses) for word, count in counts.items()}


def _mean_cosine(vectors: np.ndarray) -> float:
    """The mean over all pairs of different rows."""
    total, size = vectors.sum(axis=0), len(vectors)
    return float(total @ total - np.square(vectors).sum()) / (size * (size - 1))
