"""One decision: the probabilities, and the reasons for one category over another."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import markup, theme
from semcat_core.figures.view import Category, View
from semcat_core.learners.base import Decision
from semcat_core.learners.bayescat.settings import BayesCatSettings

_BARS = 6
_PART_NAMES = {
    "prior": "Prior",
    "target": "Target",
    "context": "Context",
    "neighbour": "Neighbour",
}
_MOST_PARTS = 24


@dataclass(frozen=True)
class Weighing:
    """A decision, with the categories that its numbers stood for."""

    decision: Decision
    categories: dict[int, Category]
    counts: np.ndarray | None = None  # BayesCat's, (K, parts)

    @classmethod
    def latest(cls, view: View, label: str) -> "Weighing | None":
        """What a learner made of the document just read, if it weighs documents one by one."""
        decision = view.snapshot(label).decision
        return cls(decision, view.categories(label)) if decision else None

    @classmethod
    def at_the_time(cls, view: View, label: str, document: int) -> "Weighing | None":
        """The decision that was shown when a document, numbered from 1, had just been read."""
        then = view.at(document)
        weighing = cls.latest(then, label)
        if weighing is None or revises(view, label):
            return weighing
        recounted = cls.in_hindsight(then, label, document)
        return replace(weighing, counts=recounted.counts) if recounted else weighing

    @classmethod
    def in_hindsight(cls, view: View, label: str, document: int) -> "Weighing | None":
        """The decision of the hypothesis shown now. Only BayesCat's learners have one.

        One that never revises is given the counts that it had then, and any other those of all
        the other documents, as a fresh draw would be.
        """
        from semcat_core.learners.bayescat.hindsight import recount

        settings = view.run.tracks[label].settings
        if not isinstance(settings, BayesCatSettings):
            return None
        known = view.snapshot(label).assignments[: None if revises(view, label) else document]
        decision, counts = recount(view.run.documents, settings, known, document - 1)
        return cls(decision, view.categories(label), counts)

    @property
    def ranked(self) -> list[int]:
        """The candidates, likeliest first."""
        order = np.argsort(-self.decision.probabilities, kind="stable")
        return self.decision.candidates[order].tolist()

    @property
    def rivals(self) -> list[int]:
        """The candidates that were not chosen, the runner-up first."""
        return [number for number in self.ranked if number != self.decision.chosen]

    def title(self, number: int) -> str:
        """A candidate's number and name."""
        if number == self.decision.new:
            return f"#{number} (a new category)"
        return self.categories[number].title if number in self.categories else f"#{number}"

    def colour(self, number: int) -> str:
        """A candidate's colour."""
        return self.categories[number].colour if number in self.categories else theme.GREY

    def chip(self, number: int) -> markup.Rich:
        """A candidate's title after a dot of its colour."""
        return markup.chip(self.title(number), self.colour(number))

    def probability(self, number: int) -> float:
        """The learner's own probability of a candidate, or its share of the votes."""
        return float(self.decision.probabilities[self.decision.candidates == number].sum())

    def terms(self, number: int) -> np.ndarray:
        """What each part adds to a candidate's score."""
        return self.decision.terms[self.decision.candidates == number].sum(axis=0)


def revises(view: View, label: str) -> bool:
    """Whether a learner draws the categories of earlier documents again."""
    settings = view.run.tracks[label].settings
    return settings.batch or bool(getattr(settings, "revisits", 0))


def probability_chart(weighing: Weighing | None, height: int = 200) -> go.Figure:
    """The likeliest categories for a document, and the one that was chosen."""
    bars, is_vote = go.Bar(orientation="h"), False
    if weighing:
        chosen, is_vote = weighing.decision.chosen, weighing.decision.unit == "votes"
        shown = weighing.ranked[:_BARS]
        shown = shown if chosen in shown else [*shown[: _BARS - 1], chosen]
        bars.update(
            x=[weighing.probability(number) for number in shown],
            y=[
                theme.literal(markup.clipped("✔ " * (n == chosen) + weighing.title(n), 27))
                for n in shown
            ],
            marker_color=[weighing.colour(number) for number in shown],
            marker_opacity=[1 if number == chosen else 0.5 for number in shown],
            texttemplate="%{x:.2f}",
            textposition="outside",
            cliponaxis=False,
            hovertemplate="%{y}: %{x:.4g}<extra></extra>",
        )
    return theme.figure(
        bars,
        x="Share of the votes" if is_vote else "Probability",
        height=height,
        margin_t=4,
        xaxis={"range": [0, 1.2], "tickvals": [0, 0.5, 1]},
        yaxis={"range": [_BARS - 0.5, -0.5], "type": "category", "showticklabels": bool(weighing)},
        font_size=12,
        yaxis_ticksuffix=" ",
    )


def reasons(weighing: Weighing, rival: int) -> pd.DataFrame:
    """The lead of the chosen category over a rival, part by part. The last column adds up to it."""
    ours, theirs = weighing.terms(weighing.decision.chosen), weighing.terms(rival)
    parts, chosen = weighing.decision.parts, weighing.decision.chosen
    unit = "Votes" if weighing.decision.unit == "votes" else "Log score"
    counts = weighing.counts
    seen = {} if counts is None else {f"Count, #{k}": counts[k] for k in (chosen, rival)}
    return pd.DataFrame(
        {
            "Part": [_PART_NAMES[part.kind] for part in parts],
            "Word": [markup.word(part.word) if part.word else "" for part in parts],
            **seen,
            f"{unit}, #{chosen}": ours,
            f"{unit}, #{rival}": theirs,
            "Difference": ours - theirs,
        }
    )


def verdict(weighing: Weighing, rival: int) -> markup.Rich:
    """In a sentence or two: how large the lead was, and what made it."""
    chosen, table = weighing.decision.chosen, reasons(weighing, rival)
    leads = table.groupby(table["Word"].map(str), sort=False)["Difference"].sum()
    is_vote = weighing.decision.unit == "votes"
    ours, theirs = (
        [weighing.chip(k), f" had {_share(weighing.probability(k))}"] for k in (chosen, rival)
    )
    pieces = [*ours, " of the votes" if is_vote else " of the probability", ", and ", *theirs, ". "]
    if weighing.probability(chosen) < weighing.probability(rival):
        pieces.append("The less likely one was taken: the choice is a draw, not a maximum. ")
    for side, lead in ((chosen, leads), (rival, -leads)):
        strongest = lead[lead > 0.005].nlargest(3).index
        names = [markup.word(word) if word else "the category's size" for word in strongest]
        if names:
            pieces += [f"Most for #{side}: ", markup.joined(names), ". "]
    return markup.joined(pieces, "")


def reasons_chart(weighing: Weighing, rival: int) -> go.Figure:
    """A waterfall from the prior, through each word, to the whole lead."""
    table = reasons(weighing, rival)
    names = [
        f"{word} (target)" if part == "Target" else str(word) or "prior"
        for part, word in zip(table["Part"], table["Word"], strict=True)
    ]
    leads = table["Difference"].to_numpy()
    kept = np.sort(np.argsort(-np.abs(leads), kind="stable")[:_MOST_PARTS])
    steps = [(names[part], leads[part]) for part in kept]
    if len(kept) < len(leads):
        steps.append((f"{len(leads) - len(kept)} others", np.delete(leads, kept).sum()))
    labels, values = zip(*steps, ("in all", leads.sum()), strict=True)
    labels = tuple(map(theme.literal, labels))
    waterfall = go.Waterfall(
        orientation="h",
        x=values,
        y=list(range(len(values))),
        hovertext=labels,
        hoverinfo="text",
        measure=["relative"] * len(steps) + ["total"],
        text=[f"{value:+z.2f}" for value in values],
        textposition="auto",
        cliponaxis=False,
        increasing_marker_color=theme.BLUE,
        decreasing_marker_color=theme.RED,
        totals_marker_color=theme.GREY,
        connector_line={"color": theme.GREY, "width": 1},
    )
    unit = weighing.decision.unit.capitalize()
    return theme.figure(
        waterfall,
        x=f"{unit}: ← for #{rival}, for #{weighing.decision.chosen} →",
        height=max(200, 70 + 22 * len(values)),
        margin_t=4,
        yaxis={"tickvals": list(range(len(values))), "ticktext": labels, "autorange": "reversed"},
    )


def _share(part: float) -> str:
    return "over 99.9%" if 0.999 < part < 1 else "under 0.1%" if 0 < part < 0.001 else f"{part:.1%}"
