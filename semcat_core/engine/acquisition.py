"""When a learner acquires each gold class, and when each word settles."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from semcat_core.corpus.clock import with_times
from semcat_core.engine.frames import apply_moves
from semcat_core.engine.history import evaluation_points
from semcat_core.engine.scoring import Scorer
from semcat_core.engine.shared_run import SharedRun
from semcat_core.errors import InputError
from semcat_core.learners.base import UNMET
from semcat_core.metrics.classes import CRITERION, acquired_at, best_match, chance_match
from semcat_core.metrics.words import settling
from semcat_core.progress import Progress, portion, silent


class Settled(NamedTuple):
    """How each target ended up. Both arrays are (targets,)."""

    positions: np.ndarray  # the document at which it settled, or 0 if it never did
    is_misplaced: np.ndarray  # it settled among words of other gold classes


def class_scores(scorer: Scorer, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each gold class's F1 and chance level, given (targets,) hard categories or identities."""
    own = labels[scorer.words]
    numbers = np.where(own == UNMET, UNMET, np.unique(own, return_inverse=True)[1])
    return best_match(numbers, scorer.classes), chance_match(numbers, scorer.classes)


def class_curves(run: SharedRun, position: int, progress: Progress = silent) -> pd.DataFrame:
    """The table of classes.csv: each learner's F1 for each gold class, up to a position."""
    rows, position = [], run.checked(position)
    for place, label in enumerate(run.labels if run.scorer.has_gold else ()):
        part = portion(progress, place / len(run.labels), (place + 1) / len(run.labels))
        for point, labels in _hard_categories(run, label, position, part):
            scores = zip(run.scorer.class_names, *class_scores(run.scorer, labels), strict=True)
            rows += [(label, point, *each) for each in scores]
    table = pd.DataFrame(rows, columns=["model", "documents", "class", "f1", "chance"])
    return with_times(table, run.clock)


def acquired_classes(
    run: SharedRun, curves: pd.DataFrame, criterion: float = CRITERION
) -> pd.DataFrame:
    """When each incremental learner acquired each class of a whole run's ``class_curves``."""
    rows = []
    for (label, name), curve in curves.groupby(["model", "class"], sort=False):
        if not run.tracks[label].settings.batch:
            points, f1, chance = curve[["documents", "f1", "chance"]].to_numpy().T
            at = acquired_at(points, f1, chance, criterion)
            rows.append((label, name, 0 if at is None else int(points[at]), f1[-1]))
    table = pd.DataFrame(rows, columns=["model", "class", "documents", "final_f1"])
    table = with_times(table, run.clock)
    return table.assign(documents=table["documents"].astype("Int64").replace(0, pd.NA))


def settled_words(run: SharedRun, label: str) -> Settled:
    """When each word settled in the whole run, as ``metrics.words.settling`` defines it.

    A word of the gold standard is misplaced unless one of its classes is the commonest among the
    other words of its final category.
    """
    track = run.tracks[label]
    if track.settings.batch:
        raise InputError(
            "A batch learner reads everything at once, so no word comes early or late."
        )
    if not track.follow_words:
        raise InputError("This run kept no record of when its words changed category.")
    run.reach(len(run))
    moves, final = track.history.moves(), run.snapshot(label, len(run)).word_identities
    moves = moves[np.argsort(moves[:, 1], kind="stable")]
    bounds = np.searchsorted(moves[:, 1], np.arange(len(final) + 1))
    positions, homes = np.zeros(len(final), np.int64), np.full(len(final), UNMET)
    for word in range(len(final)):
        own = moves[bounds[word] : bounds[word + 1]]
        if found := settling(own[:, 0], own[:, 2], len(run)):
            positions[word], homes[word] = found
    return Settled(positions, (positions > 0) & _is_misplaced(run.scorer, homes, final))


def _is_misplaced(scorer: Scorer, homes: np.ndarray, final: np.ndarray) -> np.ndarray:
    shares, found = scorer.classes.shares, np.zeros(len(homes), bool)
    for home in np.unique(homes[scorer.words]):
        is_there = final[scorer.words] == home
        total = shares[is_there].sum(axis=0)
        for row in np.flatnonzero(homes[scorer.words] == home):
            cells = slice(*shares.indptr[row : row + 2])
            own, votes = shares.indices[cells], total.copy()
            votes[own] -= shares.data[cells] * is_there[row]
            found[scorer.words[row]] = votes[own].max() < max(votes.max() - 1e-9, 1e-9)
    return found


def _hard_categories(
    run: SharedRun, label: str, position: int, progress: Progress
) -> Iterator[tuple[int, np.ndarray]]:
    """Each evaluation point up to a position, with every word's category there."""
    track, points = run.tracks[label], evaluation_points(len(run))
    identities, last = np.full(len(run.documents.target_words), UNMET), 0
    for point in [*points[points < position].tolist(), position]:
        if track.is_blank(point):
            continue
        progress(point / position, f"{run.spec.title(label)}: document {point:,} of {position:,}")
        if track.follow_words and not track.settings.batch:  # Its moves spare a replay.
            if track.history.reached < point:
                track.reach(point)
            identities = apply_moves(identities, track.history.moves_between(last, point))
        else:
            identities = track.snapshot(point, progress).labels
        yield point, identities
        last = point
