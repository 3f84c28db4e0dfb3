"""The visitor's experiments: starting one, following it in the background, and choosing one."""

from pathlib import Path

import streamlit as st

from semcat_core.engine.child_speech import is_demo
from semcat_core.experiments import jobs as background
from semcat_core.experiments.design import Design, paper_design
from semcat_core.experiments.jobs import Job, Status
from semcat_core.experiments.results import FILE_NAME, STORED, STORED_DEVELOPMENT, Results
from semcat_core.figures import markup
from semcat_core.figures.compare import summary
from semcat_core.io.memory import MemoryCache
from semcat_core.ui import quota, session
from semcat_core.ui.widgets import elements, glossary, player

_CHOSEN = "experiment"
_STORED = {
    "stored": ("Stored: the paper's experiment on the sample, with our own learners too", STORED),
    "development": (
        "Stored: a study of development on model-written transcripts",
        STORED_DEVELOPMENT,
    ),
}
_MISSING = (
    "This link names an experiment that is not among yours: it was deleted, or it is someone "
    "else's. Choose another above, or ask for its file and open that under Design your own."
)
_STOPPED = {
    "cancelled": "Cancelled. The runs that had finished are kept.",
    "interrupted": "It was interrupted. The runs that had finished are kept.",
}

_loaded = MemoryCache(4)


def folder() -> Path:
    """Where the visitor's experiments are."""
    return session.store().jobs_folder


def submit(design: Design, section: str) -> None:
    """Start an experiment on the open run's data, and go to the section that will show it."""
    quota.check_experiment(design)
    job = background.submit(folder(), design, player.load_run().dataset)
    session.store().hold_for_job(job.folder, design.base.data.files.values())
    show(job, section)
    st.rerun()


def show(job: Job, section: str) -> None:
    """Open an experiment."""
    session.set_param(_CHOSEN, job.folder.name)
    session.set_param("tab", section)


def chosen(stored: str = "stored") -> Results | None:
    """The results of the experiment that is chosen, or else whatever keeps it from having any.

    A visitor with no experiment of their own starts on the ``stored`` one of this name.
    """
    jobs = {job.folder.name: job for job in background.jobs_in(folder())}
    titles = {
        name: f"{len(jobs) - place}. {summary.describe(job.design)}"
        for place, (name, job) in enumerate(jobs.items())
    }
    titles |= {name: title for name, (title, _) in _STORED.items()}
    linked = session.param(_CHOSEN)
    if is_missing := bool(linked) and linked not in titles:
        titles[linked] = "An experiment that is not here"
    with st.container(horizontal=True, vertical_alignment="center"):
        name = elements.choice(
            "Experiment",
            _CHOSEN,
            list(titles),
            default=next(iter(jobs), stored),
            format_func=titles.get,
            label_visibility="collapsed",
        )
        is_wanted = st.button(
            "Run the paper's experiment",
            icon=":material/science:",
            type="primary",
            help="The filter, Gibbs, Chinese Whispers and LDA over 10 seeds, on the open run's "
            "data and in its order. It takes some minutes, in the background.",
        )
    if is_wanted:
        run = player.load_run()
        submit(paper_design(run.spec.unforked(), run.scorer.has_gold), "Scores")
    if is_missing:
        elements.notice(_MISSING, "warning")
        return None
    job = jobs.get(name)
    status = job.status() if job else Status(state="imported")
    if job and status.state not in ("finished", "imported"):
        _unfinished(job, status)
        return None
    path = job.results_path if job else _STORED[name][1]
    _sidebar(job, path)
    changed_at = path.stat().st_mtime_ns if path.exists() else 0
    results = _loaded.get((path, changed_at), lambda: Results.load(path))
    _remarks(results, job if status.state == "finished" else None)
    _settings(results)
    return results if results.finished else None


def caveat(results: Results) -> None:
    """What to remember about the sample."""
    elements.text(glossary.caveat(results.design.base.data), muted=True)


def _settings(results: Results) -> None:
    with st.expander("Its settings and command", icon=":material/terminal:"):
        elements.table(summary.settings_table(results), "experiment-settings")
        st.code(results.design.as_command(), "bash", wrap_lines=True)


def _unfinished(job: Job, status: Status) -> None:
    if status.state == "running":
        _follow(job)
        return
    elements.notice(_STOPPED.get(status.state, status.message), "warning")
    with st.container(horizontal=True):
        elements.action("Resume", _resume, job.folder.name, icon=":material/play_arrow:")
        _delete_button(job)


def _delete_button(job: Job) -> None:
    question = "Delete this experiment and its results?"
    elements.confirmed(
        "Delete this experiment", question, "Yes, delete it", _delete, job.folder.name
    )


def _named(name: str) -> list[Job]:
    """The experiment of this name, or none if an earlier click has deleted it."""
    return [job for job in background.jobs_in(folder()) if job.folder.name == name]


def _resume(name: str) -> None:
    for job in _named(name):
        quota.check_experiment(job.design)
        job.start()


def _cancel(name: str) -> None:
    for job in _named(name):
        job.cancel()


def _delete(name: str) -> None:
    for job in _named(name):
        if job.status().state != "running":
            session.store().delete_job(job.folder)
            session.set_param(_CHOSEN, None)


@st.fragment(run_every=1)
def _follow(job: Job) -> None:
    status = job.status()
    if status.state != "running":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.meter(status.fraction, status.message))
        elements.action("Cancel", _cancel, job.folder.name)
    elements.text(
        "It runs in the background, on all cores. You can use the other pages or close this one: "
        "the results will be here.",
        muted=True,
    )


def _sidebar(job: Job | None, path: Path) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        st.download_button(
            "Download this experiment",
            path.read_bytes,
            FILE_NAME,
            icon=":material/download:",
            on_click="ignore",
            width="stretch",
            help="Every run's results in one file, which Design your own can open again.",
        )
        if job:
            _delete_button(job)


def _remarks(results: Results, job: Job | None) -> None:
    """Say if it is about other data than the open run's, and which of its runs failed."""
    theirs, ours = results.design.base.data, session.spec().data
    if theirs != ours and not is_demo(theirs):
        names = theirs.name, ours.name
        other = f"is on {names[1]}" if names[0] != names[1] else "has other data settings"
        elements.notice(f"These results are on {names[0]}. The open run {other}.", "warning")
    if results.failures:
        elements.notice(f"{results.describe_failures()}. Failed runs are left out.", "warning")
        if job:
            elements.action("Run the failed ones again", _resume, job.folder.name)
