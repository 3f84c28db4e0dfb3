"""The stage in the dashboard, and the feed that sends it frames while the page holds still."""

import hashlib
import json
import time
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

import streamlit as st

from semcat_core.engine import warm_up
from semcat_core.errors import InputError
from semcat_core.figures.documents import WHY
from semcat_core.figures.view import View
from semcat_core.io.memory import MemoryCache
from semcat_core.stage import details, packet, stored
from semcat_core.stage.pairing import Pairing
from semcat_core.stage.recording import Recording, recording_of
from semcat_core.stage.standalone import CHAPTER
from semcat_core.ui import session, turns
from semcat_core.ui.state import Slot
from semcat_core.ui.widgets import browser, player

_REPLY_TIME = 0.5  # seconds of learning after which a reply is sent
_PATIENCE = 2 * _REPLY_TIME  # for a turn. It outlasts the longest turn, and the reply time.
_MOST_CLOSE_UPS, _LONGEST_CAPTION = 50, 200

# The fields of js/types.d.ts's Cue, and the parameter of the address that gives each.
_CUES = {"goldClass": "class"} | {name: name for name in ("island", "learner", "follow", "scene")}

_GIVEN = MemoryCache(32)

# The last reply, with the film and the request that it answered.
_REPLY: Slot[tuple[str, float, bytes] | None] = Slot("stage-reply", None)


def stage(view: View, pairing: Pairing | None = None) -> None:
    """The stage, as tall as the window allows. It is shown before the learners do anything.

    ``exact_figures`` and ``feed`` must follow, with the same ``pairing`` if it shows two sides.
    """
    title = session.record().title or f"Categories learned from {view.run.spec.data.name}"
    cue = {field: session.param(name) for field, name in _CUES.items()}
    data = film_of(view, pairing) | {"title": title, "why": WHY, "cue": cue}
    browser.mount_stage("stage", "stage", data, on_chapter_change=_keep_chapter)
    # Stored frames play whatever Python is doing, so its progress need not be in sight.
    with st.container() if data["stored"] else st.bottom:
        player.learn(view)


def film_of(view: View, pairing: Pairing | None = None) -> dict[str, Any]:
    """Which frames the browser needs, and where they are if they are stored."""
    is_stored = not pairing and stored.stored_frames().are_of(view.run)
    return {
        "film": _film_key(view, pairing),
        "stored": stored_film(view.names) if is_stored else None,
    }


def stored_film(names: Mapping[str, str]) -> dict[str, Any]:
    """The address of the frames that ship with SemCat, with a user's names for their categories."""
    kept = tuple(_category_names(names))
    given = _GIVEN.get(kept, lambda: stored.stored_frames().given(dict(kept)))
    return {"address": browser.address_of(stored.PATH), "given": given}


def exact_figures(view: View, pairing: Pairing | None = None, ghost: object = None) -> None:
    """Send the names and scores at the page's document, and any word that is asked about."""
    moment = pairing.moment(view) if pairing else details.moment(view)
    data = {"film": _film_key(view, pairing), "moment": moment, "ghost": ghost}
    with st.container(key="sc-moment"):
        browser.mount_stage("moment", "moment", data)


def feed(view: View, pairing: Pairing | None = None) -> None:
    """Answer the browser's requests for frames. It may have to learn, so it comes last."""
    with st.container(key="sc-feed"):
        _answer_requests(view, pairing)


@st.fragment
def _answer_requests(view: View, pairing: Pairing | None) -> None:
    film = _film_key(view, pairing)
    request = (st.session_state.get("feed") or {}).get("request") or {"id": 0}
    reply = _REPLY.get()
    if reply is None or reply[:2] != (film, request["id"]):
        content = _answer(view, pairing, request) if request.get("film") == film else {}
        content |= film_of(view, pairing) | {"id": request["id"]}
        reply = film, request["id"], packet.encode(content)
        _REPLY.set(reply)
    callbacks = {"on_request_change": lambda: None, "on_report_change": lambda: player.hear("feed")}
    browser.mount_stage("feed", "feed", reply[2], **callbacks)


def _answer(view: View, pairing: Pairing | None, request: dict[str, Any]) -> dict[str, Any]:
    recording, content = pairing or recording_of(view.run), dict[str, Any]()
    if request.get("header"):
        content["header"] = recording.header()
    try:
        if not request.get("header"):
            for track in view.run.tracks.values():
                warm_up.wait_for(track.settings.model)
        if positions := request.get("closeUps", [])[:_MOST_CLOSE_UPS]:
            close_ups = pairing.close_ups if pairing else partial(details.close_ups, view.run)
            content["closeUps"] = close_ups(positions)
        if "chunk" in request:
            content["chunks"] = _chunks(view, recording, max(request["chunk"], 0))
    except InputError as error:
        content["problem"] = str(error)
    return content


def _chunks(view: View, recording: Recording | Pairing, first: int) -> list[dict[str, Any]]:
    """The chunks that are ready in time. If there are none, the browser asks again."""
    until, chunks = time.monotonic() + _REPLY_TIME, []
    for index in range(first, len(recording)):
        is_new = isinstance(recording, Recording) and view.run.reached < recording.keys[index + 1]
        with turns.learning.take(_PATIENCE) if is_new else nullcontext(True) as may_go:
            if may_go:
                chunks.append(recording.chunk(index, view.names))
        if time.monotonic() > until:
            break
    return chunks


def _film_key(view: View, pairing: Pairing | None) -> str:
    """The frames hold the user's names, so the browser fetches them again when those change."""
    about: list[object] = [_category_names(view.names)]
    if pairing:
        first, second, offset = pairing.pair.first, pairing.pair.second, pairing.pair.offset
        about += [first.label, second.run.token, second.label, offset, pairing.titles]
    return f"{player.run_key(view.run)}-{hashlib.sha256(json.dumps(about).encode()).hexdigest()}"


def _category_names(names: Mapping[str, str]) -> list[tuple[str, str]]:
    return sorted(item for item in names.items() if not item[0].startswith("report:"))


def _keep_chapter() -> None:
    if chapter := st.session_state.stage.chapter:
        key = f"{CHAPTER}{int(chapter['position'])}"
        session.set_names({key: str(chapter["caption"])[:_LONGEST_CAPTION]})
