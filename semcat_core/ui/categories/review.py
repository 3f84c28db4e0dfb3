"""Reviewing categories: the worst-placed words, and the visitor's own judgements."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from semcat_core.figures import export, markup
from semcat_core.figures.categories import fit as fits
from semcat_core.figures.categories import reviewed
from semcat_core.figures.categories.fit import Fit
from semcat_core.figures.categories.judgements import (
    LEAST_GOLD_RATING,
    MAX_NOTE,
    RATINGS,
    Judged,
    Judgements,
)
from semcat_core.figures.view import Category, View
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, glossary

_FIT = {
    "gold": "Fit is the share of a category's other words that have the same gold class.",
    "contexts": "Fit is the mean cosine of a word's contexts with those of a category's other "
    "words. It is a hint, since contexts can mislead too.",
}
_SHOWN_WORDS = 12


def chosen_fit(view: View, label: str) -> Fit:
    """The fit by the measure that the sidebar has."""
    measure, *others = fits.measures(view)
    if others:
        with st.sidebar:
            measure = elements.choice(
                "Find errors by",
                "measure",
                [measure, *others],
                format_func=fits.MEASURES.get,
                sticky=True,
                help="What decides intruders, missing members and coherence. "
                + " ".join(_FIT.values()),
            )
    return Fit.of(view, label, measure)


def worst_words(view: View, label: str) -> None:
    """The worst-placed words, and under them all that the visitor has judged."""
    fit = chosen_fit(view, label)
    table = fits.worst_table(fit)
    by = fits.MEASURES[fit.measure]
    if len(table):
        title = f"{markup.plural(len(table), 'badly placed word')} by {by}, the worst first"
        shown = fits.worst_listing(fit, table)
        elements.table(shown, "worst-placed", title, digits=2, height=330, data=table)
    else:
        elements.notice(f"By {by}, no word would fit another category better.", "success")
    caveat = glossary.caveat(view.run.spec.data) if fit.measure == "gold" else ""
    elements.text(f"{_FIT[fit.measure]} {caveat}", muted=True)
    _judgements(Judgements(view, label))


def _judgements(judgements: Judgements) -> None:
    if not judgements.all:
        elements.notice("Click a category to rate it, note it or mark its wrong words.")
        return
    shown = reviewed.judgement_listing(judgements)
    elements.table(shown, "judgements", "Your judgements", data=judgements.table)
    gold = judgements.gold()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download as a gold standard",
            export.csv_file(gold),
            "gold.csv",
            on_click="ignore",
            icon=":material/download:",
            disabled=gold.empty,
        )
        elements.text(
            f"It has {markup.plural(gold['word'].nunique(), 'word')}: those of the accepted "
            f"categories (rated {LEAST_GOLD_RATING} or more, or corrected without a rating), less "
            "the wrong ones. Scores on it favour this learner, from which it was made.",
            muted=True,
        )
    if unplaced := [each for each in judgements.all if each.number is None]:
        with st.expander(f"Unplaced judgements ({len(unplaced)})", key="unplaced-judgements"):
            elements.text("Their words are not together here. Downloads have them.", muted=True)
            for each in unplaced:
                _unplaced(each, judgements.names[each.key])


def _unplaced(judged: Judged, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        words = markup.clipped(", ".join(judged.words), 120)
        st.html(Markup('<b>{}</b> <span class="sc-muted">{}</span>').format(name, words))
        question = "Forget this judgement?"
        elements.confirmed(
            "Forget", question, "Yes, forget it", session.set_names, {judged.key: ""}
        )


def judgement_form(view: View, label: str, category: Category) -> None:
    """The rating, the note and the wrong words of one category. Each change is kept at once."""
    number, judgements = category.number, Judgements(view, label)
    judgement, key = judgements.of(number), elements.key_of(label, sorted(category.members))

    @session.complaining("The judgement was not kept. ")
    def keep(change: Callable[[Judgements], dict[str, str]]) -> None:
        # A note is sent only when its box is left, which may be by a click on the rating.
        session.set_names(change(Judgements(replace(view, names=session.names()), label)))

    elements.controlled(
        st.radio,
        "Your rating",
        f"rating-{key}",
        judgement.rating or 0,
        lambda rating: keep(lambda now: now.changing(number, rating=rating or None)),
        options=[0, *RATINGS],
        format_func=lambda rating: str(rating or "none"),
        horizontal=True,
        help="1: the words have nothing in common. 5: they are one clear category.",
    )
    elements.controlled(
        st.multiselect,
        "Wrong words",
        f"wrong-{key}",
        [word for word in judgement.wrong if word in category.members],
        lambda words: keep(lambda now: now.marking(number, words)),
        options=sorted(category.members),
        placeholder="Choose those that do not belong",
    )
    elements.controlled(
        st.text_input,
        "Your note",
        f"note-{key}",
        judgement.note,
        lambda note: keep(lambda now: now.changing(number, note=note.strip())),
        max_chars=MAX_NOTE,
    )
    if judged := judgements.on(number):
        _changes_since(judged, category)


def _changes_since(judged: Judged, category: Category) -> None:
    changes = {
        "It now also has": [word for word in category.members if word not in judged.words],
        "It lacks": [word for word in judged.words if word not in category.members],
    }
    said = [
        f"{opening} {', '.join(words[:_SHOWN_WORDS])}{', …' if words[_SHOWN_WORDS:] else '.'}"
        for opening, words in changes.items()
        if words
    ]
    if said:
        when = f"You judged it at document {judged.judgement.position:,}."
        elements.text(" ".join([when, *said, "An edit judges it as it is here."]), muted=True)
