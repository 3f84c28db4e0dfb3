"""The one store of a visitor's things: runs, names, drafts and other items, jobs and uploads."""

import shutil
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from semcat_core.engine.names import is_note
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.workspace.folder import USES_FILE, Folder, is_id
from semcat_core.workspace.migration import migrate
from semcat_core.workspace.record import OWN_NAMES, Item, NameList, Record, Stored

AnyItem = TypeVar("AnyItem", bound=Item)
AnyStored = TypeVar("AnyStored", bound=Stored)

KEPT_RECENT = 20
"""How many runs are kept that have no title, and no notes, edits or files of their own."""


class Entry(NamedTuple):
    """One line of the list of runs. A record that cannot be read has a problem instead."""

    id: str
    used: datetime
    record: Record | None
    problem: str = ""


class Upload(NamedTuple):
    """Files that were uploaded together."""

    id: str
    files: list[str]  # their names
    runs: list[str]  # the ids of the runs that use them
    others: set[str]  # their other users: "experiments", or an item's name


class Store(Folder):
    """A visitor's things. It knows what refers to which upload, and frees it with its last user."""

    def __init__(self, visitor: str, quota: int | None = None) -> None:
        super().__init__(visitor, quota)
        self._is_migrated = False

    def read(self, run_id: str) -> Record | None:
        """The record of a run, if the visitor has it. A damaged one raises InputError."""
        return self._read(f"runs/{run_id}.json", Record) if is_id(run_id) else None

    def update(
        self, run_id: str, change: Callable[[Record], Record], new: RunSpec | None = None
    ) -> None:
        """Change a record, with no other change in between. ``new`` makes one that is missing."""
        with self.locked():
            found = self.read(run_id)
            before = found or (Record(spec=new) if new else None)
            if before is None:
                raise InputError("That run has been deleted.")
            self._write(f"runs/{run_id}.json", change(before))
            if found is None:
                self._prune()

    def delete(self, run_id: str) -> None:
        """Forget a run, and whatever only it used: uploads, what was derived from them, names."""
        if not is_id(run_id):
            return
        with self.locked():
            records = self._records()
            gone = records.pop(run_id, None)
            self.remove(f"runs/{run_id}.json")
            if gone is None:
                return
            others = [each for each in records.values() if each.name_list == gone.name_list]
            was_uploaded = self.kept_folders(gone.uses()) and gone.corpus
            if not others and gone.name_list != OWN_NAMES:
                self.remove(f"names/{gone.name_list}.json")
            elif was_uploaded and all(other.corpus != gone.corpus for other in others):
                self.change_names(gone.name_list, lambda names: names.without(gone.corpus))

    def uploads(self) -> list[Upload]:
        """The uploads that are kept, each with what uses it."""
        self._migrate_once()
        users, found = self.users(), []
        for folder in sorted(self.folder.glob("uploads/*")):
            files = sorted(path.name for path in folder.rglob("*") if path.is_file())
            upload_id = f"uploads/{folder.name}"
            using = [Path(name) for name in users.get(upload_id, [])]
            runs = [path.stem for path in using if path.parts[0] == "runs"]
            others = {path.stem if path.parts[0] == "items" else path.parts[0] for path in using}
            found.append(Upload(upload_id, files, runs, others - {"runs"}))
        return found

    def delete_upload(self, upload_id: str) -> None:
        """Delete the runs on an upload, and the upload itself unless something else uses it."""
        with self.locked():
            for upload in self.uploads():
                for run_id in upload.runs if upload.id == upload_id else ():
                    self.delete(run_id)
            self.free([upload_id])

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

    def name_list(self, list_id: str) -> NameList:
        """A list of names. A damaged one raises InputError."""
        return self._read(f"names/{list_id}.json", NameList) or NameList()

    def change_names(self, list_id: str, change: Callable[[NameList], NameList]) -> None:
        """Change a list of names, with no other change in between."""
        self._change(f"names/{list_id}.json", NameList, change)

    def names(self, record: Record) -> dict[str, str]:
        """The names, labels and notes that go with a run, by key."""
        return self.name_list(record.name_list).names | record.old_names | record.notes

    def set_names(self, run_id: str, changes: Mapping[str, str]) -> None:
        """Give names, labels or notes in a run. An empty one is forgotten."""
        notes = {key: text.strip() for key, text in changes.items() if is_note(key)}
        names = {key: text for key, text in changes.items() if key not in notes}

        def change(record: Record) -> Record:
            self.change_names(record.name_list, lambda old: old.named(names, record.corpus))
            return record.changed(
                notes={key: text for key, text in (record.notes | notes).items() if text},
                old_names={key: text for key, text in record.old_names.items() if key not in names},
            )

        self.update(run_id, change)

    def get(self, kind: type[AnyItem]) -> AnyItem:
        """The visitor's item of a kind, or its default. A damaged one raises InputError."""
        return self._read(f"items/{kind.NAME}.json", kind) or kind()

    def change(self, kind: type[AnyItem], change: Callable[[AnyItem], AnyItem]) -> None:
        """Change an item, with no other change in between. A damaged one is set aside first."""
        self._change(f"items/{kind.NAME}.json", kind, change)

    @property
    def jobs_folder(self) -> Path:
        """The folder in which each experiment has a folder of its own."""
        return self.folder / "experiments"

    def hold_for_job(self, job: Path, files: Iterable[Path]) -> None:
        """Keep these files for as long as the job with this folder exists."""
        self.save(f"experiments/{job.name}/{USES_FILE}", {}, files)

    def delete_job(self, job: Path) -> None:
        """Delete a job's folder, if it is still there, and the uploads that only it used."""
        self._migrate_once()
        with self.locked():
            (self.jobs_folder / job.name / "design.json").unlink(missing_ok=True)
            self.remove(f"experiments/{job.name}/{USES_FILE}")
            shutil.rmtree(self.jobs_folder / job.name, ignore_errors=True)

    def free(self, candidates: Iterable[str]) -> None:
        """As ``Folder.free``, once every user of a file has been brought to this format."""
        self._migrate_once()
        super().free(candidates)

    def _migrate_once(self) -> None:
        if not self._is_migrated and self.folder.is_dir():
            self._is_migrated = True
            migrate(self)

    def _read(self, name: str, kind: type[AnyStored]) -> AnyStored | None:
        self._migrate_once()
        value = self.load(name)
        return None if value is None else kind.parse(value, Path(name).name)

    def _write(self, name: str, value: Stored) -> None:
        self.save(name, value.model_dump(mode="json"), value.uses())

    def _change(
        self, name: str, kind: type[AnyStored], change: Callable[[AnyStored], AnyStored]
    ) -> None:
        with self.locked():
            try:
                before = self._read(name, kind) or kind()
            except InputError:
                path, before = self.folder / name, kind()
                path.replace(path.with_suffix(f".damaged-{uuid.uuid4().hex[:6]}.json"))
            if (after := change(before)) != before:
                self._write(name, after)

    def _used(self) -> list[tuple[str, datetime]]:
        times = {}
        for path in self.folder.glob("runs/*.json"):
            with suppress(OSError):  # Another tab has just deleted it.
                times[path.stem] = path.stat().st_mtime
        latest_first = sorted(filter(is_id, times), key=lambda run_id: -times[run_id])
        return [(run_id, datetime.fromtimestamp(times[run_id])) for run_id in latest_first]

    def _records(self) -> dict[str, Record]:
        return {entry.id: entry.record for entry in self.entries() if entry.record}

    def _prune(self) -> None:
        """Drop the older runs whose files and list of names some other run has too."""
        records = self._records()
        plain = [
            run_id
            for run_id, record in records.items()
            if not (record.title or record.archive or record.notes or record.old_names)
            and not record.spec.fork
        ]
        held = Counter(item for record in records.values() for item in _holdings(record))
        for run_id in reversed(plain[KEPT_RECENT:]):
            own = _holdings(records[run_id])
            if all(held[item] > 1 for item in own):
                self.remove(f"runs/{run_id}.json")
                held.subtract(own)


def _holdings(record: Record) -> set[object]:
    return {record.name_list, *record.uses()}
