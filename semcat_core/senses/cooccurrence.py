"""The word × word matrix that components are found in."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semcat_core.corpus.corpus import NOT_A_WORD, Corpus
from semcat_core.errors import InputError
from semcat_core.progress import Progress, silent
from semcat_core.senses.settings import FeatureSettings
from semcat_core.senses.vocabulary import clause_starts, content_lemmas

MOST_CONTEXTS = 10_000
"""Only this many of the most frequent words serve as columns."""

_PAIRS_AT_ONCE = 16_000_000
_SMOOTHING = 0.75  # Flattens the columns' frequencies, or rare ones would have the largest PMI.


class Cooccurrence(NamedTuple):
    """How often each two words are near each other. The most frequent word is first."""

    words: tuple[str, ...]
    frequencies: np.ndarray  # (words,)
    counts: sparse.csr_array  # (words, words), symmetric


def count_pairs(
    corpus: Corpus, settings: FeatureSettings, progress: Progress = silent
) -> Cooccurrence:
    """Drop all but the vocabulary, and then count within the window, inside each sentence."""
    progress(0, "Choosing the words")
    type_lemmas = content_lemmas(corpus, settings.classes, settings.stop_words)
    content = type_lemmas != NOT_A_WORD
    totals = np.bincount(type_lemmas[content], corpus.type_counts[content], len(corpus.lemmas))
    ranked = np.argsort(-totals, kind="stable")[: settings.words]
    floor = settings.floor or settings.usual_floor(totals)
    ranked = ranked[totals[ranked] >= floor]
    if len(ranked) < 3:
        raise InputError(
            f"Only {len(ranked)} content words occur {floor:,} times or more, which is "
            "too few for components. Lower the frequency floor, or use a larger corpus."
        )
    numbers = np.full(len(corpus.lemmas) + 1, -1, np.int32)
    numbers[ranked] = np.arange(len(ranked))
    type_words, starts = numbers[type_lemmas], clause_starts(corpus)
    edges = np.arange(0, starts[-1], _PAIRS_AT_ONCE // settings.window)
    firsts = np.unique(np.append(np.searchsorted(starts, edges), len(starts) - 1))
    counts = sparse.csr_array((len(ranked), len(ranked)), dtype=np.float32)
    for first, last in pairwise(firsts):
        progress(starts[first] / starts[-1], "Counting which words occur together")
        stream = type_words[corpus.tokens[starts[first] : starts[last]]]
        lengths = np.diff(starts[first : last + 1])
        counts += _pairs(stream, lengths, settings.window, len(ranked))
    words = tuple(corpus.lemmas[lemma] for lemma in ranked)
    return Cooccurrence(words, totals[ranked].astype(np.int64), (counts + counts.T).tocsr())


def _pairs(stream: np.ndarray, lengths: np.ndarray, window: int, size: int) -> sparse.csr_array:
    """Each pair once, above the diagonal, for word numbers (-1: none) in sentences of ``lengths``.

    A pair is one 32-bit key, since sorting those is several times faster than building a sparse
    matrix from repeated coordinates.
    """
    kept = stream >= 0
    sentences = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[kept]
    words, keys = stream[kept].astype(np.uint32), []
    for gap in range(1, window + 1):
        left, right = words[:-gap], words[gap:]
        key = np.minimum(left, right) * np.uint32(size) + np.maximum(left, right)
        keys.append(key[sentences[:-gap] == sentences[gap:]])
    cells, counts = np.unique(np.concatenate(keys), return_counts=True)
    rows = np.searchsorted(cells, np.arange(size + 1, dtype=np.uint32) * np.uint32(size))
    parts = counts.astype(np.float32), (cells % size).astype(np.int32), rows.astype(np.int32)
    return sparse.csr_array(parts, (size, size))


def weigh(counts: sparse.csr_array, weighting: str) -> sparse.csr_array:
    """(words, contexts): log(1 + count), or positive pointwise mutual information."""
    matrix = counts[:, :MOST_CONTEXTS].astype(np.float32)
    if weighting == "log":
        return matrix.log1p()
    columns = matrix.sum(axis=0) ** _SMOOTHING
    matrix.data /= np.repeat(matrix.sum(axis=1), np.diff(matrix.indptr))
    matrix.data *= columns.sum() / columns[matrix.indices]
    np.log(np.maximum(matrix.data, 1), out=matrix.data)
    matrix.eliminate_zeros()
    return matrix


def coherence(counts: sparse.csr_array, groups: np.ndarray) -> np.ndarray:
    """For each row of word numbers, the mean over its pairs of normalised PMI, or 0 if negative."""
    totals = counts.sum(axis=1, dtype=np.float64)
    shares, scores = totals / totals.sum(), []
    first, second = np.triu_indices(groups.shape[1], 1)
    for group in groups:
        joint = counts[group][:, group].toarray()[first, second] / totals.sum()
        met = joint > 0
        chance = (shares[group[first]] * shares[group[second]])[met]
        npmi = np.log(joint[met] / chance) / -np.log(joint[met])
        scores.append(np.maximum(npmi, 0).sum() / len(joint))
    return np.array(scores)
