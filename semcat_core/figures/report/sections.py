"""A report's categories, and its story of one word."""

from contextlib import suppress
from typing import Any

import plotly.graph_objects as go
from markupsafe import Markup

from semcat_core.engine.replay import NotReproduced
from semcat_core.errors import InputError
from semcat_core.figures import documents, markup
from semcat_core.figures.categories import cards as categories
from semcat_core.figures.categories import reviewed
from semcat_core.figures.categories.judgements import Judgements
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions, history

_OPEN_CARDS, _CHANGES = 12, 8


def _plot(figure: go.Figure) -> Markup:
    figure.update_layout(paper_bgcolor="white", plot_bgcolor="white", font_color="#222")
    holder = Markup('<div style="height:{}px" data-figure="{}"></div>')
    return holder.format(figure.layout.height or 320, figure.to_json(validate=False))


def category_cards(view: View, label: str, about: str | None) -> dict[str, Any]:
    """Every category in full: the story's, those that the user named, and then the largest."""

    def is_named(number: int) -> bool:
        return bool(found[number].given)

    found = view.categories(label)
    shown = [number for number, each in found.items() if each.members or is_named(number)]
    shown.sort(key=lambda number: (about not in found[number].members, not is_named(number)))
    marked = [about] if about else []
    cards = [
        categories.card(profile, label, members=len(profile.category.members), marked=marked)
        for profile in categories.profiles(view, label, shown)
    ]
    judged = reviewed.judgement_listing(Judgements(view, label))
    return {
        "title": view.title(label),
        "judgements": markup.table(judged) if len(judged) else "",
        "first": categories.cards(cards[:_OPEN_CARDS]) if cards else "",
        "rest": categories.cards(cards[_OPEN_CARDS:]),
        "more": len(cards[_OPEN_CARDS:]),
    }


def story_of(view: View, text: str, sentences: bool) -> dict[str, Any]:
    """Where each learner has a word, and how it came to be there."""
    run, gold = view.run, view.run.dataset.gold
    if (number := run.documents.target_numbers.get(text)) is None:
        raise InputError(f"“{text}” is not a target of this run")
    learners = [
        _story_in(view, label, number, sentences)
        for label, track in run.tracks.items()
        if not track.settings.batch and len(history.changes(view, label, number))
    ]
    return {
        "word": text,
        "gold": ", ".join(gold.categories.get(text, ())) if gold else "",
        "places": markup.table(history.places(view, number), 2),
        "learners": learners,
    }


def _story_in(view: View, label: str, number: int, sentences: bool) -> dict[str, Any]:
    """How one learner came to have the word where it is."""
    shortest = 1 + view.position // 100  # Rival particles make a word flicker for a while.
    changes = history.changes(view, label, number, shortest).tail(_CHANGES)
    table = changes.drop(columns="Reasons")
    # Another word's document may be the moment of a move, but it is not the evidence for it.
    own = [at - 1 if view.run.documents.targets[at - 1] == number else None for at in table.index]
    table["Its document"] = ["" if n is None else documents.window(view.run, n) for n in own]
    sources = ["" if n is None else documents.source(view.run, n) for n in own]
    if sentences and any(map(str, sources)):
        table["Source"] = sources
    story: dict[str, Any] = {"title": view.title(label), "changes": markup.table(table)}
    if view.run.tracks[label].settings.soft:
        story |= {
            "account": history.account(view, label, number),
            "shares": _plot(history.membership_chart(view, label, number)),
        }
    with suppress(NotReproduced):
        if view.run.tracks[label].settings.has_graph:
            story["account"] = history.neighbours(view, label, number)
        story |= _reasons(view, label, number)
    return story


def _reasons(view: View, label: str, number: int) -> dict[str, Any]:
    """Why the word's first mention in its category went there, or else how its latest was weighed.

    Only BayesCat files each mention, and can tell the first for the hypothesis that it has now.
    """
    snapshot, own = view.snapshot(label), history.mentions(view, number)
    own = own[own < view.position]
    filed = own[snapshot.assignments[own] == snapshot.labels[number]]
    document, role = int((filed if len(filed) else own)[0]) + 1, "its first mention there"
    weighing = decisions.Weighing.in_hindsight(view, label, document) if len(filed) else None
    if weighing is None:
        document, role = int(own[-1]) + 1, "its latest mention"
        weighing = decisions.Weighing.latest(view.at(document), label)
    if not (weighing and weighing.alternatives):
        return {}
    opening = f"At document {document:,}, {role}"
    pieces = [opening, " (", documents.window(view.run, document - 1), "), "]
    alternative = weighing.alternatives[0]
    return {
        "verdict": markup.joined([*pieces, decisions.verdict(weighing, alternative)], ""),
        "reasons": _plot(decisions.reasons_chart(weighing, alternative)),
    }
