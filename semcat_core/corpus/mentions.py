"""Find where a corpus mentions each target: as listed, in its other number, or as a phrase."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.language.english import plurals, singular
from semcat_core.corpus.language.stopwords import stop_words
from semcat_core.corpus.language.tags import NOUN_CLASSES
from semcat_core.corpus.language.tokens import match_key, tokenise, word_key

_JOINER = re.compile(r"(?<=\w)[-_+](?=\w)")

Pattern = tuple[list[int], ...]
"""For each token of a mention, the types that it may be."""


class Mentions(NamedTuple):
    """Mentions in the corpus's order. No two overlap."""

    starts: np.ndarray  # token offsets
    lengths: np.ndarray  # in tokens
    targets: np.ndarray  # numbers into the list of targets

    def take(self, which: np.ndarray | slice) -> "Mentions":
        """Some of them."""
        return Mentions(*(column[which] for column in self))


def find_mentions(corpus: Corpus, targets: Sequence[str], nouns_only: bool = False) -> Mentions:
    """Every mention. The longest wins, so that a listed "polar bear" is no "bear" as well."""
    lexicon = _Lexicon(corpus, nouns_only and bool(corpus.classes))
    type_targets = np.full(len(corpus.forms), -1, np.int32)
    phrases: list[tuple[Pattern, int]] = []
    # A target as listed has the last word: "glasses" is no plural of "glass" if both are listed.
    for patterns in (lexicon.variants, lexicon.as_listed):
        for number, target in enumerate(targets):
            for pattern in filter(all, patterns(target)):
                if len(pattern) == 1:
                    type_targets[pattern[0]] = number
                else:
                    phrases.insert(0, (pattern, number))
    for number, target in enumerate(targets):  # of two that differ only as ё and е do
        spelled = lexicon.by_form.get(match_key(target), ())
        exact = [n for n in spelled if corpus.keys[n] == target and type_targets[n] >= 0]
        type_targets[exact] = number
    words = _occurrences(corpus, type_targets >= 0)
    found = _phrase_mentions(corpus, phrases)
    found.append(Mentions(words, np.ones(len(words), np.int32), type_targets[corpus.tokens[words]]))
    return _without_overlaps(Mentions(*map(np.concatenate, zip(*found, strict=True))))


def matched_forms(corpus: Corpus, mentions: Mentions, targets: int) -> list[dict[str, int]]:
    """For each target, the spellings of its mentions with their counts, the commonest first."""
    found: list[Counter[str]] = [Counter() for _ in range(targets)]
    for length in np.unique(mentions.lengths).tolist():
        some = mentions.take(mentions.lengths == length)
        # Each word in turn refines a number for the distinct (target, types) so far.
        kinds = some.targets.astype(np.int64)
        for offset in range(length):
            kinds = kinds * len(corpus.forms) + corpus.tokens[some.starts + offset]
            _, firsts, kinds = np.unique(kinds, return_index=True, return_inverse=True)
        for first, count in zip(firsts.tolist(), np.bincount(kinds).tolist(), strict=True):
            words = corpus.written(some.starts[first], some.starts[first] + length)
            found[some.targets[first]][word_key(" ".join(words), corpus.language)] += count
    return [dict(counts.most_common()) for counts in found]


class _Lexicon:
    """The types of a corpus, by spelling."""

    def __init__(self, corpus: Corpus, nouns_only: bool) -> None:
        self.corpus, self.nouns_only = corpus, nouns_only
        self.english, self.stops = corpus.language == "en", stop_words(corpus.language)
        self.is_noun = corpus.in_classes(NOUN_CLASSES)
        self.by_form: defaultdict[str, list[int]] = defaultdict(list)
        self.by_lemma: defaultdict[str, list[int]] = defaultdict(list)
        for number, key in enumerate(corpus.keys):
            self.by_form[match_key(key)].append(number)
        # An English lemma finds mentions only in a noun: "trained" mentions no train.
        has_lemma = corpus.type_lemmas != NOT_A_WORD
        for number in np.flatnonzero(has_lemma & (self.is_noun | (not self.english))).tolist():
            self.by_lemma[self._lemma(number)].append(number)

    def as_listed(self, target: str) -> Iterator[Pattern]:
        """The target as it is written, with spaces, hyphens or underscores between its parts."""
        for words in self._spellings(target, " -_+"):
            yield self._pattern(words, [self._spelled(word, word) for word in words])

    def variants(self, target: str) -> Iterator[Pattern]:
        """Its inflections, and its parts written as one word."""
        for words in self._spellings(target, [*" -_+", ""]):
            yield self._pattern(words, [self._inflected(word) for word in words])

    def _spellings(self, target: str, joiners: Sequence[str]) -> list[list[str]]:
        target = self._found_as(word_key(target, self.corpus.language))
        parts = tokenise(_JOINER.sub(" ", target), self.corpus.language)
        found = [[target], parts, *([joiner.join(parts)] for joiner in joiners)]
        if not self.corpus.has_text and len(parts) > 2:  # "chest of drawers" has lost its "of"
            found.append([parts[0], *(w for w in parts[1:-1] if w not in self.stops), parts[-1]])
        if self.corpus.language == "zh":  # A segmenter may cut a word anywhere.
            found += [[target[:at], target[at:]] for at in range(1, len(target))]
        return [list(words) for words in dict.fromkeys(map(tuple, found)) if words]

    def _pattern(self, words: list[str], types: list[list[int]]) -> Pattern:
        if self.nouns_only and len(words) == 1:
            return ([number for number in types[0] if self.is_noun[number]],)
        return tuple(types)

    def _spelled(self, form: str, word: str) -> list[int]:
        """The types with a form, but for those tagged as another verb: "saw" from "see"."""
        return [
            number
            for number in self.by_form.get(form, ())
            if self.corpus.word_classes[number] != "VERB" or self._lemma(number) == word
        ]

    def _inflected(self, word: str) -> list[int]:
        if self.english:
            forms = {word, *({singular(word), *plurals(word)} - self.stops)}  # "does" is no doe
            return self.by_lemma.get(word, []) + [n for f in forms for n in self._spelled(f, word)]
        # A listed word is never lemmatised, since "letto" (bed) would get the uses of "leggere".
        # Only tags can show that it is a noun's plural.
        spelled, lemmas = self._spelled(word, word), {word}
        if word not in self.by_lemma:
            lemmas |= {self._lemma(number) for number in spelled if self.is_noun[number]}
        return spelled + [number for lemma in lemmas for number in self.by_lemma.get(lemma, ())]

    def _found_as(self, key: str) -> str:
        """A target's ``match_key``. German ß and ss stand in for each other if one is absent."""
        key = match_key(key)
        if self.corpus.language != "de":
            return key
        spellings = key, key.replace("ß", "ss"), key.replace("ss", "ß")
        return next((s for s in spellings if s in self.by_form or s in self.by_lemma), key)

    def _lemma(self, number: int) -> str:
        lemma = self.corpus.type_lemmas[number]
        return "" if lemma == NOT_A_WORD else match_key(self.corpus.lemmas[lemma])


def _occurrences(corpus: Corpus, wanted: np.ndarray) -> np.ndarray:
    """The offsets of the tokens whose types are wanted."""
    found = [np.flatnonzero(wanted[corpus.tokens[a:b]]) + a for a, b in corpus.blocks()]
    return np.concatenate([np.zeros(0, np.int64), *found])


def _phrase_mentions(corpus: Corpus, phrases: list[tuple[Pattern, int]]) -> list[Mentions]:
    """Each phrase is looked for around its rarest word, and never across sentences."""
    if not phrases:
        return []
    anchors = [
        int(np.argmin([corpus.type_counts[types].sum() for types in pattern]))
        for pattern, _ in phrases
    ]
    wanted = np.zeros(len(corpus.forms), bool)
    for (pattern, _), anchor in zip(phrases, anchors, strict=True):
        wanted[pattern[anchor]] = True
    places = _occurrences(corpus, wanted)
    types, sentences, found = corpus.tokens[places], corpus.sentence_starts, []
    for (pattern, number), anchor in zip(phrases, anchors, strict=True):
        starts = places[np.isin(types, pattern[anchor])] - anchor
        starts = starts[starts >= 0]
        ends = sentences[np.searchsorted(sentences, starts, "right")]
        starts = starts[starts + len(pattern) <= ends]
        for offset, allowed in enumerate(pattern):
            starts = starts[np.isin(corpus.tokens[starts + offset], allowed)]
        lengths, targets = (np.full(len(starts), n, np.int32) for n in (len(pattern), number))
        found.append(Mentions(starts, lengths, targets))
    return found


def _without_overlaps(mentions: Mentions) -> Mentions:
    """From left to right, the longest mention that starts after the last one ends."""
    mentions = mentions.take(np.lexsort((-mentions.lengths, mentions.starts)))
    ends = mentions.starts + mentions.lengths
    keep = np.ones(len(ends), bool)
    keep[1:] = mentions.starts[1:] >= np.maximum.accumulate(ends)[:-1]
    reach = 0
    for doubtful in np.flatnonzero(~keep).tolist():
        if keep[doubtful - 1]:
            reach = ends[doubtful - 1]
        keep[doubtful] = mentions.starts[doubtful] >= reach
    return mentions.take(keep)
