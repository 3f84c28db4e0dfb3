"""Contrasts between an experiment's arms, as they are typed and as weights."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from semcat_core.errors import InputError, excerpt

Arm = tuple[str, str]
"""A condition's name and an order."""

Levels = Mapping[str, str]
"""An arm's level of each factor that it has: model, order, and the settings that are varied."""

_TIMES = re.compile(r"\s+[x×*]\s+(?=\w+\s*=)")


class Difference(NamedTuple):
    """One level of a factor less another."""

    factor: str
    first: str
    second: str

    def __str__(self) -> str:
        return f"{self.factor}={self.first},{self.second}"


@dataclass(frozen=True)
class Contrast:
    """A weighted sum of arms: a difference of two, or a difference of two such differences."""

    differences: tuple[Difference, ...]
    within: Mapping[str, str]  # the levels of the other factors
    weights: Mapping[Arm, int]


def level_text(value: float | None) -> str:
    """A setting's value as a level."""
    return "none" if value is None else f"{value:.12g}"


def parse(text: str) -> tuple[Difference, ...]:
    """The one or two differences in "order=corpus,shuffled x memory=100,none"."""
    found = []
    for piece in _TIMES.split(text.strip()):
        factor, _, rest = piece.partition("=")
        levels = [_level(level.strip()) for level in rest.split(",")]
        if len(levels) != 2 or not all(levels) or levels[0] == levels[1]:
            raise InputError(
                f"the contrast {excerpt(text)} needs a factor and two of its levels, as in "
                "order=corpus,shuffled for the first less the second"
            )
        found.append(Difference(factor.strip(), *levels))
    if len(found) > 2 or len({each.factor for each in found}) < len(found):
        raise InputError(f"the interaction {excerpt(text)} needs two different factors")
    return tuple(found)


def written(differences: tuple[Difference, ...]) -> str:
    """What ``parse`` reads."""
    return " x ".join(map(str, differences))


def factors(arms: Mapping[Arm, Levels]) -> dict[str, list[str]]:
    """The levels of each factor that has several."""
    found: dict[str, dict[str, None]] = {}
    for levels in arms.values():
        for factor, level in levels.items():
            found.setdefault(factor, {})[level] = None
    return {factor: list(levels) for factor, levels in found.items() if len(levels) > 1}


def expand(text: str, arms: Mapping[Arm, Levels]) -> list[Contrast]:
    """A typed contrast at every combination of the other factors.

    Arms are matched on the factors that they share. So a learner at two memory limits is set
    against one without such a setting twice.
    """
    differences, known = parse(text), factors(arms)
    for factor, *levels in differences:
        if factor not in known:
            others = f"only {', '.join(known)}" if known else "it has one arm"
            raise InputError(f"the experiment does not vary {excerpt(factor)}: {others}")
        if missing := [level for level in levels if level not in known[factor]]:
            others = ", ".join(known[factor])
            raise InputError(f"the experiment has no {factor} {excerpt(missing[0])}, only {others}")
    named = [each.factor for each in differences]
    partial: list[tuple[dict[str, str], dict[Arm, int]]] = [({}, {})]
    for corner in product(*(((each.first, 1), (each.second, -1)) for each in differences)):
        wanted = [level for level, _ in corner]
        sign = 1 if sum(weight < 0 for _, weight in corner) % 2 == 0 else -1
        rests = {
            arm: {factor: level for factor, level in levels.items() if factor not in named}
            for arm, levels in arms.items()
            if [levels.get(factor) for factor in named] == wanted
        }
        partial = [
            (within | rest, weights | {arm: sign})
            for within, weights in partial
            for arm, rest in rests.items()
            if all(within.get(factor, level) == level for factor, level in rest.items())
        ]
    if not partial:
        raise InputError(f"no arms of the experiment differ as {excerpt(text)} asks")
    return [
        Contrast(differences, {name: within[name] for name in within if name in known}, weights)
        for within, weights in partial
    ]


def _level(text: str) -> str:
    if re.fullmatch(r"-?\d*\.?\d+(e-?\d+)?", text):
        return level_text(float(text))
    return "none" if text.lower() == "none" else text
