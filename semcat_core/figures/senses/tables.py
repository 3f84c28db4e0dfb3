"""Tables of a word's senses, with the names that a reader gave them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semcat_core.engine.names import Placement, place, sense_of
from semcat_core.figures import markup, theme
from semcat_core.figures.components.tables import Components
from semcat_core.figures.markup import plural
from semcat_core.senses.evaluation import Evaluation
from semcat_core.senses.tree import Sense, SenseTree
from semcat_core.senses.uses import Use, Uses

MOST_SHOWN = 16
"""The deepest cut that a page offers."""

_SIDE = 12  # tokens shown on each side of a use


@dataclass(frozen=True, eq=False)
class NamedSense:
    """A sense with the one number, name and colour that it has everywhere."""

    number: int  # from 1
    branch: Sense
    name: str
    keywords: list[str]

    @property
    def title(self) -> str:
        """The number and the name."""
        return f"{self.number}. {self.name}"

    @property
    def colour(self) -> str:
        """The colour, which follows the number."""
        return theme.colour(self.number - 1)

    @property
    def chip(self) -> markup.Rich:
        """The title after a dot of its colour."""
        return markup.chip(self.title, self.colour)


def place_names(tree: SenseTree, names: Mapping[str, str]) -> Placement[int]:
    """Which of the reader's names is on which branch, by node. Names follow the keywords."""
    keywords = {branch.node: tree.keywords(branch) for branch in tree.branches(MOST_SHOWN)}
    return place(names, sense_of(tree.uses.word), keywords)


def label_key(uses: Uses, use: Use) -> str:
    """The key of the true sense that a reader gave to one use."""
    return f"use:{uses.source[:16]}:{use.place}"


def stray_labels(uses: Uses, names: Mapping[str, str]) -> dict[str, str]:
    """Labels that were given at the places of these uses in another text, by their keys here.

    That may be the same text: its digest changes whenever its lemmas do.
    """
    unlabelled = {
        str(use.place): key for use in uses.items if (key := label_key(uses, use)) not in names
    }
    return {
        unlabelled[place]: sense
        for key, sense in names.items()
        if key.startswith("use:") and (place := key.rpartition(":")[2]) in unlabelled
    }


def named_senses(tree: SenseTree, count: int, names: Mapping[str, str]) -> list[NamedSense]:
    """The senses at a cut. One with no name has its keywords, after its parent's name."""
    placement, inherited = place_names(tree, names), np.full(len(tree.uses), "", object)
    for branch in tree.branches(count):
        if name := placement.text(branch.node):
            inherited[branch.members] = f"{name}: "
    found = []
    for number, branch in enumerate(tree.senses(count), 1):
        keywords = tree.keywords(branch)
        usual = inherited[branch.members[0]] + (", ".join(keywords[:3]) or "no context")
        found.append(NamedSense(number, branch, placement.text(branch.node) or usual, keywords))
    return found


def named_cut(tree: SenseTree, names: Mapping[str, str]) -> int:
    """The first cut that shows the finest sense that the reader has named, or 0."""
    placed = place_names(tree, names).placed
    branches = enumerate(tree.branches(MOST_SHOWN))
    return max((2 + index // 2 for index, branch in branches if branch.node in placed), default=0)


def in_context(use: Use) -> markup.Rich:
    """A use, marked, among the words around it."""
    before, after = use.written[0].split(), use.written[2].split()
    left = ["…", *before[-_SIDE:]] if len(before) > _SIDE else before
    right = [*after[:_SIDE], "…"] if len(after) > _SIDE else after
    return markup.joined([*left, markup.marked(use.written[1]), *right], " ")


def typical(tree: SenseTree, sense: NamedSense, count: int) -> list[markup.Rich]:
    """The uses nearest the middle of a sense, one from each sentence."""
    found: dict[str, Use] = {}
    for member in sense.branch.members[: 10 * count]:
        use = tree.uses.items[member]
        found.setdefault(" ".join(use.written).strip(), use)
    return [in_context(use) for use in list(found.values())[:count]]


def telling_components(tree: SenseTree, sense: NamedSense, shown: Components) -> markup.Rich:
    """The components on which a sense's contexts exceed the others' most."""
    contrast = tree.contrast(sense.branch)
    top = [n for n in np.argsort(-contrast, kind="stable")[:3] if contrast[n] > contrast.max() / 3]
    # The paper's features are not those of the Components page, so they get no link to it.
    show = shown.link if tree.method == "best" else shown.title
    return markup.joined((show(int(component)) for component in top), "; ")


def summary(tree: SenseTree, senses: Sequence[NamedSense], shown: Components) -> pd.DataFrame:
    """A row for each sense."""
    return pd.DataFrame(
        {
            "Sense": sense.chip,
            "Uses": len(sense.branch.members),
            "Context words": markup.words(sense.keywords[:6]),
            "Components": telling_components(tree, sense, shown),
            "Typical use": typical(tree, sense, 1)[0],
        }
        for sense in senses
    )


def listing(tree: SenseTree, senses: Sequence[NamedSense]) -> pd.DataFrame:
    """A row for each use, the most typical of each sense first."""
    rows = [
        (sense.chip, use.sense, in_context(use))
        for sense in senses
        for use in (tree.uses.items[member] for member in sense.branch.members)
    ]
    table = pd.DataFrame(rows, columns=["Sense", "True sense", "Use"])
    return table if tree.uses.sense_count else table.drop(columns="True sense")


def use_table(tree: SenseTree, senses: Sequence[NamedSense]) -> pd.DataFrame:
    """A row of plain data for each use, in the order of the text, with its whole sentence."""
    clusters = tree.cut(len(senses))
    table = pd.DataFrame(
        {
            "word": tree.uses.word,
            "cluster": clusters + 1,
            "name": [senses[cluster].name for cluster in clusters],
            "text": [" ".join(use.written).strip() for use in tree.uses.items],
        }
    )
    return table.assign(sense=tree.uses.senses) if tree.uses.sense_count else table


def account(tree: SenseTree) -> str:
    """In a few sentences: how many uses there are, and how many senses they suggest."""
    uses, empty = tree.uses, int((~tree.contexts.any(axis=1)).sum())
    said = f"{plural(len(uses), 'use')} of “{uses.word}”"
    if uses.total > len(uses):
        said = f"A seeded sample of {len(uses):,} of the {uses.total:,} uses of “{uses.word}”"
    if empty:
        said += f" ({empty:,} with no known word nearby, so their sense is a guess)"
    if tree.suggested == 1:
        return f"{said}. Suggested: 1 sense, since its main branches are small or much alike."
    return f"{said}. Suggested: {tree.suggested} senses."


def verdict(evaluation: Evaluation) -> str:
    """In a sentence, how well the clusters match the true senses."""
    ari, labelled = f"ARI {evaluation.ari:z.2f}", int(evaluation.table.to_numpy().sum())
    passed = "The clusters differ in their majority sense, which is the paper's test"
    return {
        "failed": "Induction failed: every cluster's majority sense is "
        f"“{evaluation.majority.iloc[0]}”.",
        "poor": f"{passed}, but they hardly match the true senses: {ari}, where chance gives 0.",
        "uncertain": f"{passed}, but on {labelled:,} labelled uses that could be chance "
        f"(p = {evaluation.p_value:.2f}). Label more.",
        "partial": f"{passed}, and they partly match the true senses: {ari} of a possible 1.",
        "succeeded": f"Induction succeeded: the clusters match the true senses with {ari}.",
    }[evaluation.outcome]


def confusion(evaluation: Evaluation, senses: Sequence[NamedSense]) -> pd.DataFrame:
    """The paper's table of clusters by true senses, with each cluster's majority sense."""
    counts = evaluation.table.rename(columns="“{}”".format).rename_axis(columns=None)
    counts.insert(0, "Cluster", [senses[cluster].chip for cluster in counts.index])
    return counts.assign(**{"Majority sense": evaluation.majority})
