"""ESA and ONETA similarity, and grammar induction with them."""

from semcat_core.ui import shell
from semcat_core.ui.grammar import comparison, matching, scores, sources
from semcat_core.ui.widgets import elements

METHOD = r"""
$X$ has a row for each word and a column of length 1 for each background article, and $d$ holds a
text's word counts. **ESA** weights both by TF-IDF, and maps the text to $X^\top d$, its overlap
with each article. **ONETA** (McCrae & Cimiano 2014) takes the plain counts, and maps the text to

$$
y = (X^\top X)^{-1} X^\top d
$$

which is the mixture of articles that comes closest to the text, so each article maps to its own
axis. The similarity of two texts is the cosine of their vectors.

With more than $N_1$ articles, write $X = \begin{pmatrix} A & B \\ 0 & C \end{pmatrix}$, where $A$
holds the first $N_1$ articles and their words, and split $d$ likewise:

$$
y_2 = \mathrm{diag}(\lVert c_j \rVert^{-2})\, C^\top d_2 \qquad
y_1 = (A^\top A)^{-1} A^\top (d_1 - B y_2)
$$

A later article is then found only through words that none of the first $N_1$ has.

A fragment is **grounded** by putting each slot's first terminal in its place. **esa** and **oneta**
give it the rule of the most similar known fragment. **best** is not from the paper. It adds the
similarity of wording (words by their nearness to a slot, runs of letters, word pairs) and of slot
types to ONETA's, and scores the rules by kernel ridge regression on the known fragments: near 1
for one of a rule's own, near 0 for one like none of them.

**Weighted** scores are means over the rules, by their numbers of true fragments.
"""
SECTIONS = {
    "Two texts": comparison.two_texts,
    "Orthonormal topics": comparison.orthonormality,
    matching.ONE: matching.one_fragment,
    matching.MANY: matching.many_fragments,
    matching.GROWN: matching.grown_grammar,
    "Scores": scores.scores,
}

SENTENCE = (
    "Another method, apart from the learners: it sorts phrases by topic into a grammar's rules, "
    "which are categories of phrases."
)

with shell.page("Grammar", SENTENCE):
    sources.sidebar()
    SECTIONS[elements.sections(list(SECTIONS))]()
    elements.method(METHOD)
