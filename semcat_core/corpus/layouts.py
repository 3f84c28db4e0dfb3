"""The layouts in which people keep words and their categories."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semcat_core.corpus.files import File
from semcat_core.corpus.language import is_word
from semcat_core.corpus.tables import (
    HEAD_ROWS,
    Row,
    excerpt,
    header_index,
    heading,
    is_number,
    read_rows,
    under_header,
)
from semcat_core.errors import InputError

_WORD = (
    "word", "words", "target", "targets", "exemplar", "exemplars", "concept", "item", "items",
    "noun", "nouns", "member", "members", "lemma", "term", "target word", "name",
    "mot", "wort", "palabra", "parola", "词", "詞", "词语", "詞語",
)  # fmt: skip
_CATEGORY = (
    "category", "categories", "class", "classes", "label", "group", "superordinate", "cluster",
    "gold", "kind", "type", "semantic category", "category name",
    "catégorie", "kategorie", "categoría", "categoria", "类别", "類別",
)  # fmt: skip
_TYPICALITY = ("typicality", "typicality rating", "mean typicality", "rating", "score", "weight")
_REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
_HEADINGS = _WORD + _CATEGORY + _TYPICALITY
_NO, _YES = ("", "0", "0.0", "no", "false"), ("1", "1.0", "x", "yes", "true")
_LABELLED = re.compile(r"^([^:：]+)[:：]\s*(?=\S)")
_LIST = re.compile(r"\s*[,;|\n，、]\s*")


class Entry(NamedTuple):
    """One word, as written. It may have no category."""

    line: int
    word: str
    category: str = ""
    typicality: str = ""


def read_entries(file: File, *, need_categories: bool) -> list[Entry]:
    """The entries of a long table, a table with one column a category, or a plain list."""
    file.check_whole(file.size)
    rows = [row for row in read_rows(file, _HEADINGS) if not row[1][0].startswith("# ")]
    if not rows:
        raise InputError(f"{file.name}: is empty")
    at = header_index(rows, _HEADINGS)
    names = [heading(cell) for cell in rows[at][1]]
    if _is_header(rows, at, names):
        return list(_under_header(file.name, rows[at:], names, need_categories))
    if all(_LABELLED.match(next(filter(None, cells))) for _, cells in rows):
        return list(_labelled(rows))
    rows = _without_title(rows)
    columns = _columns(rows)
    if (long := _as_long(rows, columns)) is not None:
        return long
    is_table = len(rows) > 1 and sum(map(_has_words, columns)) > 1
    if is_table and (need_categories or file.suffix != ".txt"):
        return list(_wide(file.name, rows, columns))
    if need_categories:
        raise _no_column(file.name, rows[0], "category")
    return _listed(rows)


def _is_header(rows: list[Row], at: int, names: list[str]) -> bool:
    """In a plain list, "word" or "name" further down is just a word."""
    known = {name for name in names if name in _WORD + _CATEGORY}
    if not known:
        return False
    if len(known) > 1:
        narrower = all(sum(map(bool, cells)) < sum(map(bool, names)) for _, cells in rows[:at])
        return narrower or bool(known & {"word", "category"})
    if sum(map(bool, names)) == 1:
        above = [" ".join(filter(None, cells)) for _, cells in rows[:at]]
        return all(len(title.split()) > 1 or title.endswith(":") for title in above)
    is_first_row = rows[at] is _without_title(rows)[0]
    return is_first_row and bool(known & {next(filter(None, names)), "word", "category"})


def _under_header(
    name: str, rows: list[Row], names: list[str], need_categories: bool
) -> Iterator[Entry]:
    word, typicality = _place(names, _WORD), _place(names, _TYPICALITY)
    categories = _category_places(names)
    if word is None:
        raise _no_column(name, rows[0], "word")
    if len(names) == 1 and not need_categories:
        yield from _listed(rows[1:])
        return
    body = list(under_header(name, rows, [names[word]])[1])
    marked = [] if categories else _marked_places(names, body, word)
    if need_categories and not (categories or marked):
        raise _no_column(name, rows[0], "category")
    whole = {cells[at].lower() for _, cells in body for at in categories}
    for line, cells in body:
        found = [each for at in categories for each in _several(cells[at], whole)]
        found += [rows[0][1][at] for at in marked if cells[at].lower() in _YES]
        rating = "" if typicality is None else cells[typicality]
        words = _LIST.split(cells[word]) if names[word].endswith("s") else [cells[word]]
        for each in filter(None, words):
            yield from (Entry(line, each, category, rating) for category in found or [""])


def _several(cell: str, whole: set[str]) -> list[str]:
    """The categories in a cell. A comma may be part of a name, as in "metal, precious"."""
    pieces = [piece for piece in _LIST.split(cell) if piece]
    is_list = "," not in cell or any(piece.lower() in whole for piece in pieces)
    return pieces if is_list else [cell]


def _place(names: list[str], wanted: Sequence[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _category_places(names: list[str]) -> list[int]:
    """The category's column, with any such as "category 2"."""
    stems = [name.rstrip("0123456789 _") for name in names]
    best = _place(stems, _CATEGORY)
    return [] if best is None else [at for at, stem in enumerate(stems) if stem == stems[best]]


def _marked_places(names: list[str], body: list[Row], word: int) -> list[int]:
    """The columns of a table that has a row for each word, and a 1 or an x under its categories."""
    places = [
        at
        for at, name in enumerate(names)
        if name and at != word and all(cells[at].lower() in _NO + _YES for _, cells in body)
    ]
    return places if len(places) > 1 else []


def _without_title(rows: list[Row]) -> list[Row]:
    filled = [sum(map(bool, cells)) for _, cells in rows]
    least = max(1, max(filled) / 2)
    first = next((at for at, count in enumerate(filled[:HEAD_ROWS]) if count > least), 0)
    is_table = sum(count > 1 for count in filled[first:]) > first
    return rows[first:] if is_table else rows


def _columns(rows: list[Row]) -> list[list[str]]:
    width = max(len(cells) for _, cells in rows)
    columns = ([cells[at] if at < len(cells) else "" for _, cells in rows] for at in range(width))
    return [column for column in columns if any(column)]


def _has_words(column: list[str]) -> bool:
    """Whether a column holds words, whatever its first cell, which may be a heading."""
    cells = [cell for cell in column[1:] if cell] or column[:1]
    return sum(map(is_word, cells)) > len(cells) / 2


def _as_long(rows: list[Row], columns: list[list[str]]) -> list[Entry] | None:
    """Without a known header, the categories are the column that repeats itself."""
    texts = sorted(filter(_has_words, columns), key=lambda column: -len(set(column)))
    if len(texts) != 2:
        return None
    words, categories = texts
    named = [category.lower() for category in categories if category]
    if len(set(named)) > 0.75 * len(named):
        return None
    last = columns[-1]
    ratings = [""] * len(rows) if _has_words(last) else last
    entries = map(Entry, (line for line, _ in rows), words, categories, ratings)
    has_header = bool(ratings[0]) and not is_number(ratings[0])
    return [entry for entry in list(entries)[has_header:] if entry.word]


def _wide(name: str, rows: list[Row], columns: list[list[str]]) -> Iterator[Entry]:
    """One column a category. A column of numbers after one holds its typicalities."""
    lines = [line for line, _ in rows]
    for column, following in zip(columns, [*columns[1:], None], strict=True):
        if not _has_words(column) or heading(column[0]) in _REMARKS:
            continue
        if not column[0]:
            first = excerpt(next(filter(None, column)))
            raise InputError(
                f"{name}, line {lines[0]}: the column of {first} has no category above it"
            )
        ratings = following if following and not _has_words(following) else [""] * len(rows)
        for line, word, rating in list(zip(lines, column, ratings, strict=True))[1:]:
            if word:
                yield Entry(line, word, column[0], rating)


def _labelled(rows: list[Row]) -> Iterator[Entry]:
    """Lines such as "fruit: apple, pear"."""
    for line, cells in rows:
        category, words = _LABELLED.split(",".join(filter(None, cells)), maxsplit=1)[1:]
        yield from (Entry(line, word, category) for word in _LIST.split(words) if word)


def _listed(rows: list[Row]) -> list[Entry]:
    """Every word of a list. On a single line, spaces may separate them."""
    cells = [(line, each) for line, row in rows for cell in row for each in _LIST.split(cell)]
    if len(cells) == 1 and len(cells[0][1].split()) > 3:
        cells = [(cells[0][0], word) for word in cells[0][1].split()]
    return [Entry(line, word) for line, word in cells if is_word(word)]


def _no_column(name: str, header: Row, column: str) -> InputError:
    found = ", ".join(excerpt(cell) for cell in header[1][:8] if cell)
    return InputError(f"{name}, line {header[0]}: has no column '{column}', only {found}")
