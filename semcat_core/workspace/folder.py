"""A visitor's folder: JSON documents, the uploaded and saved files that they use, and a lock.

Every document is ``{"format", "semcat", "uses", "value"}``. ``uses`` lists the folders under
``uploads/`` and ``saved/`` that its value refers to, and such a folder is deleted with its last
user. Later formats must keep ``uses`` as it is, so that no release frees another's files.
"""

import hashlib
import math
import os
import re
import shutil
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from semcat_core.archive import SUFFIX
from semcat_core.archive.manifest import Header
from semcat_core.errors import InputError, first_problem
from semcat_core.io import atomic, cache
from semcat_core.storage import data_dir
from semcat_core.version import VERSION

FORMAT = 2
USES_FILE = "uses.json"
"""The document in which a job's folder says what it uses."""

_DOCUMENTS = ("runs/*.json", "items/*.json", f"experiments/*/{USES_FILE}")
_ID = re.compile(r"[0-9a-f]{12,32}")
_UNSAFE = re.compile(r'[\x00-\x1f:*?"<>|]')
_LONGEST_NAME = 200  # bytes
_ABANDONED = 3600  # seconds after which an unused file is no upload or save in progress


class _Uses(BaseModel):
    uses: tuple[str, ...]


class _Document(Header, _Uses):
    value: Any


def is_id(text: str) -> bool:
    """Whether text can be a visitor's or a run's id, and so safely a file's name."""
    return _ID.fullmatch(text) is not None


def visitors_folder() -> Path:
    """The folder of all visitors' folders."""
    return data_dir() / "visitors"


def make_private() -> None:
    """Make the visitors' folder, for this account only: its entries' names are cookies."""
    visitors_folder().mkdir(parents=True, exist_ok=True)
    with suppress(PermissionError):  # Some mounted disks have no modes.
        visitors_folder().chmod(0o700)


def file_stem(title: str) -> str:
    """A title as a file's name that suits any system."""
    return re.sub(r"[\W_]+", "-", title).strip("-")[:50] or "run"


class Folder:
    """The files of one visitor. Several tabs, or servers, may use them at once.

    ``quota`` is the most bytes that uploads and saved runs may bring the folder to.
    """

    def __init__(self, visitor: str, quota: int | None = None) -> None:
        if not is_id(visitor):
            raise InputError("that is not a visitor's id")
        self.folder, self.quota = visitors_folder() / visitor, quota
        self._lock = FileLock(self.folder / "lock", timeout=30)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other tabs from changing anything meanwhile. Blocks may be nested."""
        try:
            make_private()
            self.folder.mkdir(exist_ok=True)
            with self._lock:
                yield
        except OSError as error:
            cause = error.strerror or "they are in use"
            raise InputError(f"Your runs cannot be written: {cause}") from error

    def load(self, name: str) -> Any:
        """The value of a document such as "runs/ID.json", or None. Damage raises InputError."""
        path = self.folder / name
        try:
            text = path.read_bytes()
            if (header := Header.model_validate_json(text)).format > FORMAT:
                raise InputError(f"{path.name}: it is from a newer SemCat ({header.semcat})")
            return _Document.model_validate_json(text).value
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise InputError(f"{path.name}: cannot be read: {error.strerror}") from error
        except ValidationError as error:
            raise InputError(f"{path.name}: it is damaged: {first_problem(error)}") from error

    def save(self, name: str, value: Any, files: Iterable[Path] = ()) -> None:
        """Write a document that refers to these files, and free those that only its past used."""
        path, uses = self.folder / name, sorted(self.kept_folders(files))
        document = _Document(format=FORMAT, semcat=VERSION, uses=tuple(uses), value=value)
        with self.locked():
            former = _uses_of(path) or ()
            atomic.write(path, document.model_dump_json())
            if dropped := set(former) - set(uses):
                self.free(dropped)

    def remove(self, name: str) -> None:
        """Delete a document, and the files that only it used."""
        with self.locked():
            former = _uses_of(self.folder / name) or ()
            (self.folder / name).unlink(missing_ok=True)
            self.free(former)

    def kept_folders(self, files: Iterable[Path]) -> set[str]:
        """The folders, such as "uploads/ID", of those of these files that are kept here."""
        found = set()
        for path in files:
            with suppress(ValueError):  # It is a file of the user's own, elsewhere.
                parts = (self.folder / path).resolve().relative_to(self.folder.resolve()).parts
                if len(parts) > 1 and parts[0] in ("uploads", "saved"):
                    found.add("/".join(parts[:2]))
        return found

    def users(self) -> dict[str | None, list[str]]:
        """The documents that use each kept folder. Under None are those that cannot be read."""
        found: dict[str | None, list[str]] = defaultdict(list)
        for pattern in _DOCUMENTS:
            for path in self.folder.glob(pattern):
                uses = _uses_of(path)
                for used in (None,) if uses is None else uses:
                    found[used].append(path.relative_to(self.folder).as_posix())
        return dict(found)

    def free(self, candidates: Iterable[str]) -> None:
        """Delete those of these kept folders that nothing uses, and any that were abandoned.

        What was derived from them goes from the cache too.
        """
        with self.locked():
            users, wanted = self.users(), set(candidates)
            # A damaged document may yet be mended, and nobody knows what it uses.
            long_ago = 0 if None in users else time.time() - _ABANDONED
            for folder in [*self.folder.glob("uploads/*"), *self.folder.glob("saved/*")]:
                name = f"{folder.parent.name}/{folder.name}"
                if name not in users and (name in wanted or folder.stat().st_mtime < long_ago):
                    cache.forget(folder.rglob("*"))
                    shutil.rmtree(folder, ignore_errors=True)

    def size(self) -> int:
        """The bytes of all the visitor's files."""
        total = 0
        for path in self.folder.rglob("*"):
            with suppress(OSError):  # Another tab has just deleted it.
                total += path.stat().st_size if path.is_file() else 0
        return total

    def check_room(self, wanted: int) -> None:
        """Raise InputError if so many more bytes would be over the quota."""
        if self.quota is not None and (total := self.size() + wanted) > self.quota:
            raise InputError(
                f"This server keeps {self.quota / 1e6:,.0f} MB for each visitor, and this would "
                f"bring you to {math.ceil(total / 1e5) / 10:,.1f} MB. Download and delete some "
                "runs or uploads on the Runs page."
            )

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
        with self.locked():
            # Writing a file again would look like a change to its runs.
            new = {path: files[name] for path, name in names.items() if not os.path.lexists(path)}
            if new:
                self.check_room(sum(map(len, new.values())))
            folder.mkdir(parents=True, exist_ok=True)
            folder.parent.touch()  # so that it does not look abandoned
        for path, content in new.items():
            atomic.write(path, content)
        return next(iter(names)) if len(names) == 1 else folder

    def new_archive(self, title: str) -> str:
        """A place for a saved-run file, from the visitor's folder. Such a file never changes."""
        return f"saved/{uuid.uuid4().hex[:24]}/{file_stem(title)}{SUFFIX}"


def _uses_of(path: Path) -> tuple[str, ...] | None:
    try:
        return _Uses.model_validate_json(path.read_bytes()).uses
    except (OSError, ValidationError):
        return None


def _inside(name: str) -> Path:
    """An uploaded file's name as a path that stays in its folder, and that any disk can hold."""
    parts = (_UNSAFE.sub("_", part).strip(". ") for part in re.split(r"[/\\]", name))
    # The end of a long name is kept, because it tells the format.
    short = (part.encode()[-_LONGEST_NAME:].decode(errors="ignore") for part in parts if part)
    return Path(*[part for part in short if part.strip(". ")] or ["upload"])
