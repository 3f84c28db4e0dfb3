"""What the benchmarks of the learners share: their data, and one timed run."""

import argparse
import os
import time
from pathlib import Path

import numpy as np

from semcat_core.corpus.dataset import Dataset, DataSpec, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.windows import WindowOptions
from semcat_core.engine.orders import arrange
from semcat_core.engine.scoring import Scorer
from semcat_core.engine.track import compile_kernels
from semcat_core.learners.base import LearnerSettings, Snapshot
from semcat_core.learners.whispers.learner import Whispers
from semcat_core.learners.whispers.settings import WhispersSettings

PAIRS = {
    "sample": (None, "fountain2010_single.csv"),
    "wikipedia": ("wikipedia", "fountain2010_single.csv"),
    "childes": ("childes.jsonl.xz", "huebner_childes.csv"),
}


def make_parser(description: str) -> argparse.ArgumentParser:
    """A command line that takes the data's folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="holds wikipedia/, childes.jsonl.xz and norms/")
    return parser


def pair_spec(data: Path, name: str, max_per_target: int | None = 200) -> DataSpec:
    """Where a corpus and its usual norms are."""
    corpus, norms = PAIRS[name]
    return DataSpec(
        corpus=data / corpus if corpus else None,
        gold=data / "norms" / norms,
        windows=WindowOptions(max_per_target=max_per_target),
    )


def load_pair(data: Path, name: str, max_per_target: int | None = 200) -> Dataset:
    """A corpus with its usual norms."""
    return load_dataset(pair_spec(data, name, max_per_target))


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def shuffled(dataset: Dataset, seed: int = 0) -> Documents:
    """The documents in a seeded order."""
    return arrange(dataset.documents, "shuffled", seed, None)


def _cpu_seconds() -> float:
    """Those of this process, and of its children that have ended, such as LDA's sampler."""
    return time.process_time() + os.times().children_user + os.times().children_system


def timed(settings: LearnerSettings, documents: Documents, seed: int = 0) -> tuple[Snapshot, float]:
    """A learner's last snapshot, and the CPU seconds of its learning."""
    compile_kernels(settings)
    learner = settings.build(documents, seed)
    began = _cpu_seconds()
    learner.advance(len(documents))
    seconds = _cpu_seconds() - began
    return learner.snapshot(), seconds


def mean_scores(settings: LearnerSettings, dataset: Dataset, seeds: int) -> dict[str, float]:
    """Scores and documents a second, as means over seeds of both the order and the learner."""
    scorer, rows = Scorer(dataset.documents.target_words, dataset.gold), []
    for seed in range(seeds):
        snapshot, seconds = timed(settings, shuffled(dataset, seed), seed)
        rows.append(scorer(snapshot) | {"speed": snapshot.position / seconds})
    return _means(rows)


def best_whispers(dataset: Dataset, seeds: int) -> dict[str, float]:
    """The mean scores of whichever Chinese Whispers has the best AMI: 5, 7 or 10 neighbours.

    Its final classes come from the final graph alone, so it need not read up to them.
    """
    scorer, means = Scorer(dataset.documents.target_words, dataset.gold), []
    for neighbours in (5, 7, 10):
        rows = []
        for seed in range(seeds):
            learner = Whispers(dataset.documents, WhispersSettings(neighbours=neighbours), seed)
            learner.skip_to_end()
            rows.append(scorer(learner.snapshot()))
        means.append(_means(rows))
    return max(means, key=lambda scores: scores["ami"])


def _means(rows: list[dict[str, float]]) -> dict[str, float]:
    return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}
