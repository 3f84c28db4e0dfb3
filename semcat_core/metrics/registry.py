"""The table of metrics. Every list of scores, in tables, charts and reports, comes from it.

To add a metric, add an entry to ``_TABLE``.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from semcat_core.metrics.clustering import Classes, Clustering, Comparison, harmonic_mean
from semcat_core.metrics.information import adjusted_mutual_information

REFERENCES = {
    "Frermann & Lapata, 2014": "Frermann, L., & Lapata, M. (2014). Incremental Bayesian learning "
    "of semantic categories. Proceedings of EACL 2014, 249–258.",
    "Lang & Lapata, 2011": "Lang, J., & Lapata, M. (2011). Unsupervised semantic role induction "
    "with graph partitioning. Proceedings of EMNLP 2011, 1320–1331.",
    "Rosenberg & Hirschberg, 2007": "Rosenberg, A., & Hirschberg, J. (2007). V-measure: A "
    "conditional entropy-based external cluster evaluation measure. Proceedings of EMNLP-CoNLL "
    "2007, 410–420.",
    "Vinh, Epps & Bailey, 2010": "Vinh, N. X., Epps, J., & Bailey, J. (2010). Information "
    "theoretic measures for clusterings comparison. Journal of Machine Learning Research, 11, "
    "2837–2854.",
}


@dataclass(frozen=True)
class Metric:
    """A number that describes a clustering, and how to present it."""

    key: str  # its column in tables. A score's chance level is under key + "_chance".
    title: str
    description: str
    compute: Callable[[Any], float]  # from a Comparison, or without gold from a Clustering
    needs_gold: bool = True  # If so it is a score, and higher is better.
    headline: bool = False  # It leads tables, is tuned on, and is named in a report's methods.
    curve: bool = False  # Experiments keep it at every evaluation point.
    in_paper: bool = False  # The BayesCat paper plots it.
    bounds: tuple[float, float | None] = (0, 1)
    chance: float | None = None  # its chance level, if that is known without shuffling
    citation: str = ""  # a key of REFERENCES


_TABLE = (
    Metric(
        "clusters",
        "Number of clusters",
        "How many categories are some word's hard category.",
        lambda clustering: len(clustering.sizes),
        needs_gold=False,
        curve=True,
        in_paper=True,
        bounds=(0, None),
    ),
    Metric(
        "size_variance",
        "Variance of cluster sizes",
        "How unequal the clusters are. A few huge ones make it large.",
        lambda clustering: float(clustering.sizes.var()) if len(clustering.sizes) else 0.0,
        needs_gold=False,
        curve=True,
        in_paper=True,
        bounds=(0, None),
    ),
    Metric(
        "pc_f1",
        "PC-F1",
        "The harmonic mean of purity and collocation.",
        lambda match: harmonic_mean(match.purity, match.collocation),
        headline=True,
        curve=True,
        in_paper=True,
        citation="Lang & Lapata, 2011",
    ),
    Metric(
        "purity",
        "Purity",
        "The share of words that are in their cluster's commonest gold class.",
        lambda match: match.purity,
    ),
    Metric(
        "collocation",
        "Collocation",
        "The share of words that are in their gold class's commonest cluster.",
        lambda match: match.collocation,
    ),
    Metric(
        "v_measure",
        "V-measure",
        "The harmonic mean of homogeneity (clusters hold one class) and completeness (classes "
        "lie in one cluster), both measured by entropy. It favours many small clusters.",
        lambda match: harmonic_mean(match.homogeneity, match.completeness),
        headline=True,
        curve=True,
        citation="Rosenberg & Hirschberg, 2007",
    ),
    Metric(
        "homogeneity",
        "Homogeneity",
        "How far each cluster holds one gold class, measured by entropy.",
        lambda match: match.homogeneity,
    ),
    Metric(
        "completeness",
        "Completeness",
        "How far each gold class lies in one cluster, measured by entropy.",
        lambda match: match.completeness,
    ),
    Metric(
        "cluster_f1",
        "Cluster-F1",
        "Each word is given a gold class through its clusters, and F1 is averaged over the "
        "classes. Singletons score 1, so read it beside its chance level.",
        lambda match: match.soft_by_class.f1.mean(),
        headline=True,
        curve=True,
        in_paper=True,
        citation="Frermann & Lapata, 2014",
    ),
    Metric(
        "cluster_precision",
        "Cluster precision",
        "The precision behind Cluster-F1, averaged over the gold classes.",
        lambda match: match.soft_by_class.precision.mean(),
    ),
    Metric(
        "cluster_recall",
        "Cluster recall",
        "The recall behind Cluster-F1, averaged over the gold classes.",
        lambda match: match.soft_by_class.recall.mean(),
    ),
    Metric(
        "cluster_f1_hard",
        "Cluster-F1 (hard)",
        "Cluster-F1 from each word's hard category alone.",
        lambda match: match.hard_by_class.f1.mean(),
        curve=True,
    ),
    Metric(
        "ami",
        "AMI",
        "Adjusted mutual information: 1 for the gold standard itself and 0 for chance, however "
        "many clusters there are.",
        lambda match: adjusted_mutual_information(match.clustering.labels, match.classes.primary),
        headline=True,
        curve=True,
        bounds=(-1, 1),
        chance=0.0,
        citation="Vinh, Epps & Bailey, 2010",
    ),
)

METRICS = {metric.key: metric for metric in _TABLE}


def metric_keys(**wanted: bool) -> tuple[str, ...]:
    """The keys of the metrics that have these flags, in the table's order.

    >>> metric_keys(headline=True)
    ('pc_f1', 'v_measure', 'cluster_f1', 'ami')
    """
    return tuple(
        key
        for key, metric in METRICS.items()
        if all(getattr(metric, flag) == value for flag, value in wanted.items())
    )


def size_statistics(labels: np.ndarray) -> dict[str, float]:
    """The metrics that need no gold standard, from each word's hard cluster (negative if unmet)."""
    clustering = Clustering(labels)
    return {key: METRICS[key].compute(clustering) for key in metric_keys(needs_gold=False)}


def score(
    labels: np.ndarray, weights: np.ndarray, classes: Classes, *, chances: bool = True
) -> dict[str, float]:
    """Every score of a clustering, and then each chance level under ``KEY_chance``.

    Args:
        labels: (words,) the hard clusters, negative for words not yet met.
        weights: (words, clusters) the soft memberships.
        classes: The gold classes of the same words.
        chances: Whether to give the chance levels, which take most of the time.
    """
    metrics = [metric for metric in METRICS.values() if metric.needs_gold]
    clustering = Clustering(labels, weights)
    match = Comparison(clustering, classes)
    scores = {metric.key: float(metric.compute(match)) for metric in metrics}
    if not chances:
        return scores
    shuffles = [Comparison(clustering, shuffled) for shuffled in classes.shuffles]
    for metric in metrics:
        chance = metric.chance
        if chance is None:
            chance = float(np.mean([metric.compute(shuffle) for shuffle in shuffles]))
        scores[f"{metric.key}_chance"] = chance
    return scores
