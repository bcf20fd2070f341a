"""Where a new folder hangs. It is learned from where the person's own folders hang, each left out in turn."""

from functools import cached_property

import numpy as np

from arbormark.cluster.arrays import Floats, Ints, Mask, unit_rows
from arbormark.features.matrices import softmax, spread_sample
from arbormark.learn.hierarchy import TOP
from arbormark.learn.learned import Learned
from arbormark.learn.logit import fit_choice
from arbormark.learn.priors import Clues, as_columns, prior
from arbormark.suggest.blend import Blend

N_OPTIONS = 10
FIRMNESS = 12
_SHARPNESS = 12  # turns cosines into shares
_MOST_LESSONS = 200
_MOST = 0.6  # of a group, or of a folder
_NO_FOLDER = -1


class Placement:
    def __init__(self, learned: Learned) -> None:
        self._learned, self._corpus = learned, learned.corpus
        self._hierarchy = hierarchy = learned.corpus.hierarchy
        self._sizes = learned.corpus.constraints.own_counts
        self._lying_in = hierarchy.labels(learned.corpus.items)
        self._name_grams = learned.corpus.names.grams**2
        self._is_leaf = (self._sizes > 0) & ~np.isin(np.arange(len(hierarchy)), hierarchy.parents)
        self._usable = np.array([True, *(folder.id not in learned.mixed for folder in hierarchy.targets)])

    def parent_of(self, rows: Ints) -> int:
        """The id of the folder for a new one that holds these rows of the corpus."""
        hierarchy = self._hierarchy
        options, clues = self.clues(rows)
        parent = int(options[(as_columns(clues) @ self._weights).argmax()])
        # A topic from within one folder that has a topic itself refines that folder.
        origin, n_from_there = self._origin(rows)
        refines = n_from_there > _MOST * len(rows) and origin not in hierarchy.ancestors[parent]
        return hierarchy.ids[origin if refines else parent]

    def is_whole_folder(self, rows: Ints) -> bool:
        """A group that is most of what waits in a folder with a topic has its folder already."""
        origin, n_from_there = self._origin(rows)
        return bool(n_from_there > _MOST * (self._lying_in[self._corpus.pile_rows] == origin).sum())

    def _origin(self, rows: Ints) -> tuple[int, int]:
        """The folder in which most of these lie, and how many do; 0 where it has no topic."""
        origin = int(np.median(self._lying_in[rows]))
        has_topic = origin > TOP and self._usable[origin]
        return origin, int((self._lying_in[rows] == origin).sum()) if has_topic else 0

    def clues(self, rows: Ints, left_out: int = _NO_FOLDER) -> tuple[Ints, Clues]:
        """The top and the likeliest other parents, and what speaks for each."""
        hierarchy, views = self._hierarchy, self._corpus.views
        is_other = np.arange(len(hierarchy)) != left_out
        options = self._options(rows, is_other)
        is_child = (hierarchy.parents == options[:, None]) & is_other
        n_children = is_child.sum(axis=1)
        blend = self._blend.of_rows(rows) if left_out == _NO_FOLDER else self._blend.of_folder(left_out)
        meaning = views.meaning[rows].mean(axis=0, keepdims=True)
        spelling = np.bincount(views.grams[rows].indices, minlength=views.grams.shape[1]) / len(rows)
        return options, {
            "blend_below": (blend @ hierarchy.lineage)[options],
            "blend_of_children": is_child @ blend,
            "top": options == TOP,
            "childless": n_children == 0,
            "children": np.log1p(n_children),
            "leaves": np.log((is_child & self._is_leaf).sum(axis=1) + 0.3),
            "has_items": self._sizes[options] > 0,
            "name_meaning": self._corpus.names.meaning[options] @ meaning[0],
            "name_spelling": self._name_grams[options] @ spelling,
            "names_of_children": is_child @ (self._own_names @ unit_rows(meaning)[0]) / (n_children + 1),
        }

    def _options(self, rows: Ints, is_other: Mask) -> Ints:
        """The top, and the folders with the most below them that is like these rows."""
        centre = unit_rows(self._learned.space[rows].sum(axis=0, keepdims=True))[0]
        scores = np.where(is_other & (self._sizes > 0), _SHARPNESS * (self._learned.centroids @ centre), -1e3)
        below = softmax(scores) @ self._hierarchy.lineage
        below[TOP] = 1
        allowed = np.flatnonzero(self._usable & is_other)
        best: Ints = allowed[np.argsort(-below[allowed], kind="stable")[:N_OPTIONS]]
        return best

    @cached_property
    def _blend(self) -> Blend:
        return Blend(self._corpus)

    @cached_property
    def _own_names(self) -> Floats:
        """(n_folders, n_dimensions): what sets the meaning of each folder's name apart from the others'."""
        meanings = self._corpus.encoder.meanings(["", *(folder.title for folder in self._hierarchy.targets)])
        meanings -= meanings.mean(axis=0)
        return unit_rows(meanings)

    @cached_property
    def _weights(self) -> Floats:
        teaching = self._is_leaf & (self._sizes > 1) & self._usable
        leaves = np.intersect1d(np.flatnonzero(teaching), self._blend.folders)
        lessons, answers = [], []
        for leaf in leaves[spread_sample(len(leaves), _MOST_LESSONS)].tolist():
            rows = np.flatnonzero(self._corpus.constraints.labels == leaf)
            options, clues = self.clues(rows[spread_sample(len(rows), 30)], leaf)
            if self._hierarchy.parents[leaf] in options:
                lessons.append(as_columns(clues))
                answers.append(options == self._hierarchy.parents[leaf])
        general = prior("parent", list(self.clues(np.arange(1))[1]))
        return fit_choice(np.array(lessons), np.array(answers, float), general, FIRMNESS)
