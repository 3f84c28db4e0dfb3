"""The Runs page: the open run, and the list of the visitor's runs."""

import streamlit as st
from markupsafe import Markup

from semcat_core.archive import SUFFIX
from semcat_core.archive.data import is_saved
from semcat_core.archive.run import SavedRun, encode, showable
from semcat_core.engine.run import Run
from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.runs import run_list
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, player
from semcat_core.version import VERSION
from semcat_core.workspace import run_records
from semcat_core.workspace.folder import file_stem
from semcat_core.workspace.record import MAX_TITLE, Record
from semcat_core.workspace.store import Entry


def open_run() -> None:
    """What is open, with Save and Download. The list must show even if this cannot."""
    with st.container(border=True, gap="xsmall"):
        try:
            _open_run(player.load_run())
        except InputError as error:
            elements.notice(f"The open run: {error}", "error")
        except elements.Cancelled:
            pass


def listing() -> None:
    """Saved runs, recent ones, and the box that opens a file."""
    entries = session.store().entries()
    saved = [entry for entry in entries if entry.record and entry.record.archive]
    left, right = st.columns([3, 1])
    with left, st.container(gap="xsmall"):
        _group("Saved", saved, "None yet. Give the open run a title, and press Save.")
        recent = [entry for entry in entries if entry not in saved]
        _group("Recent", recent, "Runs appear here by themselves as you learn or change settings.")
    with right:
        key = f"run-file-{st.session_state.get('files_opened', 0)}"
        st.file_uploader(
            f"Open a {SUFFIX} file",
            key=key,
            on_change=_open_file,
            args=[key],
            help="A run downloaded from SemCat, on any machine. It needs no corpus.",
        )
        if saved and session.is_local():
            where = Markup('<span style="overflow-wrap:anywhere">Your runs are kept in {}</span>')
            elements.text(where.format(session.store().folder), muted=True)


def learned_position(run: Run) -> int:
    """Learn up to the visitor's document, with progress, and return the one that can be shown."""
    with elements.work("learning", on_cancel=lambda: player.jump(run.reached)) as progress:
        return showable(run, min(session.position(), len(run)), progress)


def title() -> str:
    """The open run's title: the visitor's, or else one from its data."""
    record = session.record()
    return record.title or run_list.data_name(record.spec)


def _open_run(run: Run) -> None:
    record, position = session.record(), min(session.position(), len(run))
    line = Markup("<b>Open now: {}</b> <span class='sc-muted'>{} · document {:,} of {:,}</span>")
    about = line.format(title(), run_list.settings(record.spec), position, len(run))
    elements.text(markup.joined([about, markup.link("See it in Learn", "Learn")], " · "))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.form(f"save-{session.run_id()}-{file_stem(record.title)}", border=False):
            row = st.container(horizontal=True, gap="xsmall")
            given = row.text_input(
                "Title", title(), max_chars=MAX_TITLE, label_visibility="collapsed"
            )
            saving = row.form_submit_button(
                "Save",
                icon=":material/save:",
                type="primary",
                help="Store the documents and the results so far, under this title.",
            )
        place = st.container(width="content")
    shown, names, name = learned_position(run), session.shared_names(run), title()
    if saving:
        with elements.work("saving") as progress:
            now = record.changed(position=shown)
            saved = run_records.keep(session.store(), session.run_id(), now, given, progress)
        session.open_run(saved)
        st.session_state.just_saved = True
        st.rerun()
    place.download_button(
        "Download the run",
        lambda: encode(run, shown, name, names),
        file_stem(name) + SUFFIX,
        "application/octet-stream",
        on_click="ignore",
        icon=":material/download:",
        help="One file, which opens anywhere without the corpus.",
    )
    if st.session_state.pop("just_saved", False):
        elements.notice(f"Saved as “{name}”.", "success")
    if isinstance(run, SavedRun):
        _saved_state(run, record)


def _saved_state(run: SavedRun, record: Record) -> None:
    """Say so if the corpus or the learners are no longer those of the saved results."""
    stored = max(run.stored_positions, default=0)
    if min(session.position(), len(run)) > stored:
        elements.text(
            f"Results are stored up to document {stored:,}. Save again to store the rest.",
            muted=True,
        )
    if is_saved(run.spec.data):
        gone = "Its corpus has moved or changed, so it" if run.spec != record.spec else "It"
        elements.text(
            f"{gone} runs on the documents that were saved with it. You can change its learners, "
            "seeds and order, but not its window, and pages that read the whole corpus need that "
            "loaded on the Data page.",
            muted=True,
        )
    if run.differs:
        elements.notice(
            "This release does not learn what was saved. The stored curves and moves still show, "
            "and so do the categories at the documents below.",
            "warning",
        )
    elif run.learned_by != VERSION:
        elements.text(f"Its results are those of SemCat {run.learned_by}.", muted=True)
    else:
        return
    with st.container(horizontal=True, gap="xsmall"):
        for position in run.stored_positions * run.differs:
            st.button(
                f"Document {position:,}", on_click=session.follow, args=[f"Learn?at={position}"]
            )
        st.button(
            "Learn afresh",
            on_click=_learn_afresh,
            args=[run],
            help="Start a new run with the same documents and settings. This one stays as it is.",
        )


def _group(heading: str, entries: list[Entry], if_empty: str) -> None:
    elements.text(Markup("<b>{}</b>").format(heading))
    if not entries:
        elements.text(if_empty, muted=True)
    for entry in entries:
        key, is_open = entry.id, entry.id == session.run_id()
        with st.container(
            border=True,
            horizontal=True,
            vertical_alignment="center",
            gap="xsmall",
            key=f"run-{key}",
        ):
            st.html(run_list.summary(entry, is_open))
            if st.session_state.get("asking") == ("delete", key):
                _confirm_delete(key)
            elif st.session_state.get("asking") == ("rename", key) and entry.record:
                _rename(key, entry.record.title)
            else:
                if entry.record:
                    st.button(
                        "Open", key=f"open-{key}", on_click=_open, args=[key], disabled=is_open
                    )
                if entry.record and entry.record.title:
                    st.button("Rename", key=f"rename-{key}", on_click=_ask, args=["rename", key])
                st.button("Delete", key=f"delete-{key}", on_click=_ask, args=["delete", key])


def _confirm_delete(key: str) -> None:
    st.html("Delete it with its names, and any uploads that only it uses?", width=230)
    st.button("Yes, delete", type="primary", on_click=_delete, args=[key])
    st.button("Keep it", on_click=_ask, args=["", ""])


def _rename(key: str, old: str) -> None:
    @session.complaining()
    def rename() -> None:
        session.store().update(key, lambda record: record.titled(st.session_state[f"title-{key}"]))
        _ask("", "")
        session.mark_used()

    with st.form("rename", border=False), st.container(horizontal=True, gap="xsmall"):
        st.text_input(
            "New title", old, key=f"title-{key}", max_chars=MAX_TITLE, label_visibility="collapsed"
        )
        st.form_submit_button("Keep this title", on_click=rename)
        st.form_submit_button("Cancel", on_click=_ask, args=["", ""])


def _ask(question: str, key: str) -> None:
    st.session_state.asking = question, key


def _open(key: str) -> None:
    _ask("", "")
    session.open_run(key)
    session.mark_used()


@session.complaining()
def _delete(key: str) -> None:
    _ask("", "")
    session.store().delete(key)
    if key == session.run_id():
        session.open_latest()


@session.complaining()
def _open_file(key: str) -> None:
    if given := st.session_state[key]:
        st.session_state.files_opened = st.session_state.get("files_opened", 0) + 1
        session.open_run(run_records.add_file(session.store(), given.name, given.getvalue()))


@session.complaining()
def _learn_afresh(run: Run) -> None:
    session.start(run.spec, session.position(), afresh=True)
