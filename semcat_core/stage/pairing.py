"""Two sides as one recording, on the first one's timeline. js/types.d.ts describes each field."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from semcat_core.engine.frames import KeyFrame
from semcat_core.engine.sides import Pair
from semcat_core.figures import theme
from semcat_core.figures.ask.sides import views
from semcat_core.figures.view import View
from semcat_core.learners.base import LIKELIEST, UNMET
from semcat_core.stage import details
from semcat_core.stage.recording import given_names, recording_of


@dataclass(frozen=True)
class Pairing:
    """Stands in for a ``Recording``. The documents and the scenes are those of the first side."""

    pair: Pair
    titles: tuple[str, str]

    def __len__(self) -> int:
        return len(recording_of(self.pair.first.run))

    @property
    def _place(self) -> int:
        return self.pair.first.run.labels.index(self.pair.first.label)

    def header(self) -> dict[str, Any]:
        """The first side's header, with the second's further words, which have no gold class."""
        pair, own = self.pair, recording_of(self.pair.first.run).header()
        first, (run, label) = own["panels"][self._place], pair.second
        homes = np.zeros((len(pair.words), 2))
        homes[pair.renumbered] = recording_of(run).homes if len(homes) > len(own["homes"]) else 0
        homes[: len(own["homes"])] = own["homes"]
        colour = next(
            each
            for each in (theme.model_colour(label), *theme.PALETTE[1:])
            if each != first["colour"]
        )
        second = {
            "label": "",
            "title": self.titles[1],
            "colour": colour,
            "batch": run.tracks[label].settings.batch,
        }
        return own | {
            "words": pair.words,
            "homes": homes,
            "wordClasses": pair.spread(own["wordClasses"], False),
            "panels": [first | {"title": self.titles[0]}, second],
        }

    def chunk(self, index: int, names: Mapping[str, str]) -> dict[str, Any]:
        """The frames of both sides after one of the first's key frames, and up to the next."""
        own = recording_of(self.pair.first.run).chunk(index, names)
        if first := own["panels"][self._place]:
            first = first | {"ranks": self.pair.spread(first["ranks"], False, 0)}
        landmarks = [
            each | {"panel": 0} for each in own["landmarks"] if each["panel"] == self._place
        ]
        second = self._second(own["start"], own["start"] + len(own["steps"]), names)
        return own | {"panels": [first, second], "landmarks": landmarks}

    def close_ups(self, positions: Iterable[int]) -> list[dict[str, Any]]:
        """As ``details.close_ups``."""
        found = details.close_ups(self.pair.first.run, positions)
        return [each | {"reasons": [each["reasons"][self._place], None]} for each in found]

    def moment(self, view: View) -> dict[str, Any]:
        """As ``details.moment``, given the first side's view."""
        pair, panels = self.pair, []
        for is_second, (own, side) in enumerate(
            zip(views(pair, view), (pair.first, pair.second), strict=True)
        ):
            panel = details.exact_panel(own, side.label)
            panels.append(
                panel | {"identities": pair.spread(panel["identities"], bool(is_second)).tolist()}
            )
        return {"position": view.position, "panels": panels}

    def _second(self, start: int, stop: int, names: Mapping[str, str]) -> dict[str, Any] | None:
        pair, (run, label) = self.pair, self.pair.second
        if run.tracks[label].settings.batch:
            return None
        moves, history = pair.moves(True, start, stop), run.tracks[label].history
        reached, frames = int(pair.positions[stop]), stop - start
        last = KeyFrame.blank(run.documents).advanced(
            run.documents, reached, history.moves_between(0, reached)
        )
        scores = [
            (int(np.searchsorted(pair.positions, position)), details.finite(values))
            for position, values in sorted(history.scores.copy().items())
        ]
        return {
            "counts": np.bincount(moves[:, 0] - start - 1, minlength=frames),
            "words": moves[:, 1],
            "identities": moves[:, 2],
            "likeliest": np.full(frames * LIKELIEST, UNMET),
            "percents": np.zeros(frames * LIKELIEST, int),
            "chosen": np.full(frames, UNMET),
            "ranks": pair.spread(last.ranks, True, 0),
            "given": given_names(names, run.documents.target_words, last.identities),
            "scores": [each for each in scores if start < each[0] <= stop],
        }
