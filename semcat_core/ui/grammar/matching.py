"""The Grammar page's sections that match fragments, accept them and grow the grammar."""

from collections.abc import Mapping
from functools import partial

import streamlit as st
from pydantic import BaseModel, ConfigDict, Field

from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.grammar import matches as views
from semcat_core.grammar.growing import grown_jsgf
from semcat_core.grammar.matching import Matcher, Matches, Method
from semcat_core.grammar.reading import NewFragments
from semcat_core.grammar.rules import NO_RULE, Fragment, Grammar, fragment_key, written
from semcat_core.ui.grammar import sources
from semcat_core.ui.widgets import elements, forms
from semcat_core.ui.widgets.chart import chart
from semcat_core.ui.widgets.text_box import text_box
from semcat_core.workspace.folder import file_stem

ONE, MANY, GROWN = "One fragment", "Many fragments", "Grown grammar"

_EXAMPLE = "setting off from <city>"
_BUTTON_WIDTH = 150


class MatchSettings(BaseModel):
    """How fragments are given their rules."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    method: Method = Field(
        default="best",
        title="Method",
        description="esa and oneta take the rule of the most similar known fragment. best also "
        "weighs function words, their order and the types of slots.",
    )
    threshold: float | None = Field(
        default=None,
        ge=0,
        le=1,
        title="Threshold",
        description="A fragment whose best score is under this gets no rule. Empty means off.",
    )


def settings(*only: str) -> MatchSettings:
    """The method and the threshold."""
    return forms.addressed(MatchSettings(), "match", only)


def matches_of(grammar: Grammar, new: NewFragments, method: Method) -> Matches:
    """The ranked rules of the visitor's file of fragments."""
    matcher, key = _matcher(grammar, method), (grammar, method, tuple(new.fragments))
    results = sources.topics().results
    return results.get(key, lambda progress: matcher.match(new.fragments, progress))


def one_fragment() -> None:
    """A typed fragment: its grounding, ranked rules and nearest known fragments."""
    grammar = sources.grammar()
    example = written(grammar.known[0][1]) if sources.uploaded("grammar") else _EXAMPLE
    left, right = st.columns(2)
    with left:
        help = "Words, and slots in angle brackets. Grown grammar lists the slots."
        text = text_box("Fragment", "fragment", example, help)
    with right, st.container(horizontal=True):
        chosen = settings()
    fragment = grammar.fragment(text)
    matches = _matcher(grammar, chosen.method).match([fragment])
    rule = matches.chosen(chosen.threshold)[0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        score = markup.shown(matches.scores[0, 0])
        elements.stats(
            {"Grounding": views.grounding(grammar, fragment), "Rule": rule, "Score": score}
        )
        accepted = _accepted(grammar).get(fragment_key(fragment))
        _accept_one(grammar, fragment, rule, accepted)
    if accepted:
        elements.notice(markup.link(f"Accepted as {accepted}.", "Grammar", tab=GROWN), "success")
    if holders := [name for name in grammar.rules_with(fragment) if name != accepted]:
        where = " and ".join(holders)
        elements.notice(f"The grammar has it in {where}. Accepted as another rule, it moves there.")
    left, right = st.columns(2)
    with left:
        figure = views.rule_bars(matches, chosen.threshold)
        chart(figure, "ranked-rules", "Ranked rules", revision=(text, chosen))
    with right:
        elements.table(views.nearest_table(grammar, matches), "nearest", "Nearest known fragments")
    notes(grammar, NewFragments([text], [fragment], [""]), matches)


def many_fragments() -> None:
    """The matches of a file of fragments, to accept one by one or all at once."""
    grammar = sources.grammar()
    new = sources.fragments(grammar)
    if new is None:
        elements.notice("Upload your fragments in the sidebar: a table with a fragment column.")
        return
    left, right = st.columns([1, 2], vertical_alignment="bottom")
    with left, st.container(horizontal=True):
        chosen = settings()
    matches = matches_of(grammar, new, chosen.method)
    table = views.match_table(grammar, new, matches, chosen.threshold)
    accepted = _accepted(grammar)
    rows = zip(new.fragments, table["rule"], matches.guessed, strict=True)
    waiting = {
        fragment: rule
        for fragment, rule, is_guess in rows
        if not (rule == NO_RULE or is_guess)
        and not (fragment_key(fragment) in accepted or grammar.rules_with(fragment))
    }
    with right, st.container(horizontal=True, vertical_alignment="bottom"):
        _pick(grammar, "Accept", waiting, or_all=True)
    table.insert(2, "accepted", [accepted.get(fragment_key(f), "") for f in new.fragments])
    data = table.copy()
    table["fragment"] = [markup.link(text, "Grammar", tab=ONE, fragment=text) for text in new.texts]
    title = f"{len(table):,} fragments. Click one to see more, or to give it another rule"
    table = table.rename(columns=lambda name: name.replace("_", " "))
    elements.table(table, "matches", title, data=data)
    notes(grammar, new, matches)


def grown_grammar() -> None:
    """The rules with the accepted fragments, and their download."""
    grammar = sources.grammar()
    accepted = sources.state().accepted_for(grammar)
    try:
        text = grown_jsgf(grammar, accepted)
    except InputError as error:  # The grammar was edited after the fragment had been accepted.
        text = ""
        elements.notice(f"{error}, or withdraw it.", "error")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.download_button(
            "Download JSGF",
            text,
            f"{file_stem(grammar.name)}-grown.jsgf",
            "text/plain",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
            disabled=not text,
        )
        _pick(grammar, "Withdraw", dict.fromkeys(accepted), or_all=False)
    title = f"Rules, with {markup.plural(len(accepted), 'accepted fragment')}"
    _offer(grammar)
    data = partial(views.fragment_table, grammar, accepted)
    elements.table(views.rule_table(grammar, accepted), "rules", title, height=470, data=data)
    source = "" if sources.uploaded("grammar") else "The travel grammar is model-written."
    advice = "To match against the accepted fragments too, upload the grown grammar."
    elements.text(" ".join([source, *grammar.notes(), advice]), muted=True)


def notes(grammar: Grammar, new: NewFragments, matches: Matches) -> None:
    """What the reader should know about these matches."""
    topics = sources.topics()
    for note in [*grammar.notes(), *views.match_notes(grammar, topics.space, new, matches)]:
        elements.notice(note)
    if not sources.uploaded("grammar"):
        elements.text("The travel grammar and its sample fragments are model-written.", muted=True)
    topics.describe()


def _matcher(grammar: Grammar, method: Method) -> Matcher:
    topics = sources.topics()
    return topics.results.get(
        (grammar, method), lambda progress: Matcher(grammar, topics.space, method, progress)
    )


def _accepted(grammar: Grammar) -> dict[str, str]:
    """The rule of each accepted fragment, by its ``fragment_key``."""
    return {fragment_key(f): rule for f, rule in sources.state().accepted_for(grammar).items()}


def _offer(grammar: Grammar) -> None:
    if offered := sources.state().offers_for(grammar):
        with st.container(horizontal=True, vertical_alignment="center"):
            count = markup.plural(len(offered), "fragment")
            elements.text(f"You accepted {count} for a grammar of this name, or one much like it.")
            elements.action("Accept them here too", partial(sources.accept, grammar), offered)


def _accept_one(grammar: Grammar, fragment: Fragment, rule: str, accepted: str | None) -> None:
    """Both buttons keep their places, so that a double click cannot undo its first half."""
    rules, first = grammar.candidates, accepted or rule
    wanted = st.selectbox(
        "Accept as",
        rules,
        rules.index(first) if first in rules else None,
        key=f"accept-as-{elements.key_of(fragment, first, rules)}",
        width=220,
        help="The rule that this fragment joins in the grown grammar.",
    )
    accept = partial(sources.accept, grammar)
    is_settled = wanted in (None, accepted)
    elements.action("Accept", accept, {fragment: wanted}, type="primary", disabled=is_settled)
    elements.action("Withdraw", accept, {fragment: None}, disabled=not accepted)


def _pick(
    grammar: Grammar, verb: str, changes: Mapping[Fragment, str | None], *, or_all: bool
) -> None:
    """A list to choose fragments from, and a button that makes their changes.

    The button for all of them is a second one, so that a double click on the first cannot reach it.
    """
    by_text = {written(fragment): fragment for fragment in changes}
    picked = st.multiselect(
        f"Fragments to {verb.lower()}",
        list(by_text),
        key=f"pick-{verb}-{elements.key_of(*by_text)}",
        placeholder="Choose",
        help="Accepted fragments join their rules in the grown grammar, and are kept for you.",
    )
    chosen = {by_text[text]: changes[by_text[text]] for text in picked}
    accept = partial(sources.accept, grammar)
    label = f"{verb} {len(chosen):,}" if chosen else f"{verb} chosen"
    elements.action(label, accept, chosen, disabled=not chosen, width=_BUTTON_WIDTH)
    if or_all:
        elements.action(
            f"{verb} {len(changes):,}",
            accept,
            dict(changes),
            key=f"all-{elements.key_of(changes)}",
            disabled=bool(chosen) or not changes,
            width=_BUTTON_WIDTH,
            help="All that have a rule, and are not yet accepted or in the grammar.",
        )
