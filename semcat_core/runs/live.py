"""The few runs and data sets that a server keeps in memory for all its visitors."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from semcat_core.corpus.dataset import Dataset, DataSpec
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.runs.run import Run
from semcat_core.runs.saved.data import is_same, load_data
from semcat_core.runs.saved.run import load
from semcat_core.runs.spec import RunSpec

T = TypeVar("T")


class Recent(Generic[T]):
    """The most recently used values. Unlike ``lru_cache``, the key leaves out how to make one."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[Hashable, T] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value under a key. Making one holds up nobody else."""
        found = self._values.get(key)
        made = make() if found is None else found
        with self._lock:
            self._values[key] = value = self._values.pop(key, made)
            while len(self._values) > self._size:
                del self._values[next(iter(self._values))]
        return value


_datasets: Recent[Dataset] = Recent(3)
_runs: Recent[Run] = Recent(6)


def dataset_of(spec: DataSpec, progress: Progress = silent) -> Dataset:
    """The data that a spec names, read again if its files have changed."""
    return _datasets.get((spec, _changed_at(spec)), lambda: load_data(spec, progress))


def run_of(spec: RunSpec, progress: Progress = silent) -> Run:
    """The run of a spec. It is shared, so never ``seek`` it: ask it about positions."""
    key = spec.key, _changed_at(spec.data)
    return _runs.get(key, lambda: Run(spec, dataset=dataset_of(spec.data, progress)))


def saved_run_of(archive: Path, spec: RunSpec, progress: Progress = silent) -> Run:
    """The run in a file of a visitor's store. Its key holds that path, so it is theirs alone.

    If the spec's files still give the same documents, the run has that spec and their corpus.
    If not, it stands on the file's own documents, and its spec says so.
    """

    def make() -> Run:
        run = load(archive)
        with suppress(InputError):
            if spec.data != run.spec.data:
                dataset = dataset_of(spec.data, progress)
                if is_same(dataset, run.dataset):
                    return run.with_data(spec, dataset)
        return run

    return _runs.get((archive, _changed_at(spec.data)), make)


def _changed_at(spec: DataSpec) -> tuple[int, ...]:
    paths = (spec.corpus, spec.stimuli, spec.gold, spec.targets)
    return tuple(path.stat().st_mtime_ns for path in paths if path and path.exists())
