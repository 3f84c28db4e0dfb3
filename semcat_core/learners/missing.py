"""What stands in for a plug-in that a stored run names, but that is not loaded."""

from functools import lru_cache

from pydantic import ConfigDict

from semcat_core.corpus.documents import Documents
from semcat_core.errors import InputError
from semcat_core.learners.base import LearnerSettings


class MissingSettings(LearnerSettings):
    """Holds a learner's stored settings as they are, so that its stored results can be shown."""

    model_config = ConfigDict(extra="allow")

    assigns = "words"
    explains = False

    @property
    def code_digest(self) -> str:
        return "missing"

    @property
    def problem(self) -> str:
        """Why it cannot learn, and what to do about that."""
        return (
            f"The learner {self.model!r} is a plug-in that is not loaded, or whose settings have "
            "changed. To learn with it, start SemCat with --plugin and the file that defines it."
        )

    def check(self, documents: Documents) -> None:
        raise InputError(self.problem)


@lru_cache(64)
def stand_in(name: str, is_soft: bool = False) -> type[MissingSettings]:
    """The settings class of a missing learner, with this title."""

    class StandIn(MissingSettings):
        title = name
        soft = is_soft

    return StandIn
