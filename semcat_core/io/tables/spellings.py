"""The words that a cell of a published list stands for."""

import re

from semcat_core.io.tables.cells import HALF_WIDTH

_BRACKETED = re.compile(r"[\s_]*[(\[（][^()\[\]（）]*[)\]）]")
_DOTTED = re.compile(r"([^.]*\w\w)\.(?:[^\W\d]\w{2,}|[nvasr]\.\d+)")


def spellings(cell: str) -> list[str]:
    """The words of a cell, without a sense's qualifier, a footnote's star or a stray full stop.

    >>> [spellings(cell) for cell in ("bat (animal)", "chicken.animal", "sofa/couch*", "dog.")]
    [['bat'], ['chicken'], ['sofa', 'couch'], ['dog']]
    >>> [spellings(cell) for cell in ("dog.n.01", "t.v.", "St. Bernard", "km/h")]
    [['dog'], ['t.v.'], ['St. Bernard'], ['km/h']]
    """
    parts = (_BRACKETED.sub("", cell).strip() or cell).split("/")
    if not all(len(part.strip()) > 1 or not part.isascii() for part in parts) or cell[:1].isdigit():
        parts = ["/".join(parts)]
    words = [without_stray_marks(part.strip()) for part in parts]
    return [dotted[1] if (dotted := _DOTTED.fullmatch(word)) else word for word in words]


def without_stray_marks(cell: str) -> str:
    """A word or a category without punctuation at its end. "t.v." keeps its full stop."""
    cell = cell.translate(HALF_WIDTH)
    is_abbreviation = re.fullmatch(r"(?:\w\.){2,}", cell)
    return cell if is_abbreviation else cell.rstrip(".,;:!*。 ") or cell
