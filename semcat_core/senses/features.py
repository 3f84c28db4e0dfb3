"""ICA features: each word's strength on each independent component."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semcat_core.corpus.corpus import Corpus
from semcat_core.errors import InputError
from semcat_core.progress import Progress, portion, silent
from semcat_core.senses import ica
from semcat_core.senses.cooccurrence import coherence, count_pairs, weigh
from semcat_core.senses.settings import FeatureSettings

LONGEST_LABEL = 20
_SHORTEST_LABEL, _CLIFF, _STRONG = 3, 1.3, 2 / 3
_COHERENT_WORDS = 10
_WORDS_A_COMPONENT = 5  # With fewer, ICA gives single words a component each.

Ranking = list[tuple[str, float]]
"""Words with their strengths or similarities, the most extreme first."""


class TooManyComponents(InputError):
    """The corpus has fewer independent directions than were asked for."""


@dataclass(frozen=True, eq=False)
class Features:
    """The components of a corpus, the sharpest first.

    Code counts components from 0, and users from 1. A strength is in standard deviations over
    the vocabulary, and each component's heavy tail is positive.
    """

    settings: FeatureSettings
    source: str  # the corpus's content hash
    words: tuple[str, ...]  # the most frequent first
    frequencies: np.ndarray  # (words,)
    strengths: np.ndarray  # (words, components)
    axes: np.ndarray  # (components, components): strengths @ axes are the SVD's coordinates
    coherence: np.ndarray  # (components,) how much the top words occur together, from 0 to 1
    settled: np.ndarray  # (components,) whether FastICA converged on it

    @property
    def count(self) -> int:
        """The number of components."""
        return self.strengths.shape[1]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each word's row."""
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def directions(self) -> np.ndarray:
        """(words, components): each word's vector at length 1."""
        return unit(self.strengths)

    @cached_property
    def sharpness(self) -> np.ndarray:
        """(components,): the excess kurtosis, which is large when a few words stand far out."""
        return kurtosis(self.strengths)

    @cached_property
    def svd(self) -> np.ndarray:
        """(words, components): the same words before ICA turned the axes, by falling variance."""
        coordinates = np.asfortranarray(self.strengths @ self.axes)
        return coordinates * ica.heavy_tail_signs(coordinates)

    @property
    def cautions(self) -> list[str]:
        """Reasons not to trust these components, in plain words."""
        found = []
        if unsettled := int((~self.settled).sum()):
            found.append(
                f"ICA did not converge: {unsettled} of the {self.count:,} components were still "
                f"moving after {ica.MOST_STEPS} steps, so another seed would give others in their "
                "place. Fewer components usually converge. Nearest words and senses are unaffected."
            )
        if len(self.words) < _WORDS_A_COMPONENT * self.count:
            found.append(
                f"{self.count:,} components are many for {len(self.words):,} words: expect some "
                "that stand for a single word."
            )
        return found

    def rows(self, words: Iterable[str]) -> list[int]:
        """The rows of those of the words that are in the vocabulary."""
        return [self.numbers[word] for word in words if word in self.numbers]

    def row(self, word: str) -> int:
        """The row of a word that must be in the vocabulary."""
        if word not in self.numbers:
            raise InputError(
                f"“{word}” has no features. Only the corpus's {len(self.words):,} most frequent "
                f"content words do, and each occurs {self.frequencies[-1]:,} times or more."
            )
        return self.numbers[word]

    def ranking(self, values: np.ndarray, length: int = LONGEST_LABEL) -> Ranking:
        """The words with the largest of ``values``, which has one for each word."""
        top = np.argpartition(-values, min(length, len(values) - 1))[:length]
        return [(self.words[n], float(values[n])) for n in top[np.lexsort((top, -values[top]))]]

    def pole(self, values: np.ndarray, sign: int) -> Ranking:
        """The words at the positive end of an axis, or (-1) at its negative one."""
        return [(word, sign * size) for word, size in self.ranking(sign * values) if size > 0]

    def label(self, component: int, sign: int = 1) -> Ranking:
        """A component's most responsive words, at its positive pole or (-1) its negative one."""
        return self._labels[sign][component]

    @cached_property
    def _labels(self) -> dict[int, list[Ranking]]:
        return {sign: [self.pole(axis, sign) for axis in self.strengths.T] for sign in (1, -1)}

    def profile(self, word: str) -> np.ndarray:
        """The components from the most to the least salient for a word: by absolute strength."""
        return np.argsort(-np.abs(self.strengths[self.row(word)]), kind="stable")

    def nearest(self, word: str, length: int = 10) -> Ranking:
        """The words whose features have the largest cosine with a word's."""
        ranked = self.ranking(self.directions @ self.directions[self.row(word)], length + 1)
        return [pair for pair in ranked if pair[0] != word][:length]


def fit_features(
    corpus: Corpus, settings: FeatureSettings, progress: Progress = silent
) -> Features:
    """Count, weigh, whiten and rotate."""
    words, frequencies, counts = count_pairs(corpus, settings, portion(progress, 0, 0.2))
    count = settings.count or settings.usual_count(len(words))
    _check_count(count, len(words) - 1, len(words))
    random = np.random.default_rng(settings.seed)
    matrix = weigh(counts, settings.weighting)
    white = ica.whiten(matrix, count, random, portion(progress, 0.2, 0.5))
    _check_count(settings.count or 2, white.shape[1], len(words))
    start = random.standard_normal((white.shape[1], white.shape[1]))
    axes, settled = ica.fast_ica(white, start, portion(progress, 0.5, 1))
    sources = white @ axes.T
    order = np.argsort(-kurtosis(sources), kind="stable")
    axes = (axes * ica.heavy_tail_signs(sources)[:, None])[order]
    strengths = np.asfortranarray(white @ axes.T)  # Labels read one column at a time.
    top = np.argpartition(-strengths, min(_COHERENT_WORDS, len(words) - 1), axis=0)
    coherent = coherence(counts, top[:_COHERENT_WORDS].T)
    return Features(
        settings, corpus.content_hash, words, frequencies, strengths, axes, coherent, settled[order]
    )


def label_length(label: Ranking) -> int:
    """How many of a label's words to read: up to its first cliff, or else to 2/3 of its height."""
    sizes = np.abs([strength for _, strength in label])
    if len(sizes) <= _SHORTEST_LABEL:
        return len(sizes)
    falls = sizes[_SHORTEST_LABEL - 1 : -1] / sizes[_SHORTEST_LABEL:]
    if falls.max() >= _CLIFF:  # The first, since ratios are wild where strengths are near 0.
        return _SHORTEST_LABEL + int((falls >= _CLIFF).argmax())
    return max(_SHORTEST_LABEL, int((sizes >= sizes[:_SHORTEST_LABEL].mean() * _STRONG).sum()))


def kurtosis(values: np.ndarray) -> np.ndarray:
    """The excess kurtosis of columns that have mean 0 and variance 1."""
    return np.square(np.square(values)).mean(axis=0, dtype=np.float64) - 3


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors at length 1. Zeros stay zeros."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def _check_count(count: int, most: int, words: int) -> None:
    if most < 2:
        raise TooManyComponents(
            "The corpus's words hardly differ in the company they keep, so it has no components. "
            "Use a larger corpus, with several content words in a sentence."
        )
    if count > most:
        raise TooManyComponents(
            f"{count:,} components are too many for this corpus: its {words:,} words allow "
            f"{most:,} at most. Ask for fewer, lower the frequency floor, or use a larger corpus."
        )
