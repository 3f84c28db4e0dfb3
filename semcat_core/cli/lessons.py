"""`semcat lessons`."""

import typer

from semcat_core.cli import common
from semcat_core.io import atomic
from semcat_core.lessons import stored


def command(out: common.Out) -> None:
    """Write each lesson as an HTML file that needs no server, to hand to a class."""
    for name in stored.lessons():
        atomic.write(out / stored.file_name(name), stored.page(name).encode())
    typer.echo(f"The {len(stored.lessons())} lessons are in {out}.")
