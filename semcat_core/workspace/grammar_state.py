"""What a visitor has brought to the Grammar page, and the matches that they have accepted."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, ValidationError

from semcat_core.errors import InputError, first_problem
from semcat_core.grammar.jsgf import grown_jsgf, parse_jsgf
from semcat_core.grammar.rules import Fragment, Grammar, written
from semcat_core.storage import replacing

_FILE = "grammar.json"


class Desk(BaseModel):
    """It is kept in the visitor's folder, apart from their runs. Later releases must read it."""

    model_config = ConfigDict(frozen=True, extra="allow")

    background: str = "sample"
    files: dict[str, str] = {}  # uploads by their use, relative to the visitor's folder
    accepted: dict[str, dict[str, str]] = {}  # grammar's name → fragment → rule

    def accepted_for(self, grammar: Grammar) -> dict[Fragment, str]:
        """The accepted matches. They follow a grammar through edits, as far as they still fit."""
        found = {}
        for text, rule in self.accepted.get(grammar.name, {}).items():
            with suppress(InputError):
                if rule in grammar.candidates:
                    found[grammar.fragment(text)] = rule
        return found

    def accepting(self, grammar: Grammar, matches: Mapping[Fragment, str | None]) -> Self:
        """A copy with these matches accepted or, where the rule is None, withdrawn."""
        changes = {written(fragment): rule for fragment, rule in matches.items()}
        merged = self.accepted.get(grammar.name, {}) | changes
        kept = {text: rule for text, rule in merged.items() if rule}
        desk = self.model_copy(update={"accepted": self.accepted | {grammar.name: kept}})
        if any(matches.values()):
            # Refuse now what would stop the download from being read again.
            parse_jsgf(grown_jsgf(grammar, desk.accepted_for(grammar)), "The grown grammar")
        return desk

    def with_file(self, use: str, path: str | None) -> Self:
        """A copy with another upload for one use, or with none."""
        files = {key: value for key, value in (self.files | {use: path}).items() if value}
        return self.model_copy(update={"files": files})


def read_desk(folder: Path) -> Desk:
    """The desk in a visitor's folder. A damaged one raises InputError."""
    try:
        return Desk.model_validate_json((folder / _FILE).read_bytes())
    except FileNotFoundError:
        return Desk()
    except OSError as error:
        raise InputError(f"{_FILE}: cannot be read: {error.strerror}") from error
    except ValidationError as error:
        raise InputError(f"{_FILE}: it is damaged: {first_problem(error)}") from error


def update_desk(folder: Path, change: Callable[[Desk], Desk]) -> None:
    """Change the desk, with no other tab's change in between. A damaged one is set aside."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "grammar.lock", timeout=30):
            try:
                desk = read_desk(folder)
            except InputError:
                (folder / _FILE).replace(folder / "grammar.damaged.json")
                desk = Desk()
            text = change(desk).model_dump_json()
            with replacing(folder / _FILE) as temporary:
                temporary.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{_FILE}: cannot be written: {error.strerror or 'in use'}") from error
