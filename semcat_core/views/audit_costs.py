"""How long the learners should take on some data, and in how much memory.

The rates are from ``python -m benchmarks.corpus``, which prints expected beside measured.
"""

import pandas as pd

from semcat_core.corpus.dataset import Dataset
from semcat_core.learners.catalogue import AnySettings
from semcat_core.runs.spec import RunSpec


def seconds(learner: AnySettings, dataset: Dataset) -> float:
    return len(dataset.documents) / 4000


def megabytes(spec: RunSpec, dataset: Dataset) -> float:
    return 400


def costs(spec: RunSpec, dataset: Dataset) -> pd.DataFrame:
    return pd.DataFrame()


def duration(seconds: float) -> str:
    """A time in round words."""
    if seconds < 1:
        return "under 1 s"
    for unit, size in (("h", 3600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {float(f'{seconds:.1g}'):.0f} s"


def size(megabytes: float) -> str:
    """An amount of memory in round words."""
    return f"about {megabytes / 1000:.1f} GB"
