"""Chinese Whispers: its quality on Wikipedia, and its speed beside the particle filter's.

python -m benchmarks.whispers DATA_DIR

DATA_DIR holds wikipedia/ and norms/fountain2010_single.csv.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from semcat_core.corpus.dataset import DataSpec, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.windows import WindowOptions
from semcat_core.engine.scoring import Scorer
from semcat_core.engine.track import compile_kernels
from semcat_core.learners.base import LearnerSettings, Snapshot
from semcat_core.learners.bayescat.settings import FilterSettings
from semcat_core.learners.whispers.settings import WhispersSettings

VARIANTS = {
    "5 neighbours (default)": WhispersSettings(),
    "7 neighbours": WhispersSettings(neighbours=7),
    "10 neighbours": WhispersSettings(neighbours=10),
    "linear weighting": WhispersSettings(weighting="linear"),
    "log weighting": WhispersSettings(weighting="log"),
    "never restart": WhispersSettings(restart=False),
}


def learn(settings: LearnerSettings, documents: Documents, seed: int) -> tuple[Snapshot, float]:
    """A learner's last snapshot and its documents per CPU second, on a shuffled stream."""
    compile_kernels(settings)
    documents = documents.take(np.random.default_rng(seed).permutation(len(documents)))
    began = time.process_time()
    learner = settings.build(documents, seed)
    learner.advance(len(documents))
    speed = len(documents) / (time.process_time() - began)
    return learner.snapshot(), speed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    dataset = load_dataset(
        DataSpec(
            corpus=arguments.data / "wikipedia",
            gold=arguments.data / "norms" / "fountain2010_single.csv",
            windows=WindowOptions(max_per_target=200),
        )
    )
    documents = dataset.documents
    scorer = Scorer(documents.target_words, dataset.gold)
    print(f"{len(documents):,} documents, {len(documents.target_words)} targets")
    print(f"{'':24}{'AMI':>7}{'PC-F1':>7}{'clusters':>10}{'documents/s':>13}")
    means = []
    for name, settings in VARIANTS.items():
        rows = []
        for seed in range(arguments.seeds):
            snapshot, speed = learn(settings, documents, seed)
            scores = scorer(snapshot)
            rows.append((scores["ami"], scores["pc_f1"], scores["clusters"], speed))
        means.append(np.mean(rows, axis=0))
        ami, pc_f1, clusters, speed = means[-1]
        print(f"{name:24}{ami:7.3f}{pc_f1:7.3f}{clusters:10.1f}{speed:13,.0f}")
    to_beat = learn(FilterSettings(), documents, 0)[1]
    print(f"Default AMI: {means[0][0]:.3f} (target: 0.30)")
    print(f"Default documents/s: {means[0][3]:,.0f} (target: the filter's {to_beat:,.0f})")


if __name__ == "__main__":
    main()
