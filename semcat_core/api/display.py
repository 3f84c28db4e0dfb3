"""How a run shows in a notebook."""

import pandas as pd
from markupsafe import Markup

from semcat_core.figures.view import View
from semcat_core.metrics.registry import METRICS

_CATEGORIES, _WORDS = 6, 8
_CATEGORY = Markup('<li><span style="color:{}">●</span> <b>{}</b> ({:,} words): {}</li>')


def run_html(view: View, title: str) -> str:
    """The position, each learner's main scores, and its largest categories."""
    run = view.run
    heading = Markup("<p><b>{}</b>: document {:,} of {:,} from {}, with {:,} targets</p>").format(
        title or "Run", view.position, len(run), run.spec.data.name, len(run.documents.target_words)
    )
    if view.position == 0:
        learners = ", ".join(view.title(label) for label in run.labels)
        hint = Markup("<p>{}. <code>run.seek()</code> reads the documents.</p>").format(learners)
        return str(heading + hint)
    speaking = [label for label in run.labels if not run.tracks[label].is_blank(view.position)]
    shown = [key for key, metric in METRICS.items() if metric.headline or key == "clusters"]
    rows = {view.title(label): run.scores(label, view.position) for label in speaking}
    scores = pd.DataFrame.from_dict(rows, orient="index").filter(shown)
    table = scores.rename(columns=lambda key: METRICS[key].title).to_html(float_format="%.3f")
    lists = Markup("").join(_largest_categories(view, label) for label in speaking)
    return str(heading + Markup(table) + lists)


def _largest_categories(view: View, label: str) -> Markup:
    items = Markup("").join(
        _CATEGORY.format(
            each.colour, each.title, len(each.members), ", ".join(each.members[:_WORDS])
        )
        for each in list(view.categories(label).values())[:_CATEGORIES]
        if each.members
    )
    return Markup("<p><b>{}</b>: the largest categories</p><ul>{}</ul>").format(
        view.title(label), items
    )
