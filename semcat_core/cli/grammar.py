"""`semcat grammar`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from semcat_core.cli import common
from semcat_core.errors import InputError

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
) -> None:
    """Give new fragments a grammar's rules, and write matches.csv."""
    from semcat_core.corpus.reading import read_corpus
    from semcat_core.figures.grammar import matches as views
    from semcat_core.grammar import evaluation
    from semcat_core.grammar.cache import load_space
    from semcat_core.grammar.matching import match_fragments
    from semcat_core.grammar.reading import read_fragments, read_grammar

    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"--threshold: {threshold:g} is not between 0 and 1")
    common.spare_inputs(out, "matches scores confusion", [fragments, background, grammar])
    rules = read_grammar(grammar)
    new = read_fragments(fragments, rules)
    with common.progress_bar() as progress:
        corpus = read_corpus(background, progress=progress) if background else None
        space = load_space(corpus, progress=progress)
        matches = match_fragments(rules, space, new.fragments, method, progress)
    common.write_table(out / "matches.csv", views.match_table(rules, new, matches, threshold))
    typer.echo(
        f"{len(new.texts):,} fragments, {len(rules.candidates):,} public rules, "
        f"{len(space.titles):,} articles."
    )
    common.echo_notes(corpus)
    for note in [*space.notes(), *rules.notes(), *views.match_notes(rules, space, new, matches)]:
        typer.echo(note)
    if any(new.true_rules):
        counts = evaluation.confusion(new.true_rules, matches.chosen(threshold), rules.candidates)
        common.write_table(out / "scores.csv", views.score_table({method: counts}))
        common.write_table(out / "confusion.csv", counts.reset_index(allow_duplicates=True))
        line = "{}: weighted precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}"
        typer.echo(line.format(method, **evaluation.weighted_scores(counts)))
    else:
        for earlier in ("scores.csv", "confusion.csv"):  # They would pass for these matches'.
            (out / earlier).unlink(missing_ok=True)
    typer.echo(f"The results are in {out}.")
