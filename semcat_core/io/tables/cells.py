"""A CSV file or a workbook as rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from semcat_core.errors import InputError, excerpt
from semcat_core.io.text import MAX_LINE, MAX_WHOLE, File

Row = tuple[int, list[str]]
"""A row's line in its file, and its cells."""

HEAD_ROWS = 30  # A header is looked for among this many rows.
MAX_CELLS = 20_000_000  # in one sheet of a workbook
SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
TABLE_SUFFIXES = (".csv", ".tsv", *SPREADSHEETS)
MISSING = frozenset({"", "NA", "N/A", "#N/A", "n/a", "<NA>", "NaN"})
HALF_WIDTH = {code + 0xFEE0: code for code in range(128) if chr(code).isalnum() or chr(code) == "."}
"""Plain letters and digits for the full-width ones that a Chinese keyboard types."""

_NO_NUMBER = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", ".")
_SEPARATORS = "\x1f\t;|,"  # The first is in no file: it reads a table of one column.
_ESCAPED = re.compile(r"^'(?='*\s*[=+\-@])")  # SemCat's own guard against spreadsheet formulas
_QUOTED = re.compile('".*"')
_END = "\ue000"

csv.field_size_limit(MAX_LINE)


def read_sheets(file: File, known: Callable[[list[Row]], int]) -> dict[str, Iterable[Row]]:
    """The rows that are not blank, by sheet. A text file is one sheet, and is read lazily.

    Its separator is the one under which the first rows show the most ``known`` column names,
    or else the one that splits the most rows.
    """
    if file.suffix in SPREADSHEETS:
        return _workbook(file)
    lines = _unfenced(file)
    head = list(islice(lines, 10 * HEAD_ROWS))

    def fit(separator: str) -> tuple[int, int]:
        rows: list[Row] = []
        with suppress(InputError):  # The head may end inside a quoted cell.
            rows.extend(islice(_split(file.name, head, separator), HEAD_ROWS))
        return known(rows), sum(len(cells) > 1 for _, cells in rows)

    is_from_r = bool(head and re.fullmatch(r'"[^"]*"( "[^"]*")+\s*', head[0]))  # write.table
    separator = " " if is_from_r else max(_SEPARATORS, key=fit)
    quoted = separator != "\t" or not any(map(_has_bare_quote, head))
    return {"": _split(file.name, chain(head, lines), separator, quoted=quoted)}


def typed_rows(file: File) -> Iterator[Row]:
    """The lines of a file, cut at tabs. Quotation marks are text unless they enclose a cell."""
    for number, line in enumerate(_unfenced(file), 1):
        cells = [_as_text(cell) for cell in line.split("\t")]
        if any(cells):
            yield number, [c[1:-1].replace('""', '"') if _QUOTED.fullmatch(c) else c for c in cells]


def numbers(table: pd.DataFrame, column: str) -> pd.Series:
    """A column of ``read_table`` as floats. Empty cells and NA give NaN; 5,9 is 5.9."""
    cells = table[column].str.translate(HALF_WIDTH).str.replace("−", "-").str.lstrip("'")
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


def _unfenced(file: File) -> Iterator[str]:
    """The lines, without the code fence of a table that was copied from Markdown."""
    return ("\n" if line.startswith("```") else line for line in file.lines())


def _has_bare_quote(line: str) -> bool:
    """Whether a cell goes on after its closing quotation mark, as in a TSV that quotes nothing."""
    return re.search(r'(?:^|\t)"(?:[^"\t]|"")++"[ ]*[^\s"]', line) is not None


def _split(name: str, lines: Iterable[str], separator: str, quoted: bool = True) -> Iterator[Row]:
    held: list[str] = []  # the lines of the present row

    def remembered() -> Iterator[str]:
        # A last line of our own shows whether a quote was left open.
        for text in chain(lines, [_END]):
            held.append(text)
            yield text

    quote = '"' if quoted else None
    parse = partial(csv.reader, delimiter=separator, quotechar=quote, skipinitialspace=True)
    reader, line = parse(remembered()), 1
    with suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            if len(held) > 1:  # This fails if it was a later row's stray quote that closed it.
                next(parse((re.sub('"[ \xa0]+', '"', text) for text in held), strict=True))
            held.clear()
            if any(cells := list(map(_as_text, row))):
                yield line, cells
            line = reader.line_num + 1
    raise InputError(f'{name}, line {line}: a quotation mark (") opens a cell and is never closed')


def _workbook(file: File) -> dict[str, Iterable[Row]]:
    with file.open() as binary:
        stored = io.BytesIO(binary.read(MAX_WHOLE + 1))
    file.check_whole(len(stored.getbuffer()))
    sheets: dict[str, Iterable[Row]] = {}
    try:
        if zipfile.is_zipfile(stored):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(stored).infolist())
            file.check_expansion(unpacked)
            file.check_whole(unpacked)
        stored.seek(0)
        book = CalamineWorkbook.from_filelike(stored)
        for sheet in map(book.get_sheet_by_name, book.sheet_names):
            if sheet.height * sheet.width > MAX_CELLS:
                raise InputError(f"{file.name}: a sheet is over the limit of {MAX_CELLS:,} cells")
            if sheet.start:
                rows = (list(map(_as_text, row)) for row in sheet.to_python())
                sheets[sheet.name] = [r for r in enumerate(rows, sheet.start[0] + 1) if any(r[1])]
    except (CalamineError, zipfile.BadZipFile) as error:
        cause = f"is damaged, or is no Excel or OpenDocument workbook ({excerpt(str(error))})"
        raise InputError(f"{file.name}: {cause}; save it as .xlsx or .csv") from error
    return sheets


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return _ESCAPED.sub("", value.strip()) if "'" in value else value.strip()
    return str(value).lower().removesuffix(".0")  # A workbook holds 3 as 3.0.
