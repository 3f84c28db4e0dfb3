"""How categories keep their identities when all the words are clustered afresh.

Two clusterings of nearly the same data differ by chance: a category is absorbed by another, and
is back the next time. So a new group is compared with the last several clusterings, and takes the
identity that its words have mostly had, even if that had gone out of use.
"""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from semcat_core.learners.base import UNMET
from semcat_core.learners.words.partition import Partition

RECALLED = 12
"""How many clusterings are remembered."""

FADING = 0.85
"""Each counts this much as the one after it."""

LEAST_SIMILARITY = 0.15
"""A group takes no identity whose words it resembles less than this, by Jaccard's index."""

_IDENTITY, _NUMBER = range(2)


def no_past(targets: int, recall: bool) -> np.ndarray:
    """(clusterings, 2, targets): room for each word's identity and number, the latest first.

    Without ``recall`` only the latest is kept, and any overlap is enough to inherit from it.
    """
    return np.full((RECALLED if recall else 1, 2, targets), UNMET, np.int32)


def regroup(
    partition: Partition, past: np.ndarray, groups: np.ndarray, founding_order: Iterable[int]
) -> tuple[Partition, np.ndarray]:
    """The partition into new groups, and the past with the old partition added.

    A group that inherits an identity has its number too, unless another category has taken that.

    Args:
        partition: The categories before the words were clustered again.
        past: As ``no_past`` or the last call gave it.
        groups: (targets,) each word's new group, or UNMET. There must be room for them all.
        founding_order: Every group. Those that inherit nothing are numbered in this order.
    """
    latest = np.stack([partition.word_identities(), partition.labels])
    past = np.concatenate([latest[None], past[:-1]], dtype=np.int32)
    inherited = _inherit(past, groups)
    identities, founded = np.full_like(partition.identities, UNMET), partition.founded.copy()
    numbers = np.full(groups.max(initial=0) + 2, UNMET)  # The extra place is where UNMET points.
    living = set(partition.identities.tolist())
    for group in sorted(inherited, key=lambda group: inherited[group][_IDENTITY] not in living):
        identity, number = inherited[group]
        if identities[number] == UNMET:
            numbers[group], identities[number] = number, identity
    unnumbered = [group for group in founding_order if numbers[group] == UNMET]
    for group, number in zip(
        unnumbered, np.flatnonzero(identities == UNMET).tolist(), strict=False
    ):
        numbers[group] = number
        if group in inherited:
            identities[number] = inherited[group][_IDENTITY]
        else:
            identities[number] = founded[0]
            founded += 1
    return Partition.of(numbers[groups], identities, founded), past


def _inherit(past: np.ndarray, groups: np.ndarray) -> dict[int, tuple[int, int]]:
    """The identity that each group takes, if any, and its latest number.

    The largest overlaps are matched first, and an identity goes to one group at most.
    """
    ages, words = np.nonzero(past[:, _IDENTITY] != UNMET)
    if not len(words):
        return {}
    identities, latest, columns = np.unique(
        past[ages, _IDENTITY, words], return_index=True, return_inverse=True
    )
    numbers = past[ages[latest], _NUMBER, words[latest]]
    # (targets, identities): how long and how lately each word has had each identity
    held = sparse.csr_array((FADING**ages, (words, columns)), (len(groups), len(identities)))
    met = np.flatnonzero(groups != UNMET)
    members = sparse.csr_array(
        (np.ones(len(met)), (groups[met], met)), (groups.max() + 1, len(groups))
    )
    table = (members @ held).tocoo()
    rows, columns, overlaps = table.row, table.col, table.data
    order = np.lexsort((numbers[columns], rows, -overlaps))
    if len(past) > 1:
        # An identity's most faithful word counts as a whole member of it.
        whole = held.max(axis=0).toarray()[columns]
        shared, sizes = overlaps / whole, held.sum(axis=0)[columns] / whole
        similarities = shared / (members.sum(axis=1)[rows] + sizes - shared)
        order = order[similarities[order] >= LEAST_SIMILARITY]
    inherited: dict[int, tuple[int, int]] = {}
    taken = set()
    for group, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        if group not in inherited and column not in taken:
            inherited[group] = int(identities[column]), int(numbers[column])
            taken.add(column)
    return inherited
