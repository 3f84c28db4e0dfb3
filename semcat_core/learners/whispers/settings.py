"""The settings of Chinese Whispers."""

from typing import Literal

from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import Learner, LearnerSettings

Weighting = Literal["plain", "linear", "log"]

MOST_TARGETS = 10_000
"""The learner holds a number for every two targets: 800 MB at this limit."""


class WhispersSettings(LearnerSettings):
    """Incremental Chinese Whispers."""

    title = "Chinese Whispers"
    soft = False

    model: Literal["whispers"] = "whispers"
    neighbours: int = Field(
        default=5,
        ge=1,
        le=500,
        title="Neighbours",
        description="Edges that each word keeps. More give fewer and larger clusters.",
    )
    weighting: Weighting = Field(
        default="plain",
        title="Weighting",
        description="A neighbour's vote is the edge's cosine (plain), or that divided by the "
        "neighbour's number of edges (linear) or by its logarithm (log), which quietens hubs.",
    )
    restart: bool = Field(
        default=True,
        title="Restart at each rebuild",
        description="Whisper afresh from one class a word whenever the graph is rebuilt. "
        "Switch it off to never restart: classes then die and never split, so few are left.",
    )

    def build(self, documents: Documents, seed: int) -> Learner:
        if len(documents.target_words) > MOST_TARGETS:
            raise InputError(
                f"Chinese Whispers takes at most {MOST_TARGETS:,} targets, and there are "
                f"{len(documents.target_words):,}: list fewer, or leave this learner out"
            )
        from semcat_core.learners.whispers.learner import Whispers

        return Whispers(documents, self, seed)
