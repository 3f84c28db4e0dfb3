"""The categories that a learner has formed so far."""

from semcat_core.ui import shell
from semcat_core.ui.categories import review, sections
from semcat_core.ui.widgets import elements, learner_choice, player

METHOD = r"""
A category's **members** are the words whose hard category it is, the most **central** first: those
whose contexts are most like the other members' and least like all other words'. The first three
name it. Its **features** are the context words of its documents, ranked by relevance:
$\lambda \log P(c \mid k) + (1 - \lambda) \log \frac{P(c \mid k)}{P(c)}$. For a learner that places
whole words, they are the pooled contexts of the members.

A word's **fit** to a category is its mean similarity to the other members, and **coherence** is the
members' mean fit. With a gold standard, two words have a similarity of 1 if they share a class, and
else 0. An **intruder** lacks its category's commonest class, and a **missing** word has that class
but is elsewhere. Without one, similarity is the cosine of two words' contexts, and a word that fits
another category better is an intruder in its own and missing from that one.

**Purity** is the share of the members, among those in the gold standard, that belong to the nearest
gold class. **Typical documents** are those whose words are most particular to the category. The
**map** keeps categories with similar features near each other; long distances on it mean little.
"""

SECTIONS = {
    "Cards": sections.cards,
    "Review": review.worst_words,
    "Table": sections.table,
    "Against gold": sections.against_gold,
    "Map": sections.similarity_map,
    "Sizes": sections.sizes,
    "Flow": sections.flow,
}

with shell.page("Categories", "Each category's members and features, at this document."):
    view = player.timeline()
    section, label = learner_choice.toolbar(view, list(SECTIONS))
    if learner_choice.has_learned(view, label):
        sections.unplaced_names(view, label)
        SECTIONS[section](view, label)
    elements.method(METHOD)
