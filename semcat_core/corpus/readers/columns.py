"""Text that is tokenised and tagged already: CoNLL-U, and word/TAG."""

import re
from collections.abc import Sequence
from itertools import chain

from semcat_core.corpus.builder import Token, ends_sentence
from semcat_core.corpus.language.tokens import is_word, split_chunk
from semcat_core.corpus.readers.parts import NEW_PARAGRAPH, Note, Parts, ReadingOptions, Source
from semcat_core.errors import InputError
from semcat_core.io.text import File

_CONLLU_FIELDS = 10
_CONLLU_ROW = re.compile(r"\d+(?:[-.]\d+)?\t")
_SLASHED = re.compile(r"(.+)/([^\s/\d][^\s/]{0,24})")
_UNDERSCORED = re.compile(r"(.+)_([^\s_\da-z][^\s_a-z]{0,24})")  # unlike polar_bear


def is_conllu(lines: Sequence[str]) -> bool:
    """Whether the first line that is no comment is a token's."""
    first = next((line for line in lines if not line.startswith("#")), "")
    return bool(_CONLLU_ROW.match(first)) and first.count("\t") == _CONLLU_FIELDS - 1


def read_conllu(file: File, options: ReadingOptions) -> Parts:
    """Treebanks often shuffle sentences, so without # newdoc or # newpar each stands alone."""
    yield Source(file.stem)
    sentence: list[Token] = []
    connected = False
    for number, line in enumerate(map(str.strip, chain(file.lines(), [""])), 1):
        if line and not line.startswith("#"):
            sentence += _conllu_token(line, file, number)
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


def _conllu_token(line: str, file: File, number: int) -> list[Token]:
    fields = line.split("\t") if "\t" in line else line.split()
    if len(fields) != _CONLLU_FIELDS or not fields[0][0].isdigit():
        raise InputError(
            f"{file.name}, line {number}: is no CoNLL-U token, which is a number and "
            f"{_CONLLU_FIELDS - 1} more fields with tabs between"
        )
    index, form, lemma, universal, own = map(str.strip, fields[:5])
    if not index.isdigit():  # a contraction, whose words follow, or an empty node
        return []
    tag = next((tag for tag in (universal, own) if tag != "_"), "")
    return [Token(form, "" if lemma == "_" else lemma, tag)]


def is_tagged(lines: Sequence[str]) -> bool:
    """Whether nearly every word has a tag."""
    items = [item for line in lines for item in line.split()[:200]]
    return sum(_split_tag(item)[1] != "" for item in items) > 0.8 * len(items)


def _split_tag(item: str) -> tuple[str, str]:
    match = _SLASHED.fullmatch(item) or _UNDERSCORED.fullmatch(item)
    return (match[1], match[2]) if match else (item, "")


def read_tagged(file: File, options: ReadingOptions) -> Parts:
    """word/TAG or word_TAG. A line or a full stop ends a sentence, and a blank line a paragraph."""
    yield Source(file.stem)
    for number, line in enumerate(file.lines(), 1):
        sentence: list[Token] = []
        for item in line.split():
            form, tag = _split_tag(item)
            if not tag and is_word(form):
                yield Note("words without a tag were kept untagged", f"{file.name}, line {number}")
            # The Brown Corpus leaves "dog's" whole.
            forms = split_chunk(form, "en") if "'" in form[1:] and is_word(form) else [form]
            sentence += [Token(each, "", tag) for each in forms]
            if len(form) == 1 and ends_sentence(form):
                yield sentence
                sentence = []
        if sentence or line.isspace():
            yield sentence or NEW_PARAGRAPH
