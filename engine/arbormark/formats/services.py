"""Pocket's and Instapaper's HTML, and Pinboard's JSON. Their CSV files are tables like any other."""

import re

from msgspec import Struct, json

from arbormark.formats.collector import Collector, split_tags
from arbormark.formats.dates import parse_date
from arbormark.formats.markup import ATTRIBUTES, parse_attributes, unescape
from arbormark.formats.source import CUT_OFF, Unreadable
from arbormark.tree import ROOT

_HEADING_OR_LINK = re.compile(
    rf"<(h1|a)\b({ATTRIBUTES})>?((?:[^<]++|<(?!/a\s*+>|/h1\s*+>|li\b))*+)", re.IGNORECASE
)
_END = re.compile(r"</(?:body|html)\s*+>", re.IGNORECASE)


class _Pin(Struct, gc=False):
    href: str | None = None
    description: str | bool | None = None  # the title; false where there is none
    extended: str | None = None
    time: str | int | None = None
    tags: str | None = None


def read_sections(text: str, found: Collector) -> None:
    """Lists of links, each under a heading."""
    if not _END.search(text[-4096:]):
        raise Unreadable(CUT_OFF)
    folder = ROOT
    for match in _HEADING_OR_LINK.finditer(text):
        tag, attribute_text, title = match.groups()
        if tag in "aA":
            get = parse_attributes(attribute_text).get
            added, tags = parse_date(get("TIME_ADDED")), split_tags(get("TAGS", ""))
            found.link(folder, get("HREF", ""), unescape(title), added=added, tags=tags)
        else:
            folder = found.folder(ROOT, unescape(title))


def read_pinboard(text: str, found: Collector) -> None:
    for pin in json.decode(text, type=list[_Pin]):
        found.link(
            ROOT,
            pin.href or "",
            pin.description if isinstance(pin.description, str) else "",
            description=(pin.extended or "").strip(),
            added=parse_date(str(pin.time or "")),
            tags=split_tags(pin.tags or "", None),
        )
