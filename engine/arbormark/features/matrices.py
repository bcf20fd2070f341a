"""Array helpers for grouping, sampling and ranking, which features, learning and suggesting share."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, vstack

from arbormark.cluster.arrays import Floats, Ints

_BLOCK_ROWS = 2000


def by_blocks(rows_of: Callable[[slice], csr_array], n_rows: int) -> csr_array:
    """Makes a matrix a few rows at a time, so that the steps in between take little memory."""
    starts = range(0, max(n_rows, 1), _BLOCK_ROWS)
    return csr_array(vstack([rows_of(slice(start, start + _BLOCK_ROWS)) for start in starts], format="csr"))


def ones_at(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """Counts how often each cell is named. Cells with a negative row or column are dropped."""
    kept = (rows >= 0) & (columns >= 0)
    cells = (rows[kept].astype(np.int32), columns[kept].astype(np.int32))
    return csr_array((np.ones(kept.sum(), np.float32), cells), shape)


def group_sums[Matrix: (Floats, csr_array)](vectors: Matrix, groups: Ints, n_groups: int) -> Matrix:
    """(n_groups, n_columns): the sum of each group's rows. A group of -1 is none."""
    sums: Matrix = ones_at(groups, np.arange(len(groups)), (n_groups, len(groups))) @ vectors
    return sums


def top_columns(scores: Floats, count: int) -> Ints:
    """(n_rows, count): the columns of each row's largest scores, largest first."""
    if count < scores.shape[1]:
        top = np.argpartition(scores, -count, axis=1)[:, -count:]
    else:
        top = np.broadcast_to(np.arange(scores.shape[1]), scores.shape)
    return pick(top, np.argsort(-pick(scores, top), axis=1, kind="stable"))


def pick(matrix: Floats, columns: Ints) -> Floats:
    """Each row's values at that row's columns."""
    return np.take_along_axis(matrix, columns, axis=1)


def spread_sample(n: int, most: int) -> Ints:
    """At most `most` of the numbers below `n`, evenly spaced: in reading order, a share of every folder."""
    return np.arange(n) if n <= most else np.linspace(0, n - 1, most).astype(np.intp)


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return shares
