"""A command, and a few lines of Python, that learn a run again."""

import json
import shlex
from collections.abc import Iterable, Sequence
from pprint import pformat
from typing import Any

from semcat_core.engine.options import Option, apply_options, run_options
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError


def as_command(spec: RunSpec, command: Sequence[str] = ("learn",)) -> str:
    """For a POSIX shell. Settings that no option can give go into a spec file, which it writes."""
    rest, options, words = spec.brief(), run_options(), []
    for option in options.values():
        if option.group != "Learners" and (option.kind != list[str] or option.is_repeated):
            values = [_at(spec.model_dump(mode="json"), place) for place in option.fields]
            is_agreed = all(value == values[0] for value in values)
            is_typable = is_agreed and isinstance(values[0], str | int | float | list)
            if is_typable and [place for place in option.fields if _remove(rest, place)]:
                words += option.typed(values[0])
    if "learners" in rest and (simple := _learner_words(spec, options.values())):
        words += simple
        del rest["learners"]
    lines, rest = [], _without_empty(rest)
    if rest:
        name = f"semcat-{spec.key}.json"
        lines = [f"cat > {name} <<'END'", json.dumps(rest, indent=2, ensure_ascii=False), "END"]
        words = ["--spec", name, *words]
    plugins = [word for file in _plugin_files(spec) for word in ("--plugin", file)]
    return "\n".join(
        [*lines, shlex.join(["semcat", *command, *plugins, *words, "--out", "results"])]
    )


def as_python(spec: RunSpec, position: int | None = None) -> str:
    """A script that learns up to a position, by default the end, and prints the scores."""
    settings = pformat(spec.brief(), width=80, sort_dicts=False).replace("\n", "\n    ")
    loads = "".join(f"load_plugin({file!r})\n" for file in _plugin_files(spec))
    return (
        f"from semcat_core import Run, RunSpec{', load_plugin' if loads else ''}\n\n{loads}"
        f"spec = RunSpec.parse(\n    {settings}\n)\n"
        f"run = Run(spec).seek({'' if position is None else position})\n"
        "categories, timeline = run.categories(), run.timeline()\n"
        'print(timeline.groupby("model").last())'
    )


def _plugin_files(spec: RunSpec) -> list[str]:
    """The plug-ins by their bare names: a report is for others, and a path may name its author."""
    return list(dict.fromkeys(each.plugin_file.name for each in spec.learners if each.plugin_file))


def _learner_words(spec: RunSpec, options: Iterable[Option]) -> list[str] | None:
    """The options that give these learners, if any do. An option sets every learner that has it."""
    models = [learner.model for learner in spec.learners]
    changed: dict[tuple[str, ...], object] = {
        (learner.model, name): value
        for learner in spec.learners
        for name, value in learner.model_dump(mode="json", exclude_defaults=True).items()
    }
    words, given = [word for model in models for word in ("--model", model)], {}
    for option in options:
        for place in option.fields.keys() & changed.keys():
            if option.kind != list[str] and isinstance(changed[place], str | int | float):
                given[option.name] = option, changed[place]
    try:
        values = {name: value for name, (_, value) in given.items()}
        is_same = apply_options(RunSpec(), models, values).learners == spec.learners
    except InputError:  # A plug-in is not loaded, or one learner's value is beyond another's range.
        return None
    typed = [word for option, value in given.values() for word in option.typed(value)]
    return words + typed if is_same else None


def _at(settings: Any, place: tuple[str, ...]) -> Any:
    for name in place:
        settings = settings.get(name, {})
    return settings


def _remove(settings: dict[str, Any], place: tuple[str, ...]) -> bool:
    """Take a field out of nested settings, and say whether it was there."""
    return _at(settings, place[:-1]).pop(place[-1], None) is not None


def _without_empty(settings: dict[str, Any]) -> dict[str, Any]:
    inner = {
        name: _without_empty(value) if isinstance(value, dict) else value
        for name, value in settings.items()
    }
    return {name: value for name, value in inner.items() if value != {}}
