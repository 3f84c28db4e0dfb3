"""The sections of the Graph page."""

import numpy as np
import streamlit as st
from markupsafe import Markup

from semcat_core.engine import warm_up
from semcat_core.figures import markup
from semcat_core.figures.graph import groups, overview, votes
from semcat_core.figures.graph import scene as graph_scene
from semcat_core.figures.graph.scene import Replay, Scene
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.learners.base import UNMET
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.stage.graph import describe
from semcat_core.ui import session
from semcat_core.ui.graph import controls
from semcat_core.ui.learn import stage
from semcat_core.ui.widgets import browser, elements, player

_SECTIONS = ("The run", "Replay and rewire")


def learner(view: View) -> str | None:
    """The Chinese Whispers learner to show. If the run has none, offer to add one."""
    labels = [label for label, track in view.run.tracks.items() if track.settings.has_graph]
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
        warm_up.wait_for(run.tracks[label].settings.model)
        player.look_inside(view, label)
        shown = graph_scene.graph_at(run, label, view.position)
    classes = groups.learner_groups(view, label)
    top = st.container()  # one for both rows, so that the chart below it is never rebuilt
    with top.container(horizontal=True, vertical_alignment="center"):
        section = elements.sections(_SECTIONS)
        word, depth = controls.word_box(view)
    if section != _SECTIONS[0]:
        with top.container(horizontal=True, vertical_alignment="center", gap="medium"):
            wiring = controls.wiring(shown)
            shown = shown.rewired(*wiring)
            replay = controls.sweep(shown)
        classes = groups.sweep_groups(view, replay.keys_after(replay.sweep))
    with st.sidebar:
        colours = controls.colouring(view, label, classes)
        filters = controls.filters(colours, word, depth)
    return Scene(view, label, shown, classes, colours, filters, replay)


def drawing(scene: Scene) -> None:
    """The graph, and beside it the chosen word. stage.css makes both as tall as the window."""
    word = scene.filters.word
    data = stage.film_of(scene.view) | {"scene": describe(scene, _headline(scene))}
    with st.container(horizontal=True, wrap=False):
        with st.container(gap="xxsmall"):
            browser.mount_stage("graph", "graph", data, on_word_change=_choose_clicked_word)
            elements.text(_caption(scene), muted=True)
        if word is not None:
            with st.container(width=370, gap="xsmall", key="sc-graph-word"):
                _word(scene, word)
    stage.exact_figures(scene.view)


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
        return "Nothing has been read yet. Press Play, below."
    count = len(scene.classes.titles)
    classes = "1 class" if count == 1 else f"{count:,} classes"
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
    parts = [overview.coverage(scene)] if scene.replay else []
    if scene.is_neighbourhood:
        parts.append("Its neighbours are the inner ring, and a thicker edge is a stronger one.")
    else:
        parts.append("Each island is a class. Click a word, drag to pan, and scroll to zoom in.")
    return " ".join(parts)


def _choose_clicked_word() -> None:
    if (text := st.session_state.graph.word) is not None:
        controls.choose_word(str(text))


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
