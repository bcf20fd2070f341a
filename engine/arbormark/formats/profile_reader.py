"""Reading a browser's profile directory. Its files are only ever opened to be read."""

import os
from collections.abc import Iterator
from pathlib import Path

from arbormark.formats.browsers import profile_names
from arbormark.formats.collector import Collector
from arbormark.formats.recognize import read_file
from arbormark.formats.source import Unreadable
from arbormark.presence import exists, is_file

_ENCRYPTED_TWINS = {"Bookmarks": "EncryptedBookmarks2", "AccountBookmarks": "EncryptedAccountBookmarks2"}
_STORES = {
    "chrome": {*_ENCRYPTED_TWINS, *_ENCRYPTED_TWINS.values()},
    "firefox": {"places.sqlite"},
    "safari": {"Bookmarks.plist"},
}
# Together, these tell a profile even before its first bookmark.
_COMPANIONS = {
    "chrome": {"Preferences", "History"},
    "firefox": {"prefs.js", "times.json"},
    "safari": {"History.db", "Downloads.plist"},
}
_DOCUMENTS = (".pdf", ".docx", ".odt", ".pptx", ".xlsx", ".epub", ".md", ".txt", ".html", ".jpg")
_SAVED_TOGETHER = 10  # seconds between the two files of a browser that writes both

_HOW_TO_EXPORT = {
    "chrome": "choose Export bookmarks in the browser's bookmark manager, and open that file",
    "firefox": "choose Export Bookmarks to HTML in Firefox's Manage Bookmarks window, and open that file",
    "safari": "choose File > Export in Safari, and open that file",
}


def family_of(directory: Path) -> str | None:
    """Whose profile this is. A folder of documents with a stray copy of some bookmarks is nobody's."""
    try:
        names = {path.name for path in directory.iterdir()}
    except PermissionError:
        if directory.parts[-2:] == ("Library", "Safari"):  # macOS does not even let us look
            return "safari"
        raise
    has_documents = any(name.lower().endswith(_DOCUMENTS) for name in names)
    for family, stores in _STORES.items():
        has_store = any(is_file(directory / name) for name in stores & names)
        companions = [name for name in _COMPANIONS[family] & names if is_file(directory / name)]
        if len(companions) >= 2 or (has_store and (companions or not has_documents)):
            return family
    return None


def profiles_in(user_data: Path) -> Iterator[tuple[Path, str]]:
    """Each profile's directory and name. One that is closed to us counts: the person should hear of it."""
    for path, name in profile_names(user_data).items():
        try:
            if family_of(path):
                yield path, name
        except PermissionError:
            yield path, name
        except OSError, ValueError:
            continue


def read_profile(directory: Path, family: str, found: Collector) -> str:
    """Collect the bookmarks, and return the name of their format."""
    try:
        names = _ENCRYPTED_TWINS if family == "chrome" else _STORES[family]
        files = [directory / name for name in names]
        for path in files:
            refuse_if_stale(path)
        formats = [read_file(path, None, found) for path in files if exists(path)]
    except PermissionError as error:
        allow = "give Arbormark Full Disk Access in System Settings, or " if family == "safari" else ""
        raise Unreadable(f"is closed to Arbormark; {allow}{_HOW_TO_EXPORT[family]}") from error
    if not formats:
        raise Unreadable("has no bookmarks yet")
    return formats[0]


def refuse_if_stale(path: Path) -> None:
    """Chrome is moving to encrypted files, after which a readable one is at best an old copy."""
    instead = _HOW_TO_EXPORT["chrome"]
    if path.name in _ENCRYPTED_TWINS.values():
        raise Unreadable(f"is encrypted; {instead}")
    if path.name in _ENCRYPTED_TWINS and (twin := path.with_name(_ENCRYPTED_TWINS[path.name])).exists():
        if not path.exists():
            raise Unreadable(f"keeps its bookmarks encrypted; {instead}")
        if _is_outdated(path.stat(), twin.stat()):
            raise Unreadable(f"keeps its bookmarks encrypted, and the readable copy is older; {instead}")


def _is_outdated(readable: os.stat_result, encrypted: os.stat_result) -> bool:
    """Being older is not enough: after an update, Chrome encrypts a copy of the file as it finds it."""
    size = readable.st_size
    sizes_of_a_copy = (3 + size + 16 - size % 16, 3 + 12 + size + 16)  # a version mark, then AES-CBC or GCM
    return (
        encrypted.st_mtime > readable.st_mtime + _SAVED_TOGETHER and encrypted.st_size not in sizes_of_a_copy
    )
