"""How much of a shared server one visitor may take. The person who started it has no limits."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from streamlit.runtime.scriptrunner import get_script_run_ctx

from semcat_core.errors import InputError
from semcat_core.experiments.design import Design
from semcat_core.experiments.jobs import Job, jobs_in
from semcat_core.ui import visitors

BUSY_TABS = 2
"""In how many tabs a visitor may have long work going at once."""

_busy: Counter[tuple[str, str]] = Counter()  # pieces of long work, by visitor and tab
_lock = threading.Lock()


class TooBusy(Exception):
    """Work was refused. It is no InputError, which the work might take for a fault in its data."""


def statement() -> str:
    """The visitor's quotas and how much they have used, or "" if they have none."""
    store = visitors.store()
    if store.quota is None:
        return ""
    return (
        f"Your files take {store.size() / 1e6:,.1f} MB of the {store.quota / 1e6:,.0f} MB that "
        f"this server allows. You can run one experiment at a time, and long work in {BUSY_TABS} "
        "tabs."
    )


@contextmanager
def long_work() -> Iterator[None]:
    """Count this tab as busy. Raises TooBusy if too many of the visitor's others are."""
    context = get_script_run_ctx()
    visitor, tab = key = visitors.visitor(), context.session_id if context else ""
    is_limited = visitors.store().quota is not None
    with _lock:
        if is_limited and sum(who == visitor and at != tab for who, at in _busy) >= BUSY_TABS:
            raise TooBusy(
                f"This server lets each visitor have long work going in {BUSY_TABS} tabs at once. "
                "Wait for one of your others, or cancel it."
            )
        _busy[key] += 1
    try:
        yield
    finally:
        with _lock:
            _busy[key] -= 1
            if not _busy[key]:
                del _busy[key]


def check_experiment(wanted: Design) -> None:
    """Raise InputError unless the visitor may start the experiment with this design."""
    store = visitors.store()
    if store.quota is None:
        return
    store.check_room(0)
    if any(job.design != wanted and _is_running(job) for job in jobs_in(store.jobs_folder)):
        raise InputError(
            "This server lets each visitor run one experiment at a time. Wait for yours to "
            "finish, or cancel it on the Compare page."
        )


def _is_running(job: Job) -> bool:
    return job.status().state == "running"
