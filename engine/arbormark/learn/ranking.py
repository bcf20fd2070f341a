"""Folders in order of merit for each item, and how far to trust the first."""

from dataclasses import dataclass

import numpy as np

from arbormark.cluster.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Ranking:
    folders: Ints  # (n_items, n_shortlisted): numbers in the hierarchy, best first
    shares: Floats  # (n_items, n_shortlisted): chances, if the item belongs in some folder; 0 where barred
    confidence: Floats  # (n_items,): the chance that the first is right, all things considered
    strangeness: Floats  # (n_items,): the chance that the item belongs in none of the folders
    closest: Ints  # (n_items, n_shortlisted): the id of a filed item there that is much like it, or -1
    trusted: bool = False  # whether enough is filed to know that high confidence means what it says

    @property
    def probabilities(self) -> Floats:
        """The shares, scaled so that the first equals the confidence and all sum to one at most."""
        first, confidence = self.shares[:, :1], self.confidence[:, None]
        scale = np.minimum(
            confidence / np.maximum(first, 1e-9), (1 - confidence) / np.maximum(1 - first, 1e-9)
        )
        return np.hstack([confidence, self.shares[:, 1:] * scale])[:, : self.shares.shape[1]]

    def __getitem__(self, rows: Ints | Mask) -> Ranking:
        arrays = (self.folders, self.shares, self.confidence, self.strangeness, self.closest)
        return Ranking(*(array[rows] for array in arrays), trusted=self.trusted)  # type: ignore[arg-type,misc]

    @classmethod
    def nowhere(cls, n_items: int) -> Ranking:
        """For a tree without folders."""
        none = np.empty((n_items, 0), np.intp)
        return cls(none, none.astype(float), np.zeros(n_items), np.ones(n_items), none)
