"""The Grammar page's sections on topics: two texts, and the articles against each other."""

from collections.abc import Iterable

import streamlit as st

from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.grammar import topics as views
from semcat_core.ui.grammar import sources
from semcat_core.ui.grammar.sources import Topics
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart
from semcat_core.ui.widgets.text_box import text_box

_LINKED_WORDS = 30
_EXAMPLES = "coffee, tea, caffeine", "brewed drinks"
_ADVICE = (
    "ESA finds texts alike if the same articles use their words. ONETA is strict: texts with no "
    "word in common mostly score near 0, or below."
)
_HELP = {
    "Word overlap": "The cosine of the two texts' word counts.",
    "ESA": "The cosine of how much each text overlaps with each article.",
    "ONETA": "The cosine of the mixtures of articles that come closest to each text.",
}


def unknown_words(topics: Topics, texts: Iterable[str]) -> None:
    """Say which words add nothing to the topics, and which texts therefore have none."""
    for text in dict.fromkeys(texts):
        if not topics.space.count([text]).nnz:
            elements.notice(f"“{text}” has no word that an article has, so it has no topics.")
        elif unknown := topics.space.unknown_words(text):
            words = markup.words(unknown[:_LINKED_WORDS])
            elements.notice(markup.joined(["In no article, and so in no topic:", words], " "))


def two_texts() -> None:
    """The similarity of two texts, and the topics behind it."""
    left, right, result = st.columns(3, vertical_alignment="bottom")
    with left:
        first = text_box("First text", "a", _EXAMPLES[0], "A word, a phrase or a paragraph.")
    with right:
        second = text_box("Second text", "b", _EXAMPLES[1], "The text to compare it with.")
    topics = sources.topics()
    with result:
        cosines = views.similarities(topics.space, first, second)
        elements.stats({name: markup.shown(value) for name, value in cosines.items()}, _HELP)
    unknown_words(topics, [first, second])
    method = elements.choice(
        "Topics by",
        "topics-by",
        list(views.PROJECTIONS),
        format_func=views.PROJECTIONS.get,
        widget=st.radio,
        horizontal=True,
        label_visibility="collapsed",
    )
    if topics.space.count([first, second]).nnz:
        figure = views.comparison_bars(topics.space, first, second, method)
        title = f"The articles that each text is most like, by {views.PROJECTIONS[method]}"
        chart(figure, "text-topics", title, revision=(first, second, method))
    terms = list(dict.fromkeys(topics.space.terms(f"{first} {second}")))[:_LINKED_WORDS]
    elements.text(markup.joined(["Counted as ", markup.words(terms), ". ", _ADVICE], ""))
    topics.describe()


def orthonormality() -> None:
    """Related articles against each other under ESA, ONETA, and ONETA with a smaller N₁."""
    topics = sources.topics()
    space = topics.space
    left, right = st.columns([2, 1])
    with left:
        # The commonest words are in many articles, whatever the background.
        start = "cat" if topics.is_sample else " ".join(space.background.commonest_terms(3))
        about = text_box("Articles about", "about", start, "Those most like this text are shown.")
    with right:
        sizes = sorted({max(space.n1 // part, 1) for part in (500, 50, 10, 2)})
        help = "Fewer articles are made exactly orthonormal, which is quicker to fit."
        small = elements.choice("Smaller N₁", "n1", sizes, default=space.n1 // 50, help=help)
    articles = views.related_articles(space, about)
    if len(articles) < 2:
        raise InputError(f"Fewer than two articles have a word of “{about}”. Try another text.")
    smaller = topics.results.get(("n1", small), lambda progress: space.with_n1(small, progress))
    overlaps = {"ESA": views.Overlap.of(space, articles, "esa")} | {
        f"ONETA, N₁ = {each.n1:,}": views.Overlap.of(each, articles, "oneta")
        for each in (space, smaller)
    }
    figure = views.overlap_heatmaps([space.titles[n] for n in articles], overlaps)
    chart(figure, "article-cosines", "How alike the articles' topic vectors are", revision=about)
    elements.table(
        views.overlap_table(overlaps), "orthonormality", "Orthonormal would be 0, 0 and 1"
    )
    inside = [sum(article < n1 for article in articles) for n1 in (space.n1, small)]
    elements.text(
        "Under ESA, articles look alike for sharing some words. ONETA gives each of the first N₁ "
        f"an axis of its own, and approximates the rest. Of those shown, the first {inside[0]} are "
        f"exact at N₁ = {space.n1:,} and {inside[1]} at N₁ = {small:,}."
    )
    topics.describe()
