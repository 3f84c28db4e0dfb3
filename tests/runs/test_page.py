"""The Runs page and the visitor's state, in cases that a browser cannot easily be put in."""

import json

import pytest
from streamlit import config
from streamlit.testing.v1 import AppTest

from semcat_core import Run, RunSpec
from semcat_core.archive.saved_run import encode
from semcat_core.storage import DASHBOARD
from semcat_core.workspace import run_records
from semcat_core.workspace.store import Store


def opened(store, name="Runs", **parameters):
    (script,) = DASHBOARD.glob(f"pages/*_{name}.py")
    page = AppTest.from_file(str(script), default_timeout=120)
    page.session_state["visitor"] = store.folder.name
    page.query_params.update(parameters)
    return page.run()


def shown(page):
    assert not page.exception, page.exception[0].stack_trace
    return " ".join([*(e.proto.body for e in page.get("html")), *(e.value for e in page.code)])


def press(page, label):
    return next(button for button in page.button if button.label == label).click().run()


@pytest.fixture
def kept(store, spec):
    run_id = run_records.start(store, spec, 300, {})
    run_records.keep(store, run_id, store.read(run_id), "Mine")
    return run_id


@pytest.fixture
def open_to_others():
    """The setting of a server that others can reach. Nothing listens."""
    before = config.get_option("server.address")
    config.set_option("server.address", "0.0.0.0")
    yield
    config.set_option("server.address", before)


@pytest.mark.parametrize("tab", ["Your runs", "Report", "Command and Python"])
def test_visitors_from_elsewhere_are_shown_no_path(store, spec, kept, open_to_others, tab):
    text = shown(opened(store, tab=tab))
    assert "Open now: Mine" in text
    assert str(spec.data.gold.parent) not in text
    assert store.folder.name not in text


def test_an_address_opens_neither_a_file_nor_anothers_run(store, spec, kept):
    stranger = Store("0" * 32)
    own = run_records.start(stranger, spec.changed(seed=1), 0, {})
    for parameters, cause in (
        ({"run": kept}, "made in another browser"),
        ({"spec": json.dumps(spec.brief())}, "bundled samples only"),
        ({"spec": "{"}, "the address: Invalid JSON"),
    ):
        page = opened(stranger, **parameters)
        assert cause in shown(page)
        assert "Mine" not in shown(page)
        assert page.session_state["run_id"] == own


def test_an_idle_tab_does_not_undo_anothers_move(store, kept):
    idle = opened(store)
    opened(store, at="120")
    idle.run()
    assert store.read(kept).position == 120


def test_a_run_that_another_tab_deleted_gives_way_to_the_next(store, spec, kept):
    page = opened(store)
    other = run_records.start(store, spec.changed(seed=1), 0, {})
    store.delete(kept)
    assert "has been deleted" in shown(page.run())
    assert page.session_state["run_id"] == other


def test_a_run_whose_files_are_gone_leaves_the_list_working(store, spec, kept):
    run_records.start(store, spec.changed(seed=1), 0, {})
    spec.data.stimuli.unlink()
    page = opened(store)
    assert "The open run: stimuli.tsv" in shown(page)
    assert "Its corpus has moved or changed" in shown(press(page, "Open"))


def test_a_run_from_a_release_that_samples_differently(store, spec, monkeypatch):
    run_id = run_records.add_file(
        store, "old.semcat", encode(Run(spec).seek().shared, 300, "Old", {})
    )
    monkeypatch.setattr(RunSpec, "learner_seed", lambda spec, label: 12345)
    for name in ("Learn", "Categories", "Word", "Graph"):
        page = opened(store, name, at="160")
        assert "The nearest to 160 is 150" in shown(page)
        assert page.session_state["position"] == 150
    page = press(opened(store), "Learn afresh")
    assert "does not learn what was saved" not in shown(page)
    assert page.session_state["run_id"] != run_id
    assert store.read(run_id).title == "Old"
