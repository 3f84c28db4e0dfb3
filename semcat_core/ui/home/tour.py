"""The guided tour: a banner that sets up one stop after another, on the sample."""

from contextlib import suppress
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from semcat_core.engine.presets import FIRST_RUN
from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.runs import run_list
from semcat_core.figures.view import View
from semcat_core.ui import session
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets import elements, player
from semcat_core.workspace.record import Item


class _Shown(NamedTuple):
    number: int
    stops: int
    title: str
    text: Markup


class _SetAside(Item):
    """The run that was open when the tour began, and the visitor's place in it."""

    NAME = "tour"

    run_id: str = ""
    position: int = 0


_SHOWN: Slot[_Shown | None] = Slot("tour", None)


def banner() -> str | None:
    """Show the present stop, if any. If the address asks for another, return where that is."""
    wanted, shown = session.param("tour"), _SHOWN.get()
    if wanted.isdecimal() and not (shown and wanted == str(shown.number)):
        return _set_up(int(wanted[:3]))
    if shown and not wanted and session.went_back():
        _SHOWN.clear()
        _set_aside(_SetAside())
        return None
    session.set_param("tour", shown and shown.number)
    if shown is None:
        return None
    number, is_last = shown.number, shown.number == shown.stops
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="sc-tour")
    with row:
        heading = Markup("<b>Tour, {} of {}: {}.</b> ").format(number, shown.stops, shown.title)
        st.html(heading + shown.text + _way_back())
        elements.action("Previous stop", _go, number - 1, disabled=number == 1)
        if not is_last:
            elements.action("Next stop", _go, number + 1, type="primary")
        elements.action("End the tour", _end, type="primary" if is_last else "tertiary")
    return None


def start() -> None:
    """From a callback, go to the first stop."""
    _go(1)


def _set_up(number: int) -> str:
    from semcat_core.ui.home.stops import STOPS  # Its libraries would slow every first page.

    number = min(max(number, 1), len(STOPS))
    is_untouched = session.spec() == FIRST_RUN and not session.position()
    if not (session.store().get(_SetAside).run_id or is_untouched or _is_under_way(number)):
        _set_aside(_SetAside(run_id=session.run_id(), position=session.position()))
    if session.spec() != FIRST_RUN:
        session.start(FIRST_RUN)
    run = player.load_run()
    with elements.work("tour", on_cancel=_end) as progress:
        stop = STOPS[number - 1](View(run, 0, session.names()), progress)
    _SHOWN.set(_Shown(number, len(STOPS), stop.title, stop.text))
    return f"{stop.address}&tour={number}"


def _is_under_way(number: int) -> bool:
    return session.spec() == FIRST_RUN and (number > 1 or _SHOWN.get() is not None)


def _set_aside(run: _SetAside) -> None:
    with suppress(InputError):  # On a full disk the run is still on the Runs page.
        session.store().change(_SetAside, lambda _: run)


def _way_back() -> Markup:
    aside = session.store().get(_SetAside)
    if (record := session.store().read(aside.run_id)) is None:
        return Markup()
    sentence = Markup(
        ' <span class="sc-muted">The tour uses the sample. Ending it takes you back to your own '
        "run: {}, at document {:,}.</span>"
    )
    return sentence.format(record.title or run_list.data_name(record.spec), aside.position)


def _go(number: int) -> None:
    if shown := _SHOWN.get():
        _SHOWN.set(shown._replace(number=0))  # so that the stop is set up even if it is this one
    else:
        _set_aside(_SetAside())  # A tour that was never ended has no claim on this one.
    session.follow(markup.address("Learn", tour=number))


def _end() -> None:
    aside = session.store().get(_SetAside)
    _SHOWN.clear()
    _set_aside(_SetAside())
    session.set_param("tour", None)
    if session.store().read(aside.run_id):
        session.open_run(aside.run_id)
        session.mark_used()
        session.follow(markup.address("Learn", at=aside.position))
