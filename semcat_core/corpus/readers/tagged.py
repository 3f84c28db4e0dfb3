"""Running text with a tag on each word: word/TAG, word_TAG, word|TAG or word(TAG)."""

import re
from collections.abc import Sequence
from functools import lru_cache

from semcat_core.corpus.builder import Token, ends_sentence
from semcat_core.corpus.language.tokens import is_word, split_chunk
from semcat_core.corpus.readers.parts import NEW_PARAGRAPH, Note, Parts, ReadingOptions, Source
from semcat_core.corpus.readers.tagging import with_word_classes
from semcat_core.io.text import File

_WAYS = (
    re.compile(r"(.+)(?<!\\)/([^\s/\d][^\s/]{0,24})"),
    re.compile(r"(.+)\(([A-Za-z][\w\[\]+]{0,24})\)"),  # the Sinica corpus
    re.compile(r"(.+)[_|]([^\s_|\da-z][^\s_|a-z]{0,24})"),  # unlike polar_bear
)
_PHRASE_BRACKETS = ("[", "]")  # around noun phrases in the Penn Treebank's .pos files
_RULE, _COPYRIGHT = "=====", "*x*"  # and the lines between its paragraphs, and above them


def is_tagged(lines: Sequence[str]) -> bool:
    """Whether nearly every word has a tag."""
    lines = [line for line in lines if not line.startswith((_RULE, _COPYRIGHT))]
    items = [item for line in lines for item in line.split()[:200] if item not in _PHRASE_BRACKETS]
    return sum(_tokens(item)[0].tag != "" for item in items) > 0.8 * len(items)


def read(file: File, options: ReadingOptions) -> Parts:
    """A line or a full stop ends a sentence, and a blank line a paragraph.

    Penn's files give each phrase a line, so there only a full stop or a rule ends a sentence.
    """
    return with_word_classes(file.name, _parts(file))


def _parts(file: File) -> Parts:
    yield Source(file.stem)
    sentence: list[Token] = []
    has_phrases = False
    for number, line in enumerate(file.lines(), 1):
        is_rule = line.startswith((_RULE, _COPYRIGHT))
        has_phrases = has_phrases or is_rule or line.startswith("[ ")
        for item in [] if is_rule else line.split():
            if item in _PHRASE_BRACKETS:
                continue
            sentence += _tokens(item)
            last = sentence[-1]
            if not last.tag and is_word(last.form):
                yield Note("words without a tag were kept untagged", f"{file.name}, line {number}")
            if len(last.form) == 1 and ends_sentence(last.form):
                yield sentence
                sentence = []
        if sentence and (is_rule or not has_phrases):
            yield sentence
            sentence = []
        if is_rule or (line.isspace() and not sentence):
            yield NEW_PARAGRAPH
    yield sentence


@lru_cache(200_000)
def _tokens(item: str) -> tuple[Token, ...]:
    match = next(filter(None, (way.fullmatch(item) for way in _WAYS)), None)
    form, tag = (match[1].replace("\\/", "/"), match[2]) if match else (item, "")
    if "'" not in form[1:] or not is_word(form):
        return (Token(form, "", tag),)
    word, *clitics = split_chunk(form, "en")  # The Brown Corpus leaves "dog's" whole.
    return Token(word, "", tag), *(Token(clitic, "", tag, "PART") for clitic in clitics)
