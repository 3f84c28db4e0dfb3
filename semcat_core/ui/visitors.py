"""Who is visiting: a browser with an id in a cookie, or the owner with the server's token."""

import uuid

import streamlit as st

from semcat_core.errors import InputError
from semcat_core.ui import server
from semcat_core.ui.state import Slot
from semcat_core.workspace import owner
from semcat_core.workspace.folder import is_id
from semcat_core.workspace.store import Store

COOKIE = "semcat_visitor"

_VISITOR = Slot("visitor", "")
_STORE: Slot[Store | None] = Slot("store", None)
_HAS_TOKEN = Slot("has-token", False)


def visitor() -> str:
    """The visitor's id, which their browser keeps in a cookie."""
    if not _VISITOR.get():
        given = str(st.context.cookies.get(COOKIE, ""))
        _VISITOR.set(given if is_id(given) else uuid.uuid4().hex)
    return _VISITOR.get()


def store() -> Store:
    """The visitor's things."""
    found = _STORE.get()
    if found is None or found.folder.name != visitor():
        _STORE.set(found := Store(visitor(), None if is_owner() else server.disk_quota()))
    return found


def take_token() -> None:
    """If the address has the server's token, become its owner. The token leaves the address."""
    if not (token := st.query_params.pop("token", "")):
        return
    if server.accepts(token):
        _VISITOR.set(owner.claim(visitor()))
        _HAS_TOKEN.set(True)
        _STORE.clear()  # It may have had a quota.
    elif not is_owner():
        raise InputError(
            "The token in that link is not this server's. For your own runs, open the link that "
            "the semcat command printed when it last started."
        )


def is_owner() -> bool:
    """Whether this is the person who started the server."""
    found = owner.read_owner()
    return found is not None and found.visitor == visitor()


def other_stores() -> list[Store]:
    """For a tab that brought the token, the stores of other browsers that may be the owner's."""
    found = owner.read_owner() if _HAS_TOKEN.get() else None
    return [Store(other) for other in sorted(found.others)] if found else []


def switch_to(other: str) -> None:
    """Become one of ``other_stores``, here and wherever the token is used from now on."""
    if any(each.folder.name == other for each in other_stores()):
        owner.switch(other)
        _VISITOR.set(other)
