"""Who is visiting, which run they have open and where they are in it.

The session holds only ids and the position. Runs are shared by the whole server, which is safe
because a run's results are a function of its spec, and the rest is in the visitor's store.
"""

import ipaddress
import json
import uuid

import streamlit as st

from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.runs import live
from semcat_core.runs.presets import FIRST_RUN
from semcat_core.runs.run import Run
from semcat_core.runs.spec import RunSpec
from semcat_core.runs.store import Record, Store, is_id

COOKIE = "semcat_visitor"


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


def arrive() -> None:
    """Open the run that the address names, or else the visitor's latest. Once a session."""
    if "run_id" in st.session_state:
        return
    open_run(store().latest() or FIRST_RUN.key)
    try:
        if "spec" in st.query_params:
            linked = RunSpec.parse(st.query_params["spec"], "the address")
            if not linked.data.is_sample:
                raise InputError("the address: it may name the bundled samples only, not files")
            start(linked)
        elif "run" in st.query_params:
            if store().read(st.query_params["run"]) is None:
                raise InputError("The address names a run that was not made in this browser.")
            open_run(st.query_params["run"])
        move_to_text(st.query_params.get("at", ""))
    except InputError as error:
        complain(str(error))


def write_address() -> None:
    """Make the address reproduce the view."""
    brief = json.dumps(spec().brief(), separators=(",", ":"), ensure_ascii=False)
    portable = spec().data.is_sample and run_id() == spec().key
    set_param("spec", brief if portable else None)
    set_param("run", None if portable else run_id())
    set_param("at", position())


def run_id() -> str:
    """The id of the open run."""
    return st.session_state.run_id


def record() -> Record:
    """What the store remembers of the open run."""
    return store().read(run_id()) or Record(spec=FIRST_RUN)


def spec() -> RunSpec:
    """The settings of the open run."""
    return record().spec


def current_run(progress: Progress = silent) -> Run:
    """The open run."""
    return live.run_of(spec(), progress)


def open_run(wanted: str) -> None:
    """Switch to one of the visitor's runs, where they left it."""
    found = store().read(wanted)
    st.session_state.update(run_id=wanted, position=found.position if found else 0, playing=False)


def start(new: RunSpec, at: int | None = None) -> None:
    """Switch every page to the run with these settings. Names come along.

    If its data cannot be loaded, this raises InputError and the open run stays as it is.
    """
    live.run_of(new)
    found = store().read(new.key) or Record(spec=new)
    place = found.position if at is None else at
    names_now = found.names | record().names
    store().write(new.key, found.model_copy(update={"names": names_now, "position": place}))
    open_run(new.key)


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


def remember_position() -> None:
    """Write the position to the store, for the next visit."""
    found = record()
    if found.position != position():
        store().write(run_id(), found.model_copy(update={"position": position()}))


def names() -> dict[str, str]:
    """The names and labels that the visitor gave, by key."""
    return record().names


def set_names(given: dict[str, str]) -> None:
    """Keep names or labels with the run. An empty one is forgotten."""
    found = record()
    kept = {key: name.strip() for key, name in (found.names | given).items() if name.strip()}
    store().write(run_id(), found.model_copy(update={"names": kept}))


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


def complain(message: str) -> None:
    """From a callback, have the page show a problem at its top."""
    st.session_state.complaint = message
