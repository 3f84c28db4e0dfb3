"""The sections of the home page. It draws on a stored result, so it waits for no learning."""

import json

import streamlit as st
from markupsafe import Markup

from semcat_core.storage import SAMPLES
from semcat_core.ui import glossary, state, widgets
from semcat_core.views import categories, markup
from semcat_core.views.view import Category


def introduction() -> None:
    """Three sentences, and the ways in."""
    st.markdown(
        "People learn that a *violin* and a *flute* are the same kind of thing partly from the "
        "words around them, one encounter at a time. SemCat lets you step through real text while "
        "a Bayesian learner (BayesCat) and a graph-based one (Chinese Whispers) do the same. Stop "
        "anywhere, ask why a word landed where it did, and take the figure with you."
    )
    with st.container(horizontal=True):
        for label, icon, address, kind in [
            ("Start learning", "play_arrow", "Learn", "primary"),
            ("Take the five-minute tour", "tour", markup.address("Learn", tour=1), "secondary"),
            ("Bring your own data", "upload", "Data", "secondary"),
        ]:
            st.button(
                label, icon=f":material/{icon}:", on_click=state.follow, args=[address], type=kind
            )  # type: ignore[arg-type]


def learned_categories() -> None:
    """Some categories that the filter learned from the sample."""
    stored = json.loads((SAMPLES / "results" / "home.json").read_text(encoding="utf-8"))
    heading = Markup(
        "<b>Learned from {documents:,} documents of the sample, in one pass.</b> These are the "
        "{shown} of BayesCat's {clusters} categories that best match a gold class; many of the "
        "others are more mixed."
    )
    widgets.text(heading.format(**stored, shown=len(stored["profiles"])))
    profiles = [
        categories.Profile(**profile | {"category": Category(**profile["category"])})
        for profile in stored["profiles"]
    ]
    widgets.text(categories.cards(categories.card(each, "particle-filter") for each in profiles))
    widgets.text(glossary.SAMPLE_CAVEAT, muted=True)


def terms() -> None:
    """The glossary."""
    with st.expander("Glossary", icon=":material/menu_book:"):
        st.markdown("\n".join(f"- **{term}.** {text}" for term, text in glossary.TERMS.items()))
