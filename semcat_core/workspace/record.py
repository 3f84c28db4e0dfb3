"""What a visitor's store remembers of a run. It must be readable by every later release."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from semcat_core.archive.manifest import Header
from semcat_core.engine.names import learner_keys, rekeyed
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError, first_problem
from semcat_core.version import VERSION

FORMAT = 1
MAX_TITLE = 120


class Record(BaseModel):
    """A run's settings in full, the visitor's place in it and their names.

    A *recent* run has no more than that, and is learned again when it is opened. A *saved* run
    also has a title and an archive, which is a saved-run file with its results.
    """

    model_config = ConfigDict(frozen=True)

    format: int = FORMAT
    semcat: str = VERSION  # the release that made the record
    spec: RunSpec
    position: int = Field(0, ge=0)
    title: str = ""
    archive: str | None = None  # relative to the visitor's folder
    given: dict[str, str] = {}  # names given in this run; "" hides an inherited one
    inherited: dict[str, str] = {}  # names that came along when a setting was changed
    keys: tuple[str, ...] = ()  # what stands for each learner in the keys of those names

    @classmethod
    def parse(cls, text: bytes, source: str) -> Self:
        """A record from its JSON, with a one-line error that names the source."""
        try:
            header = Header.model_validate_json(text)
            if header.format > FORMAT:
                raise InputError(f"{source}: it is from a newer SemCat ({header.semcat})")
            record = cls.model_validate_json(text)
        except ValidationError as error:
            raise InputError(f"{source}: it is damaged: {first_problem(error)}") from error
        return record.keyed_for(record.spec)

    @property
    def names(self) -> dict[str, str]:
        """The names and labels, by key."""
        return {key: name for key, name in (self.inherited | self.given).items() if name}

    def changed(self, **changes: object) -> Self:
        """A copy with some fields replaced."""
        return self.model_copy(update=changes)

    def titled(self, title: str) -> Self:
        """A copy with another title."""
        if not title.strip():
            raise InputError("A saved run needs a title.")
        return self.changed(title=" ".join(title.split())[:MAX_TITLE])

    def named(self, names: Mapping[str, str]) -> Self:
        """A copy with these names given. An empty one is forgotten."""
        given = self.given | {key: name.strip() for key, name in names.items()}
        kept = {key: name for key, name in given.items() if name or key in self.inherited}
        return self.changed(given=kept)

    def keyed_for(self, spec: RunSpec) -> Self:
        """A copy whose names have the keys that the same learners have under this spec."""
        keys = learner_keys(spec)
        given, inherited = (rekeyed(each, self.keys, keys) for each in (self.given, self.inherited))
        return self.changed(given=given, inherited=inherited, keys=keys)
