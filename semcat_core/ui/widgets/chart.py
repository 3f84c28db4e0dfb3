"""The chart that every page uses.

``st.plotly_chart`` is rebuilt whenever its figure changes, which blanks it and loses the zoom.
This one is updated in place, and has a menu that saves it as SVG or PNG, or its table as CSV.
"""

import re
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import plotly
import plotly.graph_objects as go
import streamlit as st
import streamlit.components.v1

from semcat_core.figures import export
from semcat_core.ui.widgets import browser


def chart(
    figure: go.Figure,
    key: str,
    title: str = "",
    *,
    on_click: Callable[[Any], None] | None = None,
    revision: object = "",
    scroll_zoom: bool = False,
) -> None:
    """Draw a figure. ``key`` is unique on the page, and names the downloaded files.

    The figure's CSV is the table that ``export.with_table`` attached to it.
    ``on_click`` gets the ``customdata`` of a clicked point before the page runs again. The zoom
    lasts until ``revision`` changes. The layout's ``meta`` may hold changes for a saved picture.
    """
    slot = "chart-" + re.sub(r"[\W_]+", "-", key)

    def clicked() -> None:
        if on_click and st.session_state[slot].click:
            on_click(st.session_state[slot].click["value"])

    def table_wanted() -> None:
        st.session_state[f"{slot}-wanted"] = st.session_state[slot].csv

    tables = export.table_names(figure)

    data: dict[str, Any] = {
        "figure": figure.to_json(validate=False),
        "plotly": _plotly_address(),
        "name": key,
        "title": title,
        "height": figure.layout.height or 320,
        "revision": f"{key} {revision}",
        "clickable": on_click is not None,
        "scrollZoom": scroll_zoom,
        "tables": tables,
    }
    if (wanted := st.session_state.pop(f"{slot}-wanted", None)) in data["tables"]:
        table = export.figure_table(figure, wanted)
        name = key if wanted == "data" else f"{key}-{wanted}"
        data["csv"] = {"id": uuid.uuid4().hex, "name": name, "text": export.to_csv(table)}
    browser.mount("chart", key=slot, data=data, on_click_change=clicked, on_csv_change=table_wanted)


@st.cache_resource(show_spinner=False)
def _plotly_address() -> str:
    """Have Streamlit serve the plotly package's own script, so that no network is needed."""
    folder = Path(plotly.__file__).with_name("package_data")
    served = streamlit.components.v1.declare_component("plotly", path=folder)
    return f"component/{served.name}/plotly.min.js"
