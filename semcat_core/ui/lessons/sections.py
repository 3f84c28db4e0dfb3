"""One lesson at a time. The browser draws it, and asks Python only about a student's own order."""

import streamlit as st

from semcat_core.lessons import stored
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements

_SHORT = ("A decision", "Particles", "Dying out", "Order", "Six problems", "Voting")
_KEY = "lesson"

_outcomes = Memo(64)


def show() -> None:
    """The list of lessons, and the chosen one."""
    lessons = stored.lessons()
    titles = {
        name: f"{each['number']}. {short}"
        for (name, each), short in zip(lessons.items(), _SHORT, strict=True)
    }
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        name = elements.choice(
            "Lesson",
            "lesson",
            list(lessons),
            format_func=titles.get,
            widget=st.segmented_control,
            required=True,
            label_visibility="collapsed",
        )
        st.download_button(
            "Download for a class",
            lambda: stored.page(name),
            stored.file_name(name),
            "text/html",
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
            help="This lesson as one HTML file, which needs no server.",
        )
    place = st.container()
    outcome = None
    if own := (st.session_state.get(_KEY) or {}).get("order"):
        from semcat_core.lessons import order  # The other lessons need no learner.

        outcome = _outcomes.get(tuple(own), lambda _: order.outcome(own))
    script = f"{stored.script()}export default semcat.component;"
    component = st.components.v2.component(
        "semcat_lesson", js=script, css=stored.style_sheet(), isolate_styles=False
    )
    with place:
        component(
            key=_KEY,
            data={"lesson": lessons[name], "outcome": outcome},
            on_order_change=lambda: None,
        )
