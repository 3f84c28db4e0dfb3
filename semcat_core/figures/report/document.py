"""One HTML file that shows a run to someone who has neither SemCat nor a network."""

import re
from contextlib import suppress
from datetime import date
from importlib.resources import files
from typing import Any

import jinja2
import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup, escape
from plotly.offline import get_plotlyjs

from semcat_core.archive.data import origin_of
from semcat_core.engine import snippets
from semcat_core.engine.replay import NotReproduced
from semcat_core.errors import InputError
from semcat_core.figures import documents, markup
from semcat_core.figures.categories import cards as categories
from semcat_core.figures.graph.overview import overview_figure
from semcat_core.figures.learn import curves
from semcat_core.figures.report import methods as report_methods
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions, history
from semcat_core.version import VERSION

_OPEN_CARDS, _CHANGES = 12, 8
_LINK = re.compile(r'<a class="sc-link" href="[^"]*">(.*?)</a>', re.DOTALL)


def report(view: View, title: str, about: str | None = None, note: str = "") -> str:
    """The curves, categories, graph and methods; first, if asked, the story of one word."""
    run, methods = view.run, report_methods.paragraph(view)
    timeline = run.timeline(view.position)
    figures = (curves.curve(view, timeline, score, 280) for score in curves.shown_scores(view))
    source = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, finalize=_without_links)
    return template.render(
        title=title,
        note=note,
        position=view.position,
        documents=len(run),
        version=VERSION,
        today=date.today().isoformat(),
        story=_story(view, about) if about else None,
        legend=curves.legend(view),
        curves=[_plot(figure.update_layout(showlegend=False)) for figure in figures],
        scores=markup.table(curves.score_table(view)),
        learners=[_categories(view, label, about) for label in run.labels],
        graphs=[_graph(view, label) for label in view.labels_of("whispers") if view.position],
        methods=methods,
        references=report_methods.references(methods),
        command=snippets.as_command(run.spec.changed(data=origin_of(run.spec.data, run.dataset))),
        plotly=Markup(get_plotlyjs()),
    )


def _without_links(value: Any) -> Any:
    """The dashboard's links lead nowhere in a file. Users' text is escaped, so it holds none."""
    if not hasattr(value, "__html__"):
        return value
    return Markup(_LINK.sub(r"\1", str(escape(value))))


def _plot(figure: go.Figure) -> Markup:
    figure.update_layout(paper_bgcolor="white", plot_bgcolor="white", font_color="#222")
    holder = Markup('<div style="height:{}px" data-figure="{}"></div>')
    return holder.format(figure.layout.height or 320, figure.to_json(validate=False))


def _categories(view: View, label: str, about: str | None) -> dict[str, Any]:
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
    return {
        "title": view.title(label),
        "first": categories.cards(cards[:_OPEN_CARDS]) if cards else "",
        "rest": categories.cards(cards[_OPEN_CARDS:]),
        "more": len(cards[_OPEN_CARDS:]),
    }


def _graph(view: View, label: str) -> dict[str, Any]:
    try:
        figure = _plot(overview_figure(view, label))
    except NotReproduced:
        figure = Markup("<p>This release cannot rebuild the saved run's graph.</p>")
    return {"title": view.title(label), "figure": figure}


def _story(view: View, text: str) -> dict[str, Any]:
    run, gold = view.run, view.run.dataset.gold
    if (number := run.documents.target_numbers.get(text)) is None:
        raise InputError(f"“{text}” is not a target of this run")
    learners = [
        _story_in(view, label, number)
        for label, track in run.tracks.items()
        if not track.settings.batch and len(history.changes(view, label, number))
    ]
    return {
        "word": text,
        "gold": ", ".join(gold.categories.get(text, ())) if gold else "",
        "places": markup.table(history.places(view, number), 2),
        "learners": learners,
    }


def _story_in(view: View, label: str, number: int) -> dict[str, Any]:
    """How one learner came to have the word where it is."""
    shortest = 1 + view.position // 100  # Rival particles make a word flicker for a while.
    changes = history.changes(view, label, number, shortest).tail(_CHANGES)
    moments = [int(str(moment)) for moment in changes["Document"]]
    table = pd.DataFrame({"Document": moments, "Moved to": changes["Moved to"].tolist()})
    table["Words"] = [documents.window(view.run, at - 1) for at in moments]
    sources = [documents.source(view.run, at - 1) for at in moments]
    if any(map(str, sources)):
        table["Source"] = sources
    story: dict[str, Any] = {"title": view.title(label), "changes": markup.table(table)}
    if view.run.tracks[label].settings.soft:
        # The Word page's sentence, without the link that it ends with.
        account = str(history.account(view, label, number) or "").partition(" The first of them:")[
            0
        ]
        story |= {
            "account": account,
            "shares": _plot(history.membership_chart(view, label, number)),
        }
    with suppress(NotReproduced):
        if label in view.labels_of("whispers"):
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
    if not (weighing and weighing.rivals):
        return {}
    opening = f"At document {document:,}, {role}"
    pieces = [opening, " (", documents.window(view.run, document - 1), "), "]
    rival = weighing.rivals[0]
    return {
        "verdict": markup.joined([*pieces, decisions.verdict(weighing, rival)], ""),
        "reasons": _plot(decisions.reasons_chart(weighing, rival)),
    }
