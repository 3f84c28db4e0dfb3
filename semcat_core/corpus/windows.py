"""Cut a corpus into documents: each mention of a target, with the words around it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.documents import Documents, ranges, spans
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tags import FUNCTION_CLASSES, NOUN_CLASSES
from semcat_core.corpus.language.tokens import match_key, word_key
from semcat_core.corpus.mentions import Mentions, find_mentions, matched_forms
from semcat_core.errors import InputError

MAX_CONTEXT_WORDS = 200_000_000
"""In all documents together. The BNC with the paper's targets needs about ten million."""

_SAMPLING_SEED = 0  # Fixed, so that every order and every learner's seed sees the same documents.


class WindowOptions(BaseModel):
    """How a corpus becomes documents."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    window: int = Field(
        5,
        ge=1,
        le=100,
        title="Window",
        description="Context words kept on each side of the target, after filtering.",
    )
    boundary: Literal["paragraph", "sentence"] = Field(
        "paragraph", title="Windows stop at", description="A window never crosses this boundary."
    )
    max_per_target: int | None = Field(
        None,
        ge=1,
        title="Most documents a target",
        description="A fixed random sample of this many mentions stands for a frequent target.",
    )
    thin_to: int | None = Field(
        None,
        ge=1,
        title="Thin to about (documents)",
        description="Keeps the same share of every target's mentions, evenly spread over the "
        "corpus. Unlike a cap, it keeps frequencies and their course over time.",
    )
    min_mentions: int = Field(
        5, ge=1, title="Fewest mentions", description="Rarer targets are left out, and reported."
    )
    min_per_million: float = Field(
        8,
        ge=0,
        le=1e6,
        title="Frequency floor, per million words",
        description="Rarer words are no context. The paper's floor was 800 in 100 million.",
    )
    min_count: int = Field(
        5, ge=1, title="Lowest floor", description="The floor is never below this many occurrences."
    )
    nouns_only: bool = Field(
        False,
        title="Only mentions tagged as nouns",
        description="In a tagged corpus, the verb in “to train” is then no mention of a train.",
    )
    stop_words: tuple[str, ...] | None = None  # None: the language's own list


class TokenStatus(IntEnum):
    """What the filters do with a token that is no part of a mention."""

    NOT_A_WORD = 0
    STOP_WORD = 1
    RARE = 2
    KEPT = 3


class TooFewMentions(InputError):
    """No target has enough mentions. The audit can still say why."""

    def __init__(self, message: str, audit: "Audit | None" = None) -> None:
        super().__init__(message)
        self.audit = audit


@dataclass(frozen=True, eq=False)
class Audit:
    """What cutting a corpus kept and dropped."""

    corpus: Corpus
    mentions: dict[str, int]  # for every listed target, before any cap
    forms: dict[str, dict[str, int]]  # each target's mentions by spelling, the commonest first
    left_out: tuple[str, ...]  # targets with too few mentions
    floor: int  # the fewest occurrences of a context word
    statuses: np.ndarray  # (types,) each one's TokenStatus
    outside: np.ndarray  # (types,) occurrences outside mentions


def cut_documents(
    corpus: Corpus, targets: Sequence[str], options: WindowOptions | None = None
) -> tuple[Documents, Audit]:
    """The documents of a corpus, in its own order."""
    options = options or WindowOptions()
    targets = sorted(set(targets))
    mentions = find_mentions(corpus, targets, options.nouns_only)
    audit = _audit(corpus, targets, mentions, options)
    chosen = _chosen(mentions.targets, options)
    _check_size(int(chosen.sum()), audit, options)
    words, type_words, target_words = _vocabulary(corpus, targets, audit.statuses)
    bounds = corpus.paragraph_starts if options.boundary == "paragraph" else corpus.sentence_starts
    origins = mentions.starts[chosen]
    contexts = np.empty(len(origins) * 2 * options.window, np.int32)  # filled as far as needed
    starts, before = np.zeros(len(origins) + 1, np.int64), np.zeros(len(origins), np.int32)
    for start, stop in corpus.blocks():
        here = mentions.take(slice(*np.searchsorted(mentions.starts, [start, stop])))
        stream = type_words[corpus.tokens[start:stop]]
        stream[_covered(here) - start] = -1
        stream[here.starts - start] = target_words[here.targets]
        kept = np.flatnonzero(stream >= 0)
        first, last = np.searchsorted(origins, [start, stop]).tolist()
        for low, high in spans(first, last, 2 * options.window):
            slots, lengths, before[low:high] = _windows(
                kept, origins[low:high] - start, bounds, start, options.window
            )
            starts[low + 1 : high + 1] = starts[low] + np.cumsum(lengths)
            contexts[starts[low] : starts[high]] = stream[kept[slots]]
    contexts.resize(starts[-1], refcheck=False)
    numbers = mentions.targets[chosen]
    context_words, met = _renumber(words, contexts), _renumber(targets, numbers)
    documents = Documents(met, context_words, numbers, contexts, starts, before, origins)
    return documents, audit


def type_statuses(corpus: Corpus, options: WindowOptions) -> tuple[np.ndarray, int]:
    """Each type's TokenStatus, and the frequency floor."""
    per_million = int(np.ceil(options.min_per_million * corpus.word_count / 1e6))
    floor = max(options.min_count, per_million)
    lemma_statuses = np.where(corpus.lemma_counts < floor, TokenStatus.RARE, TokenStatus.KEPT)
    statuses = np.append(lemma_statuses, TokenStatus.NOT_A_WORD).astype(np.int8)[corpus.type_lemmas]
    is_stop = stop_types(corpus, options.stop_words)
    statuses[is_stop & (corpus.type_lemmas != NOT_A_WORD)] = TokenStatus.STOP_WORD
    return statuses, floor


def stop_types(corpus: Corpus, listed: Iterable[str] | None = None) -> np.ndarray:
    """(types,) whether each is a stop word, by its form or by its lemma.

    By default tags come before the language's list: a function word's tag makes a stop word, and
    the nouns "can" and "will" are none. A user's own list, ``listed``, decides alone.
    """
    words = stop_words(corpus.language) if listed is None else listed
    stops = {match_key(word_key(word, corpus.language)) for word in words}
    by_lemma = np.array([match_key(lemma) in stops for lemma in corpus.lemmas] + [False])
    by_form = np.array([match_key(key) in stops for key in corpus.keys], bool)
    is_stop = by_lemma[corpus.type_lemmas] | by_form
    if listed is None and corpus.classes:
        return corpus.in_classes(FUNCTION_CLASSES) | (is_stop & ~corpus.in_classes(NOUN_CLASSES))
    return is_stop


def frequent_words(corpus: Corpus, options: WindowOptions, most: int) -> dict[str, int]:
    """The words that would have the most mentions as targets, with those counts.

    They are no stop words, and are nouns where the corpus is tagged. Counting lemmas is not enough,
    since "said" is a use of "say" but no mention of it.
    """
    wanted = type_statuses(corpus, options)[0] >= TokenStatus.RARE
    nouns = wanted & corpus.in_classes({"NOUN"})
    counts = corpus.type_counts * (nouns if nouns.any() else wanted)
    candidates = list(commonest_lemmas(corpus, counts, 3 * most))
    mentions = find_mentions(corpus, candidates, options.nouns_only)
    found = np.bincount(mentions.targets, minlength=len(candidates))
    # If no word has enough, the rarer ones let the error say how many the best has.
    least = options.min_mentions if found.max(initial=0) >= options.min_mentions else 1
    best = np.argsort(-found, kind="stable")[:most]
    return {candidates[number]: int(found[number]) for number in best if found[number] >= least}


def commonest_lemmas(corpus: Corpus, type_counts: np.ndarray, most: int) -> dict[str, int]:
    """The lemmas that have the most of these counts."""
    words = corpus.type_lemmas != NOT_A_WORD
    counts = np.bincount(corpus.type_lemmas[words], type_counts[words], len(corpus.lemmas))
    best = np.argsort(-counts, kind="stable")[:most]
    return {corpus.lemmas[lemma]: int(counts[lemma]) for lemma in best if counts[lemma]}


def _audit(corpus: Corpus, targets: list[str], mentions: Mentions, options: WindowOptions) -> Audit:
    counts = np.bincount(mentions.targets, minlength=len(targets)).tolist()
    statuses, floor = type_statuses(corpus, options)
    within = np.bincount(corpus.tokens[_covered(mentions)], minlength=len(corpus.forms))
    return Audit(
        corpus=corpus,
        mentions=dict(zip(targets, counts, strict=True)),
        forms=dict(zip(targets, matched_forms(corpus, mentions, len(targets)), strict=True)),
        left_out=tuple(w for w, n in zip(targets, counts, strict=True) if n < options.min_mentions),
        floor=floor,
        statuses=statuses,
        outside=corpus.type_counts - within,
    )


def _chosen(targets: np.ndarray, options: WindowOptions) -> np.ndarray:
    """Which mentions become documents."""
    counts = np.bincount(targets)
    chosen = counts[targets] >= options.min_mentions
    if options.max_per_target:
        order = np.lexsort((np.random.default_rng(_SAMPLING_SEED).random(len(targets)), targets))
        rank = np.arange(len(targets)) - (np.cumsum(counts) - counts)[targets[order]]
        chosen[order[rank >= options.max_per_target]] = False
    if options.thin_to and (total := chosen.sum()) > options.thin_to:
        chosen[chosen] = _thinned(targets[chosen], options.thin_to / total)
    return chosen


def _thinned(targets: np.ndarray, share: float) -> np.ndarray:
    """Which mentions a systematic sample keeps: for each target every n-th, and at least one."""
    counts, order = np.bincount(targets), np.argsort(targets, kind="stable")
    sizes = np.where(counts, np.maximum(np.round(share * counts), 1), 0).astype(np.int64)
    own = np.repeat(np.arange(len(counts)), sizes)
    phases = np.random.default_rng(_SAMPLING_SEED).random(len(counts))
    steps = ranges(np.zeros_like(sizes), sizes) + phases[own]
    ranks = (steps * counts[own] / sizes[own]).astype(np.int64)
    kept = np.zeros(len(targets), bool)
    kept[order[(np.cumsum(counts) - counts)[own] + ranks]] = True
    return kept


def _check_size(documents: int, audit: Audit, options: WindowOptions) -> None:
    most = max(audit.mentions.values(), default=0)
    if not most:
        raise TooFewMentions(f"none of the {len(audit.mentions):,} targets is mentioned", audit)
    if not documents:
        needed = f"the {options.min_mentions:,} mentions needed"
        raise TooFewMentions(f"no target has {needed}; the most is {most:,}", audit)
    if documents * 2 * options.window > MAX_CONTEXT_WORDS:
        raise InputError(
            f"{documents:,} documents with a window of {options.window} are over the limit of "
            f"{MAX_CONTEXT_WORDS:,} context words: thin or cap the documents, or narrow the window"
        )


def _vocabulary(
    corpus: Corpus, targets: list[str], statuses: np.ndarray
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The words that can be context, each type's number among them or -1, and each target's."""
    kept = np.flatnonzero(statuses == TokenStatus.KEPT)
    names = [corpus.lemmas[lemma] for lemma in corpus.type_lemmas[kept].tolist()]
    numbers = {word: number for number, word in enumerate(sorted({*names, *targets}))}
    type_words = np.full(len(statuses), -1, np.int32)
    type_words[kept] = [numbers[name] for name in names]
    return list(numbers), type_words, np.array([numbers[word] for word in targets], np.int32)


def _windows(
    kept: np.ndarray, origins: np.ndarray, bounds: np.ndarray, start: int, window: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The context of some mentions in one block of the corpus.

    Parameters
    ----------
    kept
        The offsets within the block of the tokens that can be context.
    origins
        (mentions,) their offsets within the block.
    bounds
        The offsets in the corpus that no window crosses.
    start
        The block's offset in the corpus.

    Returns
    -------
    The windows end to end as indices into ``kept``, each one's length, and how many of its words
    come before the mention.
    """
    unit = np.searchsorted(bounds, origins + start, "right")
    at = np.searchsorted(kept, origins)
    low = np.maximum(at - window, np.searchsorted(kept, bounds[unit - 1] - start))
    lengths = np.minimum(at + window + 1, np.searchsorted(kept, bounds[unit] - start)) - low - 1
    slots = ranges(low, lengths)
    slots += slots >= np.repeat(at, lengths)
    return slots, lengths, at - low


def _covered(mentions: Mentions) -> np.ndarray:
    return ranges(mentions.starts, mentions.lengths)


def _renumber(words: list[str], numbers: np.ndarray) -> tuple[str, ...]:
    """The words that are used. ``numbers`` is changed in place to count among those alone."""
    pieces = [numbers[low:high] for low, high in spans(0, len(numbers))]
    used = np.zeros(len(words), bool)
    for piece in pieces:
        used[piece] = True
    new_numbers = (np.cumsum(used) - 1).astype(np.int32)
    for piece in pieces:
        piece[:] = new_numbers[piece]
    return tuple(words[number] for number in np.flatnonzero(used))
