"""The list as the person works in it: keys, buttons, the context menu, dragging and dropping."""

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)

from arbormark.tree import Folder, Item
from arbormark_app.ui import drawing, filing
from arbormark_app.ui.dragging import Dragged, start_drag, unpack
from arbormark_app.ui.folders.commands import FolderCommands
from arbormark_app.ui.folders.dropping import Spot, can_drop, finish_drop, spot_among
from arbormark_app.ui.folders.looks import folder_name
from arbormark_app.ui.lists.actions import ItemActions
from arbormark_app.ui.lists.grouped import GroupedView
from arbormark_app.ui.lists.model import Heading, Row
from arbormark_app.ui.lists.painter import MARGIN, Press
from arbormark_app.ui.opening import open_item
from arbormark_app.ui.text import title_of, trn
from arbormark_app.ui.theme import colours
from arbormark_app.ui.widgets import popup_menu


class ItemList(GroupedView):
    folder_entered = Signal(int)

    def __init__(self, commands: ItemActions, name: str) -> None:
        super().__init__(commands.session, name)
        self.can_reorder = False
        self._commands = commands
        self._spot: Spot | None = None
        self._spot_cell = QRect()
        self.setDragDropMode(GroupedView.DragDropMode.DragDrop)
        self.addActions([action for group in commands.groups for action in group])
        self.button_pressed.connect(self._decide)
        self.doubleClicked.connect(self._enter)
        commands.decided.connect(self._move_on)

    def dragged(self) -> Dragged:
        match self.chosen:
            case [Heading(folder=int(key))] if key < 0:
                return Dragged(proposed=(key,))
        return Dragged(nodes=tuple(filter(self.session.tree.nodes.__contains__, self.chosen_ids())))

    def _move_on(self) -> None:
        if self.isVisible():
            self.advance()
            self.setFocus()

    def _decide(self, row: Row, press: Press) -> None:
        items = row.items if isinstance(row, Heading) else [row]
        if press is Press.ACCEPT:
            filing.accept(self.session, filing.first_choices(self.session, items))
        else:
            filing.reject(self.session, items)

    def _enter(self, index: QModelIndex) -> None:
        row = self.rows[index.row()]
        if isinstance(row, Heading):
            if row.folder is not None and row.folder < 0:
                FolderCommands(self.session, self, row.folder).rename()
        elif isinstance(node := self.session.tree.nodes.get(row), Folder):
            self.folder_entered.emit(row)
        elif isinstance(node, Item):
            open_item(self.session, node)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.is_engaged = True
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(self.current, int):
            if self.current not in self.session.pile:
                self._enter(self.currentIndex())
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._to_heading(1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and not event.modifiers():
            self.choose(0 if event.key() == Qt.Key.Key_Home else len(self.rows) - 1)
        else:
            super().keyPressEvent(event)

    def _to_heading(self, step: int) -> None:
        numbers = range(self.currentIndex().row() + step, len(self.rows) if step > 0 else -1, step)
        self.choose(next((number for number in numbers if isinstance(self.rows[number], Heading)), -1))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup_menu(self)
        if (folder := self.session.selected_folder) is not None:
            FolderCommands(self.session, self, folder).fill(menu)
        else:
            self._commands.fill(menu, only_enabled=True)
        menu.popup(event.globalPos())

    def selectedIndexes(self) -> list[QModelIndex]:
        """Only the current one. Before a drag, Qt asks the model about each of these, to no purpose here."""
        current = self.currentIndex()
        return [current] if self.selectionModel().isSelected(current) else []

    def startDrag(self, _: Qt.DropAction) -> None:
        dragged, session = self.dragged(), self.session
        if dragged.proposed:
            start_drag(self, dragged, folder_name(session, dragged.proposed[0]))
        elif len(dragged.nodes) == 1 and isinstance(item := session.tree.nodes[dragged.nodes[0]], Item):
            start_drag(self, dragged, title_of(item))
        elif dragged.nodes:
            start_drag(self, dragged, trn("{n} item", "{n} items", len(dragged.nodes)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(unpack(event.mimeData()) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # scrolls at the edges
        self._aim(event)
        event.setDropAction(Qt.DropAction.MoveAction)
        event.setAccepted(self._spot is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._spot = None

    def dropEvent(self, event: QDropEvent) -> None:
        self._aim(event)
        spot, dragged = self._spot, unpack(event.mimeData())
        self.dragLeaveEvent(QDragLeaveEvent())
        if spot and dragged:
            event.acceptProposedAction()
            finish_drop(self.session, self, dragged, spot, with_filed=False)

    def _aim(self, event: QDropEvent) -> None:
        dragged, point, spot = unpack(event.mimeData()), event.position().toPoint(), None
        if dragged and (found := self.row_at(point)):
            row, self._spot_cell = found
            if isinstance(row, Heading):
                spot = Spot(row.folder, row.folder) if row.folder is not None else None
            elif self.can_reorder and row in self.session.tree.nodes and row not in dragged.nodes:
                spot = spot_among(
                    self.session, row, (point.y() - self._spot_cell.top()) / self.painter.height
                )
        self._spot = spot if spot and dragged and can_drop(self.session, dragged, spot.folder) else None
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._spot:
            band = self._spot_cell.adjusted(MARGIN, 0, -MARGIN, 0)
            with QPainter(self.viewport()) as painter:
                drawing.mark_drop(painter, band, self._spot.edge, colours().accent)
