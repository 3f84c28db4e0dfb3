"""Choosing which of a run's learners a page is about."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from semcat_core.ui import player, widgets
from semcat_core.views.view import View


def learner_choice(view: View, **more: Any) -> str:
    """The label of one learner, kept in the address."""
    return widgets.choice("Learner", "learner", view.run.labels, format_func=view.title, **more)


def toolbar(view: View, sections: Sequence[str]) -> tuple[str, str]:
    """A page's sections and its learner, on one line. Returns the two choices."""
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        section = widgets.sections(sections)
        return section, learner_choice(view, label_visibility="collapsed", width=210)


def has_learned(view: View, label: str) -> bool:
    """Whether a learner has anything to show here. If not, say how to get there."""
    if view.snapshot(label).position:
        return True
    if view.run.tracks[label].settings.batch:
        widgets.notice("A batch learner reads everything at once, at the last document.")
    else:
        widgets.notice("Nothing has been read yet. Press Step, Play or +1,000, below.")
    st.button("Read all the documents", on_click=player.jump, args=[len(view.run)], type="primary")
    return False
