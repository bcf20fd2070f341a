"""How alike the items of groups are, within each and between two."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from arbormark.cluster.arrays import Floats
from arbormark.features.matrices import group_sums

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis


class Groups:
    """All figures are mean cosines between two different items."""

    def __init__(self, analysis: Analysis, members: Sequence[Sequence[int]]) -> None:
        self.sizes = np.array([len(ids) for ids in members], np.intp)
        self.labels = np.repeat(np.arange(len(members)), self.sizes)  # (n_items,)
        vectors = analysis.vectors([key for ids in members for key in ids])
        self.sums: Floats = group_sums(vectors, self.labels, len(members))
        with_others = np.einsum("ij,ij->i", vectors, self.sums[self.labels] - vectors)
        self.fit: Floats = with_others / np.maximum(self.sizes - 1, 1)[self.labels]  # (n_items,) in its group
        self.within = np.bincount(self.labels, self.fit, len(members)) / np.maximum(self.sizes, 1)

    def between(self, one: int, other: int) -> float:
        return float(self.sums[one] @ self.sums[other] / (self.sizes[one] * self.sizes[other]))
