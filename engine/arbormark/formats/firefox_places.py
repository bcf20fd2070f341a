"""Firefox's `places.sqlite`, read from a copy so that Firefox may go on running."""

import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from arbormark.formats import limits
from arbormark.formats.collector import Collector
from arbormark.formats.firefox import (
    DESCRIPTION,
    FOLDER,
    LINK,
    SEPARATOR,
    TAGS_ROOT,
    Annotation,
    Place,
    add_places,
)
from arbormark.formats.source import CUT_OFF, DAMAGED, UNRELATED, Unreadable
from arbormark.tree import ROOT

SQLITE_MARK = b"SQLite format 3\0"
_COPY_ATTEMPTS = 5
_NO_PARENT = 0
_TYPES = {1: LINK, 3: SEPARATOR}
_ROOTS = {
    "menu": "bookmarksMenuFolder",
    "toolbar": "toolbarFolder",
    "unfiled": "unfiledBookmarksFolder",
    "mobile": "mobileFolder",
    "tags": TAGS_ROOT,
}
_ROOTS_BY_GUID = {name.ljust(12, "_"): root for name, root in _ROOTS.items()}

type Columns = dict[str, set[str]]  # by table


def read_places(source: Path | bytes, found: Collector) -> None:
    try:
        with _private_copy(source) as copy, closing(sqlite3.connect(copy)) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            # SQLite would fill the rest of a cut page with zeros, and lose its rows without a word.
            if copy.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
                raise Unreadable(CUT_OFF)
            add_places(found, ROOT, _root(database, found))
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote a damaged name
        raise Unreadable(DAMAGED) from error


@contextmanager
def _private_copy(source: Path | bytes) -> Iterator[Path]:
    with TemporaryDirectory(prefix="arbormark-") as folder:
        copy = Path(folder, "places.sqlite")
        if isinstance(source, bytes):
            copy.write_bytes(source)
        else:
            limits.check_file_size(source.stat().st_size, database=True)
            if not any(_copied_at_rest(source.resolve(), copy) for _ in range(_COPY_ATTEMPTS)):
                raise Unreadable("kept changing while it was read; try again in a moment")
        yield copy


def _copied_at_rest(database: Path, copy: Path) -> bool:
    """The newest bookmarks are in the log beside the database, and the two must be of one moment."""
    log, copied_log = Path(f"{database}-wal"), Path(f"{copy}-wal")
    before = _stamp(database), _stamp(log)
    shutil.copyfile(database, copy)
    copied_log.unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        shutil.copyfile(log, copied_log)
    return before == (_stamp(database), _stamp(log))


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _root(database: sqlite3.Connection, found: Collector) -> Place:
    """The rows, put together as a backup has them."""
    columns = _columns(database)
    (count,) = database.execute("SELECT count(*) FROM moz_bookmarks").fetchone()
    limits.check_count(count, limits.MAX_NODES, "links, folders and tags")
    places: dict[int, Place] = {}
    below: dict[int, list[Place]] = defaultdict(list)
    guid = "b.guid" if "guid" in columns["moz_bookmarks"] else "NULL"
    rows = database.execute(
        f"""SELECT b.id, b.parent, b.type, CAST({guid} AS TEXT), CAST(b.title AS TEXT), CAST(p.url AS TEXT),
                   CAST(b.dateAdded AS INTEGER), CAST(b.lastModified AS INTEGER)
            FROM moz_bookmarks b LEFT JOIN moz_places p ON p.id = b.fk
            ORDER BY b.parent, b.position, b.id"""
    )
    for row_id, parent, kind, key, title, url, added, modified in rows:
        place = places[row_id] = Place(_TYPES.get(kind, FOLDER), key, title, url, added, modified)
        below[parent].append(place)
        if place.type == FOLDER:
            place.root, place.children = _ROOTS_BY_GUID.get(key), below[row_id]
    if not below[_NO_PARENT]:
        raise Unreadable(DAMAGED)
    for missing in below.keys() - places.keys() - {_NO_PARENT}:
        for _ in below[missing]:
            found.skip("whose folder is missing")
    _add_details(database, columns, defaultdict(Place, places))  # details of a missing row go nowhere
    _add_tags(list(places.values()))
    return below[_NO_PARENT][0]


def _columns(database: sqlite3.Connection) -> Columns:
    columns: Columns = defaultdict(set)
    for table, column in database.execute(
        """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
           WHERE t.type = 'table' AND t.name LIKE 'moz%'"""
    ):
        columns[table].add(column)
    if not (columns["moz_bookmarks"] and columns["moz_places"]):
        raise Unreadable(UNRELATED)
    return columns


def _add_details(database: sqlite3.Connection, columns: Columns, places: dict[int, Place]) -> None:
    """Roots, keywords and descriptions, which have moved or gone from one version to the next."""
    if columns["moz_bookmarks_roots"]:
        for name, row_id in database.execute("SELECT root_name, folder_id FROM moz_bookmarks_roots"):
            places[row_id].root = _ROOTS.get(name)
    if columns["moz_keywords"]:
        by_place = "place_id" in columns["moz_keywords"]
        post_data, match = ("post_data", "k.place_id = b.fk") if by_place else ("NULL", "k.id = b.keyword_id")
        for row_id, keyword, data in database.execute(
            f"""SELECT b.id, CAST(keyword AS TEXT), CAST({post_data} AS TEXT)
                FROM moz_keywords k JOIN moz_bookmarks b ON {match} LIMIT {limits.MAX_NODES}"""
        ):
            places[row_id].keyword, places[row_id].post_data = keyword, data
    if columns["moz_items_annos"] and columns["moz_anno_attributes"]:
        for row_id, text in database.execute(
            """SELECT item_id, CAST(content AS TEXT) FROM moz_items_annos
               JOIN moz_anno_attributes a ON a.id = anno_attribute_id WHERE a.name = ?""",
            [DESCRIPTION],
        ):
            places[row_id].annos = (Annotation(DESCRIPTION, text),)


def _add_tags(places: list[Place]) -> None:
    """A tag is a folder under the tags root, with a row for each address that has it."""
    tags: dict[str | None, list[str]] = defaultdict(list)
    for tag in (tag for place in places if place.root == TAGS_ROOT for tag in place.children or ()):
        for tagged in tag.children or ():
            tags[tagged.uri].append(tag.title or "")
    joined = {url: ",".join(sorted(names)) for url, names in tags.items()}
    for place in places:
        place.tags = joined.get(place.uri)
