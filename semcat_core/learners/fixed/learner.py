"""A learner that learns nothing, and reports the categories that it was given."""

from dataclasses import replace

import numpy as np

from semcat_core.corpus.documents import Documents
from semcat_core.learners.base import Snapshot
from semcat_core.learners.batch import BatchLearner
from semcat_core.learners.fixed.settings import FixedSettings
from semcat_core.progress import Progress


class Fixed(BatchLearner):
    """Shares each word equally among its listed categories. The first is its hard one.

    >>> documents = Documents.from_words([("dog", ["fur"]), ("bus", ["road"]), ("cat", ["fur"])])
    >>> settings = FixedSettings(categories={"dog": "pet", "cat": "pet"})
    >>> Fixed(documents, settings, seed=0).advance(3).tolist()
    [0, 1, 0]
    """

    def __init__(self, documents: Documents, settings: FixedSettings, seed: int) -> None:
        super().__init__(documents)
        self.settings = settings

    def fit(self, progress: Progress) -> Snapshot:
        """Number the categories alphabetically. Unlisted targets share one more, the last."""
        listed = self.settings.categories_of(self.documents)
        numbers = {name: n for n, name in enumerate(sorted(set().union(*listed)))}
        memberships = [[numbers[name] for name in names] or [len(numbers)] for names in listed]
        weights = np.zeros((len(listed), max(map(max, memberships)) + 1))
        for row, categories in zip(weights, memberships, strict=True):
            row[categories] = 1 / len(categories)
        labels = np.array([categories[0] for categories in memberships])
        return replace(
            self.result(weights, labels[self.documents.targets]),
            labels=labels,
            diagnostics={"unlisted_words": listed.count([])},
        )
