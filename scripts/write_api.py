"""Write docs/api.md from the public names' docstrings: python -m scripts.write_api"""

import inspect
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

import semcat_core
from semcat_core.storage import DASHBOARD

PATH = DASHBOARD / "docs" / "api.md"

_OF_SETTINGS = ("parse", "changed", "brief", "unforked")  # Their other methods may change.
_OPENING = """# The Python API

This page is made from the docstrings, by `python -m scripts.write_api`.
Import every name from `semcat_core`. [Command line and Python](reference.md) is a shorter way in.
"""


def page() -> str:
    """Every public name, with its methods and properties."""
    parts = [_OPENING]
    for name in semcat_core.__all__:
        thing = getattr(semcat_core, name)
        parts += [f"## `{name}{_signature(thing)}`\n", _prose(thing)]
        if inspect.isclass(thing):
            parts += _members(name, thing)
    return "\n".join(filter(None, parts))


def _members(owner: str, kind: type) -> Iterator[str]:
    if issubclass(kind, BaseModel):
        fields = kind.model_fields.items()
        described = [
            f"| `{name}` | {field.description} |" for name, field in fields if field.description
        ]
        yield "\n".join(["| Field | Meaning |", "|---|---|", *described, ""])
    own = (base for base in kind.__mro__ if base.__module__.startswith("semcat_core"))
    for name in dict.fromkeys(
        name for base in own for name in vars(base) if not name.startswith("_")
    ):
        if issubclass(kind, BaseModel) and name not in _OF_SETTINGS:
            continue
        member = inspect.getattr_static(kind, name)
        is_method = inspect.isfunction(member) or isinstance(member, classmethod)
        if is_method or hasattr(member, "fget") or hasattr(member, "func"):
            member = getattr(kind, name)
            yield f"### `{owner}.{name}{_signature(member) if is_method else ''}`\n"
            yield _prose(member)


def _signature(thing: Any) -> str:
    """The parameters with their defaults. Settings list their fields instead."""
    if inspect.isclass(thing) and issubclass(thing, BaseModel | Exception):
        return ""
    signature, empty = inspect.signature(thing), inspect.Parameter.empty
    kept = [
        each.replace(annotation=empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    text = str(signature.replace(parameters=kept, return_annotation=empty))
    return re.sub(r"<[^>]*>|\w*Path\([^)]*\)", "...", text)


def _prose(thing: Any) -> str:
    """A docstring as Markdown: examples become code, and parameters a list."""
    blocks = []
    for block in (inspect.getdoc(thing) or "").replace("``", "`").split("\n\n"):
        heading, _, rest = block.partition("\n")
        if ">>> " in block:
            block = f"```pycon\n{block[block.index('>>> ') :]}\n```"
        elif heading in ("Args:", "Attributes:"):
            block = re.sub(r"(?m)^(\w[\w, ]*):", r"- `\1`:", textwrap.dedent(rest))
        blocks.append(block)
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PATH.write_text(page(), "utf-8")
