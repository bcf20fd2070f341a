"""A dendrogram as arrays, numbered so that every branch is one run of leaves."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arbormark.suggest.plan import Dendrogram

type Ints = NDArray[np.int64]
type Floats = NDArray[np.float64]
type Flags = NDArray[np.bool_]
NONE = -1


@dataclass(frozen=True, eq=False)
class Branches:
    """The leaves come first, from the top of the picture down; then the merges, from the lowest up.

    All arrays but `items` are `(n_nodes,)`.
    """

    items: Ints  # (n_leaves,) item ids
    upper: Ints  # the larger child, or NONE
    lower: Ints
    parent: Ints
    start: Ints  # the first leaf
    size: Ints
    depth: Floats  # how far across the picture: 0 at the root and 1 at the leaves

    @property
    def root(self) -> int:
        return len(self.size) - 1

    def is_leaf(self, node: int) -> bool:
        return node < len(self.items)

    def leaves_of(self, items: Ints) -> Ints:
        """The leaf of each item, or NONE."""
        leaf_by_id: Ints = np.full(max(self.items.max(), items.max(initial=0)) + 1, NONE)
        leaf_by_id[self.items] = np.arange(len(self.items))
        return leaf_by_id[items]

    def span(self, node: int) -> slice:
        return slice(int(self.start[node]), int(self.start[node] + self.size[node]))

    def within(self, node: int) -> Flags:
        """The node and all below it."""
        span = self.span(node)
        inside: Flags = (self.start >= span.start) & (self.start + self.size <= span.stop)
        return inside

    def above(self, node: int) -> Flags:
        span = self.span(node)
        around: Flags = (self.start <= span.start) & (self.start + self.size >= span.stop)
        around[node] = False
        return around

    def count(self, leaves: Flags) -> Ints:
        """How many of these leaves each node holds."""
        before = np.concatenate([[0], np.cumsum(leaves, dtype=np.int64)])
        counts: Ints = before[self.start + self.size] - before[self.start]
        return counts

    def commonest(self, labels: Ints) -> tuple[Ints, Ints]:
        """Each node's commonest label other than NONE, and how many of its leaves have it."""
        best: list[int] = labels.tolist()
        votes = [int(label != NONE) for label in best]
        tallies: dict[int, dict[int, int]] = {}
        n_leaves = len(best)
        for upper, lower in zip(self.upper[n_leaves:].tolist(), self.lower[n_leaves:].tolist(), strict=True):
            label, most = best[upper], votes[upper]
            # The smaller side is counted into the larger, which keeps the whole walk at n log n.
            tally = tallies.pop(upper, None) or {label: most}
            for other, count in (tallies.pop(lower, None) or {best[lower]: votes[lower]}).items():
                tally[other] = total = tally.get(other, 0) + count
                if total > most:
                    label, most = other, total
            tallies[len(best)] = tally
            best.append(label)
            votes.append(most)
        return np.array(best, np.int64), np.array(votes, np.int64)


def arrange(dendrogram: Dendrogram, present: Container[int]) -> Branches | None:
    """The dendrogram without the items that have gone since it was made; None if that leaves nothing."""
    items = [item for item in dendrogram.leaves if item in present]
    if not items:
        return None
    numbers = iter(range(len(items)))
    stand_in = [next(numbers) if item in present else NONE for item in dendrogram.leaves]
    uppers, lowers = [NONE] * len(items), [NONE] * len(items)
    sizes, heights = [1] * len(items), [0.0] * len(items)
    for left, right, height, _ in dendrogram.linkage:
        upper, lower = stand_in[left], stand_in[right]
        if NONE in (upper, lower):
            stand_in.append(max(upper, lower))
            continue
        if sizes[upper] < sizes[lower]:
            upper, lower = lower, upper
        stand_in.append(len(sizes))
        uppers.append(upper)
        lowers.append(lower)
        sizes.append(sizes[upper] + sizes[lower])
        heights.append(max(height, heights[upper], heights[lower]))

    starts, parents = [0] * len(sizes), [NONE] * len(sizes)
    for node in reversed(range(len(items), len(sizes))):
        upper, lower = uppers[node], lowers[node]
        starts[upper], starts[lower] = starts[node], starts[node] + sizes[upper]
        parents[upper] = parents[lower] = node

    leaf_order = np.argsort(starts[: len(items)])
    order = np.concatenate([leaf_order, len(items) + np.argsort(heights[len(items) :], kind="stable")])
    renumber = np.append(np.argsort(order), NONE)
    return Branches(
        items=np.array(items)[leaf_order],
        upper=renumber[uppers][order],
        lower=renumber[lowers][order],
        parent=renumber[parents][order],
        start=np.array(starts)[order],
        size=np.array(sizes)[order],
        depth=np.concatenate([np.ones(len(items)), _depths(np.array(heights)[order[len(items) :]])]),
    )


def _depths(heights: Floats) -> Floats:
    """Short texts share few words, so most merges crowd just below the top. Their rank spreads them out."""
    if not len(heights):
        return heights
    by_height = 1 - heights / heights[-1] if heights[-1] > 0 else np.zeros_like(heights)
    ranks, last = np.arange(len(heights), 0, -1), len(heights) + 1
    depths: Floats = 0.1 * by_height + 0.65 * np.log(ranks) / np.log(last) + 0.22 * (ranks - 1) / last
    return depths
