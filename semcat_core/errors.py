"""The one error that users are meant to read."""

from pydantic import ValidationError


class InputError(ValueError):
    """Bad input. The message is one line that names the file, the place and the cause."""


def first_problem(error: ValidationError) -> str:
    """One line that names the first invalid setting and says what is wrong with it."""
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"])
    cause = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {cause}" if place else cause


def excerpt(text: str) -> str:
    """A user's text in quotes, short enough for a message."""
    text = " ".join(text.split())
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"
