"""Errors in a plug-in, reported with their file and line."""

import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from semcat_core.errors import InputError
from semcat_core.storage import PACKAGE

_LIBRARIES = (str(PACKAGE), "<frozen", *(sysconfig.get_path(n) for n in ("stdlib", "purelib")))


class LearnerError(InputError):
    """A plug-in cannot be loaded, has raised an error, or breaks the contract of a learner."""


def describe(error: BaseException, file: str) -> str:
    """One line with the place of an error in the user's code, and what it says.

    The place is the innermost one that is in ``file`` or outside any library.
    """
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}, line {error.lineno}: SyntaxError: {error.msg}"
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == file
        or (not frame.filename.startswith(_LIBRARIES) and not frame.filename.endswith(".pyx"))
    ]
    place = Path(file).name
    if frames:
        place = f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}"
        if frames[-1].name != "<module>":
            place += f", in {frames[-1].name}"
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return f"{place}: {kind}{' '.join(str(error).split())}".removesuffix(": ")


def place_of(function: Callable[..., Any]) -> str:
    """The file and the line at which a function is defined."""
    code = getattr(function, "__code__", None)
    return f"{Path(code.co_filename).name}, line {code.co_firstlineno}" if code else repr(function)
