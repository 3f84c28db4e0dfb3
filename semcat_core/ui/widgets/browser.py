"""The dashboard's own JavaScript, as Streamlit components."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
import streamlit.components.v1

from semcat_core.stage.bundle import MODULES

_STATIC = Path(__file__).with_name("static")


@cache
def source(name: str) -> str:
    """The text of a file in static/."""
    return (_STATIC / name).read_text(encoding="utf-8")


def mount(name: str, **arguments: Any) -> Any:
    """Put the component that static/NAME.js defines on the page."""
    define = st.components.v2.component
    return define(f"semcat_{name}", js=source(f"{name}.js"), isolate_styles=False)(**arguments)


def mount_stage(export: str, key: str, data: Any, **callbacks: Any) -> None:
    """Put on the page one of the components that stage/js/dashboard.js exports."""
    settings = json.dumps({"folder": _stage_address(), "name": export})
    script = (MODULES / "loader.js").read_text("utf-8").replace('JSON.parse("{}")', settings)
    define = st.components.v2.component
    define(f"semcat_{export}", js=script, isolate_styles=False)(key=key, data=data, **callbacks)


@st.cache_resource(show_spinner=False)
def address_of(path: Path) -> str:
    """Have Streamlit serve a file's folder. The file's address changes when it does."""
    name = hashlib.sha256(path.read_bytes()).hexdigest()[:12]
    served = streamlit.components.v1.declare_component(name, path=path.parent)
    return f"component/{served.name}/{path.name}"


@st.cache_resource(show_spinner=False)
def _stage_address() -> str:
    """Have Streamlit serve the stage's modules, at an address that changes when they do."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(MODULES.iterdir())))
    served = streamlit.components.v1.declare_component(digest.hexdigest()[:12], path=MODULES)
    return f"component/{served.name}/"
