"""`semcat grammar`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from semcat_core.cli import common, folder, inputs
from semcat_core.errors import InputError
from semcat_core.figures.grammar import matches as views
from semcat_core.grammar import evaluation, reading
from semcat_core.grammar.cache import load_space
from semcat_core.grammar.matching import match_fragments
from semcat_core.io.tables import TABLE_SUFFIXES
from semcat_core.io.text import File

_BACKGROUND = "A file or a folder of titled texts. Default: the sample's Wikipedia leads."
_GRAMMAR = "A JSGF file or a rule,fragment table. Default: the bundled travel grammar."
_FRAGMENTS = "A table with a fragment column and, for scores only, perhaps a rule column."
_METHOD = "best adds function words, order and slot types to ONETA."
_THRESHOLD = "Give 'no rule' to a fragment that scores less. Default: off."


def command(
    fragments: Annotated[Path, typer.Option(help=_FRAGMENTS)],
    out: common.Out,
    background: Annotated[Path | None, typer.Option(help=_BACKGROUND)] = None,
    grammar: Annotated[Path | None, typer.Option(help=_GRAMMAR)] = None,
    method: Annotated[Literal["esa", "oneta", "best"], typer.Option(help=_METHOD)] = "best",
    threshold: Annotated[float | None, typer.Option(help=_THRESHOLD)] = None,
    language: inputs.Language = None,
    encoding: inputs.Encoding = None,
    fragment_column: inputs.Column = None,
    rule_column: inputs.Column = None,
) -> None:
    """Give new fragments a grammar's rules, and write matches.csv."""
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"--threshold: {threshold:g} is not between 0 and 1")
    options = inputs.reading_options(language, encoding)
    chosen = {"fragment": fragment_column, "rule": rule_column}
    with folder.results_folder(out, "grammar", [fragments, background, grammar]) as files:
        grammar_file = File.at(grammar).unless_utf8(encoding) if grammar else None
        if grammar and grammar.suffix.lower() in TABLE_SUFFIXES:
            inputs.checked_table(grammar, reading.GRAMMAR_ROLES, None, encoding)
        rules = reading.read_grammar(grammar_file)
        file = inputs.checked_table(fragments, reading.FRAGMENT_ROLES, chosen, encoding)
        new = reading.read_fragments(file, rules, chosen)
        with common.progress_bar() as progress:
            corpus = inputs.corpus_at(background, options, progress) if background else None
            space = load_space(corpus, progress=progress)
            matches = match_fragments(rules, space, new.fragments, method, progress)
        files.add("matches.csv", views.match_table(rules, new, matches, threshold))
        if is_scored := any(new.true_rules):
            given = matches.chosen(threshold)
            counts = evaluation.confusion(new.true_rules, given, rules.candidates)
            files.add("scores.csv", views.score_table({method: counts}))
            files.add("confusion.csv", counts.reset_index(allow_duplicates=True))
    typer.echo(
        f"{len(new.texts):,} fragments, {len(rules.candidates):,} public rules, "
        f"{len(space.titles):,} articles."
    )
    for note in [*space.notes(), *rules.notes(), *views.match_notes(rules, space, new, matches)]:
        typer.echo(note)
    if is_scored:
        line = "{}: weighted precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}"
        typer.echo(line.format(method, **evaluation.weighted_scores(counts)))
    typer.echo(f"The results are in {out}.")
