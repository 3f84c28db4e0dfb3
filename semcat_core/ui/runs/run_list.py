"""The Runs page: the visitor's runs and uploads, and the box that opens a file."""

from pathlib import Path

import streamlit as st
from markupsafe import Markup

from semcat_core.archive import SUFFIX
from semcat_core.figures.markup import plural
from semcat_core.figures.runs import run_list
from semcat_core.ui import quota, session, visitors
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets import elements, uploads
from semcat_core.workspace import run_records
from semcat_core.workspace.record import MAX_TITLE
from semcat_core.workspace.store import Entry, Upload

_LARGEST_FILE = 10**9  # bytes
_RENAMING = Slot("renaming", "")  # the id of the run whose title is being edited


def listing() -> None:
    """Saved runs, recent ones, uploads, and the box that opens a file."""
    entries = session.store().entries()
    saved = [entry for entry in entries if entry.record and entry.record.archive]
    left, right = st.columns([3, 1])
    with left, st.container(gap="xsmall"):
        _other_browsers()
        _group("Saved", saved, "None yet. Give the open run a title, and press Save.")
        recent = [entry for entry in entries if entry not in saved]
        _group("Recent", recent, "Runs appear here by themselves as you learn or change settings.")
        _uploads()
    with right:
        uploads.box(
            f"Open a {SUFFIX} file",
            "run-file",
            _open_file,
            limit=_LARGEST_FILE,
            help="A run downloaded from SemCat, on any machine. It needs no corpus.",
        )
        if limits := quota.statement():
            elements.text(limits, muted=True)
        if not visitors.is_owner():
            elements.text(
                "If you started this server and miss your runs, open the link that the semcat "
                "command printed.",
                muted=True,
            )
        elif saved and session.is_local():
            where = Markup('<span style="overflow-wrap:anywhere">Your runs are kept in {}</span>')
            elements.text(where.format(session.store().folder), muted=True)


def _row(key: str) -> st.delta_generator.DeltaGenerator:
    return st.container(
        border=True, horizontal=True, vertical_alignment="center", gap="xsmall", key=key
    )


def _group(heading: str, entries: list[Entry], if_empty: str) -> None:
    elements.text(Markup("<b>{}</b>").format(heading))
    if not entries:
        elements.text(if_empty, muted=True)
    for entry in entries:
        is_open = entry.id == session.run_id()
        with _row(f"run-{entry.id}"):
            st.html(run_list.summary(entry, is_open))
            if entry.record and _RENAMING.get() == entry.id:
                _rename_form(entry.id, entry.record.title)
                continue
            if entry.record:
                elements.action("Open", _open, entry.id, disabled=is_open)
            if entry.record and entry.record.title:
                elements.action("Rename", _RENAMING.set, entry.id)
            question = "Delete it, with any uploads and names that no other run has?"
            elements.confirmed("Delete", question, "Yes, delete", _delete, entry.id)


def _rename_form(run_id: str, old: str) -> None:
    @session.complaining()
    def rename() -> None:
        if (title := st.session_state.get(f"title-{run_id}")) is None:
            return  # The first of two clicks has closed the form.
        session.store().update(run_id, lambda record: record.titled(title))
        _RENAMING.clear()
        session.mark_used()

    with st.form(f"rename-{run_id}", border=False), st.container(horizontal=True, gap="xsmall"):
        st.text_input(
            "New title",
            old,
            key=f"title-{run_id}",
            max_chars=MAX_TITLE,
            label_visibility="collapsed",
        )
        st.form_submit_button("Keep this title", on_click=rename)
        st.form_submit_button("Cancel", on_click=_RENAMING.clear)


def _uploads() -> None:
    if kept := session.store().uploads():
        elements.text(Markup("<b>Uploads</b>"))
    for upload in kept:
        with _row(f"upload-{Path(upload.id).name}"):
            st.html(run_list.upload_summary(upload))
            if not upload.others:
                elements.confirmed("Remove", _question(upload), "Yes, remove", _remove, upload.id)


def _question(upload: Upload) -> str:
    if not upload.runs:
        return "Remove it from the server?"
    return f"Remove it from the server, and delete {plural(len(upload.runs), 'run')} with it?"


def _other_browsers() -> None:
    """The owner may have had several ids, such as one on localhost and one on 127.0.0.1."""
    found = [(store, entries) for store in visitors.other_stores() if (entries := store.entries())]
    if found:
        elements.text(Markup("<b>From other browsers</b>"))
    for store, entries in found:
        with _row(f"browser-{elements.key_of(store.folder.name)}"):
            st.html(run_list.browser_summary(entries))
            elements.action(
                "Use these",
                _switch,
                store.folder.name,
                help="Work with that browser's runs from now on. The present ones are then listed "
                "here in their place.",
            )


def _open(run_id: str) -> None:
    session.open_run(run_id)
    session.mark_used()


def _delete(run_id: str) -> None:
    session.store().delete(run_id)
    _leave_if_deleted()


def _remove(upload_id: str) -> None:
    session.store().delete_upload(upload_id)
    _leave_if_deleted()


def _leave_if_deleted() -> None:
    if all(entry.id != session.run_id() for entry in session.store().entries()):
        session.open_latest()


def _switch(visitor: str) -> None:
    visitors.switch_to(visitor)
    session.open_latest()


def _open_file(path: Path) -> None:
    session.open_run(run_records.add_file(session.store(), path.name, path.read_bytes()))
