"""A line of text that the address keeps."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from semcat_core.ui import session
from semcat_core.ui.widgets import elements

_LONGEST = 5000  # characters


def text_box(
    label: str,
    name: str,
    default: str,
    help: str,
    width: int | Literal["stretch"] = "stretch",
    resets: Sequence[str] = (),
    *,
    visible: bool = True,
    may_be_empty: bool = False,
) -> str:
    """A box whose text is the parameter ``name``. A change drops the parameters in ``resets``.

    An emptied box goes back to the default, unless it ``may_be_empty``.
    """

    def change(text: str) -> None:
        session.set_param(name, text.strip() or (" " if may_be_empty else None))
        for other in resets:
            session.set_param(other, None)

    text = (session.param(name) or default).strip()[:_LONGEST]
    options = {"help": help, "width": width, "max_chars": _LONGEST}
    options["label_visibility"] = "visible" if visible else "collapsed"
    elements.controlled(st.text_input, label, f"text-{name}", text, change, **options)
    return text
