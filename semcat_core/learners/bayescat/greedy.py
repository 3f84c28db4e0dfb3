"""The learner that always takes the likeliest category: the local MAP of Anderson (1991)."""

from semcat_core.corpus.documents import Documents
from semcat_core.learners.bayescat.revising_filter import RevisingFilter
from semcat_core.learners.bayescat.settings import FilterSettings, GreedySettings


class Greedy(RevisingFilter):
    """One hypothesis and no chance. A new category has the mass of all the empty ones."""

    greedy = True

    def __init__(self, documents: Documents, settings: GreedySettings, seed: int) -> None:
        priors = settings.own_settings()
        super().__init__(documents, FilterSettings(particles=1, **priors), seed=0)

    def _diagnostics(self) -> dict[str, float]:
        return {}  # It is no sampler, so it has no estimate of the evidence.
