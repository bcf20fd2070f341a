"""One page saved more than once."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from arbormark.library.actions import pooled_notes
from arbormark.library.draft import Draft
from arbormark.pile import has_topic
from arbormark.tidy.addresses import page_of
from arbormark.tidy.findings import Finding, Kind, is_as_seen
from arbormark.tree import Item, Role, Tree

type Side = tuple[Item, ...]  # the copies of a page in one folder, the best first


@dataclass(frozen=True)
class Copies(Finding):
    """A page repeated within a folder, or all the pages that two folders share, which is often meant."""

    pages: tuple[tuple[Side, Side], ...]  # for each, the copies that stay and those that go

    def carry_out(self, draft: Draft) -> list[Item]:
        doomed = []
        for (keeper, *_), extras in self.pages:
            if is_as_seen(draft, keeper):
                copies = [copy for copy in extras if is_as_seen(draft, copy)]
                _absorb(draft, keeper.id, [copy.id for copy in copies])
                doomed += copies
        return doomed

    def marks(self) -> list[tuple[int, str]]:
        return [
            (item.id, _mark(self.kind, other[0]))
            for sides in self.pages
            for own, other in (sides, sides[::-1])
            for item in own
        ]

    def is_open(self, tree: Tree, places: Container[int]) -> bool:
        """Only while no copy has changed: duplicates are found afresh, without the dismissed ones."""
        return all(tree.nodes.get(item.id) == item for sides in self.pages for side in sides for item in side)

    def reversed(self) -> Copies:
        """Keeps the other folder's copies instead."""
        pages = tuple((extras, kept) for kept, extras in self.pages)
        return replace(self, subject=pages[0][0][0], pages=pages)

    def _about(self) -> tuple[int, int]:
        kept, extras = self.pages[0]
        return (kept[0].parent, extras[0].parent) if self.kind is Kind.FILED_TWICE else super()._about()


def repeated_pages(tree: Tree) -> list[list[Item]]:
    """Outside the trash, and in reading order."""
    pages = defaultdict(list)
    for node in tree.walk(trash=False):
        if isinstance(node, Item):
            pages[page_of(node.url), dict(node.extras).get("POST_DATA")].append(node)
    groups = []
    for copies in pages.values():
        # Each of two keywords is typed to reach its own bookmark, so neither can stand in for the other.
        is_ambiguous = len({item.keyword for item in copies} - {""}) > 1
        if len(group := [item for item in copies if not (is_ambiguous and item.keyword)]) > 1:
            groups.append(group)
    return groups


def find_duplicates(tree: Tree) -> list[Copies]:
    within: list[Copies] = []
    shared: dict[tuple[int, int], list[tuple[Side, Side]]] = defaultdict(list)
    for copies in repeated_pages(tree):
        by_folder = defaultdict(list)
        for item in sorted(copies, key=_best_first):
            by_folder[item.parent].append(item)
        sides = [
            tuple(by_folder[key]) for key in sorted(by_folder, key=lambda key: _best_home_first(tree, key))
        ]
        for keeper, *others in sides:
            if extras := _not_dismissed(Kind.DUPLICATE, keeper, others):
                within.append(Copies(Kind.DUPLICATE, keeper, (((keeper,), extras),)))
        # Against the best home only: every pair of a page in a thousand folders would be half a million.
        for side in sides[1:]:
            if extras := _not_dismissed(Kind.FILED_TWICE, sides[0][0], side):
                shared[sides[0][0].parent, side[0].parent].append((sides[0], extras))
    pairs = sorted(shared.values(), key=len, reverse=True)
    return within + [Copies(Kind.FILED_TWICE, pages[0][0][0], tuple(pages)) for pages in pairs]


def _best_first(item: Item) -> tuple[bool, int, float]:
    """Secure, then free of tracking, then oldest."""
    return (
        not item.url.lower().startswith("https:"),
        len(item.url.partition("?")[2]),
        item.added or float("inf"),
    )


def _best_home_first(tree: Tree, folder_id: int) -> tuple[bool, int, int]:
    folder = tree.folder(folder_id)
    return not (has_topic(folder) or folder.role is Role.TOOLBAR), -len(tree.lineage(folder_id)), folder_id


def _mark(kind: Kind, other: Item) -> str:
    return f"{kind}:{other.parent}"


def _not_dismissed(kind: Kind, keeper: Item, copies: Sequence[Item]) -> Side:
    return tuple(
        copy
        for copy in copies
        if _mark(kind, keeper) not in copy.dismissed or _mark(kind, copy) not in keeper.dismissed
    )


def _absorb(draft: Draft, keeper_id: int, copy_ids: list[int]) -> None:
    """The keeper takes on every tag and note, the first date, and whatever else it lacks."""
    items = [item for item in map(draft.get, (keeper_id, *copy_ids)) if isinstance(item, Item)]
    draft.update(
        items[0],
        **pooled_notes(items),
        added=min((item.added for item in items if item.added), default=items[0].added),
        **{
            name: next(filter(None, (getattr(item, name) for item in items)), "")
            for name in ("title", "icon")
        },
    )
