"""Ready-made documents, one a line: the target, a tab, and the context words."""

import re
from collections.abc import Collection
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from semcat_core.corpus.documents import MAX_TARGETS, Documents
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tokens import normalise, word_key
from semcat_core.corpus.readers.choice import format_of
from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables import SPREADSHEETS, Table, read_tables
from semcat_core.io.tables.cells import MISSING, Row
from semcat_core.io.tables.roles import holds_numbers, listing, name_strength
from semcat_core.io.tables.table import column_of, skipped_sheets
from semcat_core.io.text import File

MAX_CONTEXT = 10_000  # words in one stimulus

_SPEAKER = re.compile(
    r"\*?(CHI|MOT|FAT|INV|EXP):?|(?i:(speaker|child|mother|father|mom|mum|dad|parent|adult"
    r"|interviewer|participant)[ _]?\w?:?)"
)


class Stimuli(NamedTuple):
    """A file of stimuli: each target with its context words, and notes on what was skipped."""

    name: str
    items: list[tuple[str, list[str]]]
    notes: list[str]

    def documents(self, targets: Collection[str] | None = None) -> Documents:
        """The documents as they are, with no filtering; with ``targets``, only those about them."""
        items = self.items
        if targets is not None:
            wanted = set(targets)
            if not (items := [item for item in items if word_key(item[0]) in wanted]):
                raise InputError(f"{self.name}: has none of the {len(wanted):,} listed targets")
        if len({target for target, _ in items}) > MAX_TARGETS:
            raise InputError(f"{self.name}: is over the limit of {MAX_TARGETS:,} targets")
        return Documents.from_words(items)


def read_stimulus_file(source: File | Path | str) -> Stimuli:
    """The stimuli in a file. A transcript and a table of 0/1 features are refused."""
    file = source if isinstance(source, File) else File.at(source)
    file.check_whole(file.size)
    is_tabbed = file.suffix not in (".csv", *SPREADSHEETS)
    tables, skipped = read_tables(file, ["word", "context"], {}, as_typed=is_tabbed)
    items, notes = [], skipped_sheets(skipped)
    for table in tables:
        rows = _under_header(table)
        if rows is None:
            bare_targets = [row for row in table.titles if re.fullmatch(r"[^\s#]+", row[1][0])]
            if titles := [row[1][0] for row in table.titles if row not in bare_targets]:
                notes.append(f"{table.name}: {listing(titles, most=3)} was skipped as a title")
            rows = [*bare_targets, *table.head, *table.rest]
            if _is_transcript(rows):
                raise InputError(
                    f"{table.name}: holds speakers and their sentences, so give it as the corpus; "
                    "if these are stimuli, put the header target and context above them"
                )
        if rows and _is_feature_matrix(rows):
            raise InputError(
                f"{table.name}: is a table of 0/1 features or other values, which are no context "
                "words: give it as a table of features (--features)"
            )
        items += [_stimulus(table.name, *row) for row in rows]
    if not any(context for _, context in items):
        cause = "has no context words, which follow a target after a tab" if items else "is empty"
        raise InputError(f"{file.name}: {cause}")
    return Stimuli(file.name, items, notes)


def looks_like_stimuli(path: Path) -> bool:
    """Whether a file's lines are a short target, a tab and more, and it is no transcript."""
    try:
        file = File.at(path)
        lines = [line.strip() for line in islice(file.lines(), 500) if line.strip()]
        if not lines or format_of(file) not in ("text", "table"):
            return False
    except InputError:  # Reading it as a corpus will name the cause.
        return False
    rows = list(enumerate((line.split("\t") for line in lines), 1))
    firsts = [cells[0] for _, cells in rows if len(cells) == 2 and len(cells[0].split()) <= 3]
    is_shaped = len(firsts) > 0.9 * len(rows) and not any(map(str.isdigit, firsts))
    return is_shaped and not _is_transcript(rows)


def _under_header(table: Table) -> list[Row] | None:
    """Each row's target and context, without other columns such as an id. None if no header."""
    names = table.head[0][1]
    contexts = {at for at, name in enumerate(names) if name_strength(name, "context")}
    words = {at for at, name in enumerate(names) if name_strength(name, "word")} - contexts
    if not (words and contexts):
        return None
    target, rows = table.column("word", None, set(range(len(names))) - words) or 0, []
    for line, cells in chain(table.head[1:], table.rest):
        unnamed = {at for at in range(target + 1, len(cells)) if not "".join(names[at : at + 1])}
        picked = ["".join(cells[at : at + 1]) for at in [target, *sorted(contexts | unnamed)]]
        if cells != names:
            rows.append((line, picked if len(cells) > 1 else cells))
    return rows


def _is_feature_matrix(rows: list[Row]) -> bool:
    """Whether most context words are 0 or 1, or else marks or numbers below a row of names."""
    words = [word for _, cells in rows[1:] for word in " ".join(cells[1:]).lower().split()]
    binary = sum(word in ("0", "1", "0.0", "1.0", "true", "false") for word in words)
    is_marked = set(words) in ({"x"}, {"yes", "no"}, {"y", "n"}, {"+", "-"})
    is_named = len(rows[0][1]) > 2 and not holds_numbers(rows[0][1][1:])
    is_grid = is_marked or (is_named and holds_numbers(words))
    return binary > len(words) / 2 or (len(rows) > 2 and is_grid)


def _is_transcript(rows: list[Row]) -> bool:
    """Whether a column is headed as text, or the first holds speakers and the rest sentences."""
    if any(name_strength(name, "text") > 1 and " " not in name for name in rows[0][1][1:]):
        return any(" " in "".join(cells[1:]) for _, cells in rows[1:])
    speakers, texts = column_of(rows, 0), [" ".join(cells[1:]).lower() for _, cells in rows]
    sentences = sum(
        text.endswith((".", "?", "!", "。")) and not (len(who) > 2 and who.lower() in text)
        for who, text in zip(speakers, texts, strict=True)
    )
    words = " ".join(texts[:1000]).split()
    is_prose = any(
        sum(map(stop_words(language).__contains__, words)) > len(words) / 3
        for language in ("en", "de", "nl", "fr", "es", "it")
    )
    are_few = len(set(speakers)) == 2 and not any(map(str.__contains__, texts, speakers))
    are_names = len(set(speakers)) <= len(rows) / 2 and (
        are_few or all(who[:1].isupper() for who in speakers)
    )
    are_roles = sum(_SPEAKER.fullmatch(who) is not None for who in speakers) > 0.8 * len(rows)
    return sentences > len(rows) / 2 or are_roles or (are_names and is_prose)


def _stimulus(name: str, line: int, cells: list[str]) -> tuple[str, list[str]]:
    target = " ".join(normalise(cells[0]).split())
    context = normalise(" ".join(cell for cell in cells[1:] if cell not in MISSING)).split()
    if not target:
        raise InputError(f"{name}, line {line}: has no target before its tab")
    if len(cells) == 1 and " " in target:
        raise InputError(f"{name}, line {line}: has no tab after the target in {excerpt(target)}")
    if len(context) > MAX_CONTEXT:
        raise InputError(f"{name}, line {line}: is over the limit of {MAX_CONTEXT:,} context words")
    return target, context
