"""The visitor's experiments: starting one, following it in the background, and choosing one."""

from functools import lru_cache
from pathlib import Path

import streamlit as st

from semcat_core.experiments import jobs as background
from semcat_core.experiments.design import Design, paper_design
from semcat_core.experiments.jobs import Job, Status
from semcat_core.experiments.results import FILE_NAME, STORED, Results
from semcat_core.figures import markup
from semcat_core.figures.compare import summary
from semcat_core.ui import session
from semcat_core.ui.widgets import elements, glossary, player

_STORED, _CHOSEN = "stored", "experiment"
_STOPPED = {
    "cancelled": "Cancelled. The runs that had finished are kept.",
    "interrupted": "It was interrupted. The runs that had finished are kept.",
}


def folder() -> Path:
    """Where the visitor's experiments are."""
    return session.store().folder / "experiments"


def submit(design: Design, section: str) -> None:
    """Start an experiment on the open run's data, and go to the section that will show it."""
    show(background.submit(folder(), design, player.load_run().dataset), section)


def show(job: Job, section: str) -> None:
    """Open an experiment."""
    session.set_param(_CHOSEN, job.folder.name)
    session.set_param("tab", section)
    st.rerun()


def chosen() -> Results | None:
    """The results of the experiment that is chosen, or else whatever keeps it from having any."""
    jobs = {job.folder.name: job for job in background.jobs_in(folder())}
    titles = {
        name: f"{len(jobs) - place}. {summary.describe(job.design)}"
        for place, (name, job) in enumerate(jobs.items())
    }
    titles[_STORED] = "Stored: the paper's experiment on the sample"
    with st.container(horizontal=True, vertical_alignment="center"):
        name = elements.choice(
            "Experiment",
            _CHOSEN,
            list(titles),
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
        submit(paper_design(run.spec, run.scorer.has_gold), "Scores")
    job = jobs.get(name)
    status = job.status() if job else Status(state="imported")
    if job and status.state not in ("finished", "imported"):
        _unfinished(job, status)
        return None
    path = job.results_path if job else STORED
    _sidebar(job, path)
    results = _load(path, path.stat().st_mtime_ns if path.exists() else 0)
    _remarks(results, job if status.state == "finished" else None)
    return results if results.finished else None


def caveat(results: Results) -> None:
    """What to remember about the sample."""
    elements.text(glossary.caveat(results.design.base.data), muted=True)


@lru_cache(maxsize=4)
def _load(path: Path, changed_at: int) -> Results:
    return Results.load(path)


def _unfinished(job: Job, status: Status) -> None:
    if status.state == "running":
        _follow(job)
        return
    elements.notice(_STOPPED.get(status.state, status.message), "warning")
    with st.container(horizontal=True):
        st.button("Resume", icon=":material/play_arrow:", on_click=_resume, args=[job])
        st.button("Delete this experiment", icon=":material/delete:", on_click=job.delete)


def _resume(job: Job) -> None:
    with session.complaining():
        job.start()


@st.fragment(run_every=1)
def _follow(job: Job) -> None:
    status = job.status()
    if status.state != "running":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.meter(status.fraction, status.message))
        if st.button("Cancel", key="cancel-experiment"):
            with session.complaining():
                job.cancel()
            st.rerun()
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
            with st.popover("Delete this experiment", icon=":material/delete:", width="stretch"):
                st.button("Yes, delete it", on_click=job.delete)


def _remarks(results: Results, job: Job | None) -> None:
    """Say if it is about other data than the open run's, and which of its runs failed."""
    theirs, ours = results.design.base.data, session.spec().data
    if theirs != ours:
        names = theirs.name, ours.name
        other = f"is on {names[1]}" if names[0] != names[1] else "has other data settings"
        elements.notice(f"These results are on {names[0]}. The open run {other}.", "warning")
    if failures := results.failures:
        name, cause = next(iter(failures.items()))
        count = f"{len(failures):,} of {len(results.outcomes):,} runs failed, and are left out"
        elements.notice(f"{count}. The first was {name}: {cause}", "warning")
        if job:
            st.button("Run the failed ones again", on_click=_resume, args=[job])
