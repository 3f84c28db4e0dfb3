"""The Graph page's controls. All that they set is kept in the address."""

import re

import streamlit as st

from semcat_core.corpus.language.tokens import word_key
from semcat_core.figures.graph import groups as graph_groups
from semcat_core.figures.graph import scene
from semcat_core.figures.graph.groups import Grouping
from semcat_core.figures.graph.scene import Filters, Replay, Wiring
from semcat_core.figures.view import View
from semcat_core.learners.whispers.graph import WordGraph
from semcat_core.learners.whispers.settings import WhispersSettings
from semcat_core.learners.whispers.voting import WEIGHTINGS
from semcat_core.ui import session
from semcat_core.ui.widgets import elements

_DEPTHS = ("Whole graph", "Depth 1", "Depth 2")
_COSINES = tuple(step / 100 for step in (*range(20), *range(20, 50, 2), *range(50, 100, 5)))
_GOLD = "gold standard"


def choose_word(text: str | None) -> None:
    """Make a word the chosen one, or with None let it go."""
    session.set_param("word", text)


def word_box(view: View) -> tuple[int | None, int]:
    """The search box. Returns the chosen word's number, and the depth of its neighbourhood."""
    stream, given = view.run.documents, session.param("word").strip()
    text = given if given in stream.target_numbers else word_key(given)
    number = stream.target_numbers.get(text)
    elements.controlled(
        st.selectbox,
        "Find a word",
        "graph-word",
        None if number is None else text,
        choose_word,
        options=stream.target_words,
        index=None,
        placeholder="Find a word",
        label_visibility="collapsed",
        width=190,
    )
    depth = elements.choice(
        "Neighbourhood",
        "depth",
        range(len(_DEPTHS)),
        widget=st.segmented_control,
        required=True,
        format_func=_DEPTHS.__getitem__,
        disabled=number is None,
        label_visibility="collapsed",
    )
    return number, depth


def colouring(view: View, label: str, classes: Grouping) -> Grouping:
    """The groups that give the colours."""
    names = {
        each: graph_groups.learner_group_name(view, each) for each in (label, *view.run.labels)
    }
    if view.run.scorer.has_gold:
        names[_GOLD] = "Gold class"
    chosen = elements.choice(
        "Colour by",
        "colour",
        list(names),
        format_func=names.__getitem__,
        help="The islands stay as they are, so other colours show where another model, or the "
        "gold standard, disagrees with Chinese Whispers.",
    )
    if chosen == label:
        return classes
    if chosen in view.run.labels:
        return graph_groups.learner_groups(view, chosen)
    return graph_groups.gold_groups(view)


def filters(colours: Grouping, word: int | None, depth: int) -> Filters:
    """The filters by cluster and by edge."""
    groups = _clusters(colours)
    weakest = elements.choice(
        "Weakest edge",
        "weakest",
        _COSINES,
        widget=st.select_slider,
        format_func="{:.2f}".format,
        help="Edges with a lower cosine are hidden. They still vote.",
    )
    between = elements.controlled(
        st.toggle,
        "Edges between classes",
        "graph-between",
        session.param("between") != "no",
        lambda on: session.set_param("between", None if on else "no"),
        help="Switch it off to see only the edges that hold each class together.",
    )
    return Filters(word, depth, frozenset(groups), weakest, between)


def _clusters(colours: Grouping) -> list[int]:
    """Keys mean something in one colouring only, so the address gives that as well."""
    name, _, listed = session.param("only").rpartition(":")
    keys = [int(key) for key in re.findall(r"\d{1,12}", listed)] if name == colours.name else []
    titles = {key: f"not there now ({n})" for n, key in enumerate(keys, 1)} | dict(colours.titles)

    def keep(new: list[int | str]) -> None:
        listed = ",".join(str(key) for key in new if key in titles)
        session.set_param("only", f"{colours.name}:{listed}" if listed else None)

    # Streamlit knows a choice by its text, so the box is a new one when a chosen title changes.
    box = f"graph-only-{hash(tuple(titles[key] for key in keys))}"
    return elements.controlled(
        st.multiselect,
        "Only these clusters",
        box,
        list(dict.fromkeys(keys)),
        keep,
        options=list(titles),
        format_func=titles.__getitem__,
        placeholder="All",
        help="The clusters are those that give the colours.",
    )


def wiring(graph: WordGraph) -> Wiring:
    """The number of neighbours and the weighting of a replay. They begin as the run's."""
    fields, own = WhispersSettings.model_fields, graph.settings
    neighbours = elements.choice(
        "Neighbours",
        "neighbours",
        range(1, graph.nearest.words.shape[1] + 1),
        default=own.neighbours,
        widget=st.select_slider,
        help=fields["neighbours"].description,
        width=200,
    )
    weighting = elements.choice(
        "Weighting",
        "weighting",
        WEIGHTINGS,
        default=own.weighting,
        widget=st.segmented_control,
        required=True,
        help=fields["weighting"].description,
    )
    return Wiring(neighbours, weighting)


def sweep(graph: WordGraph) -> Replay:
    """The sweep that a replay has come to. Left alone, it is the last."""
    given = session.param("sweep")
    replay = scene.replay(graph, int(given[:6]) if given.isdecimal() else None)
    last = len(replay.sweeps.orders)

    def go(wanted: int) -> None:
        session.set_param("sweep", wanted if wanted < last else None)

    elements.controlled(
        st.slider,
        "Sweep",
        "graph-sweep",
        replay.sweep,
        go,
        min_value=0,
        max_value=max(last, 1),
        disabled=not last,
        help="In one sweep every word votes once, in random order. At 0 each "
        "word is a class of its own, and after the last no word would move.",
    )
    st.button("From singletons", on_click=go, args=[0], disabled=replay.sweep == 0)
    st.button("Next sweep", on_click=go, args=[replay.sweep + 1], disabled=replay.sweep == last)
    return replay
