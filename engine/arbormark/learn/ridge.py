"""Kernel ridge regression on the examples, which takes in a few more of them without a new fit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from arbormark.cluster.arrays import Floats, Tick, no_tick
from arbormark.learn.examples import Examples

PENALTY = 1.1
_BLOCK = 512


@dataclass(frozen=True)
class Solution:
    """The coefficients for some targets. With many targets, merging the parts costs more than using them."""

    targets: csr_array  # (n_targets, n_fitted): their values at the fitted examples
    fitted: Floats  # (n_targets, n_fitted): the coefficients as they would be without latecomers
    late: Floats  # (n_targets, n_latecomers)
    explained: Floats  # as in `Ridge`

    def scores(self, kernel: Floats) -> Floats:
        """(n_items, n_targets), from (n_items, n_examples)."""
        early, late = np.hsplit(kernel, [self.fitted.shape[1]])
        scores: Floats = early @ self.fitted.T
        if late.size:
            scores += (late - early @ self.explained.T) @ self.late.T
        return scores

    def merged(self) -> Floats:
        """(n_targets, n_examples)"""
        if not self.late.shape[1]:
            return self.fitted
        return np.hstack([self.fitted - self.late @ self.explained, self.late])


@dataclass(frozen=True)
class Ridge:
    """The examples that were fitted come first, and the latecomers after them."""

    examples: Examples
    inverse: Floats  # (n_fitted, n_fitted): of the penalized kernel
    explained: Floats  # (n_latecomers, n_fitted): each latecomer in terms of the fitted examples
    unexplained: Floats  # (n_latecomers, n_latecomers): the rest of their kernel, a Schur complement

    @classmethod
    def fit(cls, examples: Examples, tick: Tick = no_tick) -> Ridge:
        """The inverse grows by blocks of latecomers, which can be cancelled and leave the GIL free."""
        inverse = np.empty((len(examples), len(examples)), np.float32)
        for known in range(0, len(examples), _BLOCK):
            tick()
            end = min(known + _BLOCK, len(examples))
            block = cls._without_latecomers(examples, inverse[:known, :known]).admitting(examples, end)
            edge = -block._corner @ block.explained
            for start in range(0, known, _BLOCK):  # it is symmetric, so half of it is work enough
                stop = start + _BLOCK
                inverse[start:stop, :stop] -= block.explained[:, start:stop].T @ edge[:, :stop]
                inverse[:start, start:stop] = inverse[start:stop, :start].T
            inverse[known:end, :known], inverse[:known, known:end] = edge, edge.T
            inverse[known:end, known:end] = block._corner
        return cls._without_latecomers(examples, inverse)

    @classmethod
    def _without_latecomers(cls, examples: Examples, inverse: Floats) -> Ridge:
        return cls(examples, inverse, inverse[:0], np.empty((0, 0)))

    @property
    def n_latecomers(self) -> int:
        return len(self.explained)

    def admitting(self, examples: Examples, end: int | None = None) -> Ridge:
        """`examples` begin with ours. Those that follow, up to `end`, become latecomers."""
        known, before = len(self.inverse), self.n_latecomers
        newcomers = slice(known + before, end)
        early, late = np.hsplit(examples.kernel(newcomers), [known])
        explained = np.vstack([self.explained, early @ self.inverse])
        beside, among = np.hsplit(late - early @ explained.T, [before])
        among = (among + among.T) / 2 + np.diag(PENALTY / examples.sizes[newcomers])
        unexplained = np.block([[self.unexplained, beside.T], [beside, among]])
        return Ridge(examples, self.inverse, explained, unexplained)

    def solve(self, targets: csr_array, earlier: Solution | None = None) -> Solution:
        """For each row of (n_targets, n_examples) values.

        Filing an unsorted item only adds a latecomer, and then the bulk of an `earlier` solution still holds.
        """
        known = len(self.inverse)
        early, late = targets[:, :known], targets[:, known:].toarray()
        if earlier and early.shape == earlier.targets.shape and not (early - earlier.targets).nnz:
            fitted = earlier.fitted
        else:
            fitted = early @ self.inverse
        return Solution(early, fitted, (late - early @ self.explained.T) @ self._corner, self.explained)

    @cached_property
    def _corner(self) -> Floats:
        """The latecomers' corner of the whole inverse."""
        return np.linalg.inv(self.unexplained).astype(np.float32)
