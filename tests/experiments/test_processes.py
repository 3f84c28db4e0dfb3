"""Experiments in other processes: on a real Dask cluster on loopback, and when processes die."""

import logging
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from semcat_core import InputError, RunSpec, load_plugin
from semcat_core.experiments import runner
from semcat_core.experiments.design import Design, paper_design
from semcat_core.experiments.runner import run_experiment
from tests.browser.driver import free_port
from tests.plugins.learners import write_plugin
from tests.streams import planted

DATA = planted(40)
MANUAL = Path(__file__).parents[2] / "docs" / "experiments.md"
PATHS = {"PYTHONPATH": os.pathsep.join(sys.path)}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The address, scheduler and worker of a cluster started by the manual's own commands."""
    distributed, folder = pytest.importorskip("distributed"), tmp_path_factory.mktemp("cluster")
    port, manual = str(free_port()), MANUAL.read_text(encoding="utf-8")
    lines = re.findall(r"^dask (?:scheduler|worker) .*", manual, re.MULTILINE)
    assert len(lines) == 2
    for line in lines:  # Without these, Dask would listen on every interface.
        assert "--host 127.0.0.1 " in line and "--dashboard-address 127.0.0.1:0" in line
    environment = os.environ | PATHS | {"SEMCAT_HOME": str(folder)}
    processes = []
    try:
        for line in lines:
            words = line.replace("8786", port).replace("--nworkers auto", "--nworkers 1").split()
            processes.append(
                psutil.Popen([sys.executable, "-m", *words], env=environment, cwd=folder)
            )
        with distributed.Client(f"tcp://127.0.0.1:{port}", timeout=120) as client:
            client.wait_for_workers(1, 120)
        yield f"tcp://127.0.0.1:{port}", *processes
    finally:
        for process in processes:
            kill_with_children(process)


def kill_with_children(process):
    if process.is_running():
        family = [process, *process.children(recursive=True)]
        for member in family:
            member.kill()
        process.wait()


def test_the_manuals_cluster_listens_on_loopback_alone(cluster):
    family = [*cluster[1:], *cluster[2].children(recursive=True)]
    sockets = [each for process in family for each in process.net_connections()]
    listening = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
    assert len(listening) >= 4 and set(listening) == {"127.0.0.1"}


def test_results_do_not_depend_on_where_they_ran(cluster, tmp_path, monkeypatch):
    design, found, ran_here = paper_design().model_copy(update={"seeds": 1}), [], []
    real = runner.run_cell
    monkeypatch.setattr(runner, "run_cell", lambda *cell: ran_here.append(cell) or real(*cell))
    for place, where in enumerate([{"scheduler": cluster[0]}, {"jobs": 2}, {"jobs": 1}]):
        assert not ran_here  # Until the last, the cells have run in other processes.
        monkeypatch.setenv("SEMCAT_HOME", str(tmp_path / str(place)))
        found.append(run_experiment(design, dataset=DATA, **where))
    assert len(found[0].finished) == len(ran_here) == 4
    assert found[0] == found[1] == found[2]


def test_a_plugin_reaches_a_cluster_that_lacks_its_file(cluster, tmp_path, monkeypatch):
    for key, clusters in (("word[0]", 4), ("word[1]", 6)):
        load_plugin(file := write_plugin(tmp_path, ("word[: self.letters]", key)))
        file.unlink()
        design = Design(base=RunSpec(learners=["first-letter"]), seeds=2)
        results = run_experiment(design, dataset=DATA, scheduler=cluster[0])
        assert results.scores["clusters"].tolist() == [clusters] * 2


def test_the_death_of_the_last_worker_is_reported_and_ends_the_wait(cluster, monkeypatch, caplog):
    """It uses the cluster up, so it is the last test of one."""

    def kill_after_the_first(fraction, message):
        if fraction:
            kill_with_children(cluster[2])

    monkeypatch.setattr(runner, "_WORKER_SECONDS", 1)
    base = RunSpec(learners=[{"model": "gibbs", "sweeps": 10_000}], seed=77)
    with caplog.at_level(logging.WARNING):
        results = run_experiment(
            Design(base=base, seeds=50),
            dataset=DATA,
            scheduler=cluster[0],
            progress=kill_after_the_first,
        )
    assert "has no workers. Waiting 1 s" in caplog.text
    assert results.finished
    assert "had no worker for 1 s" in results.describe_failures()


def test_a_scheduler_that_is_not_there_gets_one_line(monkeypatch):
    monkeypatch.setattr(runner, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf, pytest.raises(InputError, match="no Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        run_experiment(Design(base=RunSpec(seed=78)), dataset=DATA, scheduler=address)


ENDLESS = """
import time
from semcat_core.experiments import runner
from semcat_core.experiments.design import Design
from tests.streams import planted

def attempt(*cell):
    print("working", flush=True)
    time.sleep(600)

runner._attempt = attempt
runner.run_experiment(Design(seeds=1), dataset=planted(9), jobs=2)
"""


def test_a_killed_experiment_leaves_no_worker():
    command = [sys.executable, "-c", ENDLESS]
    with psutil.Popen(command, env=os.environ | PATHS, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().startswith(b"working")
        workers = parent.children(recursive=True)
        parent.kill()
        try:
            # The pipe ends when the last process that could write to it has.
            parent.communicate(timeout=60)
        except subprocess.TimeoutExpired:
            for worker in psutil.wait_procs(workers, 0)[1]:
                worker.kill()
            raise
    assert len(workers) >= 2
