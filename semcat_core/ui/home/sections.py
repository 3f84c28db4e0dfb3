"""The sections of the home page. It plays stored frames, so it waits for no learning."""

import json

import streamlit as st

from semcat_core.engine.presets import FIRST_RUN
from semcat_core.figures.documents import WHY
from semcat_core.ui import session
from semcat_core.ui.home import tour
from semcat_core.ui.learn.stage import stored_film
from semcat_core.ui.widgets import browser, elements, glossary


def introduction() -> None:
    """How to read the stage, and the ways in."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="sc-ways"):
        st.html(
            "Each <b>dot</b> is a word, and each <b>island</b> a learned category. A word's "
            "<b>colour</b> is its <i>gold class</i>: the right answer, which no learner sees."
        )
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


def playing_stage() -> None:
    """The stage, playing the stored frames of a new visitor's run."""
    data = {
        "stored": stored_film(session.names()),
        "title": f"Categories learned from {FIRST_RUN.data.name}",
        "why": WHY,
        "spec": json.dumps(FIRST_RUN.brief()),
    }
    browser.mount_stage("home", "home-stage", data)
    st.markdown(
        "People learn that a *violin* and a *flute* are the same kind of thing partly from the "
        "words around them, one encounter at a time. Above, a Bayesian learner (BayesCat) and a "
        "graph-based one (Chinese Whispers) do the same. They read *documents*: each is one "
        "mention of a word, with the words around it. Stop anywhere, ask why a word landed where "
        "it did, and take the figure with you."
    )
    elements.text(glossary.caveat(FIRST_RUN.data), muted=True)


def terms() -> None:
    """The glossary."""
    with st.expander("Glossary", icon=":material/menu_book:"):
        st.markdown("\n".join(f"- **{term}.** {text}" for term, text in glossary.TERMS.items()))
