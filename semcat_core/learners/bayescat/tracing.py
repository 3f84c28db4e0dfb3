"""The identity of every word's hard category, fast enough to ask after each document."""

import numpy as np

from semcat_core.learners.compiling import inner
from semcat_core.learners.contract import UNMET


@inner
def trace_identities(
    counts: np.ndarray,
    sizes: np.ndarray,
    identities: np.ndarray,
    guesses: np.ndarray,
    out: np.ndarray,
) -> None:
    """Fill ``out`` (targets,) as ``hard_labels`` would decide.

    ``counts`` (words, K) start with the targets, and ``sizes`` (K,) are n_k as floats.
    ``guesses`` (targets,) remembers the last answers, since checking one is cheaper than
    searching. The result does not depend on it.
    """
    for word in range(len(out)):
        guess = guesses[word]
        count = float(counts[word, guess])
        bar = count * count / max(sizes[guess], 1.0) * (1 - 1e-9)
        rivals = 0
        for k in range(len(sizes)):
            rival = float(counts[word, k])
            rivals += rival * rival > bar * sizes[k]
        if rivals > (count > 0):
            guess = guesses[word] = _strongest(counts, word, sizes)
        out[word] = identities[guess] if counts[word, guess] else UNMET


@inner
def _strongest(counts: np.ndarray, word: int, sizes: np.ndarray) -> int:
    best, label = 0.0, 0
    for k in range(len(sizes)):
        count = float(counts[word, k])
        if count and count * count / sizes[k] > best:
            best, label = count * count / sizes[k], k
    return label
