"""Run an experiment's cells on this computer's cores, through joblib, or on a Dask cluster."""

import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Generator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from copy import copy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import joblib
import numpy as np

from semcat_core.archive.data import load_data
from semcat_core.corpus.dataset import Dataset
from semcat_core.engine.orders import arrange
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.experiments.cells import CellCache, Outcome, run_cell, software
from semcat_core.experiments.collecting import collect
from semcat_core.experiments.design import Design
from semcat_core.experiments.parts import part_scorers
from semcat_core.experiments.results import Results
from semcat_core.progress import Progress, silent

_CONNECT_SECONDS, _WORKER_SECONDS, _POLL_SECONDS = 10, 60, 0.2
_DIED = "its process died, perhaps for lack of memory"

_log = logging.getLogger(__name__)


class Stopped(Exception):
    """The experiment was cancelled."""


@dataclass(frozen=True, eq=False)
class _Work:
    """What every cell of an experiment is sent: the documents themselves, and no corpus."""

    dataset: Dataset
    split_seed: int | None
    software: str
    stop_file: Path | None


_Waiting = dict[int, tuple[RunSpec, _Work]]  # by a cell's place
_Reply = tuple[int, Outcome | str]  # a cell's place, and its outcome or why it failed
_Replies = Generator[_Reply, None, None]


def run_experiment(
    design: Design,
    *,
    dataset: Dataset | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    stop_file: Path | None = None,
) -> Results:
    """Run the cells that are not in the cache, by default on all cores.

    Each is cached as it finishes. One that fails is noted in the results, and the others go on.
    ``scheduler`` is a Dask scheduler's address. Once ``stop_file`` exists, workers on this
    computer give up in the middle of their cells, and ``Stopped`` is raised.
    """
    dataset = dataset or load_data(design.base.data, progress)
    check_data(design, dataset)
    design = design.for_data(dataset)
    split_seed = design.split_seed if design.split else None
    datasets, unread = _group_data(design, dataset, progress)
    caches = {group: CellCache(data, split_seed) for group, data in datasets.items()}
    works = {
        group: _Work(Dataset(data.documents, data.gold), split_seed, software(), stop_file)
        for group, data in datasets.items()
    }
    cells = design.cells()
    outcomes: list[Outcome | str | None] = [
        unread.get(cell.group) or caches[cell.group].read(cell.spec) for cell in cells
    ]
    waiting = {
        place: (cell.spec, works[cell.group])
        for place, cell in enumerate(cells)
        if outcomes[place] is None
    }

    def report() -> None:
        done = sum(outcome is not None for outcome in outcomes)
        progress(done / len(cells), f"{done:,} of {len(cells):,} runs finished")

    report()
    if waiting:
        replies = _on_cluster(waiting, scheduler) if scheduler else _on_cores(waiting, jobs)
        with closing(replies):
            for place, outcome in replies:
                outcomes[place] = outcome
                if isinstance(outcome, Outcome):
                    caches[cells[place].group].write(cells[place].spec, outcome)
                report()
    return collect(design, dataset, datasets, [each or "it was not run" for each in outcomes])


def _group_data(
    design: Design, dataset: Dataset, progress: Progress
) -> tuple[dict[str, Dataset], dict[str, str]]:
    """The data that each group's runs read, and why the other groups have none."""
    if not design.groups:
        return {"": dataset}, {}
    found, unread, data = {}, {}, design.base.data
    for group, filters in design.groups.items():
        progress(0, f"Cutting the documents of {group}")
        reading = data.reading.model_copy(update={"where": (*data.reading.where, *filters)})
        try:
            found[group] = load_data(data.model_copy(update={"reading": reading}))
        except InputError as error:
            unread[group] = str(error)
    if not found:
        raise InputError(f"no {design.over} can be run: {next(iter(unread.values()))}")
    return found, unread


def check_data(design: Design, dataset: Dataset) -> None:
    """Refuse at once a design that needs a gold standard or dates which the data lacks."""
    part_scorers(dataset, design.split_seed if design.split else None)
    for order in design.every_order:
        arrange(dataset.documents.take(np.arange(1)), order, 0, dataset.gold)


def _attempt(place: int, spec: RunSpec, work: _Work) -> _Reply:
    """Run one cell, in a worker."""

    def stop_if_asked(fraction: float, message: str) -> None:
        if work.stop_file and work.stop_file.exists():
            raise Stopped

    if software() != work.software:
        return place, f"its worker has SemCat {software()}, and not {work.software}"
    try:
        return place, run_cell(spec, work.dataset, work.split_seed, stop_if_asked)
    except Stopped:
        raise
    except InputError as error:
        return place, str(error)
    except Exception as error:  # Whatever it was, the other cells must go on.
        _log.debug("A run failed", exc_info=True)
        return place, f"{type(error).__name__}: {error}"


def _on_cores(waiting: _Waiting, jobs: int | None) -> _Replies:
    """Every cell's reply, as it comes from this computer.

    A worker's death ends the whole batch, and nothing says which cell caused it. So the first of
    those left is then run alone, to succeed or to take the blame.
    """
    workers = min(jobs or joblib.cpu_count(), joblib.cpu_count(), len(waiting))
    # With one job joblib stays in this process, which only `jobs=1` should bring about.
    workers = 1 if jobs == 1 else max(workers, 2)
    left, alone = dict(waiting), False
    while left:
        batch = list(left.items())[: 1 if alone else None]
        parallel = joblib.Parallel(
            workers,
            return_as="generator_unordered",
            batch_size=1,
            max_nbytes=None,
            initializer=_exit_with_parent,
            initargs=(_parent_pipe()[0],),
        )
        try:
            calls = (joblib.delayed(_attempt)(place, *cell) for place, cell in batch)
            for place, outcome in parallel(calls):
                del left[place]
                yield place, outcome
            alone = False
        except BrokenProcessPool:
            if alone:
                del left[batch[0][0]]
                yield batch[0][0], _DIED
            alone = not alone


@cache
def _parent_pipe() -> tuple[Any, Any]:
    """A pipe that is never written to. The system closes it when this process ends in any way."""
    return multiprocessing.Pipe(duplex=False)


def _exit_with_parent(pipe: Any) -> None:
    """Make a worker end when its parent does, which a killed parent cannot arrange itself."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            pipe.recv_bytes()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(waiting: _Waiting, address: str) -> _Replies:
    """Every cell's reply, as it comes from a Dask cluster. Workers may join and leave meanwhile.

    joblib's own Dask backend would run the cells here if the cluster began with one thread.
    """
    try:
        import distributed
    except ImportError as error:
        raise InputError("a scheduler needs Dask: pip install 'dask[distributed]'") from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: no Dask scheduler answers there") from error
    with client:
        works = {work for _, work in waiting.values()}  # Each is sent once, and kept there.
        shared = {work: client.submit(copy, work, pure=False) for work in works}
        places = {
            client.submit(_attempt, place, spec, shared[work], pure=False): place
            for place, (spec, work) in waiting.items()
        }
        last_seen, has_warned = time.monotonic(), False
        while places:
            for future in [future for future in places if future.done()]:
                place = places.pop(future)
                try:
                    yield future.result()
                except Exception as error:  # Its workers died or lack SemCat, or the scheduler did.
                    yield place, f"the cluster did not run it: {error}".splitlines()[0]
            if not places or _has_workers(client):
                last_seen, has_warned = time.monotonic(), False
            elif time.monotonic() - last_seen > _WORKER_SECONDS:
                cause = f"{address} had no worker for {_WORKER_SECONDS} s; start one and run again"
                yield from ((place, cause) for place in places.values())
                return
            elif not has_warned:
                _log.warning("%s has no workers. Waiting %s s for one.", address, _WORKER_SECONDS)
                has_warned = True
            time.sleep(_POLL_SECONDS)


def _has_workers(client: Any) -> bool:
    try:
        return bool(client.nthreads())
    except Exception:  # The scheduler is gone. Dask then fails the cells, and says why.
        _log.debug("The scheduler does not answer", exc_info=True)
        return False
