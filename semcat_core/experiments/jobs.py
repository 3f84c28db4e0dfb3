"""Experiments that run in a process of their own, so that no page or server has to outlive them.

Each has a folder, which is all that the dashboard and that process share: the design, the latest
status, a lock that is held while it runs, a file that asks it to stop, and at last the results.
"""

import hashlib
import json
import logging
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from semcat_core.corpus.dataset import Dataset
from semcat_core.errors import InputError
from semcat_core.experiments.cells import data_digest, software
from semcat_core.experiments.design import Design
from semcat_core.experiments.results import FILE_NAME, Results
from semcat_core.experiments.runner import Stopped, check_data, run_experiment
from semcat_core.io import atomic
from semcat_core.learners.plugins.loading import load_plugins
from semcat_core.storage import cache_dir

_DESIGN, _STATUS, _LOCK, _STOP = "design.json", "status.json", "lock", "stop"
_LOCK_SECONDS = 5  # seconds for which a lock may be held by a page that is only looking at it

_log = logging.getLogger(__name__)

# Between its start and its taking the lock, only this shows that a process is alive.
_children: dict[Path, subprocess.Popen[bytes]] = {}


class Status(BaseModel):
    """Where an experiment is. An imported one was run elsewhere, and is never run here."""

    state: Literal["running", "finished", "imported", "cancelled", "failed", "interrupted"]
    fraction: float = 0.0
    message: str = ""


@dataclass(frozen=True)
class Job:
    """One experiment, whether it is running or not."""

    folder: Path
    design: Design

    @classmethod
    def at(cls, folder: Path) -> "Job":
        """The experiment in a folder."""
        stored = json.loads((folder / _DESIGN).read_bytes())
        return cls(folder, Design.from_stored(stored, _DESIGN))

    @classmethod
    def made(cls, parent: Path, design: Design, key: str) -> "Job":
        """The experiment with this key among those of a folder, where it becomes the latest."""
        folder = parent / hashlib.sha256(key.encode()).hexdigest()[:12]
        if (folder / _DESIGN).exists():
            (folder / _DESIGN).touch()
        else:
            atomic.write(folder / _DESIGN, json.dumps(design.stored()))
        return cls(folder, design)

    @property
    def exists(self) -> bool:
        """Whether it is still there. Actions on one that was deleted do nothing."""
        return (self.folder / _DESIGN).exists()

    @property
    def results_path(self) -> Path:
        """Where the results are, once it has finished."""
        return self.folder / FILE_NAME

    def status(self) -> Status:
        """Its latest status. If that is `running` and no process is left, it was interrupted."""
        if not self.exists:
            return Status(state="failed", message="This experiment was deleted.")
        is_alive = self._is_alive()  # Asked first: a process writes its status, and then ends.
        try:
            with self._status_lock():
                said = Status.model_validate_json((self.folder / _STATUS).read_bytes())
        except (OSError, ValidationError):
            said = Status(state="running")
        if is_alive:
            return said.model_copy(update={"state": "running"})
        return said.model_copy(update={"state": "interrupted"}) if said.state == "running" else said

    def start(self) -> None:
        """Run whatever is not finished, unless that is happening already."""
        if not self.exists or self.status().state in ("running", "imported"):
            return
        (self.folder / _STOP).unlink(missing_ok=True)
        self._set_status(Status(state="running", message="Starting"))
        _children[self.folder] = subprocess.Popen(
            [sys.executable, "-m", __name__, str(self.folder)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.DEVNULL,
        )

    def cancel(self) -> None:
        """Ask it to stop. Finished cells stay in the cache."""
        if self.exists:
            atomic.write(self.folder / _STOP, "")

    def work(self) -> None:
        """Run it in this process."""
        latest = Status(state="running")

        def report(fraction: float, message: str) -> None:
            nonlocal latest
            latest = Status(state="running", fraction=fraction, message=message)
            self._set_status(latest)
            if stop.exists():
                raise Stopped

        stop = self.folder / _STOP
        cache_dir().mkdir(parents=True, exist_ok=True)
        cores = FileLock(cache_dir() / "experiment.lock")  # Each uses every core, so they queue.
        with suppress(Timeout), FileLock(self.folder / _LOCK, timeout=_LOCK_SECONDS):
            try:
                while not _acquire(cores):
                    report(0, "Waiting for another experiment to finish")
                results = run_experiment(self.design, progress=report, stop_file=stop)
                results.save(self.results_path)
                self._set_status(Status(state="finished", fraction=1))
            except Stopped:
                self._set_status(latest.model_copy(update={"state": "cancelled"}))
            except InputError as error:
                self._set_status(Status(state="failed", message=str(error)))
            except Exception as error:  # The page has nothing but the status to tell it by.
                _log.exception("An experiment failed")
                self._set_status(Status(state="failed", message=f"{type(error).__name__}: {error}"))
            finally:
                cores.release()

    def _set_status(self, status: Status) -> None:
        with self._status_lock():
            atomic.write(self.folder / _STATUS, status.model_dump_json())

    def _status_lock(self) -> FileLock:
        """Windows cannot replace a file while it is being read, so the two take turns."""
        return FileLock(self.folder / f"{_STATUS}.lock")

    def _is_alive(self) -> bool:
        if (child := _children.get(self.folder)) and child.poll() is None:
            return True
        try:
            with FileLock(self.folder / _LOCK, timeout=0.1):
                return False
        except Timeout:
            return True


def submit(parent: Path, design: Design, dataset: Dataset) -> Job:
    """Start an experiment on the design's data. If it was run before, that one is returned."""
    check_data(design, dataset)
    design, code = design.for_data(dataset), software() + design.base.code_digest
    job = Job.made(parent, design, f"{code} {data_digest(dataset)} {design.model_dump_json()}")
    if job.status().state != "finished":
        job.start()
    return job


def add_results(parent: Path, path: Path) -> Job:
    """Keep a file that `semcat compare` wrote among a folder's experiments."""
    results = Results.load(path)
    job = Job.made(parent, results.design, results.model_dump_json())
    results.save(job.results_path)
    job._set_status(Status(state="imported", fraction=1))
    return job


def jobs_in(parent: Path) -> list[Job]:
    """The readable experiments of a folder, the latest first."""
    found = []
    for path in parent.glob(f"*/{_DESIGN}"):
        try:
            found.append((path.stat().st_mtime_ns, Job.at(path.parent)))
        except (OSError, ValueError) as error:
            _log.warning("The experiment in %s cannot be read: %s", path.parent, error)
    return [job for _, job in sorted(found, key=lambda pair: -pair[0])]


def _acquire(lock: FileLock) -> bool:
    with suppress(Timeout):
        lock.acquire(timeout=0.5)
    return lock.is_locked


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # Ctrl-C in the server's terminal ends this as well.
        if sys.platform != "win32":
            os.nice(10)  # Pages come first.
        load_plugins()  # the server's
        Job.at(Path(sys.argv[1])).work()
