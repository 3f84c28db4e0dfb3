"""What was read, and what to know before trusting it. The Data page and the command both say it."""

from collections import defaultdict

import numpy as np
import pandas as pd

from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.dataset import Dataset, DataSpec
from semcat_core.corpus.features import LABEL, Features
from semcat_core.corpus.gold.standard import Gold, WordList
from semcat_core.corpus.language.languages import language_name
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.time_audit import time_readings, time_warnings
from semcat_core.errors import excerpt
from semcat_core.io.tables.spellings import spellings, without_stray_marks

_EXAMPLES = 3


def audit_lines(spec: DataSpec, dataset: Dataset) -> list[str]:
    """The audit as plain lines: how each file was read, and then the warnings."""
    lines = readings(spec, dataset)
    if spec.gold and dataset.gold and dataset.gold.typicality:
        ends = typicality_ends(dataset.gold, spec.most_typical)
        lines.append(f"{ends} --most-typical reverses this.")
    return lines + [f"Warning: {line}" for line in warnings(spec, dataset)]


def readings(spec: DataSpec, dataset: Dataset) -> list[str]:
    """The language, the encodings, and the layout and columns that were taken."""
    lines = []
    if (corpus := dataset.corpus) and spec.corpus:
        lines.append(corpus_reading(spec.corpus.name, corpus))
    if spec.features and (features := Features.of(dataset.documents)):
        lines.append(_features_reading(spec.features.name, features))
    for which, listed in dataset.lists.items():
        lines.append(f"{listed.name} was read as {listed.reading}.")
        if which == "gold" and dataset.gold:
            lines.append(f"{listed.name} has {_contents(dataset.gold)}.")
        else:
            words = listed.words(corpus.language if corpus else "en")
            lines.append(f"{listed.name} has {_count(len(words), 'word')}: {_first(words)}.")
    return lines + time_readings(spec, dataset)


def _features_reading(name: str, features: Features) -> str:
    names = [each for each in features.names if each != LABEL]
    labels = _count(len(features.labels), "label") if len(features.labels) else "no labels"
    return (
        f"{name} was read as {_count(len(features.items), 'trial')} with "
        f"{_count(len(names), 'feature')} ({_first(names)}), and {labels} as feedback."
    )


def corpus_reading(name: str, corpus: Corpus) -> str:
    """A corpus's size, language and encodings, in one sentence."""
    size = f"{corpus.word_count:,} words of {language_name(corpus.language)}"
    return f"{name} was read as {', '.join([size, *corpus.encodings])}."


def mention_table(dataset: Dataset) -> pd.DataFrame:
    """Each listed target's mentions, documents, matched forms and gold categories, by frequency."""
    documents, audit = dataset.documents, dataset.audit
    counts = np.bincount(documents.targets, minlength=len(documents.target_words)).tolist()
    met = dict(zip(documents.target_words, counts, strict=True))
    table = pd.DataFrame((audit.mentions if audit else met).items(), columns=["target", "mentions"])
    words = table["target"].tolist()
    table["documents"] = [met.get(word, 0) for word in words]
    if audit:
        table["matched_forms"] = [_forms(audit.forms[word]) for word in words]
    if dataset.gold:
        table["gold_categories"] = [", ".join(dataset.gold.categories.get(w, ())) for w in words]
    return table.sort_values("mentions", ascending=False, kind="stable")


def typicality_ends(gold: Gold, most_typical: str) -> str:
    """Which end of the scale counts as typical, shown on the category with the most ratings."""
    rated = defaultdict[str, dict[str, float]](dict)
    for (word, category), rating in sorted(gold.typicality.items()):
        rated[category][word] = rating
    if not rated:
        return ""
    category = max(rated, key=lambda name: len(rated[name]))
    ranked = sorted(rated[category], key=lambda word: -rated[category][word])
    count, sign = max(1, min(_EXAMPLES, len(ranked) // 2)), -1 if most_typical == "lowest" else 1
    most, least = (
        ", ".join(f"{word} ({sign * rated[category][word]:g})" for word in words[:count])
        for words in (ranked, ranked[::-1])
    )
    return (
        f"The {most_typical} rating is the most typical. "
        f"Most typical of {excerpt(category)}: {most}; least: {least}."
    )


def warnings(spec: DataSpec, dataset: Dataset) -> list[str]:
    """What a student should know before trusting this data."""
    documents, corpus, gold = dataset.documents, dataset.corpus, dataset.gold
    found = [f"{note[0].upper()}{note[1:]}." for note in corpus.notes] if corpus else []
    found += [f"{note}." for note in dataset.notes]
    for listed in dataset.lists.values():
        found += [f"{note}." for note in listed.notes]
        found += [] if spec.ready_made else _respelled(listed)
    targets = len(documents.target_words)
    if gold and (scored := sum(w in gold.categories for w in documents.target_words)) < targets:
        found.append(
            f"Only {scored:,} of the {targets:,} targets are in the gold standard and get scored."
            if scored
            else "There are no scores, since no target is in the gold standard."
        )
    if gold and spec.gold:
        found += _twin_categories(gold)
    if (audit := dataset.audit) and audit.left_out and not spec.is_sample:
        found.append(
            f"Left out for having fewer than {spec.windows.min_mentions:,} mentions: "
            f"{len(audit.left_out):,} of {len(audit.mentions):,} targets "
            f"({_first(audit.left_out)})."
        )
    if (empty := np.mean(documents.lengths == 0)) > 0.1:
        advice = " Lower the frequency floor, or look at the line breaks and where windows stop."
        found.append(
            f"{empty:.0%} of the documents have no context words.{advice if corpus else ''}"
        )
    if corpus and spec.windows.stop_words is None and not stop_words(corpus.language):
        found.append("No stop list is known for this language, so function words are context.")
    return found + time_warnings(spec, dataset)


def _respelled(listed: WordList) -> list[str]:
    changed = {entry.word: spellings(entry.word) for entry in listed.entries}
    shown = [
        f"{excerpt(cell)} as {' and '.join(words)}"
        for cell, words in changed.items()
        if words != [without_stray_marks(cell)]
    ]
    if not shown:
        return []
    return [
        f"{listed.name}: qualifiers and alternatives were read as plain words: {_first(shown)}."
    ]


def _twin_categories(gold: Gold) -> list[str]:
    """Names that differ only in a final s, or in spaces and punctuation, may be slips."""
    twins = defaultdict(set)
    for names in gold.categories.values():
        for name in names:
            twins["".join(filter(str.isalnum, name)).removesuffix("s")].add(excerpt(name))
    pairs = sorted(" and ".join(sorted(names)) for names in twins.values() if len(names) > 1)
    return [f"These count as different categories: {_first(pairs)}."] if pairs else []


def _contents(gold: Gold) -> str:
    members = defaultdict(list)
    for word, names in gold.categories.items():
        for name in names:
            members[name].append(word)
    listed = _first([f"{name} ({_first(words)})" for name, words in members.items()])
    categories = "1 category" if len(members) == 1 else f"{len(members):,} categories"
    return f"{_count(len(gold.categories), 'word')} in {categories}: {listed}"


def _forms(counts: dict[str, int]) -> str:
    return ", ".join(f"{form} ({count:,})" for form, count in counts.items())


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def _first(items: list[str] | tuple[str, ...]) -> str:
    more = f" and {len(items) - _EXAMPLES:,} more" if len(items) > _EXAMPLES else ""
    return ", ".join(items[:_EXAMPLES]) + more
