"""The Compare page's section with an experiment's methods paragraph and its report."""

import streamlit as st

from semcat_core.corpus.gold import norms
from semcat_core.errors import InputError
from semcat_core.experiments import development as analysis
from semcat_core.experiments.results import Results
from semcat_core.figures.compare import methods
from semcat_core.figures.compare.report import Ages, report
from semcat_core.figures.report.methods import references
from semcat_core.ui import session
from semcat_core.ui.compare import contrasts, development, human_data, scores
from semcat_core.ui.data.column_picker import pick_columns
from semcat_core.ui.widgets import elements, forms


def asked(results: Results) -> Results:
    """The results with the criterion and the contrasts that the visitor has chosen."""
    criterion = forms.kept(development.Criterion(), "criterion", remember=False).f1
    return contrasts.asked(results.asking(criterion=criterion) if criterion else results)


def section(results: Results) -> None:
    """The methods paragraph, and the report as one file."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    ages = _ages(results)
    with row:
        score = scores.measure_choice(results.measures, "ami")
        st.download_button(
            "Download the report",
            lambda: report(results, score, ages),
            "report.html",
            "text/html",
            icon=":material/download:",
            type="primary",
            on_click="ignore",
        )
    elements.text(
        "One file with the figures, the tables, this paragraph and the command. It has the "
        "contrasts, the criterion and the ages that are chosen in the other sections.",
        muted=True,
    )
    paragraph = methods.paragraph(results, ages.source if ages else "")
    st.code("\n\n".join([paragraph, *references(paragraph)]), None, wrap_lines=True)


def _ages(results: Results) -> Ages | None:
    if not (path := development.ages_file(results)):
        return None
    kind = human_data.AGES
    try:
        table = norms.read_norms(path, kind.keys, pick_columns(path, kind.name, kind.keys))
        column = session.sticky_param("column")
        ages = Ages.of(table, column if column in table.columns else None, results.language)
        analysis.beside_children(results, ages.values)
    except InputError as error:
        elements.notice(f"The report leaves out the ages of acquisition. {error}", "warning")
        return None
    return ages
