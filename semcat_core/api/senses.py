"""The senses of one word, for scripts and notebooks."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go

from semcat_core.api.components import IndependentComponents
from semcat_core.api.inputs import table_from
from semcat_core.corpus.language.tokens import word_key
from semcat_core.errors import InputError
from semcat_core.figures.senses import charts, tables
from semcat_core.progress import Progress, or_notebook_bar
from semcat_core.senses.evaluation import Evaluation, evaluate_senses, score_by_count
from semcat_core.senses.induction import induce_senses
from semcat_core.senses.uses import Uses, find_uses, pseudo_word, read_uses


class WordSenses:
    """A word's uses, clustered into a tree by their contexts. A cut through it gives senses.

    Every method that takes ``count`` cuts the tree into that many senses, numbered from 1. The
    default is the true number if the uses are labelled, and ``suggested`` if they are not.

    Args:
        components: The features that describe the contexts. Their method is used here too.
        word: A word of the components' corpus; a pair of words, to merge into a pseudo-word whose
            true senses they are; or a word of the table ``uses``.
        uses: A file or a DataFrame with the columns word, position, text and perhaps sense, whose
            uses are taken in place of the corpus's. ``position`` counts tokens from 0.
        progress: Called with a fraction and a message during long work.

    >>> texts = [
    ...     f"The bat {verb} the {noun}."
    ...     for verbs, nouns in [("hunts eats", "moth beetle"), ("hits strikes", "ball wicket")]
    ...     for verb in verbs.split()
    ...     for noun in nouns.split()
    ... ]
    >>> senses = WordSenses(IndependentComponents(texts * 3, count=4), "bat")
    >>> senses.senses(2)["uses"].tolist()
    [12, 12]
    """

    def __init__(
        self,
        components: IndependentComponents,
        word: str | tuple[str, str],
        uses: Path | str | pd.DataFrame | None = None,
        progress: Progress | None = None,
    ) -> None:
        corpus, classes = components.corpus, components.features.settings.classes
        if not isinstance(word, str):
            found = pseudo_word(corpus, *word, classes)
        elif uses is None:
            found = find_uses(corpus, word, classes)
        else:
            by_word = read_uses(table_from(uses, "uses"), corpus.language)
            if (key := word_key(word, corpus.language)) not in by_word:
                raise InputError(f"uses: has no row for {word!r}")
            found = by_word[key]
        self.components = components
        with or_notebook_bar(progress) as report:
            self.tree = induce_senses(components.features, found, components.method, report)

    def __repr__(self) -> str:
        return f"<{tables.account(self.tree)}>"

    @property
    def suggested(self) -> int:
        """The number of clearly different senses, from 1 to 8. It is a hint."""
        return self.tree.suggested

    def senses(self, count: int | None = None) -> pd.DataFrame:
        """A row for each sense: cluster, uses, its ten most telling keywords and a typical_use."""
        rows = [
            (
                sense.number,
                len(sense.branch.members),
                ", ".join(sense.keywords[:10]),
                " ".join(self.tree.uses.items[sense.branch.members[0]].written).strip(),
            )
            for sense in self._cut(count)
        ]
        return pd.DataFrame(rows, columns=["cluster", "uses", "keywords", "typical_use"])

    def uses(self, count: int | None = None) -> pd.DataFrame:
        """A row for each use, in order: word, cluster, name, text and, if known, its true sense."""
        return tables.use_table(self.tree, self._cut(count))

    def evaluate(self, count: int | None = None) -> Evaluation:
        """The scores against the true senses: ``ari``, ``v_measure``, ``table`` and more."""
        clusters = self.tree.cut(len(self._cut(count))) + 1
        return evaluate_senses(clusters, self._labelled().senses)

    def plot_tree(self, count: int | None = None) -> go.Figure:
        """The top of the tree, with the cut."""
        return charts.tree_chart(self.tree, self._cut(count))

    def plot_uses(self, count: int | None = None) -> go.Figure:
        """Every use as a point, coloured by its sense."""
        return charts.use_map(self.tree, self._cut(count))

    def plot_scores(self, counts: Sequence[int], progress: Progress | None = None) -> go.Figure:
        """The scores against the number of components, each of which is fitted afresh."""
        corpus, settings = self.components.corpus, self.components.features.settings
        uses, method = self._labelled(), self.tree.method
        with or_notebook_bar(progress) as report:
            return charts.curve(score_by_count(corpus, settings, uses, method, counts, report))

    def _cut(self, count: int | None) -> list[tables.NamedSense]:
        if count is not None and count not in range(1, self.tree.most_senses + 1):
            raise InputError(f"count: {count} is not from 1 to {self.tree.most_senses:,}")
        count = count or self.tree.uses.sense_count or self.suggested
        return tables.named_senses(self.tree, count, {})

    def _labelled(self) -> Uses:
        if self.tree.uses.sense_count < 2:
            raise InputError("Scores need two or more true senses: give labelled uses, or a pair.")
        return self.tree.uses
