"""The Grammar page's sections that match fragments, accept them and grow the grammar."""

from collections.abc import Mapping

import streamlit as st
from pydantic import BaseModel, ConfigDict, Field

from semcat_core.figures import markup
from semcat_core.figures.grammar import matches as views
from semcat_core.grammar.jsgf import grown_jsgf
from semcat_core.grammar.matching import Matcher, Matches, Method
from semcat_core.grammar.reading import NewFragments
from semcat_core.grammar.rules import NO_RULE, Fragment, Grammar, written
from semcat_core.ui.grammar import comparison, sources
from semcat_core.ui.widgets import elements, forms
from semcat_core.ui.widgets.chart import chart
from semcat_core.workspace.store import file_stem

ONE, MANY, GROWN = "One fragment", "Many fragments", "Grown grammar"

_EXAMPLE = "setting off from <city>"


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
        text = comparison.text_box("Fragment", "fragment", example, help)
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
        _accept_one(grammar, fragment, rule)
    left, right = st.columns(2)
    with left:
        figure = views.rule_bars(matches, chosen.threshold)
        chart(figure, "ranked-rules", "Ranked rules", revision=(text, chosen))
    with right:
        elements.table(views.nearest_table(grammar, matches), "nearest", "Nearest known fragments")
    notes(grammar, NewFragments([text], [fragment], [""]), matches)


def many_fragments() -> None:
    """The matches of a file of fragments, to accept one by one or all at once."""
    grammar, new = sources.grammar(), sources.fragments()
    if new is None:
        elements.notice("Upload your fragments in the sidebar: a table with a fragment column.")
        return
    left, right = st.columns([2, 3], vertical_alignment="bottom")
    with left, st.container(horizontal=True):
        chosen = settings()
    matches = matches_of(grammar, new, chosen.method)
    table = views.match_table(grammar, new, matches, chosen.threshold)
    accepted = sources.desk().accepted_for(grammar)
    rows = zip(new.fragments, table["rule"], matches.guessed, strict=True)
    waiting = {
        f: rule for f, rule, guess in rows if not (rule == NO_RULE or guess or f in accepted)
    }
    with right, st.container(horizontal=True, vertical_alignment="bottom"):
        _pick(grammar, "Accept", waiting, or_all=True)
    table["fragment"] = [markup.link(text, "Grammar", tab=ONE, fragment=text) for text in new.texts]
    table.insert(2, "accepted", [accepted.get(fragment, "") for fragment in new.fragments])
    title = f"{len(table):,} fragments. Click one to see more, or to give it another rule"
    elements.table(table.rename(columns=lambda name: name.replace("_", " ")), "matches", title)
    notes(grammar, new, matches)


def grown_grammar() -> None:
    """The rules with the accepted fragments, and their download."""
    grammar = sources.grammar()
    accepted = sources.desk().accepted_for(grammar)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.download_button(
            "Download JSGF",
            lambda: grown_jsgf(grammar, accepted),
            f"{file_stem(grammar.name)}-grown.jsgf",
            "text/plain",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
        _pick(grammar, "Withdraw", dict.fromkeys(accepted), or_all=False)
    title = f"Rules, with {markup.plural(len(accepted), 'accepted fragment')}"
    elements.table(views.rule_table(grammar, accepted), "rules", title, height=470)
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


def _accept(grammar: Grammar, matches: Mapping[Fragment, str | None]) -> None:
    sources.change_desk(lambda desk: desk.accepting(grammar, matches))


def _accept_one(grammar: Grammar, fragment: Fragment, rule: str) -> None:
    if accepted := sources.desk().accepted_for(grammar).get(fragment):
        link = markup.link(f"Accepted as {accepted}.", "Grammar", tab=GROWN)
        with st.container(width="content"):
            elements.notice(link, "success")
        st.button("Withdraw", on_click=_accept, args=[grammar, {fragment: None}])
        return
    rules, key = grammar.candidates, f"accept-as-{written(fragment)}-{rule}"
    wanted = st.selectbox(
        "Accept as",
        rules,
        rules.index(rule) if rule in rules else None,
        key=key,
        width=220,
        help="The rule that this fragment joins in the grown grammar.",
    )
    st.button(
        "Accept",
        type="primary",
        disabled=wanted is None,
        on_click=lambda: _accept(grammar, {fragment: st.session_state[key]}),
    )


def _pick(
    grammar: Grammar, verb: str, changes: Mapping[Fragment, str | None], *, or_all: bool
) -> None:
    """A list to choose fragments from, and a button that makes their changes."""
    key, by_text = f"pick-{verb}", {written(fragment): fragment for fragment in changes}
    unpicked = list(by_text) * or_all
    picked = st.multiselect(
        f"Fragments to {verb.lower()}",
        list(by_text),
        key=key,
        placeholder="All" if or_all else "Choose",
        help="Accepted fragments join their rules in the grown grammar, and are kept for you.",
    )

    def apply() -> None:
        texts, st.session_state[key] = st.session_state[key] or unpicked, []
        _accept(grammar, {by_text[text]: changes[by_text[text]] for text in texts})

    label = f"{verb} {len(picked or unpicked):,}"
    st.button(label, key=f"{key}-button", on_click=apply, disabled=not (picked or unpicked))
