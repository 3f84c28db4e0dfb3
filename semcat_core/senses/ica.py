"""Whitening by randomised SVD, and then FastICA.

scikit-learn's versions neither report progress nor centre a sparse matrix.
"""

from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from semcat_core.progress import Progress, silent

MOST_STEPS = 200
_TOLERANCE = 1e-3  # of 1 − |cosine| between an axis and its next step
_FREE_STEPS, _DAMPING = 10, 0.02
_SPARE_AXES, _POWER_STEPS = 30, 3
_DENSE_CELLS, _DENSE_SHARE = 40_000_000, 0.04  # where dense products are both small and faster
_NOISE = 1e-4  # Singular values below this share of the matrix's norm are rounding error.


class Rotation(NamedTuple):
    """What FastICA found."""

    axes: np.ndarray  # (components, components) orthogonal, an axis a row
    settled: np.ndarray  # (components,) whether each axis had stopped moving


def whiten(
    matrix: sparse.csr_array, count: int, random: np.random.Generator, progress: Progress = silent
) -> np.ndarray:
    """(rows, count): the principal components, uncorrelated and of variance 1.

    There are fewer columns if the centred matrix has a lower rank.
    """
    rows, columns = matrix.shape
    mean, norm = matrix.sum(axis=0) / np.float32(rows), np.linalg.norm(matrix.data)
    is_dense = rows * columns <= min(_DENSE_CELLS, matrix.nnz / _DENSE_SHARE)
    data = matrix.toarray() if is_dense else matrix
    # Multiplying by the centred matrix is multiplying by the plain one, less a correction.
    right = random.standard_normal((columns, min(count + _SPARE_AXES, columns)), np.float32)
    for step in range(_POWER_STEPS + 1):
        progress(step / (_POWER_STEPS + 1), "Reducing the matrix by SVD")
        left = data @ right - mean @ right
        if step < _POWER_STEPS:
            left = linalg.lu(left, permute_l=True, check_finite=False)[0]
        else:
            left = linalg.qr(left, mode="economic", check_finite=False)[0]
        right = data.T @ left - np.outer(mean, left.sum(axis=0))
    variances, vectors = np.linalg.eigh(right.T.astype(np.float64) @ right)
    real = np.flatnonzero(variances > (_NOISE * norm) ** 2)[::-1][:count]
    return left @ (vectors[:, real] * np.sqrt(rows)).astype(np.float32)


def fast_ica(white: np.ndarray, start: np.ndarray, progress: Progress = silent) -> Rotation:
    """Turn whitened data until its axes are as far from Gaussian as they get.

    This is Hyvärinen's symmetric fixed-point rule with the log cosh contrast, from the square
    matrix ``start``. The rule takes the sources to be independent, and where they are far from
    it, as topics are, it overshoots for ever. So an axis that turns back takes shorter steps.
    """
    axes = _orthogonal(start)
    inertia, last_move = np.zeros((len(axes), 1), np.float32), np.zeros_like(axes)
    for step in range(MOST_STEPS):
        progress(step / MOST_STEPS, f"Finding independent components, step {step + 1}")
        moved = _orthogonal(_fixed_point(white, axes) + inertia * axes)
        settled, move = 1 - np.vecdot(moved, axes) < _TOLERANCE, moved - axes
        if step >= _FREE_STEPS:
            inertia[~settled & (np.vecdot(move, last_move) < 0)] += _DAMPING
        axes, last_move = moved, move
        if settled.all():
            break
    return Rotation(axes, settled)


def _fixed_point(white: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """E[x g(w·x)] − E[g′(w·x)] w for each axis w, with g = tanh, on the same side as w."""
    squashed = np.tanh(white @ axes.T)
    slopes = 1 - np.einsum("ij,ij->j", squashed, squashed) / len(white)
    pulled = squashed.T @ white / len(white) - slopes[:, None] * axes
    return np.where(np.vecdot(pulled, axes)[:, None] < 0, -pulled, pulled)


def heavy_tail_signs(values: np.ndarray) -> np.ndarray:
    """For each column, the sign that makes its heavy tail positive."""
    return np.where((values * values * values).sum(axis=0) < 0, -1, 1).astype(values.dtype)


def _orthogonal(matrix: np.ndarray) -> np.ndarray:
    """The nearest orthogonal matrix, (M Mᵀ)^(−1/2) M, which favours no axis."""
    matrix = matrix.astype(np.float64)
    values, vectors = np.linalg.eigh(matrix @ matrix.T)
    if values[0] < 1e-10 * values[-1]:  # The slower SVD copes with a singular matrix.
        return linalg.polar(matrix)[0].astype(np.float32)
    return ((vectors / np.sqrt(values)) @ (vectors.T @ matrix)).astype(np.float32)
