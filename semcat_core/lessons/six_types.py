"""Lesson 5: Shepard, Hovland & Jenkins's (1961) six problems, beside people's learning curves."""

from itertools import product

import numpy as np
import pandas as pd

from semcat_core.corpus.documents import Documents
from semcat_core.corpus.features import LABEL, Features
from semcat_core.figures.markup import address
from semcat_core.learners.rational.model import one_particle_errors
from semcat_core.learners.rational.settings import RationalFilterSettings
from semcat_core.lessons.lesson import Lesson
from semcat_core.storage import SAMPLES

TYPES = {
    "I": "00001111",
    "II": "00111100",
    "III": "00011011",
    "IV": "00010111",
    "V": "00011110",
    "VI": "01101001",
}
"""The labels of the stimuli 000, 001, … 111."""

GRID = {
    "coupling": (0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9),
    "beta": (0.01, 0.1, 0.3, 1.0),
    "label_beta": (0.01, 0.1, 0.3, 1.0),
}
BLOCKS, RUNS = 16, 100


def problems() -> Documents:
    """The eight stimuli of each type in turn."""
    return Documents.from_words(
        (
            f"{number:03b}",
            [*(f"d{d}={value}" for d, value in enumerate(f"{number:03b}", 1)), f"{LABEL}={label}"],
        )
        for labels in TYPES.values()
        for number, label in enumerate(labels)
    )


def people() -> np.ndarray:
    """(types, blocks): the mean error in Nosofsky et al.'s (1994) replication."""
    table = pd.read_csv(SAMPLES / "classic/nosofsky1994_errors.csv")
    return table.pivot(index="type", columns="block", values="error").to_numpy()


def curves(settings: RationalFilterSettings, runs: int = RUNS, seed: int = 0) -> np.ndarray:
    """(types, blocks): one particle's mean error. A block has each stimulus twice, shuffled."""
    random, features = np.random.default_rng(seed), Features.of(problems())
    assert features
    blocks = random.permuted(np.tile(np.arange(16) % 8, (len(TYPES), runs, BLOCKS, 1)), axis=3)
    orders = blocks + 8 * np.arange(len(TYPES))[:, None, None, None]
    errors = one_particle_errors(settings, features, orders.reshape(len(TYPES) * runs, -1), random)
    return errors.reshape(orders.shape).mean(axis=(1, 3))


def grid() -> list[RationalFilterSettings]:
    """Every combination of the values in GRID, the last setting changing fastest."""
    return [
        RationalFilterSettings.model_validate(
            {"particles": 1} | dict(zip(GRID, values, strict=True))
        )
        for values in product(*GRID.values())
    ]


def misfit(errors: np.ndarray) -> float:
    """The sum of squared differences from people's curves."""
    return float(((errors - people()) ** 2).sum())


def lesson() -> Lesson:
    """The curves at every point of the grid."""
    every = [curves(settings).round(3) for settings in grid()]
    best, human = min(every, key=misfit), people()
    model_order, human_order = (
        ", ".join(np.array(list(TYPES))[each.mean(axis=1).argsort()]) for each in (best, human)
    )
    return Lesson(
        name="six-types",
        title="Shepard's six problems",
        setting="Eight stimuli differ in shape, shade and size. There are just six different ways "
        "to divide them into two groups of four, which are shown here. A learner sees one stimulus "
        "at a time, guesses its group, and is told the answer.",
        question="Which problem do people find hardest?",
        options=[f"Type {name}" for name in TYPES],
        answer=int(human.mean(axis=1).argmax()),
        result=f"From easiest to hardest, people's order is {human_order}. The fitted model's is "
        f"{model_order}.",
        task="Move the sliders until the model's lines lie on people's dots. Then press Fit.",
        reason=[
            "The rational model treats the label as one more feature, and predicts it from the "
            "clusters that the stimulus resembles. Type I needs only two clusters. In type VI, "
            "stimuli that differ in one feature never share a label, so resemblance misleads and "
            "each must be learned alone.",
            "People find type II easier than types III to V. The usual account is that they attend "
            "to its two relevant features and ignore the third. The model has no attention, and "
            "does not always agree.",
            "The model has one particle, and its best sum of squared differences here is "
            f"{misfit(best):.2f}. People's errors are from Nosofsky, Gluck, Palmeri, McKinley and "
            "Glauthier (1994).",
        ],
        link=("See learning curves on real text", address("Learn", tab="Scores", at=20_000)),
        data={
            "types": TYPES,
            "people": human.tolist(),
            "sliders": [
                {"title": RationalFilterSettings.model_fields[name].title, "values": values}
                for name, values in GRID.items()
            ],
            "curves": [each.tolist() for each in every],
        },
    )
