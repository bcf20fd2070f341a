"""What speaks for each folder that an item might go to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from arbormark.cluster.arrays import Floats, Ints, Mask, Tick, blocks, no_tick, row_lengths, scale_rows
from arbormark.features.matrices import ones_at, pick, top_columns
from arbormark.features.views import Views
from arbormark.learn.hierarchy import TOP, Hierarchy
from arbormark.learn.ridge import Ridge, Solution
from arbormark.tree import Item

CLUES = (
    "ridge",  # the folder's score by kernel ridge regression
    "family",  # the scores of all folders below its parent
    "centroid",  # the cosine to the mean of its items
    "nearest",  # the similarity to the closest of them
    "name_meaning",
    "name_spelling",  # how much of its name the item spells out
    "ancestor_names",
    "size",
    "empty",
    "container",  # it holds folders only
    "single",
    "coherence",  # how alike its items are
    "ridge_by_size",  # each of these counts differently in a large folder
    "nearest_by_size",
    "coherence_by_size",
    "ridge_squared",
    "nearest_squared",
)
SHORTLIST = 16
_NEIGHBOURS = 24
_MUCH_ALIKE = 0.15


@dataclass(frozen=True)
class Evidence:
    folders: Ints  # (n_items, n_shortlisted): the folders with the best ridge scores
    clues: Floats  # (n_items, n_shortlisted, n_clues)
    closest: Ints  # (n_items, n_shortlisted): the id of the folder's closest item, or -1 if none is near
    barred: Mask  # (n_items, n_shortlisted): rejected, and listed only for want of others


class Witness:
    """Weighs items against the examples, given where the filed items lie now."""

    def __init__(
        self, ridge: Ridge, hierarchy: Hierarchy, filed: Sequence[Item], earlier: Solution | None
    ) -> None:
        examples = self._examples = ridge.examples
        self._ridge, self._hierarchy = ridge, hierarchy
        shape = (len(examples), len(hierarchy))
        rows = np.array([examples.of_address.get(item.url, -1) for item in filed], np.intp)
        labels = hierarchy.labels(filed)
        self._members = ones_at(rows, labels, shape)  # how many items each example has in each folder
        self._folder_of, self._item_of = np.full((2, shape[0] + 1), -1)  # the last stands for no example
        self._folder_of[rows], self._item_of[rows] = labels, [item.id for item in filed]
        self._name_rows = np.array([0, *(examples.of_folder[folder.id] for folder in hierarchy.targets)])
        names = examples.views[self._name_rows]
        self._name_meanings, self._name_grams = names.meaning, csr_array((names.grams**2).T)

        named = ones_at(self._name_rows[1:], np.arange(1, len(hierarchy)), shape)
        shares = scale_rows(self._members, 1 / examples.sizes).minimum(1)
        self.solution = ridge.solve(csr_array((shares + named).T), earlier)
        self._sizes = self._members.sum(axis=0)
        sums = examples.joined.mixed(csr_array(self._members.T))
        self._squares = row_lengths(sums.common) ** 2 + row_lengths(sums.rare) ** 2
        self._diagonals = (self._members * self._members).T @ (examples.squares / examples.sizes)

    def weigh(
        self, views: Views, left_out: Ints, barred: csr_array, wanted: Ints, tick: Tick = no_tick
    ) -> Evidence:
        """For each row of `views`: an example to leave it out of, and a folder to list in any case, or -1.

        `barred` is (n_items, n_folders).
        """
        parts = []
        for block in list(blocks(len(views), len(self._examples))) or [slice(0, 0)]:
            tick()
            parts.append(self._weigh(views[block], left_out[block], barred[block], wanted[block]))
        return Evidence(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))

    def _weigh(
        self, views: Views, left_out: Ints, barred: csr_array, wanted: Ints
    ) -> tuple[Ints, Floats, Ints, Mask]:
        lineage, parents = self._hierarchy.lineage, self._hierarchy.parents
        similarity, own_square = views.joined().products(self._examples.joined), views.squares()
        ridge, remaining = self._scores(similarity, views.meaning, left_out, own_square)
        is_barred = barred.toarray() > 0
        folders = _shortlist(np.where(is_barred, -np.inf, ridge), wanted)

        # Take the left-out item out of its folder's statistics too.
        leaving = (left_out >= 0) / self._examples.sizes[left_out]
        gone = pick(scale_rows(self._members[left_out], leaving).toarray(), folders)
        totals = pick(similarity @ self._members, folders) - gone * remaining[:, None]
        sizes, gone_square = self._sizes[folders] - gone, gone**2 * own_square[:, None]
        squares = np.maximum(self._squares[folders] - 2 * gone * totals - gone_square, 0)
        pairs = squares - (self._diagonals[folders] - gone_square)

        nearest, closest = self._nearest(similarity, folders)
        names = similarity[:, self._name_rows]
        spelled = (views.grams > 0).astype(np.float32) @ self._name_grams
        # Held to the range in which their squares were fitted.
        score, nearest = pick(ridge, folders).clip(max=0.9), nearest.clip(max=0.7)
        size, coherence = np.log1p(sizes.clip(max=100)), (pairs + 0.3) / (sizes * (sizes - 1) + 2)
        clues = (
            score,
            pick(ridge @ lineage, np.where(parents[folders] == TOP, folders, parents[folders])),
            totals / np.maximum(np.sqrt(squares), 0.5),
            nearest,
            pick(views.meaning @ self._name_meanings.T, folders),
            pick(spelled.toarray(), folders),
            pick(names @ lineage.T - names, folders),
            size,
            sizes < 0.5,
            (sizes < 0.5) & np.isin(folders, parents),
            sizes.round() == 1,
            coherence,
            *(clue * size for clue in (score, nearest, coherence)),
            score**2,
            nearest**2,
        )
        return folders, np.stack(clues, axis=2, dtype=np.float32), closest, pick(is_barred, folders)

    def _scores(
        self, similarity: Floats, meanings: Floats, left_out: Ints, own_square: Floats
    ) -> tuple[Floats, Floats]:
        """(n_items, n_folders) scores without the left-out items, and what remains of their examples.

        The similarity to a left-out example becomes that to the others in its pool. Where there are none,
        the scores are exactly those of a fit without that example.
        """
        remaining = np.zeros(len(left_out), np.float32)
        rows = np.flatnonzero(left_out >= 0)
        sizes = self._examples.sizes[left_out[rows]]
        others = (sizes * similarity[rows, left_out[rows]] - own_square[rows]) / np.maximum(sizes - 1, 1)
        similarity[rows, left_out[rows]] = remaining[rows] = np.where(sizes > 1, others, 0)
        kernel = self._examples.sharpening(meanings)
        kernel[rows, left_out[rows]] = 0
        kernel += similarity
        if len(rows := rows[sizes == 1]):
            each, example = np.arange(len(rows)), left_out[rows]
            inverse = self._ridge.solve(ones_at(each, example, (len(rows), len(self._examples)))).merged()
            kernel[rows, example] -= np.vecdot(kernel[rows], inverse) / inverse[each, example]
        return self.solution.scores(kernel), remaining

    def _nearest(self, similarity: Floats, folders: Ints) -> tuple[Floats, Ints]:
        neighbours = top_columns(similarity, _NEIGHBOURS)
        inside = self._folder_of[neighbours][:, None, :] == folders[:, :, None]
        closest, found = pick(neighbours, inside.argmax(axis=2)), inside.any(axis=2)
        nearest = np.where(found, pick(similarity, closest), 0)
        return nearest, np.where(nearest > _MUCH_ALIKE, self._item_of[closest], -1)


def _shortlist(ridge: Floats, wanted: Ints) -> Ints:
    folders = top_columns(ridge[:, 1:], SHORTLIST) + 1
    missing = (wanted >= 0) & (folders != wanted[:, None]).all(axis=1)
    folders[missing, -1] = wanted[missing]
    return folders
