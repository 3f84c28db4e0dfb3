"""Lesson 4: order matters. Anderson & Matessa's experiment, as Sanborn et al. (2010) model it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.figures.markup import address
from semcat_core.learners.rational.learner import Rational
from semcat_core.learners.rational.settings import (
    RationalFilterSettings,
    RationalMapSettings,
    RationalSettings,
)
from semcat_core.lessons.lesson import Lesson
from semcat_core.storage import SAMPLES

LEARNERS: dict[str, RationalSettings] = {
    "Local MAP": RationalMapSettings(),
    "1 particle": RationalFilterSettings(particles=1),
    "100 particles": RationalFilterSettings(particles=100),
}
RUNS, QUICK_RUNS = 1000, 100

_SHUFFLES = 4


@cache
def stimuli() -> Documents:
    """The 16 stimuli in the front-anchored order. An order is a list of indices into these."""
    return load_dataset(DataSpec(features=SAMPLES / "classic/anderson_matessa_front.csv")).documents


def classic_orders() -> tuple[list[int], list[int]]:
    """The front-anchored order and the end-anchored one."""
    end = load_dataset(DataSpec(features=SAMPLES / "classic/anderson_matessa_end.csv")).documents
    names = [stimuli().words(index)[0] for index in range(len(stimuli()))]
    return list(range(len(names))), [names.index(end.words(at)[0]) for at in range(len(end))]


def front_share(
    settings: RationalSettings, order: Sequence[int], runs: int, first_seed: int = 0
) -> float:
    """The share of runs whose clusters are most like a split on feature 1 or 2. Ties are shared.

    A run's clusters are those of one particle, drawn by lot: a sample from its posterior.
    """
    documents, shares = stimuli().take(np.array(order)), []
    for seed in range(first_seed, first_seed + (runs if settings.has_particles else 1)):
        learner = Rational(documents, settings, seed)
        learner.advance(len(documents))
        particles, _ = learner.hypotheses()
        clusters = particles[np.random.default_rng(seed).integers(len(particles))]
        fits = np.round([adjusted_rand(clusters, values) for values in learner.features.items.T], 9)
        shares.append((fits[:2] == fits.max()).sum() / (fits == fits.max()).sum())
    return float(np.mean(shares))


def order_effect(settings: RationalSettings, runs: int = RUNS) -> float:
    """The share of runs that split on 1 or 2 after the front order, and on 3 or 4 after the end."""
    front, end = classic_orders()
    return (front_share(settings, front, runs) + 1 - front_share(settings, end, runs, runs)) / 2


def adjusted_rand(first: np.ndarray, second: np.ndarray) -> float:
    """Hubert & Arabie's index, from the pairs that each labelling puts together."""
    pairs = np.triu_indices(len(first), 1)
    ours, theirs = (labels[pairs[0]] == labels[pairs[1]] for labels in (first, second))
    expected = ours.mean() * theirs.mean()
    return float(
        ((ours & theirs).mean() - expected) / ((ours.mean() + theirs.mean()) / 2 - expected)
    )


def outcome(order: Sequence[int], runs: int = QUICK_RUNS, first_seed: int = 0) -> dict[str, Any]:
    """What the learners make of an order: each one's ``front_share``, and local MAP's clusters."""
    if sorted(order) != list(range(len(stimuli()))):
        raise InputError("an order must have each of the 16 stimuli once")
    learner = Rational(stimuli().take(np.array(order)), RationalMapSettings(), 0)
    return {
        "order": list(order),
        "clusters": learner.advance(len(order)).tolist(),
        "shares": [
            front_share(settings, order, runs, first_seed) for settings in LEARNERS.values()
        ],
        "runs": runs,
    }


def lesson() -> Lesson:
    """The two classic orders, and some shuffles for a file that has no learner behind it."""
    front, end = (outcome(order, RUNS, n * RUNS) for n, order in enumerate(classic_orders()))
    effects = [
        (first + 1 - second) / 2
        for first, second in zip(front["shares"], end["shares"], strict=True)
    ]
    random = np.random.default_rng(0)
    shuffles = {
        f"Shuffle {n + 1}": outcome(random.permutation(len(stimuli())).tolist())
        for n in range(_SHUFFLES)
    }
    found = ", ".join(
        f"{effect:.0%} for {name.replace('Local', 'local')}"
        for name, effect in zip(LEARNERS, effects, strict=True)
    )
    return Lesson(
        name="order",
        title="Order matters",
        setting="These 16 stimuli have every combination of four features, so no one feature "
        "divides them better than another. Anderson and Matessa showed them one at a time, in an "
        "order that begins by stressing the first two features or in one that stresses the last "
        "two. Sort them yourself first, if you like.",
        question="Which learner's final categories depend most on the order?",
        options=[
            "One that always takes the likeliest category (local MAP)",
            "One particle",
            "100 particles",
        ],
        answer=int(np.argmax(effects)),
        result="The share of runs that divide the stimuli by a feature that their order stressed "
        f"is {found}. 50% would be no effect. Among people it was 25 of 40, or 63%.",
        task="Switch between the two orders. Then drag the stimuli into an order of your own.",
        reason=[
            "In Anderson's rational model the posterior is the same whatever the order. An order "
            "effect is therefore a sign of how the posterior is approximated. Local MAP commits "
            "itself at every stimulus, so the first few decide everything. Many particles keep "
            "rival groupings alive, and the effect all but goes.",
            "One particle comes closest to people, who are swayed by the order but not ruled by "
            "it. The figure for people is second-hand, from a summary of Sanborn, Griffiths and "
            "Navarro (2010).",
        ],
        link=("Test whether order matters on real text", address("Compare", tab="Order")),
        data={
            "stimuli": [
                [int(value[-1]) for value in stimuli().words(at)[1]] for at in range(len(stimuli()))
            ],
            "learners": list(LEARNERS),
            "orders": {"Front-anchored": front, "End-anchored": end} | shuffles,
        },
    )
