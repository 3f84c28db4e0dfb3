"""One decision: the probabilities, and the reasons for one category over another."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.learners.contract import Decision
from semcat_core.views import markup, style
from semcat_core.views.view import Category, View

_BARS = 6
_PART_NAMES = {
    "prior": "Prior",
    "target": "Target",
    "context": "Context word",
    "neighbour": "Neighbour",
}
_MOST_PARTS = 24


@dataclass(frozen=True)
class Weighing:
    """A decision, with the categories that its numbers stood for."""

    decision: Decision
    categories: dict[int, Category]

    @classmethod
    def latest(cls, view: View, label: str) -> "Weighing | None":
        """What a learner made of the document just read, if it weighs documents one by one."""
        decision = view.snapshot(label).decision
        return cls(decision, view.categories(label)) if decision else None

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
        return self.categories[number].colour if number in self.categories else style.GREY

    def probability(self, number: int) -> float:
        """The learner's own probability of a candidate, or its share of the votes."""
        return float(self.decision.probabilities[self.decision.candidates == number].sum())

    def terms(self, number: int) -> np.ndarray:
        """What each part adds to a candidate's score."""
        return self.decision.terms[self.decision.candidates == number].sum(axis=0)


def probability_chart(weighing: Weighing | None, height: int = 200) -> go.Figure:
    """The likeliest categories for a document, and the one that was chosen."""
    bars, is_vote = go.Bar(orientation="h"), False
    if weighing:
        chosen, is_vote = weighing.decision.chosen, weighing.decision.unit == "votes"
        shown = weighing.ranked[:_BARS]
        shown = shown if chosen in shown else [*shown[: _BARS - 1], chosen]
        bars.update(
            x=[weighing.probability(number) for number in shown],
            y=[style.literal("✔ " * (n == chosen) + _short(weighing.title(n))) for n in shown],
            marker_color=[style.faded(weighing.colour(n), 1 if n == chosen else 0.5) for n in shown],
            texttemplate="%{x:.2f}", textposition="outside", cliponaxis=False,
            hovertemplate="%{y}: %{x:.4g}<extra></extra>",
        )  # fmt: skip
    return style.figure(
        bars, x="Share of the votes" if is_vote else "Probability", height=height, margin_t=4,
        xaxis={"range": [0, 1.2], "tickvals": [0, 0.5, 1]},
        yaxis={"range": [_BARS - 0.5, -0.5], "type": "category", "showticklabels": bool(weighing)},
    )  # fmt: skip


def reasons(weighing: Weighing, rival: int) -> pd.DataFrame:
    """The lead of the chosen category over a rival, part by part. The last column adds up to it."""
    ours, theirs = weighing.terms(weighing.decision.chosen), weighing.terms(rival)
    parts, chosen = weighing.decision.parts, weighing.decision.chosen
    unit = "Votes" if weighing.decision.unit == "votes" else "Log score"
    return pd.DataFrame(
        {
            "Part": [_PART_NAMES[part.kind] for part in parts],
            "Word": [markup.word(part.word) if part.word else "" for part in parts],
            f"{unit}, #{chosen}": ours,
            f"{unit}, #{rival}": theirs,
            "Difference": ours - theirs,
        }
    )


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
    labels = tuple(map(style.literal, labels))
    waterfall = go.Waterfall(
        orientation="h", x=values, y=list(range(len(values))), hovertext=labels, hoverinfo="text",
        measure=["relative"] * len(steps) + ["total"],
        text=[f"{value:+z.2f}" for value in values], textposition="auto", cliponaxis=False,
        increasing_marker_color=style.BLUE, decreasing_marker_color=style.RED,
        totals_marker_color=style.GREY, connector_line={"color": style.GREY, "width": 1},
    )  # fmt: skip
    unit = weighing.decision.unit.capitalize()
    return style.figure(
        waterfall, x=f"{unit}: ← for #{rival}, for #{weighing.decision.chosen} →",
        height=max(200, 70 + 22 * len(values)), margin_t=4,
        yaxis={"tickvals": list(range(len(values))), "ticktext": labels, "autorange": "reversed"},
    )  # fmt: skip


def _short(text: str, length: int = 26) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
