"""The filed items and folder names as a bounded set of examples to learn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from arbormark.cluster.arrays import Floats, Ints, Rows, averaging
from arbormark.features.views import Views
from arbormark.tree import Item

MOST_POOLS = 4000
LOOSE_MEANING = 0.4  # a cosine


@dataclass(frozen=True)
class Examples:
    """They say nothing of where an item lies, so moving one needs no new fit."""

    views: Views
    joined: Rows
    sizes: Floats  # (n_examples,): how many addresses each is the mean of
    squares: Floats  # (n_examples,): the mean similarity of those to themselves
    of_address: Mapping[str, int]  # copies of a link share an example, and so are left out together
    of_folder: Mapping[int, int]  # the example that a folder's name is

    @classmethod
    def none(cls, like: Views) -> Examples:
        return cls(like[:0], like[:0].joined(), np.empty(0), np.empty(0), {}, {})

    def __len__(self) -> int:
        return len(self.sizes)

    def adding(
        self,
        items: Sequence[Item],
        views: Views,
        folder_ids: Sequence[int],
        names: Views,
        most: int = MOST_POOLS,
    ) -> Examples:
        """These examples, and after them at most `most` for the items, and one for each folder's name."""
        rows, pools = _pools(items, most)
        views, sizes = views[rows], np.bincount(pools)
        mean = averaging(pools, np.ones(len(pools)), len(sizes))
        added = views.mixed(mean) + names
        joined, old = added.joined(), self.joined
        addresses = {
            items[row].url: len(self) + pool for row, pool in zip(rows.tolist(), pools.tolist(), strict=True)
        }
        return Examples(
            self.views + added,
            Rows(np.vstack([old.common, joined.common]), csr_array(vstack([old.rare, joined.rare]))),
            np.concatenate([self.sizes, sizes, np.ones(len(names))]),
            np.concatenate([self.squares, mean @ views.squares(), names.squares()]),
            {**self.of_address, **addresses},
            {**self.of_folder, **{key: row for row, key in enumerate(folder_ids, len(self) + len(sizes))}},
        )

    def kernel(self, rows: slice) -> Floats:
        """(n_rows, n_examples up to the last of them): how the regression compares examples."""
        kernel = self.joined[: rows.stop].products(self.joined[rows]).T
        kernel += self.sharpening(self.views.meaning[rows], rows.stop)
        return kernel

    def sharpening(self, meanings: Floats, end: int | None = None) -> Floats:
        """(len(meanings), n_examples up to `end`): what the regression adds to the similarities.

        With it, one close meaning counts for more than several loose ones.
        """
        cosines: Floats = meanings @ self.views.meaning[:end].T
        cosines *= cosines - np.float32(LOOSE_MEANING)
        cosines *= np.float32(self.views.weights[-1])
        return cosines


def _pools(items: Sequence[Item], most: int) -> tuple[Ints, Ints]:
    """The first item with each address, and its example. Beyond `most`, the largest folders' share some."""
    firsts = {item.url: row for row, item in reversed(list(enumerate(items)))}
    rows = np.array(sorted(firsts.values(), key=lambda row: (items[row].parent, row)), np.intp)
    parents = np.array([items[row].parent for row in rows.tolist()], np.intp)
    _, starts, folder, sizes = np.unique(parents, return_index=True, return_inverse=True, return_counts=True)
    quota = 1
    while quota < sizes.max(initial=0) and np.minimum(sizes, quota + 1).sum() <= most:
        quota += 1
    shares, places = np.minimum(sizes, quota), np.arange(len(rows)) - starts[folder]
    return rows, (shares.cumsum() - shares)[folder] + places * shares[folder] // sizes[folder]
