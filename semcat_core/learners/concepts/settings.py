"""The settings of the concept learner."""

from typing import Literal

from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import Learner, LearnerSettings

MOST_WORDS = 10_000
"""A review holds a few numbers for every two targets."""


class ConceptSettings(LearnerSettings):
    """One category for each word, learned in one pass. It is ours, not the paper's."""

    title = "Concept learner"
    soft = False

    model: Literal["concepts"] = "concepts"
    categories: int = Field(
        60,
        ge=1,
        le=500,
        title="Categories (K)",
        description="The most categories that the learner may hold. It usually settles on fewer.",
    )
    breadth: float = Field(
        30.0,
        ge=1,
        le=10_000,
        title="Breadth",
        description="Higher values give fewer and broader categories; lower ones, more and finer.",
    )

    def build(self, documents: Documents, seed: int) -> Learner:
        if (count := len(documents.target_words)) > MOST_WORDS:
            raise InputError(
                f"{count:,} targets are too many for the concept learner, which takes "
                f"{MOST_WORDS:,}: list fewer, or choose another learner"
            )
        from semcat_core.learners.concepts.learner import ConceptLearner

        return ConceptLearner(documents, self, seed)
