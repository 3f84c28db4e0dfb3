"""What a plug-in's ``scores`` method returned, as probabilities and as a Decision."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from semcat_core.learners.base import LIKELIEST, NEW, UNMET, Decision, Part, Steps
from semcat_core.learners.plugins.numbering import Numbering

_LOWEST_LOG = -745.0  # stands for log 0, which would spoil sums and differences


class Scores(NamedTuple):
    """The scores of C categories for one document."""

    keys: list[Hashable]
    reasons: list[str]  # the P words that scores are split among; "" is the score as a whole
    terms: np.ndarray  # (C, P)
    are_logs: bool

    @classmethod
    def of(cls, given: Mapping[Hashable, Any], are_logs: bool) -> "Scores":
        """Raises a ValueError or a TypeError if they are not as ``OnlineLearner.scores`` says."""
        values, reasons = list(given.values()), [""]
        if values and isinstance(values[0], Mapping):
            reasons = list(dict.fromkeys(word for each in values for word in each)) or reasons
            values = [[each.get(word, 0) for word in reasons] for each in values]
        terms = np.array(values, float).reshape(len(values), len(reasons))
        if are_logs:
            terms[terms == -np.inf] = _LOWEST_LOG
        if not np.isfinite(terms).all():
            raise ValueError("a score is not a finite number")
        if not are_logs and (terms.sum(axis=1) < 0).any():
            raise ValueError("a score is negative: for log probabilities, set log_scores = True")
        return cls(list(given), [str(word) for word in reasons], terms, are_logs)

    @classmethod
    def summed(cls, several: list["Scores"]) -> "Scores":
        """The scores of several documents together. A log score that one lacks counts as log 0."""
        keys = list(dict.fromkeys(key for scores in several for key in scores.keys))
        blocks = []
        for scores in several:
            block = np.zeros((len(keys), len(scores.reasons)))
            block[:, 0] = _LOWEST_LOG if scores.are_logs else 0
            block[[keys.index(key) for key in scores.keys]] = scores.terms
            blocks.append(block)
        reasons = [reason for scores in several for reason in scores.reasons]
        return cls(keys, reasons, np.hstack(blocks), several[0].are_logs)

    def answer(
        self, numbers: Mapping[Hashable, int], width: int, target: str, context: list[str]
    ) -> Decision | None:
        """The decision that takes the best score, if any category has one."""
        if not self.probabilities.any():
            return None
        unused = [key for key in self.keys if key not in numbers]
        best = self.keys[int(self.probabilities.argmax())]
        chosen = numbers[best] if best in numbers else width + unused.index(best)
        return self.decision(numbers, width, chosen, target, context)

    @property
    def probabilities(self) -> np.ndarray:
        """(C,): each category's share of the votes, or its probability."""
        totals = self.terms.sum(axis=1)
        if self.are_logs and len(totals):
            totals = np.exp(totals - totals.max())
        return totals / (totals.sum() or 1)

    def report(self, numbering: Numbering, steps: Steps, row: int) -> None:
        """Write the likeliest categories into a row of the steps."""
        probabilities = self.probabilities
        for place, index in enumerate(np.argsort(-probabilities, kind="stable")[:LIKELIEST]):
            number = numbering.numbers.get(self.keys[index])
            steps.candidates[row, place] = NEW if number is None else numbering.identities[number]
            steps.probabilities[row, place] = probabilities[index]

    def decision(
        self,
        numbers: Mapping[Hashable, int],
        width: int,
        chosen: int,
        target: str,
        context: list[str],
    ) -> Decision | None:
        """The decision. Keys that are not in ``numbers`` get numbers from ``width`` on."""
        if chosen == UNMET or not self.keys:
            return None
        unused = [key for key in self.keys if key not in numbers]
        spare = {key: width + place for place, key in enumerate(unused)}
        candidates = [numbers[key] if key in numbers else spare[key] for key in self.keys]
        probabilities, terms, new = self.probabilities, self.terms, width if unused else None
        if chosen not in candidates:
            if self.are_logs:
                return None
            candidates.append(chosen)  # It had no votes.
            probabilities, terms = np.append(probabilities, 0), np.pad(terms, ((0, 1), (0, 0)))
        parts = tuple(_part(word, target, context) for word in self.reasons)
        unit: Any = "log-odds" if self.are_logs else "votes"
        return Decision(chosen, np.array(candidates), probabilities, parts, terms, unit, new)


def _part(word: str, target: str, context: list[str]) -> Part:
    if word in ("", target):
        return Part("target", target)
    if word in context:
        return Part("context", word)
    return Part("prior") if word == "prior" else Part("neighbour", word)
