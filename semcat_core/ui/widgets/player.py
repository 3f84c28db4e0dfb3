"""The timeline control at the foot of a page, and playback."""

import time
from collections.abc import Callable

import streamlit as st

from semcat_core.engine import warm_up
from semcat_core.engine.run import Run
from semcat_core.engine.track import compile_kernels
from semcat_core.figures.view import View
from semcat_core.ui import session
from semcat_core.ui.widgets import browser, elements

_SPEEDS = (1, 3, 10, 100, 1000, 5000)  # documents a second
_FIRST_SPEED = 100
_LONGEST_FRAME = 0.5  # seconds of playback that one frame may cover


def timeline(more_buttons: Callable[[View], None] | None = None) -> View:
    """Show the player, learn up to the visitor's document, and return the run as it is there."""
    with st.bottom:
        run = load_run()
        if session.position() >= len(run):
            session.move_to(len(run))
            pause()
        view = View(run, session.position(), session.names())
        with st.container(gap=None):
            with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
                _buttons(view.position, len(run))
            with st.container(horizontal=True, vertical_alignment="center"):
                _slider(view.position, len(run))
                extra = st.container(horizontal=True, gap="xsmall", width="content")
        _learn(run, view.position)
        if more_buttons:
            with extra:
                more_buttons(view)
    return view


def load_run() -> Run:
    """The open run, with progress while its data loads. For pages that need no timeline."""
    with elements.work("data") as progress:
        return session.current_run(progress)


def prepare(run: Run) -> None:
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
    """Whether the run is moving on by itself."""
    return st.session_state.playing


def pause() -> None:
    """Stop playback."""
    st.session_state.playing = False


def jump(position: int) -> None:
    """Stop playback and go to a document."""
    pause()
    session.move_to(position)


def next_frame() -> None:
    """Have the browser ask for another frame. It comes last, when this one has been drawn."""
    data = {"playing": is_playing(), "gap": 1000 / _speed()}
    data["frame"] = time.monotonic() if is_playing() else 0
    with st.container(key="sc-ticker"):
        browser.mount("ticker", key="ticker", data=data, on_tick_change=_tick)


def _learn(run: Run, position: int) -> None:
    def give_up() -> None:
        jump(min(run.reached, position))

    with elements.work("learning", on_cancel=give_up) as progress, st.empty():
        if position:
            prepare(run)
        session.learn(run, progress)


def _buttons(position: int, end: int) -> None:
    def button(
        label: str, icon: str, action: Callable[[], None], off: bool, **more: object
    ) -> None:
        more |= {"icon": f":material/{icon}:"} if icon else {}
        st.button(label, key=f"player-{label}", on_click=action, disabled=off, **more)  # type: ignore[arg-type]

    def by(steps: int) -> Callable[[], None]:
        return lambda: jump(min(session.position() + steps, end))

    at_start, at_end = position == 0, position == end
    button("Reset", "first_page", lambda: jump(0), at_start)
    button("Back", "", by(-1), at_start, shortcut="Left")
    button("Step", "", by(1), at_end, shortcut="Right")
    button("Play", "play_arrow", _play, at_end or is_playing(), type="primary")
    button("Pause", "pause", pause, False)
    for steps in (10, 100, 1000):
        button(f"+{steps:,}", "", by(steps), at_end)
    button("To the end", "last_page", lambda: jump(end), at_end)
    elements.controlled(
        st.selectbox,
        "Speed",
        "player-speed",
        _speed(),
        lambda speed: st.session_state.update(speed=speed),
        options=_SPEEDS,
        format_func="{:,} a second".format,
        label_visibility="collapsed",
        width=155,
        filter_mode=None,
    )


def _slider(position: int, end: int) -> None:
    label = f'<div class="sc-position">Document <b>{position:,}</b> of {end:,}</div>'
    st.html(label, width=205)
    elements.controlled(
        st.slider,
        "Timeline",
        "player-timeline",
        position,
        jump,
        min_value=0,
        max_value=end,
        label_visibility="collapsed",
    )


def _speed() -> int:
    return st.session_state.get("speed", _FIRST_SPEED)


def _play() -> None:
    st.session_state.update(playing=True, ticked=time.monotonic())


def _tick() -> None:
    if is_playing():
        now = time.monotonic()
        elapsed = min(now - st.session_state.ticked, _LONGEST_FRAME)
        st.session_state.ticked = now
        session.move_to(session.position() + max(1, round(elapsed * _speed())))
