"""The Learn page's sidebar: which learners run, and with what settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from semcat_core.engine.presets import PRESETS
from semcat_core.engine.spec import MAX_LEARNERS, RunSpec
from semcat_core.learners.registry import MODELS
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, forms

_OWN = "Your own"


def sidebar() -> None:
    """Every change starts another run, at the same document. The one before stays in Runs."""
    spec = session.spec()
    with st.sidebar, st.container(gap="xsmall"):
        _presets(spec)
        for place, settings in enumerate(spec.learners):
            with st.expander(f"{place + 1}. {settings.title}"):
                forms.edit(settings, f"learner{place}", partial(_replace, spec, place))
                st.button(
                    "Remove",
                    key=f"remove{place}-{spec.key}",  # so that a second click finds no button
                    on_click=_replace,
                    args=(spec, place, None),
                    disabled=len(spec.learners) == 1,
                )
        elements.controlled(
            st.selectbox,
            "Add a learner",
            "add-learner",
            None,
            lambda model: _change(spec, learners=[*spec.learners, model]),
            options=list(MODELS),
            format_func=lambda model: MODELS[model].title,
            index=None,
            placeholder="Add a learner",
            label_visibility="collapsed",
            disabled=len(spec.learners) == MAX_LEARNERS,
        )
        with st.expander("Documents and seeds"):
            forms.edit(spec, "run", _change)
            if not spec.data.ready_made:
                change: Callable[[Any], None] = partial(_change_windows, spec)
                windows = spec.data.windows
                is_thinned = windows.thin_to or spec.order == "chronological"
                limit = "thin_to" if is_thinned and not windows.max_per_target else "max_per_target"
                forms.edit(windows, "windows", change, ["window", limit])


def _presets(spec: RunSpec) -> None:
    name = next((name for name, kind in PRESETS.items() if kind.learners == spec.learners), _OWN)
    elements.controlled(
        st.selectbox,
        "Learners",
        "preset",
        name,
        lambda name: _change(spec, learners=PRESETS[name].learners),
        options=[*PRESETS, _OWN] if name == _OWN else list(PRESETS),
        help="\n\n".join(f"**{name}.** {kind.description}" for name, kind in PRESETS.items()),
    )


def _replace(spec: RunSpec, place: int, settings: Any) -> None:
    kept = [settings] if settings else []
    _change(spec, learners=[*spec.learners[:place], *kept, *spec.learners[place + 1 :]])


def _change_windows(spec: RunSpec, windows: Any) -> None:
    _change(spec, data=spec.data.model_copy(update={"windows": windows}))


def _change(spec: RunSpec, **changes: Any) -> None:
    with session.complaining():
        new = spec.changed(**changes)
        if (new.data, new.order, new.order_seed) != (spec.data, spec.order, spec.order_seed):
            new = new.unforked()  # Its edits name documents of the old stream. It stays in Runs.
        session.start(new, at=session.position())
