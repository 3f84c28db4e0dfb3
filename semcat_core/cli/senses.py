"""`semcat senses`."""

from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from semcat_core.cli import common, folder, inputs
from semcat_core.errors import InputError
from semcat_core.figures.senses import tables
from semcat_core.senses.cache import load_features
from semcat_core.senses.evaluation import POOR_ARI, evaluate_senses
from semcat_core.senses.features import Features
from semcat_core.senses.induction import NothingToSplit, induce_senses
from semcat_core.senses.settings import FeatureSettings, Method
from semcat_core.senses.uses import USE_ROLES, Uses, find_uses, read_uses

Word = Annotated[str | None, typer.Option(help="A word whose uses are taken from the corpus.")]
UsesPath = Annotated[
    Path | None, typer.Option(help="A table of word, position, text and perhaps sense.")
]
MethodName = Annotated[Method, typer.Option(help="SemCat's own method, or the published one.")]

_SCORES = [
    "word",
    "uses",
    "senses",
    "ari",
    "v_measure",
    "accuracy",
    "baseline",
    "failed",
    "outcome",
]


def command(
    out: common.Out,
    corpus: common.CorpusPath = None,
    word: Word = None,
    uses: UsesPath = None,
    method: MethodName = "best",
    language: inputs.Language = None,
    encoding: inputs.Encoding = None,
    word_column: inputs.Column = None,
    position_column: inputs.Column = None,
    text_column: inputs.Column = None,
    sense_column: inputs.Column = None,
) -> None:
    """Split words into senses, and write senses.csv and, given true senses, scores.csv."""
    if (word is None) == (uses is None):
        raise InputError("give either --word or --uses")
    options = inputs.reading_options(language, encoding)
    chosen = {
        "word": word_column,
        "position": position_column,
        "text": text_column,
        "sense": sense_column,
    }
    with folder.results_folder(out, "senses", [corpus, uses]) as files:
        file = inputs.checked_table(uses, USE_ROLES, chosen, encoding) if uses else None
        with common.progress_bar() as progress:
            text = inputs.corpus_at(corpus, options, progress)
            if file:
                words = list(read_uses(file, text.language, chosen).values())
            else:
                words = [find_uses(text, word or "")]
            features = load_features(text, FeatureSettings().for_method(method), progress)
            results = []
            for number, found in enumerate(words):
                progress(number / len(words), f"Splitting {found.word}")
                results.append((found, *_split(features, found, method)))
        files.add("senses.csv", _rows(results))
        scores = [_scores(each, clusters) for each, clusters, _ in results if each.sense_count > 1]
        table = pd.DataFrame(scores, columns=_SCORES)
        if scores:
            files.add("scores.csv", table)
    for *_, account in results:
        typer.echo(account)
    if scores:
        typer.echo(
            f"Mean ARI {table.ari.mean():.3f}, V-measure {table.v_measure.mean():.3f}. "
            f"Induction failed for {table.failed.sum()} of {len(table)}."
        )
        if poor := (table.outcome == "poor").sum():
            typer.echo(f"{poor} more passed the paper's test, but with an ARI under {POOR_ARI}.")
    typer.echo(f"The results are in {out}.")


def _split(features: Features, uses: Uses, method: Method) -> tuple[np.ndarray, str]:
    """Each use's cluster, and what to say. A word that cannot be split is one cluster."""
    try:
        tree = induce_senses(features, uses, method)
    except NothingToSplit as reason:
        return np.zeros(len(uses), np.int64), str(reason)
    given = f" Cut at the file's {uses.sense_count}." if uses.sense_count else ""
    return tree.cut(uses.sense_count or tree.suggested), tables.account(tree) + given


def _rows(results: list[tuple[Uses, np.ndarray, str]]) -> pd.DataFrame:
    """A row for each use, in the order of the file or the corpus."""
    rows = [
        (use.place, uses.word, cluster + 1, " ".join(use.written).strip())
        for uses, clusters, _ in results
        for use, cluster in zip(uses.items, clusters.tolist(), strict=True)
    ]
    return pd.DataFrame([row[1:] for row in sorted(rows)], columns=["word", "cluster", "text"])


def _scores(uses: Uses, clusters: np.ndarray) -> tuple[object, ...]:
    found = evaluate_senses(clusters, uses.senses)
    return uses.word, len(uses), uses.sense_count, *(getattr(found, name) for name in _SCORES[3:])
