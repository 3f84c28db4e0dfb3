"""One learner's results in a saved run. No checkpoint is among them: a replay makes new ones."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from semcat_core.archive.container import Arrays, Reader, sparse_arrays
from semcat_core.archive.manifest import DecisionEntry, LearnerEntry, SnapshotEntry
from semcat_core.corpus.documents import Documents
from semcat_core.engine.history import Choices, History
from semcat_core.engine.replay import Results
from semcat_core.learners.base import (
    LIKELIEST,
    NEW,
    UNMET,
    Cause,
    Decision,
    LearnerSettings,
    Part,
    Snapshot,
)

_MOST_FEATURE_CELLS = 10**9  # categories × context words, which pages hold as one table


def pack(results: Results, settings: LearnerSettings, folder: str) -> tuple[LearnerEntry, Arrays]:
    """The manifest's entry and the arrays."""
    history, snapshots = results.history, {}
    arrays = {"choices": history.choices, "moves": history.moves()} | _pack_memberships(history)
    arrays["causes"] = history.causes()
    arrays |= {f"steps/{name}": array for name, array in history.steps()._asdict().items()}
    for position, snapshot in results.snapshots.items():
        snapshots[position], own = _pack_snapshot(snapshot)
        arrays |= {f"{position}/{name}": array for name, array in own.items()}
    entry = LearnerEntry(
        title=settings.title,
        soft=settings.soft,
        reached=history.reached,
        learn_seconds=history.learn_seconds,
        followed_words=results.followed_words,
        scores={point: _plain(scores) for point, scores in history.scores.items()},
        membership_widths={point: len(kept[1]) for point, kept in history.memberships.items()},
        snapshots=snapshots,
    )
    return entry, {f"{folder}/{name}": array for name, array in arrays.items()}


def unpack(reader: Reader, entry: LearnerEntry, folder: str, documents: Documents) -> Results:
    """The results in a file. ``documents`` are in the order in which they were read."""
    reached, targets = entry.reached, len(documents.target_words)
    positions = [*entry.scores, *entry.membership_widths, *entry.snapshots]
    fits = reached <= len(documents) and all(0 < position <= reached for position in positions)
    reader.require(fits and (not reached or reached in entry.snapshots), f"a position in {folder}")
    for scores in entry.scores.values():
        is_whole = {"clusters", "size_variance"} <= scores.keys()
        reader.require(is_whole and not {"model", "documents"} & scores.keys(), "a score")
    moves = reader.integers(f"{folder}/moves", (None, 3), UNMET)
    when, words = moves[:, 0], moves[:, 1]
    in_order = (np.diff(when, prepend=1, append=max(reached, 1)) >= 0).all()
    reader.require(in_order and ((words >= 0) & (words < targets)).all(), f"{folder}/moves")
    causes, steps = np.zeros(len(moves), np.int64), Choices.unknown(reached)
    if reader.manifest.format > 1:
        causes = reader.integers(f"{folder}/causes", causes.shape, 0, max(Cause) + 1)
        steps = Choices(
            reader.integers(f"{folder}/steps/chosen", (reached,), UNMET),
            reader.integers(f"{folder}/steps/candidates", (reached, LIKELIEST), NEW),
            reader.reals(f"{folder}/steps/probabilities", (reached, LIKELIEST)).astype(np.float32),
        )
    history = History(
        reached=reached,
        learn_seconds=entry.learn_seconds,
        scores=dict(sorted(entry.scores.items())),
        memberships=_read_memberships(reader, entry, folder, targets),
        choice_parts=[reader.integers(f"{folder}/choices", (reached,), UNMET)],
        step_parts=[(0, steps)],
        move_parts=[np.column_stack([moves, causes])] if len(moves) else [],
    )
    snapshots = {
        position: _read_snapshot(reader, kept, f"{folder}/{position}", documents, position)
        for position, kept in sorted(entry.snapshots.items())
    }
    return Results(history, snapshots, entry.followed_words)


def _plain(figures: Mapping[str, float]) -> dict[str, int | float]:
    return {name: np.asarray(value).item() for name, value in figures.items()}


def _pack_memberships(history: History) -> Arrays:
    places, values, identities = (
        [np.zeros((0, 3), int)],
        [np.zeros(0, np.float32)],
        [np.zeros(0, int)],
    )
    for point, (weights, keys) in history.memberships.items():
        cells = weights.tocoo()
        places.append(np.column_stack([np.full(cells.nnz, point), cells.row, cells.col]))
        values.append(cells.data)
        identities.append(keys)
    return {
        "membership_places": np.concatenate(places).T.copy(),
        "membership_values": np.concatenate(values),
        "membership_identities": np.concatenate(identities),
    }


def _read_memberships(
    reader: Reader, entry: LearnerEntry, folder: str, targets: int
) -> dict[int, tuple[sparse.csr_array, np.ndarray]]:
    widths, name = entry.membership_widths, f"{folder}/membership"
    reader.require(len(widths) <= 1000, name)
    points, words, columns = reader.integers(f"{name}_places", (3, None))
    values = reader.reals(f"{name}_values", points.shape).astype(np.float32)
    identities = reader.integers(f"{name}_identities", (sum(widths.values()),), UNMET)
    memberships = {}
    for point, width in widths.items():
        own = points == point
        weights = sparse.coo_array((values[own], (words[own], columns[own])), (targets, width))
        memberships[point], identities = (weights.tocsr(), identities[:width]), identities[width:]
    return memberships


def _pack_snapshot(snapshot: Snapshot) -> tuple[SnapshotEntry, Arrays]:
    arrays = {name: getattr(snapshot, name) for name in ("labels", "identities", "assignments")}
    arrays |= sparse_arrays("weights", snapshot.weights)
    arrays |= {f"series{n}": np.asarray(each) for n, each in enumerate(snapshot.series.values())}
    if snapshot.own_features is not None:
        arrays |= sparse_arrays("features", snapshot.own_features)
    made, decision = snapshot.decision, None
    if made:
        arrays |= {name: getattr(made, name) for name in ("candidates", "probabilities", "terms")}
        if made.counts is not None:
            arrays["counts"] = made.counts
        decision = DecisionEntry(
            chosen=made.chosen,
            parts=made.parts,
            unit=made.unit,
            new=made.new,
            revised=made.revised,
            has_counts=made.counts is not None,
        )
    entry = SnapshotEntry(
        decision=decision,
        diagnostics=_plain(snapshot.diagnostics),
        series=tuple(snapshot.series),
        own_features=snapshot.own_features is not None,
    )
    return entry, arrays


def _read_snapshot(
    reader: Reader, entry: SnapshotEntry, folder: str, documents: Documents, position: int
) -> Snapshot:
    targets, words = len(documents.target_words), len(documents.context_words)
    identities = reader.integers(f"{folder}/identities", (None,), UNMET)
    width = len(identities)
    reader.require(width * words <= _MOST_FEATURE_CELLS, f"{folder}/identities")
    labels = reader.integers(f"{folder}/labels", (targets,), UNMET, width)
    reader.require((identities[labels[labels != UNMET]] != UNMET).all(), f"{folder}/labels")
    return Snapshot(
        documents,
        position,
        reader.table(f"{folder}/weights", (targets, width)),
        labels,
        identities,
        reader.integers(f"{folder}/assignments", (position,), 0, width),
        _read_decision(reader, entry.decision, folder, position) if entry.decision else None,
        entry.diagnostics,
        {name: reader.reals(f"{folder}/series{n}", (None,)) for n, name in enumerate(entry.series)},
        reader.table(f"{folder}/features", (width, words)) if entry.own_features else None,
    )


def _read_decision(reader: Reader, entry: DecisionEntry, folder: str, position: int) -> Decision:
    candidates = reader.integers(f"{folder}/candidates", (None,))
    reader.require(all(index < position for index, _, _ in entry.revised), f"{folder}'s decision")
    shape = len(candidates), len(entry.parts)
    return Decision(
        entry.chosen,
        candidates,
        reader.reals(f"{folder}/probabilities", candidates.shape),
        tuple(Part(*part) for part in entry.parts),
        reader.reals(f"{folder}/terms", shape),
        entry.unit,
        entry.new,
        entry.revised,
        reader.reals(f"{folder}/counts", shape) if entry.has_counts else None,
    )
