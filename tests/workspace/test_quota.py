"""What one visitor may take of a shared server. Nothing listens."""

import uuid
from collections import Counter

import pytest
from streamlit import config

from semcat_core import InputError, RunSpec
from semcat_core.experiments import jobs
from semcat_core.experiments.design import Design
from semcat_core.ui import quota, server
from semcat_core.ui.widgets import elements
from semcat_core.workspace import owner, run_records
from semcat_core.workspace.store import Store
from tests.runs.test_page import opened, press, shown
from tests.streams import planted_files


@pytest.fixture
def store(tmp_path, monkeypatch):
    """A visitor with one run, on a server that has the setting of one that others can reach."""
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path))
    get = config.get_option
    monkeypatch.setattr(
        config, "get_option", lambda name: "0.0.0.0" if name == "server.address" else get(name)
    )
    store = Store(uuid.uuid4().hex)
    run_records.start(store, RunSpec(data=planted_files(tmp_path, 40), learners=["whispers"]), 40)
    return store


def test_an_upload_or_a_save_past_the_quota_is_refused_and_leaves_nothing(store):
    store.quota, run_id = store.size() + 1000, store.latest()
    upload = store.keep_upload({"a.txt": bytes(900)})
    before = sorted(store.folder.rglob("*"))
    with pytest.raises(InputError, match="for each visitor"):
        store.keep_upload({"b.txt": bytes(101)})
    with pytest.raises(InputError, match="for each visitor"):
        run_records.keep(store, run_id, store.read(run_id), "Mine")
    assert sorted(store.folder.rglob("*")) == before
    assert store.keep_upload({"a.txt": bytes(900)}) == upload  # It takes no more room.
    store.free(store.kept_folders([upload]))
    assert store.keep_upload({"b.txt": bytes(101)}).exists()


def test_the_quota_is_stated_to_all_but_the_owner(store):
    assert f"of the {server.QUOTA} MB" in shown(opened(store))
    owner.claim(store.folder.name)
    assert "this server allows" not in shown(opened(store))


def test_a_second_experiment_waits_for_the_first(store, monkeypatch):
    started = []
    monkeypatch.setattr(jobs.Job, "start", lambda job: started.append(job.folder))
    monkeypatch.setattr(jobs.Job, "_is_alive", lambda job: job.folder in started)
    jobs.Job.made(store.jobs_folder, Design(base=store.read(store.latest()).spec), "first").start()
    page = press(opened(store, "Compare"), "Run the paper's experiment")
    assert "one experiment at a time" in shown(page) and len(started) == 1
    started.clear()
    press(page, "Run the paper's experiment")
    assert len(started) == 1


def test_long_work_in_one_tab_too_many_is_refused_until_another_is_done(store, monkeypatch):
    busy = Counter({(who, tab): 1 for who in (store.folder.name, "another") for tab in "ab"})
    monkeypatch.setattr(quota, "_busy", busy)
    monkeypatch.setattr(elements, "_PATIENCE", 0)
    page = opened(store, "Categories")
    assert (
        "long work going in 2 tabs" in shown(page)
        and "sc-card" not in shown(page).split("</style>")[1]
    )
    del busy[store.folder.name, "a"]
    assert "long work" not in shown(press(page, "Start again"))
    assert len(busy) == 3
