"""The settings of the concept learner."""

from typing import Literal

from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.learners.contract import Learner, LearnerSettings


class ConceptSettings(LearnerSettings):
    """One category for each word, learned in one pass. It is ours, not the paper's."""

    title = "Concept learner"
    soft = False

    model: Literal["concepts"] = "concepts"
    categories: int = Field(
        60, ge=1, le=1000, title="Categories (K)",
        description="The most categories that it may use.",
    )  # fmt: skip

    def build(self, documents: Documents, seed: int) -> Learner:
        from semcat_core.learners.concepts.learner import ConceptLearner

        return ConceptLearner(documents, self, seed)
