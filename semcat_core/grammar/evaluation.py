"""Precision, recall and F1 of matches whose true rules are given."""

from collections.abc import Sequence

import pandas as pd

_MEASURES = ["precision", "recall", "f1"]


def confusion(true: Sequence[str], given: Sequence[str], rules: Sequence[str]) -> pd.DataFrame:
    """Counts by true rule (rows) and given rule (columns), in the order of ``rules``.

    A fragment whose true rule is "" is left out, and so is a rule that is neither true nor given.
    """
    pairs = pd.DataFrame({"true": true, "given": given}).query("true != ''")
    met = {*pairs["true"], *pairs["given"]}
    names = [rule for rule in rules if rule in met] + sorted(met - set(rules))
    counts = pd.crosstab(pairs["true"], pairs["given"])
    return counts.reindex(index=names, columns=names, fill_value=0)


def rule_scores(counts: pd.DataFrame) -> pd.DataFrame:
    """The scores of each rule of a confusion matrix. 0 out of 0 counts as 0."""
    right, true, given = counts.to_numpy().diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    measures = right / given, right / true, 2 * right / (true + given)
    table = pd.DataFrame({"fragments": true, **dict(zip(_MEASURES, measures, strict=True))})
    return table.fillna(0.0).rename_axis("rule")


def weighted_scores(counts: pd.DataFrame) -> dict[str, float]:
    """The means of the rules' scores, each rule weighted by its number of true fragments."""
    table = rule_scores(counts)
    shares = table["fragments"] / table["fragments"].sum()
    return {measure: float(shares @ table[measure]) for measure in _MEASURES}
