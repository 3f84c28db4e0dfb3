"""Which runs an experiment is made of."""

from itertools import product
from math import prod
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from semcat_core.archive.migrations import SPEC_FORMAT, read_spec
from semcat_core.engine import snippets
from semcat_core.engine.orders import ORDERS, Order
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError, first_problem
from semcat_core.learners.base import LearnerSettings

MAX_CELLS = 1000
PAPER_MODELS = ("particle-filter", "gibbs", "whispers", "lda")


class Condition(NamedTuple):
    """One learner with one value of each setting that is varied."""

    label: str
    varied: dict[str, float]
    settings: LearnerSettings

    @property
    def name(self) -> str:
        """The label and the varied settings, as in `particle-filter alpha=0.7`."""
        return " ".join([self.label, *(f"{name}={value}" for name, value in self.varied.items())])


class Cell(NamedTuple):
    """One run of an experiment. Its spec has one learner, and names no data."""

    condition: Condition
    spec: RunSpec

    @property
    def name(self) -> str:
        """What tells it from the experiment's other cells."""
        return f"{self.condition.name}, {self.spec.order} order, seed {self.spec.seed}"


class Design(BaseModel):
    """The learners of ``base``, crossed with values of their settings, with orders and with seeds.

    A setting in ``vary`` applies to each learner that has one of that name. Seeds count up from
    the base's, and a learner's own seed counts up with them. With no ``orders``, the base's own
    is used.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    base: RunSpec = RunSpec()
    vary: dict[str, tuple[int | float, ...]] = {}
    orders: tuple[Order, ...] = ()
    seeds: int = Field(10, ge=1, le=MAX_CELLS)
    reshuffle: bool = False  # the order's seed counts up with the learner's
    split: bool = False  # also score a development and a test part of the gold standard
    split_seed: int = Field(0, ge=0, lt=2**32)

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

    def stored(self) -> dict[str, Any]:
        """Every setting, for a JSON file, with the number of the format that they are in."""
        return self.model_dump(mode="json") | {"spec_format": SPEC_FORMAT}

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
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
        return self

    @property
    def every_order(self) -> tuple[Order, ...]:
        """The orders that are run, each once."""
        return tuple(dict.fromkeys(self.orders)) or (self.base.order,)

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
        found, base = [], self.base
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
            found.append(Cell(condition, RunSpec.parse(settings)))
        return found

    def as_command(self) -> str:
        """The `semcat compare` that runs it, for a POSIX shell."""
        words = ["compare", "--seeds", str(self.seeds)]
        for order in self.every_order:
            words += ["--order", order]
        for name, values in self.vary.items():
            words += ["--vary", f"{name}={','.join(map(str, values))}"]
        words += [f"--{name}" for name in ("reshuffle", "split") if getattr(self, name)]
        if self.split_seed:
            words += ["--split-seed", str(self.split_seed)]
        return snippets.as_command(self.base.changed(order="corpus"), words)

    def _factors(self, learner: LearnerSettings) -> dict[str, tuple[float, ...]]:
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


def order_design(base: RunSpec, has_gold: bool) -> Design:
    """A spec's learners in every order that its data allows."""
    return Design(base=base, orders=ORDERS if has_gold else ORDERS[:2])


def parse_values(name: str, text: str) -> tuple[float, ...]:
    """The values of a setting as they are typed: numbers, with commas or spaces between them."""
    values: list[float] = []
    for piece in text.replace(",", " ").replace(";", " ").split():
        if piece.isdecimal() and piece.startswith("0") and piece != "0":  # as in 1,000 or 0,05
            raise InputError(f"{name}: a comma separates two values, so write 1000 and 0.05")
        try:
            values.append(int(piece) if piece.isdecimal() else float(piece))
        except ValueError:
            raise InputError(f"{name}: {piece[:40]!r} is not a number") from None
    return tuple(values)
