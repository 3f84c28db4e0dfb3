"""`semcat components`."""

from typing import Annotated

import typer

from semcat_core.api.components import IndependentComponents
from semcat_core.cli import common, folder, inputs
from semcat_core.senses.settings import MOST_COMPONENTS

Count = Annotated[
    int | None,
    typer.Option(min=2, max=MOST_COMPONENTS, help="Default: 200, or fewer on a small corpus."),
]


def command(
    out: common.Out,
    corpus: common.CorpusPath = None,
    count: Count = None,
    language: inputs.Language = None,
    encoding: inputs.Encoding = None,
) -> None:
    """Find ICA components, and write components.csv, negative_poles.csv and quality.csv."""
    with folder.results_folder(out, "components", [corpus]) as files:
        with common.progress_bar() as progress:
            text = inputs.corpus_at(corpus, inputs.reading_options(language, encoding), progress)
            found = IndependentComponents(text, count=count, progress=progress)
        files.add("components.csv", found.labels())
        files.add("negative_poles.csv", found.labels("negative"))
        files.add("quality.csv", found.quality())
    features = found.features
    typer.echo(f"{features.count:,} components of {len(features.words):,} words.")
    for caution in features.cautions:
        typer.echo(caution)
    typer.echo(f"The results are in {out}.")
