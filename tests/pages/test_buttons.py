"""Every button, pressed twice. The second click arrives after the first has changed the page."""

import shutil
import uuid

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates

from semcat_core import DataSpec, RunSpec
from semcat_core.experiments import jobs
from semcat_core.storage import SAMPLES
from semcat_core.workspace import run_records
from semcat_core.workspace.store import Store
from tests.experiments.test_formats import FILE
from tests.runs.test_page import opened

STORY = DataSpec(
    corpus=SAMPLES / "formats/story.txt",
    gold=SAMPLES / "formats/gold.csv",
    windows={"min_mentions": 1, "min_count": 1},
)


@pytest.fixture
def store():
    """A store with two saved runs and two experiments, so that a click could hit the wrong one."""
    store = Store(uuid.uuid4().hex)
    for seed in (1, 2):
        learners = [{"model": "particle-filter", "particles": 5}, "whispers"]
        run_id = run_records.start(store, RunSpec(data=STORY, learners=learners, seed=seed), 20)
        run_records.keep(store, run_id, store.read(run_id), f"Seed {seed}")
    job = jobs.add_results(store.jobs_folder, FILE)
    shutil.copytree(job.folder, job.folder.with_name("0" * 12))
    return store


def things(store):
    return len(store.entries()), len(jobs.jobs_in(store.jobs_folder))


def press_twice(page, store, button):
    click = WidgetStates(widgets=[WidgetState(id=button.id, trigger_value=True)])
    page._run(click)
    assert not page.exception, (button.label, page.exception[0].stack_trace)
    once = things(store)
    page._run(click)
    assert not page.exception, (button.label, page.exception[0].stack_trace)
    assert things(store) == once, button.label


@pytest.mark.parametrize("name", ["Learn", "Ask", "Compare", "Data", "Runs"])
def test_a_second_click_does_no_more_than_the_first(name, store, monkeypatch):
    """These pages' buttons change what is kept. Grammar's are double-clicked in a browser."""
    monkeypatch.setattr(jobs.Job, "start", lambda job: None)
    page, pressed = opened(store, name), set()
    tabs = [group.options for group in page.get("button_group") if group.key == "choice-tab"]
    for tab in tabs[0] if name in ("Ask", "Compare", "Runs") else [None]:
        if tab:
            page.query_params["tab"] = tab
            page.run()
        while new := [each for each in page.button if not (each.disabled or each.label in pressed)]:
            button = min(new, key=lambda each: not each.label.startswith(("Yes", "Delete")))
            pressed.add(button.label)
            press_twice(page, store, button)
    assert pressed
