"""Forms made from settings classes: a widget for each field that has a title."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeVar

import streamlit as st
from pydantic import BaseModel, ValidationError

from semcat_core.errors import InputError, first_problem
from semcat_core.ui import session
from semcat_core.ui.widgets import elements

Settings = TypeVar("Settings", bound=BaseModel)


def edit(
    settings: Settings,
    key: str,
    on_change: Callable[[Settings], None],
    only: Sequence[str] | None = None,
) -> None:
    """Show settings. A valid change goes to ``on_change``, and any other gets a message."""

    def change(name: str, value: Any) -> None:
        try:
            on_change(type(settings).model_validate(dict(settings) | {name: value}))
        except ValidationError as error:
            session.show_error(first_problem(error))
        except InputError as error:
            session.show_error(str(error))

    fields = type(settings).model_fields
    for name in only or [name for name, field in fields.items() if field.title]:
        widget, options = _widget_for(type(settings), name)
        elements.controlled(
            widget,
            fields[name].title or name,
            f"{key}-{name}",
            getattr(settings, name),
            partial(change, name),
            help=fields[name].description,
            **options,
        )


def addressed(default: Settings, name: str, only: Sequence[str] | None = None) -> Settings:
    """Show a page's own settings. They are in the address under ``name``, and are remembered."""
    settings = kept(default, name)
    edit(settings, name, partial(keep, default, name), only)
    return settings


def kept(default: Settings, name: str) -> Settings:
    """The settings of ``addressed`` without their form, for a page that only uses them."""
    try:
        given = session.sticky_param(name, remember=True)
        return type(default).model_validate_json(given) if given else default
    except ValidationError as error:
        elements.notice(f"The address: {first_problem(error)}", "error")
        keep(default, name, default)
        return default


def keep(default: Settings, name: str, settings: Settings) -> None:
    """From a callback, change the settings of ``addressed``."""
    text = None if settings == default else settings.model_dump_json(exclude_defaults=True)
    session.set_sticky_param(name, text, remember=True)


@cache
def _widget_for(kind: type[BaseModel], name: str) -> tuple[Callable[..., Any], dict[str, Any]]:
    field = kind.model_json_schema()["properties"][name]
    schema = field.get("anyOf", [field])[0]
    if "enum" in schema:
        return st.selectbox, {"options": schema["enum"]}
    if schema["type"] == "boolean":
        return st.toggle, {}
    if schema["type"] == "string":
        return st.text_input, {}
    number = int if schema["type"] == "integer" else float
    bounds = {"min_value": "minimum", "max_value": "maximum"}
    options: dict[str, Any] = {
        argument: number(schema[bound]) for argument, bound in bounds.items() if bound in schema
    }
    options |= {"step": 1} if number is int else {"step": 0.05, "format": "%g"}
    if "anyOf" in field:
        options |= {"value": None, "placeholder": field.get("placeholder", "none")}
    return st.number_input, options
