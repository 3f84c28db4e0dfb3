"""The Runs page: the report, and the run as a command or as Python."""

import streamlit as st
from markupsafe import Markup

from semcat_core.archive.data import bare_names
from semcat_core.engine.names import NOTE
from semcat_core.engine.snippets import as_command, as_python
from semcat_core.figures import markup
from semcat_core.figures.report import methods as report_methods
from semcat_core.figures.view import View
from semcat_core.stage.report import report as report_html
from semcat_core.ui import session
from semcat_core.ui.runs import sections
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets import elements, player
from semcat_core.workspace.folder import file_stem

_NO_WORD = "(no word)"
_WRITING_NOTE = Slot("writing-note", False)


def report() -> None:
    """The report's few choices, its button, and its methods paragraph."""
    run, title = player.load_run(), sections.title()
    view = View(run, sections.learned_position(run), session.shared_names(run))
    left, right = st.columns([2, 3], gap="medium")
    with left:
        elements.text(
            "One HTML file that plays the whole run offline, with your names and the chapters that "
            f"you marked on the stage. It opens at document {view.position:,}, and has the scores, "
            "the categories and the graph there, and the methods."
        )
        if not view.position:
            learn = markup.link("Learn first.", "Learn")
            elements.notice(markup.joined(["No document has been read yet.", learn], " "))
        about = elements.choice(
            "Tell the story of a word",
            "word",
            [_NO_WORD, *run.documents.target_words],
            default=session.last_value("word"),
            help="Where each learner has it, when it moved, and the document that moved it.",
        )
        if _WRITING_NOTE.get():
            _note_form(view.names.get(NOTE, ""))
        else:
            _download(view, title, None if about == _NO_WORD else about)
    with right, st.container(border=True, gap="xsmall", key="methods"):
        methods = report_methods.paragraph(view)
        elements.text(Markup("<b>Methods.</b> {}").format(methods))
        for reference in report_methods.references(methods):
            elements.text(reference, muted=True)


def snippets() -> None:
    """Text to copy. A visitor from another machine gets the names of files, not their paths."""
    spec = session.spec()
    if not session.is_local():
        spec = spec.changed(data=bare_names(spec.data))
        if names := [f"“{path}”" for path in spec.data.files.values()]:
            elements.notice(f"Run these in a folder that holds your {' and '.join(names)}.")
    left, right = st.columns(2)
    with left:
        st.markdown("**Copy as command.** It learns to the end, and writes tables to `results`.")
        st.code(as_command(spec), "bash", wrap_lines=True)
    with right:
        position = min(session.position(), len(player.load_run())) or None
        st.markdown(
            f"**Copy as Python.** It stops {'where you are' if position else 'at the end'}."
        )
        st.code(as_python(spec, position), "python", wrap_lines=True)


def _download(view: View, title: str, about: str | None) -> None:
    if note := view.names.get(NOTE, ""):
        elements.text(Markup('<i style="white-space:pre-wrap">{}</i>').format(note))
    with elements.work("report") as progress:  # A download can show no progress.
        view.run.showable(len(view.run), progress)
    sentences = st.checkbox(
        "With whole sentences",
        key=f"report-sentences-{session.run_id()}",
        help="The file always has the content words around each target. "
        "Tick this to add the sentences as written, if its readers may see them.",
    )
    row = st.container(horizontal=True, gap="xsmall")
    row.download_button(
        "Download the report",
        lambda: report_html(view, title, about, note, sentences=sentences),
        f"{file_stem(title)}.html",
        "text/html",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
    row.button("Edit the note" if note else "Add a note", on_click=_WRITING_NOTE.set, args=[True])


def _note_form(note: str) -> None:
    """It takes the place of Download, a click on which would outrun what had just been typed."""

    def keep() -> None:
        if "note" in st.session_state:  # A second click comes when the form has gone.
            session.set_names({NOTE: st.session_state.note})
        _WRITING_NOTE.clear()

    with st.form("note-form", border=False):
        st.text_area(
            "A note to the reader",
            note,
            key="note",
            max_chars=5000,
            help="What you found, in your own words. It is shown in the report, and kept.",
        )
        st.form_submit_button("Keep the note", on_click=keep, type="primary")
