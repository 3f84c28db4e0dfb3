"""Split one word into its senses."""

from semcat_core.ui import shell
from semcat_core.ui.components import corpus_features
from semcat_core.ui.senses import scores, sections, sources
from semcat_core.ui.widgets import elements, player

METHOD = r"""
Each use of the word becomes a vector, made from the ICA features of the words around it. The uses
are joined into a tree, the most alike first, and a cut through the tree gives the senses.

**paper** (Šimon & Hong 2007) puts the vectors of the four content words on each side next to one
another, with zeros for empty slots, and joins uses by complete linkage.

**best** adds up the context words' vectors, each at length 1 and weighted by
$\sqrt{\text{relevance} / \text{distance}}$, where relevance is its similarity to the word itself.
Each use is linked to its nearest, and two are alike if random walks from them go the same way.

The **suggested** number goes down the tree for as long as each fork has two sizeable branches
that are clearly unlike. It is a hint: read the uses, since a branch may be a topic and not a
sense. Induction has **failed**, in the paper's terms, if all clusters have the same majority sense.
One stray use can pass that test, so success also needs an ARI of 0.5 that is unlikely by chance.
"""

SECTIONS = {
    "Senses": sections.overview,
    "Every use": sections.every_use,
    "Evaluation": scores.evaluation,
}

SENTENCE = (
    "Another method, apart from the learners: it splits a word into senses, which may belong in "
    "different categories."
)

with shell.page("Senses", SENTENCE):
    player.pause()
    if corpus := corpus_features.corpus_of(player.load_run()):
        split = sources.controls(corpus, corpus_features.sidebar(corpus))
        if split:
            SECTIONS[elements.sections(list(SECTIONS))](split)
    elements.method(METHOD)
