"""The Ask page's section for a whole table of probes."""

import streamlit as st

from semcat_core.corpus.probes import Probe, read_probes
from semcat_core.figures.ask.responses import respond
from semcat_core.figures.view import View
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements, learner_choice, player, uploads

_PURPOSE = "probes"
_SEEDS = (1, 3, 5, 10, 20)
_NOTES = 8
_EXAMPLES = [
    Probe("barks", "wug", ("The wug barked and wagged its tail.",), ("mammal", "bird", "fruit")),
    Probe(
        "nests",
        "wug",
        ("A wug nests in trees.", "The wug has bright feathers."),
        ("mammal", "bird", "fruit"),
    ),
    Probe("ripens", "wug", ("A ripe wug is sweet and juicy.",), ("mammal", "bird", "fruit")),
]
_ABOUT = (
    "Give a table with the columns word and sentence. Rows with the same value in a column called "
    "probe add up. A column called options lists the responses on offer, with semicolons between "
    "them: gold classes, or words to go beside. Without it, they are all the gold classes."
)

_responses = Memo(8)


def section(view: View) -> None:
    """Probabilities and surprisals, to set beside people's responses."""
    if path := uploads.kept(_PURPOSE, "Probes"):
        asked = read_probes(path)
    else:
        left, right = st.columns(2, vertical_alignment="center")
        with left:
            elements.text(_ABOUT)
        with right:
            uploads.ask(_PURPOSE, "A table of probes", read_probes)
        if not view.run.spec.data.is_sample:
            return
        asked = _EXAMPLES
        examples = " · ".join(f"{probe.name}: {' '.join(probe.sentences)}" for probe in asked)
        elements.text(f"Until then, here are three examples. {examples}", muted=True)
    if not view.position:
        learner_choice.has_learned(view, view.run.labels[0])
        return
    help = "Each further seed is another run, learned up to this document."
    seeds = elements.choice("Seeds", "seeds", _SEEDS, width=120, help=help)
    key = player.run_key(view.run), view.position, tuple(asked), seeds, tuple(view.names.items())
    found = _responses.get(key, lambda progress: respond(view, asked, seeds, progress))
    if len(found.responses):
        means = found.means()
        shown = means if seeds > 1 else means.drop(columns=["seeds", "low", "high"])
        elements.table(
            shown, "responses", "Each response's probability, and its surprisal in bits", height=330
        )
        with st.expander("Each seed's responses"):
            elements.table(found.responses, "responses-by-seed")
    with st.expander("Each probe's likeliest categories", expanded=not len(found.responses)):
        elements.table(found.answers, "answers")
    more = (
        f" There are {len(found.notes) - _NOTES:,} more notes." if len(found.notes) > _NOTES else ""
    )
    if found.notes:
        elements.notice(" ".join(found.notes[:_NOTES]) + more)
