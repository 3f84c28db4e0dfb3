"""Lesson 2: particles, weights and resampling, beside the exact posterior."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
from scipy.special import softmax

from semcat_core.corpus.dataset import TOY, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.figures.markup import address
from semcat_core.learners.bayescat.gibbs import log_joint
from semcat_core.learners.bayescat.kernels.tables import make_tables
from semcat_core.learners.bayescat.model import make_model
from semcat_core.learners.bayescat.particle_filter import ParticleFilter
from semcat_core.learners.bayescat.reference_filter import ReferenceFilter
from semcat_core.learners.bayescat.settings import FilterSettings
from semcat_core.lessons.lesson import Lesson

Grouping = tuple[int, ...]

SETTINGS = FilterSettings(particles=5, categories=3, beta=1.0, gamma=0.5)
"""More smoothing than the paper's, so that the particles disagree."""

PARTICLES = (1, 3, 10, 30, 100, 300, 1000, 10_000)

_ITEMS, _SEEDS, _COUNTED_SEEDS, _BARS = 6, 8, 300, 12


def lesson() -> Lesson:
    """The readable filter phase by phase, and the fast one with more and more particles."""
    toy = load_dataset(TOY).documents
    documents = Documents.from_words(map(toy.words, range(_ITEMS)))
    runs = [_phases(documents, seed) for seed in range(_COUNTED_SEEDS)]
    uneven = [step for run in runs for step in run if np.ptp(step["weights"]) > 1e-9]
    lives = np.mean([np.argmin(step["weights"]) in step["parents"] for step in uneven])
    dies = np.mean([np.argmax(step["weights"]) not in step["parents"] for step in uneven])
    exact = exact_posterior(documents, SETTINGS)
    shown = sorted(exact, key=lambda grouping: -round(exact[grouping], 12))[:_BARS]
    estimates = [
        [_estimate(documents, n, seed, exact, shown) for seed in range(_SEEDS)] for n in PARTICLES
    ]
    few, most = (
        np.mean(
            [
                _estimate(documents, n, seed, exact, shown)["distance"]
                for seed in range(_COUNTED_SEEDS)
            ]
        )
        for n in (PARTICLES[2], PARTICLES[-1])
    )
    return Lesson(
        name="particles",
        title="Particles, weights and resampling",
        setting="A particle is one hypothesis about how the documents so far are grouped. This "
        f"filter keeps {SETTINGS.particles}. At each document, a particle gets a weight by how "
        "well it predicted that document. Then the next particles are drawn from the present ones.",
        question="What becomes of the particle with the lowest weight?",
        options=["It always dies", "It may die or live on", "It always lives on"],
        answer=1 if 0 < lives < 1 else 2 * int(lives),
        result=f"In {_COUNTED_SEEDS} runs the lightest particle had offspring {lives:.0%} of the "
        f"time, and the heaviest died out {dies:.0%} of the time.",
        task="Step through the phases, and watch for a heavy particle that dies. Then raise the "
        "number of particles below, until their estimate meets the exact posterior.",
        reason=[
            "Resampling is a lottery in which the weights are the tickets. If the best always won, "
            "the particles would all come to hold one guess. Because they are drawn by lot, the "
            "share of the particles that hold a grouping estimates its posterior probability.",
            f"These {_ITEMS} documents can be grouped in {len(exact)} ways, so the posterior can "
            "be computed exactly. The share of the probability that the particles misplace is "
            f"about {few:.0%} with {PARTICLES[2]} of them, and {most:.0%} with "
            f"{PARTICLES[-1]:,}. Real text has far too many groupings to list, so particles are "
            "all that there is.",
        ],
        link=("See 500 particles on real text", address("Learn", tab="Particles", at=300)),
        data={
            "lines": [
                (word, " ".join(words)) for word, words in map(documents.words, range(_ITEMS))
            ],
            "runs": sorted(runs[:_SEEDS], key=_variety, reverse=True),
            "groupings": shown,
            "exact": [exact[grouping] for grouping in shown],
            "particles": PARTICLES,
            "estimates": estimates,
        },
    )


def grouping_of(assignments: Iterable[int]) -> Grouping:
    """Assignments with their categories numbered in order of first use."""
    numbers: dict[int, int] = {}
    return tuple(numbers.setdefault(int(each), len(numbers)) for each in assignments)


def grouping_shares(assignments: np.ndarray, weights: np.ndarray) -> Counter[Grouping]:
    """The total weight of each grouping, given (hypotheses, documents) assignments."""
    shares: Counter[Grouping] = Counter()
    for row, weight in zip(assignments, weights.tolist(), strict=True):
        shares[grouping_of(row)] += weight
    return shares


def exact_posterior(documents: Documents, settings: FilterSettings) -> dict[Grouping, float]:
    """The probability of each grouping, from every assignment of the documents to categories."""
    model = make_model(documents, settings)
    every = np.array(list(product(range(settings.categories), repeat=len(documents))))
    joints = [log_joint(model, make_tables(model, each)) for each in every]
    return dict(grouping_shares(every, softmax(joints)))


def _phases(documents: Documents, seed: int) -> list[dict[str, Any]]:
    """For each document: the particles before it, their proposals and weights, and the draw."""
    learner, steps = ReferenceFilter(documents, SETTINGS, seed), []
    for index in range(len(documents)):
        before, item = (
            learner.assignments.tolist(),
            (documents.targets[index], documents.context(index)),
        )
        log_p = learner.propose(*item)
        posterior = learner.weigh(log_p)
        parents, categories = learner.resample(posterior)
        order = np.argsort(parents, kind="stable")
        learner.copy_particles(parents[order])
        learner.add_document(categories[order], *item)
        # The empty categories of a particle are one choice: a new group.
        choices = [
            [grouping_of([*row, k])[-1] for k in range(SETTINGS.categories)] for row in before
        ]
        steps.append(
            {
                "before": list(map(grouping_of, before)),
                "proposals": [
                    np.bincount(*each).tolist()
                    for each in zip(choices, softmax(log_p, axis=1), strict=True)
                ],
                "weights": posterior.sum(axis=1).tolist(),
                "effectiveSize": float(learner.effective_sample_size),
                "parents": parents[order].tolist(),
                "after": list(map(grouping_of, learner.assignments)),
            }
        )
    return steps


def _variety(run: list[dict[str, Any]]) -> int:
    """How many different hypotheses a run has on its way. The lesson opens on a varied one."""
    return sum(len(set(step["after"])) for step in run)


def _estimate(
    documents: Documents,
    particles: int,
    seed: int,
    exact: dict[Grouping, float],
    shown: list[Grouping],
) -> dict[str, Any]:
    """The particles' shares of the groupings shown, and their distance from the posterior."""
    learner = ParticleFilter(documents, SETTINGS.model_copy(update={"particles": particles}), seed)
    learner.advance(len(documents))
    shares = grouping_shares(*learner.hypotheses())
    distance = sum(abs(shares[grouping] - exact[grouping]) for grouping in exact) / 2
    return {"shares": [shares[grouping] for grouping in shown], "distance": distance}
