"""The settings of the PPMI baseline."""

from typing import ClassVar, Literal

from pydantic import Field

from semcat_core.learners.base import LearnerSettings


class PpmiSettings(LearnerSettings):
    """PPMI vectors of all the documents, clustered by NetworkX's Louvain method."""

    implementation = "semcat_core.learners.ppmi.learner:Ppmi"
    title = "PPMI + Louvain"
    summary = (
        "Counts all the documents at once and clusters the words with a standard method. It "
        "shows what these counts allow without the limits of incremental learning."
    )
    colour = "#999933"
    methods = (
        "the Louvain method (Blondel, Guillaume, Lambiotte & Lefebvre, 2008), in batch, on a "
        "graph that joins each word to those with the most similar PPMI vectors by cosine"
    )
    references: ClassVar[dict[str, str]] = {
        "Blondel, Guillaume, Lambiotte & Lefebvre, 2008": "Blondel, V. D., Guillaume, J.-L., "
        "Lambiotte, R., & Lefebvre, E. (2008). Fast unfolding of communities in large networks. "
        "Journal of Statistical Mechanics: Theory and Experiment, 2008(10), P10008."
    }
    menu_order = 70
    batch = True
    soft = False
    assigns = "words"
    explains = False

    model: Literal["ppmi"] = "ppmi"
    neighbours: int = Field(
        default=15,
        ge=1,
        le=100,
        title="Neighbours",
        description="Edges that each word keeps. More give fewer and larger clusters.",
    )
    resolution: float = Field(
        default=2.0,
        ge=0.01,
        le=100,
        title="Resolution",
        description="Higher values give more and smaller clusters. 1 is ordinary modularity.",
    )
