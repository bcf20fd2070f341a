"""How far the library has moved on since its bookmarks were last exported."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from arbormark.library.library import Library
from arbormark.tree import Item, Node, Tree

_FACT = "delivered"


def mark_delivered(library: Library, tree: Tree) -> None:
    """Note that the person has this tree outside Arbormark."""
    library.set_fact(_FACT, msgspec.msgpack.encode(_fingerprints(tree)))


@contextmanager
def arriving(library: Library) -> Iterator[None]:
    """What changes within the block comes from outside, so it does not wait to go there."""
    before = _fingerprints(library.tree)
    yield
    after = _fingerprints(library.tree)
    if arrived := _differing(before, after):
        known = {key: mark for key, mark in _delivered(library).items() if before and key not in arrived}
        known |= {key: after[key] for key in arrived if key in after}
        library.set_fact(_FACT, msgspec.msgpack.encode(known))


class Backlog:
    """Counts the items and folders that were added, moved, changed or deleted since. For one thread."""

    def __init__(self) -> None:
        self._tree = Tree()
        self._prints: dict[int, int] = {}  # of that tree; after an edit nearly all of them still hold

    def count(self, library: Library) -> int:
        tree, seen = library.tree, self._tree.nodes
        self._prints = {
            node.id: (seen.get(node.id) is node and self._prints.get(node.id)) or _fingerprint(node)
            for node in tree.walk(trash=False)
        }
        self._tree = tree
        return len(_differing(_delivered(library), self._prints))


def _delivered(library: Library) -> dict[int, int]:
    stored = library.fact(_FACT)
    return msgspec.msgpack.decode(stored, type=dict[int, int]) if stored else {}


def _differing(one: dict[int, int], other: dict[int, int]) -> set[int]:
    return {key for key, _ in one.items() ^ other.items()}


def _fingerprints(tree: Tree) -> dict[int, int]:
    return {node.id: _fingerprint(node) for node in tree.walk(trash=False)}


def _fingerprint(node: Node) -> int:
    link = (node.url, node.tags) if isinstance(node, Item) else ()
    return zlib.crc32(repr((node.parent, node.position, node.title, node.description, link)).encode())
