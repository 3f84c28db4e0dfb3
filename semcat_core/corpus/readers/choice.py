"""Which reader a file needs."""

import re
from collections.abc import Callable
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from semcat_core.corpus.readers import bnc, chat, columns, plain, records
from semcat_core.corpus.readers.parts import Format, Parts, ReadingOptions
from semcat_core.io.tables import SPREADSHEETS, heading
from semcat_core.io.text import File


class Reader(NamedTuple):
    """A format's name for users, the extensions that give it away, and its reader."""

    title: str
    suffixes: tuple[str, ...]
    read: Callable[[File, ReadingOptions], Parts]


READERS: dict[Format, Reader] = {
    "text": Reader("Plain text", (), plain.read),
    "table": Reader("CSV, TSV or Excel", (".csv", ".tsv", *SPREADSHEETS), records.read_table),
    "json": Reader("JSON Lines", (".jsonl", ".ndjson", ".json"), records.read_json),
    "parquet": Reader("Parquet", (".parquet",), records.read_parquet),
    "chat": Reader("CHILDES CHAT", (".cha",), chat.read),
    "conllu": Reader("CoNLL-U", (".conllu",), columns.read_conllu),
    "tagged": Reader("word/TAG text", (), columns.read_tagged),
    "bnc": Reader("BNC XML", (".xml",), bnc.read),
}

_NOT_READ = re.compile(
    r"\.(pdf|docx?|odt|rtf|epub|html?|pptx|png|jpe?g|gif|svg|mp[34]|wav|mov|zip|tar|tgz|7z|rar"
    r"|cdc|dtd|xsd|xsl|css|py|np[yz]|pkl)"
)
_ABOUT = re.compile(r"(?i)readme|licen[cs]e|copying|changelog")
_JUDGED_LINES = 50


def is_unreadable(file: File) -> bool:
    """Whether its extension is that of a picture, a word processor's file or the like."""
    return _NOT_READ.fullmatch(file.suffix) is not None


def is_about_corpus(file: File) -> bool:
    """Whether it is a README or a licence."""
    return _ABOUT.fullmatch(PurePosixPath(file.stem).name) is not None


def format_of(file: File) -> Format:
    """By the extension, or else by the first lines."""
    for name, reader in READERS.items():
        if file.suffix in reader.suffixes:
            return name
    lines = list(islice(filter(None, map(str.strip, file.lines())), _JUDGED_LINES))
    first = lines[0] if lines else ""
    if first.upper() in ("@UTF8", "@BEGIN"):
        return "chat"
    if first.startswith(("<?xml", "<bncDoc")):
        return "bnc"
    if re.match(r'\{\s*".*\}$', first):
        return "json"
    if columns.is_conllu(lines):
        return "conllu"
    tabbed = [line.split("\t") for line in lines if "\t" in line]  # Excel saves these as .txt
    if len(tabbed) > len(lines) / 2 and set(map(heading, tabbed[0])) & set(records.TEXT_COLUMNS):
        return "table"
    return "tagged" if columns.is_tagged(lines) else "text"
