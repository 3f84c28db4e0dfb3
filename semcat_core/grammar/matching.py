"""Rank a grammar's public rules for new fragments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy import linalg

from semcat_core.errors import InputError
from semcat_core.grammar.rules import NO_RULE, Fragment, Grammar
from semcat_core.grammar.space import Projection, TopicSpace
from semcat_core.grammar.structure import InnerProducts, Structure
from semcat_core.progress import Progress, portion, silent

Method = Literal["esa", "oneta", "best", "best without oneta"]
METHODS: tuple[Method, ...] = get_args(Method)

KEPT_RULES, KEPT_NEAREST = 20, 8
"""How many ranked rules, and how many nearest known fragments, are kept for a fragment."""
MAX_WEIGHTS = 400_000_000
"""The most topic weights that the known fragments may have between them, at four bytes each."""

_ONETA_SHARE = 1.5
_RIDGE = 0.1
_BATCH = 256
_DIGITS = 5  # Beyond these a score is rounding error, which must not break a tie.


@dataclass(frozen=True, eq=False)
class Matches:
    """For each fragment, its ranked rules and its nearest known fragments, best first."""

    rules: np.ndarray  # (fragments, ranks) names
    scores: np.ndarray  # (fragments, ranks)
    nearest: np.ndarray  # (fragments, neighbours) numbers into the grammar's `known`
    similarities: np.ndarray  # (fragments, neighbours)

    def chosen(self, threshold: float | None = None) -> list[str]:
        """Each fragment's first rule, or "no rule" where its score is under the threshold."""
        return [
            NO_RULE if threshold is not None and score < threshold else rule
            for rule, score in zip(self.rules[:, 0], self.scores[:, 0], strict=True)
        ]

    @property
    def guessed(self) -> np.ndarray:
        """Which fragments have nothing in common with any known one, so that all rules tie."""
        return np.count_nonzero(self.similarities, axis=1) == 0


class Matcher:
    """Ranks one grammar's rules by one method. A fragment's result never depends on the others.

    ``esa`` and ``oneta`` score a rule by its most similar known fragment, as the paper does.
    ``best`` adds the structure to ONETA's similarity, and scores by kernel ridge regression on the
    known fragments: what all rules share then counts for little, and what sets one apart for much.
    """

    def __init__(
        self, grammar: Grammar, space: TopicSpace, method: Method, progress: Progress = silent
    ) -> None:
        if method not in METHODS:
            raise InputError(f"method: {method!r} is not one of {', '.join(METHODS)}")
        if len(grammar.known) * len(space.titles) > MAX_WEIGHTS:
            raise InputError(
                f"{grammar.file}: {len(grammar.known):,} fragments times {len(space.titles):,} "
                f"articles is over the limit of {MAX_WEIGHTS:,}"
            )
        self.grammar, self.space, self.method = grammar, space, method
        self._names = np.array(grammar.candidates, object)
        rules, known = zip(*grammar.known, strict=True)
        self._members = np.array(rules, object)[:, None] == self._names  # (known, rules)
        self._topics = np.vstack([self._vectors(b) for b in _batches(known, progress, "Grounding")])
        self._structure = None
        if method.startswith("best"):
            self._structure = Structure(grammar, space.background)
            kernel, own = self._inner_products(known, self._topics)
            self._lengths = _roots(own)
            kernel /= self._lengths * self._lengths[:, None]
            kernel[np.diag_indices_from(kernel)] += _RIDGE
            self._weights = linalg.solve(kernel, self._members.astype(float), assume_a="pos")

    def match(self, fragments: Sequence[Fragment], progress: Progress = silent) -> Matches:
        """Rank the rules for one or more fragments. Ties go to the earlier rule."""
        parts = []
        for batch in _batches(fragments, progress, "Matching"):
            similarities = self.similarities(batch)
            order, scores = _ranked(self._scores(similarities), KEPT_RULES)
            parts.append((self._names[order], scores, *_ranked(similarities, KEPT_NEAREST)))
        return Matches(*map(np.vstack, zip(*parts, strict=True)))

    def similarities(self, fragments: Sequence[Fragment]) -> np.ndarray:
        """Cosines with the known fragments, as (fragments, known)."""
        topics = self._vectors(fragments)
        if self._structure is None:
            return (topics @ self._topics.T).astype(float)
        between, own = self._inner_products(fragments, topics)
        return between / self._lengths / _roots(own)[:, None]

    def _vectors(self, fragments: Sequence[Fragment]) -> np.ndarray:
        if self.method == "best without oneta":
            return np.zeros((len(fragments), 0), np.float32)
        projection: Projection = "esa" if self.method == "esa" else "oneta"
        texts = [self.grammar.ground(fragment) for fragment in fragments]
        return self.space.vectors(texts, projection).astype(np.float32)

    def _inner_products(self, fragments: Sequence[Fragment], topics: np.ndarray) -> InnerProducts:
        assert self._structure is not None
        between, own = self._structure.inner_products(fragments)
        between += _ONETA_SHARE * (topics @ self._topics.T)
        return InnerProducts(between, own + _ONETA_SHARE * topics.any(axis=1))

    def _scores(self, similarities: np.ndarray) -> np.ndarray:
        if self._structure is not None:
            return similarities @ self._weights
        # The known fragments of a rule stand together.
        return np.maximum.reduceat(similarities, self._members.argmax(axis=0), axis=1)


def match_fragments(
    grammar: Grammar,
    space: TopicSpace,
    fragments: Sequence[Fragment],
    method: Method = "best",
    progress: Progress = silent,
) -> Matches:
    """Fit a ``Matcher`` to the known fragments, and rank the rules for some new ones."""
    share = len(grammar.known) / (len(grammar.known) + len(fragments))
    matcher = Matcher(grammar, space, method, portion(progress, 0, share))
    return matcher.match(fragments, portion(progress, share, 1))


def _batches(
    fragments: Sequence[Fragment], progress: Progress, activity: str
) -> Iterator[Sequence[Fragment]]:
    for start in range(0, len(fragments), _BATCH):
        progress(start / len(fragments), f"{activity} {len(fragments):,} fragments")
        yield fragments[start : start + _BATCH]


def _ranked(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    rounded = values.round(_DIGITS) + 0.0  # which turns −0 into 0
    order = np.argsort(-rounded, axis=1, kind="stable")[:, :count].copy()
    return order, np.take_along_axis(rounded, order, axis=1)


def _roots(squares: np.ndarray) -> np.ndarray:
    return np.sqrt(np.where(squares > 0, squares, 1))
