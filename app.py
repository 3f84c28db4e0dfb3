"""The home page. Start it with `semcat`, or `streamlit run app.py`."""

from semcat_core.ui import shell
from semcat_core.ui.home import sections

with shell.page("Home", "Watch words find their categories, one sentence of text at a time."):
    sections.introduction()
    sections.playing_stage()
    sections.terms()
