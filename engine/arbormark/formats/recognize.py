"""Telling a file's format by its content, and handing it to that format's reader."""

import re
from collections.abc import Callable
from pathlib import Path

import msgspec

from arbormark.formats import archive, chrome, firefox, limits, safari, services
from arbormark.formats.collector import Collector
from arbormark.formats.decoding import decode
from arbormark.formats.firefox_places import SQLITE_MARK, read_places
from arbormark.formats.netscape import is_netscape, read_netscape
from arbormark.formats.plain import read_plain
from arbormark.formats.source import CUT_OFF, UNRELATED, Unreadable
from arbormark.formats.table import read_table
from arbormark.formats.table_layout import find_layout
from arbormark.formats.xbel import read_xbel

type Reader = Callable[[str, Collector], None]

_HEAD = 16384
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+(?:\{\s*+["}]|\[\s*+[\[{"]|"[^"]*+"\s*+,|\]\s*+\Z))')
_FENCE = re.compile(r"\s*+```\w*+[\r\n]++")
_COMMENTS = re.compile(r"(?:\s*+(?://|#)[^\r\n]*+)++")
_OTHER_DOCUMENT = re.compile(
    r"\s*+(?:<!doctype|<\?|<(?:html|head|body|svg)\b|%PDF|%!PS|\{\\rtf)", re.IGNORECASE
)
_MARKUP_FORMATS: list[tuple[str, str, Reader]] = [
    (r"<xbel\b", "xbel", read_xbel),
    (r"<plist\b", "safari-plist", safari.read_xml_plist),
    (r"<title>\s*+Pocket Export|\stime_added=", "pocket-html", services.read_sections),
    (r"<title>\s*+Instapaper: Export", "instapaper-html", services.read_sections),
]


class _Keys(msgspec.Struct, gc=False):
    """The keys that tell JSON formats apart."""

    roots: msgspec.Raw = msgspec.Raw()
    type: msgspec.Raw = msgspec.Raw()
    href: msgspec.Raw = msgspec.Raw()


def read_file(path: Path, encoding: str | None, found: Collector) -> str:
    """Collect the bookmarks, and return the name of their format."""
    with path.open("rb") as file:
        if file.peek().startswith(SQLITE_MARK) and path.is_file():  # its log lies beside it
            read_places(path, found)
            return "firefox-places"
        limits.check_file_size(path.stat().st_size)
        return read_data(file.read(limits.MAX_FILE_BYTES + 1), encoding, found)


def read_data(data: bytes, encoding: str | None, found: Collector) -> str:
    limits.check_file_size(len(data))
    if data.startswith(SQLITE_MARK):
        read_places(data, found)
        return "firefox-places"
    if data.startswith(firefox.LZ4_MARK):
        _read_json(decode(firefox.unpack_backup(data), "utf-8", found), found)
        return "firefox-jsonlz4"
    if data.startswith(safari.BINARY_MARK):
        safari.read_binary_plist(data, found)
        return "safari-plist"
    if data.startswith(archive.ZIP_MARKS):
        _read_archive(data, encoding, found)
        return "zip"
    return _read_text(decode(data, encoding, found), found)


def _read_archive(data: bytes, encoding: str | None, found: Collector) -> None:
    has_bookmarks = False
    for name, content in archive.unpack_candidates(data):
        if name.lower().endswith(".csv") or is_netscape(content[:_HEAD].decode("latin-1").replace("\0", "")):
            _read_text(decode(content, encoding, found), found)
            has_bookmarks = True
    if not has_bookmarks:
        raise Unreadable("is an archive with no bookmarks file in it")


def _read_text(text: str, found: Collector) -> str:
    text = _unwrapped(text)
    head = text[:_HEAD]
    if not text or text.isspace():
        raise Unreadable("is empty")
    if _JSON.match(head):
        return _read_json(text, found)
    if is_netscape(head):
        read_netscape(text, found)
        return "netscape-html"
    if head.lstrip().startswith("<"):
        for signature, name, read in _MARKUP_FORMATS:
            if re.search(signature, head, re.IGNORECASE):
                limits.check_xml(text)
                read(text, found)
                return name
    if _OTHER_DOCUMENT.match(head) or "\0" in head:
        raise Unreadable(UNRELATED)
    if layout := find_layout(text):
        read_table(text, layout, found)
        return layout.format
    read_plain(text, found)
    if not found.nodes:
        raise Unreadable(f"holds no links, or {UNRELATED}")
    return "text"


def _unwrapped(text: str) -> str:
    """What people paste can come in a Markdown code fence, or as JSON below a comment."""
    if (fence := _FENCE.match(text)) and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = text[fence.end() : text.rindex("```")]
    if (comments := _COMMENTS.match(text)) and _JSON.match(text, comments.end()):
        text = text[comments.end() :]
    return text


def _read_json(text: str, found: Collector) -> str:
    limits.check_count(text.count("{"), limits.MAX_PARTS, "JSON objects")
    try:
        name, read = _json_format(text)
        read(text, found)
    except RecursionError as error:
        raise Unreadable(limits.TOO_DEEP) from error
    except msgspec.DecodeError as error:
        raise Unreadable(CUT_OFF if "truncated" in str(error) else f"is damaged ({error})") from error
    return name


def _json_format(text: str) -> tuple[str, Reader]:
    try:
        keys = msgspec.json.Decoder(_Keys | list[_Keys]).decode(text)
    except msgspec.ValidationError as error:
        raise Unreadable(UNRELATED) from error
    if isinstance(keys, list):
        if any(entry.href for entry in keys):
            return "pinboard-json", services.read_pinboard
    elif bytes(keys.roots).startswith(b"{"):
        return "chrome-json", chrome.read_chrome
    elif b"x-moz-place" in bytes(keys.type):
        return "firefox-json", firefox.read_backup
    raise Unreadable(UNRELATED)
