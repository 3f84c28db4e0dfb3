"""The home page. Start it with `semcat`, or `streamlit run app.py`."""

from semcat_core.ui import shell
from semcat_core.ui.home import sections

with shell.page("Home", "Watch semantic categories being learned from text."):
    sections.introduction()
    sections.learned_categories()
    sections.terms()
