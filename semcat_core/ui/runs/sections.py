"""The Runs page: the open run, with Save and Download."""

import streamlit as st
from markupsafe import Markup

from semcat_core.archive import SUFFIX
from semcat_core.archive.data import is_saved
from semcat_core.archive.saved_run import encode
from semcat_core.engine.shared_run import SharedRun
from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.runs import run_list
from semcat_core.ui import session
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets import elements, player
from semcat_core.version import VERSION
from semcat_core.workspace import run_records
from semcat_core.workspace.folder import file_stem
from semcat_core.workspace.record import MAX_TITLE, Record

_JUST_SAVED = Slot("just-saved", False)


def open_run() -> None:
    """What is open, with Save and Download. The list must show even if this cannot."""
    with st.container(border=True, gap="xsmall"):
        try:
            _open_run(player.load_run())
        except InputError as error:
            elements.notice(f"The open run: {error}", "error")
        except elements.Cancelled:
            pass


def learned_position(run: SharedRun) -> int:
    """Learn up to the visitor's document, with progress, and return the one that can be shown."""
    with elements.work("learning", on_cancel=lambda: player.jump(run.reached)) as progress:
        return run.showable(min(session.position(), len(run)), progress)


def title() -> str:
    """The open run's title for its files: as typed, as saved, or else from its data."""
    record = session.record()
    return record.typed_title or record.title or run_list.data_name(record.spec)


def _open_run(run: SharedRun) -> None:
    record, position, name = session.record(), min(session.position(), len(run)), title()
    line = Markup("<b>Open now: {}</b> <span class='sc-muted'>{} · document {:,} of {:,}</span>")
    heading = record.title or run_list.data_name(record.spec)
    about = line.format(heading, run_list.settings(record.spec), position, len(run))
    elements.text(markup.joined([about, markup.link("See it in Learn", "Learn")], " · "))
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with row:
        elements.controlled(
            st.text_input,
            "Title",
            f"typed-title-{session.run_id()}",
            name,
            session.type_title,
            max_chars=MAX_TITLE,
            label_visibility="collapsed",
        )
        saving = st.button(
            "Save",
            key=f"save-{session.run_id()}",
            icon=":material/save:",
            type="primary",
            help="Store the documents and the results so far, under this title. An earlier save "
            "under another title stays.",
        )
    shown, names = learned_position(run), session.shared_names(run)
    if saving:
        with elements.work("saving") as progress:
            now = record.changed(position=shown)
            saved = run_records.keep(session.store(), session.run_id(), now, name, progress)
        session.open_run(saved)
        session.mark_used()
        _JUST_SAVED.set(True)
        st.rerun()
    place = row.container(width="content")
    sentences = row.checkbox(
        "With whole sentences",
        key=f"sentences-{session.run_id()}",
        help="The file always has the content words around each target. "
        "Tick this to add the sentences as written, if its readers may see them.",
    )
    place.download_button(
        "Download the run",
        lambda: encode(run, shown, name, names, sentences=sentences),
        file_stem(name) + SUFFIX,
        "application/octet-stream",
        on_click="ignore",
        icon=":material/download:",
        help="One file, which opens anywhere without the corpus.",
    )
    if _JUST_SAVED.pop():
        elements.notice(f"Saved as “{name}”.", "success")
    if run.stored:
        _saved_state(run, record)


def _saved_state(run: SharedRun, record: Record) -> None:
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
    if run.replay_problem:
        elements.notice(
            f"{run.replay_problem} The stored curves and moves still show, and so do the "
            "categories at the documents below.",
            "warning",
        )
    elif run.learned_by != VERSION:
        elements.text(f"Its results are those of SemCat {run.learned_by}.", muted=True)
    else:
        return
    with st.container(horizontal=True, gap="xsmall"):
        for position in run.stored_positions if run.replay_problem else []:
            st.button(
                f"Document {position:,}", on_click=session.follow, args=[f"Learn?at={position}"]
            )
        st.button(
            "Learn afresh",
            on_click=_learn_afresh,
            args=[run],
            help="Start a new run with the same documents and settings. This one stays as it is.",
        )


@session.complaining()
def _learn_afresh(run: SharedRun) -> None:
    session.start(run.spec, session.position(), afresh=True)
