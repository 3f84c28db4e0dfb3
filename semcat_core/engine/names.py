"""Users' names for categories, components and senses. A name belongs to the words it was given to.

Names are a plain dictionary of strings, in a visitor's store and in saved runs alike. The key of
a name holds its words, so the name can be placed on whichever group of words clearly matches
them: at another document, under other settings, or in a later release. The dictionary also holds
entries that are no names, such as the report's note.

>>> names = place({}, CATEGORY, {1: ["mouse", "rat", "squirrel"]}).naming(1, "Rodents")
>>> later = place(names, CATEGORY, {1: ["moth", "beetle"], 2: ["rat", "mouse", "hamster"]})
>>> later.text(1), later.text(2)
('', 'Rodents')
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import BaseModel, ValidationError

from semcat_core.engine.track import Track
from semcat_core.learners.base import UNMET, Snapshot

Id = TypeVar("Id", bound=Hashable)

NOTE = "report:note"
"""The key of the note that opens a run's report."""

CATEGORY = "category"
"""The kind of a category's name. Its words are the members, which all count the same."""

TOPIC = "topic"
"""The kind of name for a category that is no word's main one. Its words go by weight."""

COMPONENT = "component"
"""The kind of a component's name. Its words are the label, the strongest first."""

RANKED_WORDS = 20
"""How many words count for every kind but ``CATEGORY``. Word r, from 0, weighs 1 / (r + 3)."""

_NEAR_TIE = 0.1  # in similarity


def is_note(key: str) -> bool:
    """Whether an entry is part of one run's report, such as ``NOTE``."""
    return key.startswith("report:")


def sense_of(word: str) -> str:
    """The kind of name for a word's senses. Its words are the keywords, the most telling first."""
    return f"sense:{word}"


class Anchor(BaseModel, frozen=True):
    """What a name was given to. As JSON, it is the name's key."""

    kind: str
    words: tuple[str, ...]
    origin: str = ""  # tells apart groups that have the very same words

    @classmethod
    def of(cls, kind: str, words: Sequence[str], origin: str = "") -> "Anchor":
        """The anchor of a group of words."""
        counted = sorted(words) if kind == CATEGORY else words[:RANKED_WORDS]
        return cls(kind=kind, words=tuple(counted), origin=origin)

    @classmethod
    def parse(cls, key: str) -> "Anchor | None":
        """The anchor in a key, or None if the key is not that of a name with words."""
        try:
            return cls.model_validate_json(key) if key.startswith("{") else None
        except ValidationError:
            return None

    @property
    def key(self) -> str:
        """The key under which the name is kept."""
        return self.model_dump_json(exclude_defaults=True)

    def weights(self) -> dict[str, float]:
        """How much each word counts. The weights add up to 1."""
        ranks = range(len(self.words))
        sizes = [1.0 if self.kind == CATEGORY else 1 / (rank + 3) for rank in ranks]
        total = sum(sizes)
        return {word: size / total for word, size in zip(self.words, sizes, strict=True)}


class Name(NamedTuple):
    """A name with the words that it was given to. One from format 1 may have no words yet."""

    key: str
    text: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Placement(Generic[Id]):
    """Which name shows on which group, and the names that no group clearly matches."""

    anchors: Mapping[Id, Anchor]
    placed: Mapping[Id, Name]
    unplaced: Sequence[Name]

    def text(self, group: Id) -> str:
        """The name on a group, or ""."""
        return self.placed[group].text if group in self.placed else ""

    def naming(self, group: Id, text: str) -> dict[str, str]:
        """The changes to the names that put this one on a group. "" stands for a removal."""
        replaced = {self.placed[group].key: ""} if group in self.placed else {}
        return replaced | {self.anchors[group].key: text}

    def closest(self, name: Name) -> Id | None:
        """The unnamed group that has the most of a name's words, if any has one."""
        shared = {
            group: len(set(name.words).intersection(anchor.words))
            for group, anchor in self.anchors.items()
            if group not in self.placed
        }
        return max(
            (group for group in shared if shared[group]), key=shared.__getitem__, default=None
        )


def place(names: Mapping[str, str], kind: str, groups: Mapping[Id, Sequence[str]]) -> Placement[Id]:
    """Put the names of one kind on the groups of words that clearly match them.

    A match is clear if the shared words are over half of the name's, and at least half of the
    group's. A name shows on one group at most, and a group shows one name at most: the most
    similar pairs go first. Of groups that fit a name almost equally well the first is taken, so
    list a sense before its sub-senses.
    """
    return _place(names, kind, {group: Anchor.of(kind, words) for group, words in groups.items()})


def place_on_categories(names: Mapping[str, str], snapshot: Snapshot, label: str) -> Placement[int]:
    """Place names on a learner's categories, which go by number. ``label`` is the learner's."""
    words = snapshot.documents.target_words
    by_members, by_weight = {}, {}
    for number in np.flatnonzero(snapshot.identities != UNMET).tolist():
        origin, weights = f"{label} {snapshot.identities[number]}", snapshot.weights[:, number]
        if len(members := np.flatnonzero(snapshot.labels == number)):
            by_members[number] = Anchor.of(CATEGORY, [words[word] for word in members], origin)
        present = np.flatnonzero(weights)
        ranked = present[np.argsort(-weights[present], kind="stable")[:RANKED_WORDS]]
        by_weight[number] = Anchor.of(TOPIC, [words[word] for word in ranked], origin)
    first = _place(names, CATEGORY, by_members)
    unnamed = {number: by_weight[number] for number in by_weight if number not in first.placed}
    second = _place(names, TOPIC, unnamed)
    placed = {**first.placed, **second.placed}
    return Placement(by_weight | by_members, placed, [*first.unplaced, *second.unplaced])


def _place(names: Mapping[str, str], kind: str, anchors: Mapping[Id, Anchor]) -> Placement[Id]:
    own: dict[Name, Anchor] = {}
    wordless = []
    for key, text in names.items():
        anchor = Anchor.parse(key)
        if text and anchor and anchor.kind == kind:
            own[Name(key, text, anchor.words)] = anchor
        elif text and key.startswith(kind.partition(":")[0] + ":"):
            wordless.append(Name(key, text, ()))
    groups = list(anchors)
    weights = [anchors[group].weights() for group in groups] if own else []
    holders = defaultdict(list)
    for index, group_weights in enumerate(weights):
        for word in group_weights:
            holders[word].append(index)
    pairs = []
    for age, (name, anchor) in enumerate(own.items()):
        given = anchor.weights()
        candidates = {index for word in given for index in holders[word]}
        fits = {index: _similarity(given, weights[index]) for index in candidates}
        best = max(fits.values(), default=0)
        for index, fit in fits.items():
            if fit:
                found = anchors[groups[index]]
                rounded = best if fit >= best - _NEAR_TIE else fit
                rank = found.words == anchor.words, rounded, found.origin == anchor.origin, age
                pairs.append(((*rank, -index), name, groups[index]))
    placed: dict[Id, Name] = {}
    for _, name, group in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if group not in placed and name in own:
            placed[group] = name
            del own[name]
    return Placement(anchors, placed, [*own, *wordless])


def _similarity(given: Mapping[str, float], found: Mapping[str, float]) -> float:
    """The weight that two groups of words have in common, or 0 if the match is not clear."""
    shared = [word for word in given if word in found]
    of_given, of_found = (round(sum(each[word] for word in shared), 9) for each in (given, found))
    if of_given <= 0.5 or of_found < 0.5 or len(shared) == 1 < len(given) * len(found):
        return 0
    return sum(min(given[word], found[word]) for word in shared)


def from_format1(
    names: Mapping[str, str], learners: Sequence[str], tracks: Mapping[str, Track], position: int
) -> dict[str, str]:
    """The same entries, with format 1's category names tied to their words where these are known.

    Format 1 keyed a name as ``category:LEARNER:DOCUMENTS:IDENTITY``, where ``learners`` has each
    track's LEARNER. Its words are those that the category has at ``position``, where the user last
    saw it. If it does not exist there, they are the most that it had in the recorded history.
    """
    converted = {}
    labels = dict(zip(learners, tracks, strict=False))
    for key, text in names.items():
        match key.split(":"):
            case ["category", learner, documents, identity] if (
                learner in labels and identity.isdecimal()
            ):
                label = labels[learner]
                anchor = _former_anchor(tracks[label], label, documents, int(identity), position)
                converted[anchor.key if anchor else key] = text
            case _:
                converted[key] = text
    return converted


def _former_anchor(
    track: Track, label: str, digest: str, identity: int, position: int
) -> Anchor | None:
    documents = track.snapshot(0).documents
    if not documents.digest.startswith(digest):
        return None
    snapshot = track.snapshot(track.history.reached if track.settings.batch else position)
    for number in np.flatnonzero(snapshot.identities == identity).tolist():
        return place_on_categories({}, snapshot, label).anchors[number]
    members: set[int] = set()
    most: set[int] = set()
    moves = track.history.moves()
    moves = moves[np.isin(moves[:, 1], moves[moves[:, 2] == identity, 1])].tolist()
    for _, at_one_document in groupby(moves, key=itemgetter(0)):
        for _, word, new in at_one_document:
            (members.add if new == identity else members.discard)(word)
        if len(members) >= len(most):
            most = members.copy()
    words = [documents.target_words[word] for word in most]
    return Anchor.of(CATEGORY, words, f"{label} {identity}") if words else None
