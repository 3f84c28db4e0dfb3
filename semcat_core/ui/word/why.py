"""The Learn page's answer to "Why this category?", for any document that has been read."""

import streamlit as st
from markupsafe import Markup

from semcat_core.corpus.documents import FREE
from semcat_core.figures import documents, markup
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions
from semcat_core.figures.word.decisions import Weighing
from semcat_core.ui import session
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart

_MOST_ALTERNATIVES = 200


def reasons(view: View, label: str) -> None:
    """The lead of a document's category over an alternative, part by part."""
    settings = view.run.tracks[label].settings
    if not (settings.explains or settings.recounts):
        lack = f"{view.title(label)} gives no reasons for single documents."
        elements.notice(f"{lack} {settings.hint('explains')}")
        return
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        document, whose = _document(view), _whose(view, label)
    strip = Markup('<div class="sc-document"><div>{}</div><div class="sc-muted">{}</div></div>')
    words, source = (part(view.run, document - 1) for part in (documents.window, documents.source))
    st.html(strip.format(words, source))
    with controls:
        elements.text(documents.what_if_link("What if it had been otherwise?", document=document))
    weigh = Weighing.at_the_time if whose == "then" else Weighing.in_hindsight
    if not (weighing := weigh(view, label, document)):
        elements.notice(f"{view.title(label)} gave this document no category of its own.")
        return
    if not weighing.alternatives:
        elements.notice(f"The only choice was {weighing.title(weighing.decision.chosen)}.")
        return
    with controls:
        alternative = elements.choice(
            "Compared with",
            "rival",
            weighing.alternatives[:_MOST_ALTERNATIVES],
            format_func=weighing.title,
            width=300,
            help="The runner-up comes first.",
        )
    forced = view.run.documents.forced
    is_forced = forced is not None and forced[document - 1] != FREE and settings.can_be_forced
    elements.text(decisions.verdict(weighing, alternative, is_forced=is_forced))
    left, right = st.columns([4, 5])
    with left:
        chart(decisions.reasons_chart(weighing, alternative), "reasons", "What made the difference")
    with right:
        elements.table(
            decisions.reasons(weighing, alternative), "reasons-table", "Part by part", digits=2
        )
    elements.text(_basis(view, label, document, whose), muted=True)


def _document(view: View) -> int:
    """The document in the address if it has been read, and else the latest."""
    given = session.param("document")[:12]
    number = int(given) if given.isdecimal() and 0 < int(given) <= view.position else view.position

    def change(new: int) -> None:
        session.set_param("document", None if new == view.position else new)
        session.set_param("rival", None)

    elements.controlled(
        st.number_input,
        "Document",
        "why-document",
        number,
        change,
        min_value=1,
        max_value=view.position,
        width=150,
        help="Any document that has been read. At the latest one, this follows the timeline.",
    )
    return number


def _whose(view: View, label: str) -> str:
    settings = view.run.tracks[label].settings
    if settings.batch:
        return "now"
    if not (settings.recounts and (settings.has_particles or settings.revises)):
        return "then"
    names = {"then": "The one shown at the time", "now": "The one shown now"}
    return elements.choice(
        "Whose choice",
        "whose",
        list(names),
        format_func=names.get,
        width=240,
        help="The particle that was shown when the document was read may since have died out, "
        "and the survivor may have filed the document elsewhere.",
    )


def _basis(view: View, label: str, document: int, whose: str) -> Markup:
    """Whose choice this was, on which counts, and where the document is now."""
    settings = view.run.tracks[label].settings
    if whose == "then":
        basis = "This is the choice shown at the time, with the counts and names of that time."
        if settings.assigns == "words":
            basis += " This learner files the word, so all its documents up to this one count."
    elif settings.revises:
        basis = "This learner revises, so these are the counts of all the other documents now."
    else:
        basis = "This is the surviving particle's choice, with its own counts as they stood then."
    category = view.categories(label).get(int(view.snapshot(label).assignments[document - 1]))
    now = Markup(" The document is now in {}.").format(category.link(label)) if category else ""
    back = markup.link(f"Rewind to document {document:,}.", "Learn", learner=label, at=document)
    return Markup("{}{} {}").format(basis, now, back if document < view.position else "")
