"""Turning a user's class into a learner that SemCat lists beside its own."""

import hashlib
import inspect
import pickle
import re
import sys
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import cloudpickle
from pydantic import Field, PydanticUserError, ValidationError, create_model
from pydantic.fields import FieldInfo

from semcat_core.errors import first_problem
from semcat_core.learners.base import LearnerSettings
from semcat_core.learners.plugins.errors import LearnerError
from semcat_core.learners.plugins.loading import Source, load_source
from semcat_core.learners.plugins.online import OnlineLearner, defines
from semcat_core.learners.registry import BUILT_IN, MODELS

Kind = TypeVar("Kind", bound=type[OnlineLearner])

_NAME = re.compile(r"\w[\w.+-]{0,59}")
_METHODS = {
    "soft": "memberships(self), which returns {word: {category: weight}}",
    "explains": "scores(self, target, context), which returns {category: score}",
}
_METHODS["reports_steps"] = _METHODS["answers"] = _METHODS["explains"]


class PluginSettings(LearnerSettings):
    """The settings of a registered class. They can be sent to another process, with its code."""

    implementation = "semcat_core.learners.plugins.adapter:PluginLearner"
    assigns = "words"
    reports_steps = True

    learner_class: ClassVar[type[OnlineLearner]]
    source_files: ClassVar[Source | None]  # None: it is in a package, a script or a notebook
    fixed_digest: ClassVar[str]  # "": it is in a script or a notebook, which may change it yet

    @property
    def code_digest(self) -> str:
        if self.fixed_digest:
            return self.fixed_digest
        return hashlib.sha256(cloudpickle.dumps(self.learner_class)).hexdigest()[:16]

    @property
    def plugin_file(self) -> Path | None:
        return self.source_files.path if self.source_files else None

    @property
    def answers(self) -> bool:
        return self.explains

    def hint(self, ability: str) -> str:
        if ability not in _METHODS:
            return ""
        return f"Add the method {_METHODS[ability]}, to the class {self.learner_class.__name__}."

    def __reduce__(self) -> tuple[Any, ...]:
        code = self.source_files or cloudpickle.dumps(self.learner_class)
        return _unpickled, (code, self.model_dump())


def register(name: str) -> Callable[[Kind], Kind]:
    """A class decorator that adds a learner under the name for ``--model`` and ``RunSpec``.

    Registering a name again, as a notebook's cell does, replaces the earlier class for new runs.
    ``OnlineLearner`` has an example.
    """
    if not isinstance(name, str):
        raise LearnerError('register needs the learner\'s name, as in @register("my-learner")')
    if not _NAME.fullmatch(name):
        raise LearnerError(f"a learner's name is up to 60 letters, digits and dashes, not {name!r}")
    if name in BUILT_IN:
        raise LearnerError(f"{name!r} is one of SemCat's own learners: choose another name")

    def add(learner: Kind) -> Kind:
        MODELS[name] = settings_class(learner, name)
        return learner

    return add


def settings_class(learner: type[OnlineLearner], name: str) -> type[PluginSettings]:
    """The settings class of a learner, which is not yet in the registry."""
    if not (isinstance(learner, type) and issubclass(learner, OnlineLearner)):
        raise LearnerError(f"{name}: a learner must be a class that extends OnlineLearner")
    for method in ("observe", "categories"):
        if not defines(learner, method):
            raise LearnerError(f"{learner.__name__} needs the method {method}")
    if learner.colour and not re.fullmatch(r"#[0-9a-fA-F]{6}", learner.colour):
        raise LearnerError(f'{learner.__name__}.colour must be written as "#117733"')
    every = learner.refresh_every
    if every is not None and not (isinstance(every, int) and every > 0):
        raise LearnerError(f"{learner.__name__}.refresh_every must be a whole number from 1")
    fields: dict[str, Any] = {"model": (Literal[name], name), **_fields(learner)}
    try:
        kind = create_model(f"{learner.__name__}Settings", __base__=PluginSettings, **fields)
        kind.model_validate(kind(model=name).model_dump(warnings=False))
    except ValidationError as error:
        raise LearnerError(f"the default of {learner.__name__}.{first_problem(error)}") from error
    except PydanticUserError as error:
        raise LearnerError(
            f"a setting of {learner.__name__} is not a number, a text, a bool or a list of those: "
            "make anything else in start()"
        ) from error
    kind.learner_class = learner
    kind.source_files, kind.fixed_digest = _code_of(learner)
    kind.title = learner.title or _spelt_out(name)
    kind.summary = " ".join(inspect.cleandoc(learner.__doc__ or "").split("\n\n")[0].split())
    kind.colour, kind.references = learner.colour, learner.references
    kind.methods = learner.methods or f"the plug-in learner “{kind.title}”"
    kind.soft, kind.explains = defines(learner, "memberships"), defines(learner, "scores")
    return kind


def _fields(learner: type[OnlineLearner]) -> dict[str, tuple[Any, FieldInfo]]:
    """The annotated attributes that are settings. Others only declare the type of some state."""
    annotations = {
        name: (annotation, owner)
        for owner in reversed(learner.__mro__)
        for name, annotation in inspect.get_annotations(owner).items()
        if hasattr(learner, name) and not name.startswith("_") and not hasattr(OnlineLearner, name)
    }
    fields = {}
    for name, (annotation, owner) in annotations.items():
        holder = type(name, (), {"__annotations__": {name: annotation}})
        scope = vars(sys.modules[owner.__module__]) if owner.__module__ in sys.modules else {}
        known = {"Annotated": Annotated, "Field": Field, "Literal": Literal} | scope
        kind = get_type_hints(holder, known, include_extras=True)[name]
        default = getattr(learner, name)
        is_state = default is None or (isinstance(default, dict | list | set) and not default)
        if ClassVar in (kind, get_origin(kind)) or (is_state and not _has_widget(kind)):
            continue
        if name != "seed" and (name in PluginSettings.model_fields or name in _reserved()):
            raise LearnerError(f"SemCat uses the name {name!r} itself: rename that setting")
        field = FieldInfo.from_annotated_attribute(kind, default)
        if field.title is None and _has_widget(kind):
            kind = Annotated[kind, Field(title=_spelt_out(name))]
        fields[name] = kind, default
    return fields


def _reserved() -> set[str]:
    return {*dir(PluginSettings), *PluginSettings.__class_vars__}


def _has_widget(kind: Any) -> bool:
    """Whether a form can show a setting of this type."""
    if get_origin(kind) is Annotated:
        return _has_widget(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return all(each is NoneType or _has_widget(each) for each in get_args(kind))
    is_choice = get_origin(kind) is Literal or (isinstance(kind, type) and issubclass(kind, Enum))
    return is_choice or kind in (bool, int, float, str)


def _spelt_out(name: str) -> str:
    words = re.sub(r"[-_]", " ", name)
    return words[0].upper() + words[1:]


def _code_of(learner: type) -> tuple[Source | None, str]:
    """The files to send to other processes, if that is the way to do it, and their digest."""
    module = sys.modules.get(learner.__module__)
    if source := getattr(module, "__semcat_source__", None):
        return source, source.digest
    file = getattr(module, "__file__", None)
    if not file or learner.__module__ == "__main__" or "<locals>" in learner.__qualname__:
        return None, ""
    package = sys.modules.get(learner.__module__.partition(".")[0])
    folders = map(Path, getattr(package, "__path__", ()))
    files = [path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py"))]
    if files:
        return None, hashlib.sha256(repr(files).encode()).hexdigest()[:16]
    source = Source.read(Path(file).resolve())
    is_library = source.path.parent.name in ("site-packages", "dist-packages")
    return (None if is_library else source), source.digest


def _unpickled(code: Source | bytes, values: dict[str, Any]) -> LearnerSettings:
    """Settings that another process of the same user sent, whose learner is then registered."""
    name = values["model"]
    if isinstance(code, bytes):
        learner = pickle.loads(code)
        if getattr(MODELS.get(name), "learner_class", None) is not learner:
            register(name)(learner)
    elif getattr(MODELS.get(name), "fixed_digest", None) != code.digest:
        load_source(code)
    return MODELS[name].model_validate(values)
