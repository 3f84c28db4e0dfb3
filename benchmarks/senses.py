"""ICA components and word senses: their quality, and their speed beside scikit-learn's.

python -m benchmarks.senses DATA_DIR {quality,pseudo,speed}

DATA_DIR holds wikipedia/, senses/coarsewsd20.csv and norms/fountain2010_single.csv.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import FastICA

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.gold.standard import read_gold
from semcat_core.corpus.reading import read_corpus
from semcat_core.senses.cache import load_features
from semcat_core.senses.cooccurrence import count_pairs, weigh
from semcat_core.senses.evaluation import evaluate_senses
from semcat_core.senses.features import fit_features, kurtosis
from semcat_core.senses.induction import induce_senses
from semcat_core.senses.settings import FeatureSettings
from semcat_core.senses.uses import Uses, pseudo_word, read_uses

PAPER = FeatureSettings().for_method("paper")
PAIRS, FEWEST_USES = 30, 40


def compare(corpus: Corpus, words: Sequence[Uses]) -> None:
    """Print the mean scores of both methods, of k-means on best's vectors and of one cluster."""
    best, paper, rows = load_features(corpus), load_features(corpus, PAPER), []
    for uses in words:
        tree, count = induce_senses(best, uses), uses.sense_count
        clusterings = {
            "best": tree.cut(count),
            "best, suggested number": tree.cut(tree.suggested),
            "k-means": KMeans(count, n_init=5, random_state=0).fit_predict(tree.contexts),
            "paper": induce_senses(paper, uses, "paper").cut(count),
            "one cluster": tree.cut(1),
        }
        for name, clusters in clusterings.items():
            found = evaluate_senses(clusters, uses.senses)
            rows.append((name, found.ari, found.v_measure, found.accuracy, found.failed))
    table = pd.DataFrame(rows, columns=["method", "ARI", "V-measure", "accuracy", "failed"])
    means = table.groupby("method", sort=False).mean()
    print(means.assign(failed=(means.failed * len(words)).round().astype(int)).round(3))


def quality(data: Path) -> None:
    compare(read_corpus(data / "wikipedia"), [*read_uses(data / "senses/coarsewsd20.csv").values()])


def pseudo(data: Path) -> None:
    """Random pairs of everyday nouns, in Wikipedia and in the sample."""
    nouns = read_gold(data / "norms/fountain2010_single.csv").words
    for name, path in (("Wikipedia", data / "wikipedia"), ("The sample", None)):
        corpus, random = read_corpus(path), np.random.default_rng(1)
        counts = dict(zip(corpus.lemmas, corpus.lemma_counts, strict=True))
        usable = [noun for noun in nouns if counts.get(noun, 0) >= FEWEST_USES]
        pairs = random.choice(usable, (PAIRS, 2), replace=False).tolist()
        print(f"{name}, {PAIRS} pseudo-words")
        compare(corpus, [pseudo_word(corpus, *pair) for pair in pairs])


def speed(data: Path) -> None:
    corpus = read_corpus(data / "wikipedia")
    print(f"A corpus of {corpus.word_count:,} words, with the digest {corpus.content_hash[:8]}")
    began = time.perf_counter()
    features = fit_features(corpus, PAPER)
    print(
        f"100 components of {len(features.words):,} words, with the counting: "
        f"{time.perf_counter() - began:.1f} s, "
        f"mean sharpness {features.sharpness.mean():.1f}"
    )
    dense = weigh(count_pairs(corpus, PAPER).counts, "log").toarray()
    began = time.perf_counter()
    sources = FastICA(100, whiten_solver="eigh", tol=1e-3, random_state=0).fit_transform(dense)
    print(
        f"scikit-learn's FastICA, given the dense matrix: {time.perf_counter() - began:.1f} s, "
        f"mean sharpness {kurtosis(sources).mean():.1f}"
    )
    began, reports = time.perf_counter(), list[float]()
    many = fit_features(
        corpus,
        PAPER.model_copy(update={"count": 1000}),
        lambda *_: reports.append(time.perf_counter()),
    )
    print(
        f"1,000 components: {time.perf_counter() - began:.1f} s, {many.settled.sum():,} converged, "
        f"at most {np.diff(reports).max():.1f} s between reports of progress"
    )


def main() -> None:
    parts = {"quality": quality, "pseudo": pseudo, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=parts)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.data)


if __name__ == "__main__":
    main()
