"""One word, across all the models."""

from semcat_core.ui import shell
from semcat_core.ui.grammar import word_topics
from semcat_core.ui.senses import word_senses
from semcat_core.ui.widgets import elements, player
from semcat_core.ui.word import sections

METHOD = r"""
A word's **share** in a category is $P(k \mid w)$: for a learner that files documents, the part of
its mentions filed there. Its **hard category** is then the $k$ with the largest **strength**,
$P(w \mid k) \cdot P(k \mid w)$.

A word can move without being mentioned: when its category grows, when another particle is shown,
when earlier documents are filed again, or when a learner goes back over words that it had placed.
*why?* names the cause, and compares the word's own evidence just before and just after.

Near a tie it may flicker between two categories. *Next change of category* stops at every change,
and the table can pass over the short stays.
"""

with shell.page("Word", "Where one word is, how it got there and what it keeps company with."):
    view = player.timeline(sections.buttons)
    text = sections.chosen_word(view)
    section, label = sections.toolbar(
        view, ["History", "Documents", "Profile and senses", "Topics"]
    )
    if section == "Profile and senses":
        word_senses.word_section(view, text)
    elif section == "Topics":
        word_topics.word_section(text)
    elif text not in view.run.documents.target_numbers:
        sections.as_feature(view, label, text)
    elif section == "History":
        sections.history(view, label, text)
    else:
        sections.in_context(view, label, text)
    elements.method(METHOD)
