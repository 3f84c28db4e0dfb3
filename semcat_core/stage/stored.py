"""The frames of a new visitor's run, which ship with SemCat and play before anything is compiled.

``python -m scripts.store_frames`` records them, and a test holds them to the real learners.
"""

import hashlib
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

import numpy as np

from semcat_core.engine.frames import apply_moves
from semcat_core.engine.shared_run import SharedRun
from semcat_core.learners.base import UNMET
from semcat_core.stage import details, packet
from semcat_core.stage.recording import given_names, gold_classes, recording_of
from semcat_core.storage import SAMPLES

PATH = SAMPLES / "results" / "home.frames"

_OPENING = 200  # documents whose sentences and reasons are stored


class StoredFrames:
    """A whole recording, as js/types.d.ts describes ``Whole``."""

    def __init__(self, content: dict[str, Any]) -> None:
        self.content, self.header = content, content["header"]

    def are_of(self, run: SharedRun) -> bool:
        """Whether they were recorded from these settings, documents and gold standard."""
        return not run.stored and self.content["fingerprint"] == fingerprint(run)

    @cached_property
    def key_frames(self) -> list[list[np.ndarray]]:
        """For each chunk and each learner, every word's identity at the chunk's end."""
        latest = [np.full(len(self.header["words"]), UNMET)] * len(self.header["panels"])
        found = []
        for chunk in self.content["chunks"]:
            latest = [
                apply_moves(before, _moves(frames))
                for before, frames in zip(latest, chunk["panels"], strict=True)
            ]
            found.append(latest)
        return found

    def given(self, names: Mapping[str, str]) -> list[list[dict[int, str]]] | None:
        """For each chunk and each learner, a user's names by identity."""
        if not names:
            return None
        words = self.header["words"]
        return [[given_names(names, words, each) for each in ends] for ends in self.key_frames]


@cache
def stored_frames() -> StoredFrames:
    """The frames that ship with SemCat."""
    return StoredFrames(packet.decode(PATH.read_bytes()))


def record(run: SharedRun) -> bytes:
    """Learn a run to its end, and pack every frame."""
    recording = recording_of(run)
    content = {
        "fingerprint": fingerprint(run),
        "header": recording.header(),
        "chunks": [recording.chunk(index, {}) for index in range(len(recording))],
        "closeUps": details.close_ups(run, range(1, _OPENING + 1)),
        "position": 0,
        "chapters": [],
    }
    return packet.encode(content, level=9)


def fingerprint(run: SharedRun) -> str:
    """A digest of a run's learners, seeds, documents and gold standard."""
    settings = run.spec.model_dump_json(exclude={"data"})
    parts = settings, run.documents.digest, list(run.scorer.class_names), gold_classes(run).tolist()
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _moves(frames: dict[str, np.ndarray]) -> np.ndarray:
    """Rows of (frame, word, new identity)."""
    numbers = np.repeat(np.arange(len(frames["counts"])), frames["counts"])
    return np.column_stack([numbers, frames["words"], frames["identities"]])
