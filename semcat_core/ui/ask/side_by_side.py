"""Two learners on one stage: of any two runs, or of one run at two moments."""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.sides import Pair, Side
from semcat_core.errors import InputError, excerpt
from semcat_core.figures import markup
from semcat_core.figures.ask import sides
from semcat_core.figures.runs import run_list
from semcat_core.figures.view import View
from semcat_core.stage.pairing import Pairing
from semcat_core.ui import session
from semcat_core.ui.learn import stage
from semcat_core.ui.memo import Memo
from semcat_core.ui.widgets import elements, learner_choice, player
from semcat_core.workspace import run_cache, run_records

_THIS, _ORIGINAL, _RESEEDED = "this", "original", "reseeded"
_SHORT = {_THIS: "this run", _ORIGINAL: "the original", _RESEEDED: "another seed"}
_MOMENT = re.compile(r"(?:(?:year|age) +)?(\d[\d,]*(?:\.\d+)?) *(months?)?")

_differences = Memo(32)


def section(view: View) -> Pairing:
    """The visitor picks the second side."""
    with st.container(key="sc-above-stage", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            label = learner_choice.learner_choice(view, label_visibility="collapsed", width=190)
            st.html("beside", width="content")
            titles = _runs(view.run)
            name = elements.choice(
                "The other run",
                "other",
                list(titles),
                format_func=titles.get,
                label_visibility="collapsed",
            )
            other = _run(view.run, name)
            others = [each for each in other.labels if each != label]
            is_same = name != _THIS or session.param("offset") or not others
            second = elements.choice(
                "The other learner",
                "other_learner",
                other.labels,
                default=label if is_same else others[0],
                format_func=other.spec.title,
                label_visibility="collapsed",
                width=190,
            )
            pair = _with_offset(view, Side(view.run, label), Side(other, second))
        summary = st.container()
    called = _SHORT.get(name) or markup.clipped(titles[name], 40)
    if pair.offset:
        way = "ahead" if pair.offset > 0 else "behind"
        called += f", {markup.plural(abs(pair.offset), 'document')} {way}"
    pairing = Pairing(pair, (view.title(label), f"{other.spec.title(second)} ({called})"))
    _show(view, pairing, summary)
    tables(view, pairing)
    return pairing


def with_original(view: View) -> Pairing:
    """A fork beside its original."""
    with st.container(key="sc-above-stage", horizontal=True, vertical_alignment="center"):
        label = learner_choice.learner_choice(view, label_visibility="collapsed", width=190)
        summary = st.container()
    pair = Pair(Side(view.run, label), Side(_run(view.run, _ORIGINAL), label))
    pairing = Pairing(
        pair, (f"{view.title(label)} (the fork)", f"{view.title(label)} (the original)")
    )
    _show(view, pairing, summary)
    return pairing


def tables(view: View, pairing: Pairing) -> None:
    """The matched categories, and the words that moved."""
    matched, moved = sides.matched(pairing.pair, view), sides.moved(pairing.pair, view)
    if matched.empty:
        return
    names = {"first": "Left", "second": "Right", "in_both": "In both", "word": "Word"}
    names |= {"only_first": "Only left", "only_second": "Only right"}
    shown = matched.assign(
        **{name: matched[name].map(sides.shortened) for name in ("only_first", "only_second")}
    )
    elements.table(
        shown.rename(columns=names),
        "matched",
        "Matched categories, the largest overlap first",
        data=matched,
    )
    if len(moved):
        shown = moved.assign(word=moved["word"].map(markup.word)).rename(columns=names)
        elements.table(shown, "moved", f"Words that moved: {len(moved):,}", data=moved)


def _runs(run: SharedRun) -> dict[str, str]:
    """What can stand on the second side, by the value in the address."""
    titles = {_ORIGINAL: "The original of this fork"} if run.spec.fork else {}
    titles |= {_THIS: "This run", _RESEEDED: "This run with the next seed"}
    for entry in session.store().entries():
        if entry.record and entry.id != session.run_id():
            spec = entry.record.spec
            title = f"{entry.record.title or run_list.data_name(spec)}: {run_list.settings(spec)}"
            titles[entry.id] = f"{title} ({entry.id[:4]})" if title in titles.values() else title
    return titles


def _run(run: SharedRun, name: str) -> SharedRun:
    if name == _THIS:
        return run
    with elements.work("other-run") as progress:
        if name in (_ORIGINAL, _RESEEDED):
            spec = run.spec.unforked() if name == _ORIGINAL else run.spec.reseeded(1)
            return run_cache.run_of(spec, progress)
        if (record := session.store().read(name)) is None:
            raise InputError("The other run has been deleted.")
        return run_records.run_of(session.store(), record, progress)


def _with_offset(view: View, first: Side, second: Side) -> Pair:
    """The pair, with a box in which the second side's moment can be typed."""
    typed = session.param("offset")[:12]
    pair = Pair(first, second, int(typed) if typed.removeprefix("-").isdecimal() else 0)
    clock = second.run.clock

    @session.complaining()
    def go(text: str) -> None:
        offset = (
            Pair.meeting(first, session.position(), second, _position(second.run, text)).offset
            if text.strip()
            else 0
        )
        session.set_param("offset", offset or None)

    elements.controlled(
        st.text_input,
        "The other side's moment",
        "other-moment",
        f"{pair.positions[view.position]:,}" if pair.offset else "",
        go,
        placeholder="at a document"
        + (f", or at {clock.text(len(second.run) // 2)}" if clock else ", such as 5000"),
        label_visibility="collapsed",
        width=250,
    )
    return pair


def _position(run: SharedRun, text: str) -> int:
    """A document's number or, with its unit, a time."""
    text = text.strip().lower()
    name = run.clock.column.replace("_", " ") if run.clock else "age"
    found = _MOMENT.fullmatch(text.replace(f"{name} ", "age "))
    if found and found[0] != found[1] and run.clock:
        return run.clock.position(float(found[1].replace(",", "")))
    if found and found[0] == found[1] and "." not in text:
        return run.checked(int(text.replace(",", "")[:15]))
    times = f", or a time such as {run.clock.text(len(run) // 2)}" if run.clock else ""
    raise InputError(f"{excerpt(text)} is no moment of that run: type a document's number{times}.")


def _show(view: View, pairing: Pairing, summary: DeltaGenerator) -> None:
    """The stage, and above it a line on how far the sides agree."""
    pair = pairing.pair
    stage.stage(view, pairing)
    with summary:
        with elements.work("other-side") as progress:
            pair.second.run.track(pair.second.label).snapshot(
                int(pair.positions[view.position]), progress
            )
        elements.text(markup.joined([*_agreement(view, pair), *_difference(view, pair)], " "))
    stage.exact_figures(view, pairing)


def _agreement(view: View, pair: Pair) -> list[str]:
    shared = len(pair.shared_labels(view.position)[0])
    if not shared:
        return ["Here the two sides have no word in common yet. Press Play, or go to the end."]
    when, ours, theirs = "Here", pair.first.run.clock, pair.second.run.clock
    if pair.offset and ours and theirs:
        when = f"At {ours.text(view.position)} and {theirs.text(pair.positions[view.position])}"
    words, agreement = markup.plural(shared, "word"), pair.agreement(view.position)
    found = [f"{when} they agree at AMI {agreement:z.2f} on the {words} that both have met."]
    run, label = pair.second
    if run is not view.run and (run.spec.fork or view.run.spec.fork):
        with elements.work("seed-noise") as progress:
            again = run_cache.run_of(run.spec.reseeded(1), progress)
            noise, position = (
                Pair(pair.second, Side(again, label)),
                int(pair.positions[view.position]),
            )
            again.track(label).snapshot(position, progress)
        found.append(f"Another seed alone gives {noise.agreement(position):z.2f}.")
    return found


def _difference(view: View, pair: Pair) -> list[object]:
    """Where the sides first diverge, if that is by the present document."""
    is_batch = any(run.track(label).settings.batch for run, label in (pair.first, pair.second))
    if pair.offset or is_batch or not view.position:
        return []
    key = (
        player.run_key(view.run),
        pair.first.label,
        pair.second.run.token,
        pair.second.label,
        view.position,
    )
    first = _differences.get(key, lambda progress: pair.first_difference(view.position, progress))
    if first is None:
        return ["They have not diverged so far."]
    kept = {
        name: value for name, value in st.query_params.items() if name not in ("spec", "run", "at")
    }
    return ["They first diverge at", markup.link(f"document {first:,}.", "Ask", **kept, at=first)]
