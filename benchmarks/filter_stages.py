"""A profile of the filter's step. Python's profilers cannot see inside a kernel."""

import ctypes
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from unittest.mock import patch

from numba import njit

from semcat_core.corpus.documents import Documents
from semcat_core.learners.bayescat import particle_filter
from semcat_core.learners.bayescat.kernels import scoring, stepping
from semcat_core.learners.bayescat.settings import FilterSettings
from semcat_core.learners.compiling import inner

STAGES = {
    "Find unfolded documents that share words": (scoring, ["_find_overlaps"]),
    "Numerators, from the table down the trees": (scoring, ["_score_roots", "_vary"]),
    "Denominators of the held nodes": (scoring, ["_divide"]),
    "Add up each distinct particle": (stepping, ["_add_up"]),
    "Resample": (stepping, ["select"]),
    "Draw categories": (stepping, ["_order_categories", "_draw_pairs", "_report"]),
    "Copy particles and add nodes": (stepping, ["_descend"]),
    "Collect and fold": (stepping, ["collect"]),
}
_BETWEEN = -1


def profile(documents: Documents) -> dict[str, float]:
    """Each stage's share of the default filter's CPU time."""
    spent: Counter[int] = Counter()
    calls: Counter[int] = Counter()
    last = 0

    @ctypes.CFUNCTYPE(None, ctypes.c_int64)
    def charge(stage: int) -> None:
        nonlocal last
        now = time.thread_time_ns()
        spent[stage], calls[stage], last = spent[stage] + now - last, calls[stage] + 1, now

    with ExitStack() as patches:
        for stage, (module, names) in enumerate(STAGES.values()):
            for name in names:
                clocked = _clocked(getattr(module, name), stage, charge)
                patches.enter_context(patch.object(module, name, clocked))
        # The callers are compiled afresh, so that they call the clocked stages.
        callers = (stepping, "score_nodes", inner), (particle_filter, "read", njit(_nrt=False))
        for module, name, compiler in callers:
            fresh = compiler(getattr(module, name).py_func)
            patches.enter_context(patch.object(module, name, fresh))
        learner = FilterSettings().build(documents, 0)
        learner.advance(1)
        spent.clear()
        calls.clear()
        learner.advance(len(documents))
    overhead = spent[_BETWEEN] / calls[_BETWEEN]  # between stages there is only the clock's cost
    times = {name: spent[stage] - overhead * calls[stage] for stage, name in enumerate(STAGES)}
    return {name: value / sum(times.values()) for name, value in times.items()}


def _clocked(function: Callable, stage: int, charge: Callable[[int], None]) -> Callable:
    @inner
    def clocked(*arguments: object) -> object:
        charge(_BETWEEN)
        result = function(*arguments)
        charge(stage)
        return result

    return clocked
