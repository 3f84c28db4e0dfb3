"""The sections of the Word page."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError
from semcat_core.figures import documents, markup
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.figures.word import history as word
from semcat_core.figures.word import moves
from semcat_core.figures.word.evidence import mentions
from semcat_core.learners.base import Cause
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, learner_choice, player
from semcat_core.ui.widgets.chart import chart
from semcat_core.ui.widgets.reveal import reveal

_FIRST_WORD = "van"
_STAYS = (1, 10, 100, 1000)
_LISTED = 200  # documents
_LOOK_AHEAD = 2000  # documents learned at a time while looking for the next change


def chosen_word(view: View) -> str:
    """The word in the address; else the last one looked at, or one that is sure to be there."""
    stream = view.run.documents
    is_asked_for = bool(session.param("word").strip())
    given = session.sticky_param("word").strip()
    if not (is_asked_for or given in stream.target_numbers):
        commonest = stream.target_words[np.bincount(stream.targets).argmax()]
        given = _FIRST_WORD if _FIRST_WORD in stream.target_numbers else commonest
    corpus = view.run.dataset.corpus
    text = given
    if given not in stream.target_numbers:
        text = word_key(given, corpus.language if corpus else "en")
    session.set_sticky_param("word", text)
    return text


def toolbar(view: View, sections: Sequence[str]) -> tuple[str, str]:
    """The box that picks the word, its gold classes, and the page's sections and learner."""
    stream, text, gold = view.run.documents, session.param("word"), view.run.dataset.gold
    with st.container(horizontal=True, vertical_alignment="center"):
        elements.controlled(
            st.selectbox,
            "Word",
            "word-box",
            text,
            _change_word,
            options=sorted({*stream.target_words, text}),
            accept_new_options=True,
            label_visibility="collapsed",
            width=240,
        )
        facts = []
        if text in stream.target_numbers:
            own = mentions(view, stream.target_numbers[text])
            facts.append(f"{(own < view.position).sum():,} of {plural(len(own), 'mention')} read")
        if gold and text in gold.categories:
            facts.append("gold standard: " + ", ".join(gold.categories[text]))
        elements.text(" · ".join(facts))
    return learner_choice.toolbar(view, sections)


def _change_word(text: str) -> None:
    session.set_param("word", text)
    session.set_param("move", None)


def buttons(view: View) -> None:
    """The player's two extra buttons."""
    number = view.run.documents.target_numbers.get(chosen_word(view))
    own = np.zeros(0) if number is None else mentions(view, number)
    later = own[own >= view.position] + 1
    st.button(
        "Next mention of this word",
        on_click=lambda: player.jump(int(later[0])),
        disabled=not len(later),
    )
    label = session.param("learner") if session.param("learner") in view.run.tracks else None
    label = label or view.run.labels[0]
    stuck = view.position == len(view.run) or view.run.tracks[label].settings.batch
    pressed = st.button("Next change of category", disabled=number is None or stuck)
    if pressed and number is not None:
        _go_to_next_change(view, label, number)


def history(view: View, label: str, text: str) -> None:
    """How a target's category changed and why, and where each learner has it now."""
    number, settings = view.run.documents.target_numbers[text], view.run.tracks[label].settings
    elements.table(word.places(view, number), "word-places", "Where it is now", digits=2)
    if view.position and not settings.batch:
        left, right = st.columns([2, 3])
        with left:
            figure = word.membership_chart(view, label, number)
            chart(figure, "membership", f"Its membership in {view.title(label)}", revision=text)
            if not settings.soft and (hint := settings.hint("soft")):
                elements.text(hint, muted=True)
        with right:
            positions = _changes(view, label, number)
        _explain_move(view, label, number, positions)
    _present_evidence(view, label, number)
    question = f"What if the learners had never heard about {text}?"
    elements.text(documents.what_if_link(question, word=text, edit="Drop its word"))


def _changes(view: View, label: str, number: int) -> list[int]:
    """Show the word's changes of category, and return their positions, the latest first."""
    shortest = elements.choice(
        "Changes of category",
        "stay",
        _STAYS,
        default=10 if view.position > 1000 else 1,
        format_func=lambda n: f"that lasted {n:,} documents or more" if n > 1 else "all",
        help="Near a tie, a word can flicker between two categories.",
    )
    rows = word.changes(view, label, number, shortest).iloc[::-1]
    title = "Latest first. Click a number to go there."
    elements.table(rows, "changes", title, height=250, data=rows.drop(columns="Reasons"))
    return rows.index.tolist()


def _explain_move(view: View, label: str, number: int, positions: list[int]) -> None:
    """The move in the address, or else the latest, with the word's own evidence."""
    clicked = [position for position in positions if str(position) == session.param("move")]
    if not positions or (player.is_playing() and not clicked):
        return
    with st.container(border=True, key="sc-move"):
        try:
            move = moves.Move.at(view, label, number, (clicked or positions)[0])
        except InputError as error:  # A saved run may hold the move, but not the states around it.
            elements.notice(str(error))
            return
        if move is not None:
            _move_evidence(move, "Why it moved" if clicked else "Why it last moved")
        if clicked:
            reveal("sc-move", (label, number, clicked))


def _move_evidence(move: moves.Move, heading: str) -> None:
    settings = move.settings
    elements.text(Markup("<b>{}.</b> {}").format(heading, moves.explanation(move)))
    if move.cause == Cause.OWN_DOCUMENT:
        index = move.before.position
        pieces: list[object] = ["The document: ", documents.window(move.after.run, index), ". "]
        if settings.explains:
            pieces.append(documents.why_link(move.label, index, "See how it was decided."))
        elements.text(markup.joined(pieces, ""))
    if settings.soft:
        table, title = moves.strengths(move), "Its weight in each category"
        if "Strength" in table:
            title = "Documents in each category. Strength is (of this word)² / (of all words)"
        elements.table(table, "move-strengths", title, digits=4)
    if settings.has_graph:
        elements.table(moves.neighbours(move), "move-neighbours", "Its neighbours", height=250)
    if moves.files_documents(settings):
        title, table = moves.own_documents(move)
        elements.table(table, "move-documents", title, height=250)
    else:
        elements.table(moves.contexts(move), "move-contexts", "What it shares with each category")


def _present_evidence(view: View, label: str, number: int) -> None:
    """What ties the word to its category now, and its neighbours in any learner's graph."""
    settings, text = view.run.tracks[label].settings, view.run.documents.target_words[number]
    if account := word.account(view, label, number):
        pieces: list[object] = [account]
        first = word.first_document(view, label, number)
        if settings.recounts and first is not None:
            question = f"why did document {first + 1:,} go there?"
            pieces += ["The first of them:", documents.why_link(label, first, question, "now")]
        elements.text(markup.joined(pieces, " "))
    for other, track in view.run.tracks.items():
        if track.settings.has_graph and view.position:
            player.look_inside(view, other)
            graph = markup.link("See it in the graph.", "Graph", learner=other, word=text)
            elements.text(markup.joined([word.neighbours(view, other, number), graph], " "))


def in_context(view: View, label: str, text: str) -> None:
    """The documents of a target so far."""
    own = mentions(view, view.run.documents.target_numbers[text])
    _latest(view, label, own[own < view.position])


def as_feature(view: View, label: str, text: str) -> None:
    """For a word that is no target: the categories that it is a feature of."""
    stream, snapshot = view.run.documents, view.snapshot(label)
    if text not in stream.context_words:
        elements.notice(f"“{text}” is neither a target nor a context word of this run.", "warning")
        return
    number = stream.context_words.index(text)
    elements.notice(
        Markup("<b>{}</b> is a context word, so it has no category itself.").format(text)
    )
    counts, categories = snapshot.features[:, number], view.categories(label)
    rows = [
        (category.link(label), counts[category.number] / counts.sum())
        for category in sorted(categories.values(), key=lambda found: -counts[found.number])[:8]
        if counts[category.number]
    ]
    table = pd.DataFrame(rows, columns=["Category", "Share of its occurrences"])
    elements.table(table, "feature-of", "It is a feature of", digits=2)
    tokens = np.flatnonzero(stream.contexts[: stream.starts[view.position]] == number)
    _latest(view, label, np.unique(np.searchsorted(stream.starts, tokens, "right") - 1))


def _latest(view: View, label: str, indices: np.ndarray) -> None:
    title = f"Its {plural(len(indices), 'document')} so far"
    if len(indices) > _LISTED:
        title += f": the latest {_LISTED}. The CSV has all"
    shown = documents.listing(view, label, indices[-_LISTED:])
    elements.table(shown, "documents", title, data=lambda: documents.table(view, label, indices))


def _go_to_next_change(view: View, label: str, number: int) -> None:
    track, end = view.run.tracks[label], len(view.run)
    with elements.work("next-change", on_cancel=player.pause) as progress:
        while True:
            when = track.history.moves(number)[:, 0]
            later = when[when > view.position]
            if len(later) or track.history.reached == end:
                break
            progress(track.history.reached / end, "Looking for the next change")
            track.reach(min(track.history.reached + _LOOK_AHEAD, end))
    if len(later):
        player.jump(later[0])
        st.rerun()
    st.toast("It stays where it is until the end.")
