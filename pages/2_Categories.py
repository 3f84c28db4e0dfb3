"""The categories that a learner has formed so far."""

from semcat_core.ui import categories, learners, player, shell, widgets

METHOD = r"""
A category's **members** are the words whose hard category it is, strongest first. Its **features**
are the context words of its documents, ranked by relevance:
$\lambda \log P(c \mid k) + (1 - \lambda) \log \frac{P(c \mid k)}{P(c)}$. Chinese Whispers learns no
features, so its cards show the pooled contexts of the members.

**Purity** is the share of the members, among those in the gold standard, that belong to the nearest
gold class. **Typical documents** are those whose words are most particular to the category. The
**map** keeps categories with similar features near each other; long distances on it mean little.
"""

SECTIONS = {
    "Cards": categories.cards,
    "Table": categories.table,
    "Against gold": categories.against_gold,
    "Map": categories.similarity_map,
    "Sizes": categories.sizes,
    "Flow": categories.flow,
}

with shell.page("Categories", "Each category's members and features, at this document."):
    view = player.timeline()
    section, label = learners.toolbar(view, list(SECTIONS))
    if learners.has_learned(view, label):
        SECTIONS[section](view, label)
    widgets.method(METHOD)
