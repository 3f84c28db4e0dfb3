"""Whether a word is one concept or several, by every model of a run."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from semcat_core.figures import markup
from semcat_core.figures.components.tables import Components
from semcat_core.figures.senses.tables import NamedSense
from semcat_core.figures.view import View
from semcat_core.senses.tree import SenseTree

LEAST_SHARE = 0.15
"""A category counts as one of a word's concepts if it has this share of the word."""

_STRONG = 0.5  # of the strength of a word's first component


def verdicts(
    view: View, shown: Components, lemma: str, tree: SenseTree, senses: Sequence[NamedSense]
) -> pd.DataFrame:
    """A row for each learner, for the components and for the senses: what each makes of a word."""
    word, stream, rows = tree.uses.word, view.run.documents, []
    for label in view.run.labels:
        if word in stream.target_numbers:
            weights = view.snapshot(label).weights[stream.target_numbers[word]]
            count, which = _categories(view, label, weights)
            forced = count and not view.run.tracks[label].settings.soft
            rows.append((view.title(label), "1, by design" if forced else count, which))
        elif lemma in stream.context_words:
            weights = view.snapshot(label).features[:, stream.context_words.index(lemma)]
            title = f"{view.title(label)}, as a context word"
            rows.append((title, *_categories(view, label, weights)))
    if lemma in shown.features.numbers:
        strengths = shown.features.strengths[shown.features.row(lemma)]
        top = [n for n in np.argsort(-strengths)[:5] if strengths[n] >= _STRONG * strengths.max()]
        links = (_noted(shown.link(int(n)), f"{strengths[n]:.1f}") for n in top)
        rows.append(("ICA components", f"{len(top)} strong", markup.joined(links, "; ")))
    shares = (_noted(s.chip, f"{len(s.branch.members) / len(tree.uses):.0%}") for s in senses)
    rows.append(("Sense induction", f"{tree.suggested} suggested", markup.joined(shares, "; ")))
    return pd.DataFrame(rows, columns=["Model", "Concepts", "Which"])


def _categories(view: View, label: str, weights: np.ndarray) -> tuple[str, object]:
    """How many of a learner's categories have much of a word, and which."""
    categories = view.categories(label)
    weights = weights * np.isin(np.arange(len(weights)), list(categories))
    if not weights.any():
        return "", "It has not met the word yet. Press To the end."
    shares = weights / weights.sum()
    count = max(int((shares >= LEAST_SHARE).sum()), 1)
    top = np.argsort(-shares, kind="stable")[:count]
    pieces = (_noted(categories[number].chip, f"{shares[number]:.0%}") for number in top)
    return str(count), markup.joined(pieces, "; ")


def filing(view: View, tree: SenseTree, senses: Sequence[NamedSense]) -> pd.DataFrame:
    """For each sense, where each learner that files single mentions has put most of its uses."""
    origins, rows = view.run.documents.origins[: view.position], []
    for label in view.run.labels:
        filed = view.snapshot(label).assignments
        if not view.run.tracks[label].settings.soft or not len(filed):
            continue
        for sense in senses:
            places = [tree.uses.items[member].place for member in sense.branch.members]
            if len(own := filed[np.isin(origins, places)]):
                counts, categories = np.bincount(own), view.categories(label)
                if category := categories.get(int(counts.argmax())):
                    share = float(counts.max() / len(own))
                    rows.append((view.title(label), sense.chip, len(own), category.chip, share))
    return pd.DataFrame(rows, columns=["Learner", "Sense", "Uses read", "Mostly in", "Share"])


def _noted(piece: object, note: str) -> markup.Rich:
    return markup.joined([piece, f"({note})"], " ")
