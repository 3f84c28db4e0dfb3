"""How `components`, `senses` and `grammar` read their corpus and their tables, and say so."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from semcat_core.api.inputs import settings_from
from semcat_core.corpus.audit import corpus_reading
from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.reading import ReadingOptions, read_corpus
from semcat_core.io.tables import AmbiguousTable, heading, read_table
from semcat_core.io.tables.table import Chosen
from semcat_core.io.text import File
from semcat_core.progress import Progress

Column = Annotated[str | None, typer.Option(help="Its name or number. Default: by the header.")]
Encoding = Annotated[str | None, typer.Option(help="Default: stated by the file, or detected.")]
Language = Annotated[str | None, typer.Option(help="Such as en. Default: told from the text.")]


def reading_options(language: str | None, encoding: str | None) -> ReadingOptions:
    """The options, checked."""
    return settings_from(ReadingOptions, {"language": language, "encoding": encoding})


def corpus_at(path: Path | None, options: ReadingOptions, progress: Progress) -> Corpus:
    """Read a corpus, and say how it was read and what was skipped or repaired."""
    corpus = read_corpus(path, options, progress)
    if path:
        typer.echo(corpus_reading(path.name, corpus))
    for note in corpus.notes:
        typer.echo(f"Note: {note}.")
    return corpus


def checked_table(
    path: Path,
    roles: tuple[Sequence[str], Sequence[str]],
    chosen: Chosen | None,
    encoding: str | None,
) -> File:
    """A table's file, once each role has a column. It says what it skipped, and what it took.

    ``chosen`` holds the values of the ``--ROLE-column`` options, or is None if the table has none.
    """
    file = File.at(path).unless_utf8(encoding)
    try:
        found = read_table(file, *roles, chosen).attrs
    except AmbiguousTable as error:
        way = f"the header {error.role!r}" if chosen is None else f"--{error.role}-column"
        raise error.answered_by(way) from error
    for role, column in found["columns"].items():
        if heading(column) != role:
            typer.echo(f"Note: {file.name}: the {role} is taken from column {column!r}.")
    for note in found["notes"]:
        typer.echo(f"Note: {note}.")
    return file
