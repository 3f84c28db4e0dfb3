"""One HTML file that plays a run for someone who has neither SemCat nor a network."""

import base64
import gzip
import json
import re
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup, escape
from plotly.offline import get_plotlyjs

from semcat_core.archive.data import origin_of
from semcat_core.engine import snippets
from semcat_core.engine.replay import NotReproduced
from semcat_core.figures import markup
from semcat_core.figures.graph import overview
from semcat_core.figures.learn import curves
from semcat_core.figures.report import methods, sections
from semcat_core.figures.view import View
from semcat_core.progress import Progress, silent
from semcat_core.stage import bundle, graph, standalone
from semcat_core.version import VERSION

_LINK = re.compile(r'<a class="sc-link" href="[^"]*">(.*?)</a>', re.DOTALL)


def report(
    view: View,
    title: str,
    about: str | None = None,
    note: str = "",
    *,
    sentences: bool = False,
    progress: Progress = silent,
) -> str:
    """The stage with the whole run, and below it the scores, categories, graph and methods.

    Args:
        view: The run, the user's names and chapters, and the document at which the file opens.
        title: The file's heading.
        about: A word whose story is told.
        note: The user's own words, shown under the stage.
        sentences: Whether the corpus's sentences go in, besides each document's content words.
        progress: Told how far the learning has come.
    """
    run = standalone.following_words(view.run)
    view = View(run, view.position, view.names)
    run.reach(view.position, progress)
    story = sections.story_of(view, about, sentences) if about else None
    packed = standalone.pack(view, sentences=sentences, progress=progress)
    paragraph = methods.paragraph(view)
    source = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return jinja2.Template(source, autoescape=True, finalize=_without_links).render(
        title=title,
        note=note,
        position=view.position,
        documents=len(run),
        version=VERSION,
        today=date.today().isoformat(),
        packed=packed,
        frames=base64.b64encode(packed.content).decode(),
        chapters=standalone.chapters(view.names, packed.length),
        story=story,
        scores=markup.table(curves.score_table(view)),
        learners=[sections.category_cards(view, label, about) for label in run.labels],
        graphs={
            view.title(label): _graph(view, label)
            for label, track in run.tracks.items()
            if track.settings.has_graph and view.position
        },
        methods=paragraph,
        references=methods.references(paragraph),
        command=snippets.as_command(run.spec.changed(data=origin_of(run.spec.data, run.dataset))),
        style=Markup(bundle.style_sheet()),
        script=Markup(bundle.script("report")),
        plotly=_compressed_plotly() if story else "",
    )


def _without_links(value: Any) -> Any:
    """The dashboard's links lead nowhere in a file. Users' text is escaped, so it holds none."""
    if not hasattr(value, "__html__"):
        return value
    return Markup(_LINK.sub(r"\1", str(escape(value))))


def _graph(view: View, label: str) -> str | None:
    """A learner's graph as JSON, or None for a saved run that cannot be replayed."""
    try:
        scene = overview.overview(view, label)
    except NotReproduced:
        return None
    return json.dumps(graph.describe(scene, overview.coverage(scene)), separators=(",", ":"))


@cache
def _compressed_plotly() -> str:
    return base64.b64encode(gzip.compress(get_plotlyjs().encode(), 6, mtime=0)).decode()
