"""The upload box, and files that stay from one visit to the next."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from semcat_core.errors import InputError
from semcat_core.io.tables import AmbiguousTable
from semcat_core.io.text import MAX_WHOLE
from semcat_core.ui import session
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets import elements
from semcat_core.workspace.record import KeptFiles


def box(
    label: str,
    key: str,
    take: Callable[[Path], object],
    *,
    limit: int = MAX_WHOLE,
    several: bool | Literal["directory"] = False,
    help: str | None = None,
) -> None:
    """An upload box. What is dropped in it is stored and handed on, and the box is emptied.

    Args:
        take: Called before the page is drawn with the stored file, or the folder of several. It
            must make something in the store refer to the file, which is otherwise deleted at
            once. An InputError from it shows at the top of the page.
        limit: The most bytes that the file's reader accepts. The box states and enforces it.
    """
    uploads_so_far = Slot(f"uploads-{key}", 0)
    widget_key = f"upload-{key}-{uploads_so_far.get()}"

    @session.complaining()
    def store() -> None:
        given: Any = st.session_state[widget_key]
        if not given:
            return
        uploads_so_far.set(uploads_so_far.get() + 1)
        contents: dict[str, bytes] = {}
        for file in given if several else [given]:
            if contents.setdefault(file.name, file.getvalue()) != file.getvalue():
                raise InputError(
                    f"{file.name}: two files have this name, so upload a zip of their folders"
                )
        path = session.store().keep_upload(contents)
        try:
            take(path)
        finally:
            session.store().free(session.store().kept_folders([path]))

    limit = min(limit, session.store().quota or limit)
    st.file_uploader(
        label,
        key=widget_key,
        accept_multiple_files=several,
        max_upload_size=min(limit // 10**6, st.get_option("server.maxUploadSize")),
        help=help,
        on_change=store,
    )


def kept_file(purpose: str) -> Path | None:
    """The file that the visitor gave for a purpose, if any."""
    with suppress(InputError):  # The next upload sets a damaged list aside.
        path = session.store().get(KeptFiles).paths.get(purpose)
        return path if path and path.exists() else None
    return None


def keep_file(purpose: str, path: Path | None) -> None:
    """Keep a file for a purpose, or with None let it go."""
    session.store().change(KeptFiles, lambda files: files.with_file(purpose, path))


def kept(purpose: str, title: str) -> Path | None:
    """As ``kept_file``. The sidebar names the file, and can let it go."""
    if path := kept_file(purpose):
        with st.sidebar, st.container(gap="xsmall"):
            elements.text(f"{title}: {path.name}", muted=True)
            elements.action("Use another file", keep_file, purpose, None)
    return path


def ask(purpose: str, title: str, read: Callable[[Path], object], help: str | None = None) -> None:
    """An upload box for the file of ``kept``. One that ``read`` refuses is not kept."""

    def take(path: Path) -> None:
        with suppress(AmbiguousTable):  # The page will ask which columns are meant.
            read(path)
        keep_file(purpose, path)

    box(title, purpose, take, help=help)
