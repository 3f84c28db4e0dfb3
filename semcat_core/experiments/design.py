"""Which runs an experiment is made of."""

from itertools import product
from math import prod
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from semcat_core.archive.migrations import SPEC_FORMAT, read_spec
from semcat_core.corpus.columns import groups
from semcat_core.corpus.dataset import Dataset
from semcat_core.engine import snippets
from semcat_core.engine.child_speech import child_speech
from semcat_core.engine.orders import Order, possible_orders
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError, first_problem
from semcat_core.experiments import contrasts
from semcat_core.experiments.contrasts import Arm, Contrast, level_text
from semcat_core.learners.base import LearnerSettings
from semcat_core.metrics.classes import CRITERION

MAX_CELLS = 1000
PAPER_MODELS = ("particle-filter", "gibbs", "whispers", "lda")


class Condition(NamedTuple):
    """One learner with one value of each setting that is varied."""

    label: str
    varied: dict[str, float | None]
    settings: LearnerSettings

    @property
    def name(self) -> str:
        """The label and the varied settings, as in `particle-filter alpha=0.7`."""
        settings = (f"{name}={_typed(value)}" for name, value in self.varied.items())
        return " ".join([self.label, *settings])


class Cell(NamedTuple):
    """One run of an experiment. Its spec has one learner, and names no data."""

    condition: Condition
    spec: RunSpec
    group: str = ""  # the child, say, whose texts it reads; "" for all

    @property
    def name(self) -> str:
        """What tells it from the experiment's other cells."""
        run = self.group or f"seed {self.spec.seed}"
        return f"{self.condition.name}, {self.spec.order} order, {run}"


class Design(BaseModel):
    """The learners of ``base``, crossed with values of their settings, with orders and with seeds.

    A setting in ``vary`` applies to each learner that has one of that name. Seeds count up from
    the base's, and a learner's own seed counts up with them. With no ``orders``, the base's own
    is used. With ``over``, each value of that column of the corpus, such as each child, takes the
    place of a seed: ``for_data`` lists them in ``groups``, and the n-th is run with the n-th seed.

    ``contrasts`` and ``criterion`` decide what is reported, and change no run.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    base: RunSpec = RunSpec()
    vary: dict[str, tuple[int | float | None, ...]] = {}
    orders: tuple[Order, ...] = ()
    seeds: int = Field(10, ge=1, le=MAX_CELLS)
    reshuffle: bool = True  # the order's seed counts up with the learner's
    split: bool = False  # also score a development and a test part of the gold standard
    split_seed: int = Field(0, ge=0, lt=2**32)
    over: str | None = Field(None, min_length=1)
    groups: dict[str, tuple[str, ...]] = {}  # the filters that pick each one's texts
    contrasts: tuple[str, ...] = ()
    criterion: float = Field(CRITERION, gt=0, le=1)  # the F1 at which a class is acquired

    @classmethod
    def of(cls, base: RunSpec, **settings: Any) -> Self:
        """A design, or a one-line error."""
        try:
            return cls(base=base, **settings)
        except ValidationError as error:
            raise InputError(f"the experiment: {first_problem(error)}") from error

    @classmethod
    def from_stored(cls, stored: Any, source: str) -> Self:
        """The design that ``stored`` gave in this or an earlier release, with the same meaning."""
        if not (isinstance(stored, dict) and isinstance(stored.get("base"), dict)):
            raise InputError(f"{source}: is not an experiment: it has no design")
        settings = dict(stored)
        spec_format = settings.pop("spec_format", 1)
        if spec_format not in range(1, SPEC_FORMAT + 1):
            raise InputError(f"{source}: was made by a later SemCat, so upgrade to open it")
        settings["base"] = read_spec(settings["base"], spec_format, source)
        try:
            return cls.model_validate(settings)
        except ValidationError as error:
            raise InputError(f"{source}: is not an experiment: {first_problem(error)}") from error

    def changed(self, **changes: Any) -> Self:
        """A validated copy with some fields replaced."""
        return self.of(**dict(self) | changes)

    def for_data(self, dataset: Dataset) -> Self:
        """The design with the groups that its data has, if it runs over any."""
        if not self.over:
            return self
        if dataset.corpus is None:
            raise InputError(f"running over each {self.over} needs a corpus with such a column")
        found = groups(dataset.corpus, self.over)
        if len(found) > MAX_CELLS:
            raise InputError(
                f"{self.over} has {len(found):,} values, and the most is {MAX_CELLS:,}"
            )
        return self.changed(groups=found, seeds=len(found))

    def stored(self) -> dict[str, Any]:
        """Every setting, for a JSON file, with the number of the format that they are in."""
        return self.model_dump(mode="json") | {"spec_format": SPEC_FORMAT}

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.base.fork:
            raise ValueError(
                "a fork's edits belong to one order, so Run.effect repeats it over seeds"
            )
        for name, values in self.vary.items():
            if not any(name in self._factors(learner) for learner in self.base.learners):
                raise ValueError(f"none of its learners has a setting {name!r} to vary")
            if not values:
                raise ValueError(f"{name} has no values")
        sizes = (map(len, self._factors(learner).values()) for learner in self.base.learners)
        cells = sum(map(prod, sizes)) * len(self.every_order) * self.seeds
        if cells > MAX_CELLS:
            raise ValueError(f"it has {cells:,} runs, and the most is {MAX_CELLS:,}")
        own_seeds = [learner.seed or 0 for learner in self.base.learners]
        if max(self.base.seed, self.base.order_seed, *own_seeds) + self.seeds > 2**32:
            raise ValueError(f"its seeds must stay below {2**32:,}")
        names = [condition.name for condition in self.conditions()]
        if len(set(names)) < len(names):
            raise ValueError("two of its learners have the same name: change a label")
        if self.groups and not (self.over and len(self.groups) == self.seeds):
            raise ValueError("its groups do not match its seeds")
        self.every_contrast()
        return self

    @property
    def every_order(self) -> tuple[Order, ...]:
        """The orders that are run, each once."""
        return tuple(dict.fromkeys(self.orders)) or (self.base.order,)

    @property
    def unit(self) -> str:
        """What the runs of an arm differ in, and intervals are over: "seed", or "child", say."""
        return self.over or "seed"

    def arm_levels(self) -> dict[Arm, dict[str, str]]:
        """Each arm's level of the factors model and order, and of its varied settings."""
        return {
            (condition.name, order): {"model": condition.label}
            | {name: level_text(value) for name, value in condition.varied.items()}
            | {"order": order}
            for condition in self.conditions()
            for order in self.every_order
        }

    def every_contrast(self) -> list[Contrast]:
        """What ``contrasts`` asks for, at each combination of the other factors."""
        typed = dict.fromkeys(contrasts.written(contrasts.parse(text)) for text in self.contrasts)
        return [each for text in typed for each in contrasts.expand(text, self.arm_levels())]

    def conditions(self) -> list[Condition]:
        """Every learner with every combination of its varied settings."""
        found = []
        for label, learner in self.base.labelled.items():
            factors = self._factors(learner)
            given = dict(learner)
            for values in product(*factors.values()):
                try:
                    settings = type(learner)(**given | dict(zip(factors, values, strict=True)))
                except ValidationError as error:
                    raise ValueError(f"{label}: {first_problem(error)}") from error
                varied = {name: getattr(settings, name) for name in factors}
                found.append(Condition(label, varied, settings))
        return found

    def cells(self) -> list[Cell]:
        """Every run, seed by seed."""
        found, base, names = [], self.base, list(self.groups) or [""] * self.seeds
        for step, order, condition in product(
            range(self.seeds), self.every_order, self.conditions()
        ):
            learner = condition.settings
            if learner.seed is not None:
                learner = learner.model_copy(update={"seed": learner.seed + step})
            settings = {
                "learners": [learner],
                "order": order,
                "seed": base.seed + step,
                "order_seed": base.order_seed + (step if self.reshuffle else 0),
            }
            found.append(Cell(condition, RunSpec.parse(settings), names[step]))
        return found

    def as_command(self, *more: str) -> str:
        """The `semcat compare` that runs it, with any more options, for a POSIX shell."""
        words = ["compare", *(["--over", self.over] if self.over else ["--seeds", str(self.seeds)])]
        for order in self.every_order:
            words += ["--order", order]
        for name, values in self.vary.items():
            words += ["--vary", f"{name}={','.join(map(_typed, values))}"]
        for contrast in self.contrasts:
            words += ["--contrast", contrast]
        if not self.reshuffle:
            words.append("--no-reshuffle")
        if self.criterion != CRITERION:
            words += ["--criterion", str(self.criterion)]
        if self.split:
            words.append("--split")
        if self.split_seed:
            words += ["--split-seed", str(self.split_seed)]
        return snippets.as_command(self.base.changed(order="corpus"), [*words, *more])

    def _factors(self, learner: LearnerSettings) -> dict[str, tuple[float | None, ...]]:
        own = learner.own_settings()
        return {name: tuple(dict.fromkeys(self.vary[name])) for name in self.vary if name in own}


def paper_design(base: RunSpec | None = None, has_gold: bool = True) -> Design:
    """The BayesCat paper's experiment on the data, in the order and from the seeds of a spec."""
    base = base or RunSpec(order="shuffled")
    return Design(base=base.changed(learners=PAPER_MODELS), split=has_gold)


def stored_design() -> Design:
    """The experiment that the Compare page opens on: the paper's, with two learners of ours."""
    paper = paper_design()
    learners = [*PAPER_MODELS, "word-mixture", "ppmi"]
    return paper.model_copy(update={"base": paper.base.changed(learners=learners)})


def order_design(base: RunSpec, dataset: Dataset) -> Design:
    """A spec's learners in every order that its data allows, each order being one sequence."""
    orders = possible_orders(dataset.documents, dataset.gold)
    return Design(base=base, orders=orders, reshuffle=False)


def development_design() -> Design:
    """The stored study of development, on the model-written transcripts."""
    return Design(
        base=child_speech(RunSpec(learners=["word-mixture", "whispers", "particle-filter"])),
        orders=("chronological", "shuffled"),
        contrasts=("order=chronological,shuffled",),
    )


def parse_values(name: str, text: str) -> tuple[float | None, ...]:
    """A setting's values as they are typed: numbers or "none", with commas or spaces between."""
    values: list[float | None] = []
    for piece in text.replace(",", " ").replace(";", " ").split():
        if piece.isdecimal() and piece.startswith("0") and piece != "0":  # as in 1,000 or 0,05
            raise InputError(f"{name}: a comma separates two values, so write 1000 and 0.05")
        number = int if piece.isdecimal() else float
        try:
            values.append(None if piece.lower() == "none" else number(piece))
        except ValueError:
            raise InputError(f"{name}: {piece[:40]!r} is not a number") from None
    return tuple(values)


def _typed(value: float | None) -> str:
    return "none" if value is None else str(value)
