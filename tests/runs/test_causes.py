"""The cause of each move, against what the snapshots before and after it show."""

from collections import Counter

import numpy as np
import pytest

from semcat_core import Run, RunSpec
from semcat_core.learners.base import Cause, hard_labels
from tests.streams import planted

PRIORS = {"categories": 6, "beta": 2.0}
DOCUMENT = {Cause.OWN_DOCUMENT, Cause.GROWTH}


@pytest.mark.parametrize(
    ("learner", "other"),
    [
        ({"model": "particle-filter", "particles": 30}, {Cause.PARTICLE_SWITCH}),
        ({"model": "particle-filter", "particles": 1, "revisits": 5}, {Cause.REVISION}),
        ({"model": "greedy", "gamma": 1.0}, set()),
    ],
)
def test_each_move_has_its_real_cause(learner, other):
    run = Run(RunSpec(learners=[learner | PRIORS]), dataset=planted(250, noise=0.7)).seek()
    history, seen = run.tracks[run.labels[0]].history, Counter()
    for (position, word, _), cause in zip(history.moves(), history.causes(), strict=True):
        before, after = (run.snapshot(position=at) for at in (position - 1, position))
        target, chosen = run.documents.targets[position - 1], after.assignments[-1]
        without = after.weights.copy()
        without[target, chosen] -= 1
        past_changed = not np.array_equal(before.assignments, after.assignments[:-1])
        document_matters = hard_labels(without)[word] != after.labels[word]
        if cause in DOCUMENT:
            assert document_matters
            assert (cause == Cause.OWN_DOCUMENT) == (word == target)
        else:
            assert past_changed
            assert not document_matters or before.word_identities[word] != after.identities[chosen]
        seen[Cause(cause)] += 1
    assert set(seen) == DOCUMENT | other
