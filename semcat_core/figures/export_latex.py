"""A table as LaTeX that compiles with the packages that it names, and that fits the page.

Widths are estimates in ems, on the wide side, for the text block of the standard article class.
"""

import re
import textwrap
import unicodedata
from dataclasses import dataclass
from itertools import groupby
from math import ceil

import pandas as pd

from semcat_core.figures.markup import holds_numbers, shown

_LINE, _GAP = 32.5, 1.2  # a line's width, and the space between columns, in normal type
_SMALL_LINE, _SMALL_GAP = 38.0, 0.75  # the same in \footnotesize, with less space between columns
_NARROWEST_TEXT = 6.6  # Text is wrapped to no less than this, which holds "0.675 ± 0.272".
_LONGEST_WORD = 8.5  # A longer word may break anywhere.
_PAGE_LINES, _ROW_LINES = 36, 20  # the most lines of a table that cannot break, and of one row

_GREEK = dict(
    zip(
        "αβγδεηθκλμπρστφχΔΣ",
        [
            *("alpha", "beta", "gamma", "delta", "varepsilon", "eta", "theta", "kappa", "lambda"),
            *("mu", "pi", "rho", "sigma", "tau", "phi", "chi", "Delta", "Sigma"),
        ],
        strict=True,
    )
)
_COMMANDS = (
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "*": "{*}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "−": "$-$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
        "≈": r"$\approx$",
        "≠": r"$\neq$",
        "∞": r"$\infty$",
        "✔": r"$\surd$",
        "✓": r"$\surd$",
        "↔": r"$\leftrightarrow$",
        "●": r"$\bullet$",
    }
    | {digit: f"$_{number}$" for number, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)
# What pdfLaTeX sets from UTF-8 with T1 fonts: most Latin letters of Europe, and some punctuation.
_PDFLATEX = re.compile(r"(?![ĦħĸĿŀŉŦŧſ])[ -~¡-ſȘ-ț–—‘’“”„†‡•…‰€←→]")
# A Greek letter with no other beside it is a symbol, and not part of a Greek word.
_SYMBOL = re.compile(rf"(?<![Ͱ-Ͽἀ-῿])[{''.join(_GREEK)}](?![Ͱ-Ͽἀ-῿])")
# Fonts of TeX Live, by the character set that each covers. ctex's own would drop 為 and 說.
_CJK_FONTS = {
    "gb2312": "gbsn00lp.ttf",
    "big5": "bsmi00lp.ttf",
    "shift_jis": "ipaexm.ttf",
    "euc_kr": "UnBatang.ttf",
}
_OTHER_FONT = "FreeSerif.otf"
_BREAK = r"\hspace{0pt}"


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: list[str]
    is_numeric: bool

    @property
    def widest(self) -> float:
        """The width at which nothing wraps."""
        return max(0.5, *map(_width, [self.heading, *self.cells]))

    @property
    def narrowest(self) -> float:
        """The least width at which it still reads well."""
        words = (word for text in [self.heading, *self.cells] for word in text.split())
        longest_word = min(max(map(_width, words), default=0.5), _LONGEST_WORD)
        return max(longest_word, min(max(map(_width, self.cells), default=0), _NARROWEST_TEXT))


def to_latex(table: pd.DataFrame, digits: int = 3) -> str:
    """A booktabs table, under comments that say how to compile it.

    A wide table gets smaller type and wrapped text, and one that is still too wide continues in
    further tables. A long one breaks across pages.
    """
    columns = [
        _Column(_plain(name), [_plain(shown(cell, digits)) for cell in cells], holds_numbers(cells))
        for name, cells in table.items()
    ] or [_Column("", [], False)]
    if sum(column.widest + _GAP for column in columns) <= _LINE:
        body = _environment(columns, None)
    else:
        blocks = [_environment(block, _widths(block)) for block in _blocks(columns)]
        small = "\\begingroup\\footnotesize\\setlength{\\tabcolsep}{3pt}\n"
        body = small + "\n\\medskip\n".join(blocks) + "\\endgroup\n"
    return _instructions(body) + body


def _instructions(body: str) -> str:
    signs = {"array": r"\arraybackslash", "booktabs": r"\toprule", "longtable": "{longtable}"}
    packages = ",".join(name for name, sign in signs.items() if sign in body)
    if fonts := ", ".join(sorted(set(re.findall(r"\\fontspec\{(.*?)\}", body)))):
        return (
            f"% Needs \\usepackage{{{packages},fontspec}}\n"
            f"% Compile with XeLaTeX or LuaLaTeX. Its fonts are in TeX Live: {fonts}\n"
        )
    encoding = "" if body.isascii() else r"\usepackage[T1]{fontenc}"
    engine = "" if body.isascii() else "% With XeLaTeX or LuaLaTeX, leave fontenc out.\n"
    return f"% Needs {encoding}\\usepackage{{{packages}}}\n{engine}"


def _blocks(columns: list[_Column]) -> list[list[_Column]]:
    """The columns in groups that each fit a line. Each starts with one that tells rows apart."""

    def fit(block: list[_Column]) -> bool:
        return sum(column.narrowest + _SMALL_GAP for column in block) <= _SMALL_LINE

    if fit(columns):
        return [columns]
    key, *rest = columns
    if len(set(key.cells)) < len(key.cells):
        key, rest = _Column("Row", [str(n + 1) for n in range(len(key.cells))], True), columns
    blocks = [[key]]
    for column in rest:
        if not fit([*blocks[-1], column]):
            blocks.append([key])
        blocks[-1].append(column)
    return blocks


def _widths(columns: list[_Column]) -> list[float]:
    """Each column's least width, with an equal share of what is spare, or all that it can use."""
    widths = [column.narrowest for column in columns]
    wanted = [column.widest - width for column, width in zip(columns, widths, strict=True)]
    spare = _SMALL_LINE - sum(widths) - _SMALL_GAP * len(widths)
    for served, place in enumerate(sorted(range(len(widths)), key=wanted.__getitem__)):
        extra = min(wanted[place], spare / (len(widths) - served))
        widths[place], spare = widths[place] + extra, spare - extra
    return widths


def _environment(columns: list[_Column], widths: list[float] | None) -> str:
    """One tabular or longtable. With ``widths``, its text wraps."""
    rows = [list(row) for row in zip(*(column.cells for column in columns), strict=True)]
    if widths:
        layout = "".join(map(_wrapping_column, columns, widths))
        rows = [part for row in rows for part in _short_rows(row, widths)]
        lines = sum(max(map(_lines, row, widths)) for row in rows)
    else:
        layout, lines = "".join("r" if each.is_numeric else "l" for each in columns), len(rows)
    head, *body = (
        " & ".join(_escaped(cell, wraps=bool(widths)) for cell in row) + r" \\"
        for row in [[column.heading for column in columns], *rows]
    )
    top = ["\\toprule", head, "\\midrule"]
    if lines > _PAGE_LINES:
        parts = [f"\\begin{{longtable}}{{{layout}}}", *top, "\\endhead", *body]
        return "\n".join([*parts, "\\bottomrule", "\\end{longtable}", ""])
    parts = [f"\\noindent\\begin{{tabular}}{{{layout}}}", *top, *body]
    return "\n".join([*parts, "\\bottomrule", "\\end{tabular}", ""])


def _wrapping_column(column: _Column, width: float) -> str:
    side = "raggedleft" if column.is_numeric else "raggedright"
    share = int(1000 * (width + _SMALL_GAP) / _SMALL_LINE) / 1000
    return rf">{{\{side}\arraybackslash}}p{{\dimexpr{share}\linewidth-2\tabcolsep}}"


def _short_rows(row: list[str], widths: list[float]) -> list[list[str]]:
    """A row, continued in further rows if it is tall: a page cannot break inside one."""
    pieces = []
    for cell, width in zip(row, widths, strict=True):
        count = ceil(_lines(cell, width) / _ROW_LINES)
        pieces.append(textwrap.wrap(cell, ceil(len(cell) / count)) if count > 1 else [cell])
    height = max(map(len, pieces))
    return [[cell[n] if n < len(cell) else "" for cell in pieces] for n in range(height)]


def _lines(text: str, width: float) -> int:
    """About how many lines a text takes. Ragged lines are seldom full."""
    return 1 if _width(text) <= width else ceil(1.3 * _width(text) / width)


def _width(text: str) -> float:
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if character in " .,:;!'-()[]fijlt":
        return 0.36
    if character.isdecimal() or character in "aceghorsz":
        return 0.51
    if character.isascii() and character.islower():
        return 0.84 if character in "mw" else 0.56
    if character in "MW…—‰←→↔∞æœÆŒ" or (character > "ͯ" and character not in _GREEK):
        return 1.05
    return 0.8


def _plain(value: object) -> str:
    """One line of text. Emoji, which none of the fonts has, are given by their code points."""
    text = " ".join(unicodedata.normalize("NFC", str(value)).split())
    text = re.sub("[\U00010000-\U0010ffff]", lambda found: f"[U+{ord(found[0]):X}]", text)
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def _escaped(text: str, wraps: bool) -> str:
    return " ".join(
        _escaped_word(word, wraps and _width(word) > _LONGEST_WORD) for word in text.split()
    )


def _escaped_word(word: str, breaks: bool) -> str:
    symbols = {found.start() for found in _SYMBOL.finditer(word)}
    cjk_sets = sorted(_CJK_FONTS, key=lambda name: -len(word.encode(name, "ignore")))
    pieces = []  # each character's font, and its source
    for place, character in enumerate(word):
        if place in symbols:
            pieces.append(("", f"$\\{_GREEK[character]}$"))
        elif character in _COMMANDS or _PDFLATEX.match(character):
            is_ligature = character in "-'," and word[place + 1 : place + 2] == character
            source = character + "{}" if is_ligature else _COMMANDS.get(character, character)
            pieces.append(("", source))
        else:
            covering = (name for name in cjk_sets if character.encode(name, "ignore"))
            is_cjk = unicodedata.east_asian_width(character) in "WF"
            font = _CJK_FONTS.get(next(covering, "")) if is_cjk else None
            pieces.append((font or _OTHER_FONT, character))
    joint, runs = _BREAK if breaks else "", []
    for font, run in groupby(pieces, key=lambda piece: piece[0]):
        source = joint.join(source for _, source in run)
        runs.append(f"{{\\fontspec{{{font}}}{source}}}" if font else source)
    return joint.join(runs)
