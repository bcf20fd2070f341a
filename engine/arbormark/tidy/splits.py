"""A folder that has grown into several topics."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from arbormark.cluster.arrays import unit_rows
from arbormark.cluster.hac import agglomerate
from arbormark.library.actions import file_items, new_folder
from arbormark.library.draft import Draft
from arbormark.suggest.branches import Branches
from arbormark.suggest.outline import flat_groups
from arbormark.tidy.findings import Finding, Kind, is_as_seen
from arbormark.tidy.likeness import Groups
from arbormark.tree import Folder, Item, Tree

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis

_SMALLEST_FOLDER = 20
_SMALLEST_TOPIC = 6
_LEAST_SHARE = 0.05  # of the folder, for one topic
_LEAST_WITHIN = 0.22  # how alike a topic's items must be
_ONE_TOPIC = 0.25  # groups whose centres have this cosine are sides of one topic
_LEAST_COVERED = 0.7  # of the folder, by all its topics
_MOST_COVERED = 0.8  # by any one


@dataclass(frozen=True)
class Split(Finding):
    """Each topic becomes a subfolder. Items that are in none stay where they are."""

    subject: Folder
    topics: tuple[tuple[str, tuple[Item, ...]], ...]

    def carry_out(self, draft: Draft) -> tuple[()]:
        existing = {node.title: node for node in draft.children(self.subject.id) if isinstance(node, Folder)}
        for name, items in self.topics:
            present = [item for item in items if is_as_seen(draft, item)]
            if present and (folder := existing.get(name) or new_folder(draft, self.subject.id, name)):
                file_items(draft, present, folder.id)
        return ()

    def is_open(self, tree: Tree, places: Container[int]) -> bool:
        """While most items of two topics, or of its only one, still lie loose in the folder."""
        loose = {node.id for node in tree.children(self.subject.id)}
        left = [items for _, items in self.topics if 2 * sum(item.id in loose for item in items) > len(items)]
        return len(left) >= min(len(self.topics), 2) and super().is_open(tree, places)


def find_split(analysis: Analysis, folder: Folder, items: Sequence[Item]) -> Split | None:
    """Any large folder can be cut up. Worth a word is one that falls apart into tight, unrelated topics."""
    if len(items) < _SMALLEST_FOLDER:
        return None
    members = _topics(analysis, [item.id for item in items])
    within = Groups(analysis, members).within
    tight = [
        ids
        for ids, alike in zip(members, within, strict=True)
        if len(ids) >= max(_SMALLEST_TOPIC, _LEAST_SHARE * len(items)) and alike >= _LEAST_WITHIN
    ]
    sizes = [len(ids) / len(items) for ids in tight]
    if len(tight) < 2 or sum(sizes) < _LEAST_COVERED or max(sizes) > _MOST_COVERED:
        return None
    topics: dict[str, list[Item]] = defaultdict(list)
    for ids in sorted(tight, key=len, reverse=True):
        # The topic that the folder is named after stays where it is.
        if (name := analysis.name(ids)).casefold() != folder.title.casefold():
            topics[name] += map(analysis.tree.item, ids)
    # If every topic gets the same name, nothing would be parted.
    if not topics or max(map(len, topics.values())) == sum(map(len, tight)):
        return None
    return Split(Kind.SPLIT, folder, tuple((name, tuple(held)) for name, held in topics.items()))


def _topics(analysis: Analysis, item_ids: list[int]) -> list[list[int]]:
    """Small groups first, which are then merged for as long as any two are related."""
    space = analysis.vectors(item_ids)
    groups, _ = flat_groups(space, np.arange(len(space)), Branches(agglomerate(space), space), detail=-1)
    parts = [[group] for group in np.unique(groups[groups >= 0]).tolist()]
    sums = np.array([space[groups == group].sum(axis=0) for (group,) in parts])
    while len(parts) > 1:
        centres = unit_rows(sums.copy())
        cosines = np.triu(centres @ centres.T, 1)
        one, other = divmod(int(cosines.argmax()), len(parts))
        if cosines[one, other] < _ONE_TOPIC:
            break
        parts[one] += parts.pop(other)
        sums[one] += sums[other]
        sums = np.delete(sums, other, axis=0)
    return [np.extract(np.isin(groups, part), item_ids).tolist() for part in parts]
