"""Experiments that run in a process of their own, so that no page or server has to outlive them.

Each has a folder, which is all that the dashboard and that process share: the design, the latest
status, a lock that is held while it runs, a file that asks it to stop, and at last the results.
"""

import hashlib
import os
import shutil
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
from semcat_core.storage import cache_dir, replacing

_DESIGN, _STATUS, _LOCK, _STOP = "design.json", "status.json", "lock", "stop"
_PATIENCE = 5  # seconds for which a lock may be held by a page that is only looking at it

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
        return cls(folder, Design.model_validate_json((folder / _DESIGN).read_bytes()))

    @classmethod
    def made(cls, parent: Path, design: Design, key: str) -> "Job":
        """The experiment with this key among those of a folder, where it becomes the latest."""
        folder = parent / hashlib.sha256(key.encode()).hexdigest()[:12]
        _write(folder / _DESIGN, design.model_dump_json())
        return cls(folder, design)

    @property
    def results_path(self) -> Path:
        """Where the results are, once it has finished."""
        return self.folder / FILE_NAME

    def status(self) -> Status:
        """What it last said. If that is `running` and no process is left, it was interrupted."""
        is_alive = self._is_alive()  # Asked first: a process says its last word before it ends.
        try:
            said = Status.model_validate_json((self.folder / _STATUS).read_bytes())
        except (OSError, ValidationError):
            said = Status(state="running")
        if is_alive:
            return said.model_copy(update={"state": "running"})
        return said.model_copy(update={"state": "interrupted"}) if said.state == "running" else said

    def start(self) -> None:
        """Run whatever is not finished, unless that is happening already."""
        if self.status().state in ("running", "imported"):
            return
        (self.folder / _STOP).unlink(missing_ok=True)
        self._say(Status(state="running", message="Starting"))
        _children[self.folder] = subprocess.Popen(
            [sys.executable, "-m", __name__, str(self.folder)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.DEVNULL,
        )

    def cancel(self) -> None:
        """Ask it to stop. Finished cells stay in the cache."""
        _write(self.folder / _STOP, "")

    def delete(self) -> None:
        """Forget an experiment that is not running."""
        if not self._is_alive():
            shutil.rmtree(self.folder, ignore_errors=True)

    def work(self) -> None:
        """Run it in this process."""
        latest = Status(state="running")

        def report(fraction: float, message: str) -> None:
            nonlocal latest
            latest = Status(state="running", fraction=fraction, message=message)
            self._say(latest)
            if stop.exists():
                raise Stopped

        stop = self.folder / _STOP
        cache_dir().mkdir(parents=True, exist_ok=True)
        turn = FileLock(cache_dir() / "experiment.lock")  # Each uses every core, so they queue.
        with suppress(Timeout), FileLock(self.folder / _LOCK, timeout=_PATIENCE):
            try:
                while not _taken(turn):
                    report(0, "Waiting for another experiment to finish")
                results = run_experiment(self.design, progress=report, stop_file=stop)
                results.save(self.results_path)
                self._say(Status(state="finished", fraction=1))
            except Stopped:
                self._say(latest.model_copy(update={"state": "cancelled"}))
            except InputError as error:
                self._say(Status(state="failed", message=str(error)))
            finally:
                turn.release()

    def _say(self, status: Status) -> None:
        _write(self.folder / _STATUS, status.model_dump_json())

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
    job = Job.made(
        parent, design, f"{software()} {data_digest(dataset)} {design.model_dump_json()}"
    )
    if job.status().state != "finished":
        job.start()
    return job


def add_results(parent: Path, path: Path) -> Job:
    """Keep a file that `semcat compare` wrote among a folder's experiments."""
    results = Results.load(path)
    job = Job.made(parent, results.design, results.model_dump_json())
    results.save(job.results_path)
    job._say(Status(state="imported", fraction=1))
    return job


def jobs_in(parent: Path) -> list[Job]:
    """The readable experiments of a folder, the latest first."""
    found = []
    for path in parent.glob(f"*/{_DESIGN}"):
        with suppress(OSError, ValidationError):
            found.append((path.stat().st_mtime_ns, Job.at(path.parent)))
    return [job for _, job in sorted(found, key=lambda pair: -pair[0])]


def _taken(lock: FileLock) -> bool:
    with suppress(Timeout):
        lock.acquire(timeout=0.5)
    return lock.is_locked


def _write(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # Ctrl-C in the server's terminal ends this as well.
        Job.at(Path(sys.argv[1])).work()
