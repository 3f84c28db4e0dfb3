"""The player at the foot of a page.

The browser owns the clock (stage/js/dashboard.js). It reports where it has come to rest, and in
playback as often as the page can be redrawn. When Python moves the run, the browser follows.
"""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from semcat_core.engine import warm_up
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.track import compile_kernels
from semcat_core.figures.view import View
from semcat_core.stage.standalone import chapters
from semcat_core.stage.times import time_axis
from semcat_core.ui import session
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets import browser, elements


class _Link(NamedTuple):
    """What the browser is known to know."""

    run: str = ""
    position: int | None = None  # None makes the browser go to Python's position
    jumps: int = 0  # how often Python has moved the run; a report from before the last is ignored
    serial: int = 0  # of the browser's latest report


_LINK = Slot("player-link", _Link())


def timeline(more_buttons: Callable[[View], None] | None = None) -> View:
    """Show the player, learn up to the visitor's document, and return the run as it is there."""
    view = controls()
    with st.bottom:
        extra = st.container(horizontal=True, gap="xsmall") if more_buttons else None
        learn(view)
    if more_buttons and extra:
        with extra:
            more_buttons(view)
    return view


def controls() -> View:
    """Show the player, and return the visitor's place. ``learn`` must come before any result."""
    with st.bottom:
        run = load_run()
        if session.position() >= len(run):
            session.move_to(len(run))
            pause()
        view, link = View(run, session.position(), session.names()), _LINK.get()
        if (link.run, link.position) != (run_key(run), view.position):
            _LINK.set(link := _Link(run_key(run), view.position, link.jumps + 1, link.serial))
        marked = chapters(view.names, len(run)).items()
        data = link._asdict() | {
            "length": len(run),
            "clock": time_axis(run.clock),
            "chapters": [{"position": at, "caption": caption} for at, caption in marked],
        }
        browser.mount_stage("player", "player", data, on_report_change=lambda: hear("player"))
    return view


def learn(view: View) -> None:
    """Learn up to the visitor's document, with progress if that takes a while."""

    def give_up() -> None:
        jump(min(view.run.reached, view.position))

    work = elements.work("learning", on_cancel=give_up)
    with st.container(key="sc-learning"), work as progress, st.empty():
        if view.position:
            prepare(view.run)
        session.learn(view.run, progress)


def run_key(run: SharedRun) -> str:
    """Tells the open run from any other, even from itself before one of its files was edited."""
    return f"{session.run_id()}-{run.token}"


def hear(key: str) -> None:
    """Take the report that the browser has left in a component's state."""
    report, link = st.session_state[key].get("report"), _LINK.get()
    if not report or report["serial"] <= link.serial:
        return
    _LINK.set(link := link._replace(serial=report["serial"]))
    if (report["run"], report["jumps"]) == (link.run, link.jumps) and link.position is not None:
        session.move_to(report["position"])
        session.PLAYING.set(bool(report["playing"]))
        _LINK.set(link._replace(position=session.position()))


def load_run() -> SharedRun:
    """The open run, with progress while its data loads. For pages that need no timeline."""
    with elements.work("data") as progress:
        return session.current_run(progress)


def prepare(run: SharedRun) -> None:
    """Have the run's learners compiled, saying so if that takes a while."""
    with st.spinner("Compiling the learners, which is needed only once…"):
        for track in run.tracks.values():
            if not track.settings.batch:
                warm_up.wait_for(track.settings.model)
                compile_kernels(track.settings)


def look_inside(view: View, label: str) -> None:
    """Before a learner's insides are shown. A saved run holds none, and has to replay."""
    with elements.work(f"inside-{label}") as progress:
        view.run.inspect(label, view.position, lambda learner: None, progress)


def is_playing() -> bool:
    """Whether the page is being redrawn for a run that is moving on by itself."""
    return session.PLAYING.get()


def pause() -> None:
    """Stop playback."""
    session.PLAYING.set(False)


def jump(position: int) -> None:
    """Stop playback and go to a document."""
    pause()
    session.move_to(position)
    _LINK.set(_LINK.get()._replace(position=None))


def next_frame() -> None:
    """Tell the browser that the page has been drawn, so it comes last."""
    data = {"serial": _LINK.get().serial, "position": session.position(), "playing": is_playing()}
    with st.container(key="sc-ticker"):
        browser.mount_stage("drawn", "drawn", data)
