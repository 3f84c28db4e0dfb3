"""Which words are joined: each keeps its k strongest edges, and an edge serves both its ends."""

from typing import NamedTuple

import numpy as np

from semcat_core.learners.compiling import inner, kernel


class Nearest(NamedTuple):
    """Each word's most similar words, the strongest first. Ties go to the lower word number."""

    words: np.ndarray  # (targets, count), padded with -1
    cosines: np.ndarray  # (targets, count), padded with 0


class Cutoffs(NamedTuple):
    """The k-th strongest edge of each word. It settles which edges the word keeps."""

    words: np.ndarray  # (targets,), -1 for a word with fewer than k edges to choose from
    cosines: np.ndarray  # (targets,), 0 likewise


def nearest(dots: np.ndarray, scales: np.ndarray, count: int) -> Nearest:
    """The ``count`` most similar words of every word."""
    found = Nearest(np.empty((len(scales), count), np.int64), np.empty((len(scales), count)))
    _find_all(dots, scales, *found)
    return found


@kernel
def _find_all(dots: np.ndarray, scales: np.ndarray, words: np.ndarray, cosines: np.ndarray) -> None:
    for word in range(len(scales)):
        _find(dots, scales, word, words[word], cosines[word])


@inner
def _find(
    dots: np.ndarray, scales: np.ndarray, word: int, words: np.ndarray, cosines: np.ndarray
) -> None:
    """Fill ``words`` and ``cosines``, both (count,), with one word's strongest edges."""
    last = len(words) - 1
    for place in range(last + 1):
        words[place], cosines[place] = -1, 0.0
    scale, weakest = scales[word], 0.0
    for other in range(len(scales) if scale > 0 else 0):
        cosine = dots[word, other] * (scale * scales[other])
        if cosine > weakest and other != word:
            place = last
            while place > 0 and cosines[place - 1] < cosine:
                words[place], cosines[place] = words[place - 1], cosines[place - 1]
                place -= 1
            words[place], cosines[place] = other, cosine
            weakest = cosines[last]


@inner
def _kept(cosine: float, other: int, cutoff: float, cutoff_word: int) -> bool:
    return cosine > cutoff or (cosine == cutoff and other <= cutoff_word)


@inner
def note_keepers(
    dots: np.ndarray, scales: np.ndarray, cutoffs: Cutoffs, word: int, keepers: np.ndarray
) -> None:
    """Mark in ``keepers``, (targets,), the words that keep their edge to this one."""
    words, cosines = cutoffs
    for other in range(len(scales)):
        cosine = dots[word, other] * (scales[word] * scales[other])
        keepers[other] = _kept(cosine, word, cosines[other], words[other])


@inner
def mend_cutoffs(
    dots: np.ndarray,
    scales: np.ndarray,
    cutoffs: Cutoffs,
    word: int,
    keepers: np.ndarray,
    found: np.ndarray,
    strengths: np.ndarray,
) -> None:
    """Put the cutoffs right after one word's vector has changed.

    ``keepers`` was noted before the change. Another word's cutoff moves only if the edge to this
    one was that cutoff, or has crossed it. ``found`` and ``strengths`` are (k,) of scratch space.
    """
    words, cosines = cutoffs
    for other in range(len(scales)):
        cosine = dots[word, other] * (scales[word] * scales[other])
        crossed = keepers[other] != _kept(cosine, word, cosines[other], words[other])
        if crossed or other == word or words[other] == word:
            _find(dots, scales, other, found, strengths)
            words[other], cosines[other] = found[-1], strengths[-1]


@inner
def list_edges(
    dots: np.ndarray,
    scales: np.ndarray,
    cutoffs: Cutoffs,
    word: int,
    found: np.ndarray,
    strengths: np.ndarray,
) -> int:
    """Write a word's neighbours and cosines to the start of two (targets,) arrays; count them."""
    words, cosines = cutoffs
    count = 0
    for other in range(len(scales)):
        cosine = dots[word, other] * (scales[word] * scales[other])
        ours = _kept(cosine, other, cosines[word], words[word])
        if (ours or _kept(cosine, word, cosines[other], words[other])) and other != word:
            found[count], strengths[count] = other, cosine
            count += 1
    return count
