"""Nouns and verbs in the usual tag sets: Universal, Penn, Brown, CLAWS, CHAT and Sinica."""

import re

_COMMON_NOUN = re.compile(r"NOUN|NN(?!P)|N$|N:(?!PROP|LET)|NA(?!M)|NC|NOM", re.IGNORECASE)
_PROPER_NOUN = re.compile(r"PROPN|NNP|NP|N:PROP|NB|NAM|NE$", re.IGNORECASE)


def is_common_noun(tag: str) -> bool:
    """Whether a tag is that of a noun that is no name."""
    return _COMMON_NOUN.match(tag) is not None


def is_noun(tag: str) -> bool:
    """Whether a tag is that of a noun or a name."""
    return is_common_noun(tag) or _PROPER_NOUN.match(tag) is not None


def is_verb(tag: str) -> bool:
    """Whether a tag is that of a verb. CHAT calls a participle "part"."""
    return tag.startswith(("V", "v")) or tag == "part"
