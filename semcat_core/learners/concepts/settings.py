"""The settings of the concept learner."""

from typing import Any, Literal

from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import LearnerSettings

MOST_WORDS = 10_000
"""A review holds a few numbers for every two targets."""


class ConceptSettings(LearnerSettings):
    """One category for each word, learned in one pass. It is ours, not the paper's."""

    implementation = "semcat_core.learners.concepts.learner:ConceptLearner"
    title = "Concept learner"
    summary = (
        "SemCat's own heuristic. Each word joins the category that it is most like, and all "
        "words are sorted again now and then."
    )
    colour = "#009E73"
    methods = (
        "SemCat's concept learner, an incremental heuristic that gives each word one category "
        "by the similarity of weighted context counts, and clusters all words again at intervals"
    )
    menu_order = 30
    soft = False
    assigns = "words"
    reports_steps = True
    answerer = "semcat_core.learners.concepts.learner:answer"

    model: Literal["concepts"] = "concepts"
    categories: int = Field(
        default=96,
        ge=1,
        le=500,
        title="Categories (K)",
        description="The most categories that the learner may hold. It usually settles on fewer.",
    )
    breadth: float | None = Field(
        default=None,
        ge=1,
        le=10_000,
        title="Breadth",
        description="Higher values give fewer and broader categories; lower ones, more and finer. "
        "If it is left empty, the data decide.",
        json_schema_extra={"placeholder": "from the data"},
    )
    recall: bool = Field(
        default=True,
        title="Recall earlier categories",
        description="A category that dissolves and soon forms again gets its colour back.",
    )

    @classmethod
    def upgraded(cls, stored: dict[str, Any], format: int) -> dict[str, Any]:
        """Format 1 had a fixed breadth, room for fewer categories, and no recall."""
        defaults = {"categories": 60, "breadth": 30.0, "recall": False}
        return defaults | stored if format == 1 else stored

    def check(self, documents: Documents) -> None:
        """Refuse more targets than a review has room for."""
        if (count := len(documents.target_words)) > MOST_WORDS:
            raise InputError(
                f"{count:,} targets are too many for the concept learner, which takes "
                f"{MOST_WORDS:,}: list fewer, or choose another learner"
            )
