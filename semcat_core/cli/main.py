"""The entry point: the dashboard, or one of the subcommands."""

import gc
import importlib
import inspect
import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from semcat_core.cli.plugins import Plugins, plugin_files, with_plugin_option
from semcat_core.errors import InputError

_SUBCOMMANDS = ("learn", "compare", "ask", "components", "senses", "grammar", "lessons")


def dashboard(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501.")] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Others can reach any but localhost.")
    ] = "localhost",
    quota: Annotated[
        int | None,
        typer.Option(min=1, help="The MB that each visitor may keep. Default: 500 with --host."),
    ] = None,
    plugin: Plugins = None,
) -> None:
    """Watch semantic categories being learned. With no command, open the dashboard."""
    if context.invoked_subcommand:
        return
    gc.set_threshold(50_000)  # Imports make many objects, and no garbage.
    from semcat_core.ui.server import serve

    serve(host, port, quota)


def _subcommand(name: str) -> Callable[..., None]:
    command = importlib.import_module(f"semcat_core.cli.{name}").command
    if "typed" in inspect.signature(command).parameters:
        from semcat_core.cli.settings import with_run_options

        return with_plugin_option(with_run_options(command))
    return command


def main(arguments: list[str] | None = None) -> None:
    """Run the command. Bad input exits with one line."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows, a pipe may not take users' words.
        sys.stdout.reconfigure(errors="backslashreplace")
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(dashboard)
    # Each subcommand has its own heavy libraries, so import only those that are asked for.
    asked = _SUBCOMMANDS if "--help" in arguments[:1] else set(_SUBCOMMANDS) & set(arguments)
    try:
        if (files := plugin_files(arguments)) or asked:
            from semcat_core.learners.plugins.loading import load_plugins

            load_plugins(files)
        for name in asked:
            app.command(name)(_subcommand(name))
        sys.exit(app(arguments, prog_name="semcat", standalone_mode=False) or 0)
    except InputError as error:
        message = str(error)
    except typer.TyperException as error:
        message = error.format_message()
    sys.exit("semcat: " + " ".join(message.splitlines()))
