"""The Runs page: the report, and the run as a command or as Python."""

import streamlit as st
from markupsafe import Markup

from semcat_core.runs.names import NOTE
from semcat_core.runs.recipes import as_command, as_python
from semcat_core.runs.saved.data import bare_names
from semcat_core.runs.store import file_stem
from semcat_core.ui import player, runs, state, widgets
from semcat_core.views import markup, report_methods
from semcat_core.views.report import report as report_html
from semcat_core.views.view import View

_NO_WORD = "(no word)"


def report() -> None:
    """The report's few choices, its button, and its methods paragraph."""
    run, title = player.load_run(), runs.title()
    view = View(run, runs.learned_position(run), state.names())
    left, right = st.columns([2, 3], gap="medium")
    with left:
        widgets.text(
            "One HTML file that opens offline, with the learning curves, the categories under "
            f"your names, the graph and the methods, all at document {view.position:,}."
        )
        if not view.position:
            learn = markup.link("Learn first.", "Learn")
            widgets.notice(markup.joined(["No document has been read yet.", learn], " "))
        about = widgets.choice(
            "Begin with the story of a word", "word", [_NO_WORD, *run.documents.target_words],
            default=st.session_state.get("last_word"),
            help="Where each learner has it, when it moved, and the document that moved it.",
        )  # fmt: skip
        if st.session_state.get("writing_note"):
            _note_form(view.names.get(NOTE, ""))
        else:
            _download(view, title, None if about == _NO_WORD else about)
    with right, st.container(border=True, gap="xsmall", key="methods"):
        methods = report_methods.paragraph(view)
        widgets.text(Markup("<b>Methods.</b> {}").format(methods))
        for reference in report_methods.references(methods):
            widgets.text(reference, muted=True)


def recipes() -> None:
    """Text to copy. A visitor from another machine gets the names of files, not their paths."""
    spec = state.spec()
    if not state.is_local():
        spec = spec.changed(data=bare_names(spec.data))
        if names := [f"“{path}”" for path in spec.data.files.values()]:
            widgets.notice(f"Run these in a folder that holds your {' and '.join(names)}.")
    left, right = st.columns(2)
    with left:
        st.markdown("**Copy as command.** It learns to the end, and writes tables to `results`.")
        st.code(as_command(spec), "bash", wrap_lines=True)
    with right:
        position = min(state.position(), len(player.load_run())) or None
        st.markdown(
            f"**Copy as Python.** It stops {'where you are' if position else 'at the end'}."
        )
        st.code(as_python(spec, position), "python", wrap_lines=True)


def _download(view: View, title: str, about: str | None) -> None:
    if note := view.names.get(NOTE, ""):
        widgets.text(Markup('<i style="white-space:pre-wrap">{}</i>').format(note))
    row = st.container(horizontal=True, gap="xsmall")
    row.download_button(
        "Download the report", lambda: report_html(view, title, about, note),
        f"{file_stem(title)}.html", "text/html",
        on_click="ignore", type="primary", icon=":material/download:",
    )  # fmt: skip
    row.button(
        "Edit the note" if note else "Add a note",
        on_click=lambda: st.session_state.update(writing_note=True),
    )


def _note_form(note: str) -> None:
    """It takes the place of Download, a click on which would outrun what had just been typed."""

    def keep() -> None:
        state.set_names({NOTE: st.session_state.note})
        st.session_state.writing_note = False

    with st.form("note-form", border=False):
        st.text_area(
            "A note to the reader", note, key="note", max_chars=5000,
            help="What you found, in your own words. It opens the report, and stays with the run.",
        )  # fmt: skip
        st.form_submit_button("Keep the note", on_click=keep, type="primary")
