"""Every model, by the name that the command line and spec files use."""

from typing import Annotated, get_args

from pydantic import Field

from semcat_core.learners.bayescat.settings import FilterSettings, GibbsSettings, GreedySettings
from semcat_core.learners.concepts.settings import ConceptSettings
from semcat_core.learners.lda.settings import LdaSettings
from semcat_core.learners.whispers.settings import WhispersSettings

_Settings = (
    FilterSettings
    | WhispersSettings
    | ConceptSettings
    | GreedySettings
    | GibbsSettings
    | LdaSettings
)
AnySettings = Annotated[_Settings, Field(discriminator="model")]

MODELS: dict[str, type[_Settings]] = {kind().model: kind for kind in get_args(_Settings)}
