"""“What shall I sort?”: the catch-alls and the mixed folders, with their counts."""

from collections import Counter

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from arbormark.library.library import Author
from arbormark.pile import is_catch_all
from arbormark.tree import Folder, Mode
from arbormark_app.ui import filing
from arbormark_app.ui.folder_picker import pick_folder
from arbormark_app.ui.folders.looks import folder_icon
from arbormark_app.ui.session import Session
from arbormark_app.ui.tables import Index
from arbormark_app.ui.text import tr, trn
from arbormark_app.ui.theme import colours
from arbormark_app.ui.widgets import button, column, label, link, named, row

_FOLDER = Qt.ItemDataRole.UserRole
_FEWEST_OFFERED = 6
_WORTH_SORTING = 8  # loose items


class _FolderIcons(QStyledItemDelegate):
    """Each colour of icon has to be drawn, so only the rows on screen get theirs."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session = session

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self._session.has_folder(key := index.data(_FOLDER)):
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
            option.icon = folder_icon(self._session, key)


class Chooser(QWidget):
    finished = Signal()
    tidy_wanted = Signal()
    export_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._runner = session, session.runner()
        self._mixed: list[int] = []
        self._ticks: dict[int, bool] = {}  # what the person has changed here
        self.heading, self.advice = label(look="title"), label(look="muted", wrap=True)
        self.folders = named(QTreeWidget(columnCount=3), tr("Folders to sort"), style="choices")
        self.folders.setHeaderHidden(True)
        self.folders.setRootIsDecorated(False)
        self.folders.setUniformRowHeights(True)
        self.folders.setItemDelegateForColumn(0, _FolderIcons(self, session))
        self.folders.setTextElideMode(Qt.TextElideMode.ElideLeft)
        header = self.folders.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.folders.itemChanged.connect(self._ticked)
        self.start = button("", self._start, primary=True)
        self._export = button("", self.export_wanted.emit)
        tidy = button(tr("Tidy up instead"), self.tidy_wanted.emit)
        buttons = row(link(tr("Another folder…"), self._pick_another), None, self._export, tidy, self.start)
        self.setLayout(column(self.heading, self.advice, 6, self.folders, 4, buttons, margin=24))
        session.tree_changed.connect(self._fill)
        session.analysis_changed.connect(self._find_mixed)

    def showEvent(self, event: QShowEvent) -> None:
        self._ticks.clear()
        self._fill()
        self._find_mixed()

    def _find_mixed(self) -> None:
        if self.isVisible() and (analysis := self._session.analysis):
            self._runner.start(lambda _: [key for key, _ in analysis.mixed_folders()], self._take_mixed)

    def _take_mixed(self, folder_ids: list[int]) -> None:
        if folder_ids != self._mixed:
            self._mixed = folder_ids
            self._fill()

    def _offers(self, loose: Counter[int]) -> dict[int, str]:
        """Folders, each with the reason for offering it."""
        session = self._session
        offers = dict.fromkeys(session.now.state.unsorted, tr("Being sorted"))
        for key in self._mixed:
            if loose[key]:
                is_topic = not is_catch_all(session.tree.folder(key))
                offers.setdefault(key, tr("Mixed topics") if is_topic else tr("Catch-all"))
        for key, count in loose.most_common(_FEWEST_OFFERED):
            if len(offers) < _FEWEST_OFFERED and count >= _WORTH_SORTING:
                offers.setdefault(key, tr("Large"))
        return offers | {key: "" for key in self._ticks if key not in offers and key in session.places}

    def _fill(self) -> None:
        if not self.isVisible():
            return
        session = self._session
        loose, waiting = session.now.state.loose, session.now.state.unsorted
        self.folders.clear()
        for key, reason in self._offers(loose).items():
            count = waiting[key] or loose[key]
            entry = QTreeWidgetItem([session.path(key), reason, trn("{n} item", "{n} items", count)])
            entry.setData(0, _FOLDER, key)
            entry.setData(2, _FOLDER, count)
            entry.setForeground(1, colours().muted)
            entry.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            ticked = self._ticks.get(key, key in waiting)
            entry.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
            self.folders.addTopLevelItem(entry)
        is_done = not session.pile and any(
            step.author is Author.SUGGESTION and not step.undone for step in session.history
        )
        self.heading.setText(tr("All sorted. Anything else?") if is_done else tr("What shall I sort?"))
        advice = tr(
            "Tick a folder, and each item that lies loose in it gets a suggestion. "
            "Its subfolders stay as they are, and nothing moves until you accept it."
        )
        nothing = tr("Nothing waits, and no folder looks mixed. You can still choose any folder, or tidy up.")
        self.advice.setText(advice if self.folders.topLevelItemCount() else nothing)
        self._export.setText(tr("Move the files…") if session.directory else tr("Take it to the browser…"))
        self._export.setVisible(is_done)
        self._count()

    def _entries(self) -> dict[int, QTreeWidgetItem]:
        entries = map(self.folders.topLevelItem, range(self.folders.topLevelItemCount()))
        return {entry.data(0, _FOLDER): entry for entry in entries if entry}

    def _ticked(self, entry: QTreeWidgetItem) -> None:
        self._ticks[entry.data(0, _FOLDER)] = entry.checkState(0) == Qt.CheckState.Checked
        self._count()

    def _count(self) -> None:
        ticked = (e for e in self._entries().values() if e.checkState(0) == Qt.CheckState.Checked)
        total = sum(entry.data(2, _FOLDER) for entry in ticked)
        self.start.setText(trn("Sort {n} item", "Sort {n} items", total) if total else tr("Sort"))
        self.start.setEnabled(total > 0)

    def _pick_another(self) -> None:
        def tick(folder_id: int) -> None:
            self._ticks[folder_id] = True
            self._fill()

        pick_folder(self, self._session, tick, title=tr("Choose a folder to sort"))

    def _start(self) -> None:
        session = self._session
        waiting = session.now.state.unsorted
        modes: dict[Folder, Mode] = {}
        for key, ticked in self._ticks.items():
            if key in session.places and ticked != (key in waiting):
                folder = session.tree.folder(key)
                modes[folder] = Mode.SORT if ticked else _unticked_mode(folder)
        filing.set_modes(session, modes)
        session.after_edits(self.finished.emit)


def _unticked_mode(folder: Folder) -> Mode:
    """Taking its mode away does not stop the sorting of a catch-all, or of a folder that has none."""
    return Mode.LEAVE_ALONE if is_catch_all(folder) or not folder.mode else Mode.DEFAULT
