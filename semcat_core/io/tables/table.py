"""A table's header, and the column of each role."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from statistics import median_high

import pandas as pd

from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables.cells import HEAD_ROWS, MISSING, Row, read_sheets, typed_rows
from semcat_core.io.tables.roles import (
    AmbiguousTable,
    candidates,
    heading,
    holds_numbers,
    listing,
    name_strength,
)
from semcat_core.io.text import File

Chosen = Mapping[str, str | None]
"""The user's column for each role: its name, its number from 1, "" for none, or None to find it."""

_TOTALS = re.compile(r"(grand )?(totals?|sums?|mean|average|count|n|all|summe|gesamt):?", re.I)
_JUDGED_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Table:
    """One sheet of a file."""

    name: str  # the file's, with the sheet's where there are several
    head: list[Row]  # the first rows, from the header on
    rest: Iterable[Row]  # the later rows of a text file can be read only once
    has_header: bool  # whether the first row has a known or a chosen name
    titles: Sequence[Row] = ()  # the rows above it

    @cached_property
    def labels(self) -> list[str]:
        """What the user calls each column: its name, or its number if it has none of its own."""
        names = self.head[0][1] + [""] * (max(len(c) for _, c in self.head) - len(self.head[0][1]))
        is_unique = [name and names.count(name) == 1 for name in names]
        return [name if is_unique[at] else str(at + 1) for at, name in enumerate(names)]

    @property
    def place(self) -> str:
        """Where the first row is, for messages."""
        return f"{self.name}, line {self.head[0][0]}" if self.head[0][0] else self.name

    @cached_property
    def names_numbers(self) -> bool:
        """Whether the first row has a name above a column of numbers, as only a header does."""
        columns = (column_of(self.head, at) for at in range(len(self.head[0][1])))
        return any(holds_numbers(c[1:]) and any(map(str.isalpha, c[0])) for c in columns)

    def body(self) -> Iterator[Row]:
        """The rows below the first, each with one cell for each column."""
        header = list(map(heading, self.head[0][1]))
        for line, cells in chain(self.head[1:], self.rest):
            if any(cells[len(header) :]):
                raise InputError(
                    f"{self.name}, line {line}: has more cells than the header; "
                    "put quotes around a cell that holds the separator"
                )
            if len(header) == 1 or heading(cells[0]) != header[0] or _differs(cells, header):
                yield line, cells[: len(header)] + [""] * (len(header) - len(cells))

    def candidates(self, role: str, taken: Collection[int] = ()) -> list[int]:
        """The columns that could have a role."""
        names, rows = self.head[0][1], self.head[1:]
        free = [at for at in range(len(names)) if at not in taken]
        return candidates(role, names, {at: column_of(rows, at) for at in free})

    def column(self, role: str, chosen: str | None, taken: Collection[int] = ()) -> int | None:
        """The column of a role, from 0, or None if there is none. Where several fit, it asks."""
        names = list(map(heading, self.head[0][1]))
        if chosen is None:
            found = self.candidates(role, taken)
        elif not (found := [at for at, name in enumerate(names) if name == heading(chosen) != ""]):
            found = [at for at in range(len(self.labels)) if str(at + 1) == chosen]
        if chosen and not found:
            raise self.lacks(role, chosen)
        if chosen and found[0] in taken:
            raise AmbiguousTable(f"{self.place}: {excerpt(chosen)} cannot have two roles", role)
        is_named = chosen or any(name_strength(names[at], role) for at in found)
        if len(found) > 1 or (found and not is_named and role != "word"):
            labels = [self.labels[at] for at in found]
            question = f"{self.place}: the {role} could be in column {listing(labels, ' or ')}"
            raise AmbiguousTable(question, role, labels)
        return next(iter(found), None)

    def assign(
        self, required: Sequence[str], optional: Sequence[str], chosen: Chosen
    ) -> dict[str, int]:
        """Each role's column, from 0. Roles that are chosen or clearly named pick first."""
        names, found = self.head[0][1], dict[str, int]()

        def clarity(role: str) -> int:
            return 4 if chosen.get(role) else max(name_strength(name, role) for name in names)

        for role in sorted([*required, *optional], key=clarity, reverse=True):
            at = self.column(role, chosen.get(role), found.values())
            if at is not None:
                found[role] = at
            elif role in required:
                raise self.lacks(role)
        return found

    def lacks(self, role: str, name: str = "") -> AmbiguousTable:
        """The error for a column that is not there."""
        present = listing([name for name in self.head[0][1] if name])
        cause = f"has no column {excerpt(name or role)}, only {present}"
        return AmbiguousTable(f"{self.place}: {cause}", role, self.labels)


def column_of(rows: Iterable[Row], at: int) -> list[str]:
    """One cell of each row. R's NA and its like are empty."""
    return ["" if at >= len(cells) or cells[at] in MISSING else cells[at] for _, cells in rows]


def read_table(
    source: File | Path | str,
    required: Sequence[str],
    optional: Sequence[str] = (),
    chosen: Chosen | None = None,
) -> pd.DataFrame:
    """A table of strings from CSV, Excel or OpenDocument, indexed by each row's line in the file.

    Args:
        source: The file. Every sheet that has the required columns is read.
        required: Roles, from ``ROLES``. Each one's column is named after it, and the other
            columns keep their names in lower case.
        optional: Roles that may have no column.
        chosen: The user's own choice of columns.

    Returns:
        The table. Its ``attrs`` hold the ``file``'s name, the ``columns`` taken for the roles,
        and ``notes`` on what was skipped.

    Raises:
        AmbiguousTable: If several columns fit a role, or none fits a required one.
    """
    file = source if isinstance(source, File) else File.at(source)
    file.check_whole(file.size)
    tables, skipped = read_tables(file, required, chosen or {})
    frames, taken, notes = [], dict[str, str](), skipped_sheets(skipped)
    for table in tables:
        if not (table.has_header or table.names_numbers):
            raise table.lacks(required[0])
        found = table.assign(required, optional, chosen or {})
        taken = {role: table.labels[at] for role, at in found.items()} | taken
        rows = list(table.body())
        rows = without_totals(table.name, rows, notes) if "word" in found else rows
        columns = {role: column_of(rows, at) for role, at in found.items()}
        for at, name in enumerate(map(heading, table.head[0][1])):
            if name and at not in found.values() and name not in optional:
                columns.setdefault(name, column_of(rows, at))
        frames.append(pd.DataFrame(columns, [line for line, _ in rows], dtype=str))
    frame = pd.concat(frames).fillna("")
    if frame.empty:
        raise InputError(f"{file.name}: has no rows below its header")
    frame.attrs = {"file": file.name, "columns": taken, "notes": notes}
    return frame


def read_tables(
    file: File, roles: Sequence[str], chosen: Chosen, *, as_typed: bool = False
) -> tuple[list[Table], list[str]]:
    """The sheets that name the most of these roles, or else the longest; and the others' names."""
    sheets: Mapping[str, Iterable[Row]] = (
        {"": typed_rows(file)}
        if as_typed
        else read_sheets(file, lambda rows: _header(rows, roles, chosen)[1])
    )
    tables, scores = {}, {}
    for sheet, rows in sheets.items():
        rest = iter(rows)
        head = list(islice(rest, _JUDGED_ROWS))
        at, scores[sheet] = _header(head, roles, chosen)
        name = f"{file.name}, sheet {excerpt(sheet)}" if len(sheets) > 1 else file.name
        if head:
            tables[sheet] = Table(
                name, _with_row_names(head[at:]), rest, scores[sheet] > 0, head[:at]
            )
    if not tables:
        raise InputError(f"{file.name}: is empty")
    longest = max(tables, key=lambda sheet: sum(len(cells) for _, cells in tables[sheet].head))
    read = [sheet for sheet in tables if 0 < scores[sheet] == max(scores.values())] or [longest]
    return [tables[s] for s in read], [tables[s].name for s in tables if s not in read]


def skipped_sheets(names: Iterable[str]) -> list[str]:
    """A note on each sheet that ``read_tables`` left out."""
    return [f"{name}: was skipped, since its header is not like the others'" for name in names]


def without_totals(name: str, rows: list[Row], notes: list[str]) -> list[Row]:
    """The rows but for totals: last ones of bare numbers, subtotals, and the columns' sums."""

    def is_totals(cells: list[str]) -> bool:
        text = " ".join(cell for cell in cells if cell not in MISSING)
        return re.fullmatch(rf"(?i)({_TOTALS.pattern}(\s*\d+ \w+$)?)?[\W\d]*", text) is not None

    end = len(rows)
    while end > 1 and not is_totals(rows[0][1]) and is_totals(rows[end - 1][1]):
        if not re.search(r"\d", "".join(rows[end - 1][1])):  # "total" alone is a word.
            break
        end -= 1
    labelled = [line for line, cells in rows if {"Total", "Subtotal"} & set(cells)]
    lines = {line for line, _ in rows[end:]} | set(labelled if len(labelled) > 1 else ())
    lines |= {row[0] for row in rows[:1] + rows[end - 1 : end] if _sums_marks(row, rows[:end])}
    notes += [f"{name}, line {line}: a row of totals was skipped" for line in sorted(lines)[:3]]
    return [row for row in rows if row[0] not in lines]


def _sums_marks(row: Row, rows: list[Row]) -> bool:
    """Whether a row counts the ones in two or more columns, and one count is over 1."""
    counts = {at: int(cell) for at, cell in enumerate(row[1]) if re.fullmatch(r"\d{1,9}", cell)}
    others = [other for other in rows if other is not row]
    right = [n for at, n in counts.items() if column_of(others, at).count("1") == n]
    return len(right) == len(counts) > 1 and max(right) > 1


def is_total(cell: str) -> bool:
    """Whether a cell heads a row or a column of totals."""
    return _TOTALS.fullmatch(cell) is not None


def _header(rows: list[Row], roles: Sequence[str], chosen: Chosen) -> tuple[int, int]:
    """The index of the header or else of the first row below any titles, and the roles it names."""
    head = [list(filter(None, cells)) for _, cells in rows[:HEAD_ROWS]]
    usual = median_high(map(len, head or [[]]))
    best = first = next((at for at, cells in enumerate(head) if not _is_title(cells, usual)), 0)
    most = (0, 0)

    def strength(cell: str, role: str) -> int:
        is_chosen = heading(cell) == heading(chosen.get(role) or "") and not cell.isdigit()
        return 3 if is_chosen else name_strength(cell, role)

    for at, cells in enumerate(head):
        strengths = [max(strength(cell, role) for cell in cells) for role in roles]
        score = min(len(cells), sum(map(bool, strengths))), sum(strengths)
        # In any other row, "word" or "name" may be just a word of the list or of a title.
        is_below_titles = all(len(row) < len(cells) or " " in row[0] for row in head[:at])
        is_above_numbers = any(map(_has_number, head[at + 1 : at + 2])) and not _has_number(cells)
        is_clear = max(strengths) == 3 and len(cells) >= usual
        is_clear = is_clear and (score[0] > 1 or is_below_titles or is_above_numbers)
        if (at == first or is_clear) and score > most:
            best, most = at, score
    return best, most[0]


def _has_number(cells: list[str]) -> bool:
    return any(holds_numbers([cell]) for cell in cells)


def _is_title(cells: list[str], usual_width: int) -> bool:
    words = len(cells[0].split())
    if len(cells) == 1:
        return usual_width > 1 or words > 2 or cells[0].startswith("#") or cells[0].endswith(":")
    return cells[0].startswith("# ") or (len(cells) < usual_width and words > 2)


def _with_row_names(rows: list[Row]) -> list[Row]:
    """R's write.table numbers the rows, and gives that column no cell in the header."""
    is_numbered = len(rows) > 2 and all(
        len(cells) == len(rows[0][1]) + 1 and cells[0] == str(number)
        for number, (_, cells) in enumerate(rows[1:], 1)
    )
    return [(rows[0][0], ["", *rows[0][1]]), *rows[1:]] if is_numbered else rows


def _differs(cells: list[str], header: list[str]) -> bool:
    return list(map(heading, cells[: len(header)])) != header
