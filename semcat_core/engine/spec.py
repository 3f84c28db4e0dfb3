"""Everything that decides a run."""

import hashlib
import json
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from semcat_core.corpus.dataset import DataSpec
from semcat_core.engine.edits import Fork
from semcat_core.engine.orders import Order
from semcat_core.errors import InputError, first_problem
from semcat_core.learners.registry import DEFAULT_LEARNERS, AnySettings

MAX_LEARNERS = 8


class RunSpec(BaseModel):
    """The frozen, validated settings of a run. A spec file is this as JSON.

    Args:
        data: The text or stimuli, the targets and the gold standard. By default, the sample.
        learners: Up to eight. Each is a model's name, or its settings with that name as "model".
            Any of them takes a ``label``, and a ``seed`` to use in place of the run's.
        order: The order of the documents.
        seed: Fixes the learners' random choices.
        order_seed: Fixes the shuffle.
        fork: Edits to the documents, once they are in order. ``Run.fork`` makes them.

    >>> spec = RunSpec(learners=["whispers", {"model": "greedy", "categories": 5, "label": "five"}])
    >>> list(spec.labelled), spec.changed(seed=3).seed
    (['whispers', 'five'], 3)
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    data: DataSpec = DataSpec()
    learners: tuple[AnySettings, ...] = Field(
        DEFAULT_LEARNERS, min_length=1, max_length=MAX_LEARNERS
    )
    order: Order = Field(
        "corpus",
        title="Order",
        description="The order of the documents. Blocked shows one gold category after another; "
        "interleaved alternates between them; chronological goes by the child's age or the "
        "time column.",
    )
    seed: int = Field(
        0,
        ge=0,
        lt=2**32,
        title="Seed",
        description="Fixes the learners' random choices. One seed always gives one result.",
    )
    order_seed: int = Field(
        0,
        ge=0,
        lt=2**32,
        title="Seed of the order",
        description="Fixes the shuffle, apart from the learners' own choices.",
    )
    fork: Fork | None = Field(None, exclude_if=lambda fork: fork is None)

    @classmethod
    def parse(cls, settings: str | dict[str, Any], source: str = "settings") -> Self:
        """A spec from JSON or a dictionary, with a one-line error that names the source."""
        try:
            if isinstance(settings, str):
                return cls.model_validate_json(settings)
            return cls.model_validate(settings)
        except ValidationError as error:
            raise InputError(f"{source}: {first_problem(error)}") from error

    def changed(self, **changes: Any) -> Self:
        """A validated copy with some fields replaced."""
        return self.parse(dict(self) | changes)

    def reseeded(self, steps: int) -> Self:
        """A copy in which the run's seed, and each learner's own, has counted up by so many."""
        learners = [
            each
            if each.seed is None
            else each.model_copy(update={"seed": (each.seed + steps) % 2**32})
            for each in self.learners
        ]
        return self.changed(seed=(self.seed + steps) % 2**32, learners=learners)

    def unforked(self) -> Self:
        """The settings of a fork's original. Any other run is its own."""
        return self.model_copy(update={"fork": None})

    def data_from(self, folder: Path) -> DataSpec:
        """The data's settings with every path made absolute, relative ones from a folder."""
        try:
            files = self.data.files.items()
            absolute = {name: (folder / path.expanduser()).resolve() for name, path in files}
        except (ValueError, RuntimeError) as error:  # a NUL, or an unknown user's home
            raise InputError(f"a path in the settings cannot be followed: {error}") from error
        return self.data.model_copy(update=absolute)

    @property
    def labelled(self) -> dict[str, AnySettings]:
        """Each learner under its label: the one given, or its model, numbered if need be."""
        found: dict[str, AnySettings] = {}
        for settings in self.learners:
            label = stem = settings.label or settings.model
            number = 1
            while label in found:
                number += 1
                label = f"{stem}-{number}"
            found[label] = settings
        return found

    def title(self, label: str) -> str:
        """A learner's name as users read it."""
        settings = self.labelled[label]
        return label if settings.label else settings.title + label.removeprefix(settings.model)

    def learner_seed(self, label: str) -> int:
        """The seed of a learner's random stream. Its label and its place play no part."""
        learner = self.labelled[label]
        if learner.seed is None:
            source = [self.seed, learner.legacy_stream or learner.model]
        else:
            source = [learner.seed, learner.model]
        return int(_digest(source)[:15], 16)

    def brief(self) -> dict[str, Any]:
        """The settings that differ from the defaults, as ``parse`` reads them."""
        settings = self.model_dump(mode="json", exclude_defaults=True)
        for given, learner in zip(settings.get("learners", ()), self.learners, strict=False):
            given["model"] = learner.model
        return settings

    @property
    def code_digest(self) -> str:
        """What stands for the code of its plug-ins, or "". A cache of results must key on it."""
        return "".join(learner.code_digest for learner in self.learners)

    @property
    def key(self) -> str:
        """A digest of the settings."""
        return _digest(self.brief())[:12]


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
