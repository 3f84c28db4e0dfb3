"""Run an experiment's cells through joblib, on this computer's cores or on a Dask cluster."""

from collections.abc import Generator, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import joblib
import numpy as np

from semcat_core.corpus.dataset import Dataset
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.runs.experiments.cells import Finished, Outcome, run_cell, software
from semcat_core.runs.experiments.design import Design
from semcat_core.runs.experiments.parts import part_scorers
from semcat_core.runs.experiments.results import Results
from semcat_core.runs.orders import arrange
from semcat_core.runs.saved.data import load_data
from semcat_core.runs.spec import RunSpec

_CONNECT_SECONDS, _WORKER_SECONDS = 10, 60
_DIED = "its process died, perhaps for lack of memory"


class Stopped(Exception):
    """The experiment was cancelled."""


class _Work(NamedTuple):
    """What every cell of an experiment is sent: the documents themselves, and no corpus."""

    dataset: Dataset
    split_seed: int | None
    software: str
    stop_file: Path | None


_Reply = tuple[int, Outcome | str]  # a cell's place, and its outcome or why it failed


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
    split_seed = design.split_seed if design.split else None
    cells, finished = design.cells(), Finished(dataset, split_seed)
    outcomes: list[Outcome | str | None] = [finished.read(cell.spec) for cell in cells]
    waiting = {place: cell.spec for place, cell in enumerate(cells) if outcomes[place] is None}
    work = _Work(Dataset(dataset.documents, dataset.gold), split_seed, software(), stop_file)

    def report() -> None:
        done = sum(outcome is not None for outcome in outcomes)
        progress(done / len(cells), f"{done:,} of {len(cells):,} runs finished")

    report()
    if waiting:
        with closing(_replies(waiting, work, jobs, scheduler)) as replies:
            for place, outcome in replies:
                outcomes[place] = outcome
                if isinstance(outcome, Outcome):
                    finished.write(cells[place].spec, outcome)
                report()
    documents = dataset.documents
    return Results(
        design=design,
        software=software(),
        words=documents.target_words,
        mentions=np.bincount(documents.targets, minlength=len(documents.target_words)).tolist(),
        gold={
            part: scorer.gold_statistics() | {"words": len(scorer.words)}
            for part, scorer in part_scorers(dataset, split_seed).items()
        },
        outcomes=[outcome or "it was not run" for outcome in outcomes],
    )


def check_data(design: Design, dataset: Dataset) -> None:
    """Refuse at once a design that needs more of a gold standard than the data has."""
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
        return place, f"{type(error).__name__}: {error}"


def _replies(
    waiting: dict[int, RunSpec], work: _Work, jobs: int | None, scheduler: str | None
) -> Generator[_Reply, None, None]:
    """Every cell's reply, as it comes."""
    if scheduler:
        with _cluster(scheduler) as died:
            yield from _surviving(waiting, work, jobs or -1, died)
    else:
        workers = min(jobs or joblib.cpu_count(), joblib.cpu_count(), len(waiting))
        # With one job joblib stays in this process, which only `jobs=1` should bring about.
        yield from _surviving(waiting, work, 1 if jobs == 1 else max(workers, 2), BrokenProcessPool)


def _surviving(
    waiting: dict[int, RunSpec], work: _Work, jobs: int, died: type[Exception]
) -> Iterator[_Reply]:
    """A worker's death ends the whole batch, and nothing says which cell caused it.

    So the first of those left is then run alone, to succeed or to take the blame.
    """
    left, alone = dict(waiting), False
    while left:
        batch = list(left.items())[: 1 if alone else None]
        parallel = joblib.Parallel(
            jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None
        )
        try:
            for place, outcome in parallel(joblib.delayed(_attempt)(*cell, work) for cell in batch):
                del left[place]
                yield place, outcome
            alone = False
        except died:
            if alone:
                del left[batch[0][0]]
                yield batch[0][0], _DIED
            alone = not alone


@contextmanager
def _cluster(address: str) -> Iterator[type[Exception]]:
    """Make joblib use a Dask cluster. Yields what is raised there when a worker dies."""
    try:
        import distributed
    except ImportError as error:
        raise InputError("a scheduler needs Dask: pip install 'semcat[dask]'") from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: no Dask scheduler answers there") from error
    with client:
        try:
            client.wait_for_workers(1, _WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError(f"{address}: has no workers; start one with `dask worker`") from error
        with joblib.parallel_config("dask", client=client):
            yield distributed.KilledWorker
