"""What a visitor does with the runs in their store: open, start, save, download and upload."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from semcat_core.archive.data import origin_of
from semcat_core.archive.run import SavedRun, encode, load, write
from semcat_core.engine.names import only_for
from semcat_core.engine.run import Run
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.version import VERSION
from semcat_core.workspace import run_cache
from semcat_core.workspace.record import Record
from semcat_core.workspace.store import Store


def run_of(store: Store, record: Record, progress: Progress = silent) -> Run:
    """A record's run: its saved results if it has any, or else what its settings give."""
    if record.archive:
        return run_cache.saved_run_of(store.folder / record.archive, record.spec, progress)
    return run_cache.run_of(record.spec, progress)


def start(
    store: Store, spec: RunSpec, at: int | None, names: Mapping[str, str], *, afresh: bool = False
) -> str:
    """Record the run with these settings, and return its id. Bad data changes nothing.

    A saved run with the same settings serves, unless it is no longer what they would give.
    """
    run_cache.run_of(spec)

    def fits(record: Record) -> bool:
        if not record.archive:
            return True
        run = run_of(store, record)
        return not afresh and run.spec == spec and is_current(run)

    def change(record: Record) -> Record:
        position = record.position if at is None else at
        record = record.keyed_for(spec)
        return record.changed(position=position, inherited=record.inherited | dict(names))

    run_id = store.id_for(spec, fits)
    store.update(run_id, change, spec)
    return run_id


def is_current(run: Run) -> bool:
    """Whether this release would learn the same. Another release's results are replayed to see."""
    if not isinstance(run, SavedRun):
        return True
    return not run.differs and (run.learned_by == VERSION or run.reproduces())


def lasting_names(run: Run, names: Mapping[str, str]) -> Mapping[str, str]:
    """The names that still fit after learning again. Other categories must not inherit them."""
    return names if not names or is_current(run) else only_for(names, ())


def keep(
    store: Store, run_id: str, record: Record, title: str, progress: Progress = silent
) -> None:
    """Make a run a saved one, or bring its stored results up to date."""
    title, run = record.titled(title).title, run_of(store, record, progress)
    archive, names = store.new_archive(title), record.keyed_for(run.spec).names
    content = encode(run, record.position, title, names, progress)
    saved = {"title": title, "archive": archive, "position": record.position}
    with _archived(store, archive, content):
        store.update(run_id, lambda old: old.changed(**saved), record.spec)
    # Without the checkpoints, the next step would have to replay the whole run.
    for label, track in run_cache.saved_run_of(store.folder / archive, record.spec).tracks.items():
        track.catch_up(run.tracks[label])


def add_file(store: Store, name: str, content: bytes) -> str:
    """Add a saved-run file to the store as a new run, and return its id."""
    archive = store.new_archive(Path(name).stem)
    path = store.folder / archive
    run = load(path, name, content)
    # The samples are everywhere, so a run on them can have its corpus back.
    origin = origin_of(run.spec.data, run.dataset)
    spec = run.spec.changed(data=origin) if origin.is_sample else run.spec
    record = Record(spec=spec, archive=archive, position=run.position).keyed_for(run.spec)
    record = record.named(run.names).titled(run.title.strip() or path.stem)
    with _archived(store, archive, content):
        store.update(path.parent.name, lambda _: record, spec)
    return path.parent.name


@contextmanager
def _archived(store: Store, archive: str, content: bytes) -> Iterator[None]:
    """Write an archive, and take it away again if its record cannot be written."""
    path = store.folder / archive
    try:
        write(path, content)
        yield
    except InputError:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise
