"""The option `--plugin`. It is read before the others, as a plug-in's settings are options too."""

from pathlib import Path
from typing import Annotated

import typer

Plugins = Annotated[
    list[Path] | None,
    typer.Option(help="A Python file that registers a learner of your own; repeat it for more."),
]


def plugin_files(arguments: list[str]) -> list[Path]:
    """The files that a command line gives as ``--plugin FILE`` or ``--plugin=FILE``."""
    files = []
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        flag, equals, value = argument.partition("=")
        if flag == "--plugin" and (file := value if equals else following):
            files.append(Path(file))
    return files
