"""The files of a folder or a zip. Nothing is unpacked to disk."""

import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from semcat_core.errors import InputError
from semcat_core.io.text import File, reading_errors

MAX_FILES = 200_000
MAX_UNPACKED = 8 * 10**9  # bytes in one zip; the BNC's XML takes 4.4 GB

_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")


@contextmanager
def files_in(path: Path) -> Iterator[list[File]]:
    """A file, or the visible files of a folder or a zip, with chapter 2 before chapter 10."""
    with ExitStack() as archives:
        files: list[File] = []
        for file in _walk(path) if os.path.isdir(path) else [File.at(path)]:  # noqa: PTH112
            files += _members(file, archives) if file.name.lower().endswith(".zip") else [file]
            if len(files) > MAX_FILES:
                raise InputError(f"{path.name}: holds more than the limit of {MAX_FILES:,} files")
        yield sorted(files, key=_natural_order)


def _walk(folder: Path) -> Iterator[File]:
    for parent, folders, names in os.walk(folder):
        folders[:] = filter(_is_visible, folders)
        for path in (Path(parent, name) for name in filter(_is_visible, names)):
            yield File.at(path, path.relative_to(folder).as_posix())


def _members(file: File, archives: ExitStack) -> list[File]:
    with reading_errors(file.name):
        archive = archives.enter_context(zipfile.ZipFile(archives.enter_context(file.opener())))
    members = [
        member
        for member in archive.infolist()
        if not member.is_dir() and all(map(_is_visible, PurePosixPath(member.filename).parts))
    ]
    unpacked = sum(member.file_size for member in members)
    if unpacked > MAX_UNPACKED:
        raise InputError(f"{file.name}: unpacks to over the limit of {MAX_UNPACKED // 10**9} GB")
    file.check_expansion(unpacked)
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{file.name}: needs a password, so unpack it first")
    return [File(m.filename, m.file_size, partial(archive.open, m)) for m in members]


def _is_visible(name: str) -> bool:
    return name == ".." or not (name.startswith((".", "~$")) or name in _SYSTEM_FILES)


def _natural_order(file: File) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", file.name)]
