"""Small pieces of HTML in which users' text stays text.

Compose them with ``Markup("<b>{}</b>").format(...)``, which escapes whatever is not markup.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from urllib.parse import urlencode

import pandas as pd
from markupsafe import Markup, escape

_NUMBERS = ("integer", "floating", "mixed-integer-float")


@dataclass(frozen=True)
class Rich:
    """Markup with its plain text. In a table's cell, a page shows one and an export the other."""

    html: Markup
    text: str

    def __html__(self) -> Markup:
        return self.html

    def __str__(self) -> str:
        return self.text


def address(page: str, **parameters: object) -> str:
    """The relative address of a page. ``at=N`` also moves the run to document N."""
    return f"{page}?{urlencode(parameters)}" if parameters else page


def link(text: object, page: str, **parameters: object) -> Rich:
    """A link to one of the dashboard's pages."""
    target = address(page, **parameters)
    return Rich(Markup('<a class="sc-link" href="{}">{}</a>').format(target, text), str(text))


def word(text: str) -> Rich:
    """A word, as a link to its page."""
    return link(text, "Word", word=text)


def joined(pieces: Iterable[object], separator: str = ", ") -> Rich:
    """Pieces of text or markup, one after another."""
    pieces = list(pieces)
    return Rich(escape(separator).join(map(escape, pieces)), separator.join(map(str, pieces)))


def words(texts: Iterable[str]) -> Rich:
    """Several words, each a link to its page."""
    return joined(map(word, texts))


def marked(piece: object) -> Rich:
    """A piece, highlighted."""
    return Rich(Markup("<mark>{}</mark>").format(piece), str(piece))


def chip(piece: object, colour: str) -> Rich:
    """A piece after a dot of colour."""
    dot = Markup('<span class="sc-dot" style="background:{}"></span>').format(colour)
    return Rich(dot + escape(piece), str(piece))


def meter(fraction: float, message: str) -> Markup:
    """A progress bar under its message."""
    bar = Markup('<div>{}</div><progress style="width:100%" value="{}"></progress>')
    return bar.format(message, fraction)


def plural(count: int, noun: str) -> str:
    """A count with its noun."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def clipped(text: str, length: int) -> str:
    """Text of at most this length. Unlike ``textwrap.shorten``, it needs no spaces to cut at."""
    return text if len(text) <= length else text[: length - 1] + "…"


def shown(value: object, digits: int = 3) -> str:
    """The text of a table's cell, the same on the page and in its downloads."""
    if value is None or value is pd.NA or value != value:
        return ""
    if isinstance(value, Real) and not isinstance(value, Integral):
        return f"{float(value):z.{digits}f}"
    return str(value)


def holds_numbers(column: pd.Series) -> bool:
    """Whether a column is set to the right."""
    return pd.api.types.infer_dtype(column) in _NUMBERS


def table(frame: pd.DataFrame, digits: int = 3) -> Markup:
    """A table without its index. Numbers are set to the right."""
    kinds = [
        Markup(' class="sc-number"' if holds_numbers(column) else "") for _, column in frame.items()
    ]

    def row(tag: str, values: Iterable[object]) -> str:
        cells = (
            f"<{tag}{kind}>{escape(value if isinstance(value, Rich) else shown(value, digits))}"
            f"</{tag}>"
            for kind, value in zip(kinds, values, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(row("td", values) for values in frame.itertuples(index=False))
    head = row("th", frame.columns)
    return Markup(f'<table class="sc-table"><thead>{head}</thead><tbody>{body}</tbody></table>')
