"""Users' files as bytes and as text: plain, compressed, or inside a folder or a zip."""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet

from semcat_core.errors import InputError

MAX_FILES = 200_000
MAX_LINE = 10_000_000  # characters
MAX_UNPACKED = 8 * 10**9  # bytes in one zip; the BNC's XML takes 4.4 GB
MAX_EXPANSION = 200  # text packs to a third of its size, and XML to a tenth
MAX_WHOLE = 200 * 10**6  # bytes or characters of a file that is held in memory whole

_FREE_EXPANSION = 20 * 10**6  # Up to this size, a file may be packed as tightly as it likes.
_BLOCK = 2**18  # bytes from which an encoding is judged
# With more to choose from, a word list with one accent is often taken for another language's.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1252",
    "cp1253",
    "gb18030",
    "big5",
)
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, NotImplementedError)


@dataclass(frozen=True)
class File:
    """A file on disk or in a zip, under the name that its owner knows."""

    name: str
    size: int
    opener: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path | str, name: str | None = None) -> "File":
        """The file at a path."""
        path = Path(path)
        name = name or path.name or str(path)
        with _reading(name):
            if not path.exists():
                raise InputError(f"{name}: there is no such file or folder")
            if not path.is_file():
                raise InputError(f"{name}: is {'a folder, ' * path.is_dir()}not a file")
            return cls(name, path.stat().st_size, lambda: path.open("rb"))

    @property
    def suffix(self) -> str:
        """The extension in lower case, leaving out that of any compression."""
        return self._unpacked_name.suffix.lower()

    @property
    def stem(self) -> str:
        """The name without its extensions."""
        return str(self._unpacked_name.with_suffix(""))

    @property
    def _unpacked_name(self) -> PurePosixPath:
        name = PurePosixPath(self.name)
        return name.with_suffix("") if name.suffix.lower() in _DECOMPRESSORS else name

    def digest(self) -> str:
        """The SHA-256 of the bytes as they are stored."""
        with _reading(self.name), self.opener() as stored:
            return hashlib.file_digest(stored, "sha256").hexdigest()  # type: ignore[call-overload]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, decompressed."""
        decompress = _DECOMPRESSORS.get(PurePosixPath(self.name).suffix.lower())
        with _reading(self.name), self.opener() as stored:
            yield decompress(stored) if decompress else stored

    def lines(self) -> Iterator[str]:
        """The lines of a text file of any size, each with a plain line feed."""
        encoding, unpacked = self._encoding(), 0
        with self.open() as binary, io.TextIOWrapper(binary, encoding) as text:
            for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise InputError(
                        f"{self.name}, line {number}: is over the limit of {MAX_LINE:,} characters"
                    )
                unpacked += len(line)
                if unpacked > _FREE_EXPANSION:
                    self.check_expansion(unpacked)
                yield line.lstrip("\ufeff")

    def text(self) -> str:
        """The whole of a text file."""
        whole = io.StringIO()
        for line in self.lines():
            whole.write(line)
            self.check_whole(whole.tell())
        return whole.getvalue()

    def check_whole(self, size: int) -> None:
        """Refuse a file that is too large to hold in memory."""
        if size > MAX_WHOLE:
            raise InputError(f"{self.name}: is over the limit of {MAX_WHOLE // 10**6} MB")

    def check_expansion(self, unpacked: int) -> None:
        """Refuse a packed file that unpacks to too much."""
        if unpacked > max(_FREE_EXPANSION, MAX_EXPANSION * self.size):
            raise InputError(
                f"{self.name}: unpacks to over the limit of {MAX_EXPANSION} times its size"
            )

    def _encoding(self) -> str:
        """The encoding, judged from the start and from the first block that is not plain ASCII."""
        with self.open() as binary:
            sample = block = binary.read(_BLOCK)
            while sample.isascii() and block:
                sample = sample[:_BLOCK] + (block := binary.read(_BLOCK))
                self.check_expansion(binary.tell())
        sample = sample.replace(b"\x15", b" ")  # CHAT's time marks would pass for binary.
        found = chardet.detect(sample, max_bytes=2 * _BLOCK, include_encodings=_ENCODINGS)
        if not found["encoding"]:
            raise InputError(f"{self.name}: is binary, not text, so save it as UTF-8 text")
        return found["encoding"]


def read_text(path: Path | str) -> str:
    """The text of a file, with plain line feeds. A missing, empty or binary file is an error."""
    file = File.at(path)
    text = file.text()
    if not text.strip():
        raise InputError(f"{file.name}: is empty")
    return text


@contextmanager
def files_in(path: Path) -> Iterator[list[File]]:
    """A file, or the visible files of a folder or a zip in natural order. Nothing is unpacked."""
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
    with _reading(file.name):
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
    litter = name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")
    return name == ".." or not litter


def _natural_order(file: File) -> list[str]:
    """Chapter 2 comes before chapter 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", file.name)]


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise InputError(f"{name}: mixes text encodings, so save it again as UTF-8") from error
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise InputError(f"{name}: cannot be read: {cause}") from error
