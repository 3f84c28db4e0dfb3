"""One decision: the probabilities, and the reasons for one category over another."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import export, markup, theme
from semcat_core.figures.view import Category, View
from semcat_core.learners.base import Decision

_BARS = 6
_SMOOTHING = "Smoothing"
_NEGLIGIBLE = 0.005  # a lead that would be shown as 0.00
_MOST_PARTS = 24


@dataclass(frozen=True)
class Weighing:
    """A decision, with the numbers, names and colours of its candidate categories."""

    decision: Decision
    categories: dict[int, Category]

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
        if (
            weighing is None
            or weighing.decision.counts is not None
            or view.run.tracks[label].settings.revises
        ):
            return weighing
        recounted = cls.in_hindsight(then, label, document)
        return recounted or weighing

    @classmethod
    def in_hindsight(cls, view: View, label: str, document: int) -> "Weighing | None":
        """The decision of the hypothesis shown now. None if the learner cannot recount.

        A learner that never revises is given the counts that it had at that document. One that
        does is given those of all the other documents, as when it draws the category again.
        """
        settings = view.run.tracks[label].settings
        if not settings.recounts:
            return None
        known = view.snapshot(label).assignments[: None if settings.revises else document]
        decision, counts = settings.recount(view.run.documents, known, document - 1)
        return cls(replace(decision, counts=counts[decision.candidates]), view.categories(label))

    @property
    def ranked(self) -> list[int]:
        """The candidates, likeliest first."""
        order = np.argsort(-self.decision.probabilities, kind="stable")
        return self.decision.candidates[order].tolist()

    @property
    def alternatives(self) -> list[int]:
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

    def counts(self, number: int) -> np.ndarray | None:
        """The count behind each of a candidate's terms, if the learner reports counts."""
        counts = self.decision.counts
        return None if counts is None else counts[self.decision.candidates == number].sum(axis=0)


def probability_chart(weighing: Weighing | None, height: int = 200) -> go.Figure:
    """The likeliest categories for a document, and the one that was chosen."""
    bars, is_vote, rows = go.Bar(orientation="h"), False, []
    if weighing:
        chosen, is_vote = weighing.decision.chosen, weighing.decision.unit == "votes"
        rows = [(weighing.title(n), weighing.probability(n), n == chosen) for n in weighing.ranked]
        shown = weighing.ranked[:_BARS]
        shown = shown if chosen in shown else [*shown[: _BARS - 1], chosen]
        titles = [f"✔ {weighing.title(n)}" if n == chosen else weighing.title(n) for n in shown]
        bars.update(
            x=[weighing.probability(number) for number in shown],
            y=[theme.literal(markup.clipped(title, 27)) for title in titles],
            marker_color=[weighing.colour(number) for number in shown],
            marker_opacity=[1 if number == chosen else 0.5 for number in shown],
            texttemplate="%{x:.2f}",
            textposition="outside",
            cliponaxis=False,
            hovertemplate="%{y}: %{x:.4g}<extra></extra>",
        )
    figure = theme.figure(
        bars,
        x="Share of the votes" if is_vote else "Probability",
        height=height,
        margin_t=4,
        xaxis={"range": [0, 1.2], "tickvals": [0, 0.5, 1]},
        yaxis={"range": [_BARS - 0.5, -0.5], "type": "category", "showticklabels": bool(weighing)},
        font_size=12,
        yaxis_ticksuffix=" ",
    )
    columns = ["category", "share_of_votes" if is_vote else "probability", "chosen"]
    return export.with_table(figure, pd.DataFrame(rows, columns=columns))


def reasons(weighing: Weighing, alternative: int) -> pd.DataFrame:
    """The lead of the chosen category over an alternative, part by part.

    The column ``Difference`` adds up to the lead. A word that favours a category in which its count
    is 0 does so through smoothing, and its part says so.
    """
    parts, chosen = weighing.decision.parts, weighing.decision.chosen
    ours, theirs = weighing.terms(chosen), weighing.terms(alternative)
    names, counts = [part.kind.capitalize() for part in parts], {}
    if weighing.decision.counts is not None:
        counts = {f"Count, #{k}": weighing.counts(k) for k in (chosen, alternative)}
        own, other = (np.asarray(each) for each in counts.values())
        favoured = np.where(ours > theirs, own, other)
        names = [
            _SMOOTHING if part.word and count == 0 else name
            for part, name, count in zip(parts, names, favoured, strict=True)
        ]
    unit = "Votes" if weighing.decision.unit == "votes" else "Log score"
    return pd.DataFrame(
        {
            "Part": names,
            "Word": [markup.word(part.word) if part.word else "" for part in parts],
            **counts,
            f"{unit}, #{chosen}": ours,
            f"{unit}, #{alternative}": theirs,
            "Difference": ours - theirs,
        }
    )


def verdict(weighing: Weighing, alternative: int, *, is_forced: bool = False) -> markup.Rich:
    """In a few sentences: how large the lead was, and what made it."""
    chosen, table = weighing.decision.chosen, reasons(weighing, alternative)
    ours, theirs = (
        [weighing.chip(k), f" had {_share(weighing.probability(k))}"] for k in (chosen, alternative)
    )
    whole = " of the votes" if weighing.decision.unit == "votes" else " of the probability"
    pieces = [*ours, whole, ", and ", *theirs, ". "]
    if is_forced:
        pieces.append("This fork forced the choice, whatever the learner would have drawn. ")
    elif weighing.probability(chosen) < weighing.probability(alternative):
        pieces.append("The less likely one was taken: the choice is a draw, not a maximum. ")
    for side, sign in ((chosen, 1), (alternative, -1)):
        evidence = _leads(table[table["Part"] != _SMOOTHING], sign)
        if len(evidence):
            names = [markup.word(word) if word else "the prior" for word in evidence.index[:3]]
            pieces += [f"Most for #{side}: ", markup.joined(names), ". "]
        smoothed = _leads(table[table["Part"] == _SMOOTHING], sign)
        if len(smoothed):
            more = f" and {len(smoothed) - 3} more" if len(smoothed) > 3 else ""
            pieces += [
                f"Smoothing, not evidence, adds {smoothed.sum():.2f} for #{side}: ",
                "it had never seen ",
                markup.words(smoothed.index[:3]),
                f"{more}, but a smaller category leaves more room for unseen words. ",
            ]
    return markup.joined(pieces, "")


def _leads(parts: pd.DataFrame, sign: int) -> pd.Series:
    """What each word adds for one side, the largest first. The prior's word is ""."""
    leads = sign * parts["Difference"].groupby(parts["Word"].map(str), sort=False).sum()
    return leads[leads > _NEGLIGIBLE].sort_values(ascending=False, kind="stable")


def reasons_chart(weighing: Weighing, alternative: int) -> go.Figure:
    """A waterfall from the prior, through each word, to the whole lead."""
    table = reasons(weighing, alternative)
    names = [
        f"{word} ({part.lower()})" if part in ("Target", _SMOOTHING) else str(word) or "prior"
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
    figure = theme.figure(
        waterfall,
        x=f"{unit}: ← for #{alternative}, for #{weighing.decision.chosen} →",
        height=max(200, 70 + 22 * len(values)),
        margin_t=4,
        yaxis={"tickvals": list(range(len(values))), "ticktext": labels, "autorange": "reversed"},
    )
    return export.with_table(figure, table.assign(Word=table["Word"].map(str)))


def _share(part: float) -> str:
    return "over 99.9%" if 0.999 < part < 1 else "under 0.1%" if 0 < part < 0.001 else f"{part:.1%}"
