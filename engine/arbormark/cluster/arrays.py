"""Array types, the scaling of dense and sparse rows, and rows arranged for fast dot products."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

type Floats = NDArray[Any]
type Ints = NDArray[np.integer[Any]]
type Mask = NDArray[np.bool_]
type Vectors = Floats | csr_array
type Tick = Callable[[], None]  # called often during long work; it raises to cancel

# A column that is filled in more than this share of the rows is faster in BLAS than in a sparse product.
DENSE_SHARE = 0.05
BLOCK_CELLS = 2_000_000
ROUNDING = 1e-6  # float32 similarities closer than this share are ties


def no_tick() -> None:
    """For callers that never cancel."""


def blocks(n_rows: int, width: int) -> Iterator[slice]:
    """Runs of rows that, at this width, make an array of bounded size."""
    step = max(1, BLOCK_CELLS // max(1, width))
    return (slice(start, start + step) for start in range(0, n_rows, step))


def dense(matrix: Any) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else np.asarray(matrix.toarray())


def row_lengths(matrix: Floats | csr_array) -> Floats:
    if isinstance(matrix, np.ndarray):
        squares = np.vecdot(matrix, matrix)
    else:
        squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape).sum(axis=1)
    lengths: Floats = np.sqrt(squares)
    return lengths


def scale_rows[Matrix: (Floats, csr_array)](matrix: Matrix, factors: Floats) -> Matrix:
    if isinstance(matrix, np.ndarray):
        scaled: Floats = matrix * factors.astype(matrix.dtype)[:, None]
        return scaled
    return with_values(matrix, matrix.data * np.repeat(factors.astype(matrix.dtype), np.diff(matrix.indptr)))


def scale_columns(matrix: csr_array, factors: Floats) -> csr_array:
    return with_values(matrix, matrix.data * factors.astype(matrix.dtype)[matrix.indices])


def with_values(matrix: csr_array, values: Floats) -> csr_array:
    """Other values in the same cells. SciPy sorts cells in place, so the two must not share them."""
    return csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)


def unit_rows[Matrix: (Floats, csr_array)](matrix: Matrix) -> Matrix:
    """Rows of length one. Zero rows stay zero."""
    return scale_rows(matrix, 1 / np.maximum(row_lengths(matrix), 1e-6))


def averaging(groups: Ints, sizes: Floats, n_groups: int) -> csr_array:
    """The (n_groups, n_rows) matrix that takes the mean of each group's rows, weighted by `sizes`."""
    shares = sizes / np.bincount(groups, sizes, n_groups)[groups]
    cells = (groups, np.arange(len(groups)))
    return csr_array((shares.astype(np.float32), cells), shape=(n_groups, len(groups)))


@dataclass(frozen=True)
class Rows:
    """Vectors with their common columns stored densely and their rare ones sparsely.

    Good only for products between different rows: a column that a single row uses is dropped.
    """

    common: Floats
    rare: csr_array

    @classmethod
    def of(cls, vectors: Vectors) -> Rows:
        if isinstance(vectors, np.ndarray):
            no_columns = csr_array((len(vectors), 0), dtype=np.float32)
            return cls(np.ascontiguousarray(vectors, np.float32), no_columns)
        vectors = vectors.astype(np.float32, copy=False)
        uses = np.bincount(vectors.indices, minlength=vectors.shape[1])
        is_common = uses > max(1, DENSE_SHARE * vectors.shape[0])
        common, rare = np.flatnonzero(is_common), np.flatnonzero(~is_common & (uses > 1))
        return cls(dense(vectors[:, common]), vectors[:, rare])

    def __len__(self) -> int:
        return len(self.common)

    def __getitem__(self, rows: Ints | slice) -> Rows:
        return Rows(self.common[rows], self.rare[np.arange(len(self))[rows]])

    def mixed(self, shares: csr_array) -> Rows:
        """`shares @ self`"""
        return Rows(shares @ self.common, shares @ self.rare)

    def products(self, other: Rows) -> Floats:
        """(len(self), len(other))"""
        products: Floats = self.common @ other.common.T
        if self.rare.nnz:
            products += (self.rare @ other._rare_by_column).toarray()
        return products

    def pair_products(self, one: Ints, other: Ints) -> Floats:
        """The product of each row in `one` with its counterpart in `other`."""
        products = np.empty(len(one), np.float32)
        for block in blocks(len(one), 32 * self.common.shape[1]):  # small enough to stay in the cache
            products[block] = np.vecdot(self.common[one[block]], self.common[other[block]])
        if self.rare.nnz:
            for block in blocks(len(one), self.rare.nnz // len(self)):
                products[block] += self.rare[one[block]].multiply(self.rare[other[block]]).sum(axis=1)
        return products

    @cached_property
    def _rare_by_column(self) -> csr_array:
        return self.rare.T.tocsr()
