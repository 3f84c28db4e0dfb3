"""The axes of meaning that ICA finds in the corpus."""

from semcat_core.ui import component_features, components, player, shell, widgets

METHOD = r"""
Every content word is described by the words within a few places of it. The counts are weighted,
reduced by SVD, and then turned by **independent component analysis** (FastICA) until each axis is
as far from a bell curve as it gets: most words near 0, and a few far out. Those few are the
component's **label**. A word's **strength** on a component is in standard deviations.

**Sharpness** is the excess kurtosis, $E[s^4] - 3$, and numbers the components. **Coherence** is the
mean normalised PMI among a label's first ten words, from 0 (they never meet) to 1. The suggested
length of a label ends at its first cliff, or else where strengths fall to two thirds of the top's.

The method is Hong & Simon's (2007). They used log counts, about 6,000 words, and 100 or 1,000
components. The defaults here use PPMI and more words, which gives better senses.
"""

SECTIONS = {
    "Components": components.browse,
    "A word's profile": components.profile,
    "Scatter": components.scatter,
    "Dendrogram": components.word_tree,
    "ICA and SVD": components.against_svd,
    "Categories": components.categories,
}

with shell.page("Components", "Axes of meaning, each read from the words that stand out on it."):
    if corpus := component_features.corpus_of(player.load_run()):
        settings = component_features.sidebar(corpus)
        section = widgets.sections(list(SECTIONS))
        if section != "Categories":
            player.pause()
        shown = component_features.components(corpus, settings)
        components.cautions(shown)
        SECTIONS[section](corpus, shown)
        components.provenance(shown)
    widgets.method(METHOD)
