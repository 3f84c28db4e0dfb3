"""The settings of Chinese Whispers."""

from typing import Literal

from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.learners.contract import Learner, LearnerSettings


class WhispersSettings(LearnerSettings):
    """Incremental Chinese Whispers."""

    title = "Chinese Whispers"
    soft = False

    model: Literal["whispers"] = "whispers"
    neighbours: int = Field(
        5, ge=1, le=500, title="Neighbours",
        description="Edges that each word keeps. More give fewer and larger clusters.",
    )  # fmt: skip

    def build(self, documents: Documents, seed: int) -> Learner:
        from semcat_core.learners.whispers.learner import Whispers

        return Whispers(documents, self, seed)
