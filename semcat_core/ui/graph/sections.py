"""The sections of the Graph page."""

import numpy as np
import streamlit as st
from markupsafe import Markup

from semcat_core.engine import warm_up
from semcat_core.figures import markup
from semcat_core.figures.graph import drawing as graph_figure
from semcat_core.figures.graph import groups, overview, votes
from semcat_core.figures.graph import scene as graph_scene
from semcat_core.figures.graph.scene import Anchor, Replay, Scene
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.learners.base import UNMET
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.ui import session
from semcat_core.ui.graph import controls
from semcat_core.ui.widgets import elements, player
from semcat_core.ui.widgets.chart import chart

_SECTIONS = ("The run", "Replay and rewire")


def learner(view: View) -> str | None:
    """The Chinese Whispers learner to show. If the run has none, offer to add one."""
    labels = view.labels_of("whispers")
    if len(labels) > 1:
        with st.sidebar:
            hint = "This run has several Chinese Whispers learners, each with its own graph."
            return elements.choice("Learner", "learner", labels, format_func=view.title, help=hint)
    if not labels:
        elements.notice("The graph is that of Chinese Whispers, and this run has no such learner.")
        st.button("Add Chinese Whispers to the run", on_click=_add_whispers, type="primary")
    return next(iter(labels), None)


def controlled_scene(view: View, label: str) -> Scene:
    """Show the controls, and return what they ask for."""
    run, wiring, replay = view.run, None, None
    with st.spinner("Building the graph…"):
        warm_up.wait_for("whispers")
        player.look_inside(view, label)
        shown = graph_scene.graph_at(run, label, view.position)
    classes = groups.learner_groups(view, label)
    top = st.container()  # one for both rows, so that the chart below it is never rebuilt
    with (toolbar := top.container(horizontal=True, vertical_alignment="center")):
        section = elements.sections(_SECTIONS)
        word, depth = controls.word_box(view)
        st.space("stretch")
    if section != _SECTIONS[0]:
        with top.container(horizontal=True, vertical_alignment="center", gap="medium"):
            wiring = controls.wiring(shown)
            shown = shown.rewired(*wiring)
            replay = controls.sweep(shown)
        classes = groups.sweep_groups(view, replay.keys_after(replay.sweep))
    with toolbar:
        anchor = controls.anchor(view, shown, Anchor(view.position, wiring))
    with st.sidebar:
        colours = controls.colouring(view, label, classes)
        filters = controls.filters(colours, word, depth)
    if run.reached < anchor.position < len(run):
        with elements.work("layout") as progress:
            run.reach(anchor.position, progress)
    return Scene(view, label, shown, anchor, classes, colours, filters, replay)


def drawing(scene: Scene) -> None:
    """The graph, and beside it the chosen word. page.css makes both as tall as the window."""
    word, filters = scene.filters.word, scene.filters
    with st.spinner("Arranging the graph…"):
        figure = graph_figure.draw(scene)
    with st.container(horizontal=True, wrap=False):
        with st.container(gap="xxsmall"):
            chart(
                figure,
                "graph",
                _headline(scene),
                on_click=controls.choose_word,
                scroll_zoom=True,
                revision=(scene.label, scene.anchor, word, filters.depth, sorted(filters.groups)),
            )
            elements.text(_caption(scene), muted=True)
        if word is not None:
            with st.container(width=370, gap="xsmall", key="sc-graph-word"):
                _word(scene, word)


def clusters(scene: Scene) -> None:
    """The table of the colours' groups, and the download for Gephi."""
    st.sidebar.download_button(
        "Download GEXF",
        lambda: overview.gexf(scene),
        f"graph-{scene.view.position}.gexf",
        "application/xml",
        on_click="ignore",
        icon=":material/download:",
        disabled=not scene.view.position,
        help="For Gephi: every word that has been met and every "
        "edge, whatever the filters, with the classes, places and colours.",
    )
    if scene.view.position:
        elements.table(overview.group_table(scene), "graph-clusters", "Clusters")


def _headline(scene: Scene) -> str:
    view, given = scene.view, session.param("word").strip()
    if given and scene.filters.word is None:
        return f"“{given[:60]}” is not a target of this run, so it is not in the graph."
    if not view.position:
        return "Nothing has been read yet: the words wait in their places. Press Play, below."
    classes = f"{len(scene.classes.titles):,} class{'es' * (len(scene.classes.titles) != 1)}"
    if scene.replay:
        return _progress(scene, scene.replay, classes)
    return f"{classes}. {overview.coverage(scene)}"


def _progress(scene: Scene, replay: Replay, classes: str) -> str:
    """How far a replay has come, beside the run's own result."""
    view, own = scene.view, scene.graph.word_identities
    moved = np.sum(scene.classes.keys != replay.keys_after(max(replay.sweep - 1, 0)))
    here = [f"{plural(int(moved), 'word')} moved", classes] if replay.sweep else [classes]
    there = [f"{len(np.unique(own[own != UNMET])):,}"]
    if view.run.scorer.has_gold:
        here.append(f"AMI {overview.agreement(view, scene.classes.keys):z.2f}")
        there.append(f"{overview.agreement(view, own):z.2f}")
    sweep = f"Sweep {replay.sweep} of {len(replay.sweeps.orders)}"
    return f"{sweep}: {', '.join(here)} (the run has {' and '.join(there)})"


def _caption(scene: Scene) -> str:
    parts, anchor = [overview.coverage(scene)] if scene.replay else [], scene.anchor
    if scene.is_cut_short:
        parts.append("To see the words that are left out, find one or pick a cluster.")
    if not scene.is_neighbourhood:
        wired = (
            " with {} neighbours and {} weighting".format(*anchor.wiring) if anchor.wiring else ""
        )
        parts.append(f"The islands are the classes at document {anchor.position:,}{wired}.")
    if (scene.graph.labels[scene.drawn] == UNMET).any():
        parts.append("Hollow words have not been met yet.")
    if not scene.focus:
        parts.append("Click a word, drag to pan, and scroll to zoom in on more labels.")
    elif scene.is_neighbourhood:
        parts.append("Its neighbours are the inner ring, and a thicker edge is a stronger one.")
    return " ".join(parts)


def _word(scene: Scene, word: int) -> None:
    text = scene.words[word]
    with st.container(horizontal=True, vertical_alignment="center"):
        heading = Markup('<b style="font-size:1.25rem">{}</b> &nbsp;{}')
        elements.text(heading.format(text, markup.link("Open its page", "Word", word=text)))
        st.button("Close", on_click=controls.choose_word, args=[None], type="tertiary")
    if scene.graph.labels[word] == UNMET:
        first = votes.first_mention(scene, word)
        link = votes.document_link(scene, word, first)
        parts = ["It is first met at ", link, "."] if first else ["No document mentions it."]
        elements.notice(markup.joined(parts, ""))
        return
    vote = votes.latest_vote(scene, word)
    chip = scene.classes.chip(int(scene.classes.keys[word]))
    if vote.voters:
        elements.text(markup.joined(["It is in ", chip, ", by its vote ", vote.when, "."], ""))
        elements.table(votes.vote_table(scene, vote), "graph-vote", "The vote")
    else:
        elements.text(markup.joined(["It is in ", chip, ". It had no vote ", vote.when, "."], ""))
    if len(neighbours := votes.neighbour_table(scene, word)):
        elements.table(neighbours, "graph-neighbours", "Its neighbours now", height=2000)
    else:
        elements.text("It shares no context word with another target, so it has no edges.")


def _add_whispers() -> None:
    spec = session.spec()
    with session.complaining():
        session.start(
            spec.changed(learners=(*spec.learners, WhispersSettings())), session.position()
        )
