"""What came of an experiment, as one file and as tables."""

import json
import lzma
from collections.abc import Sized
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from semcat_core.archive.manifest import CorpusFacts
from semcat_core.errors import InputError, first_problem
from semcat_core.experiments import formats
from semcat_core.experiments.cells import Outcome
from semcat_core.experiments.design import Cell, Design
from semcat_core.experiments.parts import ALL, DEVELOPMENT, TEST
from semcat_core.io import atomic
from semcat_core.io.text import read_text
from semcat_core.learners.base import UNMET
from semcat_core.metrics.registry import metric_keys
from semcat_core.storage import SAMPLES

FILE_NAME = "experiment.json.xz"
STORED = SAMPLES / "results" / FILE_NAME
"""The paper's experiment on the sample, with SemCat's own learners beside the paper's."""

STORED_DEVELOPMENT = SAMPLES / "results" / "development.json.xz"
"""A study of development on the model-written transcripts."""

ARM = ["condition", "order"]
"""The columns that name an arm: the runs that differ only in their seed."""

FALLS = {"pc_f1_falls": "pc_f1", "cluster_f1_falls": "cluster_f1"}
"""Our measures of steadiness, each with the score whose curve's drops it adds up."""

MEANS = {"ami_mean": "ami"}
"""Our measure of how early learning comes, with the score that it averages over the stream."""

# The columns that results.csv is documented to start with, whichever metrics there are.
_LEADING = "model,seed,order,part,pc_f1,v_measure,cluster_f1,ami,clusters,size_variance,condition"


class Frequencies(BaseModel):
    """How frequent each of an experiment's words is in the texts of one group."""

    mentions: list[int]  # in the corpus
    heard: list[int]  # as documents, after any thinning or cap


class Results(BaseModel):
    """An experiment's outcomes, with enough about its data to be read without it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    design: Design
    software: str
    words: tuple[str, ...]
    mentions: list[int]  # each word's documents
    metrics: dict[str, str]  # the title of each metric that was computed, by its key
    gold: dict[str, dict[str, float]]  # by part: its words, clusters and size variance
    outcomes: list[Outcome | str]  # for each of the design's cells; text says why one failed
    corpus: CorpusFacts | None = None
    time_column: str = ""  # what the outcomes' times are
    is_in_time_order: bool = False  # whether the corpus's own order is chronological
    classes: dict[str, list[str]] = {}  # the targets of each gold class
    frequencies: dict[str, Frequencies] = {}  # by group

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.mentions) != len(self.words) or not 0 < self.documents < 2**40:
            raise ValueError("its words and their mentions do not match")
        parts = {ALL, DEVELOPMENT, TEST} if self.design.split else {ALL}
        if self.gold.keys() != parts or len(self.outcomes) != len(self.design.cells()):
            raise ValueError("its outcomes do not match its design")
        for cell, outcome in self.finished:
            if not self._is_complete(cell, outcome):
                raise ValueError(f"{cell.name} is incomplete")
            if outcome.scores.keys() != parts or outcome.curves.keys() - parts:
                raise ValueError(f"{cell.name} has other parts than its design")
            if any(self.metrics.keys() - scores.keys() for scores in outcome.scores.values()):
                raise ValueError(f"{cell.name} lacks scores")
        if self.finished and not self.metrics:
            raise ValueError("it has no metrics")
        return self

    def _is_complete(self, cell: Cell, outcome: Outcome) -> bool:
        by_point: list[Sized] = [each for part in outcome.curves.values() for each in part.values()]
        by_point += [each for pair in outcome.classes.values() for each in pair]
        by_word: list[Sized] = [outcome.labels]
        if outcome.settled:
            counts = self.frequencies.get(cell.group, Frequencies(mentions=[], heard=[]))
            by_word += [outcome.settled, counts.mentions, counts.heard]
        if self.time_column and outcome.points:
            by_point.append(outcome.times)
            by_word.append(outcome.settled_times)
        return (
            all(len(each) == len(outcome.points) > 0 for each in by_point)
            and all(len(each) == len(self.words) for each in by_word)
            and outcome.classes.keys() <= self.classes.keys()
        )

    @property
    def language(self) -> str:
        """The language by whose rules the words of norms are folded."""
        return self.corpus.language if self.corpus else "en"

    def asking(self, **questions: Any) -> Self:
        """The same runs with the design's ``contrasts`` or ``criterion`` changed."""
        other = self.model_copy(update={"design": self.design.changed(**questions)})
        # Neither table depends on the questions, so they are made once for all the copies.
        vars(other).update(curves=self.curves, class_curves=self.class_curves)
        return other

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Read what ``save`` wrote, in this release or an earlier one."""
        name, text = Path(path).name, read_text(Path(path))
        try:
            stored = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}: is not an experiment: it is not JSON") from error
        stored = formats.upgraded(stored, name)
        design = Design.from_stored(stored.get("design"), name)
        try:
            return cls.model_validate(stored | {"design": design})
        except ValidationError as error:
            raise InputError(f"{name}: is not an experiment: {first_problem(error)}") from error

    def encoded(self) -> bytes:
        """Everything as JSON, compressed by xz."""
        stored = self.model_dump(mode="json", exclude={"design"})
        whole = {"format": formats.FORMAT, "design": self.design.stored()} | stored
        return lzma.compress(json.dumps(whole, separators=(",", ":")).encode())

    def save(self, path: Path | str) -> None:
        """Write it to a file whose name ends in .json.xz."""
        if not str(path).endswith(".xz"):
            raise InputError(f"{Path(path).name}: an experiment's file must end in .json.xz")
        atomic.write(Path(path), self.encoded())

    @property
    def documents(self) -> int:
        """The length of the stream, or of all the groups' streams together."""
        return sum(self.mentions)

    @property
    def has_gold(self) -> bool:
        """Whether there are scores, and not only cluster statistics."""
        return bool(self.gold[ALL].get("words"))

    @property
    def measures(self) -> dict[str, str]:
        """The title of each measure in ``scores``: the scores first, then sizes, then ours."""
        sizes = metric_keys(needs_gold=False)
        found = dict(sorted(self.metrics.items(), key=lambda item: item[0] in sizes))
        for derived, title in ((FALLS, "Falls of {}"), (MEANS, "Mean {} over the stream")):
            known = {name: key for name, key in derived.items() if name in self.scores}
            found |= {name: title.format(found.get(key, key)) for name, key in known.items()}
        return found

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

        ``NAME_falls`` adds up the drops of a score's curve, so it is 0 for a steady one.
        ``NAME_mean`` is the curve's mean height, with every document weighing the same.
        """
        rows = []
        for cell, outcome in self.finished:
            for part, scores in outcome.scores.items():
                curves = outcome.curves.get(part, {})
                falls = {
                    name: np.maximum(-np.diff(curves[score]), 0).sum()
                    for name, score in FALLS.items()
                    if score in curves
                }
                means = {
                    name: np.trapezoid(curves[score], outcome.points) / outcome.points[-1]
                    for name, score in MEANS.items()
                    if score in curves
                }
                run = run_columns(cell, self.design)
                rows.append(scores | falls | means | run | {"part": part})
        table = pd.DataFrame(rows)
        table = table.reindex(columns=list(dict.fromkeys([*_LEADING.split(","), *table.columns])))
        return table.astype({"clusters": "Int64"})

    @cached_property
    def curves(self) -> pd.DataFrame:
        """One row for each run of an incremental learner, each part and each evaluation point."""
        tables = [
            pd.DataFrame(self._along(cell, outcome, part=part) | curves)
            for cell, outcome in self.finished
            for part, curves in outcome.curves.items()
        ]
        blank = pd.DataFrame(columns=["model", "seed", *ARM, "part", "documents"])
        return pd.concat(tables, ignore_index=True) if tables else blank

    @cached_property
    def class_curves(self) -> pd.DataFrame:
        """One row for each run of an incremental learner, each gold class and each point."""
        tables = []
        for cell, outcome in self.finished:
            if outcome.classes:
                run, names = pd.DataFrame(self._along(cell, outcome)), list(outcome.classes)
                f1, chance = np.hstack(list(outcome.classes.values()))
                scores = {"class": np.repeat(names, len(run)), "f1": f1, "chance": chance}
                tables.append(run.iloc[np.tile(run.index, len(names))].assign(**scores))
        blank = pd.DataFrame(columns=["model", "seed", *ARM, "documents", "class", "f1", "chance"])
        return pd.concat(tables, ignore_index=True) if tables else blank

    def _along(self, cell: Cell, outcome: Outcome, **more: str) -> dict[str, Any]:
        """The columns that say which run a curve is of, and where each of its points is."""
        columns = run_columns(cell, self.design) | more | {"documents": outcome.points}
        if self.time_column:
            columns[self.time_column] = np.array(outcome.times, float)
        return columns

    def describe_failures(self) -> str:
        """How many runs failed and why the first did, or "" if none did."""
        if not self.failures:
            return ""
        name, cause = next(iter(self.failures.items()))
        return f"{len(self.failures):,} of {len(self.outcomes):,} runs failed; {name}: {cause}"

    def describe_part(self, part: str) -> str:
        """The words that a part scores, as in "the 146 test words"."""
        words = int(self.gold[part].get("words") or len(self.words))
        if part != ALL:
            return f"the {words:,} {part} words"
        if words < len(self.words):
            return f"all {words:,} words of the gold standard"
        return f"all {words:,} words"

    def categories(self) -> pd.DataFrame:
        """One row for each run and each word that it met, with its final hard category."""
        tables = [
            pd.DataFrame(
                run_columns(cell, self.design) | {"word": self.words, "category": outcome.labels}
            )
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


def run_columns(cell: Cell, design: Design) -> dict[str, Any]:
    """The columns that name a run in every table."""
    condition, spec, group = cell
    names = {"model": condition.label, "seed": spec.seed, "order": spec.order}
    names |= {"condition": condition.name, "order_seed": spec.order_seed}
    taken = {*names, *_LEADING.split(","), "documents", "word", "category", "class", "level"}
    if design.over:
        names[f"text_{design.over}" if design.over in taken else design.over] = group
    # A plug-in's setting may have the name of one of our columns.
    return names | {
        f"{name}_setting" if name in taken else name: value
        for name, value in condition.varied.items()
    }
