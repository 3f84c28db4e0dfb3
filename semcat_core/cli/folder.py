"""A command's results folder, which holds the earlier run whole until the new one is whole."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import pandas as pd
import typer

from semcat_core.errors import InputError

FILES = {
    "learn": "timeline.csv categories.csv classes.csv acquisition.csv summary.json spec.json "
    "predictions.csv report.html",
    "ask": "answers.csv responses.csv means.csv",
    "compare": "experiment.json.xz design.json results.csv summary.csv differences.csv curves.csv "
    "categories.csv tuned.csv claims.csv orders.csv contrasts.csv classes.csv acquisition.csv "
    "ranking.csv ages.csv age_correlations.csv report.html",
    "components": "components.csv negative_poles.csv quality.csv",
    "senses": "senses.csv scores.csv",
    "grammar": "matches.csv scores.csv confusion.csv",
}
"""Every file that each command may write. The first is always written, and by no other command."""

_UNFINISHED = ".semcat-unfinished-"


class ResultFiles:
    """The files of one run, which are held in memory until the run has ended."""

    def __init__(self, command: str) -> None:
        self.allowed = FILES[command].split()
        self.contents: dict[str, bytes] = {}

    def add(self, name: str, content: pd.DataFrame | dict[str, object] | str | bytes) -> None:
        """Add a file. A table becomes CSV, and a dictionary JSON."""
        from semcat_core.figures.export import csv_file

        if name not in self.allowed:
            raise KeyError(f"{name} is missing from this command's FILES")
        if isinstance(content, pd.DataFrame):
            content = csv_file(content)
        elif isinstance(content, dict):
            content = json.dumps(content, indent=2) + "\n"
        self.contents[name] = content.encode() if isinstance(content, str) else content


@contextmanager
def results_folder(out: Path, command: str, inputs: Iterable[Path | None]) -> Iterator[ResultFiles]:
    """Collect a run's files, and put them in the place of the earlier run's when the block ends.

    A folder that cannot be used is refused before the block starts. If the block raises, the
    folder stays as it was.
    """
    files = ResultFiles(command)
    with _write_errors(out):
        _refuse_overlap(out, command, [path for path in inputs if path])
        nearest = next(path for path in (out, *out.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    yield files
    with _write_errors(out):
        _replace_results(out, files)


def _refuse_overlap(out: Path, command: str, inputs: list[Path]) -> None:
    """Refuse to replace an input, or to read earlier results as a part of a corpus."""
    names = FILES[command].split()
    tables = [out / name for name in names if name.endswith(".csv") and (out / name).exists()]
    for given, result in product(inputs, tables):
        if given.exists() and given.samefile(result):
            raise InputError(f"{given.name}: a result would replace it, so give another --out")
        if result.resolve().is_relative_to(given.resolve()):
            raise InputError(f"{result}: would be read as text, so keep results outside {given}")


def _replace_results(out: Path, files: ResultFiles) -> None:
    """Write every new file before removing any old one, so that a full disk loses nothing."""
    out.mkdir(parents=True, exist_ok=True)
    for left_by_a_kill in out.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(left_by_a_kill)
    if taken := [name for name in files.allowed if (out / name).is_dir()]:
        raise InputError(f"{out / taken[0]}: is a folder, so give another --out")
    with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=out) as staging:
        for name, content in files.contents.items():
            with Path(staging, name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        _set_aside_others(out, files)
        # Without an earlier run here, a file that this run does not write is the user's own.
        is_rerun = (out / files.allowed[0]).exists()
        earlier = [name for name in files.allowed if is_rerun or name in files.contents]
        for name in earlier:  # On Windows this fails for a table that is open in Excel.
            if (out / name).exists():
                (out / name).open("rb+").close()
        for name in reversed(earlier):
            (out / name).unlink(missing_ok=True)
        for name in sorted(files.contents, key=files.allowed.index):
            Path(staging, name).replace(out / name)


def _set_aside_others(out: Path, files: ResultFiles) -> None:
    """Move the results of any other command that has a file of the same name as one of ours."""
    for other, listed in FILES.items():
        theirs = listed.split()
        clashes = theirs != files.allowed and set(theirs) & set(files.allowed)
        if clashes and (out / theirs[0]).exists():
            aside = out / f"earlier-{other}"
            aside.mkdir(exist_ok=True)
            for name in reversed(theirs):
                (aside / name).unlink(missing_ok=True)
                if (out / name).exists():
                    (out / name).replace(aside / name)
            typer.echo(f"Note: the results of semcat {other} that were here are now in {aside}.")


@contextmanager
def _write_errors(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{out}: cannot be written: {error.strerror or error}") from error
