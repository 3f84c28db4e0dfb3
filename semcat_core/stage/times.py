"""A run's clock as the browser wants it. js/axis.js reads it."""

from typing import Any

import numpy as np

from semcat_core.corpus.clock import AGE, Clock

_MOST_TIMES = 4000


def time_axis(clock: Clock | None) -> dict[str, Any] | None:
    """Each stretch of documents that share a time: its last position, and that time or None.

    Where there are very many, the stretches are longer and have the time of their last document.
    """
    if clock is None:
        return None
    times = np.nan_to_num(clock.times, nan=np.inf)
    ends = np.flatnonzero(np.append(times[1:] != times[:-1], True))
    if len(ends) > _MOST_TIMES:
        ends = ends[np.linspace(0, len(ends) - 1, _MOST_TIMES).astype(int)]
    return {
        "title": clock.title,
        "name": "" if clock.column == AGE else clock.column.replace("_", " "),
        "isEquivalent": clock.is_equivalent,
        "ends": ends.tolist(),
        "times": [None if np.isnan(time) else time for time in clock.at(ends).tolist()],
    }
