"""The concept learner against Chinese Whispers, and its speed beside the particle filter's.

python -m benchmarks.concepts DATA_DIR [--held-out | --curve | --speed]
"""

from pathlib import Path

from benchmarks.learning import PAIRS, load_pair, make_parser, mean_scores, shuffled
from semcat_core.corpus.dataset import Dataset, DataSpec, load_dataset
from semcat_core.corpus.windows import WindowOptions
from semcat_core.engine.scoring import Scorer
from semcat_core.learners.bayescat.settings import FilterSettings
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.whispers.settings import WhispersSettings

SEEDS = 5
RIVALS = {f"CW, {count} neighbours": WhispersSettings(neighbours=count) for count in (5, 7, 10)}
POSITIONS = (100, 300, 1000, 3000, 10_000, 30_000)


def against_whispers(name: str, dataset: Dataset) -> None:
    documents = dataset.documents
    print(f"{name}: {len(documents):,} documents, {len(documents.target_words)} targets")
    ours = mean_scores(ConceptSettings(), dataset, SEEDS)
    theirs = {label: mean_scores(settings, dataset, SEEDS) for label, settings in RIVALS.items()}
    for label, scores in (theirs | {"Concept learner": ours}).items():
        figures = "AMI {ami:.3f}  PC-F1 {pc_f1:.3f}  clusters {clusters:.0f}".format(**scores)
        print(f"  {label:20}{figures}")
    for score, target in (("ami", 0.03), ("pc_f1", 0.0)):
        lead = ours[score] - max(scores[score] for scores in theirs.values())
        print(f"  Lead in {score} over the best CW: {lead:+.3f} (target: {target:+.3f})")


def held_out(data: Path) -> None:
    """Norms that played no part in choosing the defaults."""
    rosch = data / "norms" / "rosch1975.csv"
    for name, corpus, gold in (
        ("sample, its own gold standard", None, None),
        ("sample, Rosch", None, rosch),
        ("wikipedia, Rosch", data / "wikipedia", rosch),
    ):
        spec = DataSpec(corpus=corpus, gold=gold, windows=WindowOptions(max_per_target=200))
        against_whispers(name, load_dataset(spec))


def curve(data: Path) -> None:
    dataset = load_pair(data, "sample")
    documents = shuffled(dataset)
    scorer = Scorer(documents.target_words, dataset.gold)
    print(f"{'AMI at document':20}", *(f"{position:7,}" for position in POSITIONS))
    for label, settings in (RIVALS | {"Concept learner": ConceptSettings()}).items():
        learner, scores = settings.build(documents, 0), []
        for position in POSITIONS:
            learner.advance(position)
            scores.append(scorer(learner.snapshot())["ami"])
        print(f"{label:20}", *(f"{score:7.2f}" for score in scores))


def speed(data: Path) -> None:
    dataset = load_pair(data, "wikipedia")
    ours, theirs = (mean_scores(kind(), dataset, 3) for kind in (ConceptSettings, FilterSettings))
    print(f"{len(dataset.documents):,} documents")
    print(f"Documents/s: {ours['speed']:,.0f} (target: the filter's {theirs['speed']:,.0f})")


def quality(data: Path) -> None:
    for name in PAIRS:
        against_whispers(name, load_pair(data, name))


def main() -> None:
    parser = make_parser(__doc__)
    parts = parser.add_mutually_exclusive_group()
    for flag, part in (("--held-out", held_out), ("--curve", curve), ("--speed", speed)):
        parts.add_argument(flag, dest="part", action="store_const", const=part, default=quality)
    arguments = parser.parse_args()
    arguments.part(arguments.data)


if __name__ == "__main__":
    main()
