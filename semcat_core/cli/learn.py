"""`semcat learn`."""

import json
from pathlib import Path

import typer

from semcat_core.cli import common, settings
from semcat_core.engine.run import Run
from semcat_core.version import VERSION


def command(
    out: common.Out,
    corpus: common.CorpusPath = None,
    stimuli: settings.Stimuli = None,
    gold: settings.GoldPath = None,
    targets: settings.Targets = None,
    no_gold: settings.NoGold = False,
    language: settings.Language = None,
    text_column: settings.TextColumn = None,
    model: settings.Models = None,
    particles: settings.Particles = None,
    categories: settings.Categories = None,
    neighbours: settings.Neighbours = None,
    seed: settings.Seed = None,
    order: settings.OrderName = None,
    order_seed: settings.OrderSeed = None,
    max_per_target: settings.MaxPerTarget = None,
    spec: settings.SpecPath = None,
) -> None:
    """Learn categories, and write categories.csv, timeline.csv, summary.json and spec.json."""
    options = settings.Options(
        corpus,
        stimuli,
        gold,
        targets,
        model,
        particles,
        categories,
        neighbours,
        seed,
        order,
        order_seed,
        max_per_target,
        no_gold,
        language,
        text_column,
    )
    wanted = options.applied_to(settings.read_spec(spec))
    common.spare_inputs(out, "categories timeline", settings.inputs(wanted))
    notes = options.notes(wanted)
    with common.progress_bar() as progress:
        run = Run(wanted, follow_words=False, progress=progress)
        # Written first, so that a folder that cannot be written stops us before the learning.
        whole = wanted.changed(data=wanted.data_from(Path.cwd()))
        common.write_text(out / "spec.json", whole.model_dump_json(indent=2) + "\n")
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
    common.write_table(out / "categories.csv", run.categories())
    common.write_table(out / "timeline.csv", run.timeline())
    common.write_text(out / "summary.json", json.dumps(summary, indent=2) + "\n")
    for note in notes:
        typer.echo(note)
    _report(run, len(left_out), out)


def _report(run: Run, left_out: int, out: Path) -> None:
    typer.echo(f"{len(run):,} documents of {len(run.documents.target_words):,} targets.")
    common.echo_notes(run.dataset.corpus)
    if run.dataset.gold and not len(run.scorer.words):
        typer.echo("There are no scores, since no target is in the gold standard.")
    if 0 < len(run.scorer.words) < len(run.documents.target_words):
        typer.echo(f"The scores cover the {len(run.scorer.words):,} in the gold standard.")
    if left_out:
        typer.echo(f"{left_out:,} targets had too few mentions; summary.json lists them.")
    for label in run.labels:
        scores = run.scores(label)
        quality = ", PC-F1 {pc_f1:.3f}, AMI {ami:.3f}".format(**scores) if "ami" in scores else ""
        typer.echo(f"{label}: {scores['clusters']} clusters{quality}")
    typer.echo(f"The results are in {out}.")
