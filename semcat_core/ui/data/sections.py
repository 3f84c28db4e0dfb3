"""The Data page: choose files, see what becomes of them, and then use them."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from semcat_core.corpus.audit import readings, warnings
from semcat_core.corpus.dataset import LIST_FIELDS, Dataset, DataSpec, ListName
from semcat_core.corpus.gold.standard import WordList
from semcat_core.corpus.language.languages import language_name
from semcat_core.corpus.windows import Audit, TooFewMentions
from semcat_core.errors import InputError
from semcat_core.figures import markup
from semcat_core.figures.data import audit as views
from semcat_core.figures.data import timing
from semcat_core.figures.data.preview import preview
from semcat_core.io.memory import MemoryCache
from semcat_core.io.tables import AmbiguousTable
from semcat_core.ui import session
from semcat_core.ui.data import dated, draft, layouts, sidebar, sources, word_lists
from semcat_core.ui.widgets import elements
from semcat_core.ui.widgets.chart import chart
from semcat_core.workspace import run_cache

_STOP_LIST, _ALL, _TIME = "Stop list", "All targets", "Time to learn"
_PART_NAMES = {
    "corpus": "the corpus",
    "gold": "the gold standard",
    "targets": "the targets",
    "settings": "the settings",
}

_times = MemoryCache(16)


def show() -> None:
    """The boxes, the verdict and the audit. A problem with the files leaves the boxes working."""
    data = draft.current()
    in_use = data == session.spec().data
    sources.boxes(data)
    dataset = audit = problem = None
    status = st.container(gap="xsmall")
    try:
        with status, elements.work("draft") as progress:
            dataset = run_cache.dataset_of(data, progress)
        audit = dataset.audit
    except elements.Cancelled:
        with status:
            _discard_buttons(draft.changed_parts(data))
    except InputError as error:
        problem, audit = error, error.audit if isinstance(error, TooFewMentions) else None
    lists = _lists(data, dataset)
    with status:
        if problem:
            _problem(data, problem, [which for which in lists if lists[which] is None])
        figures = _verdict(data, dataset, in_use) if dataset else None
    for which, listed in lists.items():
        layouts.pickers(data, which, listed)
    sidebar.sidebar(data, audit.corpus if audit else None)
    with st.sidebar:
        sources.examples()
    if dataset or audit:
        _sections(data, dataset, audit, in_use)
    if dataset and figures:  # Timing comes last, since it may have to wait for the compiler.
        _add_time(figures, dataset)


def _lists(data: DataSpec, dataset: Dataset | None) -> dict[ListName, WordList | None]:
    """The visitor's gold standard and target list, with None for one that cannot be read."""
    lists = dict[ListName, WordList | None](dataset.lists if dataset else {})
    for which in LIST_FIELDS:
        if getattr(data, which) and which not in lists:
            try:
                lists[which] = data.read_list(which)
            except InputError:  # Loading the data reports it, once the files before it are good.
                lists[which] = None
    return lists


def _problem(data: DataSpec, error: InputError, unread: list[ListName]) -> None:
    """The message, and a button that discards only what it is about."""
    changed = draft.changed_parts(data)
    suspects: Sequence[str]
    if unread:
        suspects = [unread[0]]
    else:
        suspects = (
            changed if isinstance(error, TooFewMentions) or "corpus" not in changed else ["corpus"]
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        if isinstance(error, AmbiguousTable) and error.option:
            elements.notice(f"{error.question}. Choose below.", "error")
        else:
            elements.notice(str(error), "error")
        _discard_buttons([part for part in suspects if part in changed] or changed)
    if isinstance(error, AmbiguousTable) and error.role == "text":
        sidebar.text_column(data.reading, error.candidates)
    notes = ["The open run has not changed."] if changed else []
    if isinstance(error, TooFewMentions):
        notes.insert(
            0, "Give a gold standard or targets that fit this corpus, or press No gold or Pick."
        )
    elements.text(" ".join(notes), muted=True)


def _discard_buttons(parts: Sequence[str]) -> None:
    for part in parts:
        label = "Discard" if len(parts) == 1 else f"Discard {_PART_NAMES[part]}"
        help = f"Go back to {_PART_NAMES[part]} of the open run, and keep your other changes."
        elements.action(label, draft.discard, part, help=help)


def _verdict(data: DataSpec, dataset: Dataset, in_use: bool) -> DeltaGenerator:
    """The figures, the button and the audit's lines. Returns the place of the figures."""
    with st.container(horizontal=True, vertical_alignment="center", key="data-verdict"):
        place = st.empty()
        with place:
            elements.stats(_figures(dataset) | {_TIME: "…"})
        with st.container(horizontal=True, width="content", gap="xsmall"):
            if in_use:
                link = markup.link("Go to Learn", "Learn")
                elements.notice(markup.joined(["Every page uses this data.", link], " "), "success")
            else:
                elements.action("Use this data", draft.use, data, type="primary")
                question = "Drop these uploads and settings, and go back to the open run's?"
                elements.confirmed(
                    "Discard all", question, "Yes, discard", draft.discard, *draft.PARTS
                )
    if lines := readings(data, dataset):
        elements.text(Markup("<br>").join(lines), muted=True)
    if data.gold and dataset.gold and dataset.gold.typicality:
        layouts.direction(data, dataset.gold)
    for warning in warnings(data, dataset):
        elements.notice(warning, "warning")
    dated.offer_preset(data, dataset)
    return place


def _figures(dataset: Dataset) -> dict[str, str]:
    documents, corpus, figures = dataset.documents, dataset.corpus, {}
    if corpus:
        figures["Texts"], figures["Words"] = f"{len(corpus.titles):,}", f"{corpus.word_count:,}"
        figures["Language"] = language_name(corpus.language)
    counts = {"Targets": len(documents.target_words), "Documents": len(documents)}
    return figures | {name: f"{count:,}" for name, count in counts.items()}


def _add_time(place: DeltaGenerator, dataset: Dataset) -> None:
    spec = session.spec()
    key = dataset.documents.digest, spec.learners, spec.code_digest, dataset.gold is None
    try:
        seconds = _times.get(key, lambda: timing.seconds_to_learn(spec, dataset))
        time, help = (
            timing.duration(seconds),
            "From timing the open run's learners on a few hundred documents.",
        )
    except InputError as error:
        time, help = "unknown", str(error)
        elements.notice(f"The open run's learners cannot read this data: {error}", "warning")
    with place:
        elements.stats(_figures(dataset) | {_TIME: time}, {_TIME: help})


def _sections(data: DataSpec, dataset: Dataset | None, audit: Audit | None, in_use: bool) -> None:
    available = {
        "Time": audit and dataset and dataset.documents.time_column,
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
    elif dataset and section == "Time":
        dated.section(data, dataset)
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
    left, right = st.columns([3, 2])
    with left:
        elements.table(table, "mentions", "Mentions of each target", height=300)
    with right:
        chart(
            views.mentions_chart(views.mentions(dataset, linked=False)),
            "mentions-by-rank",
            "Mentions by rank",
        )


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
