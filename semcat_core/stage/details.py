"""What the stage shows of single documents, which is too costly to record for all of them."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from semcat_core.archive.data import SavedDataset
from semcat_core.archive.excerpts import Excerpt, Excerpts
from semcat_core.engine.replay import NotReproduced
from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures.view import View
from semcat_core.learners.base import Decision

_MOST_REASONS = 3
_LEAST_SHARE = 0.1  # of the strongest reason's weight


def moment(view: View) -> dict[str, Any]:
    """Each learner's exact names, scores and categories at a document."""
    panels = [exact_panel(view, label) for label in view.run.labels]
    return {"position": view.position, "panels": panels}


def exact_panel(view: View, label: str) -> dict[str, Any]:
    """One learner's part of a ``moment``."""
    snapshot, categories = view.snapshot(label), view.categories(label).values()
    return {
        "categories": {each.identity: (each.number, each.name) for each in categories},
        "scores": finite(
            view.run.scores(label, view.position, chances=False) if categories else {}
        ),
        "identities": snapshot.word_identities.tolist(),
    }


def close_ups(
    run: SharedRun, positions: Iterable[int], *, sentences: bool = True
) -> list[dict[str, Any]]:
    """For some documents, the sentence and the words that decided each learner's choice."""
    wanted = np.array(sorted({at for at in positions if 0 < at <= len(run)}), int)
    found = sources(run, wanted) if sentences else None
    return [
        {
            "position": position,
            "source": found[row] if found else None,
            "reasons": [_reasons_at(run, label, position) for label in run.labels],
        }
        for row, position in enumerate(wanted.tolist())
    ]


def sources(run: SharedRun, positions: np.ndarray) -> list[list[str] | None] | None:
    """For each document, its title and its sentence before, at and after the target."""
    dataset, origins = run.dataset, run.documents.origins[positions - 1]
    if isinstance(dataset, SavedDataset):
        excerpts = dataset.excerpts
    else:
        excerpts = Excerpts.of(dataset.corpus, origins) if dataset.corpus else None
    if excerpts is None:
        return None
    found = map(excerpts.at, origins.tolist())
    return [_pieces(excerpt) if excerpt else None for excerpt in found]


def finite(scores: Mapping[str, float]) -> dict[str, float]:
    """The scores that JSON can hold."""
    return {key: float(value) for key, value in scores.items() if math.isfinite(value)}


def deciding_words(decision: Decision) -> list[tuple[str, str]]:
    """The kind and word of the parts that did most for the chosen category, the strongest first.

    A feature is set against the best other category, and counts only if the chosen one had seen
    it. Otherwise its lead is only smoothing.
    """
    is_chosen = decision.candidates == decision.chosen
    if not is_chosen.any():
        return []
    row = int(is_chosen.argmax())
    weights = decision.terms[row].astype(float)
    if decision.unit != "votes":
        if is_chosen.all():
            return []
        weights = weights - decision.terms[np.where(is_chosen, -1, decision.probabilities).argmax()]
    if decision.counts is not None:
        weights = np.where(decision.counts[row] > 0, weights, 0)
    totals: dict[tuple[str, str], float] = {}
    for part, weight in zip(decision.parts, weights.tolist(), strict=True):
        if part.word and weight > 0:
            totals[part.kind, part.word] = totals.get((part.kind, part.word), 0) + weight
    ranked = sorted(totals, key=lambda part: -totals[part])[:_MOST_REASONS]
    return [part for part in ranked if totals[part] >= _LEAST_SHARE * totals[ranked[0]]]


def _reasons_at(run: SharedRun, label: str, position: int) -> dict[str, Any] | None:
    settings = run.tracks[label].settings
    if settings.batch or not settings.explains:
        return None
    try:
        decision = run.snapshot(label, position).decision
    except NotReproduced:  # The file has the moves, and the page says why it has no more.
        return None
    if decision is None:
        return None
    return {"votes": decision.unit == "votes", "parts": deciding_words(decision)}


def _pieces(excerpt: Excerpt) -> list[str]:
    pieces, previous = [excerpt.title, "", "", ""], "("
    for place, form in enumerate(excerpt.forms):
        is_attached = form[:1] in ".,;:!?)]'" or form == "n't" or previous in ("(", "[")
        pieces[1 if place <= excerpt.target else 3] += "" if is_attached else " "
        pieces[2 + (place > excerpt.target) - (place < excerpt.target)] += form
        previous = form
    return pieces
