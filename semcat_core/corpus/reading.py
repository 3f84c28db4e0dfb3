"""Read a corpus from a file, a folder or a zip, through a cache keyed by its content."""

import hashlib
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import IO
from weakref import WeakValueDictionary

from semcat_core.corpus.builder import CorpusBuilder
from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.language.stopwords import guess_language
from semcat_core.corpus.readers import chat
from semcat_core.corpus.readers.choice import READERS, format_of, is_about_corpus, is_unreadable
from semcat_core.corpus.readers.parts import Encoding, Note, Part, Parts, ReadingOptions, Source
from semcat_core.errors import InputError
from semcat_core.io.archives import files_in
from semcat_core.io.text import File
from semcat_core.progress import Progress, portion, silent
from semcat_core.storage import SAMPLES, cache_dir

__all__ = ["MAX_TOKENS", "ReadingOptions", "read_corpus"]

MAX_TOKENS = 1_000_000_000

_READER_VERSION = 2  # Raise it whenever the same files would give another corpus.
_CACHED_FROM = 100_000  # tokens. A smaller corpus is read again in no time.
_JUDGED_TEXT = 50_000  # characters from which the language is guessed
_REPORT_EVERY = 0.2  # seconds

_in_use: WeakValueDictionary[str, Corpus] = WeakValueDictionary()  # so that none is held twice


def read_corpus(
    path: Path | str | None = None,
    options: ReadingOptions | None = None,
    progress: Progress = silent,
) -> Corpus:
    """The corpus in a file, folder or zip, or the bundled sample."""
    if path is None:
        return _sample()
    path, options = Path(path), options or ReadingOptions()
    with files_in(path) as found:
        files = [replace(file, given_encoding=options.encoding) for file in found]
        key = _key(files, options, portion(progress, 0, 0.02))
        cached = cache_dir() / "corpora" / f"{key}.npz"
        with suppress(OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile):
            return _in_use.get(key) or _in_use.setdefault(key, Corpus.load(cached))
        parts = _parts(files, options, portion(progress, 0.02, 0.85))
        corpus = _built(path.name, parts, options, portion(progress, 0.85, 1))
    if not corpus.word_count:
        why = f" ({corpus.notes[-1]})" if corpus.notes else ""
        is_empty = not any(file.size for file in files)
        raise InputError(f"{path.name}: {'is empty' if is_empty else 'has no words' + why}")
    if len(corpus.tokens) >= _CACHED_FROM:
        with suppress(InputError):  # With a full disk the corpus is still good.
            corpus.save(cached)
    _in_use[key] = corpus
    return corpus


@cache
def _sample() -> Corpus:
    return Corpus.load(SAMPLES / "corpus.npz")


def _key(files: list[File], options: ReadingOptions, progress: Progress) -> str:
    settings = _READER_VERSION, version("simplemma"), options.model_dump_json(exclude_defaults=True)
    digest = hashlib.sha256(repr(settings).encode())
    for number, file in enumerate(files):
        if number % 100 == 0:
            progress(number / len(files), "Looking at the files")
        digest.update(ascii((file.name, "" if is_unreadable(file) else file.digest())).encode())
    return digest.hexdigest()


def _parts(files: list[File], options: ReadingOptions, progress: Progress) -> Parts:
    """The parts of every file. Among several, those that hold no corpus are skipped and noted."""
    wanted = []
    for file in files:
        if len(files) == 1 and is_unreadable(file):
            raise InputError(
                f"{file.name}: {file.suffix} is not read: save it as text, or unpack it"
            )
        if not file.size or (len(files) > 1 and (is_unreadable(file) or is_about_corpus(file))):
            yield Note("files that are empty or no part of a corpus were skipped", file.name)
        else:
            wanted.append((file, options.format or format_of(file)))
    if options.by_age and len(wanted) > 1:
        wanted.sort(key=lambda pair: chat.age_order(pair[0]) if pair[1] == "chat" else -1)
    done, total, due = 0, sum(file.size for file, _ in wanted) or 1, 0.0
    for file, name in wanted:
        watched, position = _watched(file)
        for part in READERS[name].read(watched, options):
            if time.monotonic() > due:
                progress((done + position()) / total, f"Reading {file.name}")
                due = time.monotonic() + _REPORT_EVERY
            yield part
        done += file.size
        if "encoding" in vars(watched):  # Workbooks and the like have none.
            yield Encoding(watched.encoding)


def _watched(file: File) -> tuple[File, Callable[[], int]]:
    """The file, and a function that tells how many of its bytes have been read."""
    streams: list[IO[bytes]] = []

    def opener() -> IO[bytes]:
        streams[:] = [file.opener()]
        return streams[0]

    def position() -> int:
        return streams[0].tell() if streams and not streams[0].closed else 0

    return replace(file, opener=opener), position


def _built(name: str, parts: Parts, options: ReadingOptions, progress: Progress) -> Corpus:
    head, text = _opening(parts)
    builder = CorpusBuilder(options.language or guess_language(text))
    counts: Counter[str] = Counter()
    encodings: Counter[str] = Counter()
    first_places: dict[str, str] = {}
    for part in chain(head, parts):
        if isinstance(part, str):
            builder.add_text(part)
        elif isinstance(part, list):
            builder.add_sentence(part)
        elif isinstance(part, Source):
            builder.start_source(*part)
        elif isinstance(part, Encoding):
            encodings[part.name] += 1
        else:
            counts[part.cause] += 1
            first_places.setdefault(part.cause, part.place)
        if len(builder) > MAX_TOKENS:
            raise InputError(f"{name}: is over the limit of {MAX_TOKENS:,} tokens")
    notes = [
        f"{cause}: {place}" + (f" and {counts[cause] - 1:,} more" if counts[cause] > 1 else "")
        for cause, place in first_places.items()
    ]
    corpus = builder.build(notes=notes, progress=progress)
    return replace(corpus, encodings=tuple(name for name, _ in encodings.most_common()))


def _opening(parts: Iterator[Part]) -> tuple[list[Part], str]:
    """The first parts, and their text."""
    head, texts, size = [], [], 0
    for part in parts:
        head.append(part)
        if isinstance(part, str | list):
            texts.append(part if isinstance(part, str) else " ".join(token.form for token in part))
            size += len(texts[-1])
        if size > _JUDGED_TEXT:
            break
    return head, " ".join(texts)[:_JUDGED_TEXT]
