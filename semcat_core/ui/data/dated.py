"""The Data page's parts for a corpus with columns: filters, time, and speech to children."""

from functools import partial

import streamlit as st

from semcat_core.corpus import columns, time_audit
from semcat_core.corpus.clock import AGE
from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.dataset import Dataset, DataSpec
from semcat_core.corpus.reading import ReadingOptions
from semcat_core.engine.child_speech import REASONS, child_speech, is_child_speech
from semcat_core.engine.spec import RunSpec
from semcat_core.figures.data import times
from semcat_core.ui.data import draft
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart

_FIELDS = ReadingOptions.model_fields


def filters(reading: ReadingOptions, corpus: Corpus | None) -> None:
    """Which texts are read, and which column dates them. A bad filter leaves no corpus."""
    names = list(columns.columns(corpus)) if corpus else []
    is_open = bool(reading.where or reading.time_column)
    with st.expander("Filters and time", expanded=is_open), st.container(gap="xsmall"):
        elements.controlled(
            st.text_area,
            "Filters, one a line",
            "reading-where",
            "\n".join(reading.where),
            lambda text: draft.change_reading(where=list(filter(str.strip, text.splitlines()))),
            placeholder="child=Adam\nage_months=12..36",
            help="Only the texts that pass every filter are read. Write child=Adam,Eve or "
            "age_months=12..36 or title=*/Brown/* or corpus!=Wells.",
            height=68,
        )
        if names:
            elements.text(f"The corpus has the columns {', '.join(names)}.", muted=True)
        numeric = columns.numeric_columns(corpus) if corpus else []
        if numeric or reading.time_column:
            elements.controlled(
                st.selectbox,
                "Time column",
                "reading-time",
                reading.time_column,
                lambda name: draft.change_reading(time_column=name),
                options=list(dict.fromkeys(filter(None, [*numeric, reading.time_column]))),
                index=None,
                placeholder=AGE if AGE in numeric else "None",
                help=_FIELDS["time_column"].description,
            )


def offer_preset(data: DataSpec, dataset: Dataset) -> None:
    """For a corpus with children's ages, the preset and its reasons."""
    if dataset.documents.time_column != AGE or is_child_speech(spec := RunSpec(data=data)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        elements.notice(f"This looks like speech to children. {' '.join(REASONS)}")
        use = partial(draft.use, child_speech(spec).data, order="chronological")
        elements.action("Use it with these settings", use, type="primary")


def section(data: DataSpec, dataset: Dataset) -> None:
    """The amount of text over time, and the texts whose time to doubt."""
    texts, column = time_audit.text_table(data, dataset), dataset.documents.time_column
    if texts is None:
        return
    left, right = st.columns([3, 2])
    with left:
        chart(times.words_by_time(texts, column), "words-by-time", "The amount of text over time")
    with right:
        if len(doubtful := times.doubtful_texts(texts, column)):
            title = "Texts with an implausible time, or none"
            elements.table(doubtful, "doubtful-texts", title, digits=1, height=300)
        else:
            elements.notice("Every text has a plausible time.", "success")
