"""The axes of meaning that ICA finds in the corpus."""

from semcat_core.ui import shell
from semcat_core.ui.components import corpus_features, sections
from semcat_core.ui.widgets import elements, player

METHOD = r"""
Every content word is described by the words within a few places of it. The counts are weighted,
reduced by SVD, and then turned by **independent component analysis** (FastICA) until each axis is
as far from a bell curve as it gets: most words near 0, and a few far out. Those few are the
component's **label**. A word's **strength** on a component is in standard deviations.

**Sharpness** is the excess kurtosis, $E[s^4] - 3$, and numbers the components. **Coherence** is the
mean normalised PMI among a label's first ten words, from 0 (they never meet) to 1. The suggested
length of a label ends at its first cliff, or else where strengths fall to two thirds of the top's.

The method is Šimon & Hong's (2007). They used log counts, about 6,000 words, and 100 or 1,000
components. The defaults here use PPMI and more words, which gives better senses.
"""

SECTIONS = {
    "Components": sections.browse,
    "A word's profile": sections.profile,
    "Scatter": sections.scatter,
    "Dendrogram": sections.word_tree,
    "ICA and SVD": sections.against_svd,
    "Categories": sections.categories,
}

SENTENCE = (
    "Another method, apart from the learners: it finds axes of meaning, and some match a category."
)

with shell.page("Components", SENTENCE):
    if corpus := corpus_features.corpus_of(player.load_run()):
        settings = corpus_features.sidebar(corpus)
        section = elements.sections(list(SECTIONS))
        if section != "Categories":
            player.pause()
        shown = corpus_features.components(corpus, settings)
        sections.cautions(shown)
        SECTIONS[section](corpus, shown)
        sections.provenance(shown)
    elements.method(METHOD)
