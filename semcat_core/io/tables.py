"""Read a table as people save it: CSV with any separator, or Excel."""

import csv
import io
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from semcat_core.errors import InputError
from semcat_core.io.files import MAX_LINE, MAX_WHOLE, File

Row = tuple[int, list[str]]
"""A row's line in its file, and its cells."""

HEAD_ROWS = 30
"""A header is looked for among this many rows."""

_EXCEL = (".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers")
SPREADSHEETS = _EXCEL + _OTHER_SPREADSHEETS
_SEPARATORS = "\x1f\t;|,"  # The first is in no file: it reads a table of one column.
_END = "\ue000"
_NO_NUMBER = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", ".")

csv.field_size_limit(MAX_LINE)


def read_table(path: Path | str, required: Sequence[str]) -> pd.DataFrame:
    """A table of strings with lower-case column names, indexed by each row's line in the file.

    The header is the first row that has the required columns. Blank rows are left out.
    """
    file = File.at(path)
    file.check_whole(file.size)
    return as_table(file.name, *under_header(file.name, read_rows(file, required), required))


def as_table(name: str, columns: list[str], rows: Iterable[Row]) -> pd.DataFrame:
    """Rows as a table that remembers its file's name, for messages."""
    rows = list(rows)
    if not rows:
        raise InputError(f"{name}: has no rows below its header")
    table = pd.DataFrame(
        [cells for _, cells in rows], [line for line, _ in rows], columns, dtype=str
    )
    table = table.loc[:, ~table.columns.duplicated() & (table.columns != "")]
    table.attrs["file"] = name
    return table


def numbers(table: pd.DataFrame, column: str) -> pd.Series:
    """A column of ``read_table`` as floats. Empty cells and NA give NaN; 5,9 is 5.9."""
    cells = table[column].str.replace("−", "-").str.lstrip("'")
    missing = cells.str.lower().isin(_NO_NUMBER)
    values = pd.to_numeric(cells.mask(missing).str.replace(",", "."), errors="coerce").astype(float)
    wrong, cause = ~missing & ~np.isfinite(values), "is not a number"
    grouped = cells.str.fullmatch(r"-?[1-9]\d{0,2},\d{3}")
    if not wrong.any() and grouped.equals(cells.str.contains(",")):
        wrong, cause = grouped, "could hold decimals or thousands: use a point, or no comma"
    if wrong.any():
        at = wrong.argmax()
        place = f"{table.attrs.get('file', 'table')}, line {table.index[at]}"
        raise InputError(f"{place}: {column} {excerpt(table[column].iloc[at])} {cause}")
    return values


def is_number(cell: str) -> bool:
    """Whether ``numbers`` would take a cell, as a number or as a missing one."""
    return cell.lower() in _NO_NUMBER or not any(map(str.isalpha, cell))


def excerpt(text: str) -> str:
    """A user's text in quotes, short enough for a message."""
    text = " ".join(text.split())
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"


def heading(cell: str) -> str:
    """The spelling under which a column's name is compared."""
    return " ".join(cell.lower().split())


def read_rows(file: File, headings: Collection[str]) -> Iterator[Row]:
    """The rows that are not blank, by the separator or the sheet that best shows the headings."""
    if file.suffix in _OTHER_SPREADSHEETS:
        raise InputError(f"{file.name}: save it as .xlsx or .csv, since {file.suffix} is not read")
    if file.suffix in _EXCEL:
        return iter(_best_sheets([sheet for sheet in _sheets(file) if sheet], headings))
    lines = file.lines()
    head = list(islice(lines, 10 * HEAD_ROWS))

    def fit(separator: str) -> tuple[int, int]:
        rows: list[Row] = []
        with suppress(InputError):  # The head may end inside a quoted cell.
            rows.extend(islice(_split(file.name, head, separator), HEAD_ROWS))
        return _fit(rows, headings)

    separator = max(_SEPARATORS, key=fit)
    if separator == "\t" and any(map(_has_bare_quote, head)):
        return _split(file.name, chain(head, lines), separator, quoted=False)
    return _split(file.name, chain(head, lines), separator)


def under_header(
    name: str, rows: Iterable[Row], required: Sequence[str]
) -> tuple[list[str], Iterator[Row]]:
    """The column names, and the rows below them, each with one cell a column."""
    rows = iter(rows)
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise InputError(f"{name}: is empty")
    at = header_index(head, required)
    line, columns = head[at][0], [heading(cell) for cell in head[at][1]]
    for column in required:
        if column not in columns:
            found = ", ".join(excerpt(column) for column in columns[:8] if column)
            raise InputError(f"{name}, line {line}: has no column '{column}', only {found}")
        if columns.count(column) > 1:
            raise InputError(f"{name}, line {line}: has more than one column '{column}'")
    return columns, _fitted(name, columns, chain(head[at + 1 :], rows))


def header_index(rows: Sequence[Row], headings: Collection[str]) -> int:
    """Which row is the header: the first with the most headings, or else the first full one."""
    head = [cells for _, cells in rows[:HEAD_ROWS]]
    found = [len(set(headings) & set(map(heading, cells))) for cells in head]
    if any(found):
        return found.index(max(found))
    filled = [sum(map(bool, cells)) for cells in head]
    return filled.index(max(filled))


def _best_sheets(sheets: list[list[Row]], headings: Collection[str]) -> list[Row]:
    """The rows of the sheet that fits best, and of any others with the same header."""

    def fit(sheet: list[Row]) -> tuple[int, ...]:
        found, split = _fit(sheet, headings)
        return (found,) if found else (found, split, len(sheet))

    best = max(sheets, key=fit, default=[])
    if not _fit(best, headings)[0]:
        return best
    rows, header = list(best), best[header_index(best, headings)][1]
    for sheet in sheets:
        at = header_index(sheet, headings)
        if sheet is not best and sheet[at][1] == header:
            rows += sheet[at + 1 :]
    return rows


def _fit(rows: Sequence[Row], headings: Collection[str]) -> tuple[int, int]:
    """How many headings show and how wide the header is, or failing that how many rows split."""
    if not rows:
        return 0, 0
    header = rows[header_index(rows, headings)][1]
    found = len(set(headings) & set(map(heading, header)))
    return found, len(header) if found else sum(len(cells) > 1 for _, cells in rows)


def _fitted(name: str, columns: list[str], rows: Iterable[Row]) -> Iterator[Row]:
    width = len(columns)
    for line, cells in rows:
        if any(cells[width:]):
            raise InputError(
                f"{name}, line {line}: has more cells than the header; "
                "put quotes around a cell that holds the separator"
            )
        cells = cells[:width] + [""] * (width - len(cells))
        repeats_header = width > 1 and all(
            cell.lower() == column for cell, column in zip(cells, columns, strict=True)
        )
        if not repeats_header:
            yield line, cells


def _has_bare_quote(line: str) -> bool:
    """Whether a cell goes on after its closing quotation mark, as in a TSV that quotes nothing."""
    return re.search(r'(?:^|\t)"(?:[^"\t]|"")++"[ ]*[^\s"]', line) is not None


def _split(
    name: str, lines: Iterable[str], separator: str, *, quoted: bool = True
) -> Iterator[Row]:
    held: list[str] = []  # the lines of the present row

    def remembered() -> Iterator[str]:
        # A last line of our own shows whether a quote was left open.
        for text in chain(lines, [_END]):
            held.append(text)
            yield text

    parse = partial(
        csv.reader, delimiter=separator, quotechar='"' if quoted else None, skipinitialspace=True
    )
    reader = parse(remembered())
    line = 1
    with suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            if len(held) > 1:  # Or the stray quote of a later row has closed it.
                next(parse((re.sub('"[ \xa0]+', '"', text) for text in held), strict=True))
            held.clear()
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    raise InputError(f'{name}, line {line}: a quotation mark (") opens a cell and is never closed')


def _sheets(file: File) -> list[list[Row]]:
    import openpyxl

    with file.open() as binary:
        stored = io.BytesIO(binary.read(MAX_WHOLE + 1))
    file.check_whole(len(stored.getbuffer()))
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(stored).infolist())
        file.check_expansion(unpacked)
        file.check_whole(unpacked)
        sheets = []
        for sheet in openpyxl.load_workbook(stored, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs write a wrong size.
            rows = enumerate((list(map(_as_shown, row)) for row in sheet.values), 1)
            sheets.append([(line, cells) for line, cells in rows if any(cells)])
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise InputError(f"{file.name}: is damaged, or is not an Excel workbook") from error
    return sheets


def _as_shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value).strip()
