"""How long a run should take, from timing its learners on a few hundred documents."""

import time
from collections.abc import Callable

import numpy as np

from semcat_core.corpus.dataset import Dataset
from semcat_core.corpus.documents import Documents
from semcat_core.engine.history import evaluation_points
from semcat_core.engine.scoring import Scorer
from semcat_core.engine.spec import RunSpec
from semcat_core.engine.track import compile_kernels
from semcat_core.learners.base import LearnerSettings
from semcat_core.progress import Progress, silent

_STEP, _MOST_DOCUMENTS = 100, 800
_MOST_SECONDS = 0.5  # for one learner, after which no further step is timed


def seconds_to_learn(spec: RunSpec, dataset: Dataset, progress: Progress = silent) -> float:
    """Processor time for every learner to reach the last document and be scored on the way."""
    scorer, total = Scorer(dataset.documents.target_words, dataset.gold), 0.0
    for number, settings in enumerate(spec.learners):
        progress(number / len(spec.learners), f"Timing {settings.title}")
        compile_kernels(settings)
        total += (_batch if settings.batch else _online)(settings, dataset.documents, scorer)
    return total


def duration(seconds: float) -> str:
    """A time in round words."""
    if seconds < 1:
        return "under 1 s"
    for unit, size in (("h", 3600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {float(f'{seconds:.1g}'):.0f} s"


def _online(settings: LearnerSettings, documents: Documents, scorer: Scorer) -> float:
    """The later half of the steps stands for the rest, since the first ones meet few words."""
    sample = _spread(documents, _MOST_DOCUMENTS)
    learner, rates, spent = settings.build(sample, 0), [], 0.0
    while learner.position < len(sample) and spent < _MOST_SECONDS:
        count = min(_STEP, len(sample) - learner.position)
        seconds = _timed(learner.advance, learner.position + count)
        rates.append(seconds / count)
        spent += seconds
    scoring = min(_timed(lambda: scorer(learner.snapshot())) for _ in range(2))
    rate = float(np.mean(rates[len(rates) // 2 :]))
    return rate * len(documents) + scoring * len(evaluation_points(len(documents)))


def _batch(settings: LearnerSettings, documents: Documents, scorer: Scorer) -> float:
    """Two sizes part the fixed cost of a fit from the cost of each document."""
    small, large = (_spread(documents, count) for count in (_STEP, _MOST_DOCUMENTS // 2))
    first, second = (_timed(settings.build(each, 0).advance, len(each)) for each in (small, large))
    rate = max(second - first, 0) / max(len(large) - len(small), 1)
    return second + rate * (len(documents) - len(large))


def _spread(documents: Documents, most: int) -> Documents:
    return documents.take(np.linspace(0, len(documents) - 1, min(most, len(documents))).astype(int))


def _timed(work: Callable[..., object], *arguments: object) -> float:
    began = time.thread_time()  # Other visitors' threads do not count.
    work(*arguments)
    return time.thread_time() - began
