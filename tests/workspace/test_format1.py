"""A visitor's folder as SemCat 0.1.0 left it must open whole. Never make ``format1/`` again.

``expected.json`` has the words that 0.1.0 showed under each name. The folder's own path is written
as VISITOR, and its uploads are stored flat, so that the committed paths stay short.
"""

import json
import os
import re
import shutil
import uuid
from pathlib import Path

import pytest

from semcat_core.corpus.reading import read_corpus
from semcat_core.engine.names import NOTE, Anchor
from semcat_core.experiments import jobs
from semcat_core.figures.senses.tables import label_key
from semcat_core.grammar.reading import read_grammar
from semcat_core.senses.uses import find_uses
from semcat_core.workspace.grammar_state import GrammarState
from semcat_core.workspace.record import KeptFiles
from semcat_core.workspace.store import Store
from tests.runs.test_page import opened, shown

KEPT = Path(__file__).with_name("format1")
EXPECTED = json.loads((KEPT / "expected.json").read_text("utf-8"))
RUNS, WORDS = EXPECTED["runs"], EXPECTED["words"]


@pytest.fixture
def store():
    store = Store(uuid.uuid4().hex)
    shutil.copytree(KEPT / "visitor", store.folder)
    for path in [path for path in store.folder.rglob("*") if path.is_file()]:
        text, folder = path.read_text("utf-8"), store.folder.as_posix()
        path.write_text(text.replace("VISITOR", folder), "utf-8")
        for upload in re.findall(r"uploads/\w+/uploaded files/[\w.]+", text):
            copy = store.folder / upload
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(KEPT / "uploads" / copy.name, copy)
            os.utime(copy.parents[1], (0, 0))  # An upload that nothing uses would now be freed.
    return store


def names_after_opening(store, run):
    """The visitor's names, each with its key, once a page has opened a run."""
    assert 'role="alert"' not in shown(opened(store, run=RUNS[run]))
    names = store.names(store.read(RUNS[run]))
    assert len(set(names.values())) == len(names)
    return {text: key for key, text in names.items()}


def test_recent_runs_keep_their_places_and_every_name_its_words(store):
    positions = {entry.id: entry.record.position for entry in store.entries()}
    assert positions == {RUNS["sample"]: 1500, RUNS["inheriting"]: 200, RUNS["uploaded"]: 90}
    names_after_opening(store, "uploaded")
    keys = names_after_opening(store, "sample")
    assert keys.pop("A note.") == NOTE
    uses = find_uses(read_corpus(), "bat")
    (use,) = [use for use in uses.items if label_key(uses, use) == keys["labelled"]]
    assert [list(use.before[-3:]), list(use.after[:3])] == WORDS["labelled"]
    for name in WORDS.keys() - {"labelled", "Uploaded"}:
        assert list(Anchor.parse(keys[name]).words) == WORDS[name], name
    # Two lemmas of the uploaded story have changed, so its name's words cannot be known.
    assert "Uploaded" in shown(opened(store, "Categories", run=RUNS["uploaded"]))

    store.set_names(RUNS["sample"], {keys["Strings"]: "Music"})
    later = names_after_opening(store, "inheriting")  # It has copies of the names as they were.
    assert later.keys() == keys.keys() - {"Strings"} | {"Music"}


def test_every_upload_is_still_held_by_what_used_it(store):
    store.free([])
    assert {upload.files[0]: (upload.runs, upload.others) for upload in store.uploads()} == {
        "story.txt": ([RUNS["uploaded"]], set()),
        "gold.csv": ([RUNS["uploaded"]], set()),
        "stimuli.tsv": ([], {"experiments"}),
        "trips.jsgf": ([], {"grammar"}),
        "uses.csv": ([], {"files"}),
    }
    assert store.get(KeptFiles).paths["uses"].name == "uses.csv"
    (job,) = jobs.jobs_in(store.jobs_folder)
    assert job.design.seeds == 2 and job.design.base.data.stimuli.exists()
    state = store.get(GrammarState)
    grammar = read_grammar(store.folder / state.files["grammar"])
    assert state.claimed_by(grammar).accepted_for(grammar) == {("dallas",): "city"}
