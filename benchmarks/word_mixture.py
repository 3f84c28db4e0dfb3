"""What the word mixture's settings and the order of the documents do, on the sample.

python -m benchmarks.word_mixture DATA_DIR
"""

from typing import Any

import numpy as np

from benchmarks.learning import load_pair, make_parser, mean_scores, print_row, timed
from semcat_core.engine.orders import arrange
from semcat_core.engine.scoring import Scorer
from semcat_core.learners.word_mixture.settings import WordMixtureSettings

SEEDS = 5
VARIANTS: list[dict[str, Any]] = [
    {},
    {"strength": 10},
    {"strength": 160},
    {"reach": 5},
    {"memory": 1000},
    {"memory": 5000},
    {"reconsider": 3},
]


def main() -> None:
    dataset = load_pair(make_parser(__doc__).parse_args().data, "sample")
    print_row("Settings", "AMI", "Categories")
    for variant in VARIANTS:
        scores = mean_scores(WordMixtureSettings(**variant), dataset, SEEDS)
        print_row(variant or "Default", f"{scores['ami']:.3f}", f"{scores['clusters']:.0f}")
    scorer, rows = Scorer(dataset.documents.target_words, dataset.gold), []
    for seed in range(SEEDS):
        documents = arrange(dataset.documents, "blocked", seed, dataset.gold)
        scores = scorer(timed(WordMixtureSettings(), documents, seed)[0])
        rows.append((scores["ami"], scores["clusters"]))
    ami, clusters = np.mean(rows, axis=0)
    print_row("Default, in blocked order", f"{ami:.3f}", f"{clusters:.0f}")


if __name__ == "__main__":
    main()
