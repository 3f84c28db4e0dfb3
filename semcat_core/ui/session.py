"""Who is visiting, which run they have open and where they are in it.

The session holds only ids and the position. Runs are shared by the whole server, which is safe
because a run's results are a function of its spec. Saved results and all else are in the
visitor's store. A store that is damaged or full costs a message, and never the page.
"""

import ipaddress
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from semcat_core.archive.run import showable
from semcat_core.engine.addresses import from_address, to_address
from semcat_core.engine.names import NOTE
from semcat_core.engine.presets import FIRST_RUN
from semcat_core.engine.run import Run
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.workspace import run_records
from semcat_core.workspace.record import Record
from semcat_core.workspace.store import Store, is_id

COOKIE = "semcat_visitor"

_REMEMBER_EVERY = 1.0  # seconds of playback


def visitor() -> str:
    """The visitor's id, which their browser keeps in a cookie."""
    if "visitor" not in st.session_state:
        given = str(st.context.cookies.get(COOKIE, ""))
        st.session_state.visitor = given if is_id(given) else uuid.uuid4().hex
    return st.session_state.visitor


def store() -> Store:
    """The visitor's files."""
    return Store(visitor())


def is_local() -> bool:
    """Whether only this computer can reach the server, so that its paths may be offered."""
    host = st.get_option("server.address")
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def init_session() -> None:
    """Open the run that the address names, or else the visitor's latest."""
    if "run_id" in st.session_state:
        if _stored(run_id()) is None and run_id() != _first_id():
            show_error("The run that was open has been deleted or damaged, so another is shown.")
            open_latest()
        return
    open_latest()
    with complaining():
        _open_address()
        move_to_text(param("at"))
    _remember_position()


def _open_address() -> None:
    if param("run") and store().read(param("run")):
        open_run(param("run"))
    elif param("spec"):
        linked = from_address(param("spec"))
        wanted = store().id_for(linked)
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
    is_implied = settings and not found.archive and run_id() == found.spec.key
    set_param("run", None if is_implied else run_id())
    # Every frame would be an entry in the browser's history, so in playback the store keeps up.
    set_param("at", None if st.session_state.playing else position())
    if not st.session_state.playing or time.monotonic() > st.session_state.get("remember_at", 0):
        st.session_state.remember_at = time.monotonic() + _REMEMBER_EVERY
        _remember_position()


def run_id() -> str:
    """The id of the open run."""
    return st.session_state.run_id


def record() -> Record:
    """What the store remembers of the open run."""
    return _stored(run_id()) or Record(spec=FIRST_RUN).keyed_for(FIRST_RUN)


def spec() -> RunSpec:
    """The settings of the open run. If a saved run's corpus is gone, they name its own file."""
    found = record()
    if found.archive:
        with suppress(InputError):
            return current_run().spec
    return found.spec


def current_run(progress: Progress = silent) -> Run:
    """The open run."""
    run = run_records.run_of(store(), record(), progress)
    _held()[:] = [run]
    return run


@st.cache_resource(scope="session", show_spinner=False)
def _held() -> list[Run]:
    """Keeps this tab's run in memory until the tab is closed, whatever others open meanwhile."""
    return []


def open_run(wanted: str) -> None:
    """Switch to one of the visitor's runs, where they left it."""
    found = _stored(wanted)
    here = found.position if found else 0
    st.session_state.update(run_id=wanted, position=here, remembered=here, playing=False)


def open_latest() -> None:
    """Switch to the run that was last used, or to the one that a new visitor sees."""
    open_run(store().latest() or _first_id())


def start(new: RunSpec, at: int | None = None, *, afresh: bool = False) -> None:
    """Switch every page to the run with these settings. Names come along, but no report's note.

    If its data cannot be loaded, this raises InputError and the open run stays as it is.
    ``afresh`` passes over saved results.
    """
    carried = {key: name for key, name in names().items() if key != NOTE}
    if record().archive:
        with suppress(InputError):
            carried = dict(run_records.lasting_names(current_run(), carried))
    open_run(run_records.start(store(), new, at, carried, afresh=afresh))


def _stored(wanted: str) -> Record | None:
    with suppress(InputError):
        return store().read(wanted)
    return None


def _first_id() -> str:
    """The id of a new visitor's run, which has no record until there is something to remember."""
    with suppress(InputError):
        return store().id_for(FIRST_RUN, lambda record: not record.archive)
    return FIRST_RUN.key


def _update(change: Callable[[Record], Record]) -> None:
    store().update(run_id(), change, FIRST_RUN if run_id() == _first_id() else None)


def position() -> int:
    """How many documents have been read."""
    return st.session_state.position


def move_to(wanted: int) -> None:
    """Go to a document. The player keeps it inside the run, and does the learning."""
    st.session_state.position = max(int(wanted), 0)


def move_to_text(wanted: str) -> None:
    """Go to the document that an address gives, if it gives one."""
    if wanted.isdecimal():
        move_to(int(wanted[:12]))


def learn(run: Run, progress: Progress) -> None:
    """Learn up to the visitor's document. A run that cannot be replayed goes to a stored one."""
    wanted = min(position(), len(run))
    if (shown := showable(run, wanted, progress)) != wanted:
        st.session_state.update(position=shown, playing=False)
        show_error(
            "This release does not learn what was saved, so the run shows only the documents at "
            f"which it was stored. The nearest to {wanted:,} is {shown:,}. See the Runs page."
        )
        st.rerun()


def _remember_position() -> None:
    """Write the position to the store if this tab has moved, so that an idle tab undoes nothing."""
    here = position()
    if st.session_state.get("remembered") != here:
        with suppress(InputError):  # On a full disk, the address still holds it.
            _update(lambda found: found.changed(position=here))
            st.session_state.remembered = here


def mark_used() -> None:
    """Make the open run the one that a new tab starts with."""
    with suppress(InputError):
        _update(lambda found: found)


def names() -> dict[str, str]:
    """The names and labels that the visitor gave, by key."""
    return record().keyed_for(spec()).names


def set_names(given: dict[str, str]) -> None:
    """Keep names or labels with the run. An empty one is forgotten."""
    shown = spec()
    with complaining("The name was not kept. "):
        _update(lambda found: found.keyed_for(shown).named(given))


def param(name: str, default: str = "") -> str:
    """A parameter of the address."""
    return st.query_params.get(name, default)


def set_param(name: str, value: object | None) -> None:
    """Set a parameter of the address, or with None remove it."""
    if value is None:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != str(value):
        st.query_params[name] = str(value)


def follow(address: str) -> None:
    """From a callback, go to an address made by ``markup.address``."""
    st.session_state.following = address


def show_error(message: str) -> None:
    """From a callback, have the page show a problem at its top."""
    st.session_state.complaint = message


@contextmanager
def complaining(opening: str = "") -> Iterator[None]:
    """Turn an InputError into a complaint. It also serves as a callback's decorator."""
    try:
        yield
    except InputError as error:
        show_error(f"{opening}{error}")
