"""Text that a user types, prepared as the corpus was."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semcat_core.corpus.builder import CorpusBuilder
from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.corpus.documents import Documents, Mention
from semcat_core.corpus.language.english import plurals
from semcat_core.corpus.language.tokens import normalise, word_key
from semcat_core.corpus.windows import (
    TokenStatus,
    TooFewMentions,
    WindowOptions,
    cut_documents,
    type_statuses,
)
from semcat_core.errors import InputError, excerpt

MAX_TEXT = 20_000  # characters

_WIDEST = 100


class Prepared(NamedTuple):
    """The documents that a text gives for one word."""

    word: str
    mentions: tuple[Mention, ...]
    unknown: tuple[str, ...]  # its content words that are not in the learners' vocabulary


@dataclass(frozen=True)
class Preparer:
    """Turns typed text into documents in a run's own vocabulary.

    Attributes:
        documents: The run's, for their vocabularies.
        language: The corpus's. Without one the documents were ready-made, and words are taken
            as they are typed.
        windows: How the corpus was cut.
        is_frequent: Whether a word was above the corpus's frequency floor. Such a word takes a
            place in a window even if no document of the run has it.
    """

    documents: Documents
    language: str | None
    windows: WindowOptions
    is_frequent: Callable[[str], bool]

    def __call__(self, text: str | Iterable[str], word: str) -> Prepared:
        """One document for each mention of the word. Each line, or each item, is a paragraph."""
        lines = self._lines(text)
        if not word.strip():
            raise InputError("say which word the sentence is about")
        word = self._spelled(word)
        found = self._cut(lines, word) if self.language else self._ready_made(lines, word)
        known = self.documents.context_numbers
        unknown = dict.fromkeys(w for each in found for w in each.context if w not in known)
        unknown.pop(word, None)
        mentions = tuple(self._within_window(each) for each in found)
        if not any(mention.context for mention in mentions):
            listed = excerpt(", ".join(unknown))
            cause = f"they do not know {listed}" if unknown else "it has no other content word"
            raise InputError(f"the text tells the learners nothing about {excerpt(word)}: {cause}")
        return Prepared(word, mentions, tuple(unknown))

    def words(self, text: str) -> list[str]:
        """The words of a text that it could be about, in their order."""
        lines = self._lines(text)
        if not self.language:
            return list(dict.fromkeys(normalise(" ".join(lines)).split()))
        corpus = self._corpus(lines)
        statuses = type_statuses(corpus, self.windows)[0]
        keys = (
            corpus.keys[token] for token in corpus.tokens if statuses[token] > TokenStatus.STOP_WORD
        )
        found = list(dict.fromkeys(map(self._spelled, keys)))
        others = {form for each in found for form in plurals(each) if form != each}
        return [each for each in found if each not in others or self.language != "en"]

    def is_known(self, word: str) -> bool:
        """Whether the run has one of ``words``, as a target or as a context word."""
        documents = self.documents
        forms = {word, *self._corpus([word]).lemmas} if self.language else {word}
        return any(w in documents.target_numbers or w in documents.context_numbers for w in forms)

    def _lines(self, text: str | Iterable[str]) -> list[str]:
        whole = text if isinstance(text, str) else "\n".join(text)
        if len(whole) > MAX_TEXT:
            raise InputError(f"the text is over the limit of {MAX_TEXT:,} characters")
        if not whole.strip():
            raise InputError("the sentence is empty")
        return [line for line in whole.splitlines() if line.strip()]

    def _spelled(self, word: str) -> str:
        """The word as the run spells it: "Dogs" is the target dog."""
        targets = self.documents.target_numbers
        if not self.language or word in targets:
            return " ".join(normalise(word).split())
        key = word_key(word, self.language)
        if key in targets:
            return key
        corpus = self._corpus([word])
        lemma = " ".join(
            corpus.lemmas[n] for n in corpus.type_lemmas[corpus.tokens] if n != NOT_A_WORD
        )
        is_inflected = self.language != "en" or key in plurals(lemma or key)
        return lemma if lemma in targets and is_inflected else key

    def _corpus(self, lines: list[str]) -> Corpus:
        builder = CorpusBuilder(self.language or "")
        builder.start_source("")
        for line in lines:
            builder.add_text(line)
        return builder.build()

    def _cut(self, lines: list[str], word: str) -> list[Mention]:
        """The word's mentions in the widest windows. Rare words have yet to be dropped."""
        keep_all = {"window": _WIDEST, "min_mentions": 1, "min_count": 1, "min_per_million": 0}
        options = self.windows.model_copy(
            update=keep_all | {"max_per_target": None, "thin_to": None}
        )
        absent = InputError(f"the text does not mention {excerpt(word)}")
        targets = [*self.documents.target_words, word]
        try:
            cut = cut_documents(self._corpus(lines), targets, options)[0]
        except TooFewMentions:
            raise absent from None
        own = np.flatnonzero(cut.targets == cut.target_numbers.get(word, -1)).tolist()
        if not own:
            raise absent
        return [cut.mention(at) for at in own]

    def _ready_made(self, lines: list[str], word: str) -> list[Mention]:
        """Each line is a document, with or without the word itself."""
        rows = [normalise(line).split() for line in lines]
        known = self.documents.context_numbers
        spelled = [[each if each in known else each.lower() for each in row] for row in rows]
        return [Mention(word, tuple(each for each in row if each != word)) for row in spelled]

    def _within_window(self, mention: Mention) -> Mention:
        known, targets = self.documents.context_numbers, self.documents.target_numbers
        reach = self.windows.window if self.language else None

        def nearest(words: tuple[str, ...]) -> list[str]:
            kept = [w for w in words if w in known or w in targets or self.is_frequent(w)]
            return [word for word in kept[:reach] if word in known]

        before = nearest(mention.context[: mention.before][::-1])[::-1]
        after = nearest(mention.context[mention.before :])
        return Mention(mention.target, (*before, *after), len(before))
