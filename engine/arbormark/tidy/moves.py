"""Filed items that would be better off in another folder, or in a subfolder of their own."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from math import log
from typing import TYPE_CHECKING

from arbormark.library.actions import file_items
from arbormark.library.draft import Draft
from arbormark.pile import has_topic
from arbormark.suggest.candidates import grade
from arbormark.suggest.plan import Candidate, Grade, Suggestion
from arbormark.tidy.findings import Finding, Kind, leave_mark
from arbormark.tidy.likeness import Groups
from arbormark.tree import Item, Tree

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis

# Log odds that an item is misfiled, fitted by `python -m tests.benchmarks.misfiled --fit`.
MISFILED_WEIGHTS = {
    "one": -2.08,
    "own": -0.95,
    "folders": -0.88,
    "size": -0.43,
    "fit": -8.85,
    "coherence": 4.81,
    "same_family": -0.9,
}
_WORTH_A_LOOK = -0.4
_LEAST_CHANCE = 0.05  # below this we have no better place to offer
_SMALLEST_FOLDER = 3
_FITS_SUBFOLDER = 0.5
_SUBFOLDER_LEAD = 4  # times the chance of the folder itself


@dataclass(frozen=True)
class Move(Finding):
    subject: Item
    suggestion: Suggestion  # its first candidate is where the item would go

    @property
    def target(self) -> int:
        return self.suggestion.candidates[0].folder

    def carry_out(self, draft: Draft) -> tuple[()]:
        file_items(draft, [self.subject], self.target)
        # The person has now vouched for this place.
        leave_mark(draft, self.subject.id, mark_for(Kind.MISFILED, self.target))
        return ()

    def to(self, folder_id: int) -> Move:
        """With a folder of the person's choosing."""
        return replace(self, suggestion=Suggestion(self.subject.id, Grade.SURE, (Candidate(folder_id, 1.0),)))

    def marks(self) -> list[tuple[int, str]]:
        return [(self.subject.id, mark_for(self.kind, self.subject.parent))]

    def is_open(self, tree: Tree, places: Container[int]) -> bool:
        return self.target in places and super().is_open(tree, places)


def mark_for(kind: Kind, folder_id: int) -> str:
    return f"{kind}:{folder_id}"


def find_moves(analysis: Analysis, opinions: Sequence[Suggestion]) -> list[Move]:
    """The most glaring first."""
    found = []
    for move, clues in doubts(analysis, opinions):
        if move.kind is Kind.SUBFOLDER:
            score, bar = clues["best"], max(log(_FITS_SUBFOLDER), clues["own"] + log(_SUBFOLDER_LEAD))
        else:
            score, bar = sum(clues[name] * weight for name, weight in MISFILED_WEIGHTS.items()), _WORTH_A_LOOK
        if score > bar:
            found.append((score, move))
    return [move for _, move in sorted(found, key=lambda pair: -pair[0])]


def doubts(analysis: Analysis, opinions: Sequence[Suggestion]) -> Iterator[tuple[Move, dict[str, float]]]:
    """Each filed item that we would have put elsewhere, with the clues to whether the person slipped."""
    tree, by_folder = analysis.tree, defaultdict(list)
    for opinion in opinions:
        by_folder[tree.item(opinion.item).parent].append(opinion)
    groups = Groups(analysis, [[opinion.item for opinion in held] for held in by_folder.values()])
    lineage = cache(lambda folder_id: {folder.id for folder in tree.lineage(folder_id) if has_topic(folder)})
    mixed = analysis.without_topic | {folder_id for folder_id, _ in analysis.mixed_folders()}
    for row, opinion in enumerate(chain.from_iterable(by_folder.values())):
        item, group = tree.item(opinion.item), groups.labels[row]
        own = sum(each.probability for each in opinion.candidates if each.folder == item.parent)
        barred = (item.parent, *item.rejected)
        others = tuple(
            each for each in opinion.candidates if each.folder not in barred and each.folder not in mixed
        )
        # In a mixed folder every item would seem misfiled. It needs sorting instead.
        if item.kept_in == item.parent or item.parent in mixed:
            continue
        if not others or others[0].probability < max(own, _LEAST_CHANCE):
            continue
        here, there = lineage(item.parent), lineage(others[0].folder)
        kind = Kind.SUBFOLDER if item.parent in there else Kind.MISFILED
        # An item is not misfiled for lying below the better folder, nor in one too small to have a topic.
        if kind is Kind.MISFILED and (there <= here or groups.sizes[group] < _SMALLEST_FOLDER):
            continue
        clues = {
            "one": 1.0,  # the intercept
            "own": log(own + 1e-5),  # the chance of the folder that it is in
            "best": log(others[0].probability),  # and of the best other
            "folders": log(len(by_folder)),
            "size": log(groups.sizes[group]),
            "fit": float(groups.fit[row]),  # how like the rest of its folder it is
            "coherence": float(groups.within[group]),
            "same_family": float(bool(here & there)),
        }
        yield Move(kind, item, Suggestion(item.id, grade(others[0].probability), others)), clues
