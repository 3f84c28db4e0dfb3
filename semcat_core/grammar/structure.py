"""Compare fragments by what topics miss: function words, word order and the types of slots."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.grammar.background import Background
from semcat_core.grammar.rules import Fragment, Grammar, Slot, slots_of

Names = tuple[str, ...]
Bag = dict[tuple[str, str], float]
"""Weights by kind of feature and feature."""

_ANY_SLOT, _ANY_NUMBER = "<>", "0"
_WORDING = {"word": 1.0, "letters": 1.0, "pair": 0.25}
_SLOT_TYPE = {"slot": 1 / 3, "name": 1 / 3, "terminal": 1 / 3}
_TOGETHER = 0.5  # how much more the same wording counts when the slots are alike too
_LETTERS = 4
_LONGEST_TERMINAL = 4  # words
_MOST_TERMINALS = 100  # that stand for a slot
_NAME_PARTS = re.compile(r"[\W_\d]+|(?<=[a-z])(?=[A-Z])")


class InnerProducts(NamedTuple):
    """Inner products of fragments with the known ones, and of each with itself."""

    between: np.ndarray  # (fragments, known)
    own: np.ndarray  # (fragments,)


class Structure:
    """Compares fragments with a grammar's known ones by their wording and their slots."""

    def __init__(self, grammar: Grammar, background: Background) -> None:
        self._grammar = grammar
        self._terms = cache(lambda word: _terms(background, word))
        self._slot_type = cache(self._describe_slot)
        self._slots_by_terminal = self._index_terminals(stop_words(background.language))
        known = [fragment for _, fragment in grammar.known]
        self._wordings = _Index(self._tokens, _wording_bag, known)
        self._slots = _Index(self._slot_names, self._slot_bag, known)

    def inner_products(self, fragments: Sequence[Fragment]) -> InnerProducts:
        """wording + slots + ½ · wording · slots, so that a word can mean more with one slot."""
        parts = self._wordings.inner_products(fragments), self._slots.inner_products(fragments)
        return InnerProducts(*(w + s + _TOGETHER * w * s for w, s in zip(*parts, strict=True)))

    def _slot_names(self, fragment: Fragment) -> Names:
        """A fragment's slots or, if it has none, those whose terminals it spells out."""
        return tuple(sorted(slots_of(fragment) or self._spelled_out(fragment)))

    def _slot_bag(self, slots: Names) -> Bag:
        kinds: dict[str, Counter[str]] = {kind: Counter() for kind in _SLOT_TYPE}
        for slot in slots:
            for kind, features in self._slot_type(slot).items():
                kinds[kind].update(features)
        return _mixed(_SLOT_TYPE, **kinds)

    def _tokens(self, fragment: Fragment) -> Names:
        parts = ([_ANY_SLOT] if isinstance(item, Slot) else self._terms(item) for item in fragment)
        return tuple(token for part in parts for token in part)

    def _describe_slot(self, slot: str) -> dict[str, list[str]]:
        """Slots are alike if their names share a part, or their terminals a word."""
        texts = self._grammar.terminals(slot)[:_MOST_TERMINALS]
        terminals = (self._tokens(tuple(text.split())) for text in texts)
        return {
            "slot": [slot],
            "name": [part.lower() for part in _NAME_PARTS.split(slot) if part],
            "terminal": sorted({token for tokens in terminals for token in tokens}),
        }

    def _index_terminals(self, stops: frozenset[str]) -> dict[Names, list[str]]:
        index = defaultdict(list)
        for rule in self._grammar.rules.values():
            if not rule.public:
                for tokens in dict.fromkeys(map(self._tokens, rule.fragments)):
                    if not stops.issuperset(tokens):
                        index[tokens].append(rule.name)
        return index

    def _spelled_out(self, fragment: Fragment) -> Iterable[str]:
        tokens = self._tokens(fragment)
        for length in range(1, _LONGEST_TERMINAL + 1):
            for start in range(len(tokens) - length + 1):
                yield from self._slots_by_terminal.get(tokens[start : start + length], ())


class _Index:
    """The known fragments' bags, as a sparse matrix. Fragments with one key share one bag."""

    def __init__(
        self,
        key: Callable[[Fragment], Names],
        describe: Callable[[Names], Bag],
        known: Sequence[Fragment],
    ) -> None:
        self._key, self._describe = key, describe
        bags, self._places = self._bags(known)
        features = dict.fromkeys(feature for bag in bags for feature in bag)
        self._columns = {feature: column for column, feature in enumerate(features)}
        self._known = self._matrix(bags).T

    def inner_products(self, fragments: Sequence[Fragment]) -> InnerProducts:
        bags, places = self._bags(fragments)
        own = np.array([math.hypot(*bag.values()) ** 2 for bag in bags])
        between = (self._matrix(bags) @ self._known).toarray()
        return InnerProducts(between[np.ix_(places, self._places)], own[places])

    def _bags(self, fragments: Sequence[Fragment]) -> tuple[list[Bag], list[int]]:
        keys: dict[Names, int] = {}
        places = [keys.setdefault(self._key(fragment), len(keys)) for fragment in fragments]
        return list(map(self._describe, keys)), places

    def _matrix(self, bags: Sequence[Bag]) -> sparse.csr_array:
        cells = [
            (row, self._columns[feature], weight)
            for row, bag in enumerate(bags)
            for feature, weight in bag.items()
            if feature in self._columns
        ]
        rows, columns, weights = np.array(cells).reshape(-1, 3).T
        places = rows.astype(int), columns.astype(int)
        return sparse.csr_array((weights, places), (len(bags), len(self._columns)))


def _wording_bag(tokens: Names) -> Bag:
    """Words by their nearness to a slot, their runs of letters, and neighbouring pairs."""
    gaps = [place for place, token in enumerate(tokens) if token == _ANY_SLOT]
    words: defaultdict[str, float] = defaultdict(float)
    letters: Counter[str] = Counter()
    for place, token in enumerate(tokens):
        if token != _ANY_SLOT:
            words[token] += 1 / min((abs(place - gap) for gap in gaps), default=1)
            starts = range(max(len(token) + 3 - _LETTERS, 1))
            letters.update(f" {token} "[start : start + _LETTERS] for start in starts)
    pairs = Counter(map(" ".join, pairwise(tokens)))
    return _mixed(_WORDING, word=words, letters=letters, pair=pairs)


def _terms(background: Background, word: str) -> list[str]:
    terms = background.terms_of(word)
    return [_ANY_NUMBER, *terms] if word[0].isdigit() else terms


def _mixed(shares: Mapping[str, float], **kinds: Mapping[str, float]) -> Bag:
    """One bag, whose inner product with another is each kind's cosine times its share."""
    bag: Bag = {}
    for kind, weights in kinds.items():
        scale = math.sqrt(shares[kind]) / (math.hypot(*weights.values()) or 1)
        bag |= {(kind, feature): weight * scale for feature, weight in weights.items()}
    return bag
