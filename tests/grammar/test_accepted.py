"""Accepted fragments stay with their own grammar, and each ends in one rule."""

import shutil
import uuid
from pathlib import Path

import pytest

from semcat_core.errors import InputError
from semcat_core.grammar.growing import grown_jsgf
from semcat_core.grammar.jsgf import parse_jsgf
from semcat_core.grammar.reading import read_grammar
from semcat_core.grammar.rules import MAX_KNOWN, Slot
from semcat_core.workspace.grammar_state import GrammarState
from semcat_core.workspace.store import Store

TRIP = """grammar trip;
public <origin> = /2/ from <city> {tag} | /1/ (leaving | quitting) <city>; // kept
public <goal> = to <city> | towards <city> /* | no bar */ | into <city>;
<city> = Rome;
"""
OTHER = "grammar trip; public <origin> = born in <city>; public <goal> = aim; <city> = Oslo;"
BY, AWAY = ("by", Slot("city")), ("away",)


def grown(state, grammar):
    return parse_jsgf(grown_jsgf(grammar, state.accepted_for(grammar)))


def test_they_follow_an_edited_or_grown_grammar_and_can_be_withdrawn():
    grammar = parse_jsgf(TRIP)
    state = GrammarState().accepting(grammar, {BY: "goal", AWAY: "origin"})
    assert state.accepted_for(grown(state, grammar)) == {BY: "goal", AWAY: "origin"}
    edited = parse_jsgf(TRIP.replace("<origin>", "<start>").replace("into", "in"))
    assert state.accepted_for(edited) == {BY: "goal"}
    assert state.accepting(edited, {BY: None}).accepted_for(grammar) == {AWAY: "origin"}


def test_another_grammar_of_the_same_name_has_its_own():
    grammar, other = parse_jsgf(TRIP), parse_jsgf(OTHER)
    state = GrammarState().accepting(grammar, {BY: "goal"})
    assert state.accepted_for(other) == {} and state.offers_for(other) == {BY: "goal"}
    state = state.accepting(other, {AWAY: "origin"})
    assert state.accepted_for(grammar) == {BY: "goal"}
    assert state.accepted_for(other) == {AWAY: "origin"}


def test_a_corrected_fragment_ends_in_one_rule():
    grammar = parse_jsgf(TRIP)
    state = GrammarState().accepting(grammar, {BY: "origin"})
    uploaded = grown(state, grammar)
    corrected = state.accepting(uploaded, {("By", Slot("city")): "goal"})
    assert grown(corrected, uploaded).rules_with(BY) == ["goal"]
    assert grown(corrected, grammar).rules_with(BY) == ["goal"]
    by_hand = parse_jsgf(TRIP.replace("into <city>", "into <city> | by <city>"))
    assert grown(state, by_hand).rules_with(BY) == ["goal"]


@pytest.mark.parametrize("word", ["from", "to", "towards", "into"])
def test_moving_a_known_fragment_changes_nothing_else(word, tmp_path):
    rows = "".join(
        f"{'origin' if w == 'from' else 'goal'},{w} <city>\n"
        for w in ("from", "to", "towards", "into")
    )
    (tmp_path / "trip.csv").write_text(f"rule,fragment\norigin,home\n{rows}city,Rome\n")
    fragment = (word, Slot("city"))
    old, new = ("origin", "goal") if word == "from" else ("goal", "origin")
    for grammar in (parse_jsgf(TRIP), read_grammar(tmp_path / "trip.csv")):
        moved = parse_jsgf(grown_jsgf(grammar, {fragment: new}))
        assert set(moved.known) ^ set(grammar.known) == {(old, fragment), (new, fragment)}


def test_what_cannot_be_written_or_read_again_is_refused():
    with pytest.raises(InputError, match="line 2: “leaving <city>” is part of a pattern"):
        GrammarState().accepting(parse_jsgf(TRIP), {("leaving", Slot("city")): "goal"})
    with pytest.raises(InputError, match="“aim” is the last fragment of <goal>"):
        GrammarState().accepting(parse_jsgf(OTHER), {("aim",): "origin"})
    with pytest.raises(InputError, match="over the limit of 5,000"):
        GrammarState().accepting(parse_jsgf(TRIP), {(f"w{n}",): "goal" for n in range(MAX_KNOWN)})


def test_format_1_opens_whole_and_then_stays_with_its_grammars():
    store = Store(uuid.uuid4().hex)
    shutil.copytree(Path(__file__).with_name("format1"), store.folder)
    pets = read_grammar(store.folder / store.get(GrammarState).files["grammar"])
    store.change(GrammarState, lambda old: old.claimed_by(pets).claimed_by(read_grammar()))
    state = store.get(GrammarState)
    assert state.accepted_for(pets) == {("chasing", Slot("prey")): "cat", ("it", "growls"): "dog"}
    assert list(state.accepted_for(read_grammar()).values()) == ["origin"]
    namesake = parse_jsgf("public <dog> = woof;", "pets.jsgf")
    assert state.claimed_by(namesake).accepted_for(namesake) == {}
