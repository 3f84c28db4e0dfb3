"""What every page has: the menu, the heading, the visitor's run and plain errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import streamlit as st
from markupsafe import Markup

from semcat_core.engine import warm_up
from semcat_core.engine.presets import FIRST_RUN
from semcat_core.errors import InputError
from semcat_core.learners.plugins.loading import load_plugins
from semcat_core.storage import DASHBOARD
from semcat_core.ui import session, visitors
from semcat_core.ui.home import tour
from semcat_core.ui.widgets import browser, elements, player

# The pages with their icons, grouped by what people come to do.
_MENU = {
    "": {"Home": "home", "Lessons": "school"},
    "Watch": {
        "Learn": "play_circle",
        "Graph": "hub",
        "Categories": "category",
        "Word": "match_word",
    },
    "Ask and study": {"Ask": "help", "Compare": "science"},
    "My data": {"Data": "database", "Runs": "folder_open"},
    "Words and grammar": {
        "Components": "equalizer",
        "Senses": "call_split",
        "Grammar": "account_tree",
    },
}
_FILES = {"Home": "app.py"} | {
    path.stem.partition("_")[2]: f"pages/{path.name}" for path in DASHBOARD.glob("pages/*_*.py")
}


@contextmanager
def page(name: str, sentence: str) -> Iterator[None]:
    """Frame a page. ``sentence`` says what it shows. An InputError inside becomes one line."""
    st.set_page_config(f"{name} · SemCat", "🐈", "wide", initial_sidebar_state=270)
    style = browser.source("page.css")
    # The style sheet comes with the first thing that is drawn, so that nothing shows without it.
    head = Markup('<div class="sc-head"><style>{}</style><h1>{}</h1><p>{}</p></div>')
    st.html(head.format(Markup(style), "SemCat" if name == "Home" else name, sentence))
    with session.complaining("The plug-in stays as it was before its last edit. "):
        load_plugins()
    session.init_session()
    _follow_link()
    with st.container(key="sc-hidden"):
        data = {"cookie": f"{visitors.COOKIE}={visitors.visitor()}", "css": style}
        browser.mount("links", key="links", data=data, on_followed_change=_on_link)
    _menu(name)
    with st.container(key="sc-notices"):  # always there, so that nothing below it is rebuilt
        if message := session.ERROR.pop():
            elements.notice(message, "error")
        _guide()
    try:
        yield
    except InputError as error:
        player.pause()
        elements.notice(str(error), "error")
    except elements.Cancelled:
        player.pause()
    session.write_address()
    player.next_frame()
    warm_up.start_soon()


def _menu(current: str) -> None:
    link = Markup(
        '<a class="sc-link{}" href="{}"><span class="sc-icon" data-icon="{}"></span>{}</a>'
    )
    items = []
    for group, pages in _MENU.items():
        items.append(Markup("<small>{}</small>").format(group) if group else Markup())
        for name, icon in pages.items():
            here = " sc-here" if name == current else ""
            items.append(link.format(here, name.replace("Home", "./"), icon, name))
    with st.sidebar:
        st.html(Markup('<nav class="sc-menu">{}</nav>').format(Markup().join(items)))


def _guide() -> None:
    try:
        if address := tour.banner():
            session.follow(address)
            _follow_link()
    except InputError as error:
        elements.notice(str(error), "error")
    except elements.Cancelled:
        player.pause()


def _on_link() -> None:
    session.follow(st.session_state.links.followed)


def _follow_link() -> None:
    """Open the page of a link that was clicked, without the reload that would end the session."""
    address = session.FOLLOWING.pop()
    if not (address and isinstance(address, str)):
        return
    parts = urlsplit(address)
    parameters = dict(parse_qsl(parts.query))
    if learner := session.param("learner"):
        parameters.setdefault("learner", learner)
    player.pause()
    if parameters.pop("spec", None):  # Only the home page's links name a run, and always this one.
        with session.complaining():
            session.start(FIRST_RUN)
    session.move_to_text(parameters.pop("at", ""))
    st.switch_page(_FILES.get(parts.path, "app.py"), query_params=parameters)
