"""The few runs and data sets that a server keeps in memory for all its visitors."""

import time
from contextlib import suppress
from pathlib import Path

from semcat_core.archive.data import is_same, load_data
from semcat_core.archive.saved_run import load
from semcat_core.corpus.dataset import Dataset, DataSpec
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.io.memory import MemoryCache
from semcat_core.progress import Progress, silent

KEPT_RUNS = 4
"""How many runs stay in memory, besides those that are open in some tab."""


_datasets = MemoryCache(2, large=True)
_runs = MemoryCache(KEPT_RUNS, large=True)
_saved_runs = MemoryCache(2, large=True)
_folder_stamps = MemoryCache(8)


def dataset_of(spec: DataSpec, progress: Progress = silent) -> Dataset:
    """The data that a spec names, read again if its files have changed."""
    key = spec.model_dump_json(), _stamps(spec)
    return _datasets.get(key, lambda: load_data(spec, progress), progress)


def run_of(spec: RunSpec, progress: Progress = silent) -> SharedRun:
    """The run of a spec, which all visitors share."""
    key = spec.model_dump_json(), spec.code_digest, _stamps(spec.data)
    return _runs.get(
        key, lambda: SharedRun(spec, dataset=dataset_of(spec.data, progress)), progress
    )


def saved_run_of(archive: Path, spec: RunSpec, progress: Progress = silent) -> SharedRun:
    """The run in a file of a visitor's store. Its key holds that path, so it is theirs alone.

    If the spec's files still give the same documents, the run has that spec and their corpus.
    If not, it stands on the file's own documents, and its spec says so.
    """

    def make() -> SharedRun:
        run = load(archive).run
        with suppress(InputError):
            if spec.data != run.spec.data:
                dataset = dataset_of(spec.data, progress)
                if is_same(dataset, run.dataset):
                    return SharedRun(run.spec.changed(data=spec.data), dataset, stored=run.stored)
        return run

    return _saved_runs.get((archive, spec.code_digest, _stamps(spec.data)), make, progress)


def _stamps(spec: DataSpec) -> tuple[int, ...]:
    second = int(time.monotonic())
    return tuple(_stamp(path, second) for path in spec.files.values())


def _stamp(path: Path, second: int) -> int:
    """A number that changes when a file does. A missing file is left for its reader to report."""
    try:
        if path.is_dir():
            # A folder may hold thousands of files, so it is walked once a second at most.
            return _folder_stamps.get((path, second), lambda: _folder_stamp(path, second))
        status = path.stat()
    except (OSError, ValueError):
        return 0
    return hash((status.st_mtime_ns, status.st_size))


def _folder_stamp(folder: Path, second: int) -> int:
    files = (path for path in folder.rglob("*") if path.is_file())
    return hash(frozenset((path, _stamp(path, second)) for path in files))
