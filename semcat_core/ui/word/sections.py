"""The sections of the Word page."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from semcat_core.corpus.language.tokens import word_key
from semcat_core.figures import documents, markup
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.figures.word import history as word
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, learner_choice, player
from semcat_core.ui.widgets.chart import chart

_FIRST_WORD = "van"
_STAYS = (1, 10, 100, 1000)
_LISTED = 200  # documents
_LOOK_AHEAD = 2000  # documents learned at a time while looking for the next change


def chosen_word(view: View) -> str:
    """The word in the address; else the last one looked at, or one that is sure to be there."""
    stream = view.run.documents
    fallback = st.session_state.get("last_word", _FIRST_WORD)
    if fallback not in stream.target_numbers:
        fallback = stream.target_words[np.bincount(stream.targets).argmax()]
    given = session.param("word").strip() or fallback
    text = st.session_state.last_word = given if given in stream.target_numbers else word_key(given)
    session.set_param("word", text)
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
            lambda new: session.set_param("word", new),
            options=sorted({*stream.target_words, text}),
            accept_new_options=True,
            label_visibility="collapsed",
            width=240,
        )
        facts = []
        if text in stream.target_numbers:
            own = word.mentions(view, stream.target_numbers[text])
            facts.append(f"{(own < view.position).sum():,} of {plural(len(own), 'mention')} read")
        if gold and text in gold.categories:
            facts.append("gold standard: " + ", ".join(gold.categories[text]))
        elements.text(" · ".join(facts))
    return learner_choice.toolbar(view, sections)


def buttons(view: View) -> None:
    """The player's two extra buttons."""
    number = view.run.documents.target_numbers.get(chosen_word(view))
    own = np.zeros(0) if number is None else word.mentions(view, number)
    later = own[own >= view.position] + 1
    st.button(
        "Next mention of this word", on_click=lambda: player.jump(later[0]), disabled=not len(later)
    )
    label = session.param("learner") if session.param("learner") in view.run.tracks else None
    label = label or view.run.labels[0]
    stuck = view.position == len(view.run) or view.run.tracks[label].settings.batch
    pressed = st.button("Next change of category", disabled=number is None or stuck)
    if pressed and number is not None:
        _go_to_next_change(view, label, number)


def history(view: View, label: str, text: str) -> None:
    """Where each learner has a target, why, and how that changed."""
    number, settings = view.run.documents.target_numbers[text], view.run.tracks[label].settings
    elements.table(word.places(view, number), "word-places", "Where it is now", digits=2)
    if settings.soft and (account := word.account(view, label, number)):
        elements.text(account)
    for whispers in view.labels_of("whispers") if view.position else ():
        player.look_inside(view, whispers)
        graph = markup.link("See it in the graph.", "Graph", learner=whispers, word=text)
        elements.text(markup.joined([word.neighbours(view, whispers, number), graph], " "))
    if settings.batch or not view.position:
        return
    left, right = st.columns(2)
    with left:
        figure = word.membership_chart(view, label, number)
        chart(figure, "membership", f"Its membership in {view.title(label)}", revision=text)
    with right:
        shortest = elements.choice(
            "Changes of category",
            "stay",
            _STAYS,
            default=10 if view.position > 1000 else 1,
            format_func=lambda n: f"that lasted {n:,} documents or more" if n > 1 else "all",
            help="Near a tie, a word can flicker between two categories.",
        )
        rows = word.changes(view, label, number, shortest).iloc[::-1]
        elements.table(rows, "changes", "Latest first. Click a number to go there.", height=250)


def in_context(view: View, label: str, text: str) -> None:
    """The documents of a target so far."""
    own = word.mentions(view, view.run.documents.target_numbers[text])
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
    title += f": the latest {_LISTED}" * (len(indices) > _LISTED)
    elements.table(documents.listing(view, label, indices[-_LISTED:]), "documents", title)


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
