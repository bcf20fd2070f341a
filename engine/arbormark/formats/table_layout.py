"""Finding, in text that may be a table, its separator, its header and the meaning of its columns."""

import csv
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from arbormark.formats.decoding import lines_of

ABSENT = -1
_MOST_COLUMNS = 200
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 200_000
# Best first, without spaces or punctuation.
_NAMES = {
    "url": "url href uri link address webaddress website adresse lien enlace ссылка 网址 链接 urls links",
    "title": "title name pagetitle titel titre título titulo titolo nom nombre название заголовок 标题 名称",
    "folder": "folder folders folderpath collection category ordner dossier carpeta pasta папка 文件夹 分类",
    "tags": "tags tag labels keywords schlagwörter étiquettes etiquetas теги 标签",
    "added": "timeadded created added dateadded adddate createdat timestamp saved date time datum fecha дата",
    "notes": "description note notes comment excerpt selection summary beschreibung описание 描述",
    "password": "password loginpassword passwort motdepasse contraseña senha пароль 密码",
}
_SERVICES = {
    "pocket-csv": {"url", "timeadded", "status"},
    "instapaper-csv": {"url", "selection", "folder"},
    "raindrop-csv": {"url", "excerpt", "created"},
}
_FULL_ADDRESS = re.compile(r"\s*+(?:[a-z][a-z0-9+.-]*+://|www\.)\S++\s*+", re.IGNORECASE)
_ANY_ADDRESS = re.compile(
    r"\s*+(?:[a-z][a-z0-9+.-]*+:\S|(?:[\w-]++\.)++[^\W\d]{2,}+(?:[/:?#]|\s*+$))", re.IGNORECASE
)
_MARKDOWN = re.compile(r"^(?:[-*+] |#+ |\|)|\]\(http", re.MULTILINE)
_REST_OF_AN_ADDRESS = re.compile(r"^[-\d]|[/=&%]")
_WORDS = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True)
class Layout:
    """Columns by index, or `ABSENT`."""

    format: str
    delimiter: str
    first_line: int  # of the rows below the header, from 0
    width: int
    url: int
    title: int
    folder: int
    tags: int
    added: int
    notes: tuple[int, ...]
    has_passwords: bool

    @property
    def flat_folders(self) -> bool:
        """Whether a slash is part of a folder's name."""
        return self.format == "instapaper-csv"


@dataclass(frozen=True)
class _Row:
    line: int
    next_line: int
    cells: list[str]


def is_address(cell: str, *, named: bool = False) -> bool:
    """A column that is `named` for addresses may also hold bare hosts and bookmarklets."""
    return bool(_ANY_ADDRESS.match(cell) if named else _FULL_ADDRESS.fullmatch(cell))


def find_layout(text: str) -> Layout | None:
    lines = list(islice(lines_of(text[:_SAMPLE_CHARACTERS]), _SAMPLE_LINES))
    samples = {delimiter: _sample(lines, delimiter) for delimiter in "\t,;|"}
    layouts = [_by_header(rows, delimiter) for delimiter, rows in samples.items()]
    if not any(layouts) and not _MARKDOWN.search("".join(lines)):
        layouts = [_by_content(rows, delimiter) for delimiter, rows in samples.items()]
    return max(filter(None, layouts), key=lambda layout: layout.width, default=None)


def _sample(lines: list[str], delimiter: str) -> list[_Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 0
    with suppress(csv.Error):
        for cells in reader:
            if len(cells) <= _MOST_COLUMNS and "".join(cells).strip():
                rows.append(_Row(line, reader.line_num, cells))
            line = reader.line_num
    return rows


def _by_header(rows: list[_Row], delimiter: str) -> Layout | None:
    """Titles and empty rows may lie above the header, but no links."""
    layouts = []
    for index, header in enumerate(rows):
        if any("://" in cell for cell in header.cells):
            break
        names, body = _names(header.cells), rows[index + 1 :]
        is_markdown = delimiter == "|" and not header.cells[0]
        if is_markdown or (len(names) == 1 and _are_notes(body)):
            continue
        if urls := [column for column in _columns(names, "url") if _holds_addresses(body, column)]:
            layouts.append(_layout(delimiter, header.next_line, names, urls[0], body))
    return max(layouts, key=_known_columns, default=None)


def _are_notes(rows: list[_Row]) -> bool:
    """Below a lone word such as "Links", anything but one bare cell a line is no table."""
    return any(len(row.cells) > 1 or " " in row.cells[0].strip() for row in rows)


def _holds_addresses(rows: list[_Row], column: int) -> bool:
    return any(is_address(row.cells[column], named=True) for row in rows if len(row.cells) > column)


def _known_columns(layout: Layout) -> tuple[int, int]:
    known = (layout.title, layout.folder, layout.tags, layout.added, *layout.notes)
    return sum(column != ABSENT for column in known), layout.first_line


def _by_content(rows: list[_Row], delimiter: str) -> Layout | None:
    """Without a known name to go by: rows of one width, with their addresses in one column."""
    linked = [row for row in rows if any("://" in cell or "www." in cell for cell in row.cells)]
    votes = Counter(i for row in linked for i, cell in enumerate(row.cells) if is_address(cell))
    if not votes or len({len(row.cells) for row in linked}) > 1:
        return None
    ((url, count),) = votes.most_common(1)
    width, first = len(linked[0].cells), rows.index(linked[0])
    header = rows[first - 1].cells if first and len(rows[first - 1].cells) == width else []
    if count < len(linked) or count * 2 <= len(rows) - first or width == 1:
        return None
    splits_addresses = delimiter != "\t" and url == 0 and _are_whole_addresses(linked)
    if not header and (len(votes) > 1 or splits_addresses):
        return None
    return _layout(delimiter, linked[0].line, _names(header) or [""] * width, url, linked)


def _are_whole_addresses(rows: list[_Row]) -> bool:
    """Whether the separator is only part of each address, as in a link to a map."""
    rest = [cell for row in rows for cell in row.cells[1:]]
    if any(" " in cell for cell in rest):
        return False
    return len(rows) == 1 or any(_REST_OF_AN_ADDRESS.search(cell) for cell in rest)


def _layout(delimiter: str, first_line: int, names: list[str], url: int, body: list[_Row]) -> Layout:
    def first(meaning: str) -> int:
        return next((column for column in _columns(names, meaning) if column != url), ABSENT)

    title, folder, tags, added = map(first, ("title", "folder", "tags", "added"))
    notes = tuple(_columns(names, "notes"))
    service = next((name for name, needed in _SERVICES.items() if needed <= set(names)), "csv")
    if title == ABSENT and service == "csv":
        unused = [i for i in range(len(names)) if i not in (url, folder, tags, added, *notes)]
        title = next((column for column in unused if _holds_words(body, column)), ABSENT)
    has_passwords = first("password") != ABSENT
    return Layout(
        service, delimiter, first_line, len(names), url, title, folder, tags, added, notes, has_passwords
    )


def _holds_words(rows: list[_Row], column: int) -> bool:
    cells = [row.cells[column] for row in rows if len(row.cells) > column]
    return sum(bool(_WORDS.search(cell)) and not is_address(cell) for cell in cells) * 2 > len(cells)


def _names(header: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell).casefold() for cell in header]


def _columns(names: list[str], meaning: str) -> list[int]:
    return [names.index(name) for name in _NAMES[meaning].split() if name in names]
