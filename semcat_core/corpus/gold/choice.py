"""Which layout a table of words has. Where more than one fits, the user is asked."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from semcat_core.corpus.gold.layouts import NO, YES, Layout, LayoutName, pieces, unmerged
from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables.roles import (
    AmbiguousTable,
    bare_heading,
    holds_numbers,
    holds_sentences,
    holds_words,
    listing,
    name_strength,
)
from semcat_core.io.tables.table import Chosen, Table, column_of, is_total

ROLES = ("word", "category")
"""The roles by which the header of a word list is known."""

Columns = dict[int, list[str]]

_LABELLED = re.compile(r"([^:：,]+?)\s*[:：]\s*(\S.*)", re.DOTALL)  # "fruit: apple, pear"


def choose_layout(table: Table, given: LayoutName | None, chosen: Chosen, is_gold: bool) -> Layout:
    """The given layout of a table that is all in its ``head``, or else the only one that fits."""
    lines = [(n, _LABELLED.fullmatch(",".join(filter(None, cells)))) for n, cells in table.head]
    labelled = [(line, list(match.groups())) for line, match in lines if match]
    if is_labelled := len(labelled) == len(lines):
        table = replace(table, head=labelled, has_header=False)
    rows, names = table.head, table.head[0][1]
    known = [max(name_strength(name, role) for role in ROLES) for name in names if name]
    if sum(known[1:]) == sum(known) == 1 and not (table.names_numbers or any(chosen.values())):
        table = replace(table, has_header=False)  # In "dog, name, cat", "name" is a word.
    columns = {at: column_of(rows, at) for at in range(max(len(cells) for _, cells in rows))}
    texts = {at: c for at, c in columns.items() if holds_words(c[0], c[1:] if any(c[1:]) else c)}
    if is_gold and len(texts) == 1 and table.names_numbers:
        table = replace(table, has_header=True)  # such as marks with an empty corner
    if not (is_given := bool(given or any(chosen.values()))):
        _refuse_sentences(table, texts)
        if _heads_lists(names):
            given = "rows"
        elif not table.has_header:
            given = _headless_layout(table, columns, texts, is_gold, is_labelled)
    if given == "list":
        if not is_given and len(columns) == 1 and _may_be_header(table, columns[0]):
            question = f"{table.place}: {excerpt(names[0])} could be a word or the column's name"
            raise AmbiguousTable(question, "word", [names[0], "1"])
        has_names = table.has_header or table.names_numbers
        return Layout("list", [], rows[has_names:])
    if given == "rows":
        return Layout("rows", [], rows[table.has_header :], None, (min(texts, default=0),))
    if given == "columns":
        if nameless := next((cells for cells in texts.values() if not cells[0]), None):
            first = excerpt(next(filter(None, nameless)))
            raise InputError(f"{table.place}: the column of {first} has no category above it")
        return Layout("columns", names, rows[1:], None, tuple(texts))
    if table.has_header or given == "marks":
        return _under_header(table, given, chosen, is_gold)
    return _headless_long(table, columns, texts, chosen, is_gold, is_given)


def _refuse_sentences(table: Table, texts: Columns) -> None:
    named = max(name_strength(name, "word") for name in table.head[0][1])
    for at, cells in texts.items():
        is_text = name_strength(cells[0], "text") > 1 and " " in "".join(cells[1:])
        may_be_categories = at == min(texts) and len(texts) > 2  # "an article of furniture"
        if named < 2 and (is_text or (not (named or may_be_categories) and holds_sentences(cells))):
            raise InputError(
                f"{table.name}: holds sentences, such as {excerpt(cells[-1] or max(cells))}: give "
                "it as the corpus or, if these are words, put commas between them"
            )


def _may_be_header(table: Table, cells: list[str]) -> bool:
    """Whether the first cell of a list is spelled as a column's name, and no other is."""
    shape = r"^x$|_|\d$|.[A-Z]" + ("" if table.name.lower().endswith(".txt") else "|^[A-Z]")
    odd = [at for at, cell in enumerate(cells) if re.search(shape, cell)]
    return odd == [0] and len(cells) > 2


def _heads_lists(names: list[str]) -> bool:
    """Whether a header is "category,words" or "category,word 1,word 2"."""
    first, *rest = map(bare_heading, filter(None, names))
    stems = {name.rstrip("0123456789 ") for name in rest}
    is_words = len(stems) == 1 and name_strength(min(stems), "word") > 0
    return (
        is_words and name_strength(first, "category") > 0 and (len(rest) > 1 or rest[0][-1] == "s")
    )


def _under_header(table: Table, given: LayoutName | None, chosen: Chosen, is_gold: bool) -> Layout:
    names, wanted = table.head[0][1], chosen.get("category")
    word = table.assign(["word"], ["category"] if wanted else [], chosen)["word"]
    if len(names) == 1 and not is_gold:
        return Layout("list", names, table.head[1:], word)
    rows = list(table.body())
    if not is_gold:
        return Layout("long", names, rows, word)
    others = [at for at, name in enumerate(names) if name and at != word]
    named = [
        at for at in table.candidates("category", [word]) if name_strength(names[at], "category")
    ]
    with_word = [row for row in rows if row[1][word]]
    marks = [at for at in others if _holds_marks(names[at], column_of(with_word, at))]
    if given == "marks" or (len(marks) > 1 and not (given or wanted) and set(named) <= set(marks)):
        return Layout("marks", names, rows, word, tuple(marks))
    stems = {at: bare_heading(names[at]).rstrip("0123456789 ") for at in others}
    places = [at for at in others if named and stems[at] == stems[named[0]]]  # "category 1", "…2"
    if wanted or len({bare_heading(names[at]) for at in places}) < 2:
        if (category := table.column("category", wanted, [word])) is None:
            raise table.lacks("category")
        places = [category]
    rating = table.column("typicality", chosen.get("typicality"), [word, *places])
    return Layout("long", names, rows, word, tuple(places), rating)


def _holds_marks(name: str, cells: list[str]) -> bool:
    """Whether a column does, but for a slip that reading it will name."""
    slips = sum(cell.lower() not in (*YES, *NO) for cell in cells)
    may_slip = len(cells) > 3 and {"0", "1", "x"} & {*cells} and not name_strength(name, "category")
    return not is_total(name) and slips <= bool(may_slip)


def _headless_layout(
    table: Table, columns: Columns, texts: Columns, is_gold: bool, is_labelled: bool
) -> LayoutName:
    """By its shape: a long table repeats its categories, and a list has a name and no gaps."""
    if len(texts) < 2 or (len(table.head) == 1 and not (is_gold or is_labelled)):
        return "long" if is_gold else "list"
    if any(len(set(cells) - {""}) <= 0.75 * sum(map(bool, cells)) for cells in texts.values()):
        return "long"
    (first, names), (_, second), *_ = texts.items()
    if len(texts) == 2 and _long_pairs(texts):
        return "long"
    has_lists = is_labelled or sum(len(pieces(cell)) > 1 for cell in second) > len(second) / 2
    if len(texts) == 2 and (has_lists or unmerged(names) != names):
        return "rows"
    is_rated = len(names) > 2 and any(
        holds_numbers(cells[1:]) for at, cells in columns.items() if at > first
    )
    fits: list[LayoutName] = []
    if all(map(_is_list, texts.values())):
        fits.append("columns")
    if not is_rated and all(map(_is_list, zip(*texts.values(), strict=True))):
        fits.append("rows")
    has_gaps = any("" in row[: sum(map(bool, row))] for row in zip(*texts.values(), strict=True))
    if not (is_gold or is_rated or has_gaps):
        if table.name.lower().endswith(".txt"):
            fits = ["list"]
        elif fits != ["columns"] or all(cells[-2] for cells in texts.values()):
            fits.append("list")  # Only its last row may be short.
    if len(fits) == 1:
        return fits[0]
    across, down = [cells[0] for cells in texts.values() if cells[0]], list(filter(None, names))
    raise AmbiguousTable(
        f"{table.place}: could have a column for each category ({listing(across[:3])}) "
        f"or a row for each ({listing(down[:3])})",
        "layout",
        ["columns", "rows"] + (["long"] if len(texts) == 2 else []) + ([] if is_gold else ["list"]),
    )


def _headless_long(
    table: Table, columns: Columns, texts: Columns, chosen: Chosen, is_gold: bool, is_given: bool
) -> Layout:
    """The first row is data if it has a number, its category recurs, or columns go by number."""
    word, category, rating = (
        table.column(role, chosen.get(role) or "") for role in ("word", "category", "typicality")
    )
    has_names = table.names_numbers
    header, rows = table.head[0][1] if has_names else [], table.head[has_names:]
    if word is not None and not is_gold:
        return Layout("long", header, rows, word)
    if len(texts) < 2 and category is None:
        raise table.lacks("category")
    if word is None and category is None and is_given and len(texts) == 2:
        pairs = _long_pairs(texts) or [(min(texts), max(texts))]
    elif word is None and category is None:
        pairs = _long_pairs(texts) if len(texts) == 2 and not has_names else []
        has_number = any(holds_numbers(cells[:1]) for cells in columns.values())
        pairs = [(w, c) for w, c in pairs if has_number or _recurs(texts[c])]
    else:
        words, labels = ([*texts] if at is None else [at] for at in (word, category))
        pairs = [(w, c) for w in words for c in labels if w != c]
    if len(pairs) != 1:
        role = "word" if word is None else "category"
        names = [table.labels[at] for at in texts if at not in (word, category)]
        question = (
            f"has no known header, and the {role} could be in column {listing(names, ' or ')}"
        )
        raise AmbiguousTable(f"{table.place}: {question}", role, names)
    later = [at for at in columns if at > max(pairs[0]) and holds_numbers(columns[at])]
    if chosen.get("typicality") is None and len(later) == 1 and not has_names:
        rating = later[0]
    return Layout("long", header, rows, pairs[0][0], pairs[0][1:], rating)


def _long_pairs(texts: Columns) -> list[tuple[int, int]]:
    """The columns of words and categories, if the second repeats itself and has fewer values."""
    items = {at: pieces(",".join(cells).lower()) for at, cells in texts.items()}
    return [
        (words, labels)
        for words, labels in permutations(texts, 2)
        if len(set(items[labels])) <= 0.75 * len(items[labels])
        and len(set(items[labels])) < len(set(items[words])) <= len(texts[words])
    ]


def _recurs(cells: list[str]) -> bool:
    return bool(set(pieces(cells[0].lower())) & set(pieces(",".join(cells[1:]).lower())))


def _is_list(cells: Sequence[str]) -> bool:
    filled = sum(map(bool, cells))
    return filled > 1 and all(cells[:filled])
