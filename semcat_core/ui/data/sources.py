"""The Data page's three boxes: the corpus, the gold standard and the targets."""

import io
import os
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from semcat_core.corpus.dataset import TOY, DataSpec
from semcat_core.corpus.features import looks_like_features
from semcat_core.corpus.readers.choice import READERS
from semcat_core.corpus.stimuli import looks_like_stimuli
from semcat_core.engine.child_speech import child_speech
from semcat_core.io.archives import MAX_UNPACKED
from semcat_core.io.tables import TABLE_SUFFIXES
from semcat_core.io.text import MAX_WHOLE, File
from semcat_core.storage import SAMPLES
from semcat_core.ui import session
from semcat_core.ui.data import draft
from semcat_core.ui.widgets import elements, uploads

PICK = "Pick targets"

_SAMPLE_GOLD = SAMPLES / "gold.csv"
_CORPUS_HELP = (
    f"One file, several, or a zip: {'; '.join(reader.title for reader in READERS.values())}; or "
    "ready-made stimuli; or a table of items and their features. A workbook, a transcript or a "
    "file of stimuli may have up to "
    f"{MAX_WHOLE // 10**6} MB."
)
_GOLD_HELP = (
    "CSV or a workbook, with the columns word, category and perhaps typicality, or with a column "
    "or a row for each category. It gives the scores, and learners never see it."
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
    _chosen("Features" if data.features else "Stimuli" if data.stimuli else "Corpus", data.name)
    box = partial(uploads.box, take=_set_corpus, limit=MAX_UNPACKED, help=_CORPUS_HELP)
    box("Upload a corpus", "corpus", several=True)
    with st.container(horizontal=True, gap="xsmall"):
        sample = "WordNet's entries and the leads of Wikipedia."
        elements.action("Sample", draft.set_corpus, None, help=sample)
        toy = "A dozen documents to check by hand. Set K to 3 for them."
        elements.action("Toy set", partial(draft.use, TOY, order="corpus"), help=toy)
        speech = partial(draft.use, child_speech().data, order="chronological")
        elements.action("Child speech", speech, help="Model-written transcripts, with ages.")
        with st.popover("Folder"), st.container(width=300):
            box("Upload a folder", "folder", several="directory")
        _path_box("corpus", "Path of a corpus", _set_corpus)


def _gold(data: DataSpec) -> None:
    if data.gold == _SAMPLE_GOLD or data.has_sample_gold:
        name = "the sample's"
    elif data.gold:
        name = data.gold.name
    else:
        name = f"that of {data.saved_run.name}" if data.saved_run and not data.no_gold else "none"
    _chosen("Gold standard", name)
    choose = partial(draft.set_list, "gold")
    uploads.box("Upload a gold standard", "gold", choose, help=_GOLD_HELP)
    with st.container(horizontal=True, gap="xsmall"):
        if not data.ready_made:
            path = _SAMPLE_GOLD if data.saved_run else None
            elements.action(
                "Sample's", choose, path, help="Everyday English nouns, model-labelled."
            )
        if data.saved_run:
            elements.action("Saved", choose, None, help="The one in the saved run, if it has one.")
        none = partial(choose, None, no_gold=True)
        elements.action("No gold", none, help="Everything works but the scores.")
        _path_box("gold", "Path of a gold standard", choose)


def _targets(data: DataSpec) -> None:
    is_all = data.ready_made and not data.targets
    _chosen("Targets", "all in the stimuli" if is_all else data.targets_name)
    choose = partial(draft.set_list, "targets")
    uploads.box("Upload a target list", "targets", choose, help=_TARGETS_HELP)
    with st.container(horizontal=True, gap="xsmall"):
        if not data.ready_made:
            pick = "Choose among the frequent words."
            elements.action("Pick", session.set_param, "tab", PICK, help=pick)
        none = "Learn the gold standard's words, or frequent ones."
        elements.action("No list", choose, None, help=none)
        _path_box("targets", "Path of a target list", choose)


def _set_corpus(path: Path) -> None:
    is_table = path.is_file() and path.suffix.lower() in TABLE_SUFFIXES
    if is_table and looks_like_features(File.at(path)):
        draft.set_corpus(path, "features")
    else:
        draft.set_corpus(path, "stimuli" if looks_like_stimuli(path) else "corpus")


def _chosen(title: str, name: str) -> None:
    line = Markup('<div style="overflow-wrap:anywhere"><b>{}:</b> {}</div>')
    elements.text(line.format(title, name))


def _path_box(name: str, label: str, choose: Callable[[Path], None]) -> None:
    """Paths are offered only when nobody else can reach the server."""
    if not session.is_local():
        return

    def take(text: str) -> None:
        if typed := text.strip().strip("\"'"):
            choose(Path(os.path.expanduser(typed)).absolute())  # noqa: PTH111 (it never raises)

    with st.popover("Path", key=f"path-button-{name}"):
        help = "On this computer. It is read where it lies, so there is no limit on uploading."
        elements.controlled(st.text_input, label, f"path-{name}", "", take, help=help, width=380)
