"""The guided tour: a banner that sets up one stop after another, on the sample."""

import streamlit as st
from markupsafe import Markup

from semcat_core.engine.presets import FIRST_RUN
from semcat_core.figures import markup
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, player


def banner() -> str | None:
    """Show the present stop, if any. If the address asks for another, return where that is."""
    wanted, (number, count, stop) = (
        session.param("tour"),
        st.session_state.get("tour", (0, 0, None)),
    )
    if wanted.isdecimal() and wanted != str(number):
        return _set_up(int(wanted[:3]))
    session.set_param("tour", number or None)
    if stop is None:
        return None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="sc-tour"):
        heading = Markup("<b>Tour, {} of {}: {}.</b> ").format(number, count, stop.title)
        st.html(heading + stop.text)
        st.button("Previous stop", on_click=_go, args=[number - 1], disabled=number == 1)
        if number < count:
            st.button("Next stop", on_click=_go, args=[number + 1], type="primary")
        st.button("End the tour", on_click=_end, type="tertiary" if number < count else "primary")
    return None


def start() -> None:
    """From a callback, go to the first stop."""
    _go(1)


def _set_up(number: int) -> str:
    from semcat_core.figures.home.tour import STOPS

    number = min(max(number, 1), len(STOPS))
    if session.spec() != FIRST_RUN:
        session.start(FIRST_RUN)
    for kept in ("settings-ica", "settings-find"):
        st.session_state.pop(kept, None)  # The stops describe the pages' default settings.
    run = player.load_run()
    player.prepare(run)
    with elements.work("tour", on_cancel=_end) as progress:
        stop = STOPS[number - 1](run, progress)
    st.session_state.tour = number, len(STOPS), stop
    return stop.address


def _go(number: int) -> None:
    st.session_state.pop("tour", None)
    session.follow(markup.address("Learn", tour=number))


def _end() -> None:
    st.session_state.pop("tour", None)
    session.set_param("tour", None)
