"""The dashboard's own JavaScript, from static/, as Streamlit components."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_STATIC = Path(__file__).with_name("static")


@cache
def source(name: str) -> str:
    """The text of a file in static/."""
    return (_STATIC / name).read_text(encoding="utf-8")


def mount(name: str, **arguments: Any) -> Any:
    """Put the component that static/NAME.js defines on the page."""
    define = st.components.v2.component
    return define(f"semcat_{name}", js=source(f"{name}.js"), isolate_styles=False)(**arguments)
