"""The concept learner's lead over the best Chinese Whispers, beside the other learners of words.

python -m benchmarks.concepts DATA_DIR [--wordnet WORDNET_DIR]

With WordNet 3.0's database files it uses held-out categories drawn from them. Without, it uses
the norms that were tuned on, other than those of benchmarks.learners.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import wordnet_norms
from benchmarks.learning import best_whispers, make_parser, mean_scores, pair_spec, print_row
from semcat_core.corpus.dataset import Dataset, DataSpec, load_dataset
from semcat_core.corpus.reading import read_corpus
from semcat_core.corpus.windows import frequent_words
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.ppmi.settings import PpmiSettings
from semcat_core.learners.word_mixture.settings import WordMixtureSettings

SEEDS = 3
OTHER_NORMS = ("rosch1975.csv", "almuhareb_poesio.csv", "troyer1997_animals.csv")
VOCABULARIES = {"wikipedia": 10_000, "childes": 3000}
"""Held-out words are drawn from so many of a corpus's most frequent."""


def with_gold(spec: DataSpec, gold: object) -> Dataset:
    return load_dataset(DataSpec.model_validate(dict(spec) | {"gold": gold}))


def tuned_on(data: Path) -> Iterator[tuple[str, Dataset]]:
    yield "sample, its own", with_gold(pair_spec(data, "sample"), None)
    for norms in OTHER_NORMS:
        yield f"wikipedia, {norms}", with_gold(pair_spec(data, "wikipedia"), data / "norms" / norms)


def held_out(data: Path, wordnet: Path) -> Iterator[tuple[str, Dataset]]:
    for name, count in VOCABULARIES.items():
        spec = pair_spec(data, name)
        words = frequent_words(read_corpus(spec.corpus, spec.reading), spec.windows, count)
        hypernyms = wordnet_norms.lineages(wordnet, words)
        for grain, size in wordnet_norms.GRAINS.items():
            yield f"{name}, {grain}", with_gold(spec, wordnet_norms.draw(hypernyms, size))


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--wordnet", type=Path, help="such as /usr/share/wordnet")
    arguments = parser.parse_args()
    data, wordnet, leads = arguments.data, arguments.wordnet, []
    learners = WordMixtureSettings(), PpmiSettings(), ConceptSettings()
    titles = [learner.title for learner in learners]
    print_row("Data", "Words", "Classes", "Best CW", *titles, "Its categories", "Lead")
    for name, dataset in held_out(data, wordnet) if wordnet else tuned_on(data):
        assert dataset.gold
        words = dataset.documents.target_words
        classes = {dataset.gold.categories[word][0] for word in words}
        whispers = best_whispers(dataset, SEEDS)["ami"]
        scores = [mean_scores(learner, dataset, SEEDS) for learner in learners]
        leads.append(scores[-1]["ami"] - whispers)
        amis = [f"{ami:.3f}" for ami in (whispers, *(each["ami"] for each in scores))]
        found = f"{scores[-1]['clusters']:.0f}"
        print_row(name, len(words), len(classes), *amis, found, f"{leads[-1]:+.3f}")
    print(f"Mean lead {np.mean(leads):+.3f}, least {min(leads):+.3f} (target: +0.030 on each)")


if __name__ == "__main__":
    main()
