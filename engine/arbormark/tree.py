"""Item, Folder and Tree: the plain, immutable values that every other part speaks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

ROOT = 0
NO_PARENT = -1
# Positions leave room between siblings, so that placing one node seldom changes another.
POSITION_GAP = 1024


class Role(StrEnum):
    """What a browser uses a folder for."""

    NONE = ""
    TOOLBAR = "toolbar"
    MENU = "menu"
    OTHER = "other"
    MOBILE = "mobile"
    READING_LIST = "reading-list"
    TRASH = "trash"


class Mode(StrEnum):
    """What the person wants done with a folder."""

    DEFAULT = ""
    SORT = "sort"
    SORT_RECURSIVELY = "sort-recursively"
    LEAVE_ALONE = "leave-alone"


class _Node(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag_field="kind", tag=str.lower):
    """Libraries store nodes under these field names: add fields with a default, and never rename one."""

    id: int
    parent: int
    position: int = 0
    title: str = ""
    description: str = ""
    added: int | None = None  # Unix seconds
    modified: int | None = None
    key: str = ""  # the node's id in the source that it was read from, if that has ids
    extras: tuple[tuple[str, str], ...] = ()  # attributes that we only carry from import to export
    dismissed: tuple[str, ...] = ()  # tidy-up findings never to raise again


class Item(_Node, frozen=True, kw_only=True):
    """A bookmark, or a file under its `file:` URI."""

    url: str
    tags: tuple[str, ...] = ()
    keyword: str = ""
    icon: str = ""  # a `data:` URI
    rejected: tuple[int, ...] = ()  # folders never to suggest for it again
    rejects_new_folder: bool = False
    kept_in: int | None = None  # a folder being sorted where the person said that it stays


class Folder(_Node, frozen=True, kw_only=True):
    role: Role = Role.NONE
    mode: Mode = Mode.DEFAULT
    keywords: tuple[str, ...] = ()  # words that the person says describe it
    sites: tuple[str, ...] = ()  # rules: links to these hosts, or below these host/paths, go here


class Separator(_Node, frozen=True, kw_only=True):
    pass


type Node = Item | Folder | Separator
in_order = attrgetter("position", "id")


class Tree:
    """Nodes by id, below the folder `ROOT`. It never changes, so any thread may read it."""

    def __init__(self, nodes: Iterable[Node] = ()) -> None:
        self.nodes: Mapping[int, Node] = {ROOT: Folder(id=ROOT, parent=NO_PARENT)} | {n.id: n for n in nodes}
        below = defaultdict(list)
        for node in self.nodes.values():
            below[node.parent].append(node)
        self._children = {parent: tuple(sorted(group, key=in_order)) for parent, group in below.items()}

    def item(self, node_id: int) -> Item:
        node = self.nodes[node_id]
        assert isinstance(node, Item)
        return node

    def folder(self, node_id: int) -> Folder:
        node = self.nodes[node_id]
        assert isinstance(node, Folder)
        return node

    def children(self, folder_id: int) -> tuple[Node, ...]:
        return self._children.get(folder_id, ())

    def subfolders(self, folder_id: int) -> list[Folder]:
        return [node for node in self.children(folder_id) if isinstance(node, Folder)]

    def loose_items(self, folder_id: int) -> list[Item]:
        return [node for node in self.children(folder_id) if isinstance(node, Item)]

    def walk(self, folder_id: int = ROOT, *, trash: bool = True) -> Iterator[Node]:
        """Everything below a folder, in reading order: each folder comes before its contents."""
        open_folders = [iter(self.children(folder_id))]
        while open_folders:
            for node in open_folders[-1]:
                if not isinstance(node, Folder):
                    yield node
                elif trash or node.role is not Role.TRASH:
                    yield node
                    open_folders.append(iter(self.children(node.id)))
                    break
            else:
                open_folders.pop()

    @cached_property
    def items(self) -> list[Item]:
        """In reading order, the trash included."""
        return [node for node in self.walk() if isinstance(node, Item)]

    @cached_property
    def folders(self) -> list[Folder]:
        """In reading order, without the root."""
        return [node for node in self.walk() if isinstance(node, Folder)]

    @cached_property
    def trash(self) -> frozenset[int]:
        """The ids of the trash folders and of all that is in them."""
        bins = [folder for folder in self.folders if folder.role is Role.TRASH]
        return frozenset(node.id for folder in bins for node in (folder, *self.walk(folder.id)))

    def lineage(self, folder_id: int) -> list[Folder]:
        """The folders from the top down to this one, without the root."""
        folders = []
        while folder_id != ROOT:
            folders.append(self.folder(folder_id))
            folder_id = folders[-1].parent
        return folders[::-1]

    def path(self, folder_id: int) -> tuple[str, ...]:
        return tuple(folder.title for folder in self.lineage(folder_id))

    def is_whole(self) -> bool:
        """Whether every node stands under its own id, and is reached from the root exactly once."""
        reached = sum(1 for _ in islice(self.walk(), len(self.nodes)))
        return reached == len(self.nodes) - 1 and all(key == node.id for key, node in self.nodes.items())

    def changed(self, changes: Mapping[int, Node | None]) -> Tree:
        """A copy with these nodes put in or, for None, taken out. Only touched folders are sorted again."""
        nodes = dict(self.nodes)
        touched: dict[int, list[Node]] = {nodes[key].parent: [] for key in changes if key in nodes}
        for node_id, node in changes.items():
            if node is None:
                nodes.pop(node_id, None)
            else:
                nodes[node_id] = node
                touched.setdefault(node.parent, []).append(node)
        tree = Tree()
        tree.nodes, tree._children = nodes, dict(self._children)
        for parent, arrivals in touched.items():
            staying = [node for node in self.children(parent) if node.id not in changes]
            tree._children[parent] = tuple(sorted(staying + arrivals, key=in_order))
        return tree


class TreeBuilder:
    """Gives ids and positions to nodes in the order in which they are added."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []

    def folder(self, parent: int, title: str, **fields: Any) -> int:
        return self._add(Folder, parent, title, fields)

    def item(self, parent: int, url: str, title: str = "", **fields: Any) -> int:
        return self._add(Item, parent, title, fields | {"url": url})

    def separator(self, parent: int, **fields: Any) -> int:
        return self._add(Separator, parent, "", fields)

    def amend(self, node_id: int, **fields: Any) -> None:
        self.nodes[node_id - 1] = replace(self.nodes[node_id - 1], **fields)

    def tree(self) -> Tree:
        return Tree(self.nodes)

    def _add(self, kind: type[Node], parent: int, title: str, fields: dict[str, Any]) -> int:
        node_id = len(self.nodes) + 1
        self.nodes.append(
            kind(id=node_id, parent=parent, position=node_id * POSITION_GAP, title=title, **fields)
        )
        return node_id
