"""The few runs and data sets that a server keeps in memory for all its visitors."""

import gc
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from semcat_core.archive.data import is_same, load_data
from semcat_core.archive.run import SavedRun, load
from semcat_core.corpus.dataset import Dataset, DataSpec
from semcat_core.engine.locking import CancellableLock
from semcat_core.engine.run import Run
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent

T = TypeVar("T")

KEPT_RUNS = 4
"""How many runs stay in memory, besides those that are open in some tab."""


class Recent(Generic[T]):
    """The most recently used values, and any others that something else still holds.

    Unlike in ``lru_cache``, the key leaves out how to make a value, and each is made only once.
    """

    def __init__(self, size: int, *, are_large: bool = True) -> None:
        self._size, self._are_large = size, are_large
        self._latest: dict[Hashable, T] = {}
        self._alive: WeakValueDictionary[Hashable, T] = WeakValueDictionary()
        self._making: WeakValueDictionary[Hashable, CancellableLock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T], progress: Progress = silent) -> T:
        """The value under a key. Making one holds up only those who want the same."""
        with self._lock:
            turns = self._making.setdefault(key, CancellableLock())
        with turns.take(progress):
            found = self._alive.get(key)
            value = make() if found is None else found
            with self._lock:
                self._latest.pop(key, None)
                self._latest[key] = self._alive[key] = value
                if is_full := len(self._latest) > self._size:
                    del self._latest[next(iter(self._latest))]
        if is_full and self._are_large:
            gc.collect()  # A few objects that hold much memory would not set it off by themselves.
        return value


_datasets: Recent[Dataset] = Recent(2)
_runs: Recent[Run] = Recent(KEPT_RUNS)
_saved_runs: Recent[SavedRun] = Recent(2)


def dataset_of(spec: DataSpec, progress: Progress = silent) -> Dataset:
    """The data that a spec names, read again if its files have changed."""
    key = spec.model_dump_json(), _stamps(spec)
    return _datasets.get(key, lambda: load_data(spec, progress), progress)


def run_of(spec: RunSpec, progress: Progress = silent) -> Run:
    """The run of a spec. It is shared, so never ``seek`` it: ask it about positions."""
    key = spec.model_dump_json(), _stamps(spec.data)
    return _runs.get(key, lambda: Run(spec, dataset=dataset_of(spec.data, progress)), progress)


def saved_run_of(archive: Path, spec: RunSpec, progress: Progress = silent) -> SavedRun:
    """The run in a file of a visitor's store. Its key holds that path, so it is theirs alone.

    If the spec's files still give the same documents, the run has that spec and their corpus.
    If not, it stands on the file's own documents, and its spec says so.
    """

    def make() -> SavedRun:
        run = load(archive)
        with suppress(InputError):
            if spec.data != run.spec.data:
                dataset = dataset_of(spec.data, progress)
                if is_same(dataset, run.dataset):
                    return run.with_data(spec, dataset)
        return run

    return _saved_runs.get((archive, _stamps(spec.data)), make, progress)


def _stamps(spec: DataSpec) -> tuple[int, ...]:
    second = int(time.monotonic())
    return tuple(_stamp(path, second) for path in spec.files.values())


def _stamp(path: Path, second: int) -> int:
    """A number that changes when a file does. A missing file is left for its reader to report."""
    try:
        if path.is_dir():
            return _folder_stamp(path, second)
        status = path.stat()
    except (OSError, ValueError):
        return 0
    return hash((status.st_mtime_ns, status.st_size))


@lru_cache(8)
def _folder_stamp(folder: Path, second: int) -> int:
    """A folder may hold thousands of files, so it is walked once a second at most."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return hash(frozenset((path, _stamp(path, second)) for path in files))
