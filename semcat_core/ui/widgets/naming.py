"""Giving names to categories, components and senses, and listing those that have no place."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from semcat_core.engine.names import Id, Name, Placement
from semcat_core.figures import markup
from semcat_core.ui import session
from semcat_core.ui.widgets import elements

_SHOWN_WORDS = 12


def name_box(label: str, placement: Placement[Id], group: Id, placeholder: str = "") -> None:
    """A box for the visitor's name for one group. What is typed goes to the words shown now."""
    elements.controlled(
        st.text_input,
        label,
        f"name-{elements.key_of(group, placement.anchors[group].key)}",
        placement.text(group),
        lambda text: session.set_names(placement.naming(group, text)),
        placeholder=placeholder,
        max_chars=80,
        help="Your name stays with these words. It shows wherever they are together, on every "
        "page and in exports.",
    )


def unplaced(placement: Placement[Id], title_of: Callable[[Id], str]) -> None:
    """List the names that match nothing here, if any. Each can be moved or forgotten."""
    if not placement.unplaced:
        return
    with st.expander(f"Unplaced names ({len(placement.unplaced)})", key="unplaced-names"):
        elements.text(
            "Nothing here clearly matches the words that these names were given to, or another "
            "name matches better. Each shows again wherever its words are together.",
            muted=True,
        )
        for name in placement.unplaced:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                _row(placement, name, title_of)


def _row(placement: Placement[Id], name: Name, title_of: Callable[[Id], str]) -> None:
    words = ", ".join(name.words[:_SHOWN_WORDS]) + ("…" if len(name.words) > _SHOWN_WORDS else "")
    about = words or "named in an earlier release, which did not record its words"
    st.html(Markup('<b>{}</b> <span class="sc-muted">{}</span>').format(name.text, about))
    closest = placement.closest(name)
    free = [group for group in placement.anchors if group not in placement.placed]
    free.sort(key=lambda group: group != closest)

    def move(group: Id | None) -> None:
        if group is not None:
            session.set_names({name.key: ""} | placement.naming(group, name.text))

    elements.controlled(
        st.selectbox,
        "Move it to",
        f"move-{elements.key_of(name.key)}",
        None,
        move,
        options=free,
        format_func=lambda group: markup.clipped(title_of(group), 60),
        placeholder="Move it to…",
        label_visibility="collapsed",
        width=240,
    )
    elements.action("Forget", session.set_names, {name.key: ""}, type="tertiary")
