"""The base class of a learner of your own."""

from collections.abc import Hashable, Mapping
from typing import Any, ClassVar

import numpy as np


class OnlineLearner:
    """A learner that reads one document at a time. Extend it, and ``register`` the result.

    Write ``start``, ``observe`` and ``categories``. Annotated attributes with a default are the
    settings, and make the learner's form and its command-line options. SemCat supplies rewind,
    checkpoints, and categories that keep their number and colour.

    Keep all state on ``self``, and take all randomness from ``self.rng``.

    >>> from semcat_core import Run, RunSpec, register
    >>> @register("word-length")
    ... class WordLength(OnlineLearner):
    ...     longest: int = 6
    ...
    ...     def start(self):
    ...         self.seen = set()
    ...
    ...     def observe(self, target, context):
    ...         self.seen.add(target)
    ...
    ...     def categories(self):
    ...         return {word: min(len(word), self.longest) for word in self.seen}
    >>> spec = RunSpec(learners=[{"model": "word-length", "longest": 1}])
    >>> Run(spec).seek(99).scores()["clusters"]
    1
    """

    rng: np.random.Generator  # seeded, and ready when `start` is called

    title: ClassVar[str] = ""  # by default, from the registered name
    colour: ClassVar[str] = ""  # as "#117733"; by default, a spare one
    methods: ClassVar[str] = ""  # completes "Categories were learned by ..." in a report
    references: ClassVar[Mapping[str, str]] = {}  # the full entry of each citation in `methods`
    log_scores: ClassVar[bool] = False  # `scores` gives log probabilities, and not votes
    # Documents between two calls of `categories` for the record of the words' moves. By default
    # it is 1 up to document 400 and then 0.5% of those read, and a first mention counts as well.
    refresh_every: ClassVar[int | None] = None

    def start(self) -> None:
        """Make the state of a learner that has read nothing."""

    def observe(self, target: str, context: list[str]) -> None:
        """Learn from one document: a target word, and the words around it in their order."""
        raise NotImplementedError

    def categories(self) -> Mapping[str, Any]:
        """The category of each target met so far, as any hashable key.

        A target that is left out, because it was forgotten perhaps, counts as not met.
        """
        raise NotImplementedError

    def memberships(self) -> Mapping[str, Mapping[Hashable, float]]:
        """Optional: how much each target belongs to each category, in any non-negative unit."""
        raise NotImplementedError

    def scores(self, target: str, context: list[str]) -> Mapping[Hashable, Any]:
        """Optional: how well each category suits a document that is about to be observed.

        A score is a number, or a dictionary ``{word: number}`` that says how much of it is due to
        each word. Scores are votes, which are not negative, unless the class sets ``log_scores``.
        """
        raise NotImplementedError


def defines(learner: type[OnlineLearner], method: str) -> bool:
    """Whether a learner's class has its own version of a method."""
    return getattr(learner, method) is not getattr(OnlineLearner, method)
