"""Records with a text column: CSV, TSV, Excel, JSON Lines and Parquet. Each is one source."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from semcat_core.corpus.readers.parts import Note, Parts, ReadingOptions, Source
from semcat_core.corpus.readers.plain import paragraphs
from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables import AmbiguousTable, Table, heading, read_tables
from semcat_core.io.tables.cells import MISSING
from semcat_core.io.tables.roles import name_strength
from semcat_core.io.text import File

_TITLE_COLUMNS = ("title", "name", "id")
_LONGEST_VALUE = 100  # characters of a cell that is kept as metadata

Records = Iterable[tuple[str, Mapping[str, Any]]]
"""Each record with its place in the file. Its keys are spelled as headings."""


def read_table(file: File, options: ReadingOptions) -> Parts:
    """CSV with any separator, or every sheet of a workbook that has a text column."""
    tables, skipped = read_tables(file, ["text"], {"text": options.text_column})
    yield from (Note("sheets without a text column were skipped", name) for name in skipped)
    for table in tables:
        at = _text_column(table, options)
        names = list(map(heading, table.head[0][1]))
        names[at] = names[at] or "text"
        sheet = table.name.removeprefix(file.name).removeprefix(", ")
        records = (
            (f"{sheet}, line {line}".removeprefix(", "), _filled(names, cells, at))
            for line, cells in table.body()
        )
        yield from _sources(file, records, options, names[at])


def is_table(lines: Sequence[str]) -> bool:
    """Whether these first lines have a header that names a text column, as Excel's .txt does."""
    for separator in "\t,;":
        rows = [line.split(separator) for line in lines if separator in line]
        header = [name.strip('"') for name in rows[0]] if len(rows) > len(lines) / 2 else []
        is_prose = separator != "\t" and any(" " in name for name in header)
        if not is_prose and any(" " not in n.strip() and name_strength(n, "text") for n in header):
            return True
    return False


def read_json(file: File, options: ReadingOptions) -> Parts:
    """JSON Lines, or one JSON list of objects or of strings."""
    records = ((place, _as_record(file, place, value, options)) for place, value in _values(file))
    return _sources(file, records, options)


def read_parquet(file: File, options: ReadingOptions) -> Parts:
    """Parquet, a few rows at a time."""
    import pyarrow
    import pyarrow.parquet

    with file.open() as binary:
        try:
            stored = pyarrow.parquet.ParquetFile(binary)
            groups = (stored.metadata.row_group(n) for n in range(stored.num_row_groups))
            file.check_expansion(sum(group.total_byte_size for group in groups))
            rows = (row for batch in stored.iter_batches(256) for row in batch.to_pylist())
            records = ((f"row {n}", _with_headings(row)) for n, row in enumerate(rows, 1))
            yield from _sources(file, records, options)
        except pyarrow.ArrowException as error:
            raise InputError(f"{file.name}: is damaged, or is not a Parquet file") from error


def _sources(file: File, records: Records, options: ReadingOptions, column: str = "") -> Parts:
    for place, record in records:
        if column not in record or not column:
            column = _text_key(f"{file.name}, {place}", record, options)
        text = record[column]
        if isinstance(text, list) and all(isinstance(item, str) for item in text):
            text = (" " if all(" " not in item for item in text) else "\n").join(text)
        if text is not None and not isinstance(text, str):
            raise InputError(
                f"{file.name}, {place}: '{column}' holds {excerpt(str(text))}, not text"
            )
        if not text or text.isspace():
            yield Note("rows without text were skipped", f"{file.name}, {place}")
            continue
        named = next((name for name in _TITLE_COLUMNS if record.get(name) not in (None, "")), "")
        title = str(record[named])[:_LONGEST_VALUE] if named else f"{file.stem}, {place}"
        rest = {name: _kept(record[name]) for name in record if name not in (column, named, "")}
        yield Source(title, rest)
        yield from paragraphs(text.splitlines(), options.wrapped)


def _text_column(table: Table, options: ReadingOptions) -> int:
    try:
        return table.assign(["text"], [], {"text": options.text_column})["text"]
    except AmbiguousTable as error:
        raise error.answered_by("--text-column") from error


def _text_key(place: str, record: Mapping[str, Any], options: ReadingOptions) -> str:
    """The text's key in a record, which is judged as a table of one row."""
    rows = [(0, list(record)), (0, [str(value) for value in record.values()])]
    return list(record)[_text_column(Table(place, rows, (), has_header=True), options)]


def _filled(names: list[str], cells: list[str], text: int) -> dict[str, str]:
    record = dict(zip(names, cells, strict=True)) | {names[text]: cells[text]}
    return {name: "" if cell in MISSING else cell for name, cell in record.items()}


def _kept(value: Any) -> Any:
    """A cell as metadata: a number if it is one, short text, or else nothing."""
    if isinstance(value, str):
        if len(value) < 16 and value.isascii() and value.replace(".", "", 1).isdigit():
            return float(value) if "." in value else int(value)
        return value if 0 < len(value) <= _LONGEST_VALUE else None
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if is_number else None


def _values(file: File) -> Iterator[tuple[str, Any]]:
    lines = ((number, line) for number, line in enumerate(file.lines(), 1) if line.strip())
    first = list(islice(lines, 1))
    if first and (first[0][1].lstrip().startswith("[") or first[0][1].strip() == "{"):
        whole = _parsed(file, file.text(), 1)
        items = whole if isinstance(whole, list) else [whole]
        return ((f"item {number}", item) for number, item in enumerate(items, 1))
    return ((f"line {n}", _parsed(file, line.rstrip(), n)) for n, line in chain(first, lines))


def _parsed(file: File, text: str, line: int) -> Any:
    try:
        value = json.loads(text, strict=False)
        if "\\ud" in text or "\\uD" in text:  # Half a surrogate pair could never be written out.
            value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except json.JSONDecodeError as error:
        place = f"{file.name}, line {line + error.lineno - 1}"
        raise InputError(f"{place}: is not JSON: {error.msg} (column {error.colno})") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{file.name}, line {line}: is JSON too deep or long to read") from error
    return value


def _as_record(file: File, place: str, value: Any, options: ReadingOptions) -> dict[str, Any]:
    if isinstance(value, str):
        return {heading(options.text_column or "text"): value}
    if not isinstance(value, dict):
        raise InputError(f"{file.name}, {place}: holds {excerpt(json.dumps(value))}, not an object")
    return _with_headings(value)


def _with_headings(record: Mapping[str, Any]) -> dict[str, Any]:
    return {heading(name): value for name, value in record.items()}
