"""Whether a table without a header has a column or a row for each category."""

from collections.abc import Sequence
from itertools import chain, dropwhile, pairwise

from semcat_core.corpus.language.tokens import is_word, plurals, word_key
from semcat_core.errors import InputError
from semcat_core.io.tables import Row

_USUAL = """
animal appliance bird body building clothes clothing color colour container drink emotion family
flower food fruit furniture insect instrument job mammal metal occupation pet place plant profession
reptile shape sport tool toy transport tree utensil vegetable vehicle weapon weather
"""
_NAMES = {form for name in _USUAL.split() for form in (name, *plurals(name))}


def usual_share(cells: Sequence[str]) -> float:
    """The share of the filled cells that are usual English names of categories."""
    filled = [word_key(cell) for cell in cells if cell]
    return sum(cell in _NAMES for cell in filled) / max(1, len(filled))


def category_rows(name: str, rows: list[Row]) -> list[Row]:
    """The rows below any title if each is a category and its words, or else none.

    The names can tell. A shape that fits rows better than columns is an error, not a guess.
    """
    width = max(sum(map(bool, cells)) for _, cells in rows)
    rows = list(dropwhile(lambda row: _is_title(list(filter(None, row[1])), width), rows))
    filled = [list(filter(None, cells)) for _, cells in rows]
    words = list(map(is_word, chain(*filled)))  # Many numbers are columns of typicalities.
    if width < 3 or len(rows) < 2 or _has_gaps(rows) or sum(words) < 0.8 * len(words):
        return []
    down, across = usual_share([row[0] for row in filled[1:]]), usual_share(filled[0][1:])
    if max(down, across) >= 0.5 and down != across:
        return [(n, row) for (n, _), row in zip(rows, filled, strict=True) if down > across]
    grows = any(len(above) < len(below) for above, below in pairwise(filled))
    if grows or (len(rows) == 2 and len(filled[1]) > 2):
        raise InputError(
            f"{name}, line {rows[0][0]}: could have a row or a column for each category; for rows "
            "put the header category,words above, and for columns give each a name and no gaps"
        )
    return []


def _is_title(cells: list[str], width: int) -> bool:
    if len(cells) == width or (len(cells) > 1 and usual_share(cells[:1])):
        return False
    return len(cells) < 3 or len(cells[0].split()) > 2


def _has_gaps(rows: list[Row]) -> bool:
    """Whether a row starts late or skips a cell, as it does below a short column."""
    places = [[at for at, cell in enumerate(cells) if cell] for _, cells in rows]
    return any(row[0] != places[0][0] or row[-1] - row[0] >= len(row) for row in places)
