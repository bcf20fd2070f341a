"""The order of the suggestions on screen."""

from bisect import insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from operator import attrgetter
from typing import Any

from arbormark.tree import Item, in_order
from arbormark_app.ui.lists.model import Heading, Row, target_of
from arbormark_app.ui.snapshot import Snapshot

_PROPOSED, _EXISTING, _NOWHERE = range(3)


@dataclass(eq=False)
class _Place:
    """Where a group stands in the list."""

    order: tuple[Any, ...]


class Arrangement:
    """New folders by size, then the existing ones as in the tree, each with its surest items on top.

    A group keeps its place for good, also when a proposed folder is renamed or becomes real.
    """

    def __init__(self) -> None:
        self._all: list[_Place] = []  # in order
        self._by_folder: dict[int | None, _Place] = {None: self._new_place(_NOWHERE)}
        self._by_proposed_path: dict[tuple[str, ...], _Place] = {}

    def rows(self, now: Snapshot, shown: Sequence[Row] = (), held: range = range(0)) -> list[Row]:
        """The `held` rows of those `shown` stay where they are, even if their suggestion has changed."""
        folders = self._folders_by_place(now)
        staying = {}
        for heading, number in _headings_over(shown, held):
            folder = folders.get(heading.place, heading.folder)
            if folder is None or folder in now.state.places or folder in now.plan.new_folders:
                folders[heading.place] = folder
                staying[heading.place] = _staying(now, folder, enumerate(heading.items, number + 1), held)
        placed = {item for items in staying.values() for item in items}
        # Only these groups need sifting: the held ones, and those that a held row would go to.
        touched = {folders[place] for place in staying}
        in_view = placed.intersection(shown[held.start : held.stop])
        touched.update(target_of(now.suggestions[item]) for item in in_view)
        rows: list[Row] = []
        for place in filter(folders.__contains__, self._all):
            items = now.groups.get(folder := folders[place], [])
            if folder in touched:
                items = [*staying.get(place, ()), *filterfalse(placed.__contains__, items)]
            if items:
                rows.append(Heading(place, folder, items))
                rows += items
        return rows

    def _folders_by_place(self, now: Snapshot) -> dict[object, int | None]:
        folders: dict[object, int | None] = {}
        for folder in now.groups:
            if folder is not None and folder not in self._by_folder:
                self._by_folder[folder] = self._first_place(now, folder)
            place = self._by_folder[folder]
            if place in folders:  # after an undo, two folders can claim one place
                place = self._by_folder[folder] = self._new_place(*place.order)
            if folder is not None and folder < 0:
                self._by_proposed_path[now.names[folder]] = place
            folders[place] = folder
        return folders

    def _first_place(self, now: Snapshot, folder: int) -> _Place:
        if folder < 0:
            return self._new_place(_PROPOSED, -len(now.groups[folder]), folder)
        inherited = self._by_proposed_path.pop(now.names[folder], None)
        return inherited or self._new_place(_EXISTING, *map(in_order, now.state.tree.lineage(folder)))

    def _new_place(self, *order: object) -> _Place:
        insort(self._all, place := _Place(order), key=attrgetter("order"))
        return place


def _headings_over(rows: Sequence[Row], span: range) -> Iterator[tuple[Heading, int]]:
    """The headings of the groups that reach into the span, each with its number."""
    number = 0
    while number < min(span.stop, len(rows)) and isinstance(heading := rows[number], Heading):
        if number + len(heading.items) >= span.start:
            yield heading, number
        number += 1 + len(heading.items)


def _staying(now: Snapshot, folder: int | None, rows: Iterator[tuple[int, int]], held: range) -> list[int]:
    """Of a group's rows as (number, item), the items that remain in it."""
    belonging, tree = set(now.groups.get(folder, ())), now.state.tree
    return [
        item
        for number, item in rows
        if item in belonging
        or (number in held and item in now.suggestions and not _refuses(tree.item(item), folder))
    ]


def _refuses(item: Item, folder: int | None) -> bool:
    return folder in item.rejected or (item.rejects_new_folder and (folder or 0) < 0)
