"""The home page. Start it with `semcat`, or `streamlit run app.py`."""

from semcat_core.ui import home, shell

with shell.page("Home", "Watch semantic categories being learned from text."):
    home.introduction()
    home.learned_categories()
    home.terms()
