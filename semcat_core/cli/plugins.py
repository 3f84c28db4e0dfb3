"""The option `--plugin`. It is read before the others, as a plug-in's settings are options too."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

Plugins = Annotated[
    list[Path] | None,
    typer.Option(help="A Python file that registers a learner of your own; repeat it for more."),
]


def with_plugin_option(command: Callable[..., None]) -> Callable[..., None]:
    """A command that also accepts ``--plugin``, whose files are loaded by the time it runs."""

    def run(plugin: Plugins, **arguments: Any) -> None:
        command(**arguments)

    added = inspect.Parameter(
        "plugin", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Plugins
    )
    parameters = [*inspect.signature(command).parameters.values(), added]
    run.__doc__ = command.__doc__
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = command.__annotations__ | {"plugin": Plugins}
    return run


def plugin_files(arguments: list[str]) -> list[Path]:
    """The files that a command line gives as ``--plugin FILE`` or ``--plugin=FILE``."""
    files = []
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        flag, equals, value = argument.partition("=")
        if flag == "--plugin" and (file := value if equals else following):
            files.append(Path(file))
    return files
