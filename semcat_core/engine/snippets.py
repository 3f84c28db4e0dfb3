"""A command, and a few lines of Python, that learn a run again."""

import json
import shlex
from collections.abc import Sequence
from pprint import pformat
from typing import Any

from semcat_core.engine.spec import RunSpec

_FILES = ("corpus", "stimuli", "gold", "targets")
_LEARNER_OPTIONS = ("particles", "categories", "neighbours")


def as_command(spec: RunSpec, command: Sequence[str] = ("learn",)) -> str:
    """For a POSIX shell. Settings that have no option go into a spec file, which it writes."""
    rest, options = spec.brief(), []
    data = rest.get("data", {})
    options += [(name, data.pop(name)) for name in _FILES if name in data]
    if "learners" in rest and (simple := _learner_options(spec)):
        options += simple
        del rest["learners"]
    options += [(name, rest.pop(name)) for name in ("order", "seed", "order_seed") if name in rest]
    if "max_per_target" in data.get("windows", {}):
        options.append(("max_per_target", data["windows"].pop("max_per_target")))
    lines, rest = [], _without_empty(rest)
    if rest:
        name = f"semcat-{spec.key}.json"
        lines = [f"cat > {name} <<'END'", json.dumps(rest, indent=2, ensure_ascii=False), "END"]
        options.insert(0, ("spec", name))
    words = [word for name, value in options for word in (f"--{name.replace('_', '-')}", value)]
    return "\n".join(
        [*lines, shlex.join(["semcat", *command, *map(str, words), "--out", "results"])]
    )


def as_python(spec: RunSpec, position: int | None = None) -> str:
    """A script that learns up to a position, by default the end, and prints the scores."""
    settings = pformat(spec.brief(), width=80, sort_dicts=False).replace("\n", "\n    ")
    return (
        "from semcat_core import Run, RunSpec\n\n"
        f"spec = RunSpec.parse(\n    {settings}\n)\n"
        f"run = Run(spec).seek({'' if position is None else position})\n"
        "categories, timeline = run.categories(), run.timeline()\n"
        'print(timeline.groupby("model").last())'
    )


def _learner_options(spec: RunSpec) -> list[tuple[str, Any]] | None:
    """The options that give these learners, if any do. An option sets every learner that has it."""
    models = [learner.model for learner in spec.learners]
    changed: dict[str, Any] = {}
    for learner in spec.learners:
        changed |= learner.model_dump(include=set(_LEARNER_OPTIONS), exclude_defaults=True)
    for learner in spec.learners:
        default = type(learner)().model_dump()
        shared = {name: value for name, value in changed.items() if name in default}
        if learner.model_dump() != default | shared or models.count(learner.model) > 1:
            return None
    return [*(("model", model) for model in models), *changed.items()]


def _without_empty(settings: dict[str, Any]) -> dict[str, Any]:
    inner = {
        name: _without_empty(value) if isinstance(value, dict) else value
        for name, value in settings.items()
    }
    return {name: value for name, value in inner.items() if value != {}}
