"""Every learner, by the name that the command line and spec files use.

A built-in learner is a folder beside this file. Its ``settings.py`` holds a subclass of
``LearnerSettings`` whose ``model`` field has the learner's name as its default. Nothing else
lists it.
"""

import logging
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny

from semcat_core.learners.base import LearnerSettings
from semcat_core.learners.missing import MissingSettings

ENTRY_POINTS = "semcat.learners"
"""The group of entry points in which installed packages name their modules of learners."""

_log = logging.getLogger(__name__)


def _built_in() -> dict[str, type[LearnerSettings]]:
    found = {}
    for path in sorted(Path(__file__).parent.glob("*/settings.py")):
        module = import_module(f"{__package__}.{path.parent.name}.settings")
        for kind in vars(module).values():
            if isinstance(kind, type) and issubclass(kind, LearnerSettings):
                name = kind.model_fields["model"]
                if not name.is_required():
                    found[name.default] = kind
    return dict(sorted(found.items(), key=lambda item: item[1].menu_order))


_BUILT_IN = _built_in()

MODELS = {name: kind for name, kind in _BUILT_IN.items() if not kind.from_file}
"""Each learner's settings class, in the order of menus. Plug-ins join it when they are loaded."""

BUILT_IN = frozenset(_BUILT_IN)


def settings_class(model: str) -> type[LearnerSettings] | None:
    """The class of a model's settings, also if no menu offers it."""
    if model not in MODELS and model not in BUILT_IN:
        load_entry_points()
    return MODELS.get(model) or _BUILT_IN.get(model)


@cache
def load_entry_points() -> None:
    """Import the installed plug-ins, once. A broken one is logged, and stops nothing else."""
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            entry.load()
        except Exception:
            _log.exception("The installed plug-in %s cannot be loaded", entry.value)


def settings_of(learner: Any) -> LearnerSettings:
    """A learner's settings from a model's name, or from a dictionary that has one as "model".

    Settings of a plug-in that has been registered again since are made anew, for its new code.
    """
    if isinstance(learner, LearnerSettings):
        current = MODELS.get(learner.model)
        if learner.model in BUILT_IN or current in (None, type(learner)):
            return learner
        if isinstance(learner, MissingSettings):
            return learner
        learner = learner.model_dump(exclude_unset=True) | {"model": learner.model}
    given = {"model": learner} if isinstance(learner, str) else learner
    if not isinstance(given, Mapping) or not isinstance(given.get("model"), str):
        raise ValueError('a learner is a model\'s name, or its settings with that name as "model"')
    if (kind := settings_class(given["model"])) is None:
        raise ValueError(
            f"there is no model {given['model'][:60]!r}, only {', '.join(MODELS)}. "
            "A learner of your own needs --plugin FILE"
        )
    return kind.model_validate(given)


AnySettings = Annotated[SerializeAsAny[LearnerSettings], BeforeValidator(settings_of)]
"""The type of a pydantic field that holds any learner's settings."""

DEFAULT_LEARNERS = (settings_of("particle-filter"), settings_of("whispers"))
"""The learners of a run that names none: the two that the BayesCat paper compares."""
