"""A table of probes, answered by every learner that can, under one seed or several."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from semcat_core.archive.preparing import preparer_for
from semcat_core.corpus.probes import Probe
from semcat_core.corpus.typed import Prepared
from semcat_core.engine import probes
from semcat_core.engine.shared_run import SharedRun
from semcat_core.errors import InputError, excerpt
from semcat_core.figures.ask.answers import Answer, surprisal
from semcat_core.figures.view import View
from semcat_core.metrics.statistics import half_width
from semcat_core.progress import Progress, portion, silent

MAX_SEEDS = 100

_KEPT = 5  # of each probe's likeliest categories


class Responses(NamedTuple):
    """What learners said to some probes. Surprisal is −log₂ of the probability, in bits.

    Attributes:
        answers: For each run, learner and probe, its five likeliest categories.
        responses: The same for each response on offer: a gold class, or a word to go beside.
            Unlike categories, these mean the same under every seed.
        notes: Which words were unknown, and which learners or probes had to be left out.
    """

    answers: pd.DataFrame
    responses: pd.DataFrame
    notes: list[str]

    @classmethod
    def joined(cls, several: Sequence["Responses"]) -> "Responses":
        """Those of several runs, one after another."""
        answers, responses, notes = zip(*several, strict=True)
        first, second = (pd.concat(each, ignore_index=True) for each in (answers, responses))
        return cls(first, second, list(dict.fromkeys(note for each in notes for note in each)))

    def means(self) -> pd.DataFrame:
        """Each response's mean probability over the seeds, its 95% interval, and its surprisal."""
        by = [
            name
            for name in ("probe", "word", "model", "order", "response")
            if name in self.responses
        ]
        table = self.responses.groupby(by, sort=False)["probability"].agg(["mean", "std", "count"])
        half = half_width(table["std"], table["count"])
        found = {"seeds": table["count"], "probability": table["mean"]}
        found |= {"low": table["mean"] - half, "high": table["mean"] + half}
        return pd.DataFrame(found | {"surprisal": surprisal(table["mean"])}).reset_index()


def respond(
    view: View, asked: Sequence[Probe], seeds: int = 1, progress: Progress = silent
) -> Responses:
    """Ask at the view's document, under the run's own seed and those that follow it."""
    if not 1 <= seeds <= MAX_SEEDS:
        raise InputError(f"probes can be asked under 1 to {MAX_SEEDS} seeds")
    run = view.run
    obstacles = {label: probes.obstacle(run, label, view.position) for label in run.labels}
    if all(obstacles.values()):
        raise InputError(" ".join(obstacles.values()))
    offered = [option for probe in asked for option in probe.options or run.scorer.class_names]
    options = {option: _resolved(run, option) for option in dict.fromkeys(offered)}
    prepared, notes = _prepared(run, asked)
    several = []
    for step in range(seeds):
        if step:
            run = SharedRun(view.run.spec.reseeded(step), view.run.dataset, follow_words=False)
        here, report = (
            View(run, view.position, view.names),
            portion(progress, step / seeds, (step + 1) / seeds),
        )
        answers, responses = [], []
        for label in (label for label in run.labels if not obstacles[label]):
            for done, (probe, text) in enumerate(prepared):
                report(done / len(prepared), f"Seed {step + 1} of {seeds}: probe {done + 1:,}")
                about = {
                    "probe": probe.name,
                    "word": text.word,
                    "model": label,
                    "seed": run.spec.seed,
                }
                answer = Answer.of(here, label, text)
                answers += [about | row for row in answer.table().head(_KEPT).to_dict("records")]
                responses += [about | row for row in _responses(run, answer, probe, options)]
        table = pd.DataFrame(
            responses, columns=["probe", "word", "model", "seed", "response", "probability"]
        )
        table["surprisal"] = surprisal(table["probability"].astype(float))
        several.append(
            Responses(pd.DataFrame(answers), table, [*filter(None, obstacles.values()), *notes])
        )
    return Responses.joined(several)


def _prepared(
    run: SharedRun, asked: Sequence[Probe]
) -> tuple[list[tuple[Probe, Prepared]], list[str]]:
    prepare, found, notes = preparer_for(run), [], []
    for probe in asked:
        try:
            found.append((probe, text := prepare(probe.sentences, probe.word)))
        except InputError as error:
            notes.append(f"Probe {probe.name} is left out: {error}.")
            continue
        if text.unknown:
            notes.append(f"Probe {probe.name}: ignored as unknown: {', '.join(text.unknown)}.")
    if not found:
        raise InputError(notes[0] if notes else "there are no probes")
    return found, notes


def _resolved(run: SharedRun, option: str) -> tuple[bool, int]:
    """Whether a response is a gold class (which comes first) or a target, and its number."""
    for is_class, names in ((True, run.scorer.class_names), (False, run.documents.target_words)):
        folded = [name.casefold() for name in names]
        if option.casefold() in folded:
            return is_class, folded.index(option.casefold())
    raise InputError(
        f"the option {excerpt(option)} is neither a gold class nor a target of the run"
    )


def _responses(
    run: SharedRun, answer: Answer, probe: Probe, options: Mapping[str, tuple[bool, int]]
) -> Iterator[dict[str, Any]]:
    decision, snapshot = answer.weighing.decision, answer.snapshot
    classes = probes.by_class(run, decision, snapshot, answer.word)
    words = probes.beside_words(decision, snapshot)
    for option in probe.options or run.scorer.class_names:
        is_class, number = options[option]
        yield {"response": option, "probability": float((classes if is_class else words)[number])}
