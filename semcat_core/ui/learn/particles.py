"""The Learn page's view of the filter's particles."""

import streamlit as st

from semcat_core.figures.learn import genealogy
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.ui.widgets import elements, glossary, player
from semcat_core.ui.widgets.chart import chart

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
        now = int(view.snapshot(label).diagnostics["distinct_particles"])
        figures = {"Distinct particles": f"{now:,}", "Disputed documents": len(found.documents)}
        elements.stats(figures, glossary.TERMS)
        settled = found.documents[0] if len(found.documents) else view.position
        ancestors = plural(len(tree.survivors[0]), "particle")
        elements.text(
            f"All {int(tree.generations[-1].copies.sum()):,} particles descend from {ancestors} at "
            f"document {tree.first:,}. They agree on the first {settled:,} documents."
        )
        if not view.run.tracks[label].settings.revises:
            elements.text(glossary.explain("Sample impoverishment"), muted=True)
    with left:
        chart(genealogy.tree_chart(tree), "genealogy", "Each line is a hypothesis", revision=span)
    latest = found._replace(documents=found.documents[-_LISTED:], shares=found.shares[-_LISTED:])
    title = f"Disputed documents: the latest {len(latest.documents)}. Click a number for reasons."
    elements.table(genealogy.disagreement_table(view, label, latest), "disagreements", title)
