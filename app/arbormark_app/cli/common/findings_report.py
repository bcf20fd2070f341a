"""What `check` has found, as JSON and for a person to read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain

from click import style

from arbormark.pages.policy import PRIVATE
from arbormark.pages.records import Health
from arbormark.pages.stored import NOT_CHECKED
from arbormark.tidy.duplicates import Copies, repeated_pages
from arbormark.tidy.findings import Finding, Kind
from arbormark.tidy.joins import Join
from arbormark.tidy.links import BrokenLink
from arbormark.tidy.moves import Move
from arbormark.tidy.splits import Split
from arbormark.tree import Item, Tree
from arbormark.wording import counted
from arbormark_app.cli.common.plan_json import Json, suggestions_json
from arbormark_app.cli.common.terminal import folder_label, plain

type Found = Mapping[Kind, list[Finding]]
_HEADINGS = {
    Kind.DUPLICATE: "Duplicates",
    Kind.MISFILED: "Seem misfiled",
    Kind.SUBFOLDER: "Fit a subfolder",
    Kind.SPLIT: "Folders to split",
    Kind.JOIN: "Folders to join",
    Kind.DEAD: "Dead links",
    Kind.MOVED: "Moved links",
    Kind.EMPTY: "Empty folders",
    Kind.FILED_TWICE: "In two folders, perhaps on purpose",
}


def as_json(tree: Tree, found: Found, health: Mapping[str, Health]) -> Json:
    def folder(folder_id: int) -> Json:
        return {"folder": tree.path(folder_id), "folder_id": folder_id}

    def moves(kind: Kind) -> list[Json]:
        return suggestions_json(
            tree, (each.suggestion for each in findings if isinstance(each, Move) and each.kind is kind)
        )

    findings = list(chain.from_iterable(found.values()))
    groups = _duplicate_groups(tree, findings)
    return {
        "duplicates": [[item.url for item in group] for group in groups],
        "duplicate_ids": [[item.id for item in group] for group in groups],
        "misfiled": moves(Kind.MISFILED),
        "subfolder": moves(Kind.SUBFOLDER),
        "split": [
            folder(each.subject.id) | {"topics": [_topic(*topic) for topic in each.topics]}
            for each in findings
            if isinstance(each, Split)
        ],
        "join": [
            folder(each.subject.id) | {"into": folder(each.into.id)}
            for each in findings
            if isinstance(each, Join)
        ],
        "empty": [folder(each.subject.id) for each in found.get(Kind.EMPTY, ())],
        "links": [
            {"url": url, "status": known.status, "reason": known.reason, "moved_to": known.moved_to or None}
            for url, known in health.items()
        ],
    }


def as_lines(tree: Tree, found: Found) -> Iterator[str]:
    label = cache(lambda folder_id: folder_label(tree.path(folder_id)))
    for kind, findings in found.items():
        yield f"{style(_HEADINGS[kind], bold=True)}  {style(f'{len(findings):,}', dim=True)}"
        for finding in findings:
            first, *details = _describe(finding, label)
            yield f"  {plain(first)}"
            yield from (f"    {style(plain(detail), dim=True)}" for detail in details)
        yield ""
    if not found:
        yield "Nothing to tidy."


def link_summary(health: Mapping[str, Health]) -> Iterator[str]:
    links = [known for url, known in health.items() if not url.startswith("file:")]
    counts = Counter("not checked" if known.reason == NOT_CHECKED else known.status for known in links)
    if counts:
        yield f"Links: {', '.join(f'{count:,} {status}' for status, count in counts.most_common())}."
    if counts["not checked"]:
        yield "Add --fetch to check them."
    if any(known.reason == PRIVATE for known in links):
        yield "Those to this computer or a private network need --fetch and --allow-private."


def _duplicate_groups(tree: Tree, findings: Iterable[Finding]) -> list[list[Item]]:
    """All copies of each page, wherever they lie, unless the person has dismissed every one."""
    pages = (page for each in findings if isinstance(each, Copies) for page in each.pages)
    extras = {item.id for _, copies in pages for item in copies}
    return [group for group in repeated_pages(tree) if any(item.id in extras for item in group)]


def _topic(name: str, items: tuple[Item, ...]) -> Json:
    return {"name": name, "urls": [item.url for item in items], "ids": [item.id for item in items]}


def _describe(finding: Finding, label: Callable[[int], str]) -> list[str]:
    subject, where = finding.subject, label(finding.subject.parent)
    match finding:
        case Copies(kind=Kind.DUPLICATE, pages=((kept, extras),)):
            return [f"{_title(kept[0])}  ({where})", *(item.url for item in (*kept, *extras))]
        case Copies(pages=pages):
            return [f"{where}  and  {label(pages[0][1][0].parent)}", *(_title(kept[0]) for kept, _ in pages)]
        case Move():
            return [_title(finding.subject), f"{where}  ->  {label(finding.target)}"]
        case Split(topics=topics):
            return [label(subject.id), *(f"{name}: {counted(len(items), 'item')}" for name, items in topics)]
        case Join(into=into):
            return [f"{label(subject.id)}  ->  {label(into.id)}"]
        case BrokenLink(subject=item):
            fate = f"  ->  {finding.new_url}" if finding.new_url else f": {finding.reason}"
            return [f"{_title(item)}  ({where})", item.url + fate]
    return [label(subject.id)]


def _title(item: Item) -> str:
    return item.title or item.url
