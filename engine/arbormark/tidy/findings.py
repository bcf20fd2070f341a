"""What every finding has in common: it can be accepted, or dismissed for good."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from arbormark.library.actions import move_to_trash
from arbormark.library.draft import Draft
from arbormark.tree import Node, Tree


class Kind(StrEnum):
    """In the order in which they are shown. Libraries store these values, in `Node.dismissed`."""

    DUPLICATE = "duplicate"
    MISFILED = "misfiled"
    SUBFOLDER = "subfolder"
    SPLIT = "split"
    JOIN = "join"
    DEAD = "dead"
    MOVED = "moved"
    EMPTY = "empty"
    FILED_TWICE = "filed-twice"


type Key = tuple[str, int, int]


@dataclass(frozen=True)
class Finding(ABC):
    kind: Kind
    subject: Node  # as it was when this was found

    @cached_property
    def key(self) -> Key:
        """The same for the same finding in a later inspection, and for a pair either way round."""
        one, other = sorted(self._about())
        return self.kind, one, other

    @abstractmethod
    def carry_out(self, draft: Draft) -> Sequence[Node]:
        """Make the change, except for the nodes returned: those are for the trash."""

    def marks(self) -> list[tuple[int, str]]:
        """(node id, mark): what dismissing this leaves in the library."""
        return [(self.subject.id, self.kind.value)]

    def is_open(self, tree: Tree, places: Container[int]) -> bool:
        """Whether it still awaits an answer in a later tree. `places` are its folders outside the trash."""
        now = tree.nodes.get(self.subject.id)
        is_in_place = now is not None and now.parent == self.subject.parent and now.parent in places
        return is_in_place and not any(
            key in tree.nodes and mark in tree.nodes[key].dismissed for key, mark in self.marks()
        )

    def _about(self) -> tuple[int, int]:
        """The two node ids that tell this finding from others of its kind."""
        return self.subject.id, self.subject.parent


def accept(draft: Draft, findings: Iterable[Finding]) -> None:
    """Carry them out. What they remove goes to the trash."""
    doomed: dict[int, Node] = {}
    for finding in findings:
        if is_as_seen(draft, finding.subject):
            doomed.update((node.id, node) for node in finding.carry_out(draft))
    if doomed:
        move_to_trash(draft, list(doomed.values()))


def dismiss(draft: Draft, findings: Iterable[Finding]) -> None:
    for finding in findings:
        for node_id, mark in finding.marks():
            leave_mark(draft, node_id, mark)


def leave_mark(draft: Draft, node_id: int, mark: str) -> None:
    if (node := draft.get(node_id)) and mark not in node.dismissed:
        draft.update(node, dismissed=(*node.dismissed, mark))


def is_as_seen(draft: Draft, node: Node) -> bool:
    """Whether it has the place and address that it had. If not, the draft lists it as skipped."""
    now = draft.get(node.id)
    if now is None or now.parent != node.parent or getattr(now, "url", "") != getattr(node, "url", ""):
        draft.skipped.append(node)
        return False
    return True
