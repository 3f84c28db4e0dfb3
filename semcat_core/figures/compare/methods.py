"""A methods paragraph for a whole experiment. Every number comes from its design and results."""

from collections.abc import Iterable

from semcat_core.archive.data import bare_names
from semcat_core.corpus.clock import AGE
from semcat_core.experiments.contrasts import level_text
from semcat_core.experiments.design import Design
from semcat_core.experiments.parts import ALL
from semcat_core.experiments.results import Results
from semcat_core.figures.compare import child_ages, classes, contrasts
from semcat_core.figures.compare.summary import units
from semcat_core.figures.markup import plural
from semcat_core.figures.report.methods import corpus_sentences, learner_phrase, scoring_sentence
from semcat_core.metrics.classes import SHUFFLES

_ORDERS = {
    "corpus": "in their original order",
    "chronological": "in chronological order",
    "shuffled": "shuffled",
    "blocked": "blocked by gold category",
    "interleaved": "with the gold categories interleaved",
}


def paragraph(results: Results, ages: str = "") -> str:
    """The data, the design, the scores and the statistics. ``ages`` names any norms of age."""
    data, gold_words = bare_names(results.design.base.data), int(results.gold[ALL].get("words", 0))
    return " ".join(
        [
            *_data(results),
            *_design(results),
            scoring_sentence(data, gold_words, len(results.classes)),
            *_statistics(results),
            *_development(results),
            *(child_ages.method_sentences(results, ages) if ages else []),
        ]
    )


def _data(results: Results) -> list[str]:
    design, data = results.design, bare_names(results.design.base.data)
    size = f"{plural(results.documents, 'document')} of {plural(len(results.words), 'target')}"
    if results.corpus is None:
        return [f"The data was {data.name}, with {size}."]
    sentences = corpus_sentences(data, results.corpus)
    if not design.over:
        return [*sentences, f"This gave {size}."]
    return [
        *sentences,
        f"The texts of each {design.over} ({_joined(design.groups)}) were cut in this way as a "
        f"corpus of their own, with its own frequency floor and targets, which gave {size} in all.",
    ]


def _design(results: Results) -> list[str]:
    design, base = results.design, results.design.base
    learners = "; ".join(
        learner_phrase(label, settings, _varied(design, settings.own_settings()))
        for label, settings in base.labelled.items()
    )
    seeds = f"seeds {base.seed} to {base.seed + design.seeds - 1}"
    if design.seeds == 1:
        seeds = f"seed {base.seed}"
    runs = f"once for each {design.over}, with {seeds} in turn" if design.over else f"with {seeds}"
    orders = _joined(_ORDERS[order] for order in design.every_order)
    sentences = [
        f"Categories were learned with SemCat {results.software} by {learners}.",
        f"Each learner was run at each of its settings {runs}, on the documents {orders}: "
        f"{plural(len(results.outcomes), 'run')} in all.",
    ]
    if set(design.every_order) - {"corpus", "chronological"}:
        sentences.append(
            f"Each seed had a random order of its own (order seeds from {base.order_seed})."
            if design.reshuffle
            else f"All seeds shared one random order (order seed {base.order_seed})."
        )
    if results.failures:
        sentences.append(f"{plural(len(results.failures), 'run')} failed, and are left out.")
    return sentences


def _statistics(results: Results) -> list[str]:
    design = results.design
    sentences = [f"Intervals of means are Student's 95% intervals over the {units(design)}."]
    if design.seeds == 1:
        sentences = ["With one run of each kind there are no intervals."]
    if design.split:
        sentences.append(
            "Each gold class was split at random into a development part (70%) and a test part "
            f"(30%; seed {design.split_seed}), and each part was scored on its own words."
        )
    if every := design.every_contrast():
        kinds = dict.fromkeys(
            contrasts.difference_title(design, each.differences) for each in every
        )
        sentences.append(
            f"The contrasts were {_joined(kinds)}, each at every level of the other factors and "
            f"paired by {design.unit}. Their t tests and intervals have Bonferroni's correction "
            f"for {plural(len(every), 'contrast')}, separately for each measure."
        )
    return sentences


def _development(results: Results) -> list[str]:
    sentences = []
    if column := results.time_column:
        name = "the child's age in months" if column == AGE else f"the column {column}"
        sentences.append(f"Time was {name} in the text last read.")
        if set(results.design.every_order) != {"chronological"}:
            sentences.append(
                "In an order that is not chronological, it was the time by which as many "
                "documents are read in chronological order."
            )
    if len(results.class_curves):
        sentences += [
            "Each gold class was scored by the F1 of the one category that matched it best, and "
            f"its chance level was the mean of {SHUFFLES} shuffles of the words met so far.",
            classes.criterion_sentence(results).replace("counts", "counted"),
            "Moments of acquisition are medians, in which never ranks last, with "
            "distribution-free intervals of at least 95%.",
        ]
    return sentences


def _varied(design: Design, settings: Iterable[str]) -> dict[str, str]:
    names = [name for name in settings if name in design.vary]
    return {name: " or ".join(map(level_text, design.vary[name])) for name in names}


def _joined(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
