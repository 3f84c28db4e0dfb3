"""Step the learners through the documents."""

import streamlit as st

from semcat_core.figures.documents import WHY
from semcat_core.ui import shell
from semcat_core.ui.learn import particles, sections, sidebar, stage
from semcat_core.ui.widgets import elements, glossary, learner_choice, player
from semcat_core.ui.word import why

METHOD = r"""
On the **stage** each dot is a word, in the island of its hard category, which is named by its most
central words. Only membership means anything: distances between islands do not. The marks above
the timeline are **landmarks**, changes that lasted; a diamond is a gold class being learned.

**Keys.** Space plays and pauses. ← and → step, with Shift by 1% of the run. Home and End go to the
ends, [ and ] to the landmarks, and G to the document's box. + and − change the speed, / finds a
word, P presents, and Escape lets go.

**BayesCat** files each document under one of $K$ categories. With $n$ documents so far, $n_k$ of
them in category $k$ and $n_{kt}$ of those about the target $t$, and with $m_k$ context words in
$k$, $m_{kc}$ of them the word $c$:

$$
p(k, \text{document}) = \frac{n_k + \alpha}{n + K\alpha} \cdot
\frac{n_{kt} + \beta}{n_k + V_t\beta} \cdot
\prod_{i} \frac{m_{kc_i} + \gamma + r_i}{m_k + V_c\gamma + i}
$$

Here $r_i$ counts earlier occurrences of $c_i$ in the same document, and $V_t$ and $V_c$ are the
sizes of the two vocabularies. The **particle filter** computes this for every pair of particle and
category, draws its next particles from those pairs, and shows the drawn pair with the most
probability. It never reconsiders a document, but the particle that it shows may change.

**Chinese Whispers** links each target to those with the most similar contexts (cosine of positive
PMI). After each document its target takes the class with the most weight among its neighbours, and
now and then the whole graph is rebuilt and clustered afresh.
"""

with shell.page("Learn", "Each dot is a word, and each island a learned category."):
    sidebar.sidebar()
    view = player.controls()
    with st.container(key="sc-stage-tabs"):
        section = elements.sections(["Watch", WHY, "Particles", "Scores"])
    if section != "Watch":
        with st.bottom:
            player.learn(view)
    if section == "Watch":
        stage.stage(view)
        stage.exact_figures(view)
        sections.leading_categories(view)
    elif section == "Scores":
        sections.scores(view)
    else:
        label = learner_choice.learner_choice(view, label_visibility="collapsed", width=260)
        if learner_choice.has_learned(view, label):
            (why.reasons if section == WHY else particles.family)(view, label)
    elements.text(glossary.caveat(view.run.spec.data), muted=True)
    elements.method(METHOD)
    if section == "Watch":
        stage.feed(view)
