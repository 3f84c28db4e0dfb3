"""Finding the words of the names that format 1 stored without them."""

from semcat_core.engine.names import from_format1
from semcat_core.engine.shared_run import SharedRun
from semcat_core.progress import Progress, silent
from semcat_core.workspace.store import Store


def take_over(store: Store, run_id: str, run: SharedRun, progress: Progress = silent) -> None:
    """Move a record's format-1 names to its list of names."""
    record = store.read(run_id)
    if record is None:
        return
    position = run.showable(min(record.position, len(run)), progress)
    names = from_format1(record.old_names, record.old_learners, run.tracks, position)
    store.set_names(run_id, dict.fromkeys(record.old_names, "") | names)
