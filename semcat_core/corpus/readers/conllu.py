"""Treebanks in CoNLL-U."""

import re
from collections.abc import Sequence
from itertools import chain

from semcat_core.corpus.builder import Token
from semcat_core.corpus.readers.parts import NEW_PARAGRAPH, Parts, ReadingOptions, Source
from semcat_core.corpus.readers.tagging import with_word_classes
from semcat_core.errors import InputError
from semcat_core.io.text import File

_FIELDS = 10
_ROW = re.compile(r"\d+(?:[-.]\d+)?\t")


def is_conllu(lines: Sequence[str]) -> bool:
    """Whether the first line that is no comment is a token's."""
    first = next((line for line in lines if not line.startswith("#")), "")
    return bool(_ROW.match(first)) and first.count("\t") == _FIELDS - 1


def read(file: File, options: ReadingOptions) -> Parts:
    """Treebanks often shuffle sentences, so without # newdoc or # newpar each stands alone."""
    return with_word_classes(file.name, _parts(file))


def _parts(file: File) -> Parts:
    yield Source(file.stem)
    sentence: list[Token] = []
    connected = False
    for number, line in enumerate(map(str.strip, chain(file.lines(), [""])), 1):
        if line and not line.startswith("#"):
            sentence += _token(line, file, number)
            continue
        if sentence:
            if not connected:
                yield NEW_PARAGRAPH
            yield sentence
            sentence = []
        comment = line.lstrip("# ")
        if comment.startswith("newdoc"):
            yield Source(comment.partition("=")[2].strip() or f"{file.stem}, line {number}")
        if comment.startswith(("newdoc", "newpar")):
            connected = True
            yield NEW_PARAGRAPH


def _token(line: str, file: File, number: int) -> list[Token]:
    fields = line.split("\t") if "\t" in line else line.split()
    if len(fields) != _FIELDS or not fields[0][0].isdigit():
        raise InputError(
            f"{file.name}, line {number}: is no CoNLL-U token, which is a number and "
            f"{_FIELDS - 1} more fields with tabs between"
        )
    index, form, lemma, universal, own = map(str.strip, fields[:5])
    if not index.isdigit():  # a contraction, whose words follow, or an empty node
        return []
    tag = next((tag for tag in (universal, own) if tag != "_"), "")
    return [Token(form, "" if lemma == "_" else lemma, tag)]
