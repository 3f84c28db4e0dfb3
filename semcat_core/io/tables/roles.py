"""What a column can be for, what people call it, and which column has a role."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from semcat_core.errors import InputError, excerpt

_NUMBER = re.compile(r"['+\-−]*[\d.,]+(e[+-]?\d+)?%?", re.IGNORECASE)
LIST_SEPARATOR = re.compile(r"\s*[,;|\n，、]\s*")


class Role(NamedTuple):
    """The column names of a role, as regular expressions for a whole ``heading``."""

    sure: str  # These also count as the first or last word of a name, as in "Main Category".
    vague: str = "(?!)"  # Published tables use these for other things as well.


ROLES = {
    "word": Role(
        "(word|target|exemplar|concept|noun|member)s?|stimulus|mot|wort|woord|palabra|parola"
        "|词语?|詞語?",
        "items?|lemma|terms?|name|unique ?id|lexeme",
    ),
    "category": Role(
        "(sub|super)?categor(y|ies)|superordinate|cluster|cat[eé]gorie|kategorie|categor[ií]a"
        "|类别|類別",
        "class(es)?|label|group|gold|kind|type|domain|semantic (class|field|domain|group)",
    ),
    "typicality": Role("(proto)?typicality", "(mean )?rating|score|weight"),
    "text": Role(
        "texts?|sentences?|utterance|paragraph|texte|texto|文本",
        "content|body|transcript|document|article|gloss",
    ),
    "context": Role("contexts?|features?", "words"),
    "item": Role("items?|stimul(us|i)|exemplars?", "name|word|id"),
    "position": Role("position", "index|offset"),
    "sense": Role("senses?", "label|meaning|class|gold"),
    "rule": Role("rules?", "label|intent"),
    "fragment": Role("fragments?", "phrase|text|utterance|sentence"),
}
_NUMERIC = ("typicality", "position")
_REMARKS = "(note|remark|comment)s?"


class AmbiguousTable(InputError):
    """Several readings fit a table, so the user must choose a role's column, or the "layout"."""

    def __init__(self, question: str, role: str = "", candidates: Sequence[str] = ()) -> None:
        super().__init__(question)
        self.question, self.role, self.candidates = question, role, tuple(candidates)
        self.option = ""

    def answered_by(self, option: str, advice: str = "") -> "AmbiguousTable":
        """The same question, with the command-line option that answers it."""
        error = AmbiguousTable(
            f"{self.question}: say which with {option}{advice}", self.role, self.candidates
        )
        error.question, error.option = self.question, option
        return error


def heading(cell: str) -> str:
    """The spelling under which a column's name is compared."""
    return " ".join(cell.lower().split())


def bare_heading(cell: str) -> str:
    """A name without its decoration: "# Typicality (1-7):" is "typicality"."""
    return heading(re.sub(r"\(.*\)|[_.:：#*]|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", cell))


def name_strength(cell: str, role: str) -> int:
    """How well a name suits a role: 3 for the role's own, 2 if sure, 1 if vague, or else 0."""
    name, names = bare_heading(cell), ROLES.get(role, Role(re.escape(role)))
    if name == role:
        return 3
    if re.fullmatch(rf"(\S+ )?({names.sure})( ?\d+)?|({names.sure}) (?!id$)\S+", name):
        return 2
    return int(re.fullmatch(names.vague, name) is not None)


def holds_numbers(cells: Collection[str]) -> bool:
    """Whether a column is meant to. A slip in one cell is for ``numbers`` to name."""
    filled = [cell for cell in cells if cell.strip("-–.")]
    return 0 < len(filled) <= 2 * sum(_NUMBER.fullmatch(cell) is not None for cell in filled)


def holds_words(name: str, cells: Collection[str]) -> bool:
    """Whether a column holds text, and is not headed as remarks."""
    return any(cells) and not holds_numbers(cells) and not re.fullmatch(_REMARKS, heading(name))


def holds_sentences(cells: Collection[str]) -> bool:
    """Whether most cells are different runs of words, and not words, names or lists of them."""
    filled = list(filter(None, cells))
    long = {
        cell
        for cell in filled
        if (words := len(cell.split())) > 2 * len(LIST_SEPARATOR.split(cell))
        or (words > 1 and cell[-1] in ".?!")
    }
    return len(long) > len(filled) / 2


def candidates(role: str, names: Sequence[str], columns: Mapping[int, list[str]]) -> list[int]:
    """Those of the columns that could have a role, by their names and their cells.

    A column with the role's own name has no competitor. Where the word or the category has
    only a vague name or none, every column with such cells is a candidate.
    """
    strengths = {at: name_strength(names[at], role) for at in columns}
    if own := [at for at in columns if strengths[at] == 3]:
        return own
    if role in _NUMERIC:
        fitting = [at for at in columns if strengths[at] and holds_numbers(columns[at])]
        return [at for at in fitting if strengths[at] == 2] or fitting
    if role not in ("word", "category"):
        named = [at for at in columns if strengths[at]]
        return [at for at in named if holds_words(names[at], columns[at])] or named
    other = "category" if role == "word" else "word"
    claims = [name_strength(name, other) for name in names]
    distinct = {
        at: len(set(cells) - {""})
        for at, cells in columns.items()
        if holds_words(names[at], cells)
        and (strengths[at] == 2 or not holds_sentences(cells))
        and (claims[at] <= strengths[at] or claims[at] == 1 < max(claims))
    }
    most = max(distinct.values(), default=0)
    if role == "word":  # "word type" has few values, and "item_1" is a code.
        codes = [at for at in distinct if all(c[-1:].isdigit() for c in filter(None, columns[at]))]
        fitting = [at for at in distinct if 2 * distinct[at] >= most]
        fitting = [at for at in fitting if at not in codes or strengths[at] == 2] or fitting
    else:
        fitting = [at for at in distinct if strengths[at] or distinct[at] < len(columns[at])]
        fitting = fitting or [at for at in columns if strengths[at]]  # numbered categories
    is_sure = any(strengths[at] == 2 for at in fitting)
    return [at for at in fitting if strengths[at] or not is_sure]


def listing(names: Sequence[str], last: str = ", ", most: int = 12) -> str:
    """Some names in quotes, for a message."""
    *others, final = [excerpt(name) for name in names[:most]] or ["nothing"]
    if len(names) > most:
        return f"{', '.join(others)}, {final} and {len(names) - most:,} more"
    return f"{', '.join(others)}{last}{final}" if others else final
