"""Finding the words of the names that format 1 stored without them."""

from collections.abc import Mapping

from semcat_core.corpus.dataset import Dataset
from semcat_core.engine.names import from_format1
from semcat_core.engine.shared_run import SharedRun
from semcat_core.progress import Progress, silent
from semcat_core.workspace import old_sample
from semcat_core.workspace.record import NameList, Record
from semcat_core.workspace.store import Store


def take_over(store: Store, run_id: str, run: SharedRun, progress: Progress = silent) -> None:
    """Move a record's format-1 names to its list of names."""
    record = store.read(run_id)
    if record is None:
        return
    named = _run_that_was_named(record, run)
    position = named.showable(min(record.position, len(named)), progress)
    keys = {}
    for old, text in record.old_names.items():
        (new,) = from_format1({old: text}, record.old_learners, named.tracks, position)
        keys[old] = old_sample.todays_key(new)
    with store.locked():
        store.change_names(record.name_list, lambda known: _with_names(known, record, keys))
        store.update(run_id, lambda found: found.changed(old_names={}))


def _run_that_was_named(record: Record, run: SharedRun) -> SharedRun:
    """The run itself, or the same learners on the sample as it was then."""
    if not (run.stored or run.spec.data.source):
        former = SharedRun(run.spec, Dataset(old_sample.documents(), run.dataset.gold))
        if any(f":{former.documents.digest[:8]}:" in key for key in record.old_names):
            return former
    return run


def _with_names(known: NameList, record: Record, keys: Mapping[str, str]) -> NameList:
    """Format 1 copied names from run to run, so each is taken once, and replaces no other."""
    for old, text in record.old_names.items():
        if (mark := f"{old} {text}") not in known.migrated:
            key = keys[old] if known.names.get(keys[old], text) == text else f"{old}:{text}"
            known = known.named({key: text}, record.corpus)
            known = known.changed(migrated=known.migrated | {mark})
    return known
