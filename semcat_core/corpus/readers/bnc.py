"""The XML edition of the British National Corpus."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers import expat

from semcat_core.corpus.builder import Token
from semcat_core.corpus.readers.parts import NEW_PARAGRAPH, Note, Parts, ReadingOptions, Source
from semcat_core.errors import InputError
from semcat_core.io.text import File

_PARAGRAPHS = ("p", "u", "head", "item", "lg", "quote", "note", "sp", "stage", "div")
_TOKENS = ("w", "c")


def read(file: File, options: ReadingOptions) -> Parts:
    """The <w> and <c> of each <s>, with their headwords and C5 tags."""
    title, started = "", False
    for element in _elements(file):
        name = _name(element)
        if name == "s":
            if not started:
                yield Source(title or file.stem)
                started = True
            yield [_token(each) for each in element.iter() if _is_token(each)]
            element.clear()
        elif name == "title" and not title:
            title = " ".join((element.text or "").split())[:100]
        elif name in _PARAGRAPHS and started:
            yield NEW_PARAGRAPH
            element.clear()
    if not started:
        yield Note("XML files without the BNC's <s> and <w> elements were skipped", file.name)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_token(element: Element) -> bool:
    return _name(element) in _TOKENS and bool((element.text or "").strip())


def _token(element: Element) -> Token:
    return Token((element.text or "").strip(), element.get("hw", ""), element.get("c5", ""))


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
