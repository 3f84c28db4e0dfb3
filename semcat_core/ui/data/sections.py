"""The Data page: choose files, see what becomes of them, and then use them."""

import streamlit as st

from semcat_core.corpus.dataset import Dataset, DataSpec
from semcat_core.corpus.windows import Audit, TooFewMentions
from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.data import audit as views
from semcat_core.figures.data import costs
from semcat_core.figures.data.languages import language_name
from semcat_core.figures.data.preview import preview
from semcat_core.ui import session
from semcat_core.ui.data import draft, sidebar, sources, word_lists
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart
from semcat_core.workspace import run_cache

_STOP_LIST = "Stop list"
_ALL = "All targets"


def show() -> None:
    """The boxes, the verdict and the audit. A problem with the files leaves the boxes working."""
    data = draft.current()
    in_use = data == session.spec().data
    sources.boxes(data)
    dataset = audit = None
    try:
        with elements.work("draft") as progress:
            dataset = run_cache.dataset_of(data, progress)
        audit = dataset.audit
    except elements.Cancelled:
        if not in_use:
            _discard_button()
    except InputError as error:
        audit = error.audit if isinstance(error, TooFewMentions) else None
        _problem(str(error), in_use, audit)
    sidebar.sidebar(data, audit.corpus if audit else None)
    with st.sidebar:
        sources.examples()
    if dataset:
        _verdict(data, dataset, in_use)
    if dataset or audit:
        _sections(data, dataset, audit, in_use)


def _problem(message: str, in_use: bool, audit: Audit | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        elements.notice(message, "error")
        if not in_use:
            _discard_button()
    advice = "Give a gold standard or targets that fit this corpus, or press No gold or Pick. "
    elements.text(advice * bool(audit) + "The open run has not changed." * (not in_use), muted=True)


def _verdict(data: DataSpec, dataset: Dataset, in_use: bool) -> None:
    documents, corpus, spec = dataset.documents, dataset.corpus, session.spec()
    figures = {}
    if corpus:
        figures["Texts"], figures["Words"] = f"{len(corpus.titles):,}", f"{corpus.word_count:,}"
        figures["Language"] = language_name(corpus.language)
    figures |= {
        "Targets": f"{len(documents.target_words):,}",
        "Documents": f"{len(documents):,}",
        "Time to learn": costs.duration(costs.seconds(spec, dataset)),
        "Memory": costs.size(costs.megabytes(spec, dataset)),
    }
    helps = dict.fromkeys(list(figures)[-2:], "A rough guess, for the open run's learners.")
    with st.container(horizontal=True, vertical_alignment="center", key="data-verdict"):
        elements.stats(figures, helps)
        with st.container(horizontal=True, width="content", gap="xsmall"):
            if in_use:
                link = markup.link("Go to Learn", "Learn")
                elements.notice(markup.joined(["Every page uses this data.", link], " "), "success")
            else:
                st.button("Use this data", type="primary", on_click=draft.use, args=[data])
                _discard_button()
    for warning in views.warnings(dataset, data.windows):
        elements.notice(warning, "warning")


def _discard_button() -> None:
    st.button("Discard", on_click=draft.discard, help="Go back to the data of the open run.")


def _sections(data: DataSpec, dataset: Dataset | None, audit: Audit | None, in_use: bool) -> None:
    available = {
        "Audit": audit,
        "Mentions": dataset,
        "Documents": dataset,
        "Gold standard": dataset and dataset.gold,
        sources.PICK: audit,
        _STOP_LIST: audit,
    }
    section = elements.sections([name for name in available if available[name]])
    if audit and section == "Audit":
        _audit(data, audit)
    elif audit and section == sources.PICK:
        word_lists.pick_targets(data, audit)
    elif audit and section == _STOP_LIST:
        word_lists.stop_list(data, audit)
    elif dataset and section == "Mentions":
        _mentions(dataset, in_use)
    elif dataset and section == "Documents":
        _documents(dataset, in_use)
    elif dataset:
        elements.table(views.gold_categories(dataset, linked=in_use), "gold", "As it was read")


def _audit(data: DataSpec, audit: Audit) -> None:
    elements.table(views.token_stages(audit), "tokens", "What became of the tokens", digits=1)
    if not audit.corpus.has_text:
        elements.text(
            "The sample lost its punctuation and stop words when it was made.", muted=True
        )
    left, right = st.columns([2, 3])
    with left:
        elements.table(
            views.mention_stages(audit, data.windows), "stages", "From targets to documents"
        )
    with right:
        if audit.left_out:
            elements.table(
                views.left_out(audit), "left-out", "Targets never found, or too rare", height=260
            )
        else:
            elements.notice("Every target has enough mentions.", "success")


def _mentions(dataset: Dataset, in_use: bool) -> None:
    table = views.mentions(dataset, linked=in_use)
    left, right = st.columns(2)
    with left:
        elements.table(table, "mentions", "Mentions of each target", height=300)
    with right:
        chart(views.mentions_chart(table), "mentions-by-rank", "Mentions by rank")


def _documents(dataset: Dataset, in_use: bool) -> None:
    target = elements.choice(
        "Target",
        "target",
        [_ALL, *dataset.documents.target_words],
        width=260,
        help="Up to 40 documents, taken evenly from the whole corpus.",
    )
    table = preview(dataset, None if target == _ALL else target, linked=in_use)
    elements.table(table, "documents", "What the learners see")
