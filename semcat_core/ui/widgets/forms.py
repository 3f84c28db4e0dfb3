"""Forms made from settings classes, with a widget for each field."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeVar

import streamlit as st
from pydantic import BaseModel, ValidationError

from semcat_core.errors import InputError, first_problem
from semcat_core.learners.base import LearnerSettings
from semcat_core.ui import session
from semcat_core.ui.widgets import elements

Settings = TypeVar("Settings", bound=BaseModel)


def edit(
    settings: Settings,
    key: str,
    on_change: Callable[[Settings], None],
    only: Sequence[str] | None = None,
) -> None:
    """Show settings. A valid change goes to ``on_change``, and any other gets a message.

    Without ``only``, the form has the fields with a title, and all of a learner's own settings.
    A number's box that is emptied goes back to the default.
    """
    kind = type(settings)
    fields = kind.model_fields

    def change(name: str, value: Any) -> None:
        if value is None and not _schema(kind, name)[1]:
            value = getattr(settings, name) if fields[name].is_required() else fields[name].default
        try:
            on_change(kind.model_validate(dict(settings) | {name: value}))
        except ValidationError as error:
            session.show_error(first_problem(error))
        except InputError as error:
            session.show_error(str(error))

    own = settings.own_settings() if isinstance(settings, LearnerSettings) else {}
    titled = [name for name, field in fields.items() if field.title and name not in own]
    for name in only or [*own, *titled]:
        title = fields[name].title or name.replace("_", " ").capitalize()
        if name in own and _is_hidden(kind, name):
            continue
        widget, options = _widget_for(kind, name)
        value = getattr(settings, name)
        if widget is None:
            elements.text(f"{title}: {value}. Change it in a spec file.", muted=True)
            continue
        if value is not None and isinstance(options.get("step"), float):
            value = float(value)
        elements.controlled(
            widget,
            title,
            f"{key}-{name}",
            value,
            partial(change, name),
            help=fields[name].description,
            **options,
        )


def _is_hidden(kind: type[BaseModel], name: str) -> bool:
    """A built-in learner leaves the title off a setting that is only there for migrations."""
    return not kind.model_fields[name].title and kind.__module__.startswith("semcat_core.learners.")


def addressed(
    default: Settings, name: str, only: Sequence[str] | None = None, *, remember: bool = True
) -> Settings:
    """Show a page's own settings, which are in the address under ``name``.

    They last as long as the tab, and with ``remember`` until they are changed.
    """
    settings = kept(default, name, remember=remember)
    edit(settings, name, partial(keep, default, name, remember=remember), only)
    return settings


def kept(default: Settings, name: str, *, remember: bool = True) -> Settings:
    """The settings of ``addressed`` without their form, for a page that only uses them."""
    try:
        given = session.sticky_param(name, remember=remember)
        return type(default).model_validate_json(given) if given else default
    except ValidationError as error:
        elements.notice(f"The address: {first_problem(error)}", "error")
        keep(default, name, default, remember=remember)
        return default


def keep(default: Settings, name: str, settings: Settings, *, remember: bool = True) -> None:
    """From a callback, change the settings of ``addressed``."""
    text = None if settings == default else settings.model_dump_json(exclude_defaults=True)
    session.set_sticky_param(name, text, remember=remember)


def _schema(kind: type[BaseModel], name: str) -> tuple[dict[str, Any], bool]:
    """A field's JSON schema, and whether it may also be None."""
    field = _properties(kind)[name]
    choices = field.get("anyOf", [field])
    return field | choices[0], any(choice.get("type") == "null" for choice in choices)


@cache
def _properties(kind: type[BaseModel]) -> dict[str, Any]:
    return kind.model_json_schema()["properties"]


def _widget_for(
    kind: type[BaseModel], name: str
) -> tuple[Callable[..., Any] | None, dict[str, Any]]:
    schema, is_optional = _schema(kind, name)
    listed = [schema["const"]] if "const" in schema else schema.get("enum")
    if is_optional and schema.get("type") == "boolean":
        listed = [True, False]
    if listed and is_optional:
        return st.selectbox, {"options": listed, "index": None, "placeholder": "none"}
    if listed:
        return st.selectbox, {"options": listed}
    if schema.get("type") == "boolean":
        return st.toggle, {}
    if schema.get("type") == "string":
        return st.text_input, {}
    if schema.get("type") not in ("integer", "number"):
        return None, {}
    number = int if schema["type"] == "integer" else float
    bounds = {"min_value": "minimum", "max_value": "maximum"}
    options: dict[str, Any] = {
        argument: number(schema[bound]) for argument, bound in bounds.items() if bound in schema
    }
    options |= {"step": 1} if number is int else {"step": 0.05, "format": "%g"}
    # Only a box whose first value is None can be emptied. Any other would jump to its minimum.
    default = schema.get("placeholder", "none") if is_optional else schema.get("default", "")
    return st.number_input, options | {"value": None, "placeholder": str(default)}
