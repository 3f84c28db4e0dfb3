"""English lemmas and plurals, from WordNet's words, irregular forms and frequencies.

A form is traced back to every WordNet word that it could be an inflection of, and the likeliest
is taken. A lemma is therefore always a word, and a form that WordNet lacks stays as it is.
"""

import json
import lzma
import re
from functools import cache
from pathlib import Path
from typing import Any

LEXICON = Path(__file__).with_name("english.json.xz")
"""Made by ``scripts/build_lexicon.py``. It holds WordNet's licence."""

_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
# Roughly what share of a word's uses have each form.
_UNINFLECTED = {"NOUN": 0.75, "VERB": 0.35, "ADJ": 0.95, "ADV": 0.95}
_PLURAL, _THIRD_PERSON, _PAST, _PARTICIPLE, _COMPARED = 0.25, 0.07, 0.35, 0.2, 0.03
# WordNet also lists "words", "older" and "mixing", which unlike "building" are mere inflections.
_SIDE_ENTRY = 0.1
_UNSEEN = 0.3  # added to every count
_DOUBLES_LAST_LETTER = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][bdgmnprt]")  # hop, unlike hope

# Words that look like inflections and are none: "hers" is no plural, nor "dryer" a comparative.
_OWN_LEMMAS = """
this thus hers ours yours theirs during unless whereas besides towards perhaps
always sometimes less more most least later shes thats whats heres theres wheres whos hows whys
oops whoops dryer wedding
"""
_FIXED = {word: word for word in _OWN_LEMMAS.split()} | {
    form: lemma
    for lemma, forms in {
        "a": "an",
        "be": "am is are was were 'm 're ai",
        "can": "ca",
        "do": "does",
        "have": "has 've",
        "he": "him",
        "i": "me",
        "not": "n't",
        "that": "those",
        "they": "them",
        "this": "these",
        "we": "us",
        "will": "wo 'll",
    }.items()
    for form in forms.split()
}
# Without a tag, these are read as plurals, although the verbs are commoner in WordNet's counts.
_MOSTLY_NOUNS = {"leaves", "lives"}
# Without the ending, these are other words.
_PLURAL_ONLY_WORDS = """
bellows blinds blues boxers braces briefs checkers clothes customs draughts drapes dice flats fries
glasses goods greens jeans mars means news nylons oats overalls pants people scales shears shorts
slacks spectacles sweets tights tongs jacks trainers trunks woods data media opera thanks
pliers scissors trousers pajamas pyjamas binoculars physics economics ethics politics
"""
_PLURAL_ONLY = frozenset(_PLURAL_ONLY_WORDS.split())
# These are as often plain plurals, so in running text they lose the ending.
_ALSO_PLURALS = {"customs", "flats", "scales", "sweets", "trainers", "trunks", "woods", "boxers"}
_IRREGULAR_ENDINGS = (
    ("mouse", "mice"),
    ("louse", "lice"),
    ("goose", "geese"),
    ("foot", "feet"),
    ("tooth", "teeth"),
    ("man", "men"),
    ("child", "children"),
    ("ox", "oxen"),
    ("person", "people"),
    ("cactus", "cacti"),
    ("fungus", "fungi"),
    ("octopus", "octopi"),
    ("potamus", "potami"),
    ("nucleus", "nuclei"),
    ("larva", "larvae"),
    ("alga", "algae"),
    ("antenna", "antennae"),
    ("vertebra", "vertebrae"),
    ("bacterium", "bacteria"),
    ("eau", "eaux"),
    ("quiz", "quizzes"),
    ("sis", "ses"),
    ("knife", "knives"),
    ("wife", "wives"),
    ("life", "lives"),
    ("lf", "lves"),
    ("af", "aves"),
    ("arf", "arves"),
    ("hoof", "hooves"),
    ("thief", "thieves"),
)
_IRREGULAR_SINGULARS = tuple(ending for ending, _ in _IRREGULAR_ENDINGS)
_INFLECTIONS = ("s", "men", "ed", "ing", "er", "est")


def lemma(word: str, word_class: str = "") -> str:
    """The lemma of a lower-case word, given its Universal tag if that is known.

    >>> lemma("singing"), lemma("saw"), lemma("saw", "NOUN"), lemma("t-shirts"), lemma("wugs")
    ('sing', 'see', 'saw', 't-shirt', 'wugs')
    """
    if word in _FIXED:
        return _FIXED[word]
    if word.isalpha() and not (word.endswith(_INFLECTIONS) or word in _irregular_forms()):
        return word
    if not word.isalpha():
        head, hyphen, last = word.rpartition("-")
        base = lemma(last) if last.isalpha() else last
        return head + hyphen + base if base != last and last in plurals(base) else word
    if word_class in ("NOUN", "PROPN") or (not word_class and word in _MOSTLY_NOUNS):
        classes: tuple[str, ...] = ("NOUN",)
    elif word_class in ("VERB", "AUX"):
        classes = ("VERB",)
    else:
        classes = (word_class,) if word_class in _CLASSES else _CLASSES
    if "NOUN" in classes and word in _PLURAL_ONLY and word not in _ALSO_PLURALS:
        return word
    words, odds = _lexicon()["words"], dict[str, float]()
    inflected_as = set()
    for name in classes:
        stems, share = _inflection_of(word, name)
        for stem in filter(words[name].__contains__, stems):
            odds[stem] = odds.get(stem, 0) + (words[name][stem] + _UNSEEN) * share
            inflected_as.add(name)
    if not odds:
        return word
    is_participle = "VERB" in inflected_as and word.endswith(("ed", "ing"))
    odds[word] = 0
    for name in (name for name in classes if word in words[name]):
        is_side_entry = name != "VERB" and (name in inflected_as or is_participle)
        weight = _SIDE_ENTRY if is_side_entry and word not in _lexicon()["things"] else 1
        odds[word] += (words[name][word] + _UNSEEN) * _UNINFLECTED[name] * weight
    return max(odds, key=odds.__getitem__)


def is_known(word: str) -> bool:
    """Whether a lower-case word is one of WordNet's, or an inflection of one."""
    base = lemma(word)
    return any(base in words for words in _lexicon()["words"].values())


def singular(noun: str) -> str:
    """The singular of a noun that is listed in its plural, or else the noun itself."""
    if noun in _PLURAL_ONLY:
        return noun
    base = lemma(noun, "NOUN")
    return base if noun in plurals(base) else noun


def plurals(noun: str) -> set[str]:
    """The spellings that a noun's plural may have."""
    found = {noun + "es"} if noun.endswith(("s", "x", "z", "ch", "sh", "o")) else set()
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        found.add(noun[:-1] + "ies")
    elif not noun.endswith("s"):
        found.add(noun + "s")
    if noun.endswith(_IRREGULAR_SINGULARS):
        for ending, plural in _IRREGULAR_ENDINGS:
            if noun.endswith(ending):
                found.add(noun.removesuffix(ending) + plural)
    return found


def _inflection_of(word: str, word_class: str) -> tuple[list[str], float]:
    """The spellings that a form might be inflected from, and the share of uses that it takes."""
    if word_class == "NOUN":
        stems = [word[:-2] + "an"] if word.endswith("men") else _stems(word, "s")
        share = _PLURAL
    elif word_class != "VERB":
        stems, share = _stems(word, "er") or _stems(word, "est"), _COMPARED
    elif word.endswith("s"):
        stems, share = _stems(word, "s"), _THIRD_PERSON
    elif word.endswith("ing"):
        stems, share = _stems(word, "ing"), _PARTICIPLE
    else:
        stems, share = _stems(word, "ed"), _PAST
    irregular = _lexicon()["irregular"][word_class].get(word)
    if irregular is None:
        return stems, share
    if word in irregular:  # WordNet's way to say that "seed" is no form of "see"
        return [], share
    return list(dict.fromkeys(irregular + (stems if word_class == "NOUN" else []))), share


def _stems(word: str, ending: str) -> list[str]:
    """The spellings that regularly give a word when they take an ending."""
    stem = word.removesuffix(ending)
    if stem == word or len(stem) < 2:
        return []
    if ending == "s":
        bases = (stem, stem[:-1], stem[:-2] + "y") if len(word) > 3 else ()
        return [base for base in bases if word in plurals(base)]
    stems = [stem + "e"] if _DOUBLES_LAST_LETTER.fullmatch(stem) else [stem, stem + "e"]
    if stem[-1] == stem[-2] and stem[-1] in "bdgmnprt":
        stems.append(stem[:-1])
    return [*stems, stem[:-1] + "y"] if stem[-1] == "i" else stems


@cache
def _irregular_forms() -> frozenset[str]:
    return frozenset().union(*_lexicon()["irregular"].values())


@cache
def _lexicon() -> dict[str, Any]:
    return json.loads(lzma.decompress(LEXICON.read_bytes()))
