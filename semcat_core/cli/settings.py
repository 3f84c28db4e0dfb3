"""The options that `learn` and `compare` share, and how they become a spec."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from semcat_core.corpus.gold.standard import read_gold, read_targets
from semcat_core.engine.spec import RunSpec
from semcat_core.errors import InputError
from semcat_core.io.files import read_text
from semcat_core.learners.registry import MODELS

Stimuli = Annotated[
    Path | None, typer.Option(help="Ready-made documents: a target, a tab and its context words.")
]
GoldPath = Annotated[
    Path | None, typer.Option(help="Words and their categories. Default: the bundled sample's.")
]
Targets = Annotated[
    Path | None, typer.Option(help="The words to learn. Default: the gold standard's.")
]
NoGold = Annotated[
    bool,
    typer.Option("--no-gold", help="No scores. Without --targets, frequent words are learned."),
]
Language = Annotated[
    str | None, typer.Option(help="A code such as en, fr or zh. Default: told from the text.")
]
TextColumn = Annotated[
    str | None, typer.Option(help="The column of a table that holds the text. Default: text.")
]
Models = Annotated[
    list[str] | None,
    typer.Option(help=f"One of {', '.join(MODELS)}; repeat it for more. Default: the first two."),
]
Particles = Annotated[int | None, typer.Option(help="The filter's particles. Default: 500.")]
Categories = Annotated[int | None, typer.Option(help="K, the most categories. Default: 100.")]
Neighbours = Annotated[int | None, typer.Option(help="Edges a word keeps in whispers. Default: 5.")]
Seed = Annotated[int | None, typer.Option(help="The learners' seed. Default: 0.")]
OrderName = Annotated[
    str | None, typer.Option(help="corpus (the default), shuffled, blocked or interleaved.")
]
OrderSeed = Annotated[int | None, typer.Option(help="The order's own seed. Default: 0.")]
MaxPerTarget = Annotated[int | None, typer.Option(help="The most documents for each target.")]
SpecPath = Annotated[
    Path | None, typer.Option(help="A JSON file with every setting. Options override it.")
]


@dataclass(frozen=True)
class Options:
    """What was typed. None means that an option was left out."""

    corpus: Path | None = None
    stimuli: Path | None = None
    gold: Path | None = None
    targets: Path | None = None
    model: list[str] | None = None
    particles: int | None = None
    categories: int | None = None
    neighbours: int | None = None
    seed: int | None = None
    order: str | None = None
    order_seed: int | None = None
    max_per_target: int | None = None
    no_gold: bool = False
    language: str | None = None
    text_column: str | None = None

    def applied_to(self, spec: RunSpec) -> RunSpec:
        """The spec with these options laid over it."""
        if self.corpus and self.stimuli:
            raise InputError("give --corpus or --stimuli, not both")
        if self.gold and self.no_gold:
            raise InputError("give --gold or --no-gold, not both")
        settings = spec.model_dump() | self._given("seed", "order", "order_seed")
        if self.corpus or self.stimuli:
            settings["data"] |= {"corpus": self.corpus, "stimuli": self.stimuli}
        if self.gold or self.no_gold:
            settings["data"] |= {"gold": self.gold, "no_gold": self.no_gold}
        if settings["data"]["corpus"] and settings["data"]["stimuli"]:
            raise InputError("--spec: give data.corpus or data.stimuli, not both")
        settings["data"] |= self._given("targets")
        settings["data"]["reading"] |= self._given("language", "text_column")
        settings["data"]["windows"] |= self._given("max_per_target")
        overrides = self._given("particles", "categories", "neighbours")
        settings["learners"] = [
            learner | {name: value for name, value in overrides.items() if name in learner}
            for learner in self._chosen(settings["learners"])
        ]
        return RunSpec.parse(settings, "options")

    def notes(self, spec: RunSpec) -> list[str]:
        """How the user's lists were read, and which options had nothing to act on."""
        data, notes = spec.data, []
        if data.gold:
            members = defaultdict(list)
            for word, names in (gold := read_gold(data.gold).categories).items():
                for name in names:
                    members[name].append(word)
            listed = _first([f"{name} ({_first(words)})" for name, words in members.items()])
            notes.append(
                f"{data.gold.name} has {len(gold):,} words in {len(members):,} categories: {listed}"
            )
        if data.targets:
            targets = read_targets(data.targets)
            notes.append(f"{data.targets.name} has {len(targets):,} words: {_first(targets)}")
        for name in self._given("particles", "categories", "neighbours"):
            if not any(name in type(learner).model_fields for learner in spec.learners):
                notes.append(f"Note: --{name} is no setting of these models, and did nothing.")
        if data.stimuli and data.windows.max_per_target:
            notes.append("Note: stimuli are taken as they are, so --max-per-target did nothing.")
        return notes

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}

    def _chosen(self, learners: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """The models asked for, each with the spec's settings for it if it has any."""
        chosen = []
        for model in dict.fromkeys(self.model or ()):
            if model not in MODELS:
                raise InputError(f"--model {model}: the models are {', '.join(MODELS)}")
            found = [learner for learner in learners if learner["model"] == model]
            chosen += found or [MODELS[model]().model_dump()]
        return chosen or learners


def _first(items: Sequence[str]) -> str:
    return ", ".join(items[:3]) + ", ..." * (len(items) > 3)


def inputs(spec: RunSpec) -> list[Path]:
    """The user's files and folders that a run reads."""
    return list(spec.data.files.values())


def read_spec(path: Path | None, default: RunSpec | None = None) -> RunSpec:
    """The spec in a file, whose relative paths start at the file's own folder."""
    if path is None:
        return default or RunSpec()
    spec = RunSpec.parse(read_text(path), path.name)
    return spec.changed(data=spec.data_from(path.parent))
