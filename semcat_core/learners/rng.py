"""Random numbers that depend only on where they are asked for.

Draw i of step s is a hash of (seed, s, i), so a learner has no generator to save, and a replay
meets the very same numbers. The hash is SplitMix64's (Steele, Lea & Flood 2014).
"""

import numpy as np
from numba import njit

from semcat_core.learners.compiling import kernel

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@njit(inline="always")
def _mix(state: np.uint64) -> np.uint64:
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@kernel
def stream(seed: int | np.int64, step: int) -> np.int64:
    """The key of the random numbers of one step. A key can seed further streams."""
    return np.int64(_mix(_mix(np.uint64(seed) + _GOLDEN) + np.uint64(step) * _GOLDEN))


@kernel
def uniform(key: int | np.int64, draw: int) -> float:
    """One number of a stream, from 0 up to but not including 1."""
    bits = _mix(np.uint64(key) + np.uint64(draw + 1) * _GOLDEN) >> np.uint64(11)
    return float(np.int64(bits)) * 2.0**-53
