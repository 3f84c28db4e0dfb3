"""The options that `learn` and `compare` share, and how they become a spec."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.markup import escape

from semcat_core.archive.data import load_data
from semcat_core.cli.common import progress_bar
from semcat_core.corpus.audit import audit_lines
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.gold.standard import read_targets
from semcat_core.engine.child_speech import REASONS, child_speech
from semcat_core.engine.options import Option, apply_options, run_options
from semcat_core.engine.presets import PRESETS, RATIONAL, fixed_learner
from semcat_core.engine.spec import RunSpec
from semcat_core.io.text import read_text
from semcat_core.learners.registry import MODELS


@dataclass(frozen=True)
class Typed:
    """The settings that were typed on the command line."""

    spec_file: Path | None
    models: list[str]
    values: dict[str, Any]  # by option; those left out are missing
    fixed: list[Path]  # files of categories, each of which joins the learners
    is_child_speech: bool = False

    def spec(self, default: RunSpec | None = None) -> RunSpec:
        """The spec file, or else the default, with the options laid over it.

        The file's relative paths start at its own folder.
        """
        spec = default or RunSpec()
        if self.spec_file:
            spec = RunSpec.parse(read_text(self.spec_file), self.spec_file.name)
            spec = spec.changed(data=spec.data_from(self.spec_file.parent))
        elif self.values.get("features"):
            spec = spec.changed(learners=PRESETS[RATIONAL].learners)
        spec = apply_options(spec, self.models, self.values)
        if self.is_child_speech:  # Options that are typed beside the preset override it.
            kept = {name: value for name, value in self.values.items() if name != "where"}
            spec = apply_options(child_speech(spec), [], kept)
        if not self.fixed:
            return spec
        with progress_bar() as progress:
            dataset = load_data(spec.data, progress)
        added = [fixed_learner(path, dataset) for path in self.fixed]
        for learner in added:
            typer.echo(learner.coverage(dataset.documents))
        return spec.changed(learners=[*spec.learners, *added])

    def load(self, spec: RunSpec) -> Dataset:
        """Read a spec's data, and print the audit that the Data page would show."""
        with progress_bar() as progress:
            dataset = load_data(spec.data, progress)
        for line in [*audit_lines(spec.data, dataset), *self._idle_options(spec)]:
            typer.echo(line)
        return dataset

    def _idle_options(self, spec: RunSpec) -> list[str]:
        """Which options had nothing to act on."""
        data, notes = spec.data, []
        options, models = run_options(), {learner.model for learner in spec.learners}
        for option in (options[name] for name in self.values):
            if option.group == "Learners" and not models & {place[0] for place in option.fields}:
                notes.append(f"Note: {option.flag} is no setting of these models, and did nothing.")
            is_for_texts = ("data", "windows", option.name) in option.fields
            if data.ready_made and (is_for_texts or option.name in ("where", "time_column")):
                notes.append(f"Note: stimuli are taken as they are, so {option.flag} did nothing.")
        return notes


def with_run_options(command: Callable[..., None]) -> Callable[..., None]:
    """A command with an option for each setting of a run, which it gets as its ``typed``.

    Call it once the plug-ins are loaded. An option that the command declares itself stays its own.
    """
    own = dict(inspect.signature(command).parameters)
    del own["typed"]
    options = {name: option for name, option in run_options().items() if name not in own}

    def run(
        spec: Path | None, model: list[str] | None, fixed: list[Path] | None, **arguments: Any
    ) -> None:
        given = {name: arguments.pop(name) for name in options}
        values = {name: value for name, value in given.items() if value not in (None, [])}
        for name in values:
            if options[name].kind == list[str] and not options[name].is_repeated:
                values[name] = [item for text in values[name] for item in _items(text)]
        is_child_speech = bool(arguments.pop("child_speech"))
        command(typed=Typed(spec, model or [], values, fixed or [], is_child_speech), **arguments)

    defaults = " and ".join(learner.model for learner in RunSpec().learners)
    model_help = f"One of {', '.join(MODELS)}; repeat it for more. Default: {defaults}."
    spec_help = "A JSON file with every setting. Options override it."
    fixed_help = "A file of words and categories, to score beside the models; repeat it for more."
    preset = typer.Option(
        "--child-speech", help=f"The preset for speech to children. {' '.join(REASONS)}"
    )
    added = {
        "child_speech": Annotated[bool | None, preset],
        "model": Annotated[list[str] | None, typer.Option(help=model_help)],
        "fixed": Annotated[list[Path] | None, typer.Option(help=fixed_help)],
        "spec": Annotated[Path | None, typer.Option(help=spec_help)],
    } | {name: _declaration(option) for name, option in options.items()}
    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [parameter.replace(kind=keyword) for parameter in own.values()] + [
        inspect.Parameter(name, keyword, default=None, annotation=annotation)
        for name, annotation in added.items()
    ]
    run.__doc__ = command.__doc__
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _declaration(option: Option) -> Any:
    flag = option.flag
    if option.kind is bool and not flag.startswith("--no-"):
        flag += f"/--no-{flag[2:]}"
    declared = typer.Option(
        flag, help=escape(option.help), rich_help_panel=option.group, show_default=False
    )
    return Annotated[option.kind | None, declared]


def _items(text: str) -> list[str]:
    """The items of a list, such as stop words: typed with commas between them, or in a file."""
    if Path(text).suffix in (".txt", ".csv", ".tsv", ".xlsx"):
        return list(read_targets(Path(text)))
    return [item.strip() for item in text.split(",") if item.strip()]
