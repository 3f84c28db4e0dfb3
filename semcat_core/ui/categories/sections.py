"""The sections of the Categories page."""

import streamlit as st

from semcat_core.figures import documents, markup
from semcat_core.figures.categories import cards as categories
from semcat_core.figures.categories import charts
from semcat_core.figures.categories.cards import Profile
from semcat_core.figures.view import View
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, glossary, naming
from semcat_core.ui.widgets.chart import chart
from semcat_core.ui.widgets.reveal import reveal
from semcat_core.ui.widgets.text_box import text_box

_MOST_CARDS = 120
_SORTS = {
    "Size": lambda profile: -len(profile.category.members),
    "Purity": lambda profile: -(profile.purity or 0),
    "Documents": lambda profile: -profile.documents,
    "Number": lambda profile: profile.category.number,
    "Name": lambda profile: profile.category.name.lower(),
}


def unplaced_names(view: View, label: str) -> None:
    """The visitor's names that match none of this learner's categories here."""
    naming.unplaced(view.placement(label), lambda number: view.categories(label)[number].title)


def cards(view: View, label: str) -> None:
    """A card for each category, under the one that is open."""
    found, relevance = _chosen_profiles(view, label)
    _open_category(view, label, relevance)
    search = {_search_text()}
    shown = [categories.card(profile, label, marked=search) for profile in found[:_MOST_CARDS]]
    more = ""
    if len(found) > _MOST_CARDS:
        more = f" The first {_MOST_CARDS} are here, and all in the table."
    count = f"{len(found)} categor{'y' if len(found) == 1 else 'ies'}"
    elements.text(f"{count}.{more} Click a title to name one or read its documents.", muted=True)
    elements.text(categories.cards(shown))


def table(view: View, label: str) -> None:
    """The same categories as a table to download."""
    rows = categories.table(_chosen_profiles(view, label)[0])
    elements.table(rows, "categories", f"{view.title(label)}, document {view.position:,}", digits=2)


def against_gold(view: View, label: str) -> None:
    """The category × gold class heatmap."""
    if not view.run.scorer.has_gold:
        elements.notice("This run has no gold standard. Add one on the Data page.")
        return
    figure = charts.gold_heatmap(view, label)
    chart(figure, "categories-by-gold", "Words that each category shares with each gold class")
    elements.text(glossary.caveat(view.run.spec.data), muted=True)


def similarity_map(view: View, label: str) -> None:
    """The map, on which a click opens a category."""

    def open_category(number: int) -> None:
        session.follow(markup.address("Categories", learner=label, category=number))

    title = "Categories with like features lie close. Click one to open it."
    chart(charts.similarity_map(view, label), "map", title, on_click=open_category)


def sizes(view: View, label: str) -> None:
    """The spread of cluster sizes, for every learner."""
    chart(charts.size_spread(view), "cluster-sizes", "Each dot is a cluster")


def flow(view: View, label: str) -> None:
    """Words flowing from this learner to another, or from its past to now."""
    others = [other for other in view.run.labels if other != label]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kinds = ["From an earlier document"]
        if others:
            kinds.insert(0, "To another learner")
        if elements.choice("Flow", "flow", kinds, width=240) == "To another learner":
            target = elements.choice("To", "to", others, format_func=view.title, width=240)
            figure = charts.flow(view, label, view, target)
        else:
            given = session.param("since")
            since = min(int(given[:12]), view.position) if given.isdecimal() else view.position // 2
            elements.controlled(
                st.slider,
                "Earlier document",
                "since",
                since,
                lambda new: session.set_param("since", new),
                min_value=0,
                max_value=view.position,
            )
            figure = charts.flow(view.at(since), label, view, label)
    chart(figure, "flow", "Each band is a group of words. Hover to read them.")


def _search_text() -> str:
    return session.param("search").strip().lower()


def _chosen_profiles(view: View, label: str) -> tuple[list[Profile], float]:
    with st.sidebar:
        text_box("Search", "search", "", "A member, feature, name or gold class.")
        sort = elements.choice("Sort by", "sort", list(_SORTS), help="The order of the categories.")
        relevance = elements.choice(
            "Relevance λ",
            "relevance",
            [step / 10 for step in range(11)],
            default=categories.RELEVANCE,
            widget=st.select_slider,
            help=glossary.TERMS["Relevance"],
        )

    wanted = _search_text()

    def matches(profile: Profile) -> bool:
        names = (profile.category.title, profile.gold_class or "")
        texts = (*names, *profile.category.members, *profile.features)
        return any(wanted in text.lower() for text in texts)

    found = filter(matches, categories.profiles(view, label, relevance=relevance))
    return sorted(found, key=_SORTS[sort]), relevance


def _open_category(view: View, label: str, relevance: float) -> None:
    by_text = {str(number): category for number, category in view.categories(label).items()}
    if not (category := by_text.get(session.param("category"))):
        return
    (profile,) = categories.profiles(view, label, [category.number], relevance, features=20)
    with st.container(border=True, key="sc-open-category"):
        left, right = st.columns([3, 1])
        left.html(categories.card(profile, label, members=len(category.members)))
        with right:
            naming.name_box("Name this category", view.placement(label), category.number)
            st.button("Close", on_click=session.set_param, args=("category", None))
        typical = categories.typical_documents(view, label, category.number)
        rows = documents.listing(view, label, typical).drop(columns="Category now")
        data = rows.drop(columns="Reasons", errors="ignore")
        elements.table(rows, "typical-documents", "Typical documents", height=260, data=data)
        reveal("sc-open-category", (label, category.number))
