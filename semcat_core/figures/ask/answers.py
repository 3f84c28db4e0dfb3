"""What a learner says about a word that it is asked about."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.corpus.typed import Prepared
from semcat_core.engine import probes
from semcat_core.engine.shared_run import SharedRun
from semcat_core.figures import export, markup, theme
from semcat_core.figures.view import View
from semcat_core.figures.word import decisions
from semcat_core.figures.word.decisions import Weighing
from semcat_core.learners.base import NEW, Snapshot
from semcat_core.progress import Progress, silent

_BESIDE, _REASONS, _ON_STAGE, _LINES = 8, 3, 3, 3
_POINTS = 12  # of the curve over a run


@dataclass(frozen=True)
class Answer:
    """One learner's answer to one probe."""

    word: str
    snapshot: Snapshot
    weighing: Weighing

    @classmethod
    def of(cls, view: View, label: str, probe: Prepared) -> "Answer":
        """Ask a learner, at the view's document."""
        decision = probes.ask(view.run, label, view.position, probe.mentions)
        return cls(probe.word, view.snapshot(label), Weighing(decision, view.categories(label)))

    def beside(self, number: int) -> list[str]:
        """The most central of the other words in a candidate category."""
        category = self.weighing.categories.get(number)
        members = category.members if category and number != self.weighing.decision.new else ()
        return [word for word in members if word != self.word][:_BESIDE]

    def reasons(self, number: int) -> list[str]:
        """The words that do most for a candidate, against the best other one."""
        weighing = self.weighing
        lead = weighing.terms(number)
        if weighing.decision.unit != "votes" and len(weighing.ranked) > 1:
            lead = lead - weighing.terms(weighing.ranked[number == weighing.ranked[0]])
        if (counts := weighing.counts(number)) is not None:
            lead = np.where(counts > 0, lead, 0)  # Any other lead is only smoothing.
        words = (weighing.decision.parts[at].word for at in np.argsort(-lead) if lead[at] > 0)
        return list(dict.fromkeys(filter(None, words)))[:_REASONS]

    def table(self) -> pd.DataFrame:
        """A row for each candidate category, the likeliest first. Surprisal is in bits."""
        weighing, rows = self.weighing, []
        for number in weighing.ranked:
            is_new, category = number == weighing.decision.new, weighing.categories.get(number)
            rows.append(
                {
                    "category": number,
                    "probability": weighing.probability(number),
                    "name": "a new category" if is_new or not category else category.name,
                    "is_new": is_new,
                    "beside": ", ".join(self.beside(number)),
                    "reasons": ", ".join(self.reasons(number)),
                }
            )
        table = pd.DataFrame(rows)
        table.insert(2, "surprisal", surprisal(table["probability"]))
        return table

    def sentence(self) -> markup.Rich:
        """Where the word would go, beside which words, and why."""
        weighing, chosen = self.weighing, self.weighing.decision.chosen
        pieces: list[object] = []
        if beside := self.beside(chosen):
            pieces += [f"{self.word} would sit beside ", markup.words(beside), ". "]
        if weighing.alternatives:
            pieces.append(decisions.verdict(weighing, weighing.alternatives[0]))
        else:
            pieces += ["The only candidate is ", weighing.chip(chosen), "."]
        return markup.joined(pieces, "")

    def ghost(self) -> dict[str, object]:
        """The answer as the stage draws it: see Ghost in stage/js/types.d.ts."""
        weighing, identities = self.weighing, self.snapshot.identities

        def identity(number: int) -> int:
            is_new = number == weighing.decision.new or number >= len(identities)
            return NEW if is_new else int(identities[number])

        candidates = [
            {"identity": identity(number), "percent": round(100 * weighing.probability(number))}
            for number in weighing.ranked[:_ON_STAGE]
        ]
        return {"chosen": identity(weighing.decision.chosen), "candidates": candidates}


def surprisal(probabilities: pd.Series) -> pd.Series:
    """−log₂ of each, which is infinite for 0."""
    with np.errstate(divide="ignore"):
        return 0.0 - np.log2(probabilities.clip(upper=1))


def over_the_run(
    run: SharedRun, label: str, probe: Prepared, progress: Progress = silent
) -> pd.DataFrame:
    """At a dozen documents (the rows), the probability of going beside each word (the columns)."""
    ends = np.unique((len(run) * np.linspace(0, 1, _POINTS + 1)[1:] ** 2).round().clip(1))
    rows = {}
    for position in ends.astype(int).tolist():
        progress(position / len(run), f"Asking at document {position:,}")
        if not probes.obstacle(run, label, position):
            decision = probes.ask(run, label, position, probe.mentions)
            rows[position] = probes.beside_words(decision, run.snapshot(label, position))
    return pd.DataFrame.from_dict(rows, "index", columns=run.documents.target_words)


def curve(answer: Answer, table: pd.DataFrame) -> go.Figure:
    """From ``over_the_run``: the central words of today's likeliest categories, as time goes by.

    Categories come and go, so each line follows whichever one holds a word.
    """
    central = [words[0] for number in answer.weighing.ranked if (words := answer.beside(number))]
    table = table[central[:_LINES]]
    lines = (
        go.Scatter(
            x=table.index.tolist(),
            y=table[word].tolist(),
            name=theme.literal(f"beside {word}"),
            mode="lines+markers",
            marker_symbol=symbol,
        )
        for word, symbol in zip(table, theme.SYMBOLS, strict=False)
    )
    is_vote = answer.weighing.decision.unit == "votes"
    figure = theme.figure(
        *lines,
        x="Documents read before the question",
        y="Share of the votes" if is_vote else "Probability",
        height=240,
        yaxis_range=[-0.03, 1.03],
        showlegend=True,
    )
    long = table.rename_axis(index="documents", columns="beside").stack().rename("probability")
    return export.with_table(figure, long.reset_index())
