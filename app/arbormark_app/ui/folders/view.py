"""The folder tree: what waits for each folder, and where everything is dropped."""

from PySide6.QtCore import QEvent, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
)
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QTreeView

from arbormark.tree import ROOT, Role
from arbormark_app.ui import drawing
from arbormark_app.ui.dragging import Dragged, start_drag, unpack
from arbormark_app.ui.folders.commands import FolderCommands
from arbormark_app.ui.folders.dropping import Spot, can_drop, finish_drop, spot_at
from arbormark_app.ui.folders.looks import folder_icon, folder_name
from arbormark_app.ui.folders.model import FOLDER_ID, FolderModel
from arbormark_app.ui.icons import icon
from arbormark_app.ui.session import Session
from arbormark_app.ui.tables import Index
from arbormark_app.ui.text import tooltip, tr, trn
from arbormark_app.ui.theme import colours
from arbormark_app.ui.widgets import named, popup_menu

_OPEN_AT_FIRST = 60  # a tree with more folders starts with only its top level showing


class _RowHeight(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, option.fontMetrics.height() + 11)


class FolderTree(QTreeView):
    chosen = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        named(self, tr("Folders"), style="folders")
        self._session, self._model = session, FolderModel(session, self)
        self._open: dict[int, bool] = {}
        self._spot: Spot | None = None
        self._shown: object = None
        self.setModel(self._model)
        self.setItemDelegate(_RowHeight(self))
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(16)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setDragDropMode(QTreeView.DragDropMode.DragDrop)
        self.setAutoExpandDelay(700)
        self.setAutoScrollMargin(28)
        self._model.grown.connect(self._open_new_rows)
        self.expanded.connect(lambda index: self._open.update({index.data(FOLDER_ID): True}))
        self.collapsed.connect(lambda index: self._open.update({index.data(FOLDER_ID): False}))
        self.clicked.connect(lambda index: self.chosen.emit(index.data(FOLDER_ID)))
        session.plan_changed.connect(self._update)
        self._update()

    @property
    def folder(self) -> int | None:
        current: int | None = self.currentIndex().data(FOLDER_ID)
        return current

    def point_at(self, folder_id: int) -> None:
        self.setCurrentIndex(self._model.index_of(folder_id))

    def _update(self) -> None:
        if (folders := self._session.folders()) != self._shown:
            self._shown, current = folders, self.folder
            self._model.update()
            if self.folder != current:
                self.setCurrentIndex(QModelIndex() if current is None else self._model.index_of(current))
        self.viewport().update()

    def _open_new_rows(self, folder_ids: list[int]) -> None:
        tree = self._session.tree
        few = len(tree.folders) <= _OPEN_AT_FIRST
        self.scheduleDelayedItemsLayout()  # or each row that opens is laid out on its own
        for key in folder_ids:
            role = tree.folder(key).role if key >= 0 else Role.NONE
            by_default = role is not Role.TRASH and (few or key < 0 or role is not Role.NONE)
            if self._open.get(key, by_default):
                self.expand(self._model.index_of(key))

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        key, session, now = index.data(FOLDER_ID), self._session, colours()
        if not session.has_folder(key):
            return
        cell = self.visualRect(index)
        band = QRect(6, cell.top() + 1, self.viewport().width() - 10, cell.height() - 2)
        painter.save()
        if self.selectionModel().isSelected(index):
            drawing.plate(painter, band, now.selection, now.accent if self.hasFocus() else None)
        if self._spot and self._spot.row == key:
            drawing.mark_drop(painter, band, self._spot.edge, now.accent)
        closed = not self.isExpanded(index)
        if has_children := self._model.hasChildren(index):
            arrow = icon("chevron-right" if closed else "chevron-down")
            arrow.paint(painter, drawing.square(cell.translated(-13, 0), 16))
        area = QRect(cell.left() + 3, cell.top(), band.right() - cell.left() - 8, cell.height())
        folder_icon(session, key).paint(painter, drawing.square(area))
        area.setLeft(area.left() + drawing.ICON + 7)
        if tag := self._tag(key, with_subfolders=closed and has_children):
            small = drawing.variant(self.font(), scale=0.88, bold=True)
            area.setRight(area.right() - drawing.pill(painter, area, *tag, small) - 6)
        font = drawing.variant(self.font(), italic=key < 0)
        drawing.write(painter, area, index.data(), now.proposed if key < 0 else now.text, font)
        painter.restore()

    def _tag(self, key: int, *, with_subfolders: bool) -> tuple[str, QColor] | None:
        """How much is to be sorted in a folder, or else how much waits for it."""
        now = self._session.now
        if unsorted := now.state.unsorted[key]:
            return tr("{n:,} to sort", n=unsorted), colours().muted
        if waiting := now.waiting_below[key] if with_subfolders else len(now.groups.get(key, ())):
            return f"+{waiting:,}", colours().proposed if key < 0 else colours().accent
        return None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (key := self.indexAt(event.pos()).data(FOLDER_ID)) is not None:
            count = len(self._session.now.groups.get(key, ()))
            waiting = trn("{n} suggestion waits here", "{n} suggestions wait here", count)
            lines = (self._session.path(key), tr("Proposed folder") if key < 0 else "")
            QToolTip.showText(event.globalPos(), tooltip(*lines, waiting if count else ""), self)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.folder
        if before is not None and event.key() == Qt.Key.Key_F2:
            FolderCommands(self._session, self, before).rename()
        elif before is not None and event.matches(QKeySequence.StandardKey.Delete):
            FolderCommands(self._session, self, before).delete()
        else:
            super().keyPressEvent(event)
            if self.folder is not None and (self.folder != before or event.key() == Qt.Key.Key_Return):
                self.chosen.emit(self.folder)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        key = self.folder if by_key else self.indexAt(event.pos()).data(FOLDER_ID)
        menu = popup_menu(self)
        FolderCommands(self._session, self, key or ROOT).fill(menu)
        menu.popup(event.globalPos())

    def startDrag(self, _: Qt.DropAction) -> None:
        key = self.folder
        if key and (key < 0 or self._session.tree.folder(key).role is Role.NONE):
            dragged = Dragged(proposed=(key,)) if key < 0 else Dragged(nodes=(key,))
            start_drag(self, dragged, folder_name(self._session, key))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(unpack(event.mimeData()) is not None)
        if event.isAccepted():
            self.setState(QTreeView.State.DraggingState)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # scrolls at the edges, and opens the folder under the pointer
        self._mark(self._spot_for(event))
        event.setDropAction(Qt.DropAction.MoveAction)
        event.setAccepted(self._spot is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._mark(None)

    def dropEvent(self, event: QDropEvent) -> None:
        spot, dragged = self._spot_for(event), unpack(event.mimeData())
        self.dragLeaveEvent(QDragLeaveEvent())
        if spot and dragged:
            event.acceptProposedAction()
            with_filed = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            finish_drop(self._session, self, dragged, spot, with_filed=with_filed)

    def _spot_for(self, event: QDropEvent) -> Spot | None:
        dragged, point = unpack(event.mimeData()), event.position().toPoint()
        index = self.indexAt(point)
        if not dragged or not index.isValid():
            return None
        cell = self.visualRect(index)
        spot = spot_at(
            self._session, dragged, index.data(FOLDER_ID), (point.y() - cell.top()) / cell.height()
        )
        return spot if can_drop(self._session, dragged, spot.folder) else None

    def _mark(self, spot: Spot | None) -> None:
        if spot != self._spot:
            self._spot = spot
            self.viewport().update()
