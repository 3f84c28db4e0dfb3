"""CHILDES transcripts in CHAT. A transcript is one paragraph, and an utterance one sentence."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Any

from semcat_core.corpus.language.guess import guess_language
from semcat_core.corpus.language.languages import language_code
from semcat_core.corpus.readers.chat_words import aligned, spoken_words, tokens
from semcat_core.corpus.readers.parts import Language, Note, Parts, ReadingOptions, Source
from semcat_core.io.text import File

_TIER = re.compile(r"\s?([*%][\w+'-]{1,30}|@[^:\t]{1,60})\s*:\s*(.*)")
_MAIN_TIER = re.compile(r"\*[A-Z][A-Z0-9]{1,6}:\s")
_JOINED_FILE = re.compile(r"= = = (.*?)(?:\.cha)? = = =")  # as BabyLM joins transcripts
_AGE = re.compile(r"(\d{1,3});(?:(\d{1,2})(?:\.(\d{1,2})?)?)?")  # years;months.days
_ID_FIELDS = ("language", "corpus", "code", "age", "sex", "group", "background", "role")
_JUDGED_UTTERANCES = 2000


@dataclass
class _Transcript:
    title: str
    headers: list[list[str]] = field(default_factory=list)  # each a name and its text
    utterances: list[list[str]] = field(default_factory=list)  # each a speaker and a main tier
    analyses: dict[int, list[str]] = field(default_factory=dict)  # %mor tiers, by utterance
    stray_lines: list[int] = field(default_factory=list)

    def header(self, name: str) -> list[str]:
        return [text for each, text in self.headers if each == name]

    def participants(self) -> dict[str, dict[str, str]]:
        """Each speaker's fields from @Participants and @ID, by their code."""
        found: dict[str, dict[str, str]] = {}
        for entry in filter(str.strip, ",".join(self.header("participants")).split(",")):
            code, *rest = entry.split()
            found[code.upper()] = {"name": " ".join(rest[:-1]), "role": "".join(rest[-1:])}
        for line in self.header("id"):
            fields = zip(_ID_FIELDS, map(str.strip, line.split("|")), strict=False)
            given = {name: value for name, value in fields if value}
            found.setdefault(given.get("code", "").upper(), {}).update(given)
        return found

    def children(self) -> list[str]:
        """The codes of the target children, CHI first. Where no role says, it is CHI."""
        roles = {code: fields.get("role", "") for code, fields in self.participants().items()}
        codes = [code for code, role in roles.items() if role.lower() == "target_child"]
        return sorted(codes, key=lambda code: code != "CHI") or ["CHI"]

    def metadata(self) -> dict[str, Any]:
        code, participants = self.children()[0], self.participants()
        child = participants.get(code, {})
        age = _AGE.match(child.get("age") or "".join(self.header(f"age of {code.lower()}")))
        years, months, days = (int(part or 0) for part in age.groups()) if age else (0, 0, 0)
        corpora = (fields["corpus"] for fields in participants.values() if "corpus" in fields)
        return {
            "age_months": round(12 * years + months + days / 30, 2) if age else None,
            "child": child.get("name") or (code if child else None),
            "corpus": next(corpora, None),
            "speakers": " ".join(sorted({speaker for speaker, _ in self.utterances})),
        }


def is_chat(lines: Sequence[str]) -> bool:
    """Whether these first lines have CHAT's opening header, or its utterances without headers."""
    opening = "".join(lines[:1]).upper()
    utterances = sum(_MAIN_TIER.match(line) is not None for line in lines)
    return opening in ("@UTF8", "@BEGIN") or utterances > len(lines) / 5


def read(file: File, options: ReadingOptions) -> Parts:
    """The chosen speakers' utterances, with the lemmas and tags of the %mor tier where it fits."""
    transcripts = 0
    for transcript in _transcripts(file, file.lines()):
        if transcript.utterances:
            transcripts += 1
            yield from _parts(file, transcript, options)
    if not transcripts:
        cause = "transcripts with no utterances, such as *MOT: hello, were skipped"
        yield Note(cause, file.name)


def age_order(file: File) -> float:
    """The target child's age in months, or infinity."""
    headers = takewhile(lambda line: not line.startswith("*"), file.lines())
    age = next(_transcripts(file, headers)).metadata()["age_months"]
    return math.inf if age is None else age


def _transcripts(file: File, lines: Iterable[str]) -> Iterator[_Transcript]:
    """A file normally holds one, but files may have been joined."""
    transcript, size, number = _Transcript(file.stem), 0, 0
    tier = ["", ""]  # the last one, which a line that begins with a tab continues
    for number, line in enumerate(lines, 1):
        size += len(line)
        if match := _TIER.match(line):
            kind, tier = match[1][0], [match[1][1:].strip().lower(), match[2].strip()]
            if kind == "*":
                tier[0] = tier[0].upper()
                transcript.utterances.append(tier)
            elif kind == "@":
                transcript.headers.append(tier)
            elif tier[0] in ("mor", "xmor"):
                transcript.analyses.setdefault(len(transcript.utterances), tier)
        elif line[0:1] in ("\t", " "):
            tier[1] += " " + line.strip()
        elif (joined := _JOINED_FILE.match(line)) or line.strip().lower() == "@begin":
            title = joined[1] if joined else f"{file.stem}, line {number}"
            if transcript.utterances:
                yield transcript
                transcript, size = _Transcript(title), 0
            elif joined:
                transcript.title = title
        elif line.strip() and line[0] not in "@[":
            transcript.stray_lines.append(number)
        file.check_whole(size)
    yield transcript


def _parts(file: File, transcript: _Transcript, options: ReadingOptions) -> Parts:
    metadata = transcript.metadata()
    present = metadata["speakers"].split()
    wanted = set(map(str.upper, options.speakers or ())) or {*present} - {*transcript.children()}
    stated = re.findall(r"[A-Za-z][\w-]+", " ".join(transcript.header("languages")))
    language = language_code(stated[0]) if stated else None
    yield Source(transcript.title, metadata)
    if language:
        yield Language(language, file.name)
    if wanted.isdisjoint(present):
        place = f"{file.name}, which has {', '.join(present)}"
        yield Note("transcripts without any of the chosen speakers were skipped", place)
    for number in transcript.stray_lines:
        yield Note("lines that are no CHAT tier were skipped", f"{file.name}, line {number}")
    language = options.language or language or _guessed_language(transcript)
    is_ca = "CA" in re.split(r"\W+", " ".join(transcript.header("options")))
    for number, (speaker, main_tier) in enumerate(transcript.utterances, 1):
        if speaker not in wanted:
            continue
        words = spoken_words(main_tier, is_ca)
        analyses = aligned(words, transcript.analyses.get(number, ["", ""])[1])
        if analyses is None:
            cause = "utterances whose %mor tier does not fit their words were read without it"
            yield Note(cause, f"{file.name}, utterance {number}")
        pairs = zip(words, analyses or [""] * len(words), strict=True)
        yield [token for word, analysis in pairs for token in tokens(word, analysis, language)]


def _guessed_language(transcript: _Transcript) -> str:
    utterances = islice(transcript.utterances, _JUDGED_UTTERANCES)
    return guess_language(" ".join(word for _, tier in utterances for word in spoken_words(tier)))
