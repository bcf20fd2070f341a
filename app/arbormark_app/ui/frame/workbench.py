"""The three panes of an open library: folders, the tab in the middle, and the details."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QSplitter, QStackedWidget, QTabBar, QToolButton, QWidget

from arbormark.suggest import revise
from arbormark.tree import ROOT
from arbormark_app.ui.folders.view import FolderTree
from arbormark_app.ui.frame.outbox import Outbox
from arbormark_app.ui.inspector.pane import Inspector
from arbormark_app.ui.lists.actions import ItemActions
from arbormark_app.ui.lists.browse import BrowsePane
from arbormark_app.ui.review.pane import ReviewPane
from arbormark_app.ui.search_field import SearchField
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import tr
from arbormark_app.ui.widgets import column, named, row

_IMPORT_AFTER_MS = 300


class Tab(IntEnum):
    REVIEW = 0
    BROWSE = 1
    DENDROGRAM = 2
    TIDY = 3


def tab_names() -> dict[Tab, str]:
    return dict(zip(Tab, (tr("Review"), tr("Browse"), tr("Dendrogram"), tr("Tidy")), strict=True))


class Workbench(QSplitter):
    def __init__(self, parent: QWidget, session: Session, undo: QAction, redo: QAction) -> None:
        super().__init__(parent, handleWidth=1, childrenCollapsible=False)
        self.session = session
        self.commands = ItemActions(session, self)
        self.folders, self.inspector = FolderTree(session), Inspector(self.commands)
        self.review, self.browse = ReviewPane(self.commands), BrowsePane(self.commands)
        self.panes: dict[Tab, QWidget] = {Tab.REVIEW: self.review, Tab.BROWSE: self.browse}
        self.search = SearchField(tr("Search"))
        self.tabs = named(QTabBar(drawBase=False, expanding=False), tr("Views"), style="tabs")
        self.tabs.setUsesScrollButtons(False)
        for name in tab_names().values():
            self.tabs.addTab(name)
        self.outbox = Outbox(session)
        self.questions = column()  # strips below the tabs
        self.way_out = row()  # from the sample, back to the person's own library
        self._stack = named(QStackedWidget(), style="paper")
        self._lay_out(undo, redo)
        self._tab_before_search = Tab.REVIEW
        self.review.currentChanged.connect(self._fit_inspector)
        self._fit_inspector()
        self.tabs.currentChanged.connect(self._turn_to)
        self.folders.chosen.connect(self._show_folder)
        self.browse.list.folder_entered.connect(self.folders.point_at)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.browse.enter_results)
        self._add_escape()
        self.commands.similar_wanted.connect(self._show_similar)
        self.review.tidy_wanted.connect(lambda: self.show_tab(Tab.TIDY))
        self.review.export_wanted.connect(self.outbox.deliver)
        session.analysis_changed.connect(self._import_late_panes)

    def show_tab(self, tab: Tab) -> None:
        self.tabs.setCurrentIndex(tab)
        self.panes[tab].setFocus()

    def welcome_import(self) -> None:
        self.show_tab(Tab.REVIEW)
        self.review.welcome_import()

    def reveal(self, item_id: int) -> None:
        self.search.clear()
        self.session.select([item_id], self)
        if item_id in self.session.pile:
            self.show_tab(Tab.REVIEW)
            self.review.reveal_item(item_id)
        else:
            self.folders.point_at(parent := self.session.tree.item(item_id).parent)
            self.browse.show_folder(parent)
            self.show_tab(Tab.BROWSE)

    def _lay_out(self, undo: QAction, redo: QAction) -> None:
        """From the outside in, since Qt styles a widget and all within it afresh for each new parent."""
        self.addWidget(side := QWidget(minimumWidth=190))
        self.addWidget(main := QWidget())
        side.setLayout(column(row(self.search, margin=8), self.folders, spacing=0))
        bar = named(QFrame(), style="bar")
        tools = row(self.way_out, 14, self.outbox, 10, _tool(undo), _tool(redo), spacing=2)
        bar.setLayout(row(10, self.tabs, None, tools, 12, spacing=2))
        self.middle = QSplitter(handleWidth=1, childrenCollapsible=False)
        main.setLayout(layout := column(bar, self.questions, self.middle, spacing=0))
        layout.setStretch(2, 1)
        self.middle.addWidget(self._stack)
        self._stack.addWidget(self.review)
        self._stack.addWidget(self.browse)
        self.middle.addWidget(self.inspector)
        self.middle.setStretchFactor(0, 1)
        self.middle.setSizes([700, 310])
        self.setStretchFactor(1, 1)
        self.setSizes([270, 1010])

    def _add_escape(self) -> None:
        escape = QAction(
            self, shortcut=QKeySequence("Esc"), shortcutContext=Qt.ShortcutContext.WidgetShortcut
        )
        escape.triggered.connect(self._leave_search)
        self.search.addAction(escape)
        self.browse.list.addAction(escape)

    def _leave_search(self) -> None:
        self.search.clear()
        self.show_tab(Tab(self.tabs.currentIndex()))

    def _import_late_panes(self) -> None:
        """Each in a turn of its own. To import a pane and build it in one would be felt."""
        if self.session.planner.is_quick:  # the language model is about to take every core
            return
        for turn, tab in enumerate((Tab.DENDROGRAM, Tab.TIDY), 1):
            QTimer.singleShot(turn * _IMPORT_AFTER_MS, partial(_late_pane, tab))

    def _turn_to(self, index: int) -> None:
        tab = Tab(index)
        if tab not in self.panes:
            self.panes[tab] = _late_pane(tab)(self.session)
            self._stack.addWidget(self.panes[tab])
        self._stack.setCurrentWidget(self.panes[tab])
        self._fit_inspector()
        self.session.planner.keep_still(tab in (Tab.DENDROGRAM, Tab.TIDY))

    def _fit_inspector(self) -> None:
        pane = self._stack.currentWidget()
        has_no_list = pane is self.review and self.review.currentWidget() is not self.review.suggestions
        self.inspector.setVisible(not has_no_list and pane is not self.panes.get(Tab.TIDY))

    def _show_folder(self, folder_id: int) -> None:
        session, tab = self.session, self.tabs.currentIndex()
        is_closed = folder_id != ROOT and not self.folders.isExpanded(self.folders.currentIndex())
        if tab == Tab.DENDROGRAM:
            filed = session.tree.walk(folder_id) if folder_id > 0 else ()
            waiting = revise.members(session.plan, folder_id) if folder_id < 0 else ()
            session.select([*(node.id for node in filed), *waiting], self.folders)
        elif folder_id < 0:
            self.tabs.setCurrentIndex(Tab.REVIEW)
            self.review.reveal_folder(folder_id, or_below=True)
        elif tab != Tab.REVIEW or not self.review.reveal_folder(folder_id, or_below=is_closed):
            self.browse.show_folder(folder_id)
            self.search.clear()
            self.tabs.setCurrentIndex(Tab.BROWSE)

    def _search(self, text: str) -> None:
        if text.strip():
            if not self.browse.is_searching:
                self._tab_before_search = Tab(self.tabs.currentIndex())
            self.browse.search(text)
            self.tabs.setCurrentIndex(Tab.BROWSE)
        elif self.browse.is_searching:
            self.browse.show_folder(self.browse.folder)
            self.tabs.setCurrentIndex(self._tab_before_search)

    def _show_similar(self, item_id: int) -> None:
        self.browse.show_similar(item_id)
        self.show_tab(Tab.BROWSE)


def _late_pane(tab: Tab) -> Callable[[Session], QWidget]:
    """Imported late, since the start of the window need not wait for NumPy."""
    if tab is Tab.DENDROGRAM:
        from arbormark_app.ui.dendrogram.pane import DendrogramPane

        return DendrogramPane
    from arbormark_app.ui.tidy.pane import TidyPane

    return TidyPane


def _tool(action: QAction) -> QToolButton:
    tool = named(QToolButton(), action.iconText())
    tool.setDefaultAction(action)
    return tool
