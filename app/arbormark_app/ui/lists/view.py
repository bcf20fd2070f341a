"""A list of rows that shares its selection with the other panes, and keeps still while its rows change."""

from collections.abc import Iterable, Sequence
from itertools import chain

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, QRect
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTableView

from arbormark.tree import Folder
from arbormark_app.ui.lists.model import Heading, Row, RowModel
from arbormark_app.ui.lists.painter import RowPainter
from arbormark_app.ui.session import Session
from arbormark_app.ui.tables import PaintedList

_Select = QItemSelectionModel.SelectionFlag


class RowView(PaintedList):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(name)
        self.session, self._model = session, RowModel(session, self)
        self.painter = RowPainter(session, self.font())
        self.is_engaged = False  # the person has begun to work in it
        self.chosen: list[Row] = []  # the selected rows, from the top down; Qt is slow to list many
        self._numbers: dict[Row, int] = {}
        self._pointer: QPoint | None = None
        self.setModel(self._model)
        self.verticalHeader().setDefaultSectionSize(self.painter.height)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(self.painter.height)
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        session.texts_changed.connect(self.viewport().update)
        session.selection_changed.connect(self._take_selection)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    @property
    def current(self) -> Row | None:
        number = self.currentIndex().row()
        return self.rows[number] if number >= 0 else None

    @property
    def is_watched(self) -> bool:
        return self.is_engaged or self.verticalOffset() > 0

    def cell(self, number: int) -> QRect:
        height = self.painter.height
        return QRect(0, number * height - self.verticalOffset(), self.viewport().width(), height)

    def number_of(self, row: Row) -> int | None:
        return self._numbers.get(row)

    def on_screen(self) -> range:
        top, height = self.verticalOffset(), self.painter.height
        return range(top // height, min((top + self.viewport().height()) // height + 1, len(self.rows)))

    def chosen_ids(self) -> list[int]:
        """A heading stands for its items."""
        grouped = [row.items for row in self.chosen if isinstance(row, Heading)]
        loose = [row for row in self.chosen if isinstance(row, int)]
        return list(dict.fromkeys(chain(*grouped, loose))) if grouped else loose

    def select_rows(self, numbers: Iterable[int]) -> None:
        numbers = sorted(numbers)
        super().select_rows(numbers)
        self.chosen = list(map(self.rows.__getitem__, numbers))

    def choose(self, number: int) -> None:
        if 0 <= number < len(self.rows):
            self.selectionModel().setCurrentIndex(self._model.index(number, 0), _Select.ClearAndSelect)

    def advance(self) -> None:
        """To the next row of the same kind, beyond all that is chosen."""
        self.is_engaged = True
        if (current := self.current) is None:
            return
        rows, done, start = self.rows, {*self.chosen, *self.chosen_ids()}, self.currentIndex().row()
        for number in chain(range(start + 1, len(rows)), range(start - 1, -1, -1)):
            if rows[number] not in done and type(rows[number]) is type(current):
                self.choose(number)
                return

    def show_rows(self, rows: Sequence[Row]) -> None:
        """The selection stays on the same rows, and the row under the pointer stays under it."""
        numbers = dict(zip(rows, range(len(rows)), strict=True))
        chosen, current, position = self.chosen, self.current, self.currentIndex().row()
        regrouped = {row: numbers.pop(row) for row in self._regrouped(rows, numbers)}
        offset = self.verticalOffset() + self._drift(numbers) * self.painter.height
        self.setAutoScroll(False)
        self.select_rows(())  # or Qt would shift the selection, and signal that
        self._model.replace(rows)
        if current is not None:
            position = numbers.get(current, min(position, len(rows) - 1))
            self.selectionModel().setCurrentIndex(self._model.index(position, 0), _Select.NoUpdate)
        staying = [number for number in map(numbers.get, chosen) if number is not None]
        numbers.update(regrouped.items())
        self._numbers = numbers
        self.select_rows(staying or ([position] if chosen and rows else []))
        self.updateGeometries()
        self.verticalScrollBar().setValue(offset)
        self.setAutoScroll(True)
        if chosen and self.isVisible():
            self._share_selection()

    def _heading_over(self, number: int) -> Heading | None:
        if not self.rows or not isinstance(self.rows[0], Heading):
            return None
        above = (self.rows[each] for each in range(min(number, len(self.rows) - 1), -1, -1))
        return next(row for row in above if isinstance(row, Heading))

    def _regrouped(self, rows: Sequence[Row], numbers: dict[Row, int]) -> list[int]:
        """The items on screen that `rows` has under another heading, as after a rejection.

        They count as leaving: neither the view nor the selection follows them.
        """
        visible, items = self.on_screen(), []
        heading = self._heading_over(visible.start)
        for row in self.rows[visible.start : visible.stop] if heading and self.is_watched else ():
            if isinstance(row, Heading):
                heading = row
            elif row in numbers:
                successor = rows[numbers[heading]] if heading in numbers else None
                if not (isinstance(successor, Heading) and row in successor.items):
                    items.append(row)
        return items

    def _drift(self, numbers: dict[Row, int]) -> int:
        """By how many places the row that the person is looking at is about to move.

        That is the row under the pointer, or else the current one. If it or a row above it is leaving, the
        last one before that keeps its place instead, and the rest close up.
        """
        if not self.is_watched:
            return 0
        visible = self.on_screen()
        focus = self.rowAt(self._pointer.y()) if self._pointer else self.currentIndex().row()
        last = focus if focus in visible else visible.start
        drift = None
        for number in visible:
            stays = self.rows[number] in numbers
            if stays:
                drift = numbers[self.rows[number]] - number
            if drift is not None and (number >= last or not stays):
                break
        return drift or 0

    def _selection_changed(self) -> None:
        spans = (self.rows[span.start : span.stop] for span in self.selected_spans())
        self.chosen = list(chain.from_iterable(spans))
        self.viewport().update()
        self._share_selection()

    def _share_selection(self) -> None:
        folder = None
        match self.chosen:
            case [Heading() as heading]:
                folder = heading.folder
            case [int(key)] if isinstance(self.session.tree.nodes.get(key), Folder):
                folder = key
        self.session.select(self.chosen_ids(), self, folder)

    def _take_selection(self, origin: object) -> None:
        if origin is not self:
            self.is_engaged = True
            if self.isVisible():
                self._mirror_selection()

    def adopt_selection(self) -> None:
        """Narrow the session's selection to what is listed here, unless none of it is."""
        self._mirror_selection()
        if self.chosen:
            self._share_selection()

    def _mirror_selection(self) -> None:
        numbers = map(self._numbers.get, self.session.selection)
        self.select_rows(number for number in numbers if number is not None)
        if self.chosen:
            first = self._model.index(self._numbers[self.chosen[0]], 0)
            self.selectionModel().setCurrentIndex(first, _Select.NoUpdate)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.MouseMove, QEvent.Type.Leave):
            before = self.rowAt(self._pointer.y()) if self._pointer else -1
            self._pointer = event.position().toPoint() if isinstance(event, QMouseEvent) else None
            if before != (self.rowAt(self._pointer.y()) if self._pointer else -1):
                self.viewport().update()
        return super().viewportEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if self._pointer:
            self.viewport().update()
