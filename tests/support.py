"""Small trees written as literals, and the way to the shared data."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from arbormark.tree import ROOT, Folder, Item, Tree, TreeBuilder

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def make_tree(*contents) -> Tree:
    """A string is a link's title, and a dict maps folder names to lists of contents."""
    builder = TreeBuilder()

    def add(parent, entries):
        for entry in entries:
            if isinstance(entry, str):
                builder.item(parent, f"https://link{len(builder.nodes)}.example/", entry)
            else:
                for name, below in entry.items():
                    add(builder.folder(parent, name), below)

    add(ROOT, contents)
    return builder.tree()


def outline(tree, folder_id=ROOT):
    """The inverse of `make_tree`, with one dict for each folder and None for a separator."""
    return [
        {node.title: outline(tree, node.id)}
        if isinstance(node, Folder)
        else node.title
        if isinstance(node, Item)
        else None
        for node in tree.children(folder_id)
    ]


def named(tree, title):
    """The one node with this title."""
    (node,) = (node for node in tree.nodes.values() if node.title == title)
    return node


@contextmanager
def without_privileges():
    """Permissions mean nothing to root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
