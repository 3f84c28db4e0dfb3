"""A learner's words beside human norms. Every word of the norms keeps its row."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from semcat_core.archive.data import corpus_facts
from semcat_core.corpus.audit import typicality_ends
from semcat_core.corpus.gold.norms import matched
from semcat_core.corpus.gold.standard import Gold
from semcat_core.engine.acquisition import settled_words
from semcat_core.engine.shared_run import SharedRun
from semcat_core.metrics.statistics import rank_correlation
from semcat_core.metrics.words import graded_membership

LEARNED = "learned"
APART = "never with a fellow member"
UNSETTLED = "never settled"
MISPLACED = "settled in a wrong category"
NEVER = (APART, UNSETTLED, MISPLACED)
NO_VALUE, NO_TARGET, LONE = "has no value", "is not a target", "is its category's only target"


MostTypical = Literal["highest", "lowest"]
"""Which end of a rating scale is typical."""


class Comparison(NamedTuple):
    """A learner beside one set of norms."""

    # A row for each of the norms': `word`, `human` (as in the norms), `model`, `status`,
    # `mentions`, `documents`, `target` (its number, or -1) and, for typicality, `category`.
    words: pd.DataFrame
    correlations: pd.DataFrame
    sign: int = 1  # -1 if `human` is negated before it is correlated


def typicality(
    run: SharedRun, label: str, ratings: pd.DataFrame, most_typical: MostTypical = "highest"
) -> Comparison:
    """Graded membership at the end of a run, against ratings of `word`, `category` and `human`.

    Correlations are inside categories, so they ask which of its members are the more typical.
    They are positive if typical words are good members, whichever way the scale runs.
    """
    words, weights = _joined(run, ratings), run.snapshot(label, len(run)).weights
    for _, rows in words[words["target"] >= 0].groupby("category"):
        members, places = np.unique(rows["target"], return_inverse=True)
        membership = graded_membership(weights, members)[places]
        status = np.where(membership > 0, LEARNED, APART) if len(members) > 1 else LONE
        words.loc[rows.index, "model"], words.loc[rows.index, "status"] = membership, status
    return _compared(words, "category", _sign(most_typical))


def acquisition(
    run: SharedRun, label: str, ages: pd.DataFrame, *, rightly: bool = True
) -> Comparison:
    """The document at which each word settled, against ages of `word` and `human`.

    With ``rightly``, a word of the gold standard counts as learned only if one of its gold
    categories is the commonest among the other words of its cluster. Words that were never
    learned rank last, together.
    """
    words, (positions, is_misplaced) = _joined(run, ages), settled_words(run, label)
    is_target = words["target"] >= 0
    targets = words.loc[is_target, "target"].to_numpy()
    causes = [positions[targets] == 0, rightly & is_misplaced[targets]]
    status = np.select(causes, [UNSETTLED, MISPLACED], LEARNED)
    words.loc[is_target, "model"] = np.where(status == LEARNED, positions[targets], len(run) + 1)
    words.loc[is_target, "status"] = status
    return _compared(words, None)


def gold_ratings(run: SharedRun) -> pd.DataFrame | None:
    """The ratings of the run's own gold standard, if it has any, on the scale of its file."""
    rated: Mapping[tuple[str, str], float] = run.dataset.gold.typicality if run.dataset.gold else {}
    sign = _sign(run.spec.data.most_typical)
    rows = [(*key, sign * value) for key, value in sorted(rated.items())]
    return pd.DataFrame(rows, columns=["word", "category", "human"]) if rows else None


def scale_ends(ratings: pd.DataFrame, most_typical: MostTypical) -> str:
    """A sentence that shows the direction of a scale by its most and least typical words."""
    rated = ratings.dropna().set_index(["word", "category"])["human"] * _sign(most_typical)
    return typicality_ends(Gold({}, rated.to_dict()), most_typical)


def by_category(found: Comparison) -> pd.DataFrame:
    """The correlation inside each category of the ratings, without and with the control."""
    rows = []
    for category, own in compared_rows(found.words).groupby("category"):
        both = own["model"], found.sign * own["human"]
        controlled, _ = rank_correlation(*both, own[["mentions", "documents"]])
        rows.append((category, *rank_correlation(*both)[0], controlled.value))
    return pd.DataFrame(rows, columns=["category", "rho", "low", "high", "n", "rho_controlled"])


def language_of(run: SharedRun) -> str:
    """The language by whose rules the words of norms are folded."""
    facts = corpus_facts(run.dataset)
    return facts.language if facts else "en"


def compared_rows(words: pd.DataFrame) -> pd.DataFrame:
    """The rows that have both a human value and the learner's."""
    return words[words["status"].isin([LEARNED, *NEVER])]


def _sign(most_typical: MostTypical) -> int:
    return -1 if most_typical == "lowest" else 1


def _joined(run: SharedRun, norms: pd.DataFrame) -> pd.DataFrame:
    """The norms with each word's target number, or -1, and how frequent it is."""
    documents, facts = run.documents, corpus_facts(run.dataset)
    numbers = documents.target_numbers
    words = norms.reset_index(drop=True)
    names = words["word"].map(matched(words["word"], numbers))
    targets = np.array([numbers.get(name, -1) for name in names], int)
    seen = np.append(np.bincount(documents.targets, minlength=len(numbers)), 0)[targets]
    mentions = names.map(facts.mentions).fillna(0).astype(int) if facts and facts.mentions else seen
    return words.assign(
        word=names.fillna(words["word"]),
        target=targets,
        mentions=mentions,
        documents=seen,
        model=np.nan,
        status=NO_TARGET,
    )


def _compared(words: pd.DataFrame, group: str | None, sign: int = 1) -> Comparison:
    words.loc[words["human"].isna(), "status"] = NO_VALUE
    every, rows = compared_rows(words), []
    for scope, chosen in {"all": every, LEARNED: every[every["status"] == LEARNED]}.items():
        groups = chosen[group].factorize()[0] if group else None
        # Under a cap on documents, what a learner saw of a word is not how frequent the word is.
        for controls in (None, chosen[["mentions", "documents"]]):
            rho, p = rank_correlation(chosen["model"], sign * chosen["human"], controls, groups)
            rows.append(("model", scope, controls is not None, *rho, p))
        if scope == "all":
            rho, p = rank_correlation(chosen["mentions"], sign * chosen["human"], None, groups)
            baseline = ("frequency", scope, False, *rho, p)
    columns = ["predictor", "words", "controlled", "rho", "low", "high", "n", "p"]
    return Comparison(words, pd.DataFrame([*rows, baseline], columns=columns), sign)
