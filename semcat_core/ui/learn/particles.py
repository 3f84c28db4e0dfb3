"""The Learn page's view of the filter's particles."""

import streamlit as st

from semcat_core.figures import markup
from semcat_core.figures.learn import genealogy
from semcat_core.figures.learn.beliefs import Belief
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.learners.bayescat.reporting import Ancestry
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, glossary, player
from semcat_core.ui.widgets.chart import chart
from semcat_core.ui.widgets.reveal import reveal

_SPANS = (10, 30, 100, 300)
_LISTED = 100


def family(view: View, label: str) -> None:
    """Hypotheses branching and dying, and the documents on which the living ones differ."""
    player.look_inside(view, label)
    if not genealogy.has_particles(view, label):
        elements.notice(f"{view.title(label)} keeps no family of particles. Choose the filter.")
        return
    found = genealogy.disagreements(view, label)
    left, right = st.columns([7, 3])
    with right:
        span = elements.choice(
            "Look back",
            "span",
            _SPANS,
            default=30,
            format_func="{} documents".format,
            help="With very many distinct particles the plot covers fewer documents.",
        )
        tree = genealogy.trace(view, label, span)
        last, diagnostics = tree.generations[-1], view.snapshot(label).diagnostics
        sizes = int(last.copies.sum()), last.effective_size, int(diagnostics["distinct_particles"])
        figures = {
            "Effective sample size": f"{sizes[1]:,.0f}",
            "Distinct particles": f"{sizes[2]:,}",
        }
        elements.stats(figures, glossary.TERMS)
        elements.text(genealogy.size_sentence(*sizes), muted=True)
        settled = found.documents[0] if len(found.documents) else view.position
        ancestors = plural(len(tree.survivors[0]), "particle")
        elements.text(
            f"All {int(tree.generations[-1].copies.sum()):,} particles descend from {ancestors} at "
            f"document {tree.first:,}. They agree on the first {settled:,} documents."
        )
        elements.text(
            markup.link("A lesson shows why particles die out.", "Lessons", lesson="dying")
        )
    typed = session.param("particle")[:9]
    is_open = typed.isdecimal() and int(typed) < len(last.copies)
    with left:
        chart(
            genealogy.tree_chart(tree, int(typed) if is_open else None),
            "genealogy",
            "Each line is a hypothesis. Click its end to see what it believes",
            revision=span,
            on_click=lambda entry: session.set_param("particle", entry),
        )
        chart(genealogy.size_chart(tree), "effective-size", "How evenly each document weighed them")
    _belief(view, label, last, is_open)
    latest = found._replace(documents=found.documents[-_LISTED:], shares=found.shares[-_LISTED:])
    title = f"Disputed documents: the latest {len(latest.documents)}. Click a number for reasons."
    elements.table(genealogy.disagreement_table(view, label, latest), "disagreements", title)


def _belief(view: View, label: str, last: Ancestry, is_open: bool) -> None:
    """The hypothesis at the end of one line. The numbers of the lines change with each document."""
    with st.container(border=True, key="sc-particle"):
        entry = elements.choice(
            "Particle",
            "particle",
            range(len(last.copies)),
            default=last.reported,
            format_func=lambda n: f"{n} (the one shown)" if n == last.reported else str(n),
            width=220,
        )
        belief = Belief.of(view, label, entry)
        count = len(belief.differences)
        elements.text(
            f"With its copies it has {belief.weight:.1%} of the weight. It files "
            f"{plural(count, 'document')} of {view.position:,} otherwise than the particle shown."
        )
        if count:
            elements.table(
                belief.difference_table(), "particle-differences", "Where it differs", height=220
            )
        elements.table(belief.categories(), "particle-categories", "Its categories", height=260)
        if is_open:
            reveal("sc-particle", (label, entry))
