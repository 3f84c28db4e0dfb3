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
_WESTERN = "Windows-1252"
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
        if encoding is None or (self._guesses()[1][0]["encoding"] or "").startswith("utf"):
            return self
        return replace(self, given_encoding=encoding)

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

    @cached_property
    def encoding(self) -> str:
        """The encoding that the user gave, or that the file states, or that chardet finds."""
        if self.given_encoding:
            return encoding_name(self.given_encoding)
        with self.open() as binary:
            stated = _DECLARATION.match(binary.read(200).removeprefix(codecs.BOM_UTF8))
        if stated:
            try:
                return encoding_name(stated[1].decode())
            except ValueError as error:
                raise InputError(f"{self.name}, line 1: {error}") from error
        data, guesses = self._guesses()
        if guesses[0]["confidence"] <= chardet.MINIMUM_THRESHOLD:
            return _unsure_encoding(self.name, data, guesses)
        if not guesses[0]["encoding"] and not _CHAT_START.match(data):
            raise InputError(f"{self.name}: is binary, not text, so save it as UTF-8 text")
        return encoding_name(guesses[0]["encoding"] or "UTF-8")

    def _guesses(self) -> tuple[bytes, list[Any]]:
        with self.open() as binary:
            data = binary.read(min(MAX_WHOLE, self._most_unpacked) + 1)
        self.check_expansion(len(data))
        return data, chardet.detect_all(data, True, max_bytes=MAX_WHOLE, compat_names=False)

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

    def lines(self) -> Iterator[str]:
        """The lines of a text file of any size, each with a plain line feed."""
        encoding, unpacked = self.encoding, 0
        with self.open() as binary, io.TextIOWrapper(binary, encoding) as text:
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
                raise InputError(f"{self.name}: is not all {encoding}: {_WAY_ON}") from error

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


def _unsure_encoding(name: str, data: bytes, guesses: list[Any]) -> str:
    """The encoding of a file with too few accents for chardet to be sure, such as a word list.

    One byte is ê in French and ę in Polish. Windows code pages count double, being what
    spreadsheets write. A near tie with the Western one, the commonest, is the user's to settle.
    """
    odds = {encoding_name(guess["encoding"]): guess["confidence"] for guess in guesses}
    odds |= {each: 2 * odds[each] for each in odds if each.startswith("Windows")}
    best = max(odds, key=odds.__getitem__)
    if odds.get(_WESTERN, 0) > odds[best] / 2:
        readings = (re.split("[ \t\r\n,;]", data.decode(e, "replace")) for e in (best, _WESTERN))
        for first, second in zip(*readings, strict=False):
            if first != second:
                choice = f"{best} ({first[:30]!r}) or {_WESTERN} ({second[:30]!r})"
                raise InputError(f"{name}: could be {choice}: {_WAY_ON}")
        return _WESTERN
    return best


@contextmanager
def reading_errors(name: str) -> Iterator[None]:
    """Turn the errors of a missing or damaged file into an InputError that names it."""
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise InputError(f"{name}: cannot be read: {cause}") from error
