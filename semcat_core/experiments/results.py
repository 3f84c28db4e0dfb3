"""What came of an experiment, as one file and as tables."""

import lzma
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from semcat_core.engine.history import marks_for
from semcat_core.errors import InputError, first_problem
from semcat_core.experiments.cells import CURVES, Outcome
from semcat_core.experiments.design import Cell, Design
from semcat_core.experiments.parts import ALL, DEVELOPMENT, TEST
from semcat_core.io.files import read_text
from semcat_core.learners.base import UNMET
from semcat_core.storage import SAMPLES, replacing

FILE_NAME = "experiment.json.xz"
STORED = SAMPLES / "results" / FILE_NAME
"""The paper's experiment on the sample, from `semcat compare --paper`."""

ARM = ["condition", "order"]
"""The columns that name an arm: the runs that differ only in their seed."""

SIZES = ("clusters", "size_variance")
"""The measures that need no gold standard."""

_LEADING = [
    "model",
    "seed",
    "order",
    "part",
    "pc_f1",
    "v_measure",
    "cluster_f1",
    "ami",
    "clusters",
    "size_variance",
    "condition",
]
_FALLING = ("pc_f1", "cluster_f1")


class Results(BaseModel):
    """An experiment's outcomes, with enough about its data to be read without it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    design: Design
    software: str
    words: tuple[str, ...]
    mentions: list[int]  # each word's documents
    gold: dict[str, dict[str, float]]  # by part: its words, clusters and size variance
    outcomes: list[Outcome | str]  # for each of the design's cells; text says why one failed

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.mentions) != len(self.words) or not 0 < self.documents < 2**40:
            raise ValueError("its words and their mentions do not match")
        parts = {ALL, DEVELOPMENT, TEST} if self.design.split else {ALL}
        if self.gold.keys() != parts or len(self.outcomes) != len(self.design.cells()):
            raise ValueError("its outcomes do not match its design")
        marks = len(marks_for(self.documents))
        for cell, outcome in self.finished:
            lengths = {len(curve) for part in outcome.curves.values() for curve in part.values()}
            if len(outcome.labels) != len(self.words) or lengths - {marks}:
                raise ValueError(f"{cell.name} is incomplete")
            needed = {name for name in CURVES if self.has_gold or name in SIZES}
            found: list[dict[str, Any]] = [*outcome.scores.values(), *outcome.curves.values()]
            if outcome.scores.keys() != self.gold.keys() or any(needed - {*p} for p in found):
                raise ValueError(f"{cell.name} lacks scores")
        return self

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Read what ``save`` wrote."""
        try:
            return cls.model_validate_json(read_text(Path(path)))
        except ValidationError as error:
            problem = first_problem(error)
            raise InputError(f"{Path(path).name}: is not an experiment: {problem}") from error

    def save(self, path: Path | str) -> None:
        """Write everything as compressed JSON, to a file whose name ends in .json.xz."""
        with replacing(Path(path)) as temporary:
            temporary.write_bytes(lzma.compress(self.model_dump_json().encode()))

    @property
    def documents(self) -> int:
        """The length of the stream."""
        return sum(self.mentions)

    @property
    def has_gold(self) -> bool:
        """Whether there are scores, and not only cluster statistics."""
        return bool(self.gold[ALL].get("words"))

    @cached_property
    def finished(self) -> list[tuple[Cell, Outcome]]:
        """The cells that ran to their end, each with its outcome."""
        pairs = zip(self.design.cells(), self.outcomes, strict=True)
        return [(cell, outcome) for cell, outcome in pairs if isinstance(outcome, Outcome)]

    @cached_property
    def failures(self) -> dict[str, str]:
        """Why each of the other cells failed, by its name."""
        pairs = zip(self.design.cells(), self.outcomes, strict=True)
        return {cell.name: cause for cell, cause in pairs if isinstance(cause, str)}

    @cached_property
    def scores(self) -> pd.DataFrame:
        """One row for each run and part, with its final scores.

        ``NAME_falls`` adds up the score's falls from one mark to the next: 0 for a steady curve.
        """
        rows = []
        for cell, outcome in self.finished:
            for part, scores in outcome.scores.items():
                curves = outcome.curves.get(part, {})
                falls = {
                    f"{name}_falls": np.maximum(-np.diff(curves[name]), 0).sum()
                    for name in _FALLING
                    if name in curves
                }
                rows.append(scores | falls | _columns(cell) | {"part": part})
        table = pd.DataFrame(rows)
        table = table.reindex(columns=list(dict.fromkeys([*_LEADING, *table.columns])))
        return table.astype({"clusters": "Int64"})

    @cached_property
    def curves(self) -> pd.DataFrame:
        """One row for each run of an incremental learner, each part and each mark."""
        marks = marks_for(self.documents)
        tables = [
            pd.DataFrame(_columns(cell) | {"part": part, "documents": marks} | curves)
            for cell, outcome in self.finished
            for part, curves in outcome.curves.items()
        ]
        blank = pd.DataFrame(columns=["model", "seed", *ARM, "part", "documents"])
        return pd.concat(tables, ignore_index=True) if tables else blank

    def categories(self) -> pd.DataFrame:
        """One row for each run and each word that it met, with its final hard category."""
        tables = [
            pd.DataFrame(_columns(cell) | {"word": self.words, "category": outcome.labels})
            for cell, outcome in self.finished
        ]
        return pd.concat(tables, ignore_index=True).query(f"category != {UNMET}")

    def labels(self, condition: str, order: str) -> dict[int, list[int]]:
        """The final hard categories of one arm's runs, by seed."""
        return {
            cell.spec.seed: outcome.labels
            for cell, outcome in self.finished
            if (cell.condition.name, cell.spec.order) == (condition, order)
        }


def _columns(cell: Cell) -> dict[str, Any]:
    condition, spec = cell
    names = {"model": condition.label, "seed": spec.seed, "order": spec.order}
    return names | {"condition": condition.name, "order_seed": spec.order_seed} | condition.varied
