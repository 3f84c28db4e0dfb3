"""Seeking, saving and reopening on the sample, and memory over a long visit.

Run it as ``python -m benchmarks.runs``. Times are the process's CPU time.
"""

import gc
import os
import resource
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from functools import partial

import numpy as np

from semcat_core import Run
from semcat_core.engine.presets import FIRST_RUN
from semcat_core.engine.track import compile_kernels
from semcat_core.figures.view import View
from semcat_core.stage.report import report
from semcat_core.workspace import run_cache, run_records
from semcat_core.workspace.store import Store

SEEKS, RUNS, DOCUMENTS = 30, 24, 5000


def seconds(work: Callable[[], object]) -> float:
    """How long some work takes."""
    began = time.process_time()
    work()
    return time.process_time() - began


def look(run: Run, position: int) -> None:
    """All that a page asks of a run after a move."""
    run.timeline(position)
    for label in run.labels:
        run.snapshot(label, position).features.sum()


def seeks(run: Run, name: str) -> None:
    """Jump about, to the places that are furthest from a checkpoint."""
    places = np.random.default_rng(0).integers(1, len(run) // 1000, SEEKS) * 1000 - 1
    times = [seconds(partial(look, run, int(place))) for place in places]
    print(
        f"{name}: median {np.median(times):.2f} s, slowest {max(times):.2f} s (target: under 1 s)"
    )


def saving() -> None:
    """Learn the sample, save it, and open it as a new server would."""
    store = Store(uuid.uuid4().hex)
    run_id, run = run_records.start(store, FIRST_RUN, 0, {}), run_cache.run_of(FIRST_RUN)
    print(f"Learn {len(run):,} documents: {seconds(partial(run.reach, len(run))):.1f} s")
    seeks(run, "Seek")
    record = store.entries()[0].record.changed(position=len(run))
    taken = seconds(partial(run_records.keep, store, run_id, record, "Benchmark"))
    record = store.entries()[0].record
    path = store.folder / record.archive
    print(f"Save: {taken:.1f} s, {path.stat().st_size / 1e6:.1f} MB")
    seeks(run_records.run_of(store, record), "Seek after saving")
    print(
        f"Open the file and show it: {seconds(lambda: look(Run.load(path).shared, len(run))):.1f} s"
    )
    print(f"Replay and check the whole file: {seconds(Run.load(path).shared.reproduces):.1f} s")
    write = partial(report, View(run, len(run)), "Benchmark", run.documents.target_words[0])
    print(f"Report: {seconds(write):.1f} s, {len(write().encode()) / 1e6:.1f} MB")


def long_visit() -> None:
    """Try one seed after another. Memory must level off."""
    unit = 1 if sys.platform == "darwin" else 1024
    for number in range(1, RUNS + 1):
        run = run_cache.run_of(FIRST_RUN.changed(seed=number))
        for position in range(DOCUMENTS - 8, DOCUMENTS):
            look(run, position)
        gc.collect()
        if number % (RUNS // 3) == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
            print(f"Peak memory after {number} more runs: {peak:.0f} MB (target: levels off)")


def main() -> None:
    """Print each figure beside its target."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEMCAT_HOME"] = home
        for settings in FIRST_RUN.learners:
            compile_kernels(settings)
        saving()
        long_visit()


if __name__ == "__main__":
    main()
