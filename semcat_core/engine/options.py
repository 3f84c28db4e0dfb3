"""The options of a run, one for each field of its settings, and how they change a spec."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from semcat_core.corpus.dataset import DataSpec
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.learners.base import LearnerSettings
from semcat_core.learners.registry import MODELS

_RESERVED = [
    "help",
    "out",
    "plugin",
    "spec",
    "model",
    "fixed",
    "report",
    "seeds",
    "vary",
    "reshuffle",
    "split",
    "split_seed",
    "paper",
    "jobs",
    "scheduler",
    "child_speech",
    "over",
    "contrast",
    "criterion",
    "ages",
    "age_column",
    "sentence",
    "sentences",
    "word",
    "probes",
    "at",
]
"""The commands' own options, which no setting may take."""

_ALTERNATIVES = (("corpus", "stimuli", "features"), ("gold", "no_gold"))
"""Fields of the data of which only one may be given."""


@dataclass
class Option:
    """One option, with every field that it sets."""

    name: str
    kind: Any  # Path, bool, int, float, str or list[str]
    group: Literal["Run", "Data", "Learners"]
    # A run's or the data's field goes by its path in the spec, and a learner's by (model, name).
    fields: dict[tuple[str, ...], FieldInfo] = field(default_factory=dict)

    @property
    def flag(self) -> str:
        """The option as it is typed."""
        return "--" + self.name.replace("_", "-")

    @property
    def is_repeated(self) -> bool:
        """Whether each item of its list is given by the option again, and not after a comma."""
        return any(map(_is_repeated, self.fields.values()))

    def typed(self, value: object) -> list[str]:
        """The words of a command that give the option this value."""
        if self.kind is bool:
            return [self.flag if value else f"--no-{self.flag[2:]}"]
        values = value if isinstance(value, list) else [value]
        return [word for each in values for word in (self.flag, str(each))]

    @property
    def help(self) -> str:
        """What it does, its choices and its default. A learner's setting names its models."""
        models: dict[str, list[str]] = {}
        for place, info in self.fields.items():
            models.setdefault(_described(info), []).append(place[0])
        if self.group != "Learners":
            return next(iter(models))
        return "\n\n".join(f"{', '.join(names)}: {text}" for text, names in models.items())


def run_options() -> dict[str, Option]:
    """Every option by name, from the fields of RunSpec, of DataSpec and of each model's settings.

    A setting that several models have is one option. One whose name is taken, such as a learner's
    ``window``, goes by its model too: ``--forgetful-window``.
    """
    found: dict[str, Option] = {}

    def add(name: str, group: Any, place: tuple[str, ...], info: FieldInfo) -> None:
        if kind := _kind(info.annotation):
            option = found.setdefault(name, Option(name, kind, group))
            option.fields[place] = info
            if option.kind != kind:  # Each model then reads the text in its own way.
                option.kind = str

    for place, info in _leaves(DataSpec, ("data",)):
        add(place[-1], "Data", place, info)
    for name, info in RunSpec.model_fields.items():
        add(name, "Run", (name,), info)
    taken = {*_RESERVED, *found}
    for model, settings in MODELS.items():
        for name, info in settings.model_fields.items():
            if name not in LearnerSettings.model_fields:
                own = f"{model}_{name}".replace("-", "_") if name in taken else name
                add(own, "Learners", (model, name), info)
    return found


def apply_options(spec: RunSpec, models: list[str], given: Mapping[str, Any]) -> RunSpec:
    """A spec with these models in place of its own, if there are any, and these options set."""
    options, settings = run_options(), spec.model_dump()
    for names in _ALTERNATIVES:
        typed = [name for name in names if given.get(name)]
        if len(typed) > 1:
            raise InputError(f"give {options[typed[0]].flag} or {options[typed[1]].flag}, not both")
        if typed:
            settings["data"] = {k: v for k, v in settings["data"].items() if k not in names}
    if settings["data"].get("corpus") and settings["data"].get("stimuli"):
        raise InputError("--spec: give data.corpus or data.stimuli, not both")
    settings["learners"] = _chosen(settings["learners"], models)
    for name, value in given.items():
        for *parents, last in options[name].fields:
            if options[name].group == "Learners":
                holders = [item for item in settings["learners"] if item["model"] == parents[0]]
            else:
                holders = [settings]
                for parent in parents:
                    holders = [holders[0][parent]]
            for holder in holders:
                holder[last] = value
    return RunSpec.parse(settings, "options")


def _chosen(learners: list[dict[str, Any]], models: list[str]) -> list[dict[str, Any]]:
    """The models asked for, each with the spec's settings for it if it has any."""
    chosen = []
    for model in dict.fromkeys(models):
        if model not in MODELS:
            raise InputError(f"--model {model}: the models are {', '.join(MODELS)}")
        chosen += [item for item in learners if item["model"] == model] or [{"model": model}]
    return chosen or list(learners)


def _leaves(
    settings: type[BaseModel], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], FieldInfo]]:
    for name, info in settings.model_fields.items():
        if isinstance(info.default, BaseModel):
            yield from _leaves(type(info.default), (*path, name))
        else:
            yield (*path, name), info


def _members(annotation: Any) -> list[Any]:
    """The types that an annotation allows, with unions and ``Annotated`` opened."""
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [member for part in get_args(annotation) for member in _members(part)]
    return [annotation]


def _kind(annotation: Any) -> Any:
    """The type of a field's option, or None if its value cannot be typed."""
    members = _members(annotation)
    if any(get_origin(member) is Literal for member in members):
        choices = {type(choice) for member in members for choice in get_args(member)}
        return int if choices == {int} else str
    for kind in (Path, str, bool, float, int):
        if kind in members:
            return kind
    for member in members:
        if get_origin(member) in (tuple, list) and get_args(member)[0] in (str, int, float):
            return list[str]
    return None


def _is_repeated(info: FieldInfo) -> bool:
    return isinstance(info.json_schema_extra, dict) and "repeated" in info.json_schema_extra


def _described(info: FieldInfo) -> str:
    sentences = [info.description or (f"{info.title}." if info.title else "")]
    literals = [member for member in _members(info.annotation) if get_origin(member) is Literal]
    if choices := [str(choice) for member in literals for choice in get_args(member)]:
        sentences.append(f"One of {', '.join(choices)}.")
    if _kind(info.annotation) == list[str] and not _is_repeated(info):
        sentences.append("List them with commas, or name a .txt file.")
    if info.default is True:
        sentences.append("Default: on.")
    elif isinstance(info.default, int | float | str) and not isinstance(info.default, bool):
        sentences.append(f"Default: {info.default}." if info.default != "" else "")
    return " ".join(filter(None, sentences))
