"""Which run the visitor has open, where they are in it, and the address that says so.

The session holds only ids and the position. Runs are shared by the whole server, which is safe
because a run's results are a function of its spec. Saved results and all else are in the
visitor's store. A store that is damaged or full costs a message, and never the page.
"""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from semcat_core.engine.addresses import from_address, to_address
from semcat_core.engine.presets import FIRST_RUN
from semcat_core.engine.shared_run import SharedRun
from semcat_core.engine.spec import RunSpec
from semcat_core.engine.track import CHUNK
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.ui import turns
from semcat_core.ui.server import is_local as is_local
from semcat_core.ui.state import Slot
from semcat_core.ui.visitors import store as store
from semcat_core.ui.visitors import take_token
from semcat_core.workspace import old_names, run_records
from semcat_core.workspace.record import OWN_NAMES, PageSettings, Record

_REMEMBER_EVERY = 1.0  # seconds of playback

_log = logging.getLogger(__name__)

_RUN_ID = Slot("run_id", "")
_POSITION = Slot("position", 0)
_STORED_POSITION = Slot("stored-position", 0)
_STORE_POSITION_AT = Slot("store-position-at", 0.0)  # on the monotonic clock
_SOUGHT_WORDS = Slot("sought-words", "")  # the run whose format-1 names this tab tried to place
_STICKY: Slot[Mapping[str, str]] = Slot("sticky", {})

PLAYING = Slot("playing", False)
FOLLOWING = Slot("following", "")  # the address that the shell is to go to
ERROR = Slot("error", "")  # the message that the shell is to show


def init_session() -> None:
    """Open the run that the address names, or else the visitor's latest."""
    if run_id() and not went_back():
        if _stored(run_id()) is None and run_id() != _first_id():
            show_error("The run that was open has been deleted or damaged, so another is shown.")
            open_latest()
        return
    with complaining():
        take_token()
    open_latest()
    with complaining():
        _open_address()
        move_to_text(param("at"))
    _remember_position()


def went_back() -> bool:
    """Whether the browser's Back or Forward button led here, so that the address is the truth."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def _open_address() -> None:
    if param("run") and store().read(param("run")):
        open_run(param("run"))
    elif param("spec"):
        linked = from_address(param("spec"))
        wanted = store().id_for(linked, lambda record: record.name_list == OWN_NAMES)
        found = _stored(wanted)
        if (found and not found.archive) or wanted == _first_id():
            open_run(wanted)  # This needs neither the data nor room on the disk.
        else:
            start(linked)
    elif param("run"):
        raise InputError("The address names a run that was deleted, or made in another browser.")


def write_address() -> None:
    """Make the address reproduce the view: for anyone on the sample, else for this visitor."""
    found = record()
    set_param("spec", settings := to_address(found.spec))
    is_plain = not found.archive and found.name_list == OWN_NAMES
    is_implied = settings and is_plain and run_id() == found.spec.key
    set_param("run", None if is_implied else run_id())
    # Every frame would be an entry in the browser's history, so in playback the store keeps up.
    set_param("at", None if PLAYING.get() else position())
    if not PLAYING.get() or time.monotonic() > _STORE_POSITION_AT.get():
        _STORE_POSITION_AT.set(time.monotonic() + _REMEMBER_EVERY)
        _remember_position()


def run_id() -> str:
    """The id of the open run."""
    return _RUN_ID.get()


def record() -> Record:
    """What the store remembers of the open run."""
    return _stored(run_id()) or Record(spec=FIRST_RUN)


def spec() -> RunSpec:
    """The settings of the open run. If a saved run's corpus is gone, they name its own file."""
    found = record()
    if found.archive:
        with suppress(InputError):
            return run_records.run_of(store(), found).spec
    return found.spec


def current_run(progress: Progress = silent) -> SharedRun:
    """The open run."""
    run = run_records.run_of(store(), record(), progress)
    _held()[:] = [run]
    if record().old_names and _SOUGHT_WORDS.get() != run_id():
        with complaining("Your names from an earlier release are not all placed. "):
            old_names.take_over(store(), run_id(), run, progress)
        _SOUGHT_WORDS.set(run_id())
    return run


@st.cache_resource(scope="session", show_spinner=False)
def _held() -> list[SharedRun]:
    """Keeps this tab's run in memory until the tab is closed, whatever others open meanwhile."""
    return []


def open_run(wanted: str) -> None:
    """Switch to one of the visitor's runs, where they left it."""
    found = _stored(wanted)
    _RUN_ID.set(wanted)
    _POSITION.set(found.position if found else 0)
    _STORED_POSITION.set(position())
    PLAYING.set(False)


def open_latest() -> None:
    """Switch to the run that was last used, or to the one that a new visitor sees."""
    open_run(store().latest() or _first_id())


def start(new: RunSpec, at: int | None = None, *, afresh: bool = False) -> None:
    """Switch every page to the run with these settings.

    If its data cannot be loaded, this raises InputError and the open run stays as it is.
    ``afresh`` passes over saved results.
    """
    open_run(run_records.start(store(), new, at, after=record(), afresh=afresh))


def _stored(wanted: str) -> Record | None:
    with suppress(InputError):
        return store().read(wanted)
    return None


def _first_id() -> str:
    """The id of a new visitor's run, which has no record until there is something to remember."""
    with suppress(InputError):
        return store().id_for(FIRST_RUN, lambda own: not own.archive and own.name_list == OWN_NAMES)
    return FIRST_RUN.key


def _update(change: Callable[[Record], Record]) -> None:
    store().update(run_id(), change, FIRST_RUN if run_id() == _first_id() else None)


def position() -> int:
    """How many documents have been read."""
    return _POSITION.get()


def move_to(wanted: int) -> None:
    """Go to a document. The player keeps it inside the run, and does the learning."""
    _POSITION.set(max(int(wanted), 0))


def move_to_text(wanted: str) -> None:
    """Go to the document that an address gives, if it gives one."""
    if wanted.isdecimal():
        move_to(int(wanted[:12]))


def learn(run: SharedRun, progress: Progress) -> None:
    """Learn up to the visitor's document. A run that cannot be replayed goes to a stored one."""
    wanted = min(position(), len(run))
    _learn_in_turns(run, wanted, progress)
    if (shown := run.showable(wanted, progress)) != wanted:
        move_to(shown)
        PLAYING.set(False)
        show_error(
            f"{run.replay_problem} The run shows only the documents at which it was stored. "
            f"The nearest to {wanted:,} is {shown:,}. See the Runs page."
        )
        st.rerun()


def _learn_in_turns(run: SharedRun, wanted: int, progress: Progress) -> None:
    """Learn all but the last few documents. A saved run is replayed by ``showable`` alone."""
    start = run.reached
    while not run.stored and (done := run.reached) + CHUNK < wanted:
        progress((done - start) / (wanted - start), f"Document {done:,} of {wanted:,}")
        with turns.learning.take():
            run.reach(min(run.reached + CHUNK, wanted - 1))


def _remember_position() -> None:
    """Write the position to the store if this tab has moved, so that an idle tab undoes nothing."""
    here = position()
    if _STORED_POSITION.get() != here:
        with suppress(InputError):  # On a full disk, the address still holds it.
            _update(lambda found: found.changed(position=here))
            _STORED_POSITION.set(here)


def mark_used() -> None:
    """Make the open run the one that a new tab starts with."""
    with suppress(InputError):
        _update(lambda found: found)


def type_title(text: str) -> None:
    """Keep the title that was typed for the open run's next save or download."""
    with complaining():
        _update(lambda found: found.changed(typed_title=" ".join(text.split())))


def names() -> dict[str, str]:
    """The visitor's names and labels, and the open run's notes, by key."""
    try:
        return store().names(record())
    except InputError as error:
        _log.warning("The names cannot be read: %s", error)
        return record().notes


def shared_names(run: SharedRun) -> dict[str, str]:
    """Those of ``names`` that may go into the open run's files: none about another corpus."""
    return run_records.shared_names(store(), record(), run)


def set_names(given: Mapping[str, str]) -> None:
    """Keep names, labels or notes. An empty one is forgotten."""
    with complaining("The name was not kept. "):
        _update(lambda found: found)  # A new visitor's run has no record yet.
        store().set_names(run_id(), given)


def param(name: str, default: str = "") -> str:
    """A parameter of the address."""
    return st.query_params.get(name, default)


def set_param(name: str, value: object | None) -> None:
    """Set a parameter of the address, or with None remove it."""
    if value is None:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != str(value):
        st.query_params[name] = str(value)


def sticky_param(name: str, *, remember: bool = False) -> str:
    """A parameter that keeps its last value when the visitor comes back from another page.

    With ``remember`` it also outlasts the tab and the server. Clear it with ``set_sticky_param``.
    The tour describes the pages as they are by default, so it neither sees nor changes the value.
    """
    if not param("tour"):
        is_given = name in st.query_params or went_back()
        value = param(name) if is_given else last_value(name, remember=remember)
        set_sticky_param(name, value or None, remember=remember)
    return param(name)


def set_sticky_param(name: str, value: str | None, *, remember: bool = False) -> None:
    """Set a parameter that ``sticky_param`` reads, or with None remove it."""
    set_param(name, value)
    if param("tour") or last_value(name, remember=remember) == (value or ""):
        return
    change = {name: value or ""}
    _STICKY.set({**_STICKY.get(), **change})
    if remember:
        with suppress(InputError):  # On a full disk, the tab still has it.
            store().change(PageSettings, lambda old: old.changed(values=old.values | change))


def last_value(name: str, *, remember: bool = False) -> str:
    """What a sticky parameter last was, on any page."""
    if remember and name not in _STICKY.get():
        with suppress(InputError):
            return store().get(PageSettings).values.get(name, "")
    return _STICKY.get().get(name, "")


def follow(address: str) -> None:
    """From a callback, go to an address made by ``markup.address``."""
    FOLLOWING.set(address)


def show_error(message: str) -> None:
    """From a callback, have the page show a problem at its top."""
    ERROR.set(message)


@contextmanager
def complaining(opening: str = "") -> Iterator[None]:
    """Turn an InputError into a message at the top of the page. It can decorate a callback."""
    try:
        yield
    except InputError as error:
        show_error(f"{opening}{error}")
