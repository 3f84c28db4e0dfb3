"""How well induced senses match true ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from semcat_core.corpus.corpus import Corpus
from semcat_core.progress import Progress, portion, silent
from semcat_core.senses.cache import load_features
from semcat_core.senses.features import TooManyComponents
from semcat_core.senses.induction import induce_senses
from semcat_core.senses.settings import FeatureSettings, Method
from semcat_core.senses.uses import Uses

Outcome = Literal["failed", "poor", "uncertain", "partial", "succeeded"]

POOR_ARI, GOOD_ARI = 0.1, 0.5
_SHUFFLES, _SIGNIFICANCE = 999, 0.05


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The paper's table and verdict, and the usual scores, over the labelled uses."""

    table: pd.DataFrame  # clusters × true senses: numbers of uses
    ari: float
    v_measure: float

    @property
    def majority(self) -> pd.Series:
        """Each cluster's most frequent true sense. A tie goes to the more frequent overall."""
        return self.table.idxmax(axis=1)

    @property
    def failed(self) -> bool:
        """The paper's test: whether every cluster has the same majority sense."""
        return self.majority.nunique() == 1

    @cached_property
    def p_value(self) -> float:
        """How often clusters of these sizes match the senses as well, in 999 seeded shuffles."""
        from scipy.stats import random_table

        counts = self.table.to_numpy()
        shuffled = random_table(counts.sum(axis=1), counts.sum(axis=0), seed=0).rvs(_SHUFFLES)
        # With the sizes fixed, ARI rises with the sum of the squared cells.
        as_good = (shuffled**2).sum(axis=(1, 2)) >= (counts**2).sum()
        return float((as_good.sum() + 1) / (_SHUFFLES + 1))

    @property
    def outcome(self) -> Outcome:
        """How far induction succeeded. The paper's test alone passes with one stray use."""
        if self.failed:
            return "failed"
        if self.ari < POOR_ARI:
            return "poor"
        if self.p_value > _SIGNIFICANCE:
            return "uncertain"
        return "partial" if self.ari < GOOD_ARI else "succeeded"

    @property
    def accuracy(self) -> float:
        """The share of uses whose sense is their cluster's majority."""
        return float(self.table.max(axis=1).sum() / self.table.sum().sum())

    @property
    def baseline(self) -> float:
        """The accuracy of one cluster for all uses, whose ARI and V-measure are 0."""
        return float(self.table.sum().max() / self.table.sum().sum())


def evaluate_senses(clusters: np.ndarray, senses: Sequence[str]) -> Evaluation:
    """Compare clusters with true senses, leaving out the uses whose sense is ""."""
    from sklearn.metrics import adjusted_rand_score, v_measure_score

    truth = np.array(senses, object)
    clusters, truth = clusters[truth != ""], truth[truth != ""]
    table = pd.crosstab(clusters, truth, rownames=["cluster"], colnames=["sense"])
    table = table[table.sum().sort_values(ascending=False, kind="stable").index]
    ari, v_measure = adjusted_rand_score(truth, clusters), v_measure_score(truth, clusters)
    return Evaluation(table, float(ari), float(v_measure))


def score_by_count(
    corpus: Corpus,
    settings: FeatureSettings,
    uses: Uses,
    method: Method,
    counts: Sequence[int],
    progress: Progress = silent,
) -> dict[int, Evaluation]:
    """Induce the true number of senses with each number of components that the corpus allows."""
    scores, ends = {}, np.cumsum(counts) / sum(counts)
    for count, end in zip(counts, ends, strict=True):
        stage = portion(progress, end - count / sum(counts), end)
        stage(0, f"Trying {count:,} components")
        try:
            features = load_features(corpus, settings.model_copy(update={"count": count}), stage)
        except TooManyComponents:
            continue
        clusters = induce_senses(features, uses, method, portion(stage, 1, 1)).cut(uses.sense_count)
        scores[count] = evaluate_senses(clusters, uses.senses)
    return scores
