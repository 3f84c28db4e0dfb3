"""The sections of the Senses page that need no true senses."""

from itertools import islice

import streamlit as st
from markupsafe import Markup

from semcat_core.figures import markup
from semcat_core.figures.senses import charts, tables
from semcat_core.figures.senses.tables import NamedSense
from semcat_core.ui import session
from semcat_core.ui.senses.sources import Split, set_cut
from semcat_core.ui.widgets import elements, naming
from semcat_core.ui.widgets.chart import chart

_CARD = Markup(
    '<div class="sc-card"><b>{}</b> <span class="sc-muted">{:,} of {:,} uses</span>'
    '<p><span class="sc-muted">Context words:</span> {}</p>'
    '<p><span class="sc-muted">Set apart by:</span> {}</p>{}</div>'
)


def overview(split: Split) -> None:
    """The tree, the map, a card for each sense and the table for export."""
    tree, subject = split.tree, (split.tree.uses.word, split.tree.method)
    left, right = st.columns([11, 9])
    with left:
        figure = charts.use_map(tree, split.senses)
        chart(figure, "use-map", "Each dot is a use. Point at one to read it.", revision=subject)
    with right:
        figure = charts.tree_chart(tree, split.senses)
        chart(
            figure, "sense-tree", "Click a fork to split there.", on_click=set_cut, revision=subject
        )
    across = 2 if len(split.senses) in (1, 2, 4) else 3
    for start in range(0, len(split.senses), across):
        for column, sense in zip(
            st.columns(across), islice(split.senses, start, None), strict=False
        ):
            with column:
                _card(split, sense)
    elements.table(tables.summary(tree, split.senses, split.shown), "senses", "The senses")
    if split.source != "file" and not split.corpus.has_text:
        elements.text("This corpus keeps only the content words of its sentences.", muted=True)


def _card(split: Split, sense: NamedSense) -> None:
    if len(split.senses) > 1:
        placement = tables.place_names(split.tree, session.names())
        naming.name_box(
            f"Name of sense {sense.number}", placement, sense.branch.node, "your own name for it"
        )
    examples = (Markup("<p>{}</p>").format(use) for use in tables.typical(split.tree, sense, 4))
    st.html(
        _CARD.format(
            sense.chip,
            len(sense.branch.members),
            len(split.tree.uses),
            markup.words(sense.keywords[:8]),
            tables.telling_components(split.tree, sense, split.shown),
            Markup("").join(examples),
        )
    )


def every_use(split: Split) -> None:
    """The uses of all the senses, or of one."""
    titles = ["all", *(sense.title for sense in split.senses)]
    number = elements.choice(
        "Sense",
        "only",
        range(len(titles)),
        format_func=titles.__getitem__,
        width=320,
        help="Whose uses to list.",
    )
    listed = [sense for sense in split.senses if number in (0, sense.number)]
    data = tables.use_table(split.tree, split.senses)
    data = data[data["cluster"].isin([sense.number for sense in listed])]
    elements.table(tables.listing(split.tree, listed), "uses", "The most typical first", data=data)
