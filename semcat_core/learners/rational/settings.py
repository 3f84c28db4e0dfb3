"""The settings of the rational model."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from semcat_core.corpus.documents import Documents
from semcat_core.corpus.features import Features
from semcat_core.errors import InputError
from semcat_core.learners.base import LearnerSettings, Snapshot

MAX_TRIALS = 10_000

_PACKAGE = "semcat_core.learners.rational"
_REFERENCES = {
    "Anderson, 1991": "Anderson, J. R. (1991). The adaptive nature of human categorization. "
    "Psychological Review, 98(3), 409–429.",
    "Sanborn, Griffiths & Navarro, 2010": "Sanborn, A. N., Griffiths, T. L., & Navarro, D. J. "
    "(2010). Rational approximations to rational models: Alternative algorithms for category "
    "learning. Psychological Review, 117(4), 1144–1167.",
}


class RationalSettings(LearnerSettings):
    """The model itself, whichever algorithm learns it."""

    implementation = f"{_PACKAGE}.learner:Rational"
    answerer = f"{_PACKAGE}.learner:answer"
    references: ClassVar[dict[str, str]] = _REFERENCES
    needs_features = True
    reports_steps = True
    can_be_forced = True

    coupling: float = Field(
        default=0.5,
        ge=0.001,
        le=0.999,
        title="Coupling (c)",
        description="The prior probability that two items are in one cluster. Lower values open "
        "new clusters more readily.",
    )
    beta: float = Field(
        default=1.0,
        ge=1e-4,
        le=1e4,
        title="β",
        description="Smooths features. Lower values expect a cluster's items to be alike.",
    )
    label_beta: float | None = Field(
        default=None,
        ge=1e-4,
        le=1e4,
        title="β of the label",
        description="Smooths labels. Lower values expect a cluster to have only one.",
        json_schema_extra={"placeholder": "as β"},
    )

    def check(self, documents: Documents) -> None:
        if Features.of(documents) is None:
            raise InputError(
                f"{self.title} reads a table of items and their features, not text: upload one "
                "on the Data page, or give --features"
            )
        if len(documents) > MAX_TRIALS:
            raise InputError(f"{self.title} takes at most {MAX_TRIALS:,} trials")

    def smoothing(self, features: Features) -> tuple[np.ndarray, np.ndarray]:
        """(F,) each feature's β, and (F,) its number of values, which is at least 2."""
        betas = np.full(len(features.names), self.beta)
        if len(features.labels) and self.label_beta:
            betas[-1] = self.label_beta
        return betas, np.maximum(np.bincount(features.owners), 2)

    def expectations(self, snapshot: Snapshot) -> np.ndarray | None:
        if (features := Features.of(snapshot.documents)) is None:
            return None
        (betas, values), owners = self.smoothing(features), features.owners
        observed = snapshot.features @ (owners[:, None] == owners)
        return (snapshot.features + betas[owners]) / (observed + (values * betas)[owners])


class RationalFilterSettings(RationalSettings):
    """The rational model, learned by a particle filter."""

    title = "Rational model"
    summary = "Anderson's model of items with discrete features, learned by a particle filter."
    colour = "#117733"
    methods = (
        "the rational model of categorisation (Anderson, 1991), learned by a particle filter "
        "(Sanborn, Griffiths & Navarro, 2010)"
    )
    menu_order = 80
    has_particles = True

    model: Literal["rational"] = "rational"
    particles: int = Field(
        default=100,
        ge=1,
        le=20_000,
        title="Particles",
        description="How many hypotheses about the items so far the learner keeps.",
    )


class RationalMapSettings(RationalSettings):
    """The rational model as Anderson ran it."""

    title = "Rational model, local MAP"
    summary = "Anderson's model, which keeps one hypothesis and takes the likeliest cluster."
    colour = "#999933"
    methods = "the rational model of categorisation, learned by local MAP (Anderson, 1991)"
    menu_order = 81

    model: Literal["rational-map"] = "rational-map"
