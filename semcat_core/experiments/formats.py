"""The formats of experiment.json.xz, and how an earlier one becomes the present one.

| Format | What changed |
|---|---|
| 1 | It had no number |
| 2 | It holds its metrics and evaluation points, curves of classes, times, and groups |
"""

from typing import Any

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from semcat_core.errors import InputError, first_problem

FORMAT = 2

# What format 1 left unsaid. These describe old files, and must not follow later changes.
_FORMAT_1_SIZES = {"clusters": "Number of clusters", "size_variance": "Variance of cluster sizes"}
_FORMAT_1_SCORES = {
    "pc_f1": "PC-F1",
    "purity": "Purity",
    "collocation": "Collocation",
    "v_measure": "V-measure",
    "homogeneity": "Homogeneity",
    "completeness": "Completeness",
    "cluster_f1": "Cluster-F1",
    "cluster_precision": "Cluster precision",
    "cluster_recall": "Cluster recall",
    "cluster_f1_hard": "Cluster-F1 (hard)",
    "ami": "AMI",
}


class _Header(BaseModel):
    """What must be known of a file to upgrade it."""

    format: int = Field(1, ge=1)
    mentions: list[int]
    gold: dict[str, dict[str, float]]
    outcomes: list[Any]


def upgraded(stored: Any, source: str) -> dict[str, Any]:
    """The JSON of a file of any format as the fields of ``Results``, its design apart."""
    if (
        isinstance(stored, dict)
        and isinstance(number := stored.get("format"), int)
        and number > FORMAT
    ):
        raise InputError(f"{source}: was made by a later SemCat, so upgrade to open it")
    try:
        header = _Header.model_validate(stored)
    except ValidationError as error:
        raise InputError(f"{source}: is not an experiment: {first_problem(error)}") from error
    fields = {name: value for name, value in stored.items() if name != "format"}
    if header.format == 1:
        documents = min(max(sum(header.mentions), 1), 2**40)  # Results refuses any other.
        points = np.append(np.geomspace(1, documents, 40), np.linspace(1, documents, 81))
        found = {"points": np.unique(points.round().astype(np.int64)).tolist()}
        fields["outcomes"] = [
            each | found if isinstance(each, dict) and each.get("curves") else each
            for each in header.outcomes
        ]
        has_gold = header.gold.get("all", {}).get("words")
        fields["metrics"] = _FORMAT_1_SIZES | (_FORMAT_1_SCORES if has_gold else {})
    return fields
