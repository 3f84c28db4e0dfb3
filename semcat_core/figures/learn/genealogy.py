"""The particles' family tree over the recent past, and what they still disagree about."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from semcat_core.figures import documents, export, markup, theme
from semcat_core.figures.view import View
from semcat_core.learners.bayescat.reporting import Ancestry, Disagreements

_MOST_NODES = 15_000
_RIVALS = 3


@dataclass(frozen=True)
class Genealogy:
    """The distinct particles after each of a stretch of documents."""

    first: int  # the position of the first generation
    generations: list[Ancestry]

    def lineage(self, entries: np.ndarray) -> list[np.ndarray]:
        """For each generation, its entries from which these of the last one descend."""
        found = [entries]
        for generation in self.generations[:0:-1]:
            found.append(np.unique(generation.parents[found[-1]]))
        return found[::-1]

    @property
    def survivors(self) -> list[np.ndarray]:
        """For each generation, its entries that still have descendants."""
        return self.lineage(np.arange(len(self.generations[-1].copies)))


def has_particles(view: View, label: str) -> bool:
    """Whether a learner can tell its particles' ancestry."""
    if "distinct_particles" not in view.snapshot(label).diagnostics:
        return False
    return view.run.inspect(label, view.position, lambda learner: hasattr(learner, "ancestry"))


def trace(view: View, label: str, span: int) -> Genealogy:
    """Replay the latest documents one by one. Many particles get a shorter span."""
    distinct = view.snapshot(label).diagnostics["distinct_particles"]
    first = max(view.position - max(min(span, int(_MOST_NODES // distinct)), 1), 1)
    generations = [
        view.run.inspect(label, position, lambda learner: learner.ancestry())
        for position in range(first, view.position + 1)
    ]
    return Genealogy(first, generations)


def tree_chart(genealogy: Genealogy, opened: int | None = None) -> go.Figure:
    """Every hypothesis as a line that branches or ends. Those that are still alive stand out."""
    heights, last = _heights(genealogy.generations), genealogy.generations[-1]
    everyone = [np.arange(len(generation.copies)) for generation in genealogy.generations]
    layers = [
        ("Died out", everyone, theme.faded(theme.GREY, 0.45), 0.6),
        ("Has descendants", genealogy.survivors, theme.BLUE, 1.1),
        ("The particle shown", genealogy.lineage(np.array([last.reported])), theme.ORANGE, 3),
    ]
    if opened is not None and opened != last.reported:
        layers.append(("The one opened", genealogy.lineage(np.array([opened])), theme.GREEN, 3))
    traces = []
    for name, entries, colour, width in layers:
        walk = _walk(genealogy.generations, entries)
        traces.append(
            go.Scatter(
                x=[stop and genealogy.first + stop[0] for stop in walk],
                y=[stop and heights[stop[0]][stop[1]] for stop in walk],
                name=name,
                mode="lines" if len(heights) > 1 else "markers",
                hoverinfo="skip",
                line={"color": colour, "width": width},
            )
        )
    traces.append(_tips(genealogy, heights[-1], opened))
    figure = theme.figure(
        *traces,
        x="Documents read",
        y="Particles, grouped by ancestor",
        height=330,
        xaxis_tickformat=",d",
        yaxis={"range": [0, int(last.copies.sum())], "showgrid": False},
    )
    return export.with_table(figure, lambda: particle_table(genealogy))


def _tips(genealogy: Genealogy, heights: list[float], opened: int | None) -> go.Scatter:
    """A point to click at the end of each living line."""
    return go.Scatter(
        x=[genealogy.first + len(genealogy.generations) - 1] * len(heights),
        y=heights,
        customdata=list(range(len(heights))),
        mode="markers",
        marker={
            "color": theme.BLUE,
            "size": [10 if n == opened else 4 for n in range(len(heights))],
        },
        hovertemplate="Open particle %{customdata}<extra></extra>",
        showlegend=False,
    )


def size_chart(genealogy: Genealogy) -> go.Figure:
    """The effective sample size at each document of the family tree."""
    generations = genealogy.generations
    table = pd.DataFrame(
        {
            "documents": genealogy.first + np.arange(len(generations)),
            "effective_sample_size": [each.effective_size for each in generations],
        }
    )
    line = go.Scatter(x=table["documents"].tolist(), y=table["effective_sample_size"].tolist())
    figure = theme.figure(
        line,
        x="Documents read",
        y="Effective size",
        height=170,
        margin_t=6,
        xaxis_tickformat=",d",
        yaxis_range=[0, 1.08 * generations[-1].copies.sum()],
    )
    return export.with_table(figure, table)


def size_sentence(particles: int, effective: float, distinct: int) -> str:
    """What the two figures mean, with the present numbers in them."""
    share = effective / particles
    weights = "almost equal" if share > 0.9 else "uneven" if share > 0.3 else "very uneven"
    return (
        f"Effective size {effective:,.0f} means that this document left the {particles:,} "
        f"particles with {weights} weights: they count for as much as {effective:,.0f} equal ones. "
        f"{distinct:,} distinct means that after the draw they hold {distinct:,} different "
        "hypotheses, since the others are copies. Equal weights need not mean varied hypotheses."
    )


def particle_table(genealogy: Genealogy) -> pd.DataFrame:
    """Each distinct particle after each document, with its parent's number one document earlier."""
    parts = [
        pd.DataFrame({"parent": generation.parents, "copies": generation.copies})
        .reset_index(names="particle")
        .assign(documents=position, has_descendants=np.isin(range(len(generation.copies)), alive))
        for position, (generation, alive) in enumerate(
            zip(genealogy.generations, genealogy.survivors, strict=True), genealogy.first
        )
    ]
    return pd.concat(parts)[["documents", "particle", "parent", "copies", "has_descendants"]]


def _heights(generations: list[Ancestry]) -> list[list[float]]:
    """Each entry's place, with room for its copies. The parents' order keeps lines apart."""
    heights: list[list[float]] = []
    for generation in generations:
        above = np.take(heights[-1], generation.parents) if heights else generation.parents
        order = np.argsort(above, kind="stable")
        places = np.empty(len(order))
        places[order] = np.cumsum(generation.copies[order]) - generation.copies[order] / 2
        heights.append(places.tolist())
    return heights


def _walk(generations: list[Ancestry], entries: list[np.ndarray]) -> list[tuple[int, int] | None]:
    """(generation, entry) along each tree and back, since one long line draws fastest."""
    children = defaultdict(list)
    for level in range(1, len(generations)):
        parents = generations[level].parents[entries[level]]
        for parent, entry in zip(parents.tolist(), entries[level].tolist(), strict=True):
            children[level - 1, parent].append((level, entry))
    walk: list[tuple[int, int] | None] = []
    for root in entries[0].tolist():
        path = [(0, root)]
        while path:
            walk.append(path[-1])
            if children[path[-1]]:
                path.append(children[path[-1]].pop())
            else:
                path.pop()
        walk.append(None)
    return walk


def disagreements(view: View, label: str) -> Disagreements:
    """The documents that the particles have in different categories."""
    return view.run.inspect(label, view.position, lambda learner: learner.disagreements())


def disagreement_table(view: View, label: str, found: Disagreements) -> pd.DataFrame:
    """The disputed documents, latest first, with the share of the particles for each category."""
    chips, rows = {k: category.chip for k, category in view.categories(label).items()}, []
    for index, shares in zip(found.documents.tolist()[::-1], found.shares[::-1], strict=True):
        sides = [
            markup.joined([f"{shares[k]:.1%}", chips.get(k, f"#{k}")], " ")
            for k in np.argsort(-shares, kind="stable")[:_RIVALS].tolist()
            if shares[k]
        ]
        number = documents.why_link(label, index, index + 1, "now")
        rows.append((number, documents.window(view.run, index), markup.joined(sides, " · ")))
    return pd.DataFrame(rows, columns=["Document", "Words", "Share of the particles"])
