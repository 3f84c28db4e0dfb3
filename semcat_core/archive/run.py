"""Saving a run, and the run that a file opens as."""

import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from semcat_core.archive import container, data, results
from semcat_core.archive.manifest import FORMAT, Manifest
from semcat_core.archive.migrations import read_spec
from semcat_core.archive.replay import NotReproduced, SavedTrack
from semcat_core.archive.results import Results
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.names import learner_keys, only_for, rekeyed
from semcat_core.engine.orders import arrange
from semcat_core.engine.run import Run
from semcat_core.engine.spec import RunSpec
from semcat_core.engine.track import Track
from semcat_core.progress import Progress, silent
from semcat_core.storage import replacing
from semcat_core.version import VERSION

_STORED_PARTS = 4  # Whole states are stored at each quarter of the run, besides the saved position.


class SavedRun(Run):
    """A run that shows the results in a file, and learns on from them if it can reproduce them."""

    def __init__(
        self,
        spec: RunSpec,
        dataset: Dataset,
        order: np.ndarray,
        stored: list[Results],
        manifest: Manifest,
    ) -> None:
        self.order, self._stored, self._manifest = order, stored, manifest
        super().__init__(spec, dataset=dataset)
        self.saved_tracks = {
            label: SavedTrack(track, own, label)
            for (label, track), own in zip(self.tracks.items(), stored, strict=True)
        }
        self.tracks = dict(self.saved_tracks)
        self.position, self.title = manifest.position, manifest.title
        self.learned_by = manifest.learned_by
        keys = [entry.key for entry in manifest.learners]
        self.names = rekeyed(manifest.names, keys, learner_keys(spec))

    @property
    def differs(self) -> bool:
        """Whether a replay has been seen to depart from the stored results."""
        return any(track.differs for track in self.saved_tracks.values())

    @property
    def stored_positions(self) -> list[int]:
        """The documents at which every learner's state is in the file."""
        tracks = self.saved_tracks.values()
        return [
            position
            for position in sorted({at for track in tracks for at in track.stored.snapshots})
            if all(
                position in track.stored.snapshots or _is_blank(track, position, len(self))
                for track in tracks
            )
        ]

    def reproduces(self, progress: Progress = silent) -> bool:
        """Learn everything again, and say whether it comes out as stored."""
        return all(track.reproduces(progress) for track in self.saved_tracks.values())

    def reach(self, position: int, progress: Progress = silent) -> None:
        """Learn whatever the state at a position needs and the file lacks."""
        for track in self.tracks.values():
            if not _is_blank(track, position, len(self)):
                track.reach(position, progress)

    def with_data(self, spec: RunSpec, dataset: Dataset) -> "SavedRun":
        """The same results under a spec whose files give the very same documents."""
        return SavedRun(spec, dataset, self.order, self._stored, self._manifest)

    def _arranged(self) -> Documents:
        return self.dataset.documents.take(self.order)


def load(path: Path, name: str = "", content: bytes | None = None) -> SavedRun:
    """The run in a file, or in the ``content`` that it will have. No other file is opened."""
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
        reader.require(manifest.position <= count, "the position")
        documents = dataset.documents.take(order)
        stored = [
            results.unpack(reader, entry, f"learner{number}", documents)
            for number, entry in enumerate(manifest.learners)
        ]
        for settings, entry in zip(spec.learners, manifest.learners, strict=True):
            reader.require(not settings.batch or entry.reached in (0, count), "a position")
    spec = spec.changed(data=dataset.named_by(path.resolve()))
    return SavedRun(spec, dataset, order, stored, manifest)


def write(path: Path, content: bytes) -> None:
    """Replace a file, wholly or not at all."""
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def encode(
    run: Run, position: int, title: str, names: Mapping[str, str], progress: Progress = silent
) -> bytes:
    """All that a run has learned, as the content of a file that is known to open."""
    position = showable(run, position, progress)
    keys = learner_keys(run.spec)
    entry, arrays = data.pack(run.dataset)
    arrays["data/order"] = _order(run)
    learners = []
    for number, (track, key) in enumerate(zip(run.tracks.values(), keys, strict=True)):
        progress(number / len(keys), "Gathering the results")
        kept = _results(track, [position, run.reached], len(run))
        learner, own = results.pack(kept, key, f"learner{number}")
        learners.append(learner)
        arrays |= own
    spec = run.spec.model_copy(update={"data": data.origin_of(run.spec.data, run.dataset)})
    manifest = Manifest(
        format=FORMAT,
        semcat=VERSION,
        learned_by=run.learned_by if isinstance(run, SavedRun) else VERSION,
        title=title,
        position=position,
        names=only_for(names, keys),
        spec=spec.model_dump(mode="json"),
        data=entry,
        learners=tuple(learners),
    )
    content = container.packed(manifest, arrays)
    load(Path(), "The run was not saved, as it would not open", content)
    return content


def showable(run: Run, position: int, progress: Progress = silent) -> int:
    """This position, learned; or the nearest stored one, if a saved run cannot be replayed."""
    if not isinstance(run, SavedRun):
        run.reach(position, progress)
        return position
    try:
        run.reach(position, progress)
        for label in run.labels:
            run.snapshot(label, position)
    except NotReproduced:
        return min(run.stored_positions, key=lambda at: abs(at - position), default=0)
    return position


def _results(track: Track, positions: list[int], end: int) -> Results:
    history = track.recorded()
    snapshots = dict(track.stored.snapshots) if isinstance(track, SavedTrack) else {}
    quarters = [end * part // _STORED_PARTS for part in range(1, _STORED_PARTS + 1)]
    for position in sorted({*positions, *quarters, history.reached} - snapshots.keys()):
        if position <= history.reached and not _is_blank(track, position, end):
            with suppress(NotReproduced):
                snapshots[position] = track.snapshot(position)
    return Results(history, snapshots, track.follow_words)


def _is_blank(track: Track, position: int, end: int) -> bool:
    return position == 0 or (track.settings.batch and position < end)


def _order(run: Run) -> np.ndarray:
    """Each document's index in the corpus's order. It is stored, as a shuffle may change."""
    if isinstance(run, SavedRun):
        return run.order
    numbered = replace(run.dataset.documents, origins=np.arange(len(run)))
    return arrange(numbered, run.spec.order, run.spec.order_seed, run.dataset.gold).origins
