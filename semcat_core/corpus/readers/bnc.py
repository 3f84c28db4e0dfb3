"""The British National Corpus in XML: the edition of 1994, and the spoken and written 2014."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers import expat

from semcat_core.corpus.builder import Token
from semcat_core.corpus.readers.parts import (
    NEW_PARAGRAPH,
    Parts,
    ReadingOptions,
    Source,
    Unreadable,
)
from semcat_core.corpus.readers.tagging import with_word_classes
from semcat_core.errors import InputError
from semcat_core.io.text import File

_PARAGRAPHS = ("p", "u", "head", "item", "lg", "quote", "note", "sp", "stage", "div")
_TOKENS = ("w", "c")
_UNSPOKEN = ("trunc", "anon", "vocal", "event", "desc")  # a broken-off word, and descriptions
_PLACEHOLDER = re.compile(r"--[A-Z]")  # --ANONnameF and --UNCLEARWORD
_TALKBANK = "{http://www.talkbank.org"


def read(file: File, options: ReadingOptions) -> Parts:
    """The words of each sentence, <s>, or else of each speaker's turn, <u>."""
    try:
        yield from with_word_classes(file.name, _parts(file))
    except RecursionError as error:
        raise InputError(f"{file.name}: is XML nested too deeply to read") from error


def _parts(file: File) -> Parts:
    title, started = "", False
    for element in _elements(file):
        name = _name(element)
        if element.tag.startswith(_TALKBANK):
            raise Unreadable(f"{file.name}: TalkBank's XML is not read: give the .cha files")
        if name in ("s", "u"):
            tokens = list(_tokens(element))
            has_tokens = any(_name(each) in _TOKENS for each in element.iter())
            text = "" if has_tokens else " ".join("".join(_texts(element)).split())
            if (tokens or text) and not started:
                yield Source(title or file.stem)
                started = True
            if tokens or text:
                yield tokens or text
            element.clear()
        elif name == "title" and not title:
            title = " ".join((element.text or "").split())[:100]
        if name in _PARAGRAPHS and started:
            yield NEW_PARAGRAPH
            element.clear()
    if not started:
        raise Unreadable(
            f"{file.name}: XML without the BNC's <s> or <u> elements is not read: "
            "save its text as plain text"
        )


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _tokens(element: Element) -> Iterator[Token]:
    for child in element:
        name, form = _name(child), (child.text or "").strip()
        if name in _TOKENS and form:
            if not _PLACEHOLDER.match(form):
                lemma = child.get("hw") or child.get("lemma", "")
                yield Token(form, lemma, child.get("c5") or child.get("pos", ""))
        elif name not in _UNSPOKEN:
            yield from _tokens(child)


def _texts(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        yield from [" "] if _name(child) in _UNSPOKEN else _texts(child)
        yield child.tail or ""


def _elements(file: File) -> Iterator[Element]:
    """Each element as it ends."""
    parser: XMLPullParser = XMLPullParser(["end"])
    try:
        _refuse_entities(file)
        for line in file.lines():
            parser.feed(line)
            yield from (element for _, element in parser.read_events())  # type: ignore[misc]
        parser.close()
    except (ParseError, expat.ExpatError) as error:
        number = error.position[0] if isinstance(error, ParseError) else error.lineno
        cause = expat.ErrorString(error.code)
        raise InputError(f"{file.name}, line {number}: is not well-formed XML: {cause}") from error


def _refuse_entities(file: File) -> None:
    """Entities can be declared only before the first element, so the rest is safe to parse."""
    parser, opened = expat.ParserCreate(), []

    def refuse(*_: object) -> None:
        raise InputError(
            f"{file.name}, line {parser.CurrentLineNumber}: declares an XML entity, "
            "and those are never expanded"
        )

    parser.EntityDeclHandler = refuse
    parser.StartElementHandler = lambda name, attributes: opened.append(name)
    for line in file.lines():
        parser.Parse(line)
        if opened:
            return
