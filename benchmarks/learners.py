"""The learners side by side with their defaults, on the three corpora.

python -m benchmarks.learners DATA_DIR
"""

from benchmarks.learning import PAIRS, best_whispers, load_pair, make_parser, mean_scores, print_row
from semcat_core.learners.registry import settings_of

SEEDS = 5
MODELS = ("particle-filter", "whispers", "word-mixture", "concepts", "ppmi")
BEST = "the best whispers"
LEADS = (
    ("word-mixture", "whispers", 0.02),
    ("word-mixture", "particle-filter", 0.15),
    ("concepts", BEST, 0.03),
)
"""A learner, a baseline, and the lead in AMI that it should have."""


def main() -> None:
    data = make_parser(__doc__).parse_args().data
    for name in PAIRS:
        dataset = load_pair(data, name)
        documents = dataset.documents
        print(f"{name}: {len(documents):,} documents of {len(documents.target_words)} targets")
        print_row("Learner", "AMI", "PC-F1", "Categories", "Documents/s")
        found = {model: mean_scores(settings_of(model), dataset, SEEDS) for model in MODELS}
        found[BEST] = best_whispers(dataset, SEEDS)
        for model, scores in found.items():
            figures = "{ami:.3f} {pc_f1:.3f} {clusters:.0f}".format(**scores).split()
            print_row(model, *figures, f"{scores['speed']:,.0f}" if "speed" in scores else "")
        for model, baseline, target in LEADS:
            lead = found[model]["ami"] - found[baseline]["ami"]
            print(f"{model} over {baseline}: {lead:+.3f} (target: {target:+.3f})")


if __name__ == "__main__":
    main()
