"""One word, across all the models."""

from semcat_core.ui import grammar_word, player, senses_word, shell, widgets, word

METHOD = r"""
A word's **share** in a category is $P(k \mid w)$: the part of its mentions filed there. Its **hard
category** is the $k$ with the largest $P(w \mid k) \cdot P(k \mid w)$. So a word can move without
being mentioned: when its category grows, or when the filter comes to favour another particle.

Near a tie it may flicker between two categories. *Next change of category* stops at every change,
and the table can pass over the short stays.
"""

with shell.page("Word", "Where one word is, how it got there and what it keeps company with."):
    view = player.timeline(word.buttons)
    text = word.chosen_word(view)
    section, label = word.toolbar(view, ["History", "Documents", "Profile and senses", "Topics"])
    if section == "Profile and senses":
        senses_word.word_section(view, text)
    elif section == "Topics":
        grammar_word.word_section(text)
    elif text not in view.run.documents.target_numbers:
        word.as_feature(view, label, text)
    elif section == "History":
        word.history(view, label, text)
    else:
        word.in_context(view, label, text)
    widgets.method(METHOD)
