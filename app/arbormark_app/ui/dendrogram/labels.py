"""The words beside each row."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from arbormark.progress import Progress
from arbormark_app.ui.dendrogram.branches import NONE
from arbormark_app.ui.dendrogram.contents import Contents, Makeup
from arbormark_app.ui.text import address_of, one_line, site_of, title_of, tr, trn

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis

_NAMED_FROM = 200  # items; more would give the same name, only later
type Names = dict[tuple[int, int, int], str]  # by the lowest, the sum and the number of a branch's item ids


@dataclass(frozen=True)
class Label:
    title: str
    detail: str
    makeup: Makeup


class Labels:
    """A branch takes the name of its folders where that tells it apart, and else a name from its words.

    Those take the engine's time, so without a `namer` such a branch shows one of its titles and is noted
    in `nameless`.
    """

    def __init__(
        self, contents: Contents, names: Names, namer: Callable[[list[int]], str] | None = None
    ) -> None:
        self.contents, self._namer = contents, namer
        self.names = names  # outlives a plan, so that rows do not flicker
        self.nameless: set[int] = set()
        self._made: dict[int, Label] = {}

    def __getitem__(self, node: int) -> Label:
        if node not in self._made:
            makeup = self.contents.makeup(node)
            is_leaf = self.contents.branches.is_leaf(node)
            self._made[node] = Label(*(self._of_leaf if is_leaf else self._of_branch)(node, makeup), makeup)
        return self._made[node]

    def folder_name(self, node: int) -> str:
        """For a new folder made of this branch."""
        makeup = self[node].makeup
        is_proposed = makeup.is_whole and self.contents.is_proposed(makeup.place)
        return self._title(makeup.place) if is_proposed else self._topic(node)

    def lines(self, node: int) -> list[str]:
        """All there is to say, for a tooltip or a screen reader."""
        contents, label = self.contents, self[node]
        size, unsorted = int(contents.branches.size[node]), int(contents.unsorted[node])
        if size == 1:
            return [
                label.title,
                address_of(contents.item(node)),
                tr("Unsorted") if unsorted else "",
                label.detail,
            ]
        counts = trn("{n} item", "{n} items", size)
        if unsorted:
            counts += ", " + trn("{n} to sort", "{n} to sort", unsorted)
        return [label.title, counts, *(f"• {one_line(title, 70)}" for title in self._examples(node, 5))]

    def asking(self, analysis: Analysis | None, progress: Progress) -> Labels:
        """A copy for a worker thread, which waits for each name that it needs."""
        if analysis is None:
            return Labels(self.contents, dict(self.names))

        def name(ids: list[int]) -> str:
            progress.check()
            sample = ids[:: len(ids) // _NAMED_FROM + 1]
            known = [key for key in sample if key in analysis.tree.nodes]
            return one_line(analysis.name(known)) if known else ""

        return Labels(self.contents, dict(self.names), name)

    def names_for(self, nodes: Iterable[int]) -> Names:
        for node in nodes:
            self._topic(node)
        return self.names

    def take_names(self, names: Names) -> None:
        self.names.update(names)
        self._made, self.nameless = {}, set()

    def _of_leaf(self, leaf: int, makeup: Makeup) -> tuple[str, str]:
        item = self.contents.item(leaf)
        return title_of(item), self._whereabouts(leaf, makeup.place) or site_of(item)

    def _of_branch(self, node: int, makeup: Makeup) -> tuple[str, str]:
        parts = [self._title(place) for place in makeup.parts]
        examples = " · ".join(self._examples(node, 4))
        if makeup.is_whole:
            if self.contents.is_proposed(makeup.place):
                return self._title(makeup.place), tr("proposed folder")
            return self._title(makeup.place), ", ".join(parts) or examples
        if makeup.place != NONE or len(makeup.parts) < 2 or self._is_unsorted(node):
            return self._topic(node), self._whereabouts(node, makeup.place) or examples
        if len(parts) == 2:
            return ", ".join(parts), ""
        return ", ".join((*parts[:2], "…")), tr("also {folders}", folders=", ".join(parts[2:]))

    def _whereabouts(self, node: int, place: int) -> str:
        if place == NONE:
            return ""
        if not self._is_unsorted(node):
            return tr("in {folder}", folder=self._title(place))
        if self.contents.is_proposed(place):
            return tr("→ {folder} (new)", folder=self._title(place))
        return tr("→ {folder}", folder=self._title(place))

    def _is_unsorted(self, node: int) -> bool:
        return bool(self.contents.unsorted[node] == self.contents.branches.size[node])

    def _topic(self, node: int) -> str:
        if (key := self._key(node)) not in self.names:
            if self._namer:
                self.names[key] = self._namer(self.contents.item_ids(node))
            else:
                self.nameless.add(node)
        return self.names.get(key) or self._examples(node, 1)[0]

    def _title(self, place: int) -> str:
        return one_line(self.contents.titles[place]) or tr("Untitled")

    def _examples(self, node: int, count: int) -> list[str]:
        span = self.contents.branches.span(node)
        leaves = range(span.start, span.stop, max(1, (span.stop - span.start) // count))
        return [title_of(self.contents.item(leaf)) for leaf in leaves[:count]]

    def _key(self, node: int) -> tuple[int, int, int]:
        items = self.contents.branches.items[self.contents.branches.span(node)]
        return int(items.min()), int(items.sum()), len(items)
