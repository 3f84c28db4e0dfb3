"""The disk cache: results that can be computed again, keyed by their inputs and their code.

Entries are in ``results/SOURCE/`` under the cache folder, where SOURCE stands for the data that
they were computed from. ``origins/`` notes which upload gave which sources, so that deleting an
upload can delete all that was derived from it.
"""

import hashlib
import logging
import shutil
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

from semcat_core.errors import InputError
from semcat_core.io import atomic
from semcat_core.storage import PACKAGE, cache_dir, data_dir
from semcat_core.version import VERSION

T = TypeVar("T")

MAX_BYTES = 2 * 10**9
"""The entries that were used longest ago are deleted once all together are larger than this."""

_BLOCK = 4096  # bytes that even the smallest entry takes on a disk
_DAMAGE = (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile)
_FORMER_FOLDERS = ("corpora", "features", "spaces", "cells")  # of earlier releases

_log = logging.getLogger(__name__)
_room: dict[Path, int] = {}  # bytes that this process may write before it measures the cache again


@dataclass(frozen=True)
class DiskCache(Generic[T]):
    """One kind of cached result.

    A damaged entry counts as missing, and a full disk only costs the next computation.

    Parameters
    ----------
    kind
        A word for the entries' file names.
    code
        The files and folders of the package that decide the result, such as ``("senses",)``.
    save, load
        Write a value to a binary file, and read it back. They must not pickle.
    """

    kind: str
    code: tuple[str, ...]
    save: Callable[[T, BinaryIO], object]
    load: Callable[[BinaryIO], T]

    def get(self, source: str, key: str, make: Callable[[], T]) -> T:
        """The cached value, or else that of ``make``, which is then cached.

        ``source`` is a digest of the data, such as a corpus's ``content_hash``. ``key`` holds
        every other input.
        """
        value = self.read(source, key)
        if value is None:
            value = make()
            self.write(source, key, value)
        return value

    def read(self, source: str, key: str) -> T | None:
        """The cached value, if there is a sound one."""
        path = self.path(source, key)
        try:
            with path.open("rb") as file:
                value = self.load(file)
        except FileNotFoundError:
            return None
        except _DAMAGE as error:
            _log.warning("A cached result (%s) cannot be read: %s", self.kind, error)
            return None
        with suppress(OSError):  # A read-only cache still serves.
            path.touch()
        return value

    def write(self, source: str, key: str, value: T) -> None:
        """Cache a value."""
        path = self.path(source, key)
        try:
            path.parents[1].mkdir(0o700, parents=True, exist_ok=True)  # It holds users' text.
            with atomic.writing(path) as file:
                self.save(value, file)
            _trim(path)
        except (InputError, OSError) as error:
            _log.warning("A result (%s) was not cached: %s", self.kind, error)

    def path(self, source: str, key: str) -> Path:
        """Where an entry is, or would be."""
        name = f"{self.kind}-{_digest(f'{code_digest(*self.code)} {key}')}"
        return cache_dir() / "results" / _digest(source) / name


@cache
def code_digest(*parts: str) -> str:
    """A digest of the release, and of the code in these files and folders of the package."""
    digest = hashlib.sha256(VERSION.encode())
    for part in map(PACKAGE.joinpath, parts):
        for path in sorted(part.rglob("*.py")) if part.is_dir() else [part]:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def note_origin(path: Path, *sources: str) -> None:
    """Note that these sources were read from a file or folder, in case it is an upload."""
    if not path.resolve().is_relative_to(data_dir().resolve()):
        return
    try:
        _origin(path).mkdir(parents=True, exist_ok=True)
        for source in sources:
            (_origin(path) / _digest(source)).touch()
    except OSError as error:
        _log.warning("The cache cannot be written: %s", error)


def forget(paths: Iterable[Path]) -> None:
    """Delete every entry that was derived from these files or folders."""
    for origin in map(_origin, paths):
        for source in origin.glob("*"):
            shutil.rmtree(cache_dir() / "results" / source.name, ignore_errors=True)
        shutil.rmtree(origin, ignore_errors=True)
    _remove_former_folders()


def _trim(newest: Path) -> None:
    """Keep the cache within its size. It is measured after every twentieth of that is written."""
    results = newest.parents[1]
    size = newest.stat().st_size + _BLOCK
    _room[results] = _room.get(results, 0) - size
    if _room[results] >= 0:
        return
    _room[results] = MAX_BYTES // 20
    _remove_former_folders()
    entries = {}
    for path in results.glob("*/[!.]*"):
        with suppress(FileNotFoundError):  # Another process is trimming too.
            entries[path] = path.stat()
    entries.pop(newest, None)
    for path in sorted(entries, key=lambda path: -entries[path].st_mtime_ns):
        size += entries[path].st_size + _BLOCK
        if size > MAX_BYTES:
            path.unlink(missing_ok=True)
            with suppress(OSError):  # It has other entries.
                path.parent.rmdir()


def _remove_former_folders() -> None:
    for name in _FORMER_FOLDERS:
        shutil.rmtree(cache_dir() / name, ignore_errors=True)


def _origin(path: Path) -> Path:
    return cache_dir() / "origins" / _digest(str(path.resolve()))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]
