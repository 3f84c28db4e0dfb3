"""Put an experiment's outcomes together with what is to be remembered of its data."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from semcat_core.archive.data import corpus_facts
from semcat_core.corpus.clock import Clock
from semcat_core.corpus.dataset import Dataset
from semcat_core.experiments.cells import Outcome, software
from semcat_core.experiments.design import Design
from semcat_core.experiments.parts import ALL, word_scorers
from semcat_core.experiments.results import Frequencies, Results
from semcat_core.metrics.registry import METRICS


def collect(
    design: Design, whole: Dataset, groups: Mapping[str, Dataset], outcomes: list[Outcome | str]
) -> Results:
    """The results. Each group has targets of its own, and the results have those of any.

    Args:
        design: The design, with its groups.
        whole: The data of its base.
        groups: The data of each group, or under "" the whole.
        outcomes: For each cell, its outcome on its group's targets, or why it failed.
    """
    words = whole.documents.target_words
    if design.groups:
        words = tuple(sorted({w for data in groups.values() for w in data.documents.target_words}))
    scorers = word_scorers(words, whole.gold, design.split_seed if design.split else None)
    frequencies = {group: _frequencies(words, data) for group, data in groups.items()}
    classes = defaultdict(list)
    for word in words:
        for name in whole.gold.categories.get(word, ()) if whole.gold else ():
            classes[name].append(word)
    for place, cell in enumerate(design.cells()):
        if isinstance(outcome := outcomes[place], Outcome):
            outcomes[place] = _in_common_terms(outcome, words, groups[cell.group], whole)
    clocks = [Clock.of(data.documents) for data in groups.values()]
    return Results(
        design=design,
        software=software(),
        words=words,
        mentions=np.sum([counts.heard for counts in frequencies.values()], axis=0).tolist(),
        metrics={
            key: metric.title
            for key, metric in METRICS.items()
            if scorers[ALL].has_gold or not metric.needs_gold
        },
        gold={  # No group has all the words, so the classes' sizes are no yardstick for any.
            part: ({} if design.groups else scorer.gold_statistics()) | {"words": len(scorer.words)}
            for part, scorer in scorers.items()
        },
        outcomes=outcomes,
        corpus=corpus_facts(whole),
        time_column=whole.documents.time_column,
        is_in_time_order=all(clock and not clock.is_equivalent for clock in clocks),
        classes=dict(sorted(classes.items())),
        frequencies=frequencies,
    )


def _in_common_terms(
    outcome: Outcome, words: tuple[str, ...], own: Dataset, whole: Dataset
) -> Outcome | str:
    """A group's outcome on all the words, or why it cannot stand beside the others."""
    if own is whole:
        return outcome
    if whole.documents.time_column != own.documents.time_column:
        return "none of its texts is dated"
    if _has_gold(whole) and not _has_gold(own):
        return "none of its targets is in the gold standard"
    return outcome.renumbered([own.documents.target_numbers.get(word) for word in words])


def _has_gold(dataset: Dataset) -> bool:
    listed = dataset.gold.categories if dataset.gold else {}
    return any(word in listed for word in dataset.documents.target_words)


def _frequencies(words: tuple[str, ...], dataset: Dataset) -> Frequencies:
    documents, facts = dataset.documents, corpus_facts(dataset)
    counts = np.bincount(documents.targets, minlength=len(documents.target_words)).tolist()
    heard = Counter(dict(zip(documents.target_words, counts, strict=True)))
    mentions = Counter(facts.mentions) if facts and facts.mentions else heard
    return Frequencies(mentions=[mentions[w] for w in words], heard=[heard[w] for w in words])
