"""A file that a page asks for once, and that stays from one visit to the next."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from semcat_core.storage import replacing
from semcat_core.ui import session
from semcat_core.ui.widgets import elements


def kept(name: str, title: str) -> Path | None:
    """The file that the visitor brought, if any. The sidebar names it, and can let it go."""
    note = _note(name)
    path = Path(note.read_text(encoding="utf-8")) if note.exists() else None
    if not (path and path.is_file()):
        return None
    with st.sidebar, st.container(gap="xsmall"):
        elements.text(f"{title}: {path.name}", muted=True)
        st.button("Use another file", on_click=note.unlink, kwargs={"missing_ok": True})
    return path


def ask(name: str, title: str, read: Callable[[Path], object], help: str | None = None) -> None:
    """An upload box. A file that ``read`` refuses stays in the box, with its message."""
    if uploaded := elements.upload(title, f"brought-{name}", help=help):
        read(uploaded)
        with replacing(_note(name)) as temporary:
            temporary.write_text(str(uploaded), encoding="utf-8")
        st.rerun()


def _note(name: str) -> Path:
    return session.store().folder / f"{name}.txt"
