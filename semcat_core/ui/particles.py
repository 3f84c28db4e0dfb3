"""The Learn page's view of the filter's particles."""

import streamlit as st

from semcat_core.ui import glossary, widgets
from semcat_core.ui.chart import chart
from semcat_core.views import genealogy
from semcat_core.views.view import View

_SPANS = (10, 30, 100, 300)
_LISTED = 100


def family(view: View, label: str) -> None:
    """Hypotheses branching and dying, and the documents on which the living ones differ."""
    if not genealogy.has_particles(view, label):
        widgets.notice(f"{view.title(label)} keeps no family of particles. Choose the filter.")
        return
    found = genealogy.disagreements(view, label)
    left, right = st.columns([7, 3])
    with right:
        span = widgets.choice(
            "Look back", "span", _SPANS, default=30, format_func="{} documents".format,
            help="With very many distinct particles the plot covers fewer documents.",
        )  # fmt: skip
        tree = genealogy.trace(view, label, span)
        then, now = (len(tree.generations[end].copies) for end in (0, -1))
        figures = {"Distinct particles": f"{now:,}", "Disputed documents": len(found.documents)}
        widgets.stats(figures, glossary.TERMS)
        settled = found.documents[0] if len(found.documents) else view.position
        widgets.text(
            f"Of the {then:,} hypotheses at document {tree.first:,}, {len(tree.survivors[0]):,} "
            f"still have descendants. All the particles agree on the first {settled:,} documents."
        )
        widgets.text(glossary.explain("Sample impoverishment"), muted=True)
    with left:
        chart(genealogy.tree_chart(tree), "genealogy", "Each line is a hypothesis", revision=span)
    latest = found._make(part[-_LISTED:] for part in found)
    title = f"Disputed documents: the latest {len(latest.documents)}. Click a number for reasons."
    widgets.table(genealogy.disagreement_table(view, label, latest), "disagreements", title)
