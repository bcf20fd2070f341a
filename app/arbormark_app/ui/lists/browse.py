"""The Browse tab: a folder's contents, the results of a search, or the items most like one."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from arbormark.library.search import SearchIndex
from arbormark.pages.cache import TextCache
from arbormark.progress import Progress
from arbormark.tree import ROOT, Folder, Item, Tree
from arbormark_app.ui.lists.actions import ItemActions
from arbormark_app.ui.lists.item_list import ItemList
from arbormark_app.ui.text import one_line, site_of, title_of, tr, trn
from arbormark_app.ui.widgets import EmptyState, ShortLabel, column, named, row

type Finder = Callable[[Tree, Progress], Sequence[int]]
_SIMILAR = 30
_ORDERS: tuple[Callable[[Item], str | int] | None, ...] = (
    None,
    lambda item: title_of(item).casefold(),
    site_of,
    lambda item: -(item.added or 0),
)


class BrowsePane(QWidget):
    def __init__(self, commands: ItemActions) -> None:
        super().__init__()
        self._session = session = commands.session
        self._runner = session.runner()
        self._index: SearchIndex | None = None  # these two belong to the runner's thread
        self._indexed: Tree | None = None
        self.folder = ROOT
        self.is_searching = False
        self._finder: Finder | None = None
        self._is_new_listing = True
        self.list = ItemList(commands, tr("Items"))
        self.list.folder_entered.connect(self.show_folder)
        self.heading, self.count = ShortLabel("title"), ShortLabel("muted")
        self.order = named(QComboBox(), tr("Order"))
        self.order.addItems([tr("Your order"), tr("By title"), tr("By site"), tr("Newest first")])
        self.order.currentIndexChanged.connect(self._refresh)
        self.empty, self._pages = EmptyState(), QStackedWidget()
        self._pages.addWidget(self.list)
        self._pages.addWidget(self.empty)
        top = column(row(self.heading, None, self.order), self.count, spacing=2)
        top.setContentsMargins(24, 16, 22, 12)
        self.setLayout(column(top, self._pages, spacing=0))
        self.setFocusProxy(self.list)
        session.tree_changed.connect(self._refresh)
        session.plan_changed.connect(self.list.viewport().update)
        session.texts_changed.connect(self._forget_index)
        session.closed.connect(self._close_index)

    def show_folder(self, folder_id: int) -> None:
        self.folder = folder_id
        self.empty.say(tr("This folder is empty"), tr("Drag items onto it in the tree on the left."))
        self._begin(None, "")

    def search(self, query: str) -> None:
        self.empty.say(tr("Nothing found"), tr("Try fewer words, or only the beginning of one."))
        self._begin(lambda tree, progress: self._find(tree, query, progress), f"“{one_line(query)}”")
        self.is_searching = True

    def show_similar(self, item_id: int) -> None:
        if not (analysis := self._session.analysis):
            return
        heading = tr("More like “{name}”", name=title_of(self._session.tree.item(item_id)))

        def show(similar: list[int]) -> None:
            self.empty.say(tr("Nothing like it"), tr("No other item resembles this one."))
            self._begin(lambda *_: similar, heading)

        is_known = item_id in analysis.tree.nodes
        self._session.reader.queue(lambda _: analysis.similar(item_id, _SIMILAR) if is_known else [], show)
        self.empty.say("", "")
        self._begin(lambda *_: [], heading)

    def enter_results(self) -> None:
        self.list.setFocus()
        self.list.choose(0)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _begin(self, finder: Finder | None, heading: str) -> None:
        self._finder, self.is_searching, self._is_new_listing = finder, False, True
        self.heading.setText(heading)
        self.order.setItemText(0, tr("Best first") if finder else tr("Your order"))
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        tree, finder, order = self._session.tree, self._finder, _ORDERS[self.order.currentIndex()]
        folder = self.folder = self.folder if self.folder in tree.nodes else ROOT
        if not finder:
            self.heading.setText(self._session.path(folder))

        def job(progress: Progress) -> list[int]:
            found = map(tree.nodes.get, finder(tree, progress)) if finder else tree.children(folder)
            nodes = [node for node in found if node]
            if order:
                items = sorted((node for node in nodes if isinstance(node, Item)), key=order)
                nodes = [*(node for node in nodes if isinstance(node, Folder)), *items]
            return [node.id for node in nodes]

        self.list.can_reorder = not finder and not order
        self._runner.start(job, self._show)

    def _show(self, node_ids: list[int]) -> None:
        if not self.isVisible():
            return
        self.list.painter.shows_places = self._finder is not None
        if self._is_new_listing:
            self._show_new_listing(node_ids)
        else:
            self.list.show_rows(node_ids)
        # Keys must not act on what is out of sight. “More like this” names its subject in the heading.
        if not self.list.chosen and (self._finder is None or self.is_searching):
            self._session.select((), self.list)
        self.count.setText(trn("{n} item", "{n} items", len(node_ids)))
        self._pages.setCurrentWidget(self.list if node_ids else self.empty)

    def _show_new_listing(self, node_ids: list[int]) -> None:
        self._is_new_listing = False
        self.list.select_rows(())
        self.list.show_rows([])
        self.list.show_rows(node_ids)
        self.list.adopt_selection()
        if self.is_searching and self.list.hasFocus():  # the person pressed Enter before the results came
            self.list.choose(0)

    def _find(self, tree: Tree, query: str, progress: Progress) -> list[int]:
        self._index = self._index or SearchIndex(_page_texts)
        if self._indexed is not tree:
            self._index.update((node for node in tree.walk(trash=False) if isinstance(node, Item)), progress)
            self._indexed = tree
        return self._index.find(query)

    def _forget_index(self) -> None:
        self._runner.queue(lambda _: self._close_index())

    def _close_index(self) -> None:
        if self._index:
            self._index.close()
        self._index = self._indexed = None


def _page_texts(urls: Sequence[str]) -> dict[str, str]:
    return {url: entry.text for url, entry in TextCache().get(urls).items()}
