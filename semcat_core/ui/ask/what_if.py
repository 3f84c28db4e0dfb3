"""The Ask page's section that forks the run, and shows what that did."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from markupsafe import Markup

from semcat_core.archive.preparing import inserting, rewriting
from semcat_core.engine import forks
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.figures import documents
from semcat_core.figures.ask.effects import verdicts
from semcat_core.figures.view import View
from semcat_core.stage.pairing import Pairing
from semcat_core.ui import session
from semcat_core.ui.ask import side_by_side
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements, player

Edits = Callable[[], list[dict[str, Any]]]

_NEW = "a new category"

_effects = Memo(16)


def section(view: View) -> Pairing | None:
    """For a fork, its edits and their effect. Then the form that makes a further one."""
    if not view.run.spec.fork or session.param("document") or session.param("word"):
        with st.bottom:
            player.learn(view)
        _form(view)
        return None
    pairing = side_by_side.with_original(view)
    with st.container(border=True, gap="xsmall"):
        items = Markup("").join(Markup("<li>{}</li>").format(each) for each in view.run.edits)
        st.html(Markup("<b>This fork's edits</b><ol>{}</ol>").format(items))
        with st.container(horizontal=True):
            elements.action("Edit further", session.set_param, "document", max(view.position, 1))
            elements.action("Go back to the original", _open, view.run.spec.unforked())
    _over_seeds(view.run)
    side_by_side.tables(view, pairing)
    return pairing


def _form(view: View) -> None:
    run, stream = view.run, view.run.documents
    elements.text(
        "Change the learners' past, and they learn it all again. That makes a fork: a new run, "
        "which you can play, save and share. This run stays as it is."
    )
    typed, word = session.param("document")[:12], session.param("word")
    default = max(view.position, 1)
    if word in stream.target_numbers:
        default = int((stream.targets == stream.target_numbers[word]).argmax()) + 1
    number = min(max(int(typed), 1), len(run)) if typed.isdecimal() else default
    with st.container(horizontal=True, vertical_alignment="bottom"):
        elements.controlled(
            st.number_input,
            "Which document",
            "fork-document",
            number,
            lambda new: session.set_param("document", new),
            min_value=1,
            max_value=len(run),
            width=160,
        )
        strip = Markup('<div class="sc-document"><div>{}</div><div class="sc-muted">{}</div></div>')
        st.html(strip.format(documents.window(run, number - 1), documents.source(run, number - 1)))
    kind = elements.choice("Edit", "edit", list(_FORMS), widget=st.segmented_control, required=True)
    # A form sends what was typed together with the click, so that nothing typed is lost.
    with st.form(f"fork-{kind}-{number}-{run.spec.key}", border=False):
        edits = _FORMS[kind](view, number)
        is_wanted = st.form_submit_button("Fork the run", type="primary", disabled=edits is None)
    if is_wanted and edits:
        with session.complaining("The run was not forked: "):
            _open(forks.forked(run, edits()), number)
        st.rerun()


def _open(spec: RunSpec, at: int | None = None) -> None:
    session.start(spec, at=session.position() if at is None else at)
    for name in ("document", "word", "edit", "repeat"):
        session.set_param(name, None)


def _drop(view: View, number: int) -> Edits:
    elements.text(f"The learners never hear document {number:,}.")
    return lambda: [{"kind": "drop", "documents": [number]}]


def _drop_word(view: View, number: int) -> Edits:
    word = view.run.documents.words(number - 1)[0]
    elements.text(f"They never hear a document about {word}. It is still context for other words.")
    return lambda: [{"kind": "drop-word", "word": word}]


def _rewrite(view: View, number: int) -> Edits:
    mention = view.run.documents.mention(number - 1)
    words = [*mention.context[: mention.before], mention.target, *mention.context[mention.before :]]
    text = st.text_input("Its new text", " ".join(words), help="It is prepared as the corpus was.")
    return lambda: [rewriting(view.run, number, text)]


def _move(view: View, number: int) -> Edits:
    place = st.number_input("Its new place", 1, len(view.run), 1, width=160)
    return lambda: [{"kind": "move", "document": number, "to": place}]


def _insert(view: View, number: int) -> Edits:
    with st.container(horizontal=True):
        word = st.text_input("A word, new or known", "wug", width=200)
        text = st.text_input(f"A text about it, to follow document {number:,}")
    return lambda: inserting(view.run, number, word, text)


def _force(view: View, number: int) -> Edits | None:
    run = view.run
    free = [
        view.title(label) for label, track in run.tracks.items() if not track.settings.can_be_forced
    ]
    if free:
        elements.notice(
            f"The choices of {' and '.join(free)} cannot be forced, and are left alone."
        )
    if len(free) == len(run.labels):
        return None
    heard = sorted(
        {
            run.documents.target_words[word]
            for word in set(run.documents.targets[: number - 1].tolist())
        }
    )
    beside = st.selectbox(
        "Put it in",
        [None, *heard],
        format_func=lambda word: f"the category of {word}" if word else _NEW,
        placeholder=_NEW,
        width=320,
    )
    return lambda: [{"kind": "force", "document": number, "beside": beside}]


_FORMS: dict[str, Callable[[View, int], Edits | None]] = {
    "Drop it": _drop,
    "Drop its word": _drop_word,
    "Rewrite it": _rewrite,
    "Move it": _move,
    "Insert after it": _insert,
    "Force its choice": _force,
}


def _over_seeds(run: SharedRun) -> None:
    """The test of whether the edits did more than chance."""
    if not session.param("repeat"):
        help = "The fork and its original are each learned to the end under every seed."
        label = f"Repeat both over {forks.SEEDS} seeds"
        elements.action(label, session.set_param, "repeat", 1, type="primary", help=help)
        return
    table = _effects.get(player.run_key(run), lambda progress: forks.effect(run, progress=progress))
    for label, verdict in zip(run.labels, verdicts(table), strict=True):
        elements.notice(Markup("<b>{}.</b> {}").format(run.spec.title(label), verdict))
    elements.table(table, "fork-effect", "At the end of the run, as means over the seeds")
