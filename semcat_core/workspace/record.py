"""What a visitor's store remembers. It must be readable by every later release."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from semcat_core.archive.migrations import SPEC_FORMAT, read_spec
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError, first_problem

MAX_TITLE = 120

OWN_NAMES = "own"
"""The id of a visitor's own list of names. A run from another's file has a list of its own."""


class Stored(BaseModel):
    """A value in a visitor's store."""

    model_config = ConfigDict(frozen=True)

    @classmethod
    def parse(cls, value: Any, source: str) -> Self:
        """The value from its JSON, with a one-line error that names the source."""
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            raise InputError(f"{source}: it is damaged: {first_problem(error)}") from error

    def changed(self, **changes: object) -> Self:
        """A copy with some fields replaced."""
        return self.model_copy(update=changes)

    def uses(self) -> Iterator[Path]:
        """The files that must be kept for it. By default, these are all its ``Path`` values."""
        return _paths_in(self.model_dump())


class Item(Stored):
    """Something of which a visitor has one, such as a draft. Every field needs a default."""

    NAME: ClassVar[str]


class KeptFiles(Item):
    """The files that pages asked for once, by their purpose."""

    NAME = "files"

    paths: dict[str, Path] = {}

    def with_file(self, purpose: str, path: Path | None) -> Self:
        """A copy with another file for one purpose, or with none."""
        paths = {**self.paths, purpose: path}
        return self.changed(paths={name: each for name, each in paths.items() if each})


class PageSettings(Item):
    """Parameters of the address that are remembered from one visit to the next."""

    NAME = "settings"

    values: dict[str, str] = {}


class NameList(Stored):
    """Names and labels by key, as ``engine.names`` has them, for any number of runs."""

    names: dict[str, str] = {}
    corpora: dict[str, frozenset[str]] = {}  # by key: each ``Record.corpus`` that the name is about
    migrated: frozenset[str] = frozenset()  # format 1's keys and names that were taken over

    def named(self, changes: Mapping[str, str], corpus: str) -> Self:
        """A copy with these names given on a corpus. An empty one is forgotten."""
        # A name that replaces another is about the same corpora.
        about = frozenset([corpus]).union(*(self.corpora.get(key, ()) for key in changes))
        given = {key: text.strip() for key, text in changes.items() if text.strip()}
        names = {key: text for key, text in self.names.items() if key not in changes} | given
        corpora = {key: about if key in given else self.corpora[key] for key in names}
        return self.changed(names=names, corpora=corpora)

    def without(self, corpus: str) -> Self:
        """A copy without the names that are about this corpus and no other."""
        corpora = {key: rest for key, about in self.corpora.items() if (rest := about - {corpus})}
        return self.changed(names={key: self.names[key] for key in corpora}, corpora=corpora)


class Record(Stored):
    """A run's settings in full, and the visitor's place in it.

    A *recent* run has no more than that, and is learned again when it is opened. A *saved* run
    also has a title and an archive, which is a saved-run file with its results.
    """

    spec: RunSpec
    spec_format: int = SPEC_FORMAT
    position: int = Field(0, ge=0)
    title: str = ""
    typed_title: str = ""  # what is in the box, for the next save or download
    archive: str | None = None  # relative to the visitor's folder
    saved_position: int = Field(0, ge=0)  # where the visitor was when the archive was written
    notes: dict[str, str] = {}  # the report's note and chapters
    name_list: str = Field(OWN_NAMES, pattern=r"^\w+$")
    corpus: str = ""  # a digest that stands for its corpus or stimuli; "" for the sample
    old_names: dict[str, str] = {}  # format 1's, until their words have been found
    old_learners: tuple[str, ...] = ()  # what stands for each learner in the keys of those

    @classmethod
    def parse(cls, value: Any, source: str) -> Self:
        """A record from its JSON, with the settings that learn today what its own did."""
        if isinstance(value, dict) and isinstance(value.get("spec"), dict):
            spec = read_spec(value["spec"], value.get("spec_format", SPEC_FORMAT), source)
            value = value | {"spec": spec, "spec_format": SPEC_FORMAT}
        return super().parse(value, source)

    def uses(self) -> Iterator[Path]:
        """Its data's files and its archive."""
        yield from self.spec.data.files.values()
        if self.archive:
            yield Path(self.archive)

    def titled(self, title: str) -> Self:
        """A copy with another title."""
        if not title.strip():
            raise InputError("A saved run needs a title.")
        return self.changed(title=" ".join(title.split())[:MAX_TITLE])


def _paths_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _paths_in(part)
