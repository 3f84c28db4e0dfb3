"""A spec as part of an address. It can name the bundled samples, and no other file."""

import json
from functools import cache
from pathlib import Path

from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.storage import SAMPLES

MAX_LENGTH = 2500
"""The most bytes of settings. Escaped, more would be over what web servers usually accept."""


def to_address(spec: RunSpec) -> str | None:
    """The settings that differ from the defaults, if they mean the same on any server."""
    names = {path: name for name, path in _samples().items()}
    brief, files = spec.brief(), spec.data.files
    if not set(files.values()) <= names.keys():
        return None
    for field, path in files.items():
        brief["data"][field] = names[path]
    text = json.dumps(brief, separators=(",", ":"), ensure_ascii=False)
    return text if len(text.encode()) <= MAX_LENGTH else None


def from_address(text: str) -> RunSpec:
    """What ``to_address`` was given."""
    spec = RunSpec.parse(text, "the address")
    files = {field: _samples().get(path.as_posix()) for field, path in spec.data.files.items()}
    if None in files.values():
        raise InputError("the address: it may name the bundled samples only, not other files")
    return spec.changed(data=spec.data.model_copy(update=files))


@cache
def _samples() -> dict[str, Path]:
    return {path.relative_to(SAMPLES).as_posix(): path for path in SAMPLES.rglob("*")}
