"""The download menu of a table. A chart has the same menu in its own caption."""

import pandas as pd
import streamlit as st

from semcat_core.figures import export
from semcat_core.figures.export_latex import to_latex


def table_menu(
    shown: pd.DataFrame, key: str, *, digits: int = 3, data: export.Table | None = None
) -> None:
    """A menu that saves a table. ``key`` is unique on the page, and names the files.

    LaTeX has the table as it is shown, to ``digits`` decimals. CSV is never rounded. Where the
    shown cells are numbers written as text, such as "0.36 ± 0.02", ``data`` is the table that they
    were made from, and CSV has that instead.
    """

    def csv() -> bytes:
        table = shown if data is None else data
        return export.csv_file(table() if callable(table) else table)

    with st.popover("Download", type="tertiary"):
        for label, name, content in (
            ("CSV", f"{key}.csv", csv),
            ("LaTeX", f"{key}.tex", lambda: to_latex(shown, digits)),
        ):
            st.download_button(label, content, name, key=name, on_click="ignore", type="tertiary")
