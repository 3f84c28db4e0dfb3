"""`semcat learn`."""

from pathlib import Path
from typing import Annotated

import typer

from semcat_core.api.run import Run
from semcat_core.cli import common
from semcat_core.cli.folder import results_folder
from semcat_core.cli.settings import Typed
from semcat_core.engine.acquisition import acquired_classes, class_curves
from semcat_core.errors import InputError
from semcat_core.figures.markup import plural
from semcat_core.version import VERSION

_Report = Annotated[
    bool, typer.Option("--report", help="Also write report.html, which plays the run offline.")
]
_Sentences = Annotated[
    bool,
    typer.Option("--sentences", help="Put the corpus's own sentences in the report."),
]


def command(
    out: common.Out, typed: Typed, report: _Report = False, sentences: _Sentences = False
) -> None:
    """Learn categories, and write categories.csv, timeline.csv, summary.json and more."""
    if sentences and not report:
        raise InputError("--sentences puts sentences in the report, so it needs --report")
    spec = typed.spec()
    with results_folder(out, "learn", [*spec.data.files.values(), *typed.fixed]) as files:
        run = Run(spec, dataset=typed.load(spec), follow_words=report)
        with common.progress_bar() as progress:
            # It reads every document, so the curves cost no second pass.
            classes = class_curves(run.shared, len(run), progress)
            run.seek(progress=progress)
        left_out = run.dataset.audit.left_out if run.dataset.audit else ()
        summary = {
            "documents": len(run),
            "targets": len(run.documents.target_words),
            "models": {
                label: {"learn_seconds": track.history.learn_seconds} | run.scores(label)
                for label, track in run.tracks.items()
            },
            "gold": run.scorer.gold_statistics(),
            "targets_left_out": left_out,
            "semcat": VERSION,
        }
        whole = spec.changed(data=spec.data_from(Path.cwd()))
        files.add("spec.json", whole.model_dump_json(indent=2) + "\n")
        files.add("categories.csv", run.shared.categories(len(run)))
        files.add("timeline.csv", run.timeline())
        if run.scorer.has_gold:
            files.add("classes.csv", classes)
            files.add("acquisition.csv", acquired_classes(run.shared, classes))
        if len(predicted := run.predictions()):
            files.add("predictions.csv", predicted)
        files.add("summary.json", summary)
        if report:
            files.add("report.html", _playing_report(run, sentences))
    _print_summary(run, len(left_out), out)


def _playing_report(run: Run, sentences: bool) -> str:
    from semcat_core.stage.report import report  # Its libraries would slow every other run.

    with common.progress_bar() as progress:
        title = f"Categories learned from {run.spec.data.name}"
        return report(run.view(), title, sentences=sentences, progress=progress)


def _print_summary(run: Run, left_out: int, out: Path) -> None:
    targets = plural(len(run.documents.target_words), "target")
    typer.echo(f"{plural(len(run), 'document')} of {targets}.")
    for edit in run.shared.edits:
        typer.echo(edit)
    if left_out:
        typer.echo(
            f"summary.json lists the {plural(left_out, 'target')} that had too few mentions."
        )
    for label in run.labels:
        scores = run.scores(label)
        quality = ", PC-F1 {pc_f1:.3f}, AMI {ami:.3f}".format(**scores) if "ami" in scores else ""
        typer.echo(f"{label}: {scores['clusters']} clusters{quality}")
    typer.echo(f"The results are in {out}.")
