"""Plain text, with a paragraph a line or hard-wrapped."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, takewhile

from semcat_core.corpus.builder import ends_sentence
from semcat_core.corpus.language.tokens import han_count
from semcat_core.corpus.readers.parts import Note, Parts, ReadingOptions, Source
from semcat_core.io.text import MAX_LINE, File

_JUDGED_LINES = 2000
_WIDTHS = range(30, 141)  # columns at which text is wrapped
_RAGGED = 8  # columns by which people and programs miss the margin
_BOOK_START = re.compile(r"(?i)\W*(\*\*\* ?START OF TH\w+ PROJECT GUTENBERG|END\W+THE SMALL PRINT)")
_BOOK_END = re.compile(r"(?i)[* ]*END OF (TH\w+ )?PROJECT GUTENBERG")
_BOOK_CREDIT = re.compile(r"(?i)\s*(produced|e-?text prepared|transcribed) (by|from) ")
_ILLUSTRATION = re.compile(r"\[Illustration:?")
_TIME = r"(?:[\[(]?\d+:\d\d[\d:.,]*[\])]?\s*)?"
_SPEAKER = re.compile(rf"{_TIME}([^\W\d][\w.]{{0,15}}(?: [^\W_]{{1,15}})??) ?{_TIME}(?::[ \t]|\t)")
_ADDRESS = re.compile(r"\b(?:https?|ftp)://\S*[^\s.,;:!?)\]]")


def read(file: File, options: ReadingOptions) -> Parts:
    """A file is one source."""
    yield Source(file.stem)
    lines = file.lines()
    head = list(islice(lines, _JUDGED_LINES))
    lines = chain(head, lines)
    if any(map(_BOOK_START.match, head)):
        yield Note("Project Gutenberg's header and licence were left out", file.name)
    else:
        lines = takewhile(lambda line: not _BOOK_END.match(line), lines)  # The header was cut.
        if _has_speakers(head):
            yield Note("the speakers' names that begin the lines were left out", file.name)
            lines = map(_without_speaker, lines)
    yield from paragraphs(lines, options.wrapped)


def paragraphs(lines: Iterable[str], wrapped: bool | None = None) -> Iterator[str]:
    """Each line is a paragraph, unless the text is, or looks, hard-wrapped. Web addresses go."""
    lines = ((_ADDRESS.sub("", line) if "://" in line else line).rstrip() for line in lines)
    head = list(islice(lines, _JUDGED_LINES))
    if any("*" in line[:4] and _BOOK_START.match(line) for line in head):
        lines = _books(chain(head, lines))
        head = list(islice(lines, _JUDGED_LINES))
    if wrapped is None:
        wrapped = _looks_wrapped(head)
    whole = chain(head, lines)
    return _unwrapped(whole, _margin(head)) if wrapped else filter(None, whole)


def _books(lines: Iterable[str]) -> Iterator[str]:
    """The lines between Project Gutenberg's marks for the start and the end of a book."""
    inside = is_title_open = is_credit = has_begun = False
    for line in lines:
        if _BOOK_START.match(line):
            inside, is_title_open = True, not line.endswith("*")  # A long title takes two lines.
            has_begun = False
            yield ""
        elif _BOOK_END.match(line):
            inside = False
        elif is_title_open:
            is_title_open = bool(line) and not line.endswith("*")
        elif inside and not has_begun and (is_credit or not line or _BOOK_CREDIT.match(line)):
            is_credit = bool(line)  # The volunteers' credit runs to a blank line.
        elif inside:
            has_begun = True
            yield _ILLUSTRATION.sub("[", line)


def _without_speaker(line: str) -> str:
    return line[name.end() :] if (name := _SPEAKER.match(line)) else line


def _has_speakers(lines: list[str]) -> bool:
    """Whether nearly every line begins with one of a few names, as "Ann: hello" does."""
    lines = [line for line in lines if line.strip()]
    names = Counter(name[1] for name in map(_SPEAKER.match, lines) if name)
    return names.total() > 0.8 * len(lines) and 1 < len(names) <= min(20, names.total() / 3)


def _looks_wrapped(lines: list[str]) -> bool:
    """Whether most lines end at one margin, in the middle of a sentence."""
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    if not pairs or sum(len(line) > _WIDTHS.stop for line, _ in pairs) > len(pairs) / 10:
        return False
    margin = _margin(lines)
    cut = sum(_is_full(*pair, margin) and not _ends_sentence(pair[0]) for pair in pairs)
    unfinished = sum(not _ends_sentence(line) for line, _ in pairs)
    # A list of utterances or of words has no full stops, and a paragraph has.
    has_sentences = any(_ends_sentence(word) for line in lines for word in line.split())
    has_sentences = has_sentences or any("。" in line for line in lines)
    return margin in _WIDTHS and has_sentences and cut > max(0.7 * unfinished, 0.4 * len(pairs))


def _unwrapped(lines: Iterable[str], margin: int) -> Iterator[str]:
    """A blank line ends a paragraph. So does a full stop before an indent or on a short line."""
    held: list[str] = []
    size = 0
    for line, following in pairwise(chain(lines, [""])):
        if not line:
            continue
        held += [line.lstrip(), _joint(line, following.lstrip())]
        size += len(line)
        indented = following[:1].isspace() and not line[0].isspace()
        may_end = indented or not _is_full(line, following, margin)
        if not following or (may_end and _ends_sentence(line)) or size > MAX_LINE:
            yield "".join(held).rstrip()
            held, size = [], 0


def _joint(line: str, following: str) -> str:
    hyphenated = line.endswith("-") and line[-2:-1].isalpha()
    unspaced = han_count(following[:1]) and " " not in line.lstrip()
    return "" if hyphenated or unspaced else " "


def _margin(lines: list[str]) -> int:
    widths = sorted(_width(line) for line in lines if line)
    return widths[int(0.95 * len(widths))] if widths else 0


def _is_full(line: str, following: str, margin: int) -> bool:
    """Whether the next line's first word would hardly have fitted on this one."""
    word = following.lstrip().partition(" ")[0]
    return _width(line) + 1 + (2 if han_count(word) else len(word)) > margin - _RAGGED


def _width(line: str) -> int:
    return len(line) + han_count(line)


def _ends_sentence(line: str) -> bool:
    return ends_sentence(line.rpartition(" ")[2])
