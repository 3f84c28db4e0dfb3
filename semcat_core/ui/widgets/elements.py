"""The pieces that pages are made of. Text given to them stays text."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, Literal, NoReturn

import pandas as pd
import streamlit as st
from markupsafe import Markup
from pydantic import TypeAdapter, ValidationError

from semcat_core.figures import export, markup
from semcat_core.progress import Progress
from semcat_core.ui import quota, session
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets.download import table_menu

_MOST_ROWS = 500
_PATIENCE, _REFRESH = 0.4, 0.1  # seconds before progress shows, and between its updates
_TEXTS = TypeAdapter(list[str])
_ASKING = Slot("asking", "")  # the key of the button that awaits confirmation


class Cancelled(Exception):
    """The work that the rest of the page needs was cancelled, or refused for now."""


def text(content: object, *, muted: bool = False) -> None:
    """A paragraph of plain text or of markup."""
    st.html(Markup('<div class="{}">{}</div>').format("sc-muted" if muted else "", content))


def notice(content: object, kind: Literal["info", "success", "warning", "error"] = "info") -> None:
    """A message in a coloured box."""
    role = "alert" if kind == "error" else "status"
    st.html(Markup('<div class="sc-notice sc-{}" role="{}">{}</div>').format(kind, role, content))


def stats(figures: Mapping[str, object], helps: Mapping[str, str] | None = None) -> None:
    """A row of labelled figures."""
    item = Markup('<div title="{}"><span class="sc-muted">{}</span><b>{}</b></div>')
    items = (item.format((helps or {}).get(name, ""), name, figures[name]) for name in figures)
    st.html(Markup('<div class="sc-stats">{}</div>').format(Markup("").join(items)))


def method(explanation: str) -> None:
    """The page's method and formulas, in Markdown of our own, folded away."""
    with st.expander("How it works", icon=":material/function:"):
        st.markdown(explanation)


def table(
    frame: pd.DataFrame,
    key: str,
    title: str = "",
    *,
    digits: int = 3,
    height: int = 420,
    data: export.Table | None = None,
) -> None:
    """A table that downloads as CSV and LaTeX. ``key`` is unique, and names the files.

    ``data`` is what the CSV holds, if the frame is only its presentation.
    """
    with st.container(gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom", key=f"sc-downloads-{key}"):
            st.html(Markup('<div class="sc-caption"><b>{}</b></div>').format(title))
            table_menu(frame, key, digits=digits, data=data)
        box = Markup('<div class="sc-scroll" style="max-height:{}px">{}</div>')
        st.html(box.format(height, markup.table(frame.head(_MOST_ROWS), digits)))
        if len(frame) > _MOST_ROWS:
            text(f"The first {_MOST_ROWS} of {len(frame):,} rows. Downloads have all.", muted=True)


def key_of(*meaning: object) -> str:
    """A part of a widget's key, made from what the widget is about."""
    return hashlib.sha256(ascii(meaning).encode()).hexdigest()[:12]


def action(label: str, act: Callable[..., object], /, *about: object, **options: Any) -> None:
    """A button that calls ``act(*about)``. An InputError from that becomes a message.

    The button is keyed by its label and ``about``, which should be plain values such as an id. So
    a late second click reaches the same object or nothing, and ``act`` must be safe to repeat.
    """
    options.setdefault("key", f"action-{key_of(label, *about)}")
    on_click: Callable[..., Any] = session.complaining()(act)
    st.button(label, on_click=on_click, args=about, **options)


def confirmed(
    label: str, question: str, answer: str, act: Callable[..., object], /, *about: object
) -> None:
    """As ``action``, but it first asks a question, with the buttons ``answer`` and "Keep it"."""
    key = key_of(label, *about)

    def agree(*about: object) -> None:
        _ASKING.clear()
        act(*about)

    if _ASKING.get() == key:
        st.html(Markup("<div>{}</div>").format(question), width=260)
        action(answer, agree, *about, type="primary")
        st.button("Keep it", key=f"keep-{key}", on_click=_ASKING.clear)
    else:
        action(label, _ASKING.set, key)


def controlled(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    /,
    **options: Any,
) -> Any:
    """A Streamlit widget that shows a value kept elsewhere, and reports changes to it.

    The browser knows an option by its label, so when the labels change the widget is a new one.
    """
    if label_of := options.get("format_func"):
        key = f"{key}-{key_of([label_of(option) for option in options['options']])}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return widget(label, key=key, on_change=lambda: on_change(st.session_state[key]), **options)


def choice(
    label: str,
    name: str,
    options: Sequence[Any],
    *,
    default: Any = None,
    sticky: bool = False,
    widget: Callable[..., Any] = st.selectbox,
    **more: Any,
) -> Any:
    """One of several options, kept in the address under ``name``.

    A ``sticky`` choice is still there when the visitor comes back from another page.
    """
    fallback = default if default in options else next(iter(options), None)
    wanted = session.sticky_param(name) if sticky else session.param(name)
    value = next((option for option in options if str(option) == wanted), fallback)
    controlled(
        widget,
        label,
        f"choice-{name}",
        value,
        lambda new: session.set_param(name, new),
        options=options,
        **more,
    )
    return value


def choices(
    label: str, name: str, options: Sequence[str], default: Sequence[str], **more: Any
) -> list[str]:
    """Any number of options, kept in the address under ``name`` as a sticky JSON list."""
    try:
        given = _TEXTS.validate_json(session.sticky_param(name))
        chosen = [option for option in given if option in options]
    except ValidationError:  # There is none.
        given, chosen = [], list(default)
    if given and not chosen:  # They were chosen among other options.
        chosen = list(default)

    def keep(new: list[str]) -> None:
        session.set_sticky_param(name, json.dumps(new, ensure_ascii=False))

    key = f"choices-{name}-{key_of(*options)}"
    controlled(st.multiselect, label, key, chosen, keep, options=options, **more)
    return chosen


def sections(names: Sequence[str]) -> str:
    """Tabs, of which only the open one is computed. It is kept in the address."""
    widget = st.segmented_control
    return choice("Show", "tab", names, widget=widget, required=True, label_visibility="collapsed")


def open_word(word: str) -> None:
    """A chart's ``on_click`` for points whose ``customdata`` is a word."""
    session.follow(markup.address("Word", word=word))


def cancelled(key: str) -> Slot[bool]:
    """Whether the visitor cancelled the ``work`` with this key. Clear it to start again."""
    return Slot(f"cancelled-{key}", False)


@contextmanager
def work(key: str, on_cancel: Callable[[], None] | None = None) -> Iterator[Progress]:
    """A progress callback for long work. After a moment it shows a bar and a Cancel button.

    Any click interrupts the work at its next report. After Cancel the page stops here and offers
    to start again, unless ``on_cancel`` makes the work unnecessary.
    """
    is_cancelled, place = cancelled(key), st.empty()

    def stop(reason: str) -> NoReturn:
        with place.container():
            notice(reason)
            st.button("Start again", key=f"again-{key}", on_click=is_cancelled.clear)
        raise Cancelled

    if is_cancelled.get():
        stop("Cancelled.")
    due, bar, cleanup = time.monotonic() + _PATIENCE, None, ExitStack()

    def cancel() -> None:
        is_cancelled.set(True)

    def report(fraction: float, message: str) -> None:
        nonlocal due, bar
        if time.monotonic() < due:
            return
        if bar is None:
            cleanup.enter_context(quota.long_work())
            cleanup.callback(place.empty)
            row = place.container(horizontal=True, vertical_alignment="center")
            bar = row.empty()
            row.button("Cancel", key=f"cancel-{key}", on_click=on_cancel or cancel)
        bar.html(markup.meter(fraction, message))
        due = time.monotonic() + _REFRESH

    try:
        with cleanup:
            yield report
    except quota.TooBusy as refusal:
        stop(str(refusal))
