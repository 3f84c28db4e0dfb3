"""The uses of a word: from a corpus, from a file, or of two words merged into one."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.language.english import plurals
from semcat_core.corpus.language.lemmas import lemmatise
from semcat_core.corpus.language.tokens import is_word, normalise, word_key
from semcat_core.errors import InputError, excerpt
from semcat_core.io.tables import numbers, read_table
from semcat_core.io.tables.spellings import without_stray_marks
from semcat_core.io.tables.table import Chosen
from semcat_core.io.text import File
from semcat_core.senses.vocabulary import clause_marks, clause_starts, content_lemmas

SAMPLE_SIZE = 1000
"""A seeded sample of this many uses stands for a more frequent word of a corpus."""

USE_ROLES = ("word", "position", "text"), ("sense",)
"""The required and the optional columns of a table of uses."""

_REACH = 60  # tokens on each side that a context may have


class Use(NamedTuple):
    """One occurrence. Its context words are lemmas in reading order."""

    place: int  # the token in the corpus, or the line in the file
    written: tuple[str, str, str]  # the sentence before the word, the word, and the rest
    before: tuple[str, ...]  # within the paper's sentence
    after: tuple[str, ...]
    earlier: tuple[str, ...] = ()  # the rest of the paragraph
    later: tuple[str, ...] = ()
    sense: str = ""  # the true one, if known; only scores look at it


@dataclass(frozen=True, eq=False)
class Uses:
    """The uses of a word, or a sample of them."""

    word: str
    lemmas: tuple[str, ...]  # what the word is in a vocabulary; a pseudo-word is two things
    items: tuple[Use, ...]
    total: int  # before sampling
    source: str  # a digest of the text that the places refer to

    def __len__(self) -> int:
        return len(self.items)

    @property
    def senses(self) -> list[str]:
        """Each use's true sense, or "" where it is unknown."""
        return [use.sense for use in self.items]

    @property
    def sense_count(self) -> int:
        """How many true senses are known."""
        return len(set(self.senses) - {""})

    def sample(self, most: int) -> "Uses":
        """A seeded sample, if there are more than ``most`` uses."""
        return replace(self, items=tuple(self.items[n] for n in sample(np.arange(len(self)), most)))

    def labelled(self, senses: Iterable[str]) -> "Uses":
        """The same uses with these true senses."""
        pairs = zip(self.items, senses, strict=True)
        return replace(self, items=tuple(use._replace(sense=sense) for use, sense in pairs))


def sample(numbers: np.ndarray, most: int) -> np.ndarray:
    """A seeded sample of at most ``most`` numbers, in rising order."""
    return np.sort(np.random.default_rng(0).choice(numbers, min(most, len(numbers)), replace=False))


def find_uses(corpus: Corpus, word: str, classes: str = "", most: int = SAMPLE_SIZE) -> Uses:
    """A word's uses in a corpus: as written, in its plural, or as a lemma."""
    word = word_key(word, corpus.language)
    if " " in word and word not in corpus.lemmas:
        raise InputError(f"{excerpt(word)} is a phrase, and only single words are split.")
    spellings = {word, *(plurals(word) if corpus.language == "en" else ())}
    matches = np.array([key in spellings for key in corpus.keys], bool)
    if word in corpus.lemmas:
        matches |= corpus.type_lemmas == corpus.lemmas.index(word)
    places = np.flatnonzero(matches[corpus.tokens])
    if not len(places):
        raise InputError(f"{excerpt(word)} does not occur in the corpus. Try another word.")
    content, clauses = content_lemmas(corpus, classes), clause_starts(corpus)
    items = tuple(
        _use_at(corpus, place, content, clauses) for place in sample(places, most).tolist()
    )
    types = np.flatnonzero(matches)
    commonest = corpus.type_lemmas[types[corpus.type_counts[types].argmax()]]
    lemma = word if commonest == NOT_A_WORD else corpus.lemmas[commonest]
    return Uses(word, (lemma,), items, len(places), corpus.content_hash)


def pseudo_word(corpus: Corpus, first: str, second: str, classes: str = "") -> Uses:
    """The uses of two words as if they were one, whose true senses are those two.

    Both are removed from every context, where they would give the answer away.
    """
    parts = [find_uses(corpus, word, classes, SAMPLE_SIZE // 2) for word in (first, second)]
    lemmas = parts[0].lemmas + parts[1].lemmas
    if lemmas[0] == lemmas[1]:
        raise InputError("A pseudo-word needs two different words.")
    hidden = {*lemmas, *(part.word for part in parts)}

    def masked(use: Use, sense: str) -> Use:
        sides = ("before", "after", "earlier", "later")
        kept = {side: tuple(w for w in getattr(use, side) if w not in hidden) for side in sides}
        return use._replace(sense=sense, **kept)  # type: ignore[arg-type]

    items = [masked(use, part.word) for part in parts for use in part.items]
    items.sort(key=lambda use: use.place)
    name = "+".join(part.word for part in parts)
    return Uses(name, lemmas, tuple(items), sum(part.total for part in parts), corpus.content_hash)


def read_uses(
    source: File | Path | str, language: str = "en", columns: Chosen | None = None
) -> dict[str, Uses]:
    """The uses in a table of word, position, text and perhaps sense, by word.

    ``position`` counts the space-separated tokens of ``text`` from 0. ``columns`` names the
    column of any role that the header leaves open.
    """
    table = read_table(source, *USE_ROLES, columns)
    name = table.attrs["file"]
    labels = table.columns.intersection(["word", "sense"])
    table[labels] = table[labels].map(without_stray_marks)
    senses = table["sense"].map(word_key) if "sense" in table else [""] * len(table)
    positions = numbers(table, "position")
    cells = table.index, table["word"], positions, table["position"], table["text"], senses
    marks, found = clause_marks(language), dict[str, list[Use]]()

    @cache
    def lemma(token: str) -> str:
        bare = token.strip('.,;:!?()[]"“”')
        return lemmatise(bare, language) if is_word(bare) else token

    for line, word, position, typed, text, sense in zip(*cells, strict=True):
        tokens, place = normalise(text).split(), f"{name}, line {line}"
        for role, cell in (("word", word), ("text", tokens), ("position", typed)):
            if not cell:
                raise InputError(f"{place}: the {role} is empty")
        if position not in range(len(tokens)):
            raise InputError(
                f"{place}: position {excerpt(typed)} is not a whole number from "
                f"0 to {len(tokens) - 1}; it counts the text's space-separated tokens from 0"
            )
        at, lemmas = int(position), [lemma(token) for token in tokens]
        breaks = [0, *(n + 1 for n, token in enumerate(tokens) if token in marks), len(tokens)]
        start, stop = _span(np.array(breaks), at)
        sides = lemmas[start:at], lemmas[at + 1 : stop], lemmas[:start], lemmas[stop:]
        before, after, earlier, later = map(tuple, sides)
        use = Use(line, _written(tokens, at), before, after, earlier, later, sense)
        found.setdefault(word_key(word, language), []).append(use)
    _check_origin(name, found)
    digest = hashlib.sha256("\n".join(table["text"]).encode()).hexdigest()
    return {
        word: Uses(word, (lemma(word),), tuple(uses), len(uses), digest)
        for word, uses in found.items()
    }


def _check_origin(name: str, found: dict[str, list[Use]]) -> None:
    """Positions are trusted, unless the words are mostly just before them and never there."""
    uses = [(word, use) for word in found for use in found[word]]
    there = any(word_key(use.written[1]).startswith(word) for word, use in uses)
    before = sum(word_key(use.written[0]).rpartition(" ")[2].startswith(word) for word, use in uses)
    if not there and before > 0.8 * len(uses):
        raise InputError(
            f"{name}, line {uses[0][1].place}: the positions seem to count from 1, since each "
            "word stands just before its position; subtract 1 from them all"
        )


def _use_at(corpus: Corpus, place: int, content: np.ndarray, clauses: np.ndarray) -> Use:
    def lemmas(start: int, stop: int) -> tuple[str, ...]:
        found = content[corpus.tokens[start:stop]].tolist()
        return tuple(corpus.lemmas[lemma] for lemma in found if lemma != NOT_A_WORD)

    start, stop = _span(clauses, place)
    first, last = _span(corpus.paragraph_starts, place)
    opens, closes = _span(corpus.sentence_starts, place)
    written = _written(corpus.written(opens, closes), place - opens)
    sides = lemmas(start, place), lemmas(place + 1, stop), lemmas(first, start), lemmas(stop, last)
    return Use(place, written, *sides)


def _span(starts: np.ndarray, place: int) -> tuple[int, int]:
    """The stretch that holds a token, as far as a context reaches."""
    unit = np.searchsorted(starts, place, "right") - 1
    return max(int(starts[unit]), place - _REACH), min(int(starts[unit + 1]), place + _REACH + 1)


def _written(tokens: Sequence[str], at: int) -> tuple[str, str, str]:
    return " ".join(tokens[:at]), tokens[at], " ".join(tokens[at + 1 :])
