"""Must-link-before constraints, and how far a dendrogram breaks them.

A filed item must meet the items of its own folder first, then those below that folder, then those that
share its parent, and so on out to the root. The tree says all that, so no pair or triple is ever listed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from arbormark.cluster.arrays import Floats, Ints, Tick, blocks, no_tick

ROOT = 0
UNFILED = -1


@dataclass(frozen=True, eq=False)
class Constraints:
    parents: Ints  # (n_folders,); the root is folder 0, with parent -1, and parents come before children
    labels: Ints  # (n_items,); each item's folder, or UNFILED

    @cached_property
    def ancestors(self) -> Ints:
        """(n_folders, n_levels): each folder, then its parent and so on; short rows repeat the root."""
        above = np.maximum(self.parents, ROOT)
        levels: list[Ints] = [np.arange(len(above))]
        while levels[-1].any():
            levels.append(above[levels[-1]])
        return np.stack(levels, axis=1)

    @cached_property
    def own_counts(self) -> Ints:
        """(n_folders,): the items directly in each folder."""
        return np.bincount(self.labels[self.labels != UNFILED], minlength=len(self.parents))

    @cached_property
    def subtree_counts(self) -> Ints:
        """(n_folders,): the items in or below each folder."""
        counts = self.own_counts.copy()
        for folder in range(len(counts) - 1, ROOT, -1):
            counts[self.parents[folder]] += counts[folder]
        return counts

    def common_folder(self, a: int, b: int) -> int:
        """The deepest folder that holds both."""
        while a != b:
            a, b = min(a, b), int(self.parents[max(a, b)])
        return a


def cluster_error(linkage: Floats, constraints: Constraints, *, tick: Tick = no_tick) -> float:
    """The sum of x - y over each filed item and each pair where one of its x-th set meets it before one
    of its y-th, with x > y. Empty sets are not numbered."""
    ranks = (_set_sizes(constraints) > 0).cumsum(axis=1)
    error = 0.0
    for folders, own, met, unmet in _meetings(linkage, constraints, tick):
        rank = ranks[folders]
        error += own @ (met * (rank * _before(unmet) - _before(rank * unmet))).sum(axis=1)
    return float(error)


def violated_share(linkage: Floats, constraints: Constraints, *, tick: Tick = no_tick) -> float:
    """The share of must-link-before triples that the dendrogram reverses; 0 if there are none."""
    sizes = _set_sizes(constraints).astype(float)
    triples = constraints.own_counts @ (sizes * _before(sizes)).sum(axis=1)
    meetings = _meetings(linkage, constraints, tick)
    violated = sum(own @ (met * _before(unmet)).sum(axis=1) for _, own, met, unmet in meetings)
    return float(violated / triples) if triples else 0.0


def leaf_runs(linkage: Floats, counted: Ints) -> tuple[Ints, Ints]:
    """Lay out the leaves as the dendrogram draws them, each `counted` (n_items,) places wide.

    Every node is then one run of places. Returns the runs' starts and ends, both (n_nodes,).
    """
    children = linkage[:, :2].astype(int).tolist()
    widths = counted.tolist()
    for left, right in children:
        widths.append(widths[left] + widths[right])
    starts = [0] * len(widths)
    for node, (left, right) in reversed(list(enumerate(children, len(counted)))):
        starts[left], starts[right] = starts[node], starts[node] + widths[left]
    return np.array(starts, np.intp), np.add(starts, widths).astype(np.intp)


def _before(by_set: Floats) -> Floats:
    """For each set, the sum over the sets that must be met earlier."""
    earlier: Floats = by_set.cumsum(axis=1) - by_set
    return earlier


def _set_sizes(constraints: Constraints) -> Ints:
    """(n_folders, n_sets): the sizes of the sets of an item in each folder, the closest set first."""
    within = np.column_stack([constraints.own_counts, constraints.subtree_counts[constraints.ancestors]])
    return np.diff(within, axis=1, prepend=1)


def _meetings(
    linkage: Floats, constraints: Constraints, tick: Tick
) -> Iterator[tuple[Ints, Floats, Floats, Floats]]:
    """Batches with one row for each side of a merge and each folder that has items on that side.

    A batch gives the folders, their items on that side and, by set (n_rows, n_sets), the items that these
    meet in the merge and the items that they have still not met after it.
    """
    filed = constraints.labels != UNFILED
    starts, ends = leaf_runs(linkage, filed.astype(np.intp))
    folder_at = constraints.labels[filed][np.argsort(starts[: len(filed)][filed])]
    pairs = linkage[:, :2].astype(np.intp)
    pairs = pairs[(ends > starts)[pairs].all(axis=1)]
    sides, others = pairs.ravel(), pairs[:, ::-1].ravel()
    first, last = np.minimum(starts[sides], starts[others]), np.maximum(ends[sides], ends[others])

    # Sorted keys of (scope, place), where a scope is a subtree or a folder's own items: bisection then
    # counts a scope's items in any run of places.
    n_folders, n_places = len(constraints.parents), len(folder_at)
    scopes = np.column_stack([np.arange(n_folders) + n_folders, constraints.ancestors]) * n_places
    keys = np.unique(scopes[folder_at] + np.arange(n_places)[:, None])

    def by_set(folders: Ints, start: Ints, end: Ints) -> Floats:
        scope = scopes[folders]
        within = keys.searchsorted(scope + end[:, None]) - keys.searchsorted(scope + start[:, None])
        return np.asarray(np.diff(within, axis=1, prepend=0), float)

    totals = _set_sizes(constraints)
    totals[:, 0] += 1
    used = np.unique(folder_at)
    for block in blocks(len(used), len(sides) * scopes.shape[1]):
        tick()
        running = np.pad(used[block, None] == folder_at, ((0, 0), (1, 0))).cumsum(axis=1)
        held = running[:, ends[sides]] - running[:, starts[sides]]
        row, side = np.nonzero(held)
        folders, other = used[block][row], others[side]
        met = by_set(folders, starts[other], ends[other])
        yield (
            folders,
            held[row, side].astype(float),
            met,
            totals[folders] - by_set(folders, first[side], last[side]),
        )
