"""Which branches are open, and where that puts everything. Vertical positions are in rows."""

import numpy as np

from arbormark_app.ui.dendrogram.branches import NONE, Branches, Flags, Floats, Ints

type Scores = Ints | Floats


class Layout:
    """Immutable. Whatever lies above an open node is open too; each other child of one is a row."""

    def __init__(self, branches: Branches, opened: Flags) -> None:
        self.branches = branches
        self.opened = opened
        self.shown: Flags = np.append(opened, True)[branches.parent]
        self.joints: Ints = np.flatnonzero(opened)
        closed = np.flatnonzero(self.shown & ~opened)
        self.rows: Ints = closed[np.argsort(branches.start[closed])]
        self.row_of_leaf: Ints = np.repeat(np.arange(len(self.rows)), branches.size[self.rows])
        self.first_row: Ints = self.row_of_leaf[branches.start]
        self.end_row: Ints = self.row_of_leaf[branches.start + branches.size - 1] + 1
        self.y = self._centres()

    @classmethod
    def cut(cls, branches: Branches, depth: float) -> Layout:
        """One row for each branch that crosses this depth."""
        return cls(branches, (branches.depth < depth) & (branches.size > 1))

    @classmethod
    def most_telling(cls, branches: Branches, interest: Scores, n_rows: int) -> Layout:
        """Opens the nodes of highest interest, which must never be lower in a parent than in its child."""
        return cls(branches, _best(interest, branches.size > 1, n_rows - 1))

    def expanded(self, node: int, interest: Scores, n_parts: int) -> Layout:
        """With a closed node opened into at most this many rows."""
        inside = self.branches.within(node) & (self.branches.size > 1)
        return Layout(self.branches, self.opened | _best(interest, inside, n_parts - 1))

    def collapsed(self, node: int) -> Layout:
        return Layout(self.branches, self.opened & ~self.branches.within(node))

    def revealing(self, node: int) -> Layout:
        return self if self.shown[node] else Layout(self.branches, self.opened | self.branches.above(node))

    def carried_to(self, branches: Branches) -> Layout:
        """The layout of another dendrogram whose rows come nearest to holding the same items as ours."""
        if branches is self.branches:
            return self
        leaves = self.branches.leaves_of(branches.items)
        old_rows = np.where(leaves == NONE, NONE, self.row_of_leaf[leaves])
        strays = branches.count(leaves != NONE) - branches.commonest(old_rows)[1]
        return Layout(branches, _best(strays, strays > 0, len(self.rows) - 1))

    def showing(self, node: int) -> int:
        """The node itself or, if it is hidden, the row that holds it."""
        return node if self.shown[node] else int(self.rows[self.first_row[node]])

    def _centres(self) -> Floats:
        """Each joint lies midway between its children. Every pass halves the error, however deep the tree."""
        y: Floats = (self.first_row + self.end_row) / 2
        upper, lower = self.branches.upper[self.joints], self.branches.lower[self.joints]
        y[self.joints] = self.end_row[upper]
        for _ in range(len(self.rows).bit_length() + 6):
            y[self.joints] = (y[upper] + y[lower]) / 2
        return y


def looking_ahead(branches: Branches, worth: Floats) -> Floats:
    """(n_nodes,) an interest for `most_telling`, from what each single split is worth.

    A tree often sheds stray items one by one before its next real fork. That whole run is judged by its
    worth per row, so that it opens to the fork or not at all.
    """
    n_leaves, uppers, parents = len(branches.items), branches.upper.tolist(), branches.parent.tolist()
    gains, rows = [0.0] * n_leaves + worth[n_leaves:].tolist(), [1] * len(worth)
    for node in range(n_leaves, len(worth)):
        upper = uppers[node]
        if gains[upper] > gains[node] * rows[upper]:
            gains[node], rows[node] = gains[node] + gains[upper], rows[upper] + 1
    interest = [gain / count for gain, count in zip(gains, rows, strict=True)]
    for node in reversed(range(n_leaves, branches.root)):
        interest[node] = min(interest[node], interest[parents[node]])
    return np.array(interest)


def _best(interest: Scores, among: Flags, count: int) -> Flags:
    nodes = np.flatnonzero(among)
    # A parent has a higher number than its children, so the stable sort lets it win ties.
    ranked = nodes[np.argsort(interest[nodes], kind="stable")][::-1]
    chosen = np.zeros_like(among)
    chosen[ranked[:count]] = True
    return chosen
