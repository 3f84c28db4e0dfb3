"""Lesson 3: why particles die out, and what more particles, or revisiting, can do."""

from collections import Counter
from typing import Any

import numpy as np

from semcat_core.corpus.dataset import load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.orders import arrange
from semcat_core.engine.presets import FIRST_RUN
from semcat_core.figures.markup import address
from semcat_core.learners.bayescat.particle_filter import make_filter
from semcat_core.learners.bayescat.settings import FilterSettings
from semcat_core.lessons.lesson import Lesson
from semcat_core.lessons.particles import Grouping, grouping_shares

_EARLY, _LENGTH, _STEP, _SEEDS = 10, 300, 5, 10
_VARIANTS = ((10, 0), (100, 0), (1000, 0), (10, 20), (100, 20))  # particles and revisits
_BOUNDS = {"About 100": 60, "About 30": 18, "About 10": 4, "One or two": 0}


def lesson() -> Lesson:
    """What the particles say about the sample's first documents, as they read on."""
    stream = arrange(load_dataset(FIRST_RUN.data).documents, FIRST_RUN.order, 0, None)
    documents = Documents.from_words(map(stream.words, range(_LENGTH)))
    variants = [_variant(documents, *each) for each in _VARIANTS]
    plain, many, revising = (variants[at]["distinct"] for at in (1, 2, 4))
    halfway = [
        next((at * _STEP + _EARLY for at, n in enumerate(each) if n < 10), _LENGTH)
        for each in (plain, many)
    ]
    return Lesson(
        name="dying",
        title="Why particles die out",
        setting=f"A filter with 100 particles has read {_EARLY} documents of real text. They share "
        f"few words, so the particles hold about {plain[0]:.0f} different opinions on how to group "
        f"them. It reads on to document {_LENGTH}, and never changes an earlier choice.",
        question=f"How many different opinions on those first {_EARLY} documents are left?",
        options=list(_BOUNDS),
        answer=next(at for at, least in enumerate(_BOUNDS.values()) if plain[-1] >= least),
        result=f"Over {_SEEDS} runs, {plain[-1]:.1f} are left on average.",
        task="Try ten times as many particles. Then let each particle revisit earlier documents.",
        reason=[
            "Every draw drops some particles by bad luck, and nothing brings a lost opinion back. "
            "Soon all descend from one ancestor. This is called sample impoverishment. The filter "
            "then looks sure of its early choices, though the evidence never settled them, and a "
            "mistake among them stays.",
            "More particles only delay this: fewer than 10 opinions are left by document "
            f"{halfway[0]} with 100 particles, and by document {halfway[1]} with 1,000. Revisiting "
            "brings lost opinions back. If each of the 100 draws the categories of 20 earlier "
            f"documents again at every step, about {revising[-1]:.0f} opinions are alive at the "
            "end. The price is a memory of those documents, and the time to go over them.",
        ],
        link=(
            "See the family tree of a real run",
            address("Learn", tab="Particles", span=300, at=600),
        ),
        data={
            "early": _EARLY,
            "positions": list(range(_EARLY, _LENGTH + 1, _STEP)),
            "variants": variants,
        },
    )


def _variant(documents: Documents, particles: int, revisits: int) -> dict[str, Any]:
    """The mean number of opinions at each position, and in the first run each one's share."""
    settings = FilterSettings(particles=particles, revisits=revisits, categories=10)
    runs = [_opinions(documents, settings, seed) for seed in range(_SEEDS)]
    numbers: dict[Grouping, int] = {}
    bands = [
        sorted(
            (numbers.setdefault(opinion, len(numbers)), round(share, 4))
            for opinion, share in each.items()
        )
        for each in runs[0]
    ]
    distinct = np.mean([list(map(len, run)) for run in runs], axis=0).tolist()
    return {"particles": particles, "revisits": revisits, "distinct": distinct, "bands": bands}


def _opinions(documents: Documents, settings: FilterSettings, seed: int) -> list[Counter[Grouping]]:
    learner, found = make_filter(documents, settings, seed), []
    for position in range(_EARLY, _LENGTH + 1, _STEP):
        learner.advance(position)
        assignments, weights = learner.hypotheses()
        found.append(grouping_shares(assignments[:, :_EARLY], weights))
    return found
