"""A whole run in one packet, for a stage that has no Python behind it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from semcat_core.engine.replay import NotReproduced
from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures.view import View
from semcat_core.progress import Progress, portion, silent
from semcat_core.stage import details, packet
from semcat_core.stage.recording import recording_of, stride_for

CHAPTER = "report:chapter:"
"""Among a run's names, a chapter's caption is kept under this and the document's number."""

MOST_BYTES = 5_000_000  # In base64, and with the rest of a report, that is under 10 MB.
MOST_FRAMES = 100_000

_OPENING, _AROUND = 100, 10  # documents with reasons: at the start, and either side of a chapter


class Packed(NamedTuple):
    """A recording, and how much of the run it has."""

    content: bytes
    stride: int  # documents between two frames
    length: int  # the last document


def chapters(names: Mapping[str, str], length: int) -> dict[int, str]:
    """The captions of the moments that the user has marked, in the order of their documents."""
    found = {key.removeprefix(CHAPTER): names[key] for key in names if key.startswith(CHAPTER)}
    numbered = {int(at): caption for at, caption in found.items() if at.isdecimal() and caption}
    return {at: numbered[at] for at in sorted(numbered) if at <= length}


def pack(
    view: View,
    *,
    sentences: bool = False,
    most_bytes: int = MOST_BYTES,
    most_frames: int = MOST_FRAMES,
    progress: Progress = silent,
) -> Packed:
    """Learn a run to its end and record it, leaving out frames until it is small enough.

    Args:
        view: The run, the document to open at, and the user's names and chapters.
        sentences: Whether the documents' titles and sentences go in, besides their content words.
        most_bytes: The size to stay under. The key frames are kept even if they are larger.
        most_frames: How many documents may have a frame, roughly.
        progress: Told how far the learning has come.
    """
    run = following_words(view.run)
    recording, count = recording_of(run), 0
    with suppress(NotReproduced):  # Such a saved run plays as far as it was stored.
        for count in range(len(recording)):
            progress(0.8 * count / len(recording), f"Document {recording.keys[count]:,}")
            recording.learn(count)
        count = len(recording)
    length = int(recording.keys[count])
    marked = chapters(view.names, length)
    stops, moments = {min(view.position, length), *marked}, []
    for position in sorted({*stops, length}):
        with suppress(NotReproduced):
            run.reach(position, portion(progress, 0.8, 0.9))
            moments.append(details.moment(View(run, position, view.names)))
    progress(0.9, "Packing the frames")
    near = {at + offset for at in stops for offset in range(-_AROUND, _AROUND + 1)}
    keep = {at for at in {*range(1, _OPENING + 1), *near} if at <= length}
    content = {
        "header": recording.header() | {"length": length},
        "closeUps": details.close_ups(run, keep, sentences=sentences),
        "moments": moments,
        "position": min(view.position, length),
        "chapters": [{"position": at, "caption": caption} for at, caption in marked.items()],
    }
    stride = stride_for(len(run), most_frames)
    while True:
        chunks = [
            recording.chunk(index, view.names, stride=stride, keep=keep, sentences=sentences)
            for index in range(count)
        ]
        packed = packet.encode(content | {"chunks": chunks}, level=6)
        if len(packed) <= most_bytes or stride > recording.keys[1]:
            return Packed(packed, stride, length)
        frames = len(run) / stride * most_bytes / len(packed)
        stride = stride_for(len(run), max(int(frames), 1))


def following_words(run: SharedRun) -> SharedRun:
    """The run, or the same again if it keeps no record of its words' moves."""
    if run.stored or all(track.follow_words for track in run.tracks.values()):
        return run
    return SharedRun(run.spec, run.dataset)
