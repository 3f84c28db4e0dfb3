"""The sections of the home page. It draws on a stored result, so it waits for no learning."""

import json

import streamlit as st
from markupsafe import Markup

from semcat_core.engine.presets import FIRST_RUN
from semcat_core.figures.categories import cards as categories
from semcat_core.figures.view import Category
from semcat_core.storage import SAMPLES
from semcat_core.ui import session
from semcat_core.ui.home import tour
from semcat_core.ui.widgets import elements, glossary


def introduction() -> None:
    """Three sentences, and the ways in."""
    st.markdown(
        "People learn that a *violin* and a *flute* are the same kind of thing partly from the "
        "words around them, one encounter at a time. SemCat lets you step through real text while "
        "a Bayesian learner (BayesCat) and a graph-based one (Chinese Whispers) do the same. Stop "
        "anywhere, ask why a word landed where it did, and take the figure with you."
    )
    with st.container(horizontal=True):
        st.button(
            "Start learning",
            icon=":material/play_arrow:",
            type="primary",
            on_click=session.follow,
            args=["Learn"],
        )
        st.button("Take the five-minute tour", icon=":material/tour:", on_click=tour.start)
        st.button(
            "Bring your own data", icon=":material/upload:", on_click=session.follow, args=["Data"]
        )


def learned_categories() -> None:
    """Some categories that the two learners learned from the sample."""
    stored = json.loads((SAMPLES / "results" / "home.json").read_text(encoding="utf-8"))
    heading = Markup(
        '<b>{title}</b> <span class="sc-muted">learned {clusters} categories in one pass over the '
        "sample's {documents:,} documents. These match a gold class best; others are more mixed."
        "</span>"
    )
    for label, learner in stored.items():
        profiles = (
            categories.Profile(**profile | {"category": Category(**profile["category"])})
            for profile in learner["profiles"]
        )
        where = {"at": learner["documents"], "spec": json.dumps(FIRST_RUN.brief())}
        cards = (categories.card(profile, label, members=12, **where) for profile in profiles)
        elements.text(heading.format(**learner) + categories.cards(cards))
    elements.text(glossary.caveat(FIRST_RUN.data), muted=True)


def terms() -> None:
    """The glossary."""
    with st.expander("Glossary", icon=":material/menu_book:"):
        st.markdown("\n".join(f"- **{term}.** {text}" for term, text in glossary.TERMS.items()))
