"""The settings of Chinese Whispers."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import LearnerSettings

Weighting = Literal["plain", "linear", "log"]

MOST_TARGETS = 10_000
"""The learner holds a number for every two targets: 800 MB at this limit."""


class WhispersSettings(LearnerSettings):
    """Incremental Chinese Whispers."""

    implementation = "semcat_core.learners.whispers.learner:Whispers"
    title = "Chinese Whispers"
    summary = (
        "Joins words with similar contexts, and lets each take its neighbours' strongest class: "
        "the paper's incremental baseline."
    )
    colour = "#E69F00"
    methods = (
        "incremental Chinese Whispers (Biemann, 2006; Fountain & Lapata, 2011) on a graph of "
        "cosines between PPMI vectors, with SemCat's own additions, which are in neither paper: "
        "the graph is pruned to each word's strongest edges and, unless the settings turn these "
        "off, clustering restarts at intervals and votes for large classes are discounted"
    )
    references: ClassVar[dict[str, str]] = {
        "Biemann, 2006": "Biemann, C. (2006). Chinese Whispers: An efficient graph clustering "
        "algorithm and its application to natural language processing problems. Proceedings "
        "of TextGraphs, 73–80.",
        "Fountain & Lapata, 2011": "Fountain, T., & Lapata, M. (2011). Incremental models of "
        "natural language category acquisition. Proceedings of the 33rd Annual Conference of the "
        "Cognitive Science Society.",
    }
    menu_order = 20
    soft = False
    assigns = "words"
    reports_steps = True
    has_graph = True
    answerer = "semcat_core.learners.whispers.learner:answer"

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
    crowding: float = Field(
        default=1.5,
        ge=0,
        le=10,
        title="Crowding",
        description="A vote for a class is multiplied by the share of words outside it, to this "
        "power. At 0 votes are undiscounted, and one class often swallows all the words early on.",
    )
    restart: bool = Field(
        default=True,
        title="Restart at each rebuild",
        description="Whisper afresh from one class a word whenever the graph is rebuilt. "
        "Switch it off to never restart: classes then die and never split, so few are left.",
    )
    recall: bool = Field(
        default=True,
        title="Recall earlier classes",
        description="A class that dissolves and soon forms again gets its colour back. "
        "This does not affect which words go together.",
    )

    @classmethod
    def upgraded(cls, stored: dict[str, Any], format: int) -> dict[str, Any]:
        """Format 1 had neither the discount nor recall."""
        return {"crowding": 0.0, "recall": False} | stored if format == 1 else stored

    def check(self, documents: Documents) -> None:
        """Refuse more targets than the table of cosines has room for."""
        if len(documents.target_words) > MOST_TARGETS:
            raise InputError(
                f"Chinese Whispers takes at most {MOST_TARGETS:,} targets, and there are "
                f"{len(documents.target_words):,}: list fewer, or leave this learner out"
            )
