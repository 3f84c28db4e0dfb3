"""The independent components of a corpus, for scripts and notebooks."""

from collections.abc import Sequence
from typing import Any, Literal

import pandas as pd
import plotly.graph_objects as go

from semcat_core.api.inputs import Texts, corpus_from, settings_from
from semcat_core.errors import InputError
from semcat_core.figures.components import charts, tables
from semcat_core.progress import Progress, or_notebook_bar
from semcat_core.senses.cache import load_features
from semcat_core.senses.settings import FeatureSettings, Method
from semcat_core.senses.vocabulary import lemma_of


class IndependentComponents:
    """Readable axes of meaning, found by ICA in a corpus's word counts (Šimon & Hong 2007).

    Components count from 1, the sharpest first. A word's strength on one is in standard deviations
    over the vocabulary. The fit is seeded, and cached on disk.

    Args:
        corpus: A path, or a list of texts. The default is the bundled sample.
        method: ``"best"`` for SemCat's defaults, or ``"paper"`` for the published window,
            weighting and number of words. Senses are induced by the same method.
        progress: Called with a fraction and a message during long work.
        **settings: ``count``, ``weighting``, ``window``, ``floor``, ``words``, ``classes``,
            ``stop_words`` and ``seed``, as on the Components page.

    >>> texts = ["Owls hunt mice at night.", "Cooks boil soup in pots.", "Bands play loud songs."]
    >>> components = IndependentComponents(texts * 5, count=2)
    >>> components.strengths.shape
    (12, 2)
    >>> components.nearest("owls", 3)["word"].sort_values().tolist()
    ['hunt', 'mouse', 'night']
    """

    def __init__(
        self,
        corpus: Texts | None = None,
        *,
        method: Method = "best",
        progress: Progress | None = None,
        **settings: Any,
    ) -> None:
        if method not in ("best", "paper"):
            raise InputError(f"method: {method!r} is neither 'best' nor 'paper'")
        chosen = settings_from(FeatureSettings, settings).for_method(method)
        self.method = method
        with or_notebook_bar(progress) as report:
            self.corpus = corpus_from(corpus, report)
            self.features = load_features(self.corpus, chosen, report)

    def __len__(self) -> int:
        return self.features.count

    def __repr__(self) -> str:
        return f"<{len(self):,} independent components of {len(self.features.words):,} words>"

    @property
    def strengths(self) -> pd.DataFrame:
        """Every word's strength on every component: a row for each word, the commonest first."""
        words = pd.Index(self.features.words, name="word")
        numbers = pd.RangeIndex(1, len(self) + 1, name="component")
        return pd.DataFrame(self.features.strengths, words, numbers, copy=True)

    def labels(self, pole: Literal["positive", "negative"] = "positive") -> pd.DataFrame:
        """Up to 20 words at one pole of each component: component, rank, word and strength."""
        return tables.long_table(self.features, {"positive": 1, "negative": -1}[pole])

    def quality(self) -> pd.DataFrame:
        """A row for each component: its sharpness, coherence, label_length and converged."""
        return tables.quality_table(self.features)

    def profile(self, word: str) -> pd.DataFrame:
        """A word's components, from the most to the least salient: component, strength, label."""
        lemma, shown = lemma_of(self.corpus, word), tables.Components(self.features)
        strengths = self.features.strengths[self.features.row(lemma)]
        rows = [
            (n + 1, float(strengths[n]), ", ".join(shown.words(n, sign)[:5]))
            for n in self.features.profile(lemma).tolist()
            for sign in [-1 if strengths[n] < 0 else 1]
        ]
        return pd.DataFrame(rows, columns=["component", "strength", "label"])

    def nearest(self, word: str, count: int = 10) -> pd.DataFrame:
        """The words whose strengths are most like a word's: word and cosine."""
        found = self.features.nearest(lemma_of(self.corpus, word), count)
        return pd.DataFrame(found, columns=["word", "cosine"])

    def plot_poles(self, component: int) -> go.Figure:
        """The words at both ends of a component."""
        return charts.poles(self.features, self._index(component))

    def plot_scatter(self, across: int, up: int, words: Sequence[str] = ()) -> go.Figure:
        """The vocabulary on two components, with ``words`` marked."""
        axes = self._index(across), self._index(up)
        return charts.scatter(tables.Components(self.features), *axes, self._rows(words))

    def plot_dendrogram(self, words: Sequence[str]) -> go.Figure:
        """Two or more words, joined by complete linkage on their cosines."""
        return charts.word_tree(self.features, self._rows(words, fewest=2))

    def plot_axes(self, words: Sequence[str], *, svd: bool = False) -> go.Figure:
        """Some words on their five strongest components or, with ``svd``, on the unrotated axes."""
        return charts.heatmap(self.features, "SVD" if svd else "IC", self._rows(words, fewest=1), 5)

    def _index(self, component: int) -> int:
        if component not in range(1, len(self) + 1):
            raise InputError(f"there is no component {component}: they go from 1 to {len(self):,}")
        return component - 1

    def _rows(self, words: Sequence[str], fewest: int = 0) -> list[int]:
        if len(words) < fewest:
            raise InputError(f"words: give {fewest} or more")
        return [self.features.row(lemma_of(self.corpus, word)) for word in words]
