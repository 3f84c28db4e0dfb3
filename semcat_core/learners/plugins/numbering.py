"""Numbers and identities for a plug-in's categories, which follow the words and not the keys."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

import numpy as np

from semcat_core.learners.base import UNMET


@dataclass(frozen=True, eq=False)
class Numbering:
    """The words' categories at one position. It never changes."""

    labels: np.ndarray  # (targets,) category numbers, or UNMET
    identities: np.ndarray  # (K,) UNMET for a number that is not in use
    numbers: Mapping[Hashable, int] = field(default_factory=dict)  # by the learner's own key
    founded: int = 0  # how many identities have been given out

    @classmethod
    def blank(cls, targets: int) -> "Numbering":
        """No word has a category."""
        return cls(np.full(targets, UNMET), np.zeros(0, np.int64))

    @property
    def word_identities(self) -> np.ndarray:
        """(targets,): the identity of each word's category, or UNMET."""
        return np.append(self.identities, UNMET)[self.labels]

    def followed_by(self, words: np.ndarray, keys: list[Hashable]) -> "Numbering":
        """The next numbering, in which these words, in ascending order, have these keys.

        A category keeps the number and identity of the earlier one with which it shares the most
        words, if those are over half of either's. Any other gets the lowest free number.
        """
        groups_by_key: dict[Hashable, int] = {}
        groups = np.array([groups_by_key.setdefault(key, len(groups_by_key)) for key in keys], int)
        numbers = self._inherited(words, groups, list(groups_by_key))
        is_new = numbers == UNMET
        free = np.setdiff1d(np.arange(len(numbers)), numbers)
        numbers[is_new] = free[: is_new.sum()]
        identities = np.full(numbers.max(initial=UNMET) + 1, UNMET)
        identities[numbers[~is_new]] = self.identities[numbers[~is_new]]
        identities[numbers[is_new]] = self.founded + np.arange(is_new.sum())
        labels = np.full(len(self.labels), UNMET)
        labels[words] = numbers[groups]
        by_key = dict(zip(groups_by_key, numbers.tolist(), strict=True))
        return Numbering(labels, identities, by_key, self.founded + int(is_new.sum()))

    def _inherited(self, words: np.ndarray, groups: np.ndarray, keys: list[Hashable]) -> np.ndarray:
        """The earlier category that each group continues, or UNMET."""
        numbers, width = np.full(len(keys), UNMET), max(len(self.identities), 1)
        known = self.labels[words] != UNMET
        groups, earlier = groups[known], self.labels[words][known]
        cells, shared = np.unique(groups * width + earlier, return_counts=True)
        new, old = np.divmod(cells, width)
        smaller = np.minimum(np.bincount(groups)[new], np.bincount(earlier)[old])
        same_key = np.array([self.numbers.get(key, UNMET) for key in keys], int)[new] == old
        is_clear, taken = 2 * shared + same_key > smaller, set()
        for cell in np.lexsort((~same_key, -shared)).tolist():
            if is_clear[cell] and numbers[new[cell]] == UNMET and old[cell] not in taken:
                numbers[new[cell]] = old[cell]
                taken.add(old[cell])
        return numbers
