"""Read a corpus from a file, a folder or a zip, through a cache keyed by its content."""

import hashlib
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO
from weakref import WeakValueDictionary

from semcat_core.corpus.builder import CorpusBuilder
from semcat_core.corpus.columns import filtered
from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.language.english import LEXICON
from semcat_core.corpus.language.guess import guess_language, is_segmented, unspaced_language
from semcat_core.corpus.language.languages import OTHER, language_name
from semcat_core.corpus.language.stopwords import LISTS
from semcat_core.corpus.readers import chat
from semcat_core.corpus.readers.choice import READERS, format_of, is_about_corpus, is_unreadable
from semcat_core.corpus.readers.parts import (
    Encoding,
    Format,
    Language,
    Note,
    Part,
    Parts,
    ReadingOptions,
    Source,
    Unreadable,
)
from semcat_core.errors import InputError
from semcat_core.io.archives import files_in
from semcat_core.io.cache import DiskCache, note_origin
from semcat_core.io.text import File
from semcat_core.progress import Progress, portion, silent
from semcat_core.storage import SAMPLES

__all__ = ["MAX_TOKENS", "ReadingOptions", "read_corpus"]

MAX_TOKENS = 1_000_000_000

CORPORA = DiskCache("corpus", ("corpus", "io", str(LEXICON), str(LISTS)), Corpus.save, Corpus.load)

_CACHED_FROM = 100_000  # tokens. A smaller corpus is read again in no time.
_LIBRARIES = ("chardet", "py3langid", "rjieba", "simplemma")  # whose versions decide the result
_JUDGED_TEXT = 50_000  # characters from which the language is guessed
_REPORT_EVERY = 0.2  # seconds
_SKIPPED = "files that are empty or no part of a corpus were skipped"
_NOT_READ = "files in a format that is not read were skipped"
_CHILDES_NOTES = re.compile(r"0+[A-Za-z]")  # such as 0types.txt

_in_use: WeakValueDictionary[tuple[str, str], Corpus] = WeakValueDictionary()  # none is held twice


def read_corpus(
    path: Path | str | None = None,
    options: ReadingOptions | None = None,
    progress: Progress = silent,
) -> Corpus:
    """The corpus in a file, folder or zip, or without a path the bundled sample."""
    options = options or ReadingOptions()
    if path is None:
        return filtered(_sample(), options.where)
    path, where = Path(path), options.where
    options = options.model_copy(update={"where": (), "time_column": None})
    with files_in(path) as found:
        files = [replace(file, given_encoding=options.encoding) for file in found]
        source = _digest(files, portion(progress, 0, 0.02))
        key = f"{_library_versions()} {options.model_dump_json(exclude_defaults=True)}"
        corpus = _in_use.get((source, key)) or CORPORA.read(source, key)
        if corpus is None:
            corpus = _read(path.name, files, options, progress)
            if len(corpus.tokens) >= _CACHED_FROM:
                note_origin(path, source)
                CORPORA.write(source, key, corpus)
    _in_use[source, key] = corpus
    if where:
        key += f" {where}"
        corpus = _in_use[source, key] = _in_use.get((source, key)) or filtered(corpus, where)
    note_origin(path, source, corpus.content_hash)
    return corpus


@cache
def _sample() -> Corpus:
    return Corpus.load(SAMPLES / "corpus.npz")


@cache
def _library_versions() -> list[str]:
    return list(map(version, _LIBRARIES))


def _digest(files: list[File], progress: Progress) -> str:
    digest = hashlib.sha256()
    for number, file in enumerate(files):
        if number % 100 == 0:
            progress(number / len(files), "Looking at the files")
        digest.update(ascii((file.name, "" if is_unreadable(file) else file.digest())).encode())
    return digest.hexdigest()


def _read(name: str, files: list[File], options: ReadingOptions, progress: Progress) -> Corpus:
    parts = _parts(files, options, portion(progress, 0.02, 0.85))
    corpus = _built(name, parts, options, portion(progress, 0.85, 1))
    if not any(file.size for file in files):
        raise InputError(f"{name}: is empty")
    if not corpus.word_count:
        why = f" ({corpus.notes[-1]})" if corpus.notes else ""
        raise InputError(f"{name}: has no words{why}")
    return corpus


def _parts(files: list[File], options: ReadingOptions, progress: Progress) -> Parts:
    """The parts of every file. Among several, those that hold no corpus are skipped and noted."""
    wanted, notes = _chosen([_Watched(file) for file in files], options)
    yield from notes
    if options.by_age and len(wanted) > 1:
        wanted.sort(key=lambda pair: chat.age_order(pair[0].file) if pair[1] == "chat" else -1)
    done, total, due = 0, sum(watched.file.size for watched, _ in wanted) or 1, 0.0
    for watched, name in wanted:
        file = watched.file
        try:
            for part in READERS[name].read(file, options):
                if time.monotonic() > due:
                    progress((done + watched.position()) / total, f"Reading {file.name}")
                    due = time.monotonic() + _REPORT_EVERY
                yield part
        except Unreadable:
            if len(files) == 1:
                raise
            yield Note(_NOT_READ, file.name)
            continue
        done += file.size
        if "encoding" in vars(file):  # It was read as text, unlike a workbook.
            yield Encoding(file.encoding)


class _Watched:
    """A file, and how many of its stored bytes have been read."""

    def __init__(self, file: File) -> None:
        self._opener: Callable[[], IO[bytes]] = file.opener
        self._stream: IO[bytes] | None = None
        self.file = replace(file, opener=self._open)

    def _open(self) -> IO[bytes]:
        self._stream = self._opener()
        return self._stream

    def position(self) -> int:
        return self._stream.tell() if self._stream and not self._stream.closed else 0


def _chosen(
    files: list[_Watched], options: ReadingOptions
) -> tuple[list[tuple[_Watched, Format]], list[Note]]:
    """The files to read, each with its format, and notes on the others."""
    wanted: list[tuple[_Watched, Format]] = []
    notes = []
    transcripts = sum(watched.file.suffix == ".cha" for watched in files)
    for watched in files:
        file = watched.file
        # A corpus from CHILDES comes with notes and tables about its transcripts.
        is_beside_chat = file.suffix != ".cha" and (
            transcripts > len(files) / 2
            or (transcripts and _CHILDES_NOTES.match(PurePosixPath(file.name).name))
        )
        is_other = is_beside_chat or is_unreadable(file) or is_about_corpus(file)
        if not file.size or (is_other and len(files) > 1):
            notes.append(Note(_SKIPPED, file.name))
            continue
        try:
            wanted.append((watched, options.format or format_of(file)))
        except Unreadable:
            if len(files) == 1:
                raise
            notes.append(Note(_NOT_READ, file.name))
    return wanted, notes


def _built(name: str, parts: Parts, options: ReadingOptions, progress: Progress) -> Corpus:
    head, text = _opening(parts)
    if any(isinstance(part, str) and part for part in head):
        _check_spaces(name, text, options.language)
    language = options.language or _language(head, text)
    builder = CorpusBuilder(language)
    counts: Counter[str] = Counter()
    encodings: Counter[str] = Counter()
    first_places: dict[str, str] = {}
    for part in chain(head, parts):
        if isinstance(part, Language) and part.code != language:
            part = Note(
                f"files in another language were read as {language_name(language)}", part[1]
            )
        if isinstance(part, str):
            builder.add_text(part)
        elif isinstance(part, list):
            builder.add_sentence(part)
        elif isinstance(part, Source):
            builder.start_source(*part)
        elif isinstance(part, Encoding):
            encodings[part.name] += 1
        elif isinstance(part, Note):
            counts[part.cause] += 1
            first_places.setdefault(part.cause, part.place)
        if len(builder) > MAX_TOKENS:
            raise InputError(f"{name}: is over the limit of {MAX_TOKENS:,} tokens")
    notes = [
        f"{cause}: {place} and {counts[cause] - 1:,} more"
        if counts[cause] > 1
        else f"{cause}: {place}"
        for cause, place in first_places.items()
    ]
    corpus = builder.build(notes=notes, progress=progress)
    return replace(corpus, encodings=tuple(name for name, _ in encodings.most_common()))


def _language(head: list[Part], text: str) -> str:
    """What the first files state, or else what their text looks like."""
    stated = Counter(part.code for part in head if isinstance(part, Language))
    return stated.most_common(1)[0][0] if stated else guess_language(text)


def _check_spaces(name: str, text: str, chosen: str | None) -> None:
    """Refuse raw text that cannot be cut into words, whatever language was chosen for it."""
    language = unspaced_language(text)
    if language and not (chosen == OTHER and is_segmented(text)):
        raise InputError(
            f"{name}: is in {language_name(language)}, which SemCat cannot cut into words: give it "
            f"as CoNLL-U, or put spaces between the words and choose the language {OTHER} "
            f"({language_name(OTHER)})"
        )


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
