"""The sections of the Components page."""

import re
from collections.abc import Sequence
from functools import partial

import streamlit as st

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.language.tokens import word_key
from semcat_core.figures import markup
from semcat_core.figures.components import charts, tables
from semcat_core.figures.components.tables import Components
from semcat_core.senses.features import Features, kurtosis, label_length
from semcat_core.senses.vocabulary import lemma_of
from semcat_core.ui import session
from semcat_core.ui.components.word_profile import profile_tables, word_box
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets import elements, learner_choice, naming, player
from semcat_core.ui.widgets.chart import chart
from semcat_core.ui.widgets.text_box import text_box

_PAGE = 250  # components in one table
_MOST_WORDS, _AXES = 60, 5
_ORDERS = ("coherence", "sharpness")


def provenance(shown: Components) -> None:
    """What the components were found in."""
    features = shown.features
    elements.text(
        f"{features.count:,} components of {len(features.words):,} content words, each of which "
        f"occurs {features.frequencies[-1]:,} times or more.",
        muted=True,
    )


def cautions(shown: Components) -> None:
    """Any reason to doubt the components, and any names that match none of them."""
    for caution in shown.features.cautions:
        elements.notice(caution, "warning")
    naming.unplaced(shown.placement, shown.title)


def browse(corpus: Corpus, shown: Components) -> None:
    """One component as a picture, beside the list of them all."""
    is_whole = session.param("labels") == "whole"
    picture, rest = (None, st.container()) if is_whole else st.columns([9, 11])
    with rest:
        listed = _component_list(corpus, shown, is_whole)
    if picture and listed:
        with picture:
            _one_component(shown, listed[0])


def _component_list(corpus: Corpus, shown: Components, is_whole: bool) -> list[int]:
    """Show the search and its table, and return the components that are listed."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        help = "A word, a part of one, or a name that you gave."
        text = text_box("Search", "search", "", help, 190, ["component", "from"])
        by = elements.choice(
            "Sort by",
            "sort",
            _ORDERS,
            width=150,
            disabled=bool(text),
            help="Coherent: its top words occur together. Sharp: a few words stand far out.",
        )
        elements.choice(
            "Labels",
            "labels",
            ("brief", "whole"),
            width=130,
            help="Whole labels have up to 20 words at each pole, with their strengths.",
        )
        wanted = lemma_of(corpus, text) if text else ""
        found = tables.search(shown, wanted) if wanted else tables.ordered(shown, by)
        listed = _one_page(found)
    if not found:
        elements.notice(f"No label or name has “{text}” in it.", "warning")
        return []
    kept = {name: session.param(name) for name in ("search", "sort", "from") if session.param(name)}
    elements.table(
        tables.listing(shown, listed, whole=is_whole, **kept),
        "components",
        "The word's strongest first" if wanted in shown.features.numbers else "Click a number",
        digits=2,
        height=470,
        data=partial(tables.pole_table, shown, found),
    )
    return listed


def _one_page(found: list[int]) -> list[int]:
    if len(found) <= _PAGE:
        return found
    first = elements.choice(
        "Rows",
        "from",
        range(1, len(found) + 1, _PAGE),
        width=150,
        help="Which part of the list.",
        format_func=lambda n: f"{n:,} to {min(n + _PAGE - 1, len(found)):,}",
    )
    return found[first - 1 : first - 1 + _PAGE]


def _component_box(shown: Components, label: str, name: str, default: int) -> int:
    """A box for one component. Under other settings, the choice goes to the one with its words."""
    last: Slot[tuple[int, Sequence[str]]] = Slot(f"component-in-{name}", (0, ()))
    number, words = last.get()
    if session.param(name) == str(number) and not session.went_back():
        same = shown.matching(words, number - 1)
        session.set_param(name, None if same is None else same + 1)
    number = elements.choice(
        label,
        name,
        range(1, shown.features.count + 1),
        default=default + 1,
        format_func=lambda n: shown.title(n - 1),
        help="Type a number or a word to find one.",
    )
    last.set((number, shown.words(number - 1)))
    return number - 1


def _one_component(shown: Components, default: int) -> None:
    left, right = st.columns(2)
    with left:
        component = _component_box(shown, "Component", "component", default)
    with right:
        naming.name_box("Your name for it", shown.placement, component)
    length = label_length(shown.features.label(component))
    chart(
        charts.poles(shown.features, component),
        "component",
        f"The words at its two ends. The first {length} are its label.",
        on_click=elements.open_word,
        revision=shown.words(component),
    )


def profile(corpus: Corpus, shown: Components) -> None:
    """One word's components and its nearest words."""
    profile_tables(shown, lemma_of(corpus, word_box(corpus, shown)))


def scatter(corpus: Corpus, shown: Components) -> None:
    """Words on any two components: at first, on the two that are strongest for a word."""
    features, columns = shown.features, st.columns([1, 2, 2])
    with columns[0]:
        word = lemma_of(corpus, word_box(corpus, shown, resets=("x", "y")))
    first, second = features.profile(word)[:2].tolist()
    with columns[1]:
        across = _component_box(shown, "Across", "x", first)
    with columns[2]:
        up = _component_box(shown, "Up", "y", second)
    figure = charts.scatter(shown, across, up, [features.row(word)])
    title = "The strongest and the most frequent words, in standard deviations"
    chart(figure, "scatter", title, on_click=elements.open_word, revision=(across, up))


def word_tree(corpus: Corpus, shown: Components) -> None:
    """A dendrogram of chosen words."""
    if rows := _chosen_rows(corpus, shown):
        figure, title = charts.word_tree(shown.features, rows), "Alike words join early"
        chart(figure, "word-dendrogram", title, on_click=elements.open_word, revision=rows)


def against_svd(corpus: Corpus, shown: Components) -> None:
    """The same words before and after ICA turned the axes."""
    if not (rows := _chosen_rows(corpus, shown)):
        return
    elements.text(
        "SVD and ICA place the words alike, at the same distances. ICA only turns the axes, until "
        "few words stand out on each. That is what makes an axis readable."
    )
    for column, method in zip(st.columns(2), ("SVD", "IC"), strict=True):
        with column:
            _axes(shown.features, method, rows)


def _axes(features: Features, method: str, rows: list[int]) -> None:
    values, name = (features.svd, "SVD") if method == "SVD" else (features.strengths, "ICA")
    figure = charts.heatmap(features, method, rows, _AXES)
    chart(figure, f"words-{name}", f"{name}: the words on their strongest axes", revision=rows)
    elements.stats(
        {
            "Share of a word on its strongest axis": f"{tables.top_share(values, rows):.0%}",
            "Mean sharpness of all axes": f"{kurtosis(values).mean():.1f}",
        }
    )
    elements.table(tables.axis_labels(features, method, rows, _AXES), f"axes-{name}")


def _chosen_rows(corpus: Corpus, shown: Components) -> list[int]:
    """The rows of the words that the visitor lists, or none if there are fewer than two."""
    usual = " ".join(tables.example_words(shown))
    text = text_box("Words", "words", usual, f"Up to {_MOST_WORDS}, with spaces or commas.")
    given = list(dict.fromkeys(re.findall(r"[^\s,，、;]+", word_key(text, corpus.language))))
    if len(given) > _MOST_WORDS:
        elements.notice(
            f"Only the first {_MOST_WORDS} of {len(given):,} words are shown.", "warning"
        )
    lemmas = {word: lemma_of(corpus, word) for word in given[:_MOST_WORDS]}
    if unknown := [word for word in lemmas if lemmas[word] not in shown.features.numbers]:
        elements.notice(f"Too rare, or no content word: {', '.join(unknown)}.", "warning")
    rows = shown.features.rows(dict.fromkeys(lemmas.values()))
    if len(rows) < 2:
        elements.notice("Give at least two words that the corpus often uses.")
        return []
    return rows


def categories(corpus: Corpus, shown: Components) -> None:
    """The components that match each of a learner's categories, at the visitor's document."""
    view = player.timeline()
    label = learner_choice.learner_choice(view, width=240, help="Whose categories to match.")
    if not learner_choice.has_learned(view, label):
        return
    groups = [
        (markup.chip(link, found.colour), [lemma_of(corpus, word) for word in found.members])
        for found in view.categories(label).values()
        for link in [markup.link(found.title, "Categories", learner=label, category=found.number)]
    ]
    title = "Where each category's words are strongest, in standard deviations"
    elements.table(tables.matches(shown, groups), "category-components", title, digits=1)
