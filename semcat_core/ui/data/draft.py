"""The data that a visitor is putting together. No run changes until they choose to use it.

It is kept in the visitor's folder, so that a reload loses no upload.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st
from pydantic import BaseModel, ValidationError

from semcat_core.corpus.dataset import TOY, DataSpec
from semcat_core.corpus.reading import ReadingOptions
from semcat_core.engine.orders import ORDERS
from semcat_core.errors import InputError
from semcat_core.storage import replacing
from semcat_core.ui import session
from semcat_core.workspace import run_cache


class _Draft(BaseModel):
    base: DataSpec  # the run's data when the changes were made
    data: DataSpec


def current() -> DataSpec:
    """The visitor's changes, if they were made to the open run's data; or else that data."""
    base = session.spec().data
    if "data_draft" not in st.session_state:
        st.session_state.data_draft = None
        with suppress(OSError, ValidationError):
            st.session_state.data_draft = _Draft.model_validate_json(_path().read_bytes())
    draft = st.session_state.data_draft
    return draft.data if draft and draft.base == base else base


def keep(data: DataSpec) -> None:
    """Make this the draft."""
    st.session_state.data_draft = draft = _Draft(base=session.spec().data, data=data)
    st.session_state.pop("cancelled-draft", None)
    with suppress(InputError), replacing(_path()) as temporary:  # The session still has it.
        temporary.write_text(draft.model_dump_json(), encoding="utf-8")


def change(**changes: Any) -> None:
    """Replace some fields of the draft."""
    keep(current().model_copy(update=changes))


def change_windows(**changes: Any) -> None:
    """Replace some of the draft's settings for cutting documents."""
    change(windows=current().windows.model_copy(update=changes))


def set_corpus(path: Path | None, *, stimuli: bool = False) -> None:
    """Choose the corpus. What was said about the last one's format and language is forgotten."""
    if current().gold == TOY.gold:
        change(gold=None)
    files = {"corpus": None, "stimuli": path} if stimuli else {"corpus": path, "stimuli": None}
    change(**files, reading=ReadingOptions())


def discard() -> None:
    """Go back to the data of the open run."""
    keep(session.spec().data)


def use(data: DataSpec, **changes: Any) -> None:
    """Start a run on this data, with the same learners. Bad data changes nothing."""
    spec = session.spec()
    with session.complaining():
        gold = run_cache.dataset_of(data).gold
        if not gold and spec.order in ORDERS[2:]:
            changes["order"] = "shuffled"
        session.start(spec.changed(data=data, **changes))
        discard()


def _path() -> Path:
    return session.store().folder / "draft.json"
