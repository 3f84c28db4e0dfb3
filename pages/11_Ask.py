"""Put questions to the learners, and change their past."""

import streamlit as st

from semcat_core.ui import shell
from semcat_core.ui.ask import probe_table, side_by_side, what_if, wug
from semcat_core.ui.learn import stage
from semcat_core.ui.widgets import elements, player

METHOD = r"""
**The wug test** asks about a made-up word. Your sentence is lemmatised, filtered
and cut as the corpus was. Each learner then weighs it as if it were the next document, and is left
as it was. BayesCat uses the counts of the particle that is shown, and takes several mentions to
share one category. Chinese Whispers has no probabilities, so it gives each class's share of the
vote. **Surprisal** is $-\log_2$ of a probability.

A **fork** is a run with an edited past. Every other document keeps its random numbers, so the fork
is identical to its original up to the edit. After it, one changed choice can change many others,
as another seed does. So the two are compared beside that **seed noise**, and the test over seeds
asks whether forks differ from originals more than each differs from its own kind.

**Agreement** is adjusted mutual information (AMI): 1 for the same categories, and 0 by chance.
Categories are **matched** one to one, the largest overlap first, and a word has **moved** if its
two categories are not matched with each other.
"""

with shell.page("Ask", "Question the learners, or change their past."):
    view = player.controls()
    with st.container(key="sc-stage-tabs"):
        section = elements.sections(["Wug test", "Expects", "Probes", "What if", "Side by side"])
    pairing = None
    if section == "Wug test":
        wug.test(view)
    elif section == "What if":
        pairing = what_if.section(view)
    elif section == "Side by side":
        pairing = side_by_side.section(view)
    else:
        with st.bottom:
            player.learn(view)
        (wug.expectations if section == "Expects" else probe_table.section)(view)
    elements.method(METHOD)
    if section == "Wug test" or pairing:
        stage.feed(view, pairing)
