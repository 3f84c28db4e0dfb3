"""Lesson 1: one decision, by hand."""

from typing import Any

import numpy as np

from semcat_core.corpus.dataset import TOY, load_dataset
from semcat_core.corpus.documents import Documents
from semcat_core.figures.documents import WHY
from semcat_core.figures.markup import address
from semcat_core.learners.base import Snapshot
from semcat_core.learners.bayescat.settings import GreedySettings
from semcat_core.lessons.lesson import Lesson

GAMMAS = (0.01, 0.1, 1.0, 10.0)

_ASKED = 4  # the document of the question
_CATEGORIES = 4


def lesson() -> Lesson:
    """BayesCat's formula on the toy set, for each document and several values of γ."""
    documents = load_dataset(TOY).documents
    runs = [_decisions(documents, GreedySettings(categories=_CATEGORIES, gamma=g)) for g in GAMMAS]
    default = GAMMAS.index(GreedySettings().gamma)
    rows = runs[default][_ASKED - 1]
    assert [row["members"] for row in rows[:3]] == [documents.words(at)[0] for at in range(3)]
    best = max(rows, key=lambda row: row["probability"])
    lines = [(word, " ".join(words)) for word, words in map(documents.words, range(len(documents)))]
    word, context = lines[_ASKED - 1]
    return Lesson(
        name="decision",
        title="One decision, by hand",
        setting="A learner reads documents: each is a target word and the words around it. It "
        "files each document under a category. It has given its first three a category each.",
        question=f"Now it reads a word that it has never met, {word}, with “{context}”. "
        "Where will it file this document?",
        options=[
            f"With {row['members']}" if row["members"] else "In a new category" for row in rows
        ],
        answer=rows.index(best),
        result=f"That category gets {best['probability']:.0%} of the probability.",
        task="Multiply the fractions in a row yourself. Then choose a later document, and raise γ "
        "until the context words stop mattering.",
        reason=[
            "Each category gets a score: its prior, times the probability of the target in it, "
            "times that of each context word. Dividing by the sum of the scores gives the "
            "probabilities.",
            "Each fraction is a count plus a small constant (α, β or γ), over the total of all "
            "such numerators. This smoothing keeps a word that a category has never seen from "
            "making its score 0. With a small γ, one shared word is strong evidence. With a large "
            "γ, it is hardly any.",
            "This learner always takes the best category. The particle filter draws one by lot, "
            "which is the subject of the next lesson.",
        ],
        link=("See the same arithmetic on real text", address("Learn", tab=WHY, at=2000)),
        data={
            "lines": lines,
            "gammas": GAMMAS,
            "gamma": default,
            "document": _ASKED - 1,
            "runs": runs,
        },
    )


def _decisions(documents: Documents, settings: GreedySettings) -> list[list[dict[str, Any]]]:
    learner, found = settings.build(documents, 0), []
    for position in range(1, len(documents) + 1):
        learner.advance(position)
        found.append(_rows(learner.snapshot(), settings))
    return found


def _rows(snapshot: Snapshot, settings: GreedySettings) -> list[dict[str, Any]]:
    """Each candidate's factors as (count, smoothing, denominator). The toy set repeats no word."""
    decision, documents = snapshot.decision, snapshot.documents
    assert decision and decision.counts is not None
    earlier, rows = snapshot.assignments[:-1], []
    for row, number in enumerate(decision.candidates.tolist()):
        # A new category stands for all the empty ones.
        pooled = settings.categories - len(set(earlier)) if number == decision.new else 1
        smoothing = np.full(len(decision.parts), settings.gamma)
        smoothing[:2] = pooled * settings.alpha, settings.beta
        counts, factors = decision.counts[row], np.exp(decision.terms[row])
        members = dict.fromkeys(
            documents.words(int(at))[0] for at in np.flatnonzero(earlier == number)
        )
        rows.append(
            {
                "members": ", ".join(members),
                "fractions": np.column_stack([counts, smoothing, (counts + smoothing) / factors])
                .round(9)
                .tolist(),
                "score": float(factors.prod()),
                "probability": float(decision.probabilities[row]),
                "isChosen": number == decision.chosen,
            }
        )
    return rows
