"""Subtitles: SubRip, WebVTT and SubStation."""

import html
import re
from collections.abc import Sequence

from semcat_core.corpus.readers.parts import Note, Parts, ReadingOptions, Source
from semcat_core.errors import InputError
from semcat_core.io.text import File

_PAUSE = 5000  # milliseconds without speech that end a paragraph
_TIMES = re.compile(r"[\d:]+[.,]\d+ *--> *[\d:]+[.,]\d+")
_UNSPOKEN = re.compile(
    r"<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)"  # markup, and descriptions of sounds
    r"|^[-–>\s]*(?:[A-Z][A-Z .'0-9]{1,30}:(?=\s|$))?",  # a dash or a name before a speaker's line
    re.MULTILINE,
)


def is_subtitles(lines: Sequence[str]) -> bool:
    """Whether these first lines have a subtitle file's header, or a cue's times."""
    has_header = "".join(lines[:1]).startswith(("WEBVTT", "[Script Info]"))
    return has_header or any(map(_TIMES.match, lines[:5]))


def read(file: File, options: ReadingOptions) -> Parts:
    """The speech runs on from cue to cue, until there is a long pause."""
    import pysubs2

    text = file.text()
    try:
        cues = pysubs2.SSAFile.from_string(_without_blocks(text))
    except (pysubs2.exceptions.Pysubs2Error, ValueError, IndexError) as error:
        raise InputError(
            f"{file.name}: has no subtitles in SubRip, WebVTT or SubStation"
        ) from error
    if not cues:
        yield Note("subtitle files without cues were skipped", file.name)
    yield Source(file.stem)
    is_rolling = "<c>" in text  # Automatic captions show each line again above the next.
    spoken: list[str] = []
    end = 0
    for cue in sorted(cues.get_text_events()):
        if spoken and cue.start - end > _PAUSE:
            yield " ".join(spoken)
            spoken = []
        for line in html.unescape(_UNSPOKEN.sub("", cue.plaintext)).splitlines():
            if line.strip() and not (is_rolling and spoken[-1:] == [line.strip()]):
                spoken.append(line.strip())
        end = max(end, cue.end)
    yield " ".join(spoken)


def _without_blocks(text: str) -> str:
    """WebVTT without its notes, styles and cue names, which pysubs2 would take for speech."""
    if not text.lstrip().startswith("WEBVTT"):
        return text
    cues = ((block, _TIMES.search(block)) for block in re.split(r"\n{2,}", text))
    return "\n\n".join(["WEBVTT", *(block[times.start() :] for block, times in cues if times)])
