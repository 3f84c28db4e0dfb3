"""Reading the settings of a run from a file of any format.

| Format | What changed |
|---|---|
| 2 | A learner's random stream depends on its model, where it had depended on its label |
"""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError, first_problem
from semcat_core.learners.base import LearnerSettings
from semcat_core.learners.missing import stand_in
from semcat_core.learners.registry import BUILT_IN, settings_class

SPEC_FORMAT = 2
"""The format of the settings that this release writes."""


def read_spec(stored: Mapping[str, Any], format: int, source: str = "the settings") -> RunSpec:
    """The spec that learns today what stored settings learned when they were written.

    A plug-in that is not loaded gets a stand-in, which keeps its settings and refuses to learn.

    Args:
        stored: A spec as ``model_dump(mode="json")`` gave it.
        format: The ``SPEC_FORMAT`` of the release that wrote it.
        source: What an InputError calls the settings.
    """
    learners = stored.get("learners")
    if not (isinstance(learners, list) and all(map(_names_a_model, learners))):
        return RunSpec.parse(dict(stored), source)
    try:
        read = [_read_learner(learner, format) for learner in learners]
    except ValidationError as error:
        raise InputError(f"{source}: {first_problem(error)}") from error
    spec = RunSpec.parse({**stored, "learners": read}, source)
    return _seeded_by_label(spec) if format == 1 else spec


def _names_a_model(learner: Any) -> bool:
    return isinstance(learner, dict) and isinstance(learner.get("model"), str)


def _read_learner(stored: dict[str, Any], format: int) -> LearnerSettings:
    model = stored["model"]
    if kind := settings_class(model):
        try:
            return kind.model_validate(
                kind.upgraded(stored, format) if format < SPEC_FORMAT else stored
            )
        except ValidationError:
            if model in BUILT_IN:
                raise  # A plug-in, though, may have been given other settings since.
    return stand_in(model).model_validate(stored)


def _seeded_by_label(spec: RunSpec) -> RunSpec:
    learners = [
        learner if label == learner.model else learner.model_copy(update={"legacy_stream": label})
        for label, learner in spec.labelled.items()
    ]
    return spec.changed(learners=learners)
