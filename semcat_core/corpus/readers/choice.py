"""Which reader a file needs."""

import re
from collections.abc import Callable
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from semcat_core.corpus.readers import (
    bnc,
    chat,
    conllu,
    plain,
    records,
    subtitles,
    tagged,
    vertical,
    word,
)
from semcat_core.corpus.readers.parts import Format, Parts, ReadingOptions, Unreadable
from semcat_core.io.tables import SPREADSHEETS
from semcat_core.io.text import File


class Reader(NamedTuple):
    """A format's name for users, the extensions that give it away, and its reader."""

    title: str
    suffixes: tuple[str, ...]
    read: Callable[[File, ReadingOptions], Parts]


READERS: dict[Format, Reader] = {
    "text": Reader("Plain text", (), plain.read),
    "table": Reader("CSV, TSV or a workbook", (".csv", ".tsv", *SPREADSHEETS), records.read_table),
    "json": Reader("JSON Lines", (".jsonl", ".ndjson", ".json"), records.read_json),
    "parquet": Reader("Parquet", (".parquet",), records.read_parquet),
    "chat": Reader("CHILDES CHAT", (".cha",), chat.read),
    "conllu": Reader("CoNLL-U", (".conllu",), conllu.read),
    "tagged": Reader("word/TAG text", (), tagged.read),
    "vertical": Reader("One token a line", (".vrt", ".vert"), vertical.read),
    "bnc": Reader("BNC XML", (".xml",), bnc.read),
    "subtitles": Reader("Subtitles", (".srt", ".vtt", ".ass", ".ssa"), subtitles.read),
    "docx": Reader("Word", (".docx",), word.read),
}

_NOT_READ = re.compile(
    r"\.(pdf|doc|odt|rtf|epub|html?|pptx|png|jpe?g|gif|svg|mp[34]|wav|mov|zip|tar|tgz|7z|rar"
    r"|cdc|dtd|xsd|xsl|css|py|np[yz]|pkl|tex|eaf|trs|exb|ctm|stm|sgml?)"
)
_ABOUT = re.compile(r"(?i)readme|licen[cs]e|copying|changelog")
_ANNOTATIONS = {  # what would otherwise be read as words, and how a file of it begins
    "a Praat TextGrid": r'File type = "ooTextFile',
    "RTF": r"\{\\rtf",
    "PDF": r"%PDF-",
    "LaTeX": r"(?:%.*\n)*\\documentclass",
    "a bracketed treebank": r"(?:\*x\*.*\n)*\(\s*(?:\w+\s*)?\([A-Z][\w$-]*\s[^\0]*?\)\s*\)",
    "a Toolbox file": r"\\(?:_sh|id|ref) ",
    "MicroDVD subtitles": r"\{\d+\}\{\d+\}",
    "SBV subtitles": r"[\d:.]{11,12},[\d:.]{11,12}\n",
    "a SALT transcript": r"\$ ?\w+(?:, ?\w+)*\n[-+=]",
    "a transcript with Switchboard's marks": r"[^\0]*?\{[CDEF] [^{}]+\}",
    "HTML or other markup": r"<(?i:!doctype|!--)|<(\w+)(?:>[^\0]*</\1>|\s+\w+=)|<(?i:html)",
    "text with several annotations on each word": r"(?:[^\s/|]+([/|])[^\s/|]+\1[^\s/|]+\s+){4}",
}
_MARKUP = re.compile(r"</?[a-z]\w*(?:\s+[\w-]+=[^<>]*)?\s*/?>")
_JUDGED_LINES = 100


def is_unreadable(file: File) -> bool:
    """Whether its extension is that of a picture, a word processor's file or the like."""
    return _NOT_READ.fullmatch(file.suffix) is not None


def is_about_corpus(file: File) -> bool:
    """Whether it is a README or a licence."""
    return _ABOUT.fullmatch(PurePosixPath(file.stem).name) is not None


def format_of(file: File) -> Format:
    """By the extension, or else by the first lines. Annotation that no reader knows is refused."""
    for name, reader in READERS.items():
        if file.suffix in reader.suffixes:
            return name
    if is_unreadable(file):
        raise Unreadable(f"{file.name}: {file.suffix} is not read: save it as text, or unpack it")
    lines = list(islice(filter(None, map(str.strip, file.lines())), _JUDGED_LINES))
    first = lines[0] if lines else ""
    if chat.is_chat(lines):
        return "chat"
    if subtitles.is_subtitles(lines):
        return "subtitles"
    if re.match(r'\{\s*".*\}$', first) or re.match(r'\[\s*\{\s*"', "".join(lines[:3])):
        return "json"
    if conllu.is_conllu(lines):
        return "conllu"
    if records.is_table(lines):
        return "table"
    if vertical.is_vertical(lines):
        return "vertical"
    opening = "\n".join(line[:1000] for line in lines)
    if first.startswith(("<?xml", "<bncDoc")) or (first.startswith("<text") and "<u " in opening):
        return "bnc"
    for kind, start in _ANNOTATIONS.items():
        if re.match(start, opening):
            raise Unreadable(f"{file.name}: is {kind}, which is not read: save its words as text")
    marked = [match[0] for match in map(_MARKUP.search, lines) if match]
    if len(marked) > len(lines) / 5:
        raise Unreadable(
            f"{file.name}: has markup such as {marked[0][:30]}, which is not read: take it out, or "
            "choose the format text to read it as words"
        )
    return "tagged" if tagged.is_tagged(lines) else "text"
