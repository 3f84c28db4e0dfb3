"""Which visitor is the person who starts the server. They prove it with the server's token."""

import logging
import uuid
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from semcat_core.io import atomic
from semcat_core.workspace.folder import is_id, make_private, visitors_folder

_log = logging.getLogger(__name__)


class Owner(BaseModel, frozen=True):
    """The owner's visitor id, and other ids that may be theirs too.

    The others are those from before the first use of a token, and any that the owner's browsers
    had when they brought one. Later visitors are never among them.
    """

    visitor: str
    others: frozenset[str] = frozenset()


def read_owner() -> Owner | None:
    """The owner, once they have been to the dashboard with a token."""
    with suppress(FileNotFoundError):
        try:
            return Owner.model_validate_json(_path().read_bytes())
        except ValidationError as error:
            _log.warning("%s is damaged, and will be made again: %s", _path().name, error)
    return None


def claim(cookie: str) -> str:
    """The owner's id, for a browser that has brought the token. ``cookie`` is its id, or "".

    The first time, that is the browser's own id if it has runs. Failing that it is the one id
    from before tokens existed. Of several, none is guessed: the Runs page offers them.
    """
    has_runs = is_id(cookie) and any((visitors_folder() / cookie).glob("runs/*.json"))
    owner = read_owner()
    if owner is None:
        earlier = _earlier_visitors()
        only = next(iter(earlier)) if len(earlier) == 1 else uuid.uuid4().hex
        owner = Owner(visitor=cookie if has_runs else only, others=earlier)
    _write(owner.visitor, owner.others | {cookie} if has_runs else owner.others)
    return owner.visitor


def switch(visitor: str) -> None:
    """Make one of the owner's other ids the one that the token gives."""
    if (owner := read_owner()) and visitor in owner.others:
        _write(visitor, owner.others | {owner.visitor})


def note_earlier_visitors() -> None:
    """At the server's first start, note who was there before tokens existed."""
    if not _earlier_path().exists():
        make_private()
        found = {path.parents[1].name for path in visitors_folder().glob("*/runs/*.json")}
        atomic.write(_earlier_path(), "\n".join(sorted(found)))


def _earlier_visitors() -> frozenset[str]:
    with suppress(FileNotFoundError):
        return frozenset(filter(is_id, _earlier_path().read_text(encoding="utf-8").split()))
    return frozenset()


def _write(visitor: str, others: frozenset[str]) -> None:
    make_private()
    atomic.write(_path(), Owner(visitor=visitor, others=others - {visitor}).model_dump_json())


def _path() -> Path:
    return visitors_folder() / "owner.json"


def _earlier_path() -> Path:
    return visitors_folder() / "earlier.txt"
