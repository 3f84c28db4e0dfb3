"""Ready-made documents, one a line: the target, a tab, and the context words."""

from collections.abc import Collection
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path

from semcat_core.corpus.documents import MAX_TARGETS, Documents
from semcat_core.corpus.language.tokens import normalise, word_key
from semcat_core.corpus.readers.choice import format_of
from semcat_core.corpus.readers.records import TEXT_COLUMNS
from semcat_core.errors import InputError
from semcat_core.io.files import File
from semcat_core.io.tables import HEAD_ROWS, SPREADSHEETS, Row, excerpt, heading, read_rows

MAX_CONTEXT = 10_000  # words in one stimulus

_TARGET = ("target", "word", "target word", "stimulus")
_CONTEXT = ("context", "contexts", "feature", "features", "context word", "context words", "words")


def read_stimuli(path: Path | str, targets: Collection[str] | None = None) -> Documents:
    """The documents as they are, with no filtering; with ``targets``, only those about them."""
    file = File.at(path)
    stimuli = [_stimulus(file.name, *row) for row in _below_header(_rows(file))]
    if not any(context for _, context in stimuli):
        cause = "has no context words, which follow a target after a tab" if stimuli else "is empty"
        raise InputError(f"{file.name}: {cause}")
    if targets is not None:
        wanted = set(targets)
        stimuli = [stimulus for stimulus in stimuli if word_key(stimulus[0]) in wanted]
        if not stimuli:
            raise InputError(f"{file.name}: has none of the {len(wanted):,} listed targets")
    if len({target for target, _ in stimuli}) > MAX_TARGETS:
        raise InputError(f"{file.name}: is over the limit of {MAX_TARGETS:,} targets")
    return Documents.from_words(stimuli)


def looks_like_stimuli(path: Path) -> bool:
    """Whether a file's lines are a short target, a tab and more, with no text column named."""
    with suppress(InputError):
        file = File.at(path)
        rows = [line.strip().split("\t") for line in islice(file.lines(), 500) if line.strip()]
        if not rows or format_of(file) == "chat" or set(map(heading, rows[0])) & set(TEXT_COLUMNS):
            return False
        firsts = [row[0] for row in rows if len(row) == 2 and len(row[0].split()) <= 3]
        return len(firsts) > 0.9 * len(rows) and not any(map(str.isdigit, firsts))
    return False


def _rows(file: File) -> list[Row]:
    file.check_whole(file.size)
    if file.suffix in (".csv", *SPREADSHEETS):
        return list(read_rows(file, _TARGET + _CONTEXT))
    lines = enumerate(file.text().split("\n"), 1)
    return [
        (number, list(map(_unquoted, line.split("\t")))) for number, line in lines if line.strip()
    ]


def _unquoted(cell: str) -> str:
    """Spreadsheets and R put quotation marks around whole cells."""
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _below_header(rows: list[Row]) -> list[Row]:
    """Without any header, and without titles, which a spreadsheet saves with an empty context."""
    for at, (_, cells) in enumerate(rows[:HEAD_ROWS]):
        if len(cells) > 1 and cells[1].strip():
            names = [heading(cell.replace("_", " ")).rstrip("0123456789 ") for cell in cells]
            if set(names) & set(_TARGET) and set(names) & set(_CONTEXT):
                return [(n, _named(row, names)) for n, row in rows[at + 1 :] if row != cells]
            return [row for row in rows[:at] if not _is_title(row[1])] + rows[at:]
    return rows


def _named(cells: list[str], names: list[str]) -> list[str]:
    """The target and its context, without any other columns, such as an id or a category."""
    if len(cells) == 1:
        return cells
    target = min(at for at, name in enumerate(names) if name in _TARGET)
    columns = enumerate(zip_longest(cells, names, fillvalue=""))
    context = [
        cell for at, (cell, name) in columns if name in _CONTEXT or (at > target and not name)
    ]
    return ["".join(cells[target : target + 1]), *context]


def _is_title(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or (len(cells) > 1 and len(cells[0].split()) > 1)


def _stimulus(name: str, line: int, cells: list[str]) -> tuple[str, list[str]]:
    target, context = " ".join(normalise(cells[0]).split()), normalise(" ".join(cells[1:])).split()
    if not target:
        raise InputError(f"{name}, line {line}: has no target before its tab")
    if len(cells) == 1 and " " in target:
        raise InputError(f"{name}, line {line}: has no tab after the target in {excerpt(target)}")
    if len(context) > MAX_CONTEXT:
        raise InputError(f"{name}, line {line}: is over the limit of {MAX_CONTEXT:,} context words")
    return target, context
