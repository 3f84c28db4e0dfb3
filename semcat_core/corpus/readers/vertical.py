"""One token a line, perhaps with its tag and lemma: CWB, TreeTagger and the older CoNLL files."""

import html
import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from semcat_core.corpus.builder import Token, ends_sentence
from semcat_core.corpus.language.tags import SPAN_LABEL, likeliest_tag_set
from semcat_core.corpus.language.tokens import is_word
from semcat_core.corpus.readers.parts import NEW_PARAGRAPH, Parts, ReadingOptions, Source
from semcat_core.corpus.readers.tagging import with_word_classes
from semcat_core.io.text import File

_STRUCTURE = re.compile(r"<(/?)([\w!?:-]+)(?:\s[^>]*)?/?>")
_ATTRIBUTE = re.compile(r"""(\w+)=["']([^"']{1,100})["']""")
_SOURCES = ("text", "doc", "article")
_PARAGRAPHS = ("p", "u", "head", "div", "turn")
_UNKNOWN_LEMMA = re.compile(r"<unknown>|@card@|@ord@")
_CLASS_SUFFIX = re.compile(r"-[nvjrxa]$")  # Sketch Engine's dog-n
_JUDGED_LINES = 2000


class _Columns(NamedTuple):
    form: int = 0
    lemma: int | None = None
    tag: int | None = None


def is_vertical(lines: Sequence[str]) -> bool:
    """Whether the lines are single tokens, with known tags, lemmas, or full stops of their own."""
    rows = _rows(lines)
    width = len(rows[len(rows) // 2]) if rows else 0
    regular = [row for row in rows if len(row) == width and " " not in "".join(row).strip()]
    if not rows or len(regular) < 0.9 * len(rows) or any(re.match("<.*>", r[0]) for r in rows):
        return False
    columns = _columns(rows)
    tags = set(_column(rows, columns.tag)) if columns.tag else set()
    is_known = likeliest_tag_set(_column(rows, columns.tag or 0)) is not None
    has_tags = len(tags) > 1 and (is_known or all(map(SPAN_LABEL.fullmatch, tags)))
    if width > 1 and not any("\t" in line for line in lines):  # It may be a sentence a line.
        return has_tags and all(tag == tag.upper() or SPAN_LABEL.fullmatch(tag) for tag in tags)
    has_structure = len(rows) < len(lines)
    has_full_stops = any(row[columns.form] in (".", "?", "!", "。") for row in regular)
    return has_tags or has_structure or has_full_stops or columns.lemma is not None


def read(file: File, options: ReadingOptions) -> Parts:
    """A full stop, a blank line or </s> ends a sentence. <p> and <text> mark larger units."""
    return with_word_classes(file.name, _parts(file))


def _parts(file: File) -> Parts:
    lines = map(str.strip, file.lines())
    head = list(islice(lines, _JUDGED_LINES))
    columns = _columns(_rows(head))
    is_xml = any(map(_STRUCTURE.fullmatch, head))
    source: Source | None = Source(file.stem)  # yielded once it has a word
    sentence: list[Token] = []
    for line in chain(head, lines, [""]):
        structure = _STRUCTURE.fullmatch(line)
        name = structure[2] if structure else ""
        if line and not structure and not line.startswith("-DOCSTART-"):
            sentence.append(_token(_cells(html.unescape(line) if is_xml else line), columns))
            if len(sentence[-1].form) > 1 or not ends_sentence(sentence[-1].form):
                continue
        elif structure and name not in ("s", *_SOURCES, *_PARAGRAPHS):
            continue
        if sentence:
            if source:
                yield source
            yield sentence
            source, sentence = None, []
        if structure and name in _SOURCES and not structure[1]:
            attributes = dict(_ATTRIBUTE.findall(line))
            source = Source(attributes.pop("title", attributes.get("id", file.stem)), attributes)
        elif not source and (name in _PARAGRAPHS or line.startswith("-DOCSTART-")):
            yield NEW_PARAGRAPH


def _cells(line: str) -> list[str]:
    return line.split("\t") if "\t" in line else line.split()


def _rows(lines: Sequence[str]) -> list[list[str]]:
    return [_cells(line) for line in lines if line and not _STRUCTURE.fullmatch(line)]


def _column(rows: list[list[str]], at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows]


def _columns(rows: list[list[str]]) -> _Columns:
    """The lemma's column mostly repeats the form's. The tag's is of a known set, or the next."""
    form = int(bool(rows) and all(row[0].isdigit() and len(row) > 1 for row in rows))
    rows = [row for row in rows if is_word(row[form])]
    forms = [word.lower() for word in _column(rows, form)]

    def repeats_form(at: int) -> bool:
        lemmas = (_CLASS_SUFFIX.sub("", lemma.lower()) for lemma in _column(rows, at))
        return sum(map(str.__eq__, forms, lemmas)) > len(rows) / 4

    others = range(form + 1, min(max(map(len, rows), default=0), 6))
    lemma = next(filter(repeats_form, others), None)
    rest = [at for at in others if at != lemma]
    known = [at for at in rest if likeliest_tag_set(_column(rows, at))]
    return _Columns(form, lemma, next(iter(known + rest), None))


def _token(cells: list[str], columns: _Columns) -> Token:
    form, lemma, tag = (cells[at] if at is not None and at < len(cells) else "" for at in columns)
    if _UNKNOWN_LEMMA.fullmatch(lemma):
        lemma = ""
    elif not _CLASS_SUFFIX.search(form):
        lemma = _CLASS_SUFFIX.sub("", lemma)
    return Token(form or cells[0], lemma.partition("|")[0], tag)  # a|b: TreeTagger is unsure.
