"""The steps that would make the linked directories match the library. Nothing here changes a file."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from arbormark.formats.directory import title_of
from arbormark.formats.local_file import path_in, readable, stamp_in, uri_in
from arbormark.formats.saved_pages import parts_of
from arbormark.formats.source import Kind
from arbormark.library.library import Library
from arbormark.library.links import Link, links
from arbormark.progress import Progress
from arbormark.sync.disk import names
from arbormark.sync.disk.layout import Layout, Step, Verb
from arbormark.sync.disk.moving import Refused, check_unchanged
from arbormark.sync.pending import Pending, pending
from arbormark.tree import ROOT, Item, Node
from arbormark.wording import counted


@dataclass(frozen=True)
class Skipped:
    path: Path
    reason: str  # worded to follow the path


@dataclass
class Preview:
    revision: int
    root: Path | None = None
    steps: list[Step] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def label(self, path: Path) -> str:
        """For people: short within the directory, and in full outside it."""
        return readable(str(path.relative_to(self.root) if self.root and self.root in path.parents else path))


def preview(library: Library, progress: Progress | None = None) -> Preview:
    """Compares with the last scan, so that a file that has changed since is noticed."""
    library.refresh()
    result = Preview(library.snapshot.revision)
    for link in links(library, Kind.DIRECTORY):
        result.root = result.root or path_in(link.location)
        if (todo := pending(library, link)).operations:
            _Planner(link, todo, result).plan(progress or Progress())
    return result


def summary(steps: list[Step]) -> str:
    """As in "3 moves, 1 new folder"."""
    counts = Counter(step.verb for step in steps)
    nouns = {Verb.MOVE: "move", Verb.MAKE: "new folder", Verb.REMOVE: "empty folder"}
    parts = (
        counted(counts[verb], noun) + (" removed" if verb is Verb.REMOVE else "")
        for verb, noun in nouns.items()
        if counts[verb]
    )
    return ", ".join(parts) or "no changes"


class _Planner:
    """Plays the operations through on a model of the directory, to learn each step's paths."""

    def __init__(self, link: Link, todo: Pending, result: Preview) -> None:
        self._link, self._todo, self._result = link, todo, result
        self._layout = Layout(link, {todo.keys[node]: state for node, state in todo.states.items()})
        self._listings: dict[int, Counter[str]] = {}
        self._numbered: list[Node] = []

    def plan(self, progress: Progress) -> None:
        # A node that is both renamed and moved takes one step.
        subjects = {operation.id: operation.now for operation in self._todo.operations}
        for node_id, node in subjects.items():
            progress.check()
            try:
                if node is None:
                    self._remove(node_id)
                elif node_id in self._layout:
                    self._move(node)
                else:
                    self._make(node)
            except Refused as refusal:
                path = Path(node.title) if node and node_id not in self._layout else self._scanned_at(node_id)
                self._result.skipped.append(Skipped(path, str(refusal)))
        # A later step may have freed a name for want of which something took a number.
        for node in self._numbered.copy():
            with suppress(Refused):
                self._move(node)

    def _make(self, folder: Node) -> None:
        uri = self._claim(folder, *self._wanted_name(folder))
        self._listings[folder.id] = Counter()
        self._add(Step(Verb.MAKE, uri, uri, self._link.id, folder.id, folder.parent))

    def _move(self, node: Node) -> None:
        source = self._layout.uri(node.id)
        target = self._claim(node, *self._wanted_name(node))
        if target.startswith(f"{source}/"):
            raise Refused("cannot go into a folder that is still inside it")
        if target != source:
            stamp = stamp_in(self._todo.keys.get(node.id, ""))
            if node.id in self._todo.keys:
                check_unchanged(self._scanned_at(node.id), stamp)
            if isinstance(node, Item) and (parts := parts_of(self._scanned_at(node.id))):
                self._move_parts(node, parts.name, path_in(target).name)
            self._add(Step(Verb.MOVE, source, target, self._link.id, node.id, node.parent, stamp))

    def _move_parts(self, page: Item, parts: str, new_name: str) -> None:
        """A saved page finds its pictures by their directory's name, and a scan pairs the two by theirs."""
        if new_name != self._scanned_at(page.id).name or self._listing(page.parent)[names.folded(parts)]:
            raise Refused(f"is a saved page, so it and {readable(parts)} move only under their own names")
        source, target = (
            self._layout.uri_below(folder, parts) for folder in (self._layout.parent(page.id), page.parent)
        )
        self._add(Step(Verb.MOVE, source, target, self._link.id, page.id, page.parent, along=True))

    def _remove(self, node_id: int) -> None:
        """A file is never deleted, and nor is a folder with anything in it."""
        is_folder = self._todo.states[node_id].kind == "folder" and self._scanned_at(node_id).is_dir()
        if is_folder and not self._listing(node_id).total():
            uri = self._layout.uri(node_id)
            self._add(Step(Verb.REMOVE, uri, uri, self._link.id, node_id))

    def _add(self, step: Step) -> None:
        if step.verb is not Verb.MAKE:
            self._listing(self._layout.parent(step.node))[names.folded(step.source.name)] -= 1
        if step.verb is not Verb.REMOVE:
            self._listing(step.parent)[names.folded(step.target.name)] += 1
        self._layout.follow(step)
        self._result.steps.append(step)

    def _wanted_name(self, node: Node) -> tuple[str, str]:
        """Its stem and extension. A name that only got a number for want of room asks for its own again."""
        if (was := self._todo.states.get(node.id)) is None:
            return names.safe_name(node.title), ""
        name, is_item = self._scanned_at(node.id).name, isinstance(node, Item)
        is_link = is_item and was.url != uri_in(self._todo.keys[node.id])
        stem, extension = names.split_extension(name) if is_item else (name, "")
        for kept in (stem, names.unnumbered(stem)):
            if title_of(kept + extension, link=is_link) == node.title:
                return kept, extension
        return names.safe_name(node.title, extension).removesuffix(extension), extension

    def _claim(self, node: Node, stem: str, extension: str) -> str:
        """The URI for the node in its folder: under this name if that is free, and else with a number."""
        if node.parent not in self._layout:
            raise Refused("has no folder to go into")
        taken = self._listing(node.parent)
        is_there = node.id in self._layout and self._layout.parent(node.id) == node.parent
        own = path_in(self._layout.uri(node.id)).name if is_there else ""
        name = stem + extension
        others = taken[names.folded(name)] - (names.folded(name) == names.folded(own))
        if name != own and others > 0:
            self._numbered.append(node)
            has_number = names.unnumbered(own.removesuffix(extension)) == stem
            name = own if has_number else names.numbered(stem, extension, taken)
        return self._layout.uri_below(node.parent, name)

    def _listing(self, folder: int) -> Counter[str]:
        """All names in the directory after the steps so far, hidden ones too."""
        if folder not in self._listings:
            try:
                entries = os.listdir(self._scanned_at(folder))  # noqa: PTH208
            except OSError as error:
                path = readable(str(self._scanned_at(folder)))
                raise Refused(f"needs {path}, which cannot be read ({error.strerror})") from error
            self._listings[folder] = Counter(map(names.folded, entries))
        return self._listings[folder]

    def _scanned_at(self, node_id: int) -> Path:
        return path_in(self._link.location if node_id == ROOT else self._todo.keys[node_id])
