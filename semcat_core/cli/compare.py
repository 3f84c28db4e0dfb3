"""`semcat compare`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from semcat_core.cli import common
from semcat_core.cli.folder import ResultFiles, results_folder
from semcat_core.cli.settings import Typed
from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.gold import norms
from semcat_core.engine.orders import ORDERS
from semcat_core.errors import InputError
from semcat_core.experiments import analysis, development
from semcat_core.experiments.claims import claims
from semcat_core.experiments.design import PAPER_MODELS, Design, paper_design, parse_values
from semcat_core.experiments.results import ARM, FILE_NAME, Results
from semcat_core.experiments.runner import run_experiment
from semcat_core.figures.compare.report import Ages, report
from semcat_core.metrics.classes import CRITERION
from semcat_core.progress import Progress

Orders = Annotated[
    list[str] | None,
    typer.Option(help=f"One of {', '.join(ORDERS)}; repeat it for more. Default: corpus."),
]
Seeds = Annotated[int, typer.Option(help="How many seeds, counting up from --seed.")]
Vary = Annotated[
    list[str] | None,
    typer.Option(help="A setting and its values, such as alpha=0.1,0.7; repeat it to cross more."),
]
Reshuffle = Annotated[bool, typer.Option(help="Draw the order afresh for each seed.")]
Over = Annotated[
    str | None,
    typer.Option(help="A column of the corpus, such as child. Its values take the seeds' place."),
]
Contrasts = Annotated[
    list[str] | None,
    typer.Option(
        help="A difference to test, such as order=chronological,shuffled; repeat it for more. "
        "Two with ' x ' between them are an interaction."
    ),
]
Criterion = Annotated[float, typer.Option(help="The F1 at which a gold class counts as acquired.")]
AgesFile = Annotated[
    Path | None, typer.Option(help="A table of words and the ages at which children learn them.")
]
AgeColumn = Annotated[str | None, typer.Option(help="Its column of ages, if it has several.")]
Split = Annotated[
    bool, typer.Option("--split", help="Also score development and test parts of the gold words.")
]
SplitSeed = Annotated[int, typer.Option(help="The split's own seed.")]
Paper = Annotated[
    bool,
    typer.Option(
        "--paper", help="The paper's experiment: its four models, shuffled, with --split."
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, help="Runs at a time, without a scheduler. Default: one a core."),
]
Scheduler = Annotated[str | None, typer.Option(help="The address of a Dask scheduler to run on.")]


def command(
    out: common.Out,
    typed: Typed,
    order: Orders = None,
    seeds: Seeds = 10,
    vary: Vary = None,
    reshuffle: Reshuffle = True,
    over: Over = None,
    contrast: Contrasts = None,
    criterion: Criterion = CRITERION,
    ages: AgesFile = None,
    age_column: AgeColumn = None,
    split: Split = False,
    split_seed: SplitSeed = 0,
    paper: Paper = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Run learners over several seeds, settings and orders, and write results.csv and more."""
    if paper and not typed.models:
        typed = replace(typed, models=list(PAPER_MODELS))
    if order:
        typed = replace(typed, values=typed.values | {"order": order[0]})
    base = typed.spec(paper_design().base if paper else None)
    design = Design.of(
        base,
        vary=_factors(vary or []),
        orders=order or (),
        seeds=seeds,
        reshuffle=reshuffle,
        split=split or paper,
        split_seed=split_seed,
        over=over,
        contrasts=contrast or (),
        criterion=criterion,
    )
    if age_column and not ages:
        raise InputError("--age-column names a column of the table that --ages gives")
    with results_folder(out, "compare", [*base.data.files.values(), *typed.fixed, ages]) as files:
        dataset = typed.load(base)
        children = _read_ages(ages, age_column, dataset) if ages else None
        with common.progress_bar() as progress:
            results = run_experiment(
                design, dataset=dataset, jobs=jobs, scheduler=scheduler, progress=progress
            )
            if not results.finished:
                raise InputError(results.describe_failures())
            _write(results, files, progress)
            _write_development(results, children, files)
    _print_means(results, out)
    if results.failures:
        raise InputError(results.describe_failures())


def _factors(given: list[str]) -> dict[str, tuple[float | None, ...]]:
    factors: dict[str, tuple[float | None, ...]] = {}
    for text in given:
        name, equals, values = (piece.strip() for piece in text.partition("="))
        if not equals:
            raise InputError(f"--vary {text}: write a setting and its values, as in alpha=0.1,0.7")
        factors[name] = factors.get(name, ()) + parse_values(f"--vary {name}", values)
    return factors


def _read_ages(path: Path, column: str | None, dataset: Dataset) -> Ages:
    if dataset.gold is None:
        raise InputError("--ages needs a gold standard, which says when a word has been learned")
    language = dataset.corpus.language if dataset.corpus else "en"
    ages = Ages.of(norms.read_norms(path, norms.AGES), column, language)
    typer.echo(f"The ages of acquisition are those of {ages.source}.")
    return ages


def _write_development(results: Results, ages: Ages | None, files: ResultFiles) -> None:
    """The tables on classes and on children's ages, and the report, which holds them all."""
    if len(results.class_curves):
        files.add("classes.csv", results.class_curves)
        files.add("acquisition.csv", development.acquisition(results))
        files.add("ranking.csv", development.ranking(results))
    if ages:
        try:
            items = development.beside_children(results, ages.values)
        except InputError as error:  # The runs are worth keeping all the same.
            typer.echo(f"Warning: the ages are left out: {error}")
            ages = None
        else:
            files.add("ages.csv", items)
            files.add("age_correlations.csv", development.correlations(results, items))
    files.add("report.html", report(results, ages=ages))


def _write(results: Results, files: ResultFiles, progress: Progress) -> None:
    design = results.design
    files.add(FILE_NAME, results.encoded())
    files.add("design.json", design.stored())
    has_orders, is_tuned = len(design.every_order) > 1, design.split and design.vary
    agreements = analysis.agreements(results, progress) if has_orders else {}
    tables = {
        "results": results.scores,
        "summary": analysis.summary(results),
        "differences": analysis.differences(results, analysis.arms(results)[0]),
        "contrasts": analysis.contrasts(results) if design.contrasts else None,
        "curves": results.curves,
        "categories": results.categories(),
        "tuned": analysis.tuned(results, "pc_f1") if is_tuned else None,
        "claims": tested if len(tested := claims(results)) else None,
        "orders": analysis.order_effects(agreements) if agreements else None,
    }
    for name, table in tables.items():
        if table is not None:
            files.add(f"{name}.csv", table)


def _print_means(results: Results, out: Path) -> None:
    typer.echo(f"{len(results.finished):,} runs on {results.documents:,} documents.")
    units = f"each {results.design.over}" if results.design.over else "seeds"
    for part, runs in results.scores.groupby("part", sort=False):
        typer.echo(f"The means over {units}, on {results.describe_part(part)}:")
        means = runs.groupby(ARM, sort=False)[["clusters", "pc_f1", "ami"]].mean()
        for (condition, order), clusters, pc_f1, ami in means.itertuples():
            quality = f", PC-F1 {pc_f1:.3f}, AMI {ami:.3f}" if results.has_gold else ""
            typer.echo(f"{condition}, {order}: {clusters:.1f} clusters{quality}")
    typer.echo(f"The results are in {out}.")
