"""The words of a CHAT utterance, and their lemmas and tags from its %mor tier.

It follows the word syntax in TalkBank's CHAT manual. What remains is what %mor analyses: the words
that were meant, without retracings, fillers, fragments, omitted words and unintelligible speech.
"""

import re
from functools import lru_cache

import regex

from semcat_core.corpus.builder import Token
from semcat_core.corpus.language.tags import UNIVERSAL, word_class
from semcat_core.corpus.language.tokens import is_word, split_chunk

_TIME_MARK = re.compile("\x15[^\x15]*\x15")
_ITEM = re.compile(r"\[[^\]]*\]|\+<|[<>]|[^\s<>\[]+")  # a code, a linker, a bracket or a word
_LEFT_OUT = ("[/]", "[//]", "[///]", "[/-]", "[/?]", "[e]")  # retracings, and excluded words
_UNINTELLIGIBLE = ("xxx", "yyy", "www", "xx", "yy")
_MARKS = re.compile(
    "↫[^↫]*↫"  # a stutter
    r"|[⌈⌉⌊⌋]\d?"  # overlap, perhaps numbered
    "|[\x01-\x08]"  # underlining
    "|[↑↓≠∾⁑⤇∙Ἡ↻⤆∆∇°▁▔☺♋⁇∬Ϋ∮⁎◉§]"  # pitch, pace and voice
    "|[⇗↗→↘⇘↖↙←≈≋∞≡„‡]"  # intonation and separators
    "|[ˈˌ:^]"  # stress, lengthening, and a pause between syllables
    '|[‹›〔〕“”"]'  # groups and quotations
)
_PAUSE = re.compile(r"\([\d.]+\)")
_SUFFIXES = re.compile(r"[@$][^.,;?!]*")  # special forms, languages and word classes
_ANALYSIS = re.compile(r"(?P<tag>[\w:]+)\|(?P<lemma>[^-&|+]+)(?P<rest>.*)")
_DERIVED = re.compile(r"&d[a-z]|-DIM|-AGT|-GERUND")
_PUNCTUATION_TAGS = ("cm", "beg", "end", "bq", "eq", "bq2", "eq2", "punct")
_LATIN = regex.compile(r"\p{Latin}")


def spoken_words(main_tier: str, conversation_analysis: bool = False) -> list[str]:
    """The words and punctuation of a main tier, without codes and marks.

    In conversation analysis (``@Options: CA``), a whole word in parentheses was not said.

    >>> spoken_words("<a cat> [//] &-uh (be)cause doggie [: dog] ba:ll@c ice+cream +...")
    ['because', 'dog', 'ball', 'ice_cream', '.']
    """
    if "\x15" in main_tier:
        main_tier = _TIME_MARK.sub(" ", main_tier)
    words: list[str] = []
    groups: list[int] = []  # where each open <group> begins
    scope = 0  # where the word or group begins that a code would apply to
    for item in _ITEM.findall(main_tier):
        if item.isalpha() and item.isascii() and item.lower() not in _UNINTELLIGIBLE:
            scope = len(words)  # as most are
            words.append(item)
        elif item == "<":
            groups.append(len(words))
        elif item == ">":
            scope = groups.pop() if groups else scope
        elif item in _LEFT_OUT:
            del words[scope:]
        elif item.startswith("[: "):
            words[scope:] = spoken_words(item[3:-1])
        elif item[0] != "[":
            scope = len(words)
            words += _cleaned(item, conversation_analysis)
    return words


@lru_cache(100_000)
def _cleaned(item: str, conversation_analysis: bool) -> tuple[str, ...]:
    """An item's word, if it has one, and any punctuation that is written against it."""
    item = _MARKS.sub("", item)
    if item.startswith("+"):  # +... and +/? end an utterance, and +^ and ++ link it to the last
        return (item[-1],) if item[-1] in ".?!" else ()
    body = _PAUSE.sub("", _SUFFIXES.sub("", item))
    word = body.rstrip(".,;?!")
    marks = tuple(body[len(word) :][:1])
    is_omitted = word[:1] == "0" or (conversation_analysis and re.fullmatch(r"\([^()]*\)", word))
    if is_omitted or word[:1] == "&" or word.lower() in _UNINTELLIGIBLE:
        return marks
    word = re.sub("[()~#]", "", word).replace("+", "_")
    return (word, *marks) if any(map(str.isalnum, word)) else marks


def aligned(words: list[str], mor_tier: str) -> list[str] | None:
    """The tier's item for each word, and "" for punctuation. None if the two do not fit."""
    items = [item for item in mor_tier.split() if _is_analysis(item)]
    is_spoken = [word not in ".,;?!" for word in words]
    if not items:
        return [""] * len(words)
    if sum(is_spoken) != len(items):
        return None
    remaining = iter(items)
    return [next(remaining) if spoken else "" for spoken in is_spoken]


def _is_analysis(item: str) -> bool:
    tag, bar, _ = item.partition("|")
    return bool(bar) and tag not in _PUNCTUATION_TAGS and not tag.startswith("0")  # 0 is omitted.


@lru_cache(200_000)
def tokens(word: str, analysis: str, language: str) -> tuple[Token, ...]:
    """The tokens of a word, each with its part of the analysis: "it's" is pron|it~aux|be."""
    forms = split_chunk(word, language) if is_word(word) else [word]
    parts = re.split("[~$]", analysis)
    if len(parts) != len(forms):
        # Only the main word is sure of its part. It follows an elided word, as in dell'acqua.
        is_elided = forms[0].endswith("'")
        main = parts[-1] if is_elided else analysis.rpartition("$")[2].partition("~")[0]
        others = [""] * (len(forms) - 1)
        parts = [*others, main] if is_elided else [main, *others]
    return tuple(map(_analysed, forms, parts))


def _analysed(form: str, item: str) -> Token:
    match = _ANALYSIS.fullmatch(item)
    if match is None:  # a compound, a prefixed word, or no analysis
        tag = item.partition("|")[0].rpartition("#")[2]
        return Token(form, "", tag, _word_class(tag, item))
    tag, lemma = match["tag"], match["lemma"].replace("–", "-")
    if tag.upper() not in UNIVERSAL or not form.lower().startswith(lemma.replace("=", "")[:-2]):
        lemma = lemma.partition("=")[0]  # What follows is a translation, or an Estonian compound.
    # Some stems are no lemmas: "babe" for "baby", and romanisations of other scripts.
    is_derived = _DERIVED.search(match["rest"]) or "-" in form
    is_romanised = _LATIN.search(lemma) and not _LATIN.search(form)
    return Token(form, "" if is_derived or is_romanised else lemma, tag, _word_class(tag, item))


def _word_class(tag: str, item: str) -> str:
    """The older "part" is a participle, which has an ending. The newer is a particle."""
    if tag.partition(":")[0] == "part" and re.search(r"[-&][A-Z]{2}", item):
        return "VERB"
    return word_class(tag, "CHAT")
