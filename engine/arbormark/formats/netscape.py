"""Reading Netscape bookmarks HTML, which every browser exports."""

import re
from contextlib import suppress
from typing import Annotated

import msgspec

from arbormark.formats import limits
from arbormark.formats.collector import VIVALDI_SEPARATOR, Collector, split_tags
from arbormark.formats.dates import parse_date
from arbormark.formats.decoding import with_plain_line_ends
from arbormark.formats.markup import ATTRIBUTES, parse_attributes, plain_text, unescape
from arbormark.formats.roles import is_trash_name, role_by_name
from arbormark.formats.source import CUT_OFF, Unreadable
from arbormark.tree import ROOT, Folder, Mode, Role

EXACT_ATTRIBUTE = "ARBORMARK"
OUR_MARK = "<!-- Exported by Arbormark -->"
MARKERS = {
    Role.TOOLBAR: ("PERSONAL_TOOLBAR_FOLDER", "true"),
    Role.OTHER: ("UNFILED_BOOKMARKS_FOLDER", "true"),
    Role.READING_LIST: ("ID", "com.apple.ReadingList"),
}

_VIVALDI_MARKS = (' SPEEDDIAL="true"', f'HREF="{VIVALDI_SEPARATOR}')
_SIGNATURE = re.compile(
    r"<!doctype\s++netscape-bookmark|<dt>\s*+(?:<h3[\s>]|<a\s[^<>]*?\badd_date=)", re.IGNORECASE
)
_LISTED_LINK = re.compile(r"""<dt>\s*+<a\s++href=["']?\w++:""", re.IGNORECASE)
_TOKEN = re.compile(
    rf"""<(?:
        (?:dt\b[^<>]*+>\s*+<)? (?P<entry>a|h3)\b (?P<attributes>{ATTRIBUTES}) >?
            (?P<title>(?:[^<]++|<(?!/a\s*+>|/h3\s*+>|dt\b|/dl\b))*+) (?P<closed></(?:a|h3)\s*+>)?
      | dd\b[^<>]*+> (?P<description>(?:[^<]++|<(?!d[dlt]\b|/dl\b|hr\b|h3\b|/html\b))*+)
      | (?P<tag>/?dl|hr|/?html)\b[^<>]*+>
      | !--.*?(?:-->|\Z)
    )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


class Exact(msgspec.Struct, omit_defaults=True):
    """Values that the format cannot hold as they are. Our exports carry them in an attribute of their own."""

    url: Annotated[str, msgspec.Meta(min_length=1)] | None = None
    title: str | None = None
    description: str | None = None
    tags: tuple[str, ...] | None = None
    keyword: str | None = None
    role: Role | None = None


def is_netscape(head: str) -> bool:
    opening = head[:1024].lstrip().lower()
    if not opening.startswith("<") and "<!doctype netscape" not in opening:
        return False
    # Links in a definition list are enough, unless this is a web page with a glossary.
    return bool(_SIGNATURE.search(head) or ("<!doctype html" not in opening and _LISTED_LINK.search(head)))


def read_netscape(text: str, found: Collector) -> None:
    open_lists: list[int] = []  # for each open <DL>, the folder that it fills
    heading: int | None = None  # the folder that the next <DL> belongs to
    subject: int | None = None  # the node that a <DD> here speaks of
    is_midway = True  # whether a whole file could not end here
    is_ended = in_html = has_lists = False
    for token in _TOKEN.finditer(text):
        entry, attribute_text, title, closed, description, tag = token.groups()
        parent = open_lists[-1] if open_lists else ROOT
        if entry:
            attributes = parse_attributes(attribute_text)
            exact = attributes.pop(EXACT_ATTRIBUTE, "")
            if entry in "aA":
                subject, heading = _add_link(found, parent, unescape(title), attributes), None
            else:
                subject = heading = _add_folder(found, parent, unescape(title), attributes, bool(open_lists))
            if exact and subject:
                _restore_last(found, exact)
            is_midway, is_ended = not closed or heading is not None, False
        elif description is not None:
            if subject and (description := plain_text(description)):
                found.amend(subject, description=description)
        elif tag:
            match tag := tag.lower():
                case "dl":
                    open_lists.append(heading or parent)
                    has_lists = True
                    if len(open_lists) > limits.MAX_DEPTH + 1:
                        raise Unreadable(limits.TOO_DEEP)
                case "/dl":
                    del open_lists[-1:]
                case "hr":
                    found.separator(parent)
                case "html" | "/html":
                    in_html = tag == "html"
            subject = heading = None
            is_midway, is_ended = False, tag == "/html"

    if not is_ended and (open_lists or in_html or is_midway or text.rfind("<") > text.rfind(">")):
        raise Unreadable(CUT_OFF)
    if not is_ended and not has_lists:
        found.notice("This kind of export does not mark its end, so check that the last link is there.")
    _mark_vivaldis_trash(text, found)


def read_tags(text: str, *, from_service: bool) -> tuple[str, ...]:
    """Bookmarking services, whose tags are single words, may part them with spaces."""
    return split_tags(text, None if from_service and "," not in text else ",")


def _add_link(found: Collector, parent: int, title: str, attributes: dict[str, str]) -> int | None:
    take = attributes.pop
    return found.link(
        parent,
        take("HREF", ""),
        title,
        added=parse_date(take("ADD_DATE", None)),
        modified=parse_date(take("LAST_MODIFIED", None)),
        description=with_plain_line_ends(take("DESCRIPTION", "")).strip(),
        tags=read_tags(take("TAGS"), from_service="PRIVATE" in attributes) if "TAGS" in attributes else (),
        keyword=take("SHORTCUTURL", "") or take("NICKNAME", ""),
        icon=take("ICON", ""),
        extras=tuple(attributes.items()),
    )


def _add_folder(found: Collector, parent: int, title: str, attributes: dict[str, str], in_list: bool) -> int:
    take = attributes.pop
    # Only Safari writes its roots outside any list.
    role = role_by_name(title, safari=not in_list) if parent == ROOT else Role.NONE
    for marked, (name, value) in MARKERS.items():
        if attributes.get(name, "").lower() == value.lower():
            role = marked
            del attributes[name]
    return found.folder(
        parent,
        title,
        role=role,
        added=parse_date(take("ADD_DATE", None)),
        modified=parse_date(take("LAST_MODIFIED", None)),
        description=with_plain_line_ends(take("DESCRIPTION", "")).strip(),
        extras=tuple(attributes.items()),
    )


def _mark_vivaldis_trash(text: str, found: Collector) -> None:
    """Vivaldi exports its trash as the last folder, without a marker. Our own exports hold no trash."""
    last = next((node for node in reversed(found.nodes) if node.parent == ROOT), None)
    is_trash_like = isinstance(last, Folder) and is_trash_name(last.title)
    if last and is_trash_like and any(mark in text for mark in _VIVALDI_MARKS) and OUR_MARK not in text:
        found.amend(last.id, role=Role.TRASH, mode=Mode.DEFAULT)


def _restore_last(found: Collector, exact_json: str) -> None:
    with suppress(msgspec.MsgspecError, RecursionError):  # what browsers see is then good enough
        exact = msgspec.structs.asdict(msgspec.json.decode(exact_json, type=Exact))
        node = found.nodes[-1]
        fields = {name: value for name, value in exact.items() if value is not None and hasattr(node, name)}
        found.amend(node.id, **fields)
