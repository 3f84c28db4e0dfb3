"""The Data page's three boxes: the corpus, the gold standard and the targets."""

import io
import os
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

import streamlit as st
from markupsafe import Markup
from streamlit.runtime.uploaded_file_manager import UploadedFile

from semcat_core.corpus.dataset import TOY, DataSpec
from semcat_core.corpus.stimuli import looks_like_stimuli
from semcat_core.errors import InputError
from semcat_core.storage import SAMPLES
from semcat_core.ui import session
from semcat_core.ui.data import draft
from semcat_core.ui.widgets import elements

PICK = "Pick targets"

_CORPUS_HELP = (
    "One file, several, or a zip: plain text; CSV, TSV, Excel, JSON Lines or Parquet with a text "
    "column; CHILDES CHAT; CoNLL-U; word/TAG text; BNC XML; or ready-made stimuli."
)
_GOLD_HELP = (
    "CSV or Excel, with the columns word, category and perhaps typicality, or with one column "
    "for each category. It gives the scores, and learners never see it."
)
_TARGETS_HELP = "The words to learn, one a line or in a table. Phrases such as polar bear work too."


def boxes(data: DataSpec) -> None:
    """What is chosen, and the ways to choose something else."""
    for column, box in zip(st.columns(3, gap="xsmall"), (_corpus, _gold, _targets), strict=True):
        with column, st.container(border=True, gap="xsmall", height="stretch"):
            box(data)


def examples() -> None:
    """A download of one small example of each format."""

    def zipped() -> bytes:
        stored = io.BytesIO()
        with zipfile.ZipFile(stored, "w") as archive:
            for path in [*sorted(SAMPLES.glob("formats/*")), *SAMPLES.glob("toy_*")]:
                archive.write(path, path.name)
        return stored.getvalue()

    st.download_button(
        "Examples of every format",
        zipped,
        "semcat-examples.zip",
        on_click="ignore",
        icon=":material/download:",
        type="tertiary",
    )


def _corpus(data: DataSpec) -> None:
    _chosen("Stimuli" if data.stimuli else "Corpus", data.name)
    _uploader("corpus", "Upload a corpus", _CORPUS_HELP, _set_corpus, several=True)
    with st.container(horizontal=True, gap="xsmall"):
        _button("Sample", "WordNet's entries and the leads of Wikipedia.", draft.set_corpus, None)
        toy = partial(draft.use, TOY, order="corpus")
        _button("Toy set", "A dozen documents to check by hand. Set K to 3 for them.", toy)
        with st.popover("Folder"), st.container(width=300):
            _uploader("folder", "Upload a folder", _CORPUS_HELP, _set_corpus, several="directory")
        _path_box("corpus", "Path of a corpus", _set_corpus)


def _gold(data: DataSpec) -> None:
    default = "the sample's" if data.has_sample_gold else "none"
    _chosen("Gold standard", data.gold.name if data.gold else default)
    _uploader("gold", "Upload a gold standard", _GOLD_HELP, _set_gold)
    with st.container(horizontal=True, gap="xsmall"):
        if not data.stimuli:
            _button("Sample's", "Everyday English nouns, model-labelled.", _set_gold, None)
        none = partial(draft.change, gold=None, no_gold=True)
        _button("No gold", "Everything works but the scores.", none)
        _path_box("gold", "Path of a gold standard", _set_gold)


def _targets(data: DataSpec) -> None:
    _chosen(
        "Targets", "all in the stimuli" if data.stimuli and not data.targets else data.targets_name
    )
    _uploader("targets", "Upload a target list", _TARGETS_HELP, _set_targets)
    with st.container(horizontal=True, gap="xsmall"):
        if not data.stimuli:
            _button("Pick", "Choose among the frequent words.", session.set_param, "tab", PICK)
        _button("No list", "Learn the gold standard's words, or frequent ones.", _set_targets, None)
        _path_box("targets", "Path of a target list", _set_targets)


def _set_corpus(path: Path) -> None:
    draft.set_corpus(path, stimuli=looks_like_stimuli(path))


def _set_gold(path: Path | None) -> None:
    draft.change(gold=path, no_gold=False)


def _set_targets(path: Path | None) -> None:
    draft.change(targets=path)


def _chosen(title: str, name: str) -> None:
    line = Markup('<div style="overflow-wrap:anywhere"><b>{}:</b> {}</div>')
    elements.text(line.format(title, name))


def _button(label: str, help: str, action: Callable[..., None], *arguments: object) -> None:
    st.button(label, help=help, on_click=action, args=arguments)


def _uploader(
    name: str,
    label: str,
    help: str,
    choose: Callable[[Path], None],
    several: bool | Literal["directory"] = False,
) -> None:
    """An upload is stored and chosen at once, and its box is emptied for the next."""
    key = f"upload-{name}-{st.session_state.get(f'uploads-{name}', 0)}"

    def take() -> None:
        given: Any = st.session_state[key]
        if not given:
            return
        st.session_state[f"uploads-{name}"] = st.session_state.get(f"uploads-{name}", 0) + 1
        with session.complaining():
            choose(session.store().keep_upload(_contents(given if several else [given])))

    st.file_uploader(label, key=key, accept_multiple_files=several, help=help, on_change=take)


def _contents(files: list[UploadedFile]) -> dict[str, bytes]:
    contents: dict[str, bytes] = {}
    for file in files:
        if contents.setdefault(file.name, file.getvalue()) != file.getvalue():
            raise InputError(
                f"{file.name}: two files have this name, so upload a zip of their folders"
            )
    return contents


def _path_box(name: str, label: str, choose: Callable[[Path], None]) -> None:
    """Paths are offered only when nobody else can reach the server."""
    if not session.is_local():
        return

    def take() -> None:
        if typed := st.session_state[f"path-{name}"].strip().strip("\"'"):
            choose(Path(os.path.expanduser(typed)).absolute())  # noqa: PTH111 (it never raises)
        st.session_state[f"path-{name}"] = ""

    with st.popover("Path", key=f"path-button-{name}"):
        help = "On this computer. It is read where it lies, so there is no limit on uploading."
        st.text_input(label, key=f"path-{name}", on_change=take, help=help, width=380)
