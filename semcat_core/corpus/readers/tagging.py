"""Give tagged tokens their Universal word classes."""

from functools import cache
from itertools import chain

from semcat_core.corpus.builder import Token
from semcat_core.corpus.language.tags import likeliest_tag_set, word_class
from semcat_core.corpus.readers.parts import Note, Part, Parts

_JUDGED_TOKENS = 2000


def with_word_classes(name: str, parts: Parts) -> Parts:
    """The parts of the file with this name. Its first tags tell which tag set it has."""
    head: list[Part] = []
    tags: list[str] = []
    for part in parts:
        head.append(part)
        if isinstance(part, list):
            tags += [token.tag for token in part]
        if len(tags) > _JUDGED_TOKENS or len(head) > _JUDGED_TOKENS:
            break
    tag_set = likeliest_tag_set(tags)
    if tag_set is None:
        if any(tags):
            yield Note("tags of an unknown set were not used to tell word classes", name)
        yield from chain(head, parts)
        return

    @cache
    def classified(token: Token) -> Token:
        return token._replace(word_class=token.word_class or word_class(token.tag, tag_set))

    for part in chain(head, parts):
        yield list(map(classified, part)) if isinstance(part, list) else part
