"""Each word's home on the map, towards which its island drifts.

Homes are the same for every learner, so like words lie in the same corner of every map.
"""

import numpy as np
from scipy import sparse

from semcat_core.corpus.documents import Documents
from semcat_core.engine.central_words import word_vectors

_DIMENSIONS, _ITERATIONS = 32, 3
_OWN_SHARE = 0.1  # of a word's vector, beside the mean of its gold class


def homes(documents: Documents, classes: np.ndarray) -> np.ndarray:
    """(targets, 2): evenly spread points in the unit square, with similar words close together.

    ``classes`` (targets,) numbers each word's gold class, or is negative. A class stays together.
    """
    points = _reduced(word_vectors(documents, len(documents)))
    for number in np.unique(classes[classes >= 0]):
        members = classes == number
        points[members] = points[members].mean(axis=0) + _OWN_SHARE * points[members]
    places = np.zeros((len(points), 2))
    # Halve the words along their first principal axis, and their box along its longer side.
    pending = [(np.arange(len(points)), np.zeros(2), np.ones(2))]
    while pending:
        words, corner, size = pending.pop()
        if len(words) < 4:
            places[words] = corner + size * (np.arange(len(words))[:, None] + 0.5) / len(words)
            continue
        centred = points[words] - points[words].mean(axis=0)
        axis = np.linalg.eigh(centred.T @ centred)[1][:, -1]
        axis *= np.sign(axis[np.abs(axis).argmax()])
        words = words[np.argsort((centred @ axis).round(9), kind="stable")]
        half, side = len(words) // 2, np.eye(2)[size.argmax()]
        cut = size * side * half / len(words)
        pending.append((words[:half], corner, size * (1 - side) + cut))
        pending.append((words[half:], corner + cut, size - cut))
    return places


def _reduced(vectors: sparse.csr_array) -> np.ndarray:
    """Unit rows in the span of the leading singular vectors, found by subspace iteration."""
    words = vectors.shape[0]
    basis = np.random.default_rng(0).normal(size=(words, min(_DIMENSIONS, words)))
    for _ in range(_ITERATIONS):
        basis = np.linalg.qr(vectors @ (vectors.T @ basis))[0]
    return basis / np.maximum(np.linalg.norm(basis, axis=1, keepdims=True), 1e-12)
