"""What the subcommands share: options, the progress bar and writing results."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Annotated

import pandas as pd
import rich.progress
import typer
from rich.console import Console

from semcat_core.corpus.corpus import Corpus
from semcat_core.errors import InputError
from semcat_core.io import atomic
from semcat_core.progress import Progress

Out = Annotated[Path, typer.Option(file_okay=False, help="The folder for the results.")]
CorpusPath = Annotated[
    Path | None, typer.Option(help="A file, a folder or a zip. Default: the bundled sample.")
]


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A progress callback that draws a bar on standard error, if that is a terminal."""
    console = Console(stderr=True)
    with rich.progress.Progress(
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda fraction, message: bar.update(task, completed=fraction, description=message)


def spare_inputs(out: Path, tables: str, inputs: Iterable[Path | None]) -> None:
    """Refuse to write these tables over an input, or to read earlier ones as part of a corpus."""
    earlier = [path for table in tables.split() if os.path.exists(path := out / f"{table}.csv")]  # noqa: PTH110
    for given, result in product(filter(None, inputs), earlier):
        if given.exists() and given.samefile(result):
            raise InputError(f"{given.name}: a result would replace it, so give another --out")
        if result.resolve().is_relative_to(given.resolve()):
            raise InputError(f"{result}: would be read as text, so keep results outside {given}")


def echo_notes(corpus: Corpus | None) -> None:
    """Say what was skipped or repaired in reading."""
    for note in corpus.notes if corpus else ():
        typer.echo(f"Note: {note}.")


def write_text(path: Path, text: str) -> None:
    """Write one result, whole or not at all, making its folder if need be."""
    atomic.write(path, text)


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Write one table of results as CSV."""
    from semcat_core.figures.export import to_csv

    write_text(path, to_csv(table))
