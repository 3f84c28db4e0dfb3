"""A methods paragraph for a run, with its references. Every number comes from the run."""

import math
from collections.abc import Mapping

from pydantic import BaseModel

from semcat_core.archive.data import corpus_facts, origin_of
from semcat_core.archive.manifest import CorpusFacts
from semcat_core.corpus.clock import AGE
from semcat_core.corpus.columns import Filter
from semcat_core.corpus.dataset import DataSpec
from semcat_core.figures.markup import plural
from semcat_core.figures.view import View
from semcat_core.learners.base import LearnerSettings
from semcat_core.learners.registry import MODELS
from semcat_core.metrics.registry import METRICS, REFERENCES

_SAMPLE = "SemCat's sample, the content words of WordNet 3.0's entries and of Wikipedia leads"
_THINNED = (
    "Mentions were thinned to about {:,} by keeping the same share of each target's, evenly "
    "spaced, which preserves relative frequencies and their course through the corpus."
)
_ORDERS = {
    "corpus": "in their original order",
    "chronological": "in chronological order",
    "shuffled": "in shuffled order (seed {})",
    "blocked": "blocked by gold category (seed {})",
    "interleaved": "with the gold categories interleaved (seed {})",
}


def paragraph(view: View) -> str:
    """The data, the learners and the scores, in plain text."""
    run, spec = view.run, view.run.spec
    learners = "; ".join(
        learner_phrase(label, settings) for label, settings in spec.labelled.items()
    )
    read = "all of them" if view.position == len(run) else f"the first {view.position:,}"
    return " ".join(
        [
            *_data(view),
            f"The documents were presented {_ORDERS[spec.order].format(spec.order_seed)}, and "
            f"the results are those after {read}.",
            *(["The stream was edited as follows.", *run.edits] if spec.fork else []),
            f"Categories were learned with SemCat {run.learned_by} (seed {spec.seed}) "
            f"by {learners}.",
            _scoring(view),
        ]
    )


def references(text: str) -> list[str]:
    """The works that a text cites."""
    known = dict(REFERENCES)
    for model in MODELS.values():
        known |= model.references
    return sorted(entry for citation, entry in known.items() if citation in text)


def learner_phrase(label: str, settings: LearnerSettings, varied: Mapping[str, str] = {}) -> str:
    """A learner with its settings. ``varied`` has the values of those that had several."""
    parts = [f"“{label}”"] if settings.label else []
    parts.append(settings.methods or settings.title)
    if not settings.from_file and (listed := _settings(settings.model_copy(update=varied))):
        parts.append(f"with {', '.join(listed)}")
    return ", ".join(parts)


def _data(view: View) -> list[str]:
    run, facts = view.run, corpus_facts(view.run.dataset)
    data, documents = origin_of(run.spec.data, run.dataset), run.documents
    outcome = (
        f"{plural(len(run), 'document')} of {plural(len(documents.target_words), 'target')}, "
        f"with {plural(len(documents.context_words), 'distinct context word')}"
    )
    if facts is None:
        source = f" in {data.ready_made}" if data.ready_made else ""
        return [f"The stimuli{source} were taken as they are: {outcome}."]
    return [*corpus_sentences(data, facts), f"This gave {outcome}."]


def corpus_sentences(data: DataSpec, facts: CorpusFacts) -> list[str]:
    """The corpus, its filters, and how it was cut into documents."""
    about = [
        f"{facts.words:,} words",
        f"language = {facts.language}",
        *_settings(data.reading, but=("language", "where"), changed_only=True),
        f"hash {facts.hash[:12]}",
    ]
    kept = ", and ".join(_filter_phrase(Filter.parse(text)) for text in data.reading.where)
    return [
        f"The corpus was {data.corpus or _SAMPLE} ({'; '.join(about)}).",
        *([f"It was limited to the texts {kept}; those figures describe them."] if kept else []),
        *_cutting(data, facts),
    ]


def _filter_phrase(condition: Filter) -> str:
    name = "age in months" if condition.column == AGE else condition.column
    if not condition.range:
        verb = "was not" if condition.excludes else "was"
        return f"whose {name} {verb} {' or '.join(condition.values)}"
    low, high = condition.range
    ends = [f"at least {low:g}"] if low > -math.inf else []
    ends += [f"at most {high:g}"] if high < math.inf else []
    return f"whose {name} was {' and '.join(ends) or 'known'}"


def _cutting(data: DataSpec, facts: CorpusFacts) -> list[str]:
    windows, cap = data.windows, data.windows.max_per_target
    lemmas = "the corpus's own lemmas" if facts.own_lemmas and data.corpus else "lemmas"
    listed = windows.stop_words
    stops = "Stop words" if listed is None else f"Stop words (a list of {len(listed):,})"
    fewest = plural(windows.min_mentions, "mention")
    rare = f", less {len(facts.left_out):,} with fewer than {fewest}"
    return [
        f"Words were reduced to {lemmas}, in lower case. {stops} were removed, as were words with "
        f"fewer than {plural(facts.floor, 'occurrence')}; targets were always kept.",
        f"The targets were {data.targets_name}{rare * bool(facts.left_out)}.",
        f"Each mention of a target{' that was tagged as a noun' * windows.nouns_only}, with up to "
        f"{plural(windows.window, 'remaining word')} on either side within its "
        f"{windows.boundary}, made one document.",
        *([f"A random sample of {cap:,} mentions stood for a target with more."] if cap else []),
        *([_THINNED.format(windows.thin_to)] if _is_thinned(data, facts) else []),
    ]


def _is_thinned(data: DataSpec, facts: CorpusFacts) -> bool:
    windows = data.windows
    counts = [count for count in facts.mentions.values() if count >= windows.min_mentions]
    total = sum(min(count, windows.max_per_target or count) for count in counts)
    return total > (windows.thin_to or total)


def _scoring(view: View) -> str:
    scorer, data = view.run.scorer, origin_of(view.run.spec.data, view.run.dataset)
    return scoring_sentence(data, len(scorer.words), len(scorer.class_names))


def scoring_sentence(data: DataSpec, words: int, classes: int) -> str:
    """The scores, given how many targets are in the gold standard and in how many classes."""
    if not words:
        return "There was no gold standard, so the categories were not scored."
    *others, last = (
        f"{metric.title} ({metric.citation})" if metric.citation else metric.title
        for metric in METRICS.values()
        if metric.headline
    )
    gold = data.gold or "the model-labelled gold standard of the sample"
    size = f"{words:,} of the targets" + (f", in {classes:,} classes" if classes else "")
    return (
        f"The categories were scored against {gold} ({size}) by {', '.join(others)} and {last}. "
        "A chance level is the mean score of the same clusters with their words shuffled."
    )


def _settings(
    settings: BaseModel, *, but: tuple[str, ...] = (), changed_only: bool = False
) -> list[str]:
    """Each setting as "title = value". A learner's model and label are said elsewhere."""
    found = []
    for name, field in type(settings).model_fields.items():
        value, title = getattr(settings, name), field.title or name.replace("_", " ")
        is_said = name in ("model", "label", *but) or (changed_only and value == field.default)
        if value not in (None, "") and not is_said:
            if isinstance(value, bool | tuple):
                value = " ".join(value) if isinstance(value, tuple) else "yes" if value else "no"
            found.append(f"{title[0].lower()}{title[1:]} = {value}")
    return found
