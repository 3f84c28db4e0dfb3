"""The Word page's section on a word's topics."""

import streamlit as st

from semcat_core.figures import markup
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart


def word_section(word: str) -> None:
    """A word's top topics in the Grammar page's background. They do not depend on the run."""
    from semcat_core.figures.grammar.topics import PROJECTIONS, topic_bars
    from semcat_core.ui.grammar import sources

    topics = sources.topics()
    found = {method: topics.space.top_topics(word, method, 12) for method in PROJECTIONS}
    if found["esa"]:
        for column, (method, name) in zip(st.columns(2), PROJECTIONS.items(), strict=True):
            with column:
                figure = topic_bars(found[method], method)
                chart(figure, f"word-topics-{method}", f"Top topics by {name}", revision=word)
        more = markup.link("Compare it with another text.", "Grammar", a=word)
        sentence = "ESA finds the articles that use the word most, and ONETA those that explain it."
        elements.text(markup.joined([sentence, more], " "))
    else:
        elements.notice(f"“{word}” is no term of the background's articles, so it has no topics.")
    topics.describe()
