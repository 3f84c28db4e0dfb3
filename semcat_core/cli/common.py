"""What the subcommands share: options and the progress bar."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import rich.progress
import typer
from rich.console import Console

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
