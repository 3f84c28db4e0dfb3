"""A run as the browser's player wants it. js/types.d.ts describes each field.

The stage shows a list of *panels*, one for each learner. After a header come *chunks*, each with
every panel's frames from one key frame to the next.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary, proxy

import numpy as np

from semcat_core.engine.frames import KeyFrame, key_positions, net_moves
from semcat_core.engine.landmarks import Landmark, LandmarkFinder
from semcat_core.engine.names import CATEGORY, place
from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures import theme
from semcat_core.io.memory import CancellableLock
from semcat_core.learners.base import UNMET
from semcat_core.metrics.registry import METRICS
from semcat_core.progress import Progress, silent
from semcat_core.stage.details import finite, sources
from semcat_core.stage.homes import homes
from semcat_core.stage.times import time_axis


class Recording:
    """The frames of a run, learned as they are asked for.

    The run must follow its words. Get its recording from ``recording_of``.
    """

    def __init__(self, run: SharedRun) -> None:
        self.run = run
        self.keys = key_positions(len(run))
        self._labels = [label for label, track in run.tracks.items() if not track.settings.batch]
        self._frames = {label: [KeyFrame.blank(run.documents)] for label in self._labels}
        self._landmarks: dict[tuple[str, int], list[Landmark]] = {}
        self._finders = {label: self._finder(label) for label in self._labels}
        self._lock = CancellableLock()

    def __len__(self) -> int:
        """The number of chunks."""
        return len(self.keys) - 1

    @cached_property
    def homes(self) -> np.ndarray:
        """(targets, 2): each word's home on the map."""
        return homes(self.run.documents, gold_classes(self.run))

    def header(self) -> dict[str, Any]:
        """What holds for the whole run."""
        run, scorer = self.run, self.run.scorer
        colours, gold = theme.learner_colours(run.labels), scorer.gold_statistics()
        return {
            "length": len(run),
            "clock": time_axis(run.clock),
            "words": run.documents.target_words,
            "contextWords": run.documents.context_words,
            "homes": self.homes,
            "wordClasses": gold_classes(run),
            "classes": [{"name": name, "words": words} for name, words in _members(run).items()],
            "panels": [
                {
                    "label": label,
                    "title": run.spec.title(label),
                    "colour": colours[label],
                    "batch": track.settings.batch,
                }
                for label, track in run.tracks.items()
            ],
            "metrics": [
                {
                    "key": key,
                    "title": metric.title,
                    "description": metric.description,
                    "score": metric.needs_gold,
                    "gold": gold.get(key),
                }
                for key, metric in METRICS.items()
                if scorer.has_gold or not metric.needs_gold
            ],
        }

    def chunk(
        self,
        index: int,
        names: Mapping[str, str],
        *,
        stride: int = 1,
        keep: Iterable[int] = (),
        sentences: bool = False,
    ) -> dict[str, Any]:
        """The frames after one key frame and up to the next.

        Args:
            index: From 0.
            names: The user's names for categories.
            stride: There is a frame at each multiple of this, besides the key frames and landmarks.
            keep: Further positions that must have a frame.
            sentences: Whether the documents' titles and sentences are included.
        """
        self.learn(index)
        start, stop = self.keys[index : index + 2].tolist()
        every = np.arange(start + 1, stop + 1)
        landmarks = [each.position for found in self._landmarks.copy().values() for each in found]
        positions = every[(every % stride == 0) | np.isin(every, [stop, *keep, *landmarks])]
        documents = self.run.documents.take(positions - 1)
        return {
            "index": index,
            "start": start,
            "steps": np.diff(positions, prepend=start),
            "targets": documents.targets,
            "lengths": documents.lengths,
            "before": documents.before,
            "contexts": documents.contexts,
            "sources": sources(self.run, positions) if sentences else None,
            "panels": [
                self._panel(label, index, positions, names) if label in self._labels else None
                for label in self.run.labels
            ],
            "landmarks": [
                vars(landmark) | {"panel": panel}
                for panel, label in enumerate(self.run.labels)
                for landmark in self._landmarks.get((label, index), [])
            ],
        }

    def learn(self, index: int, progress: Progress = silent) -> None:
        """Learn to the end of a chunk, and find the key frames and landmarks up to there."""
        with self._lock.take(progress):
            for label in self._labels:
                track, frames = self.run.tracks[label], self._frames[label]
                for stop in self.keys[len(frames) : index + 2].tolist():
                    if track.history.reached < stop or not track.follow_words:
                        track.reach(stop, progress)
                    moves = track.history.moves_between(frames[-1].position, stop)
                    frame = frames[-1].advanced(self.run.documents, stop, moves)
                    found = self._finders[label].add(frame, is_last=stop == len(self.run))
                    self._landmarks[label, len(frames) - 1] = found
                    frames.append(frame)

    def _panel(
        self, label: str, index: int, positions: np.ndarray, names: Mapping[str, str]
    ) -> dict[str, Any]:
        history = self.run.tracks[label].history
        first, last = self._frames[label][index : index + 2]
        moves = history.moves_between(first.position, last.position)
        if len(positions) < last.position - first.position:
            moves = net_moves(first.identities, moves, positions)
        choices, rows = history.steps(first.position, last.position), positions - 1 - first.position
        return {
            "counts": np.diff(np.searchsorted(moves[:, 0], positions, "right"), prepend=0),
            "words": moves[:, 1],
            "identities": moves[:, 2],
            "likeliest": choices.candidates[rows],
            "percents": (100 * choices.probabilities[rows]).round().astype(int),
            "chosen": choices.chosen[rows],
            "ranks": last.ranks,
            "given": given_names(names, self.run.documents.target_words, last.identities),
            "scores": [
                (position, finite(scores))
                for position, scores in sorted(history.scores.copy().items())
                if first.position < position <= last.position
            ],
        }

    def _finder(self, label: str) -> LandmarkFinder:
        track = self.run.tracks[label]  # A saved run's track replaces its history as it replays.
        return LandmarkFinder(
            self.run.documents.target_words,
            _members(self.run),
            lambda start, stop: track.history.moves_between(start, stop),
        )


_RECORDINGS: WeakKeyDictionary[SharedRun, Recording] = WeakKeyDictionary()


def recording_of(run: SharedRun) -> Recording:
    """The one recording of a run, which lasts as long as the run does."""
    return _RECORDINGS.get(run) or _RECORDINGS.setdefault(run, Recording(proxy(run)))


def gold_classes(run: SharedRun) -> np.ndarray:
    """(targets,): the number of each word's most typical gold class, or -1."""
    classes = np.full(len(run.documents.target_words), -1)
    classes[run.scorer.words] = run.scorer.classes.primary
    return classes


def given_names(
    names: Mapping[str, str], words: Iterable[str], identities: np.ndarray
) -> dict[int, str]:
    """The user's names that fit some category, by identity."""
    if not names:
        return {}
    members = defaultdict(list)
    for word, identity in zip(words, identities.tolist(), strict=True):
        if identity != UNMET:
            members[identity].append(word)
    placed = place(names, CATEGORY, members).placed
    return {identity: name.text for identity, name in placed.items()}


def stride_for(documents: int, most_frames: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, … that leaves no more than so many frames."""
    least = documents / most_frames
    power = 10 ** max(math.floor(math.log10(least)), 0)
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


def _members(run: SharedRun) -> dict[str, np.ndarray]:
    """The target numbers of each gold class's words, whether it is their most typical or not."""
    shares, scorer = run.scorer.classes.shares.tocsc(), run.scorer
    columns = np.split(shares.indices, shares.indptr[1:-1]) if scorer.has_gold else []
    return {
        name: scorer.words[rows] for name, rows in zip(scorer.class_names, columns, strict=True)
    }
