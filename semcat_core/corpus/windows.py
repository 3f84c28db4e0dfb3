"""Cut a corpus into documents: each mention of a target, with the words around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.documents import Documents
from semcat_core.corpus.language import plurals
from semcat_core.corpus.stopwords import stop_words
from semcat_core.errors import InputError

_SAMPLING_SEED = 0  # Fixed, so that every order and every learner's seed sees the same documents.


class WindowOptions(BaseModel):
    """How a corpus becomes documents."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    window: int = Field(
        5, ge=1, le=100, title="Window",
        description="Context words kept on each side of the target, after filtering.",
    )  # fmt: skip
    boundary: Literal["paragraph", "sentence"] = Field(
        "paragraph", title="Windows stop at", description="A window never crosses this boundary."
    )
    max_per_target: int | None = Field(
        None, ge=1, title="Most documents a target",
        description="A fixed random sample of this many mentions stands for a frequent target.",
    )  # fmt: skip
    min_mentions: int = Field(
        5, ge=1, title="Fewest mentions", description="Rarer targets are left out, and reported."
    )
    min_per_million: float = Field(
        8, ge=0, le=1e6, title="Frequency floor, per million words",
        description="Rarer words are no context. The paper's floor was 800 in 100 million.",
    )  # fmt: skip
    min_count: int = Field(
        5, ge=1, title="Lowest floor", description="The floor is never below this many occurrences."
    )
    stop_words: tuple[str, ...] | None = None  # None: the language's own list


@dataclass(frozen=True)
class Audit:
    """What cutting a corpus kept and dropped."""

    mentions: dict[str, int]  # for every listed target, before any cap
    left_out: tuple[str, ...]  # targets with too few mentions


def cut_documents(
    corpus: Corpus, targets: Sequence[str], options: WindowOptions | None = None
) -> tuple[Documents, Audit]:
    """The documents of a corpus, in its own order."""
    options = options or WindowOptions()
    targets = sorted(set(targets))
    spellings = {plural: n for n, word in enumerate(targets) for plural in plurals(word)}
    spellings |= {word: n for n, word in enumerate(targets)}
    type_target = np.array([spellings.get(form.lower(), -1) for form in corpus.forms], np.int32)
    stops = stop_words(corpus.language) if options.stop_words is None else set(options.stop_words)
    floor = max(options.min_count, options.min_per_million * corpus.word_count / 1e6)
    names = [
        targets[target] if target >= 0
        else None if lemma == NOT_A_WORD or corpus.lemma_counts[lemma] < floor
        or corpus.lemmas[lemma] in stops or form.lower() in stops
        else corpus.lemmas[lemma]
        for form, lemma, target in zip(corpus.forms, corpus.type_lemmas, type_target, strict=True)
    ]  # fmt: skip
    words = sorted({name for name in names if name is not None})
    numbers = {word: n for n, word in enumerate(words)}
    type_word = np.array([-1 if name is None else numbers[name] for name in names], np.int32)
    kept = np.flatnonzero((type_word >= 0)[corpus.tokens])
    types = corpus.tokens[kept]
    at = np.flatnonzero((type_target >= 0)[types])
    target = type_target[types[at]]
    mentions = np.bincount(target, minlength=len(targets))
    chosen = mentions[target] >= options.min_mentions
    if options.max_per_target:
        order = np.lexsort((np.random.default_rng(_SAMPLING_SEED).random(len(at)), target))
        rank = np.arange(len(at)) - (np.cumsum(mentions) - mentions)[target[order]]
        chosen[order[rank >= options.max_per_target]] = False
    at, target = at[chosen], target[chosen]
    if not len(at):
        raise InputError(f"no target is mentioned {options.min_mentions} times in the corpus")
    bounds = corpus.paragraph_starts if options.boundary == "paragraph" else corpus.sentence_starts
    unit = np.searchsorted(bounds, kept[at], "right") - 1
    low = np.maximum(at - options.window, np.searchsorted(kept, bounds[unit]))
    high = np.minimum(at + options.window + 1, np.searchsorted(kept, bounds[unit + 1]))
    lengths = high - low - 1
    starts = np.concatenate([[0], np.cumsum(lengths)])
    slots = np.repeat(low - starts[:-1], lengths) + np.arange(starts[-1])
    slots += slots >= np.repeat(at, lengths)
    used_words, contexts = np.unique(type_word[types[slots]], return_inverse=True)
    used_targets, target = np.unique(target, return_inverse=True)
    documents = Documents(
        tuple(targets[n] for n in used_targets),
        tuple(words[n] for n in used_words),
        target.astype(np.int32),
        contexts.astype(np.int32),
        starts,
        (at - low).astype(np.int32),
        kept[at],
    )
    counts = dict(zip(targets, mentions.tolist(), strict=True))
    return documents, Audit(counts, tuple(w for w in targets if counts[w] < options.min_mentions))
