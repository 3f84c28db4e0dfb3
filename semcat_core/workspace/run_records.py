"""What a visitor does with the runs in their store: open, start, save, download and upload."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from semcat_core.archive.data import corpus_facts, origin_of
from semcat_core.archive.saved_run import encode, load
from semcat_core.corpus.dataset import Dataset
from semcat_core.engine.names import CATEGORY, TOPIC, Anchor, is_note
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.io import atomic
from semcat_core.progress import Progress, silent
from semcat_core.workspace import old_sample, run_cache
from semcat_core.workspace.record import OWN_NAMES, NameList, Record
from semcat_core.workspace.store import Store


def run_of(store: Store, record: Record, progress: Progress = silent) -> SharedRun:
    """A record's run: its saved results if it has any, or else what its settings give."""
    if record.archive:
        return run_cache.saved_run_of(store.folder / record.archive, record.spec, progress)
    return run_cache.run_of(record.spec, progress)


def start(
    store: Store,
    spec: RunSpec,
    at: int | None,
    names: Mapping[str, str] | None = None,
    *,
    after: Record | None = None,
    afresh: bool = False,
) -> str:
    """Record the run with these settings, and return its id. Bad data changes nothing.

    A saved run with the same settings serves, unless it is no longer what they would give, or
    ``afresh`` is set. ``names`` are given in the run. ``after`` is the run that was open, whose
    list of names stays in use if the corpus does.
    """
    dataset = run_cache.run_of(spec).dataset
    corpus = _corpus_digest(store, spec, dataset)
    is_same_corpus = after and (
        after.corpus == corpus or after.spec.data.source == spec.data.source
    )
    if after and after.archive and not is_same_corpus:
        with suppress(InputError):
            is_same_corpus = run_of(store, after).spec.data.source == spec.data.source
    name_list = after.name_list if after and is_same_corpus else OWN_NAMES

    def fits(record: Record) -> bool:
        if record.name_list != name_list or not record.archive:
            return record.name_list == name_list
        run = run_of(store, record)
        return not afresh and run.spec == spec and run.is_current()

    def change(record: Record) -> Record:
        position = record.position if at is None else at
        return record.changed(position=position, corpus=corpus, name_list=name_list)

    def claim(known: NameList) -> NameList:
        """Names that suit this corpus too must outlive the upload on which they were given."""
        suited = _about(known, corpus, dataset)
        return known.changed(
            corpora=known.corpora | {key: known.corpora[key] | {corpus} for key in suited}
        )

    run_id = store.id_for(spec, fits)
    store.update(run_id, change, spec)
    store.change_names(name_list, claim)
    if names:
        store.set_names(run_id, names)
    return run_id


def shared_names(store: Store, record: Record, run: SharedRun) -> dict[str, str]:
    """The names and notes that go into a run's files. Names about other corpora stay behind."""
    known = store.name_list(record.name_list)
    names = {key: known.names[key] for key in _about(known, record.corpus, run.dataset)}
    return names | record.old_names | record.notes


def keep(store: Store, run_id: str, record: Record, title: str, progress: Progress = silent) -> str:
    """Save a run under a title, and return the id of the saved run.

    Under its own title, a saved run is brought up to date. Under another it stays as it was saved,
    and a second one is made.
    """
    title, run = record.titled(title).title, run_of(store, record, progress)
    archive, names = store.new_archive(title), shared_names(store, record, run)
    content = encode(run, record.position, title, names, progress, sentences=True)
    saved: dict[str, object] = {"title": title, "typed_title": "", "archive": archive}
    saved |= {"position": record.position, "saved_position": record.position}
    saved_id = Path(archive).parent.name if record.archive and title != record.title else run_id
    with _archived(store, archive, content):
        if saved_id == run_id:
            store.update(run_id, lambda old: old.changed(**saved), record.spec)
        else:
            store.update(saved_id, lambda _: record.changed(**saved), record.spec)
    if saved_id != run_id:
        with suppress(InputError):  # The new save stands, whatever becomes of this.
            earlier = {"position": record.saved_position or record.position, "typed_title": ""}
            store.update(run_id, lambda old: old.changed(**earlier))
    # Without the checkpoints, the next step would have to replay the whole run.
    for label, track in run_cache.saved_run_of(store.folder / archive, record.spec).tracks.items():
        track.catch_up(run.tracks[label])
    return saved_id


def add_file(store: Store, name: str, content: bytes) -> str:
    """Add a saved-run file to the store as a new run, and return its id.

    Unless the visitor has all its names already, they get a list of their own. Several people's
    runs can then be opened side by side, and none of them renames the visitor's categories.
    """
    archive = store.new_archive(Path(name).stem)
    path = store.folder / archive
    saved, run_id = load(path, name, content), path.parent.name
    run = saved.run
    # The samples are everywhere, so a run on them can have its corpus back.
    origin = origin_of(run.spec.data, run.dataset)
    spec = run.spec.changed(data=origin) if origin.is_sample else run.spec
    names = old_sample.with_todays_keys(saved.names)
    notes = {key: names.pop(key) for key in list(names) if is_note(key)}
    is_known = names.items() <= store.name_list(OWN_NAMES).names.items()
    record = Record(
        spec=spec,
        archive=archive,
        position=saved.position,
        saved_position=saved.position,
        notes=notes,
        name_list=OWN_NAMES if is_known else run_id,
        corpus=_corpus_digest(store, spec, run.dataset),
    ).titled(saved.title.strip() or path.stem)
    with _archived(store, archive, content):
        store.change_names(record.name_list, lambda known: known.named(names, record.corpus))
        store.update(run_id, lambda _: record, spec)
    return run_id


def _corpus_digest(store: Store, spec: RunSpec, dataset: Dataset) -> str:
    """What stands for a corpus in lists of names. It outlasts edits and releases."""
    if spec.data.source is None:
        return ""
    for entry in store.entries():
        if (
            entry.record
            and entry.record.corpus
            and entry.record.spec.data.source == spec.data.source
        ):
            return entry.record.corpus
    facts = corpus_facts(dataset)
    return (facts.hash if facts else dataset.documents.digest)[:16]


def _about(known: NameList, corpus: str, dataset: Dataset) -> list[str]:
    """The keys of the names that were given on a corpus, or most of whose words are in it."""
    targets = dataset.documents.target_numbers.keys()
    lemmas = set(dataset.corpus.lemmas) if dataset.corpus and known.names else set()

    def suits(key: str) -> bool:
        anchor = Anchor.parse(key)
        if anchor is None:
            return False
        vocabulary = targets if anchor.kind in (CATEGORY, TOPIC) else lemmas
        return 2 * sum(word in vocabulary for word in anchor.words) > len(anchor.words)

    return [key for key in known.names if corpus in known.corpora[key] or suits(key)]


@contextmanager
def _archived(store: Store, archive: str, content: bytes) -> Iterator[None]:
    """Write an archive, and take it away again if its record cannot be written."""
    path = store.folder / archive
    store.check_room(len(content))
    try:
        atomic.write(path, content)
        yield
    except InputError:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise
