"""A user's file as bytes and as text, whether it is plain or compressed."""

import bz2
import codecs
import gzip
import hashlib
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet

from semcat_core.errors import InputError

MAX_LINE = 10_000_000  # characters
MAX_EXPANSION = 200  # text packs to a third of its size, and XML to a tenth
MAX_WHOLE = 200 * 10**6  # bytes or characters of a file that is held in memory whole

_FREE_EXPANSION = 20 * 10**6  # Up to this size, a file may be packed as tightly as it likes.
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, NotImplementedError)
_DECLARATION = re.compile(  # of CHAT, XML and JSGF
    rb"""\s*(?:@|<\?xml[^>]*encoding=["']|#JSGF +V[\d.]+ +)((?<=@)UTF8|(?<!@)[\w-]+)"""
)
_CHAT_START = re.compile(rb"@Begin|\*\w+:\t")  # CHAT is UTF-8, with control codes as time marks.
_NEAR_TIE = 0.8
_WAY_ON = "save it as UTF-8, or name its encoding (--encoding, or Encoding on the Data page)"


@dataclass(frozen=True)
class File:
    """A file on disk or in a zip, under the name that the user knows it by.

    Attributes:
        name: What messages call it.
        size: Its bytes as stored.
        opener: Opens those bytes.
        given_encoding: The user's choice, which replaces the one stated or detected.
    """

    name: str
    size: int
    opener: Callable[[], IO[bytes]]
    given_encoding: str | None = None

    @classmethod
    def at(cls, path: Path | str, name: str | None = None) -> "File":
        """The file at a path."""
        path = Path(path)
        name = name or path.name or str(path)
        with reading_errors(name):
            if not path.exists():
                raise InputError(f"{name}: there is no such file or folder")
            if path.is_dir():
                raise InputError(f"{name}: is a folder, not a file")
            if not path.is_file():
                raise InputError(f"{name}: is not a file")
            return cls(name, path.stat().st_size, lambda: path.open("rb"))

    def unless_utf8(self, encoding: str | None) -> "File":
        """This file in the given encoding, unless it is UTF-8 or UTF-16.

        It suits a word list beside a corpus, since the encoding may be meant for the corpus alone.
        """
        if encoding is None:
            return self
        with self.open() as binary:
            detected = _detected_encoding(self._opening_bytes(binary)) or ""
        return self if detected.startswith("utf") else replace(self, given_encoding=encoding)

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
        return name.with_suffix("") if self._is_compressed else name

    @property
    def _is_compressed(self) -> bool:
        return PurePosixPath(self.name).suffix.lower() in _DECOMPRESSORS

    @cached_property
    def encoding(self) -> str:
        """The encoding that the user gave, or that the file states, or that chardet finds."""
        with self.open() as binary:
            return self._encoding_of(self._opening_bytes(binary))

    def _opening_bytes(self, binary: IO[bytes]) -> bytes:
        """The whole file, or one byte more than can be held in memory."""
        data = binary.read(min(MAX_WHOLE, self._most_unpacked) + 1)
        self.check_expansion(len(data))
        return data

    def _encoding_of(self, data: bytes) -> str:
        if self.given_encoding:
            return encoding_name(self.given_encoding)
        if stated := _DECLARATION.match(data[:200].removeprefix(codecs.BOM_UTF8)):
            try:
                return encoding_name(stated[1].decode())
            except ValueError as error:
                raise InputError(f"{self.name}, line 1: {error}") from error
        detected = _detected_encoding(data)
        if not detected and not _CHAT_START.match(data):
            raise InputError(f"{self.name}: is binary, not text, so save it as UTF-8 text")
        return encoding_name(detected or "UTF-8")

    def digest(self) -> str:
        """The SHA-256 of the bytes as they are stored."""
        with reading_errors(self.name), self.opener() as stored:
            return hashlib.file_digest(stored, "sha256").hexdigest()  # type: ignore[call-overload]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, decompressed."""
        decompress = _DECOMPRESSORS.get(PurePosixPath(self.name).suffix.lower())
        with reading_errors(self.name), self.opener() as stored:
            yield decompress(stored) if decompress else stored

    @contextmanager
    def _open_text(self) -> Iterator[io.TextIOWrapper]:
        with self.open() as binary:
            if "encoding" not in vars(self):
                data = self._opening_bytes(binary)
                vars(self)["encoding"] = self._encoding_of(data)
                if len(data) <= MAX_WHOLE and self._is_compressed:
                    binary = io.BytesIO(data)  # Decompressing twice would be slow.
                del data
                binary.seek(0)
            with io.TextIOWrapper(binary, self.encoding) as text:
                yield text

    def lines(self) -> Iterator[str]:
        """The lines of a text file of any size, each with a plain line feed."""
        unpacked = 0
        with self._open_text() as text:
            try:
                for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
                    if len(line) > MAX_LINE:
                        place = f"{self.name}, line {number}"
                        raise InputError(f"{place}: is over the limit of {MAX_LINE:,} characters")
                    unpacked += len(line)
                    if unpacked > _FREE_EXPANSION:
                        self.check_expansion(unpacked)
                    yield line.lstrip("\ufeff")
            except UnicodeError as error:
                raise InputError(f"{self.name}: is not all {text.encoding}: {_WAY_ON}") from error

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
        if unpacked > self._most_unpacked:
            raise InputError(
                f"{self.name}: unpacks to over the limit of {MAX_EXPANSION} times its size"
            )

    @property
    def _most_unpacked(self) -> int:
        return max(_FREE_EXPANSION, MAX_EXPANSION * self.size)


def read_text(path: Path | str) -> str:
    """The text of a file, with plain line feeds. A missing, empty or binary file is an error."""
    file = File.at(path)
    text = file.text()
    if not text.strip():
        raise InputError(f"{file.name}: is empty")
    return text


def encoding_name(name: str) -> str:
    """The usual name of an encoding. ValueError if Python knows no such text encoding.

    >>> encoding_name("cp1250"), encoding_name("ascii")
    ('Windows-1250', 'UTF-8')
    """
    try:
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise ValueError(f"'{name}' is no encoding, such as UTF-8 or Windows-1250") from error
    found = codecs.lookup(name).name.upper().replace("_", "-")
    if found in ("ASCII", "UTF-8-SIG"):
        return "UTF-8"
    return found.replace("CP125", "Windows-125").replace("ISO8859", "ISO-8859")


def _detected_encoding(data: bytes) -> str | None:
    """The likeliest of all the encodings that chardet knows, or None for binary data.

    In a short word list, one byte fits French ê as well as Polish ę. Such a near tie goes to
    Windows-1252, which far more files are in.
    """
    guesses = chardet.detect_all(
        data, True, max_bytes=MAX_WHOLE, prefer_superset=True, compat_names=False
    )
    best = guesses[0]
    if best["encoding"] == "cp1252" and data.isascii():  # Of its supersets, users expect UTF-8.
        return "utf-8"
    tied = [g["encoding"] for g in guesses if g["confidence"] >= _NEAR_TIE * best["confidence"]]
    is_unsure = best["confidence"] <= chardet.MINIMUM_THRESHOLD
    return "cp1252" if is_unsure and "cp1252" in tied else best["encoding"]


@contextmanager
def reading_errors(name: str) -> Iterator[None]:
    """Turn the errors of a missing or damaged file into an InputError that names it."""
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise InputError(f"{name}: cannot be read: {cause}") from error
