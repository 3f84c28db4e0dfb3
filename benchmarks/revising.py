"""The preset that revises against batch Gibbs, or with --options the filter's other options.

python -m benchmarks.revising DATA_DIR [--options]
"""

from pathlib import Path

from benchmarks.learning import PAIRS, load_pair, make_parser, mean_scores
from semcat_core.learners.bayescat.settings import (
    REVISING,
    FilterSettings,
    GibbsSettings,
    GreedySettings,
)

SEEDS = 5
BATCH = GibbsSettings(categories=REVISING.categories)
OPTIONS = {
    "The paper's filter": FilterSettings(),
    "Stratified": FilterSettings(resampling="stratified"),
    "Systematic": FilterSettings(resampling="systematic"),
    "Residual": FilterSettings(resampling="residual"),
    "Resample below 0.5": FilterSettings(resample_below=0.5),
    "One particle": FilterSettings(particles=1),
    "Greedy": GreedySettings(),
    "One particle, 30 revisits, lag 100": FilterSettings(particles=1, revisits=30, lag=100),
    "One particle, 30 revisits": FilterSettings(particles=1, revisits=30),
    "Ten particles, 3 revisits": FilterSettings(particles=10, revisits=3),
}


def against_gibbs(data: Path) -> None:
    print(f"Mean AMI of {SEEDS} seeds, K = {REVISING.categories}")
    for name in PAIRS:
        dataset = load_pair(data, name)
        ours = mean_scores(REVISING, dataset, SEEDS)
        print(f"{name}: revising {ours['ami']:.3f}, {ours['speed']:,.0f} documents/s")
        batch = mean_scores(BATCH, dataset, SEEDS)["ami"]
        print(f"  Gibbs {batch:.3f}: {ours['ami'] - batch:+.3f} (target: -0.020 or more)")


def options(data: Path) -> None:
    dataset = load_pair(data, "sample")
    print(f"{'The sample, means of 5 seeds':36}{'AMI':>7}{'PC-F1':>7}{'documents/s':>13}")
    for name, settings in OPTIONS.items():
        scores = mean_scores(settings, dataset, SEEDS)
        print(f"{name:36}{scores['ami']:7.3f}{scores['pc_f1']:7.3f}{scores['speed']:13,.0f}")


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--options", action="store_true")
    arguments = parser.parse_args()
    (options if arguments.options else against_gibbs)(arguments.data)


if __name__ == "__main__":
    main()
