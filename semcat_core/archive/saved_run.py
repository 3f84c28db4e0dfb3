"""Writing a run as the content of a ``.semcat`` file, and reading it back."""

import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from semcat_core.archive import container, data, results
from semcat_core.archive.manifest import FORMAT, LearnerEntry, Manifest
from semcat_core.archive.migrations import read_spec
from semcat_core.engine.names import from_format1
from semcat_core.engine.replay import NotReproduced, Results, SavedTrack
from semcat_core.engine.shared_run import SharedRun, Stored
from semcat_core.engine.track import Track
from semcat_core.learners.base import LearnerSettings
from semcat_core.learners.missing import MissingSettings, stand_in
from semcat_core.progress import Progress, silent
from semcat_core.version import VERSION

_STORED_PARTS = 4  # Whole states are stored at each quarter of the run, besides the saved position.


@dataclass(frozen=True)
class SavedRun:
    """What a file holds: a run with its results, and what its reader had made of it."""

    run: SharedRun
    position: int
    title: str
    names: Mapping[str, str]


def load(path: Path, name: str = "", content: bytes | None = None) -> SavedRun:
    """The run in a file, or in the ``content`` that it will have. No other file is opened.

    ``name`` is what an InputError calls the file.
    """
    source = path if content is None else io.BytesIO(content)
    with container.reading(source, name or path.name) as reader:
        manifest = reader.manifest
        spec = read_spec(
            manifest.spec, manifest.format, f"the settings from SemCat {manifest.semcat}"
        )
        dataset = data.unpack(reader)
        count = len(dataset.documents)
        order = reader.integers("data/order", (count,), 0, count)
        reader.require(np.bincount(order).max() == 1, "data/order")
        reader.require(len(manifest.learners) == len(spec.learners), "the list of learners")
        documents = dataset.documents.take(order)
        documents = spec.fork.apply(documents) if spec.fork else documents
        count = len(documents)
        reader.require(manifest.position <= count, "the position")
        learners, stored = [], []
        for number, entry in enumerate(manifest.learners):
            learners.append(_as_described(spec.learners[number], entry))
            reader.require(not learners[-1].batch or entry.reached in (0, count), "a position")
            stored.append(results.unpack(reader, entry, f"learner{number}", documents))
    spec = spec.changed(data=dataset.named_by(path.resolve()), learners=learners)
    made_by = manifest.learned_by, manifest.code_digest
    run = SharedRun(spec, dataset, stored=Stored(order, tuple(stored), *made_by))
    names = manifest.names
    if manifest.format == 1:
        keys = [entry.key for entry in manifest.learners]
        names = from_format1(names, keys, run.tracks, manifest.position)
    return SavedRun(run, manifest.position, manifest.title, names)


def encode(
    run: SharedRun,
    position: int,
    title: str,
    names: Mapping[str, str],
    progress: Progress = silent,
    *,
    sentences: bool = False,
) -> bytes:
    """All that a run has learned, as the content of a file that is known to open.

    The sentence around each document is the user's own text, so it goes in only with ``sentences``.
    """
    position = run.showable(position, progress)
    entry, arrays = data.pack(run.dataset, sentences)
    arrays["data/order"] = run.order  # A later release may shuffle otherwise.
    learners = []
    for number, track in enumerate(run.tracks.values()):
        progress(number / len(run.tracks), "Gathering the results")
        kept = _results(track, [position, run.reached])
        learner, own = results.pack(kept, track.settings, f"learner{number}")
        learners.append(learner)
        arrays |= own
    spec = run.spec.model_copy(update={"data": data.origin_of(run.spec.data, run.dataset)})
    manifest = Manifest(
        format=FORMAT,
        semcat=VERSION,
        learned_by=run.learned_by,
        code_digest=(run.stored or run.spec).code_digest,
        title=title,
        position=position,
        names=dict(names),
        spec=spec.model_dump(mode="json"),
        data=entry,
        learners=tuple(learners),
    )
    content = container.packed(manifest, arrays)
    load(Path(), "The run was not saved, as it would not open", content)
    return content


def _as_described(settings: LearnerSettings, entry: LearnerEntry) -> LearnerSettings:
    """The settings; for a plug-in that is not loaded, with what the file says about it."""
    if not isinstance(settings, MissingSettings):
        return settings
    return stand_in(entry.title or settings.model, entry.soft).model_validate(dict(settings))


def _results(track: Track, positions: list[int]) -> Results:
    reached, end = track.history.reached, len(track.documents)
    wanted = {*positions, reached}
    wanted |= {end * part // _STORED_PARTS for part in range(1, _STORED_PARTS + 1)}
    stored = track.stored.snapshots if isinstance(track, SavedTrack) else {}
    wanted |= stored.keys()
    snapshots = {}
    # Stored states come last: a replay for another may renumber their categories.
    for position in sorted(wanted, key=lambda at: (at in stored, at)):
        if position <= reached and not track.is_blank(position):
            with suppress(NotReproduced):  # The file keeps the states that it had.
                snapshots[position] = track.snapshot(position)
    history = track.recorded()
    if history.reached > reached:  # Another reader has gone on meanwhile.
        snapshots[history.reached] = track.snapshot(history.reached)
    return Results(history, dict(sorted(snapshots.items())), track.follow_words)
