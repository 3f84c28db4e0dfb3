"""The layouts in which people keep words and their categories."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, dropwhile
from typing import NamedTuple

from semcat_core.corpus.gold.orientation import category_rows, usual_share
from semcat_core.corpus.language.tokens import is_word
from semcat_core.errors import InputError
from semcat_core.io.files import File
from semcat_core.io.tables import (
    HEAD_ROWS,
    Row,
    excerpt,
    header_index,
    heading,
    is_number,
    read_rows,
    under_header,
)

_WORD = (
    "word",
    "words",
    "target",
    "targets",
    "exemplar",
    "exemplars",
    "concept",
    "item",
    "items",
    "noun",
    "nouns",
    "member",
    "members",
    "lemma",
    "term",
    "target word",
    "name",
    "mot",
    "wort",
    "palabra",
    "parola",
    "词",
    "詞",
    "词语",
    "詞語",
)
_CATEGORY = (
    "category",
    "categories",
    "class",
    "classes",
    "label",
    "group",
    "superordinate",
    "cluster",
    "gold",
    "kind",
    "type",
    "semantic category",
    "category name",
    "gold category",
    "catégorie",
    "kategorie",
    "categoría",
    "categoria",
    "类别",
    "類別",
)
_TYPICALITY = ("typicality", "typicality rating", "mean typicality", "rating", "score", "weight")
_REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
_HEADINGS = _WORD + _CATEGORY + _TYPICALITY
_NO, _YES = ("", "0", "0.0", "no", "false"), ("1", "1.0", "x", "yes", "true")
_LABELLED = re.compile(r"^([^:：]+)[:：]\s*(?=\S)")
_LIST = re.compile(r"\s*[,;|\n，、]\s*")
_JSON = re.compile(r"""[{\[]\s*(["'{\[]|$)""")
_BULLET = re.compile(r"^(?:[-*•–]|\d+[.)])\s+")
_DECORATION = re.compile(r"\(.*\)|[_:：]")  # as in "target_word" and "Typicality (1-7)"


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
    if _JSON.match(rows[0][1][0]):
        raise InputError(f"{file.name}: looks like JSON, so save it as a table of word,category")
    head = [(n, [heading(_DECORATION.sub(" ", c)) for c in row]) for n, row in rows[:HEAD_ROWS]]
    at = header_index(head, _HEADINGS)
    if _is_header(rows, at, head[at][1]):
        return list(_under_header(file.name, rows[at:], head[at][1], need_categories))
    return _labelled(rows) or _headless(file, rows, need_categories)


def _headless(file: File, whole: list[Row], need_categories: bool) -> list[Entry]:
    rows = _without_title(whole)
    columns = _columns(rows)
    if (long := _as_long(rows, columns)) is not None:
        return long
    texts = [c for c in columns if _has_words(c) and heading(c[0]) not in _REMARKS]
    if len(rows) > 1 and len(texts) > 1 and (need_categories or file.suffix != ".txt"):
        if len(texts) == 2 and _are_lists(texts[1]) and not _are_lists(texts[0]):
            return _paired([(n, pair) for (n, _), *pair in zip(rows, *texts, strict=True)])
        if any(any(column[1:]) and _repeats(column[1:]) for column in texts):
            raise InputError(
                f"{file.name}, line {rows[0][0]}: has no header to say what each column is, "
                "such as word,category 1,category 2"
            )
        return _by_row(category_rows(file.name, whole)) or list(_wide(file.name, rows, columns))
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
    if _heads_lists(names):
        yield from _by_row([(n, row[categories[0] :]) for n, row in rows if row != rows[0][1]])
        return
    if word is None:
        raise _no_column(name, rows[0], "word")
    if len(names) == 1 and not need_categories:
        yield from _listed(rows[1:])
        return
    body = list(under_header(name, rows, [heading(rows[0][1][word])])[1])
    if categories and (at := categories[0]) < word:
        for (_, cells), filled in zip(body, _unmerged([row[at] for _, row in body]), strict=True):
            cells[at] = filled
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


def _heads_lists(names: list[str]) -> bool:
    """Whether a header is "category,words" or "category,word 1,word 2"."""
    first, *rest = (name.rstrip("0123456789 ") for name in names if name)
    is_plural = len(set(rest)) == 1 and (len(rest) > 1 or rest[0].endswith("s"))
    return first in _CATEGORY and is_plural and rest[0] in _WORD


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


def _repeats(column: list[str]) -> bool:
    named = [cell.lower() for cell in column if cell]
    return len(set(named)) <= 0.75 * len(named)


def _unmerged(column: list[str]) -> list[str]:
    """Categories that are each written once, beside their first word, as merged cells are saved."""
    named = [cell.lower() for cell in column if cell]
    is_merged = len(set(named)) == len(named) <= len(column) / 2 and not all(column[: len(named)])
    if not (is_merged and column[0]):
        return column
    return list(accumulate(column[1:], lambda above, cell: cell or above, initial=column[0]))


def _are_lists(cells: list[str]) -> bool:
    """Whether most cells hold several words, and not just a phrase."""
    return sum(bool(_LIST.search(c)) or len(c.split()) > 2 for c in cells) > len(cells) / 2


def _as_long(rows: list[Row], columns: list[list[str]]) -> list[Entry] | None:
    """Without a known header, the categories are the column that repeats itself."""
    texts = sorted(filter(_has_words, columns), key=lambda column: -len(set(column)))
    if len(texts) != 2:
        return None
    words, categories = texts
    if usual_share(words[1:]) > 0.5 > usual_share(categories[1:]):
        words, categories = categories, words
    if columns.index(categories) < columns.index(words) and not usual_share(words[:1]):
        categories = _unmerged(categories)
    is_named = usual_share(categories[1:]) > 0.5 > usual_share(words[:1])
    if not (_repeats(categories) or is_named) or _are_lists(words):
        return None
    last = columns[-1]
    ratings = [""] * len(rows) if _has_words(last) else last
    entries = map(Entry, (line for line, _ in rows), words, categories, ratings)
    has_header = bool(ratings[0]) and not is_number(ratings[0])
    whole = {category.lower() for category in categories}
    return [
        entry._replace(category=category)
        for entry in list(entries)[has_header:]
        for category in _several(entry.category, whole) or [""]
        if entry.word
    ]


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


def _by_row(rows: list[Row]) -> list[Entry]:
    """A category and then its words: a cell each, or in one cell with commas or spaces between."""
    texts = [",".join(filter(None, cells[1:])) for _, cells in rows]
    is_spaced = _are_lists(texts) and not any(map(_LIST.search, texts))
    names = _unmerged(["".join(cells[:1]) for _, cells in rows])
    return [
        Entry(line, word, name)
        for (line, _), name, text in zip(rows, names, texts, strict=True)
        for word in (text.split() if is_spaced else _LIST.split(text))
        if word
    ]


def _labelled(rows: list[Row]) -> list[Entry]:
    """Lines such as "fruit: apple, pear" or "pear: fruit", below any title, or else nothing."""
    lines = [(line, _LABELLED.split(",".join(filter(None, c)), maxsplit=1)[1:]) for line, c in rows]
    pairs = list(dropwhile(lambda row: not row[1], lines))
    if len(pairs) <= len(lines) / 2 or not all(pair for _, pair in pairs):
        return []
    return _paired(pairs)


def _paired(pairs: list[Row]) -> list[Entry]:
    """Rows of a category and its words or, if the lists are what repeats, of a word and its own."""
    left = [first for _, (first, _) in pairs]
    right = [each for _, (_, listed) in pairs for each in _LIST.split(listed)]
    lists_categories = usual_share(right) > 0.5 or (_repeats(right) and not _repeats(left))
    if usual_share(left) > 0.5 or not lists_categories:
        return _by_row(pairs)
    return [Entry(n, word, each) for n, (word, listed) in pairs for each in _LIST.split(listed)]


def _listed(rows: list[Row]) -> list[Entry]:
    """Every word of a list, but no bullets or headings. On long lines, spaces may separate them."""
    cells = [(line, each) for line, row in rows for cell in row for each in _LIST.split(cell)]
    cells = [(line, _BULLET.sub("", cell)) for line, cell in cells if not cell.endswith(":")]
    if sum(len(cell.split()) > 3 for _, cell in cells) > len(cells) / 2:
        cells = [(line, word) for line, cell in cells for word in cell.split()]
    return [Entry(line, word) for line, word in cells if is_word(word)]


def _no_column(name: str, header: Row, column: str) -> InputError:
    found = ", ".join(excerpt(cell) for cell in header[1][:8] if cell)
    return InputError(f"{name}, line {header[0]}: has no column '{column}', only {found}")
