import shutil
import threading
import time
from pathlib import Path

import pytest

from semcat_core import RunSpec
from semcat_core.corpus.dataset import load_dataset
from semcat_core.experiments import jobs as background
from semcat_core.experiments.design import Design
from semcat_core.experiments.results import Results
from tests.streams import planted_files


@pytest.fixture
def submit(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCAT_HOME", str(tmp_path))
    data, jobs = planted_files(tmp_path), []

    def start(sweeps):
        base = RunSpec(data=data, learners=["gibbs"])
        design = Design(base=base, vary={"sweeps": sweeps}, seeds=1)
        jobs.append(background.submit(tmp_path / "jobs", design, load_dataset(data)))
        return jobs[-1]

    yield start
    for job in jobs:
        job.cancel()
        wait(job, lambda status: status.state != "running")


def wait(job, is_there):
    for _ in range(3000):
        if is_there(status := job.status()):
            return status
        time.sleep(0.1)
    raise AssertionError(status)


def test_cancel_stops_a_long_cell_and_keeps_the_finished_one(submit, tmp_path):
    job = submit((1, 100_000))
    wait(job, lambda status: status.fraction == 0.5)
    background._children.clear()  # as after a restart of the server
    (found,) = background.jobs_in(tmp_path / "jobs")
    assert found.status().state == "running"
    found.cancel()
    status = wait(job, lambda status: status.state != "running")
    assert (status.state, status.message) == ("cancelled", "1 of 2 runs finished")
    assert len(list(tmp_path.glob("cache/results/*/cell-*"))) == 1


def test_a_killed_experiment_is_seen_to_be_interrupted_and_resumes(submit, tmp_path):
    job = submit((1,))
    background._children[job.folder].kill()
    assert wait(job, lambda status: status.state != "running").state == "interrupted"
    job.start()
    assert wait(job, lambda status: status.state != "running").state == "finished"
    assert len(Results.load(job.results_path).finished) == 1
    assert submit((1,)).status().state == "finished"

    imported = background.add_results(tmp_path / "other", job.results_path)
    imported.start()  # Its design names somebody else's files.
    assert imported.status().state == "imported"


def test_the_status_is_not_replaced_while_it_is_being_read(tmp_path, monkeypatch):
    """Windows would refuse that, and the experiment would fail."""
    job = background.Job.made(tmp_path, Design(), "key")
    job._set_status(background.Status(state="cancelled"))
    writer = threading.Thread(target=job._set_status, args=[background.Status(state="finished")])
    read = Path.read_bytes

    def read_slowly(path):
        writer.start()
        writer.join(0.3)
        return read(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", read_slowly)
        assert job.status().state == "cancelled"
    writer.join()
    assert job.status().state == "finished"


def test_nothing_brings_a_deleted_experiment_back(tmp_path):
    job = background.Job.made(tmp_path, Design(), "key")
    shutil.rmtree(job.folder)
    for action in (job.cancel, job.start, job.status):
        action()
    assert not list(tmp_path.iterdir())


def test_data_that_has_gone_is_named(submit, tmp_path):
    design = Design(base=RunSpec(data=planted_files(tmp_path)))
    job = background.Job.made(tmp_path / "jobs", design, "key")
    design.base.data.stimuli.unlink()
    job.work()
    assert job.status().state == "failed"
    assert "stimuli.tsv" in job.status().message
