"""Users' names for categories, whose keys hold a digest of the learner's settings and data."""

from collections.abc import Mapping, Sequence

from semcat_core.engine.spec import RunSpec

NOTE = "report:note"
"""The key of the note that opens a run's report. It is kept with the names."""

_CATEGORY = "category:"


def learner_keys(spec: RunSpec) -> tuple[str, ...]:
    """What stands for each learner in the keys of names."""
    return tuple(spec.learner_key(label) for label in spec.labelled)


def rekeyed(names: Mapping[str, str], old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """The same names for the same learners, whose digests have changed.

    They do when a run's data comes from another path, or when a release has other defaults.
    """
    swaps = dict(zip(old, new, strict=False))
    return {
        ":".join(swaps.get(part, part) for part in key.split(":")): name
        for key, name in names.items()
    }


def only_for(names: Mapping[str, str], keys: Sequence[str]) -> dict[str, str]:
    """The names, less those of the categories of any learner but these."""
    own = tuple(f"{_CATEGORY}{key}:" for key in keys)
    return {
        key: name
        for key, name in names.items()
        if key.startswith(own) or not key.startswith(_CATEGORY)
    }
