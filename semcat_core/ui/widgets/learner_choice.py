"""Choosing which of a run's learners a page is about."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from semcat_core.figures.view import View
from semcat_core.ui.widgets import elements, player


def learner_choice(view: View, **more: Any) -> str:
    """The label of one learner, kept in the address."""
    return elements.choice("Learner", "learner", view.run.labels, format_func=view.title, **more)


def toolbar(view: View, sections: Sequence[str]) -> tuple[str, str]:
    """A page's sections and its learner, on one line. Returns the two choices."""
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        section = elements.sections(sections)
        return section, learner_choice(view, label_visibility="collapsed", width=210)


def has_learned(view: View, label: str) -> bool:
    """Whether a learner has anything to show here. If not, say how to get there."""
    if view.snapshot(label).position:
        return True
    if view.run.tracks[label].settings.batch:
        elements.notice("A batch learner reads everything at once, at the last document.")
    else:
        elements.notice("Nothing has been read yet. Press Step or Play, below.")
    st.button("Read all the documents", on_click=player.jump, args=[len(view.run)], type="primary")
    return False
