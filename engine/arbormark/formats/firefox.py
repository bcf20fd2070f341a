"""Firefox's backups: JSON, plain or compressed."""

from msgspec import Struct, json

from arbormark.formats import limits
from arbormark.formats.collector import Collector, split_tags
from arbormark.formats.dates import from_unix
from arbormark.formats.source import DAMAGED, Unreadable
from arbormark.tree import ROOT, Role

LZ4_MARK = b"mozLz40\0"
LINK, FOLDER, SEPARATOR = "text/x-moz-place", "text/x-moz-place-container", "text/x-moz-place-separator"
DESCRIPTION = "bookmarkProperties/description"
TAGS_ROOT = "tagsFolder"
_ROLES = {
    "toolbarFolder": Role.TOOLBAR,
    "bookmarksMenuFolder": Role.MENU,
    "unfiledBookmarksFolder": Role.OTHER,
    "mobileFolder": Role.MOBILE,
}


class Annotation(Struct, gc=False):
    name: str = ""
    value: str | float | bool | None = None


class Place(Struct, rename="camel", gc=False):
    """A link, folder or separator, as a backup has it."""

    type: str = LINK
    guid: str | None = None
    title: str | None = None
    uri: str | None = None
    date_added: int | None = None
    last_modified: int | None = None
    tags: str | None = None
    keyword: str | None = None
    post_data: str | None = None
    root: str | None = None
    annos: tuple[Annotation, ...] | None = None
    children: list[Place] | None = None


def unpack_backup(data: bytes) -> bytes:
    import lz4.block

    packed = data[len(LZ4_MARK) :]
    limits.check_unpacked_size(int.from_bytes(packed[:4], "little"))
    try:
        return bytes(lz4.block.decompress(packed))
    except (lz4.block.LZ4BlockError, ValueError) as error:
        raise Unreadable(DAMAGED) from error


def read_backup(text: str, found: Collector) -> None:
    add_places(found, ROOT, json.decode(text, type=Place, strict=False))


def add_places(found: Collector, folder: int, parent: Place) -> None:
    for place in parent.children or ():
        title, key = place.title or "", place.guid or ""
        added, modified = from_unix(place.date_added or 0), from_unix(place.last_modified or 0)
        description = _description(place.annos) if place.annos else ""
        if place.type == LINK:
            found.link(
                folder,
                place.uri or "",
                title,
                key=key,
                added=added,
                modified=modified,
                description=description,
                tags=split_tags(place.tags or ""),
                keyword=place.keyword or "",
                extras=(("POST_DATA", place.post_data),) if place.post_data else (),
            )
        elif place.type == SEPARATOR:
            found.separator(folder, key=key)
        elif place.root != TAGS_ROOT:
            role = _ROLES.get(place.root or "", Role.NONE)
            inner = found.folder(
                folder, title, key=key, added=added, modified=modified, description=description, role=role
            )
            add_places(found, inner, place)


def _description(annotations: tuple[Annotation, ...]) -> str:
    return next((str(each.value or "") for each in annotations if each.name == DESCRIPTION), "")
