"""ONETA's linear algebra: y = (XᵀX)⁻¹Xᵀd, exactly or by the paper's block approximation."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import blas, lapack

from semcat_core.progress import Progress, portion, silent

# A column of length 1 whose squared distance from the others' span is below this depends on them.
_DEPENDENT = 1e-10
# Terms in more than this share of the articles are multiplied faster as dense rows.
_DENSE_SHARE = 0.04
_DENSE_ROWS = 512


class Factor(NamedTuple):
    """The Cholesky factor of AᵀA over the linearly independent columns of A."""

    columns: np.ndarray  # (rank,) column numbers, in the factor's order
    triangle: np.ndarray  # (rank·(rank + 1)/2,) in LAPACK's rectangular full packed format


def gram(a: sparse.csr_array, progress: Progress = silent) -> np.ndarray:
    """AᵀA as a dense array in Fortran order. Only its upper triangle is complete."""
    is_frequent = np.diff(a.indptr) > _DENSE_SHARE * a.shape[1]
    rare, frequent = a[~is_frequent], a[is_frequent]
    product = (rare.T @ rare).toarray(order="F")
    for start in range(0, frequent.shape[0], _DENSE_ROWS):
        progress(start / frequent.shape[0], "Comparing the articles")
        rows = frequent[start : start + _DENSE_ROWS].toarray()
        product = blas.dsyrk(1.0, rows.T, beta=1.0, c=product, overwrite_c=True)
    return product


def factorise(a: sparse.csr_array, progress: Progress = silent) -> Factor:
    """Factorise AᵀA, for columns of length 1. Pivoting finds the columns that make it singular."""
    product = gram(a, portion(progress, 0, 0.6))
    progress(0.6, "Making the topics orthonormal")
    upper, pivots, rank, _ = lapack.dpstrf(product, tol=_DEPENDENT, overwrite_a=True)
    return Factor(pivots[:rank] - 1, lapack.dtrttf(upper[:rank, :rank])[0])


class BlockSolver:
    """X = [[A, B], [0, C]], where A holds the first ``n1`` columns and all of their terms.

    The rows are never reordered: A, B and C keep a row for every term, zero where it is not theirs.
    With ``n1`` equal to the number of columns, B and C are empty and the solution is exact.
    """

    def __init__(self, x: sparse.csc_array, n1: int, factor: Factor) -> None:
        self.n1, self.factor = n1, factor
        self.a = x[:, :n1].tocsr()
        later = x[:, n1:]
        in_a = (np.diff(self.a.indptr) > 0)[later.indices]
        self.b, self.c = _masked(later, in_a), _masked(later, ~in_a).tocsr()
        squares = self.c.power(2).sum(axis=0)
        # The Jacobi preconditioner. An empty column of C gets 0, as in the pseudo-inverse.
        self.jacobi = np.divide(1.0, squares, out=np.zeros_like(squares), where=squares > 0)

    def multiply(self, d: sparse.csr_array) -> np.ndarray:
        """Xᵀd for each row of ``d`` (texts, terms), as (texts, articles)."""
        later = (self.b.T @ d.T).T + d @ self.c
        return np.hstack([(d @ self.a).toarray(), later.toarray()])

    def solve(self, d: sparse.csr_array) -> np.ndarray:
        """y₂ = diag(‖c_j‖⁻²)Cᵀd₂ and y₁ = (AᵀA)⁻¹Aᵀ(d₁ − By₂), as (texts, articles)."""
        y2 = sparse.csr_array((d @ self.c) * self.jacobi)
        right = ((d - y2 @ self.b.T) @ self.a).toarray()
        columns, triangle = self.factor
        y1 = np.zeros_like(right)
        y1[:, columns] = lapack.dpftrs(len(columns), triangle, right[:, columns].T)[0].T
        return np.hstack([y1, y2.toarray()])


def _masked(matrix: sparse.csc_array, keep: np.ndarray) -> sparse.csc_array:
    """A copy with only the stored entries that ``keep`` marks."""
    copy = matrix.copy()
    copy.data *= keep
    copy.eliminate_zeros()
    return copy
