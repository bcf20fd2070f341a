"""An edit in the making: changes to a tree, each checked against what its maker expected to find."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from arbormark.tree import POSITION_GAP, ROOT, Folder, Node, Tree, in_order


class Change(Struct, frozen=True, array_like=True, gc=False):
    """One node's step. None before it is a creation, and None after it a removal."""

    before: Node | None
    after: Node | None

    @property
    def subject(self) -> Node:
        node = self.before or self.after
        assert node is not None
        return node

    def reversed(self) -> Change:
        return Change(self.after, self.before)


class Draft:
    """Takes nodes as the caller last saw them. What has changed since is skipped, and listed in `skipped`.

    No run of calls can leave an orphan or a cycle, so `changes` can always be played backwards.
    """

    def __init__(self, base: Tree, next_id: int | None = None) -> None:
        self.base = base
        self.next_id = max(base.nodes) + 1 if next_id is None else next_id
        self.changes: list[Change] = []
        self.skipped: list[Node] = []
        self.touched: dict[int, Node | None] = {}
        self._members: dict[int, set[int]] = {}
        self._last_position: dict[int, int] = {}

    def get(self, node_id: int) -> Node | None:
        return self.touched[node_id] if node_id in self.touched else self.base.nodes.get(node_id)

    def children(self, folder_id: int) -> list[Node]:
        return sorted(filter(None, map(self.get, self._members_of(folder_id))), key=in_order)

    def holds_anything(self, node: Node) -> bool:
        return isinstance(node, Folder) and bool(self._members_of(node.id))

    def tree(self) -> Tree:
        return self.base.changed(self.touched) if self.touched else self.base

    def add[N: Node](self, node: N, parent: int, before: int | None = None) -> N | None:
        """Put a copy of the node, under a new id, last in a folder or before one of its children."""
        (position,) = self._positions(parent, before, 1)
        added = replace(node, id=self.next_id, parent=parent, position=position)
        self.next_id += 1
        return added if self.apply(Change(None, added)) else None

    def update(self, node: Node, **fields: Any) -> bool:
        return self.apply(Change(node, replace(node, **fields)))

    def move(self, nodes: Sequence[Node], parent: int, before: int | None = None) -> list[Node]:
        """Move nodes, in the given order, and return those that did move."""
        positions = self._positions(parent, before, len(nodes))
        return [node for node, at in zip(nodes, positions, strict=True) if self._place(node, parent, at)]

    def remove(self, node: Node) -> bool:
        """Remove an item, a separator or an empty folder."""
        return self.apply(Change(node, None))

    def apply(self, change: Change) -> bool:
        subject = change.subject
        current = self.get(subject.id)
        fitted = _fitted(change, current)
        if fitted is None or not self._keeps_shape(fitted):
            self.skipped.append(subject)
            return False
        if fitted.before != fitted.after:
            self._record(subject.id, fitted)
        return True

    def apply_all(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self.apply(change)

    def _place(self, seen: Node, parent: int, position: int) -> bool:
        node = self.get(seen.id)
        if node is None or node.parent not in (seen.parent, parent):
            self.skipped.append(seen)
            return False
        return self.update(node, parent=parent, position=position)

    def _record(self, node_id: int, change: Change) -> None:
        if change.before:
            self._members_of(change.before.parent).discard(node_id)
        if after := change.after:
            self._members_of(after.parent).add(node_id)
            self._last_position[after.parent] = max(self._last_position[after.parent], after.position)
        self.touched[node_id] = change.after
        self.changes.append(change)

    def _keeps_shape(self, change: Change) -> bool:
        before, after = change.before, change.after
        if after is None:
            return before is None or (before.id != ROOT and not self.holds_anything(before))
        if before and before.parent == after.parent:
            return True
        above = self.get(after.parent)
        if not isinstance(above, Folder):
            return False
        while before and isinstance(after, Folder) and above:
            if above.id == after.id:
                return False
            above = self.get(above.parent)
        return True

    def _members_of(self, folder_id: int) -> set[int]:
        if folder_id not in self._members:
            children = self.base.children(folder_id)
            self._members[folder_id] = {node.id for node in children}
            self._last_position[folder_id] = children[-1].position if children else 0
        return self._members[folder_id]

    def _positions(self, parent: int, before: int | None, count: int) -> range:
        """Free positions for `count` nodes, pushing later siblings along if the gap is too small."""
        if before not in self._members_of(parent):
            first = self._last_position[parent] + POSITION_GAP
            return range(first, first + count * POSITION_GAP, POSITION_GAP)
        siblings = self.children(parent)
        index = [node.id for node in siblings].index(before)
        high = siblings[index].position
        low = siblings[index - 1].position if index else high - (count + 1) * POSITION_GAP
        if high - low <= count:
            high += (count + 1) * POSITION_GAP
            for node in siblings[index:]:
                self.update(node, position=node.position + (count + 1) * POSITION_GAP)
        step = (high - low) // (count + 1)
        return range(low + step, low + step * (count + 1), step)


def _fitted(change: Change, current: Node | None) -> Change | None:
    """The same change, starting from the node as it is now; None if someone else's change is in the way."""
    before, after = change.before, change.after
    if current == before:
        return change
    if before is None or current is None:
        return Change(current, current) if current == after else None
    if after is None:
        same = all(getattr(current, f, None) == getattr(before, f, None) for f in ("parent", "title", "url"))
        return Change(current, None) if same else None
    fields = {
        f: getattr(after, f) for f in after.__struct_fields__ if getattr(before, f) != getattr(after, f)
    }
    if fields.pop("position", None) is not None or "parent" in fields:
        # A position means something only within its folder. Siblings shift, so it is never stale itself.
        fields["parent"] = after.parent
    if any(getattr(current, f) not in (getattr(before, f), value) for f, value in fields.items()):
        return None
    position = after.position if "parent" in fields else current.position
    return Change(current, replace(current, position=position, **fields))
