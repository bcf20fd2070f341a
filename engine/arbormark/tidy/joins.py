"""Two folders that have one topic."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from arbormark.library.draft import Draft
from arbormark.suggest.plan import Suggestion
from arbormark.tidy.findings import Finding, Kind, is_as_seen
from arbormark.tidy.likeness import Groups
from arbormark.tree import Folder, Tree

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis

_SMALLEST_FOLDER = 4
_FEWEST_MISTAKEN = 3  # items of either that we would have filed in the other
_LEAST_BETWEEN = 0.1
_AS_ALIKE = 0.8  # how near the likeness between the two must come to that within the tighter one


@dataclass(frozen=True)
class Join(Finding):
    """The subject is emptied into the other folder, which also takes over its keywords, rules and note."""

    subject: Folder
    into: Folder

    def carry_out(self, draft: Draft) -> list[Folder]:
        going, staying = draft.get(self.subject.id), draft.get(self.into.id)
        if not (is_as_seen(draft, self.into) and isinstance(going, Folder) and isinstance(staying, Folder)):
            return []
        draft.move(draft.children(going.id), staying.id)
        draft.update(
            staying,
            keywords=tuple(dict.fromkeys((*staying.keywords, *going.keywords))),
            sites=tuple(dict.fromkeys((*staying.sites, *going.sites))),
            description="\n\n".join(dict.fromkeys(filter(None, (staying.description, going.description)))),
        )
        return [going]

    def marks(self) -> list[tuple[int, str]]:
        return [
            (self.subject.id, f"{self.kind}:{self.into.id}"),
            (self.into.id, f"{self.kind}:{self.subject.id}"),
        ]

    def is_open(self, tree: Tree, places: Container[int]) -> bool:
        return self.into.id in places and super().is_open(tree, places)

    def reversed(self) -> Join:
        return replace(self, subject=self.into, into=self.subject)

    def _about(self) -> tuple[int, int]:
        return self.subject.id, self.into.id


def find_joins(analysis: Analysis, opinions: Sequence[Suggestion]) -> list[Join]:
    """No folder that would go also receives, so the joins can be accepted in any order."""
    tree, joins = analysis.tree, []
    going: set[int] = set()
    staying: set[int] = set()
    for pair in (*_namesakes(analysis.division.targets), *_look_alikes(analysis, opinions)):
        smaller, larger = sorted(
            map(tree.folder, pair), key=lambda f: (f.id in staying, len(tree.children(f.id)), -f.id)
        )
        if smaller.id not in staying and going.isdisjoint(pair) and tree.children(smaller.id):
            going.add(smaller.id)
            staying.add(larger.id)
            joins.append(Join(Kind.JOIN, smaller, larger))
    return joins


def _namesakes(folders: Iterable[Folder]) -> Iterator[tuple[int, int]]:
    """Siblings only: "Docs" under Python and "Docs" under Rust are two topics."""
    first: dict[tuple[int, str], int] = {}
    for folder in folders:
        name = folder.title.strip().casefold()
        if name and (other := first.setdefault((folder.parent, name), folder.id)) != folder.id:
            yield other, folder.id


def _look_alikes(analysis: Analysis, opinions: Sequence[Suggestion]) -> Iterator[tuple[int, int]]:
    tree = analysis.tree
    guesses = (
        (tree.item(each.item).parent, each.candidates[0].folder) for each in opinions if each.candidates
    )
    mistaken = Counter((min(pair), max(pair)) for pair in guesses if pair[0] != pair[1])
    pairs = [pair for pair, count in mistaken.most_common() if count >= _FEWEST_MISTAKEN]
    members = {
        key: [item.id for item in tree.loose_items(key)] for key in {key for pair in pairs for key in pair}
    }
    number = {key: index for index, key in enumerate(members)}
    groups = Groups(analysis, list(members.values()))
    for one, other in pairs:
        if min(len(members[one]), len(members[other])) < _SMALLEST_FOLDER:
            continue
        within = groups.within[[number[one], number[other]]].max()
        is_nested = tree.folder(one) in tree.lineage(other) or tree.folder(other) in tree.lineage(one)
        between = groups.between(number[one], number[other])
        if not is_nested and between >= max(_LEAST_BETWEEN, _AS_ALIKE * within):
            yield one, other
