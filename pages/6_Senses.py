"""Split one word into its senses."""

from semcat_core.ui import (
    component_features,
    player,
    sense_scores,
    sense_sources,
    senses,
    shell,
    widgets,
)

METHOD = r"""
Each use of the word becomes a vector, made from the ICA features of the words around it. The uses
are joined into a tree, the most alike first, and a cut through the tree gives the senses.

**paper** (Hong & Simon 2007) puts the vectors of the four content words on each side next to one
another, with zeros for empty slots, and joins uses by complete linkage.

**best** adds up the context words' vectors, each at length 1 and weighted by
$\sqrt{\text{relevance} / \text{distance}}$, where relevance is its likeness to the word itself.
Each use is linked to its nearest, and two are alike if random walks from them go the same way.

The **suggested** number goes down the tree for as long as each fork has two sizeable branches
that are clearly unlike. It is a hint: read the uses, since a branch may be a topic and not a
sense. Induction has **failed**, in the paper's terms, if all clusters have the same majority sense.
"""

SECTIONS = {
    "Senses": senses.overview,
    "Every use": senses.every_use,
    "Evaluation": sense_scores.evaluation,
}

with shell.page("Senses", "One word's uses, clustered by their contexts into senses."):
    player.pause()
    if corpus := component_features.corpus_of(player.load_run()):
        split = sense_sources.controls(corpus, component_features.sidebar(corpus))
        if split:
            SECTIONS[widgets.sections(list(SECTIONS))](split)
    widgets.method(METHOD)
