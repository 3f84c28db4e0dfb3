"""The Compare page's section on human data: typicality and age of acquisition."""

from typing import NamedTuple

import streamlit as st

from semcat_core.corpus.gold import norms
from semcat_core.engine.shared_run import SharedRun
from semcat_core.experiments import human_norms
from semcat_core.experiments.human_norms import Comparison, MostTypical
from semcat_core.figures import markup
from semcat_core.figures.compare import human_norms as views
from semcat_core.figures.view import View
from semcat_core.ui import session
from semcat_core.ui.compare.scores import show_table
from semcat_core.ui.data.column_picker import pick_columns
from semcat_core.ui.widgets import elements, learner_choice, player, uploads
from semcat_core.ui.widgets.chart import chart


class _Kind(NamedTuple):
    """One kind of norms, and what to tell somebody who has not brought any."""

    name: str
    keys: tuple[str, ...]
    box: str
    advice: str


_TYPICALITY = _Kind(
    "typicality",
    norms.TYPICALITY,
    "Typicality ratings",
    """Are the words that people find typical of a category also its best members for a learner?
Bring a CSV or Excel table with the columns `word`, `category` and `typicality`.

Such norms are not ours to ship. They are published in Rosch (1975), *Cognitive representations of
semantic categories*, and in Fountain & Lapata (2010), *Meaning representation in natural language
categorization*. A gold standard with a `typicality` column serves as it is.""",
)
AGES = _Kind(
    "ages",
    norms.AGES,
    "Ages of acquisition",
    """Do the words that children learn early also settle early in a learner's categories?
Bring a CSV or Excel table with a column `word` and one of ages, in any unit, such as `age`.

Such norms are not ours to ship. Wordbank (wordbank.stanford.edu) publishes the ages at which
children understand and say the words of the MacArthur-Bates CDI, and Kuperman, Stadthagen-Gonzalez
& Brysbaert (2012) adults' ratings. The fairest test is speech to children, in order of age.""",
)
_KINDS = {"Typicality": _TYPICALITY, "Age of acquisition": AGES}


def section() -> None:
    """The open run, read to its end, beside norms that the visitor brings."""
    run = player.load_run()
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        chosen = elements.choice(
            "Norms",
            "norms",
            list(_KINDS),
            widget=st.segmented_control,
            required=True,
            help="These sections are about the open run, read to its end, not about an experiment.",
        )
        label = learner_choice.learner_choice(
            View(run, 0), width=190, help="One of the open run's. The Learn page adds others."
        )
    kind = _KINDS[chosen]
    path = uploads.kept(kind.name, kind.box)
    if kind is AGES:
        _check_order(run)
    values, column = human_norms.gold_ratings(run) if kind is _TYPICALITY else None, "typicality"
    if path:
        table = norms.read_norms(path, kind.keys, pick_columns(path, kind.name, kind.keys))
        with row:
            help_text = "The column of your file that the learner is compared with."
            column = elements.choice("Column", "column", table.columns, width=220, help=help_text)
        values = table.values(column, human_norms.language_of(run))
    if values is None:
        st.markdown(kind.advice)
        ask(kind)
        return
    if not path:
        with st.sidebar:
            elements.text("The ratings are the gold standard's. You can bring others.", muted=True)
            ask(kind)
    if kind is AGES:
        with row:
            rightly = run.scorer.has_gold and _counts_right_categories_only()
        _read_all(run)
        _acquisition(run, human_norms.acquisition(run, label, values, rightly=rightly), column)
        return
    with row:
        most_typical = _direction() if path else run.spec.data.most_typical
    ends = [human_norms.scale_ends(values, most_typical)]
    reverse = [] if path else [markup.link("Reverse it for all pages", "Data")]
    elements.text(markup.joined([*ends, *reverse], " "), muted=True)
    _read_all(run)
    _typicality(run, human_norms.typicality(run, label, values, most_typical), column)


def _read_all(run: SharedRun) -> None:
    with elements.work("human") as progress, st.empty():
        player.prepare(run)
        run.reach(len(run), progress)


def ask(kind: _Kind) -> None:
    """The upload box for one kind of norms."""
    uploads.ask(
        kind.name, kind.box, lambda path: norms.read_norms(path, kind.keys).values(), kind.advice
    )


def _direction() -> MostTypical:
    """Which end is typical in ratings that were brought to this page, which alone uses them."""
    options = ["Highest rating", "Lowest rating"]
    help_text = "Which end of the scale is typical. In Rosch's own tables it is 1, the lowest."
    chosen = elements.choice(
        "Most typical", "typicality", options, sticky=True, width=170, help=help_text
    )
    return "highest" if chosen == options[0] else "lowest"


def _counts_right_categories_only() -> bool:
    options = ["Settled rightly", "Settled anywhere"]
    help_text = "Rightly: among words whose commonest gold category is one of its own."
    return (
        elements.choice("Learned means", "ages", options, width=170, help=help_text) == options[0]
    )


def _check_order(run: SharedRun) -> None:
    is_dated = run.clock is not None
    if run.clock.is_equivalent if run.clock else run.spec.order != "corpus":
        with st.container(horizontal=True, vertical_alignment="center"):
            elements.notice("The open run does not read early speech first.", "warning")
            if st.button("Learn in order of age" if is_dated else "Learn in the corpus's order"):
                session.start(run.spec.changed(order="chronological" if is_dated else "corpus"))
                st.rerun()


def _typicality(run: SharedRun, found: Comparison, column: str) -> None:
    _summary(found)
    left, right = st.columns(2)
    with left:
        figure = views.typicality_figure(found, column)
        chart(figure, "typicality", "Membership and typicality", on_click=elements.open_word)
    with right:
        table = views.correlation_table(found.correlations)
        show_table(table, "typicality-correlations", "Spearman's ρ, inside categories")
    show_table(views.category_table(found), "typicality-categories", "By category", digits=2)
    show_table(views.word_table(run, found, column), "typicality-words", "Every word")


def _acquisition(run: SharedRun, found: Comparison, column: str) -> None:
    _summary(found)
    left, right = st.columns(2)
    with left:
        figure = views.acquisition_figure(found, column, len(run))
        chart(figure, "acquisition", "Settling and age", on_click=elements.open_word)
    with right:
        table = views.correlation_table(found.correlations)
        show_table(table, "acquisition-correlations", "Spearman's ρ")
        elements.text("Among all words, those that were never learned rank last.", muted=True)
    show_table(views.word_table(run, found, column), "acquisition-words", "Every word")
    link = markup.link("Children", "Compare", tab="Children")
    elements.text(markup.joined([link, "does this over an experiment's seeds, and by class."], " "))


def _summary(found: Comparison) -> None:
    elements.stats(views.coverage(found.words))
    elements.notice(f"{views.finding(found)} This is one run: try other seeds on the Learn page.")
