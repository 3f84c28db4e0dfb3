"""CHILDES transcripts in CHAT. A transcript is one paragraph, and an utterance one sentence."""

import math
import re
from itertools import takewhile, zip_longest
from typing import Any

from semcat_core.corpus.builder import Token
from semcat_core.corpus.language.tokens import han_count, is_word, split_chunk
from semcat_core.corpus.readers.parts import Note, Parts, ReadingOptions, Source
from semcat_core.errors import InputError
from semcat_core.io.text import File

CHILD = "CHI"

_TIER_NAME = re.compile(r"^([*%@][^:\n]{1,30}:)[ \t]+", re.MULTILINE)
_ANALYSIS = re.compile(r"(?P<tag>[\w:]+)\|(?P<lemma>[^-&=|+]+)(?P<rest>.*)")


def read(file: File, options: ReadingOptions) -> Parts:
    """The chosen speakers' utterances, with the lemmas and tags of the %mor tier where it fits."""
    transcript = _parsed(file.text())
    utterances = [each for each in transcript.utterances() if each.participant]
    if not utterances:
        raise InputError(f"{file.name}: has no utterances, which are lines such as *MOT: hello .")
    present = sorted({each.participant.upper() for each in utterances})
    wanted = set(map(str.upper, options.speakers or ())) or set(present) - {CHILD}
    yield Source(file.stem, {"age_months": _age(transcript), "speakers": " ".join(present)})
    if wanted.isdisjoint(present):
        place = f"{file.name}, which has {', '.join(present)}"
        yield Note("transcripts without any of the chosen speakers were skipped", place)
    for number, utterance in enumerate(utterances, 1):
        if utterance.participant.upper() not in wanted:
            continue
        words = [token.word for token in utterance.tokens]
        analyses = _aligned(words, utterance.tiers.get("%mor", ""))
        if analyses is None:
            cause = "utterances whose %mor tier does not fit their words were read without it"
            yield Note(cause, f"{file.name}, utterance {number}")
        pairs = zip_longest(words, analyses or (), fillvalue="")
        yield [token for word, analysis in pairs for token in _tokens(word, analysis)]


def age_order(file: File) -> float:
    """The child's age in months, or infinity."""
    age = _age(_parsed("".join(takewhile(lambda line: not line.startswith("*"), file.lines()))))
    return math.inf if age is None else age


def _parsed(text: str) -> Any:
    import pylangacq

    # Editors turn the tab after a tier's name into spaces. The library would drop the words of an
    # utterance whose %mor tier is misaligned, so that tier is aligned here.
    text = _TIER_NAME.sub("\\1\t", text)
    return pylangacq.CHAT.from_strs(
        [text], parallel=False, strict=False, mor_tier=None, gra_tier=None
    )


def _age(transcript: Any) -> float | None:
    age = transcript.ages()[0]
    return None if age is None else round(age.in_months(), 2)


def _aligned(words: list[str], tier: str) -> list[str] | None:
    """An item of the tier for each word: none if there is no tier, and None if it does not fit."""
    items = [item for item in tier.split() if not item.startswith("0")]  # 0 marks an omitted word.
    spoken = iter([item for item in items if "|" in item and not _is_mark(item)])
    aligned = [next(spoken, None) if is_word(word) or word.isdigit() else "" for word in words]
    if not items:
        return []
    return None if None in aligned or any(spoken) else [item or "" for item in aligned]


def _is_mark(item: str) -> bool:
    return item.partition("|")[0] in ("cm", "beg", "end", "bq", "eq", "punct")


def _tokens(word: str, analysis: str) -> list[Token]:
    """The tokens of a word: "it's" is pro|it~v:cop|be&3S."""
    if not is_word(word):
        return [Token(word[-1] if word.startswith("+") else word)]  # +... and +/. are full stops
    forms = split_chunk(word.replace("+", "_"), "en")
    pairs = zip_longest(forms, re.split("[~$]", analysis)[: len(forms)], fillvalue="")
    return [_analysed(form, item) for form, item in pairs]


def _analysed(form: str, item: str) -> Token:
    """Some of the tier's stems are no lemmas: "babe" for "baby", and pinyin for Chinese."""
    match = _ANALYSIS.fullmatch(item)
    if match is None:  # a compound, a prefixed word, or no analysis
        return Token(form, "", item.partition("|")[0].rpartition("#")[2])
    derived = re.search(r"&d[a-z]|-DIM|-AGT", match["rest"]) or "-" in form
    return Token(form, "" if derived or han_count(form) else match["lemma"], match["tag"])
