"""`semcat components`."""

from typing import Annotated

import pandas as pd
import typer

from semcat_core.cli import common
from semcat_core.corpus.reading import read_corpus
from semcat_core.figures.components.tables import long_table
from semcat_core.senses.cache import load_features
from semcat_core.senses.features import label_length
from semcat_core.senses.settings import MOST_COMPONENTS, FeatureSettings

Count = Annotated[
    int | None,
    typer.Option(min=2, max=MOST_COMPONENTS, help="Default: 200, or fewer on a small corpus."),
]


def command(out: common.Out, corpus: common.CorpusPath = None, count: Count = None) -> None:
    """Find ICA components, and write components.csv, negative_poles.csv and quality.csv."""
    common.spare_inputs(out, "components negative_poles quality", [corpus])
    with common.progress_bar() as progress:
        text = read_corpus(corpus, progress=progress)
        features = load_features(text, FeatureSettings(count=count), progress)
    quality = {
        "component": range(1, features.count + 1),
        "sharpness": features.sharpness,
        "coherence": features.coherence,
        "label_length": [label_length(features.label(n)) for n in range(features.count)],
        "converged": features.settled,
    }
    common.write_table(out / "components.csv", long_table(features))
    common.write_table(out / "negative_poles.csv", long_table(features, -1))
    common.write_table(out / "quality.csv", pd.DataFrame(quality))
    typer.echo(f"{features.count:,} components of {len(features.words):,} words.")
    common.echo_notes(text)
    for caution in features.cautions:
        typer.echo(caution)
    typer.echo(f"The results are in {out}.")
