"""The sections of the Categories page."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from semcat_core.figures import documents, markup
from semcat_core.figures.categories import cards as categories
from semcat_core.figures.categories import category_map, charts, reviewed
from semcat_core.figures.categories.cards import Profile
from semcat_core.figures.categories.fit import Fit
from semcat_core.figures.categories.judgements import Judgements
from semcat_core.figures.view import Category, View
from semcat_core.ui import session
from semcat_core.ui.categories import review
from semcat_core.ui.widgets import elements, glossary, naming
from semcat_core.ui.widgets.chart import chart
from semcat_core.ui.widgets.reveal import reveal
from semcat_core.ui.widgets.text_box import text_box

_MOST_CARDS = 120
_KEPT = ("search", "sort", "relevance")  # in the address when a card is opened


def _by_coherence(sign: int, profile: Profile, fit: Fit) -> float:
    coherence = fit.coherence(profile.category.number)
    return math.inf if coherence is None else sign * coherence


_SORTS: dict[str, Callable[[Profile, Fit], float | str]] = {
    "Size": lambda profile, _: -len(profile.category.members),
    "Least coherent": partial(_by_coherence, 1),
    "Most coherent": partial(_by_coherence, -1),
    "Purity": lambda profile, _: -(profile.purity or 0),
    "Documents": lambda profile, _: -profile.documents,
    "Number": lambda profile, _: profile.category.number,
    "Name": lambda profile, _: profile.category.name.lower(),
}


def unplaced_names(view: View, label: str) -> None:
    """The visitor's names that match none of this learner's categories here."""
    naming.unplaced(view.placement(label), lambda number: view.categories(label)[number].title)


def cards(view: View, label: str) -> None:
    """A card for each category, under the one that is open."""
    fit, judgements, relevance = (
        review.chosen_fit(view, label),
        Judgements(view, label),
        _relevance(),
    )
    found = _chosen_profiles(fit, relevance)
    if category := _addressed(view, label):
        _open_category(category, fit, judgements, relevance)
    kept: dict[str, Any] = {name: session.param(name) for name in _KEPT if session.param(name)}
    shown = [
        reviewed.card(profile, fit, judgements, marked={_search_text()}, **kept)
        for profile in found[:_MOST_CARDS]
    ]
    count = f"{len(found):,} categor{'y' if len(found) == 1 else 'ies'}."
    if len(found) > _MOST_CARDS:
        count += f" The first {_MOST_CARDS} are here, and all in the table."
    legend = Markup("{} {} do not belong with the rest. Click a title to name or judge one.")
    elements.text(legend.format(count, reviewed.INTRUDER.format("Intruders")), muted=True)
    elements.text(categories.cards(shown))


def table(view: View, label: str) -> None:
    """The same categories as a table to download."""
    fit = review.chosen_fit(view, label)
    found = _chosen_profiles(fit, _relevance())
    title = f"{view.title(label)}, document {view.position:,}"
    data = partial(reviewed.table, found, fit, Judgements(view, label))
    elements.table(reviewed.listing(found, fit), "categories", title, digits=2, data=data)


def against_gold(view: View, label: str) -> None:
    """The category × gold class heatmap."""
    if not view.run.scorer.has_gold:
        elements.notice("This run has no gold standard. Add one on the Data page.")
        return
    figure = charts.gold_heatmap(view, label)
    chart(figure, "categories-by-gold", "Words that each category shares with each gold class")
    elements.text(glossary.caveat(view.run.spec.data), muted=True)


def similarity_map(view: View, label: str) -> None:
    """The map, beside the members and the features of the category that was clicked on it."""
    category = _addressed(view, label) or next(iter(view.categories(label).values()))
    number, relevance = category.number, _relevance()
    left, right = st.columns(2)
    with left:
        chart(
            category_map.similarity_map(view, label, number),
            "map",
            "Categories with like features lie close. Click one.",
            on_click=partial(session.set_param, "category"),
            revision=label,
        )
    bars = {
        "Members": category_map.member_bars(view, label, number),
        "Features": category_map.feature_bars(view, label, number, relevance),
    }
    for column, (name, figure) in zip(right.columns(2), bars.items(), strict=True):
        with column:
            title, subject = f"{name} of #{number}", (label, number)
            chart(figure, name.lower(), title, on_click=elements.open_word, revision=subject)
    with st.sidebar:
        elements.choice(
            "Category",
            "category",
            list(view.categories(label)),
            format_func=lambda each: view.categories(label)[each].title,
            help="The one whose bars are shown.",
        )
        elements.text(markup.joined(["Open the card of", category.link(label)], " "))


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


def _relevance() -> float:
    with st.sidebar:
        return elements.choice(
            "Relevance λ",
            "relevance",
            [step / 10 for step in range(11)],
            default=categories.RELEVANCE,
            widget=st.select_slider,
            help=glossary.TERMS["Relevance"],
        )


def _chosen_profiles(fit: Fit, relevance: float) -> list[Profile]:
    with st.sidebar:
        text_box("Search", "search", "", "A member, feature, name or gold class.")
        sorts = [name for name in _SORTS if name != "Purity" or fit.view.run.scorer.has_gold]
        help = "Coherence is how alike a category's members are, pair by pair."
        sort = elements.choice("Sort by", "sort", sorts, help=help)

    wanted = _search_text()

    def matches(profile: Profile) -> bool:
        names = (profile.category.title, profile.gold_class or "")
        texts = (*names, *profile.category.members, *profile.features)
        return any(wanted in text.lower() for text in texts)

    found = filter(matches, categories.profiles(fit.view, fit.label, relevance=relevance))
    return sorted(found, key=lambda profile: _SORTS[sort](profile, fit))


def _addressed(view: View, label: str) -> Category | None:
    by_text = {str(number): category for number, category in view.categories(label).items()}
    return by_text.get(session.param("category"))


def _open_category(category: Category, fit: Fit, judgements: Judgements, relevance: float) -> None:
    view, label = fit.view, fit.label
    (profile,) = categories.profiles(view, label, [category.number], relevance, features=20)
    with st.container(border=True):
        with st.container(key="sc-open-category"):
            left, right = st.columns([3, 2])
            left.html(reviewed.card(profile, fit, judgements, whole=True))
            left.button("Close", on_click=session.set_param, args=("category", None))
            with right:
                naming.name_box("Name this category", view.placement(label), category.number)
                if category.members:
                    review.judgement_form(view, label, category)
            reveal("sc-open-category", (label, category.number))
        typical = categories.typical_documents(view, label, category.number)
        rows = documents.listing(view, label, typical).drop(columns="Category now")
        data = rows.drop(columns="Reasons", errors="ignore")
        elements.table(rows, "typical-documents", "Typical documents", height=260, data=data)
