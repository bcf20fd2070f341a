"""The `Bookmarks` JSON of Chrome, Chromium, Edge, Brave, Vivaldi and Opera."""

from collections.abc import Container, Iterator, Mapping

from msgspec import Raw, Struct, json

from arbormark.formats.collector import Collector
from arbormark.formats.dates import from_chrome
from arbormark.tree import ROOT, Folder, Role

_ROOTS = {
    "bookmark_bar": ("Bookmarks bar", Role.TOOLBAR),
    "other": ("Other bookmarks", Role.OTHER),
    "synced": ("Mobile bookmarks", Role.MOBILE),
    "trash": ("Trash", Role.TRASH),
    "unsorted": ("Unsorted bookmarks", Role.OTHER),
    "userRoot": ("Other bookmarks", Role.OTHER),
}


class _VivaldiNotes(Struct, rename="pascal", gc=False):
    description: str = ""
    nickname: str = ""


class _Node(Struct, gc=False):
    name: str | None = None
    url: str | None = None
    children: list[_Node] | None = None
    guid: str | None = None
    date_added: int | str | None = None
    date_modified: int | str | None = None
    meta_info: _VivaldiNotes | None = None


class _File(Struct):
    roots: dict[str, Raw]


_NO_NOTES = _VivaldiNotes()


def read_chrome(text: str, found: Collector) -> None:
    """A profile's second file, with the account's bookmarks, fills the same roots as its first."""
    taken = {node.key for node in found.nodes}
    shared = {node.role: node.id for node in found.nodes if isinstance(node, Folder) and node.role}
    for key, root in _roots(json.decode(text, type=_File).roots):
        name, role = _ROOTS.get(key, (key, Role.NONE))
        root.name = root.name or name
        folder = shared.get(role) or _add_folder(found, ROOT, root, taken, role)
        _add_children(found, folder, root, taken)


def _roots(values: Mapping[str, Raw]) -> Iterator[tuple[str, _Node]]:
    """Not every value is a folder: some are version numbers, and Opera groups its own in `custom_root`."""
    for key, value in values.items():
        if bytes(value).startswith(b"{"):
            node = json.decode(value, type=_Node)
            if node.children is not None or node.name is not None:
                yield key, node
            elif key == "custom_root":
                yield from _roots(json.decode(value, type=dict[str, Raw]))


def _add_children(found: Collector, folder: int, parent: _Node, taken: Container[str]) -> None:
    for node in parent.children or ():
        if node.url is None:
            _add_children(found, _add_folder(found, folder, node, taken), node, taken)
        else:
            notes = node.meta_info or _NO_NOTES
            found.link(
                folder,
                node.url,
                node.name or "",
                key=_key(node, taken),
                added=from_chrome(node.date_added),
                description=notes.description,
                keyword=notes.nickname,
            )


def _add_folder(
    found: Collector, parent: int, node: _Node, taken: Container[str], role: Role = Role.NONE
) -> int:
    return found.folder(
        parent,
        node.name or "",
        role=role,
        key=_key(node, taken),
        added=from_chrome(node.date_added),
        modified=from_chrome(node.date_modified),
        description=(node.meta_info or _NO_NOTES).description,
    )


def _key(node: _Node, taken: Container[str]) -> str:
    """A GUID is unique only within its file."""
    return f"account:{node.guid}" if node.guid and node.guid in taken else node.guid or ""
