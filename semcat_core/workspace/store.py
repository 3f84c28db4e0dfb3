"""A visitor's folder: their runs, where they were in each, the names they gave, their uploads."""

import hashlib
import os
import re
import shutil
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from semcat_core.archive import SUFFIX
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.storage import data_dir, replacing
from semcat_core.workspace.record import Record

KEPT_RECENT = 20
"""How many runs are kept that have no title, and no names or files of their own."""

_ID = re.compile(r"[0-9a-f]{12,32}")
_FILES = re.compile(rb"(uploads|saved)[/\\]+([0-9a-f]{24})")  # a record's mention of a folder
_USERS = ("runs/*.json", "*.json", "*.txt", "experiments/*/design.json")  # of uploads
_UNSAFE = re.compile(r'[\x00-\x1f:*?"<>|]')
_LONGEST_NAME = 200  # bytes
_ABANDONED = 3600  # seconds after which an unused file is no save in progress


class Entry(NamedTuple):
    """One line of the list of runs. A record that cannot be read has a problem instead."""

    id: str
    used: datetime
    record: Record | None
    problem: str = ""


def is_id(text: str) -> bool:
    """Whether text can be a visitor's or a run's id, and so safely a file's name."""
    return _ID.fullmatch(text) is not None


class Store:
    """The files of one visitor. Several tabs, or servers, may use them at once."""

    def __init__(self, visitor: str) -> None:
        if not is_id(visitor):
            raise InputError("that is not a visitor's id")
        self.folder = data_dir() / "visitors" / visitor

    def read(self, run_id: str) -> Record | None:
        """The record of a run, if the visitor has it. A damaged one raises InputError."""
        try:
            text = self._path(run_id).read_bytes() if is_id(run_id) else None
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise InputError(f"{run_id}.json: cannot be read: {error.strerror}") from error
        return None if text is None else Record.parse(text, f"{run_id}.json")

    def update(
        self, run_id: str, change: Callable[[Record], Record], new: RunSpec | None = None
    ) -> None:
        """Change a record, with no other change in between. ``new`` makes one that is missing."""
        with self._locked():
            found = self.read(run_id)
            before = found or (Record(spec=new).keyed_for(new) if new else None)
            if before is None:
                raise InputError("That run has been deleted.")
            after = change(before)
            with replacing(self._path(run_id)) as temporary:
                temporary.write_text(after.model_dump_json(), encoding="utf-8")
            if found is None:
                self._prune()
            elif found.archive != after.archive:
                self._free(found.model_dump_json().encode())

    def delete(self, run_id: str) -> None:
        """Forget a run, and remove those of its uploads and results that nothing else uses."""
        if is_id(run_id):
            with self._locked():
                self._remove(run_id)

    def entries(self) -> list[Entry]:
        """The visitor's runs, the last used first."""
        found = []
        for run_id, used in self._used():
            try:
                if record := self.read(run_id):
                    found.append(Entry(run_id, used, record))
            except InputError as error:
                found.append(Entry(run_id, used, None, str(error)))
        return found

    def latest(self) -> str | None:
        """The id of the readable run that was last used."""
        for run_id, _ in self._used():
            with suppress(InputError):
                if self.read(run_id):
                    return run_id
        return None

    def id_for(self, spec: RunSpec, fits: Callable[[Record], bool] = lambda record: True) -> str:
        """The id of the first run with these settings that fits, or else a free one.

        It is the spec's key, unless that is taken: by a damaged record, by one from a release
        with other defaults, or by saved results that are not wanted.
        """
        for attempt in count():
            run_id = f"{spec.key}{attempt:x}" if attempt else spec.key
            with suppress(InputError):
                found = self.read(run_id)
                if found is None or (found.spec == spec and fits(found)):
                    break
            if attempt > 1000:
                raise InputError("The folder of your runs cannot be read.")
        return run_id

    def keep_upload(self, files: Mapping[str, bytes]) -> Path:
        """Store files by their content, and return the file, or the folder of several."""
        digest = hashlib.sha256()
        for name, content in sorted(files.items()):
            digest.update(name.encode() + hashlib.sha256(content).digest())
        folder = self.folder / "uploads" / digest.hexdigest()[:24] / "uploaded files"
        names: dict[Path, str] = {}
        for name in files:
            if (other := names.setdefault(folder / _inside(name), name)) != name:
                raise InputError(f"{name}: its name is too like {other}: rename one of them")
        for path, name in names.items():
            if not os.path.lexists(path):  # Writing it again would look like a change to its runs.
                with replacing(path) as temporary:
                    temporary.write_bytes(files[name])
        return next(iter(names)) if len(names) == 1 else folder

    def new_archive(self, title: str) -> str:
        """A place for a saved-run file, from the visitor's folder. Such a file never changes."""
        return f"saved/{uuid.uuid4().hex[:24]}/{file_stem(title)}{SUFFIX}"

    def _path(self, run_id: str) -> Path:
        return self.folder / "runs" / f"{run_id}.json"

    def _used(self) -> list[tuple[str, datetime]]:
        times = {}
        for path in self.folder.glob("runs/*.json"):
            with suppress(OSError):  # Another tab has just deleted it.
                times[path.stem] = path.stat().st_mtime
        latest_first = sorted(filter(is_id, times), key=lambda run_id: -times[run_id])
        return [(run_id, datetime.fromtimestamp(times[run_id])) for run_id in latest_first]

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", timeout=30):
                yield
        except OSError as error:
            cause = error.strerror or "they are in use"
            raise InputError(f"Your runs cannot be written: {cause}") from error

    def _prune(self) -> None:
        """Drop the older runs whose names and files are all in some other run too."""
        records = {entry.id: entry.record for entry in self.entries() if entry.record}
        plain = [
            run_id
            for run_id, record in records.items()
            if not (record.title or record.archive or any(record.given.values()))
        ]
        held = Counter(item for record in records.values() for item in _holdings(record))
        for run_id in reversed(plain[KEPT_RECENT:]):
            own = _holdings(records[run_id])
            if all(held[item] > 1 for item in own):
                self._remove(run_id)
                held.subtract(own)

    def _remove(self, run_id: str) -> None:
        with suppress(FileNotFoundError):
            text = self._path(run_id).read_bytes()
            self._path(run_id).unlink()
            self._free(text)

    def _free(self, gone: bytes) -> None:
        """Remove the folders that only a former record used, and those of interrupted saves.

        Records are searched as text, so that one which this release cannot read keeps its files.
        """
        texts = (path.read_bytes() for users in _USERS for path in self.folder.glob(users))
        used = {name.decode() for text in texts for _, name in _FILES.findall(text)}
        folders = [
            self.folder / kind.decode() / name.decode() for kind, name in _FILES.findall(gone)
        ]
        long_ago = time.time() - _ABANDONED
        folders += [each for each in self.folder.glob("saved/*") if each.stat().st_mtime < long_ago]
        for folder in folders:
            if folder.name not in used:
                shutil.rmtree(folder, ignore_errors=True)


def file_stem(title: str) -> str:
    """A title as a file's name that suits any system."""
    return re.sub(r"[\W_]+", "-", title).strip("-")[:50] or "run"


def _holdings(record: Record) -> set[object]:
    return {*record.names.items(), *record.spec.data.files.values()}


def _inside(name: str) -> Path:
    """An uploaded file's name as a path that stays in its folder, and that any disk can hold."""
    parts = (_UNSAFE.sub("_", part).strip(". ") for part in re.split(r"[/\\]", name))
    # The end of a long name is kept, because it tells the format.
    short = (part.encode()[-_LONGEST_NAME:].decode(errors="ignore") for part in parts if part)
    return Path(*[part for part in short if part.strip(". ")] or ["upload"])
