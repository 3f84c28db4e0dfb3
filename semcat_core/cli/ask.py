"""`semcat ask`."""

from pathlib import Path
from typing import Annotated

import typer

from semcat_core.cli import common
from semcat_core.cli.folder import results_folder
from semcat_core.cli.settings import Typed
from semcat_core.corpus.probes import Probe, read_probes
from semcat_core.engine.shared_run import SharedRun
from semcat_core.errors import InputError
from semcat_core.figures.ask.responses import MAX_SEEDS, Responses, respond
from semcat_core.figures.view import View

_PRINTED = 10  # probes

_Sentences = Annotated[
    list[str] | None, typer.Option(help="A sentence that mentions --word; repeat it for more.")
]
_Word = Annotated[str | None, typer.Option(help="The word to place, new or known.")]
_Probes = Annotated[
    Path | None, typer.Option(help="A table of word and sentence, and perhaps probe and options.")
]
_At = Annotated[int | None, typer.Option(min=1, help="Ask after this document. Default: the last.")]
_Seeds = Annotated[
    int, typer.Option(min=1, max=MAX_SEEDS, help="How many seeds, counting up from --seed.")
]
_Out = Annotated[Path | None, typer.Option(file_okay=False, help="A folder for the whole tables.")]


def command(
    typed: Typed,
    sentence: _Sentences = None,
    word: _Word = None,
    probes: _Probes = None,
    at: _At = None,
    seeds: _Seeds = 1,
    out: _Out = None,
) -> None:
    """Ask where learners would put a word. With --out, write answers.csv and responses.csv."""
    if probes and not (sentence or word):
        asked = read_probes(probes)
    elif sentence is not None and word and not probes:
        asked = [Probe("1", word, tuple(sentence))]
    else:
        raise InputError("give --sentence and --word, or else --probes")
    spec = typed.spec()

    def answered() -> Responses:
        run = SharedRun(spec, typed.load(spec), follow_words=False)
        with common.progress_bar() as progress:
            run.reach(position := run.checked(at or len(run)), progress)
            found = respond(View(run, position), asked, seeds, progress)
        _print(found, spec.seed)
        return found

    if out is None:
        answered()
        return
    with results_folder(out, "ask", [*spec.data.files.values(), *typed.fixed, probes]) as files:
        found = answered()
        files.add("answers.csv", found.answers)
        if len(found.responses):
            files.add("responses.csv", found.responses)
            files.add("means.csv", found.means())
    typer.echo(f"The results are in {out}.")


def _print(found: Responses, seed: int) -> None:
    for note in found.notes:
        typer.echo(f"Note: {note}")
    best = found.answers[found.answers["seed"] == seed].drop_duplicates(["probe", "model"])
    for row in best[best["probe"].isin(best["probe"].unique()[:_PRINTED])].itertuples():
        place = f"beside {row.beside}" if row.beside else f"in {row.name}"
        typer.echo(f"{row.model} would put {row.word} {place} ({row.probability:.2f}).")
